"""Sets up `.venv` and the system's packages. Runs before anything is installed: standard library only."""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import signal
import subprocess
import sys
import venv
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_VENV = ROOT / ".venv"
PYTHON = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_READY = _VENV / "ready"
_READY_WITHOUT_PHOTOS = _VENV / "ready-without-photos"

_OLDEST_PYTHON = (3, 11)
_THIS_PYTHON = f"Python {platform.python_version()} on {platform.system()} ({platform.machine()})"
_FOR_PHOTOS = ("onnxruntime", "opencv-python")
_INTERRUPTED = 130
_LIBRARIES = {"libGL.so.1": "libgl1", "libglib-2.0.so.0": "libglib2.0-0"}
_TEST_PROGRAMS = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "npm": "npm"}
_PHONE_FONT = Path("/usr/share/fonts/truetype/roboto")
"""Android's. The tests of what fits a phone need it, since Debian's own is far wider than any phone's."""


def prepare(extras: Sequence[str] = (), browsers: bool = False) -> None:
    """Once it has succeeded, it needs the network again only if the dependencies change."""
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(f"phase10-companion needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    try:
        _prepare(extras, browsers)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def wait_for(command: Sequence[str], folder: Path | None = None) -> int:
    """Ctrl+C reaches the command too, which gets the time to stop in its own way."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, cwd=folder)


def _prepare(extras: Sequence[str], browsers: bool) -> None:
    made_by = _venv_python()
    # Another Python may have the packages that the last one lacked. A `.venv` that has them all stays.
    is_new = not made_by or (made_by != ascii((sys.version, platform.machine())) and not _READY.exists())
    stamps = [_VENV / f"ready-for-{'-'.join(extras)}"] if extras else [_READY, _READY_WITHOUT_PHOTOS]
    done = [] if is_new else [stamp.read_text() for stamp in stamps if stamp.exists()]
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if extras or not done:
        _install_system_packages(_missing_packages(browsers))
    if browsers and sys.platform == "linux":
        lacking = [package for program, package in _TEST_PROGRAMS.items() if not shutil.which(program)]
        if not _PHONE_FONT.exists():
            lacking.append("fonts-roboto-unhinted")
        _install_system_packages(lacking, "--no-install-recommends")  # Those are a desktop and its codecs.
    if wanted in done:
        return
    print(
        "Installing the Python packages. This needs the internet once, and takes a few minutes.", flush=True
    )
    if is_new:
        if not importlib.util.find_spec("ensurepip"):
            sys.exit("This Python cannot make a virtual environment, since it lacks ensurepip.")
        venv.create(_VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    if _pip("--editable", f".[{','.join(extras)}]" if extras else "."):
        for stamp in {stamps[0], _READY}:
            stamp.write_text(wanted)
    elif not extras and not _READY.exists() and _install_without_photos():
        _READY_WITHOUT_PHOTOS.write_text(wanted)
    elif done:
        print("The packages could not be updated. Going on with those that are there.", flush=True)
    else:
        sys.exit(
            "The packages could not be installed; see above. "
            f"Either the internet is out of reach, or one has no build for {_THIS_PYTHON}."
        )


def _venv_python() -> str:
    """Which Python is in `.venv`. Empty if it no longer runs or finds its packages, as after an upgrade."""
    script = "import pip, platform, sys; print(ascii((sys.version, platform.machine())))"
    try:
        return subprocess.run([PYTHON, "-c", script], capture_output=True, text=True).stdout.strip()
    except OSError:
        return ""


def _install_without_photos() -> bool:
    import tomllib  # Only here, since an old Python must get as far as being told that it is.

    needs = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    print("Trying without the packages that read photos.", flush=True)
    others = [need for need in needs if not need.startswith(_FOR_PHOTOS)]
    if not (_pip(*others) and _pip("--no-deps", "--editable", ".")):
        return False
    if lacking := [need for need in needs if need not in others and not _pip(need)]:
        print(
            f"pip got no build of {' or '.join(lacking)} for {_THIS_PYTHON}. Photos are off, and all else "
            "works. To try again, run this with another version of Python, or delete .venv first.",
            flush=True,
        )
    return True


def _pip(*arguments: str) -> bool:
    """An older release that is built already beats a newer one that must be compiled.

    Python makes the bytecode of what is imported, which is a small part of these packages.
    """
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--no-compile"]
    options.append(f"--only-binary={','.join(_FOR_PHOTOS)}")
    return subprocess.call([PYTHON, "-m", "pip", "install", *options, *arguments], cwd=ROOT) == 0


def _missing_packages(browsers: bool) -> list[str]:
    missing = [package for library, package in _LIBRARIES.items() if not _has_library(library)]
    if not importlib.util.find_spec("ensurepip"):
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if browsers and not (shutil.which("chromium") or shutil.which("chromium-browser")):
        release = Path("/etc/os-release")
        missing.append(
            "chromium-browser" if release.exists() and "ubuntu" in release.read_text() else "chromium"
        )
    return missing


def _has_library(name: str) -> bool:
    if sys.platform != "linux":
        return True
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _install_system_packages(packages: list[str], *options: str) -> None:
    if packages and not _apt_install(packages, *options):
        print(f"Please install these, or what your system calls them: {' '.join(packages)}", flush=True)


def _may_install(packages: str) -> bool:
    """Root with no terminal is a container or a service, where nobody could be asked."""
    if not (sys.stdin and sys.stdin.isatty()):
        if os.geteuid() == 0:
            print(f"Installing system packages: {packages}", flush=True)
        return os.geteuid() == 0
    try:
        answer = input(f"Install these system packages with apt-get: {packages}? [y/N] ")
    except EOFError:
        return False
    return answer.strip().lower() in ("y", "yes")


def _apt_install(packages: list[str], *options: str) -> bool:
    if not shutil.which("apt-get") or (os.geteuid() != 0 and not shutil.which("sudo")):
        return False
    if not _may_install(" ".join(packages)):
        return False
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    return subprocess.call([*apt, "install", "-y", *options, *packages], stdout=subprocess.DEVNULL) == 0
