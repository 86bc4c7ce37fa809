"""The `phase10` command. Subcommands load on demand, so that scoring never waits for OpenCV."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from scorer.reasons import Query, RuleError
from webapp.messages import say

COMMANDS = {
    "check": "check",
    "evaluate": "reader",
    "photos": "photos",
    "read": "reader",
    "replay": "scoring",
    "rule": "rule",
    "score": "scoring",
    "serve": "serve",
    "site": "serve",
    "teach": "reader",
    "train": "train",
    "watch": "reader",
}
"""Each with the module of this package that defines it, as `NAME_command`."""

_BAD_INPUT = 2
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


@click.group("phase10", cls=_Commands)
@click.version_option(package_name="phase10-companion")
def cli() -> None:
    """A companion for Phase 10 played with real cards. With no command, it serves the app."""


def cause_of(error: Exception) -> str:
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)


@contextmanager
def reporting(*errors: type[Exception], about: object = None) -> Iterator[None]:
    """Ends the command with one line that names the cause of any of these errors."""
    try:
        yield
    except errors as error:
        raise click.ClickException(f"{about}: {cause_of(error)}" if about else str(error)) from error


def main() -> None:
    try:
        status = cli.main(sys.argv[1:] or ["serve"], prog_name="phase10", standalone_mode=False)
    except (click.ClickException, RuleError) as error:
        cause = say(error.reason) if isinstance(error, RuleError) else error.format_message()
        hints = map(say, error.details if isinstance(error, Query) else ())
        click.echo(" ".join(["phase10:", *cause.splitlines(), *hints]), err=True)
        status = _BAD_INPUT
    except click.Abort:
        status = _INTERRUPTED
    sys.exit(status)
