"""Shows the app in this computer's browser, also if it was running already."""

import http.client
import os
import sqlite3
import sys
import threading
import webbrowser
from contextlib import closing
from pathlib import Path

from webapp import join_keys, machine
from webapp.server import SERVER_NAME
from webapp.store import Store, data_folder


def has_browser() -> bool:
    """On Linux without a desktop, Python would start a text browser in the app's terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def open_new(host: str, port: int, path: str) -> None:
    """In a thread, since some browsers return only when they are closed."""
    threading.Thread(target=webbrowser.open, args=[link(host, port, path)], daemon=True).start()


def open_running(host: str, port: int, data: Path | None) -> bool:
    """False unless what listens there is this app, with the same data folder."""
    try:
        with Store(data_folder(data)) as store:  # Not prepared, which would upgrade it under the other.
            key, path = store.settings.get("join-key"), join_keys.host_path(store)
        if _head(host, port, "/help").getheader("Server") != SERVER_NAME:
            return False
        if _head(host, port, f"/join/{key}").status != http.HTTPStatus.FOUND:
            return False
    except (OSError, sqlite3.Error, http.client.HTTPException):
        return False
    return webbrowser.open(link(host, port, path))


def link(host: str, port: int, path: str) -> str:
    return machine.origin(_own(host), port) + path


def _own(host: str) -> str:
    """Loopback where it can be: there a browser offers the live camera with no warning."""
    return {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def _head(host: str, port: int, path: str) -> http.client.HTTPResponse:
    with closing(http.client.HTTPConnection(_own(host), port, timeout=5)) as connection:
        connection.request("HEAD", path)
        return connection.getresponse()
