"""`scripts/start.py` with the real pip, on a tiny project whose packages come from a folder."""

import os
import runpy
import shutil
import signal
import subprocess
import sys
import tomllib
import zipfile
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]

PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
dependencies = ["flask", "onnxruntime", "opencv-python"]
"""
BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    shutil.copy("app-1-py3-none-any.whl", folder)
    return "app-1-py3-none-any.whl"

build_wheel = build_editable
"""
APP = "import importlib.metadata as m; print('has', *sorted(one.name for one in m.distributions()))"
SLOW_TO_STOP = """
import time
try:
    print(flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.5)
    exit(7)
"""


def wheel(folder, name, needs=()):
    metadata = [f"Name: {name}", "Version: 1", *(f"Requires-Dist: {need}" for need in needs)]
    stem = f"{name.replace('-', '_')}-1"
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as packed:
        packed.writestr(f"{stem}.dist-info/METADATA", "\n".join(["Metadata-Version: 2.1", *metadata]))
        packed.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        packed.writestr(f"{stem}.dist-info/RECORD", "")


@pytest.fixture
def project(tmp_path):
    (tmp_path / "scripts").mkdir()
    for script in ("start.py", "environment.py"):
        shutil.copy(ROOT / "scripts" / script, tmp_path / "scripts")
    for name, text in {"pyproject.toml": PROJECT, "backend.py": BACKEND, "webapp.py": APP}.items():
        (tmp_path / name).write_text(text)
    wheel(tmp_path, "app", tomllib.loads(PROJECT)["project"]["dependencies"])
    (tmp_path / "index").mkdir()
    return tmp_path


def start(project):
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "index", "PIP_CONFIG_FILE": os.devnull, "PATH": ""}
    command = [sys.executable, "scripts/start.py"]
    environment = os.environ | offline | {"PYTHONPATH": ""}
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_setup_replaces_a_failed_venv_compiles_nothing_and_goes_on_without_onnx_runtime(project):
    failed = project / ".venv" / "bin" / "python"
    failed.parent.mkdir(parents=True)
    failed.write_text("#!/bin/sh\necho another Python")
    failed.chmod(0o755)
    for name in ("flask", "opencv-python"):
        wheel(project / "index", name)
    for source in ("flask-2", "opencv_python-2", "onnxruntime-2"):
        (project / "index" / f"{source}.tar.gz").write_text("would have to be compiled")

    first = start(project)
    assert "no build of onnxruntime for Python 3" in first.stdout
    assert ".tar.gz" not in first.stderr
    assert {"app", "flask", "opencv-python"} <= set(first.stdout.splitlines()[-1].split())
    assert "Installing" not in start(project).stdout

    shutil.rmtree(project / "index")
    (project / "pyproject.toml").write_text(PROJECT.replace('"flask"', '"flask>=2"'))
    offline = start(project)
    assert (offline.returncode, "Going on with those that are there" in offline.stdout) == (0, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_the_launcher_for_macos_starts_the_app_or_says_what_to_install(tmp_path):
    launcher = shutil.copy(ROOT / "scripts/start-macos.command", tmp_path)
    (tmp_path / "start.py").write_text("import sys; print('started', *sys.argv[1:])")
    (tools := tmp_path / "bin").mkdir()
    (tools / "dirname").symlink_to(shutil.which("dirname"))
    launch = partial(subprocess.run, [launcher, "serve"], env={"PATH": tools}, capture_output=True, text=True)
    assert "Install it from https://www.python.org" in launch().stdout
    (tools / "python3").symlink_to(sys.executable)
    assert launch().stdout == "started serve\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_lets_the_app_stop_in_its_own_time_and_prints_nothing():
    """Windows starts the app in this way, and sends Ctrl+C to both processes."""
    script = (
        f"import environment, sys; sys.exit(environment.wait_for([sys.executable, '-c', {SLOW_TO_STOP!r}]))"
    )
    heed_it = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A job in the background ignores it.
    options = {"cwd": ROOT / "scripts", "process_group": 0, "preexec_fn": heed_it}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **options, **pipes) as starter:
        starter.stdout.readline()
        os.killpg(starter.pid, signal.SIGINT)
        assert (starter.communicate()[1], starter.returncode) == (b"", 7)


@pytest.mark.parametrize(("name", "version"), [("pillow-heif", "1.5"), ("ultralytics", "8.4.100")])
def test_a_release_that_is_known_to_fail_is_ruled_out(name, version):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = map(Requirement, project["dependencies"] + project["optional-dependencies"]["train"])
    assert version not in next(need for need in needs if need.name == name).specifier


@pytest.mark.parametrize(
    ("user", "typed", "installs"),
    [(1000, "y", True), (1000, "", False), (1000, None, False), (0, "n", False), (0, None, True)],
)
def test_apt_runs_only_when_asked_for_or_as_root_with_no_terminal(monkeypatch, user, typed, installs):
    environment, calls = runpy.run_path(str(ROOT / "scripts" / "environment.py")), []
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    monkeypatch.setattr(shutil, "which", lambda program: program)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: calls.append(command) or 0)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: typed is not None))
    monkeypatch.setattr("builtins.input", lambda _question: typed)
    environment["_install_system_packages"](["libgl1"])
    assert bool(calls) == installs
