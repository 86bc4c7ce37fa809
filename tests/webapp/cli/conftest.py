from typing import NamedTuple

import pytest

from webapp.cli import main


class Result(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


@pytest.fixture
def phase10(monkeypatch, capsys):
    """Runs the command line and gives its exit status, output and error output."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["phase10", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Result(stopped.value.code or 0, *capsys.readouterr())

    return run
