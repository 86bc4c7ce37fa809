"""Serving, reading and training open no connection and look up no name.

An audit hook sees what Python does. Where strace works, it also sees native code and child processes.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.pictures import picture_of
from tests.processes import serve_command, serving

pytestmark = pytest.mark.slow

SWITCHES = ("YOLO_", "ORT_", "XDG_", "CI", "PYTEST_")
STRACE = ("strace", "-D", "-f", "-qq", "--seccomp-bpf", "-e", "trace=bind,connect,sendto,sendmsg,sendmmsg")


def strace_works():
    return shutil.which("strace") and not subprocess.run([*STRACE, "true"], capture_output=True).returncode


class Watch:
    def __init__(self, folder):
        self._logs = [folder / "python.log"]
        self.program = [sys.executable, "-P", Path(__file__).with_name("watched.py"), self._logs[0]]
        if strace_works():
            self._logs.append(folder / "system.log")
            self.program[:0] = [*STRACE, "-s", "0", "-o", self._logs[1]]
        # The product must switch its libraries' telemetry off by itself, in a new user's home.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(SWITCHES)}
        self.options = {"cwd": folder, "env": inherited | {"HOME": str(folder)}}

    def run(self, *arguments):
        done = subprocess.run([*self.program, *arguments], capture_output=True, text=True, **self.options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def saw_it_listen(self):
        return all("listens" in (text := log.read_text()) or "bind(" in text for log in self._logs)

    def reaching_out(self):
        python, *system = (log.read_text().splitlines() for log in self._logs)
        calls = [line for lines in system for line in lines if "AF_INET" in line and "bind(" not in line]
        return [line for line in python if line != "listens"] + calls


@pytest.fixture
def watch(tmp_path):
    return Watch(tmp_path)


def test_serving_opens_no_connection(watch, data):
    with serving(serve_command(data, watch.program), **watch.options) as app:
        assert app.send("/_/games", name=["Anna", "Ben"])[0] == 200
        assert app.send("/_/photos", photo=picture_of("R7 W"))[0] == 200
        for path in ("/home", "/games/1/board", "/invite", "/help", "/rules?q=skip", "/_/backup"):
            app.page(path)
    assert watch.saw_it_listen()
    assert watch.reaching_out() == []


def test_reading_opens_no_connection(watch, tmp_path):
    (tmp_path / "hand.jpg").write_bytes(picture_of("R7 W"))
    assert "points" in watch.run("read", "hand.jpg")
    assert watch.reaching_out() == []


@pytest.mark.training
def test_training_opens_no_connection(watch):
    assert "Trained" in watch.run("train", "--steps", "1", "--out", "model")
    assert watch.reaching_out() == []
