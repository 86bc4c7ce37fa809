"""Installs the app outside the checkout, as players do, and uses it. Needs the package index."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.pictures import picture_of
from tests.processes import serve_command

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_installed_app_reads_and_serves_without_torch(tmp_path):
    """From git, so that a file that is not committed is missed. pip builds the wheel on its way."""
    home, tools = tmp_path, tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", folder=home)
    pip = (sys.executable, "-m", "pip", "--python", "venv", "--quiet")
    run(*pip, "install", "--no-compile", f"git+{ROOT.as_uri()}", folder=home)
    assert not list((home / "venv").rglob("site-packages/torch"))
    (site,) = (home / "venv").rglob("site-packages/webapp/site")
    assert {"parts.toml", "bytecode.mjs", "index.html", "python.txt"} <= {one.name for one in site.rglob("*")}

    (home / "hand.jpg").write_bytes(picture_of("R7 W"))
    assert json.loads(run(tools / "phase10", "read", "--json", "hand.jpg", folder=home))["points"] == 30

    serve = serve_command("data", [tools / "phase10"])
    with subprocess.Popen(serve, cwd=home, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(
                found[0] for line in server.stdout if (found := re.search(r"http://127\S+/join/\S+", line))
            )
            browser = urllib.request.build_opener(
                urllib.request.HTTPCookieProcessor, urllib.request.ProxyHandler({})
            )
            page = (
                browser.open(urllib.request.Request(link, headers={"Accept-Language": "de"})).read().decode()
            )
        finally:
            server.terminate()
    assert "Spiel" in page
