import http.cookiejar
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import urllib.request
from functools import partial

import pytest

from tests.processes import PHASE10, free_port, serve_command, serving
from webapp.cli.serve import open_running
from webapp.store import open_store


@pytest.mark.slow
def test_serve_prints_a_link_that_works_and_says_so_when_there_is_no_model(data, tmp_path):
    options = ["--host", "127.0.0.1", "--port", "0", "--data", data, "--model", tmp_path, "--no-browser"]
    command = [sys.executable, "-m", "webapp", "serve", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            printed = ""
            while "Ctrl+C" not in printed and (line := server.stdout.readline()):
                printed += line
            cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
            with browser.open(re.search(r"http://127\.0\.0\.1:\d+/join/\S+", printed)[0]) as page:
                assert "New game of Phase 10" in page.read().decode()
            secure = "https://127.0.0.1:{}/help".format(*re.findall(r"HTTPS on port (\d+)", printed))
            trusting = urllib.request.HTTPSHandler(
                context=ssl.create_default_context(cafile=data / "https.pem")
            )
            with urllib.request.build_opener(urllib.request.ProxyHandler({}), trusting).open(secure) as page:
                assert "The live camera also needs port" in page.read().decode()
        finally:
            server.terminate()
        (complaint,) = server.stderr.read().splitlines()
    assert "█" in printed
    assert "scoring by hand works" in complaint


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_it_without_a_complaint(data):
    heed_it = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A job in the background ignores it.
    with serving(serve_command(data), preexec_fn=heed_it) as app:
        app.page("/home")
        app.process.send_signal(signal.SIGINT)
        assert app.process.wait(60) == 130
    assert not any(app.complaints)


@pytest.mark.slow
def test_a_port_for_https_that_is_taken_costs_only_the_live_camera(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*serve_command(data), "--https-port", str(taken.getsockname()[1])]
        with serving(command) as app:
            assert "Turn on the live camera" not in app.page("/home")
    (complaint,) = app.complaints
    assert "the live camera is off" in complaint
    assert "--https-port" in complaint


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_a_start_opens_the_browser_and_a_second_one_opens_the_running_app(data, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    os.mkfifo(opened)
    browser.write_text(f"#!/bin/sh\necho \"$1\" > '{opened}'")
    browser.chmod(0o755)
    desktop = {"env": os.environ | {"BROWSER": str(browser)}}
    command = [*PHASE10, "serve", "--host", "127.0.0.1", "--port", str(free_port()), "--https-port", "0"]
    with serving([*command, "--data", data], **desktop) as app:
        link = opened.read_text()
        assert link.startswith(f"http://127.0.0.1:{app.port}/join/")
        with subprocess.Popen([*command, "--data", data], **desktop) as second:
            assert (opened.read_text(), second.wait()) == (link, 0)
        open_store(tmp_path / "other").close()
        assert not open_running("127.0.0.1", app.port, tmp_path / "other")
        quiet = subprocess.run([*command, "--data", data, "--no-browser"], capture_output=True, **desktop)
        assert (quiet.returncode, b"is in use" in quiet.stderr) == (2, True)
