"""Stands where the server would, inside the browser: a request in, and the app's answer out."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlsplit

from flask import request
from flask_babel import gettext as _
from jinja2 import FileSystemBytecodeCache
from werkzeug.test import EnvironBuilder, run_wsgi_app

from scorer import find_rulings
from vision import ReaderUnavailableError
from webapp.app import close_app, create_app
from webapp.services.backups import last_replaced
from webapp.store import DATABASE, Store
from webapp.views.answers import Refusal
from webapp.views.photos import CAPS_ALONE_MB

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")

_UNSAVED = "phase10.unsaved"
_NOT_STORED = 507
_BLOCK_BYTES = 32 * 1024
"""The database is kept in blocks, so that an entry does not write the whole history again."""
_FOLDERS = ("photos", "backups")

Headers = list[tuple[str, str]]


class Gateway:
    def __init__(self, folder: str, root: str, records: Iterable[tuple[str, bytes]]) -> None:
        self._mirror = Mirror(Path(folder), records)
        self.app = create_app(Path(folder), alone_at=root)
        self.app.before_request(_refuse_unsaved)
        COMPILED_TEMPLATES.mkdir(exist_ok=True)
        self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
        self._store: Store = self.app.extensions["store"]
        if self._store.settings.get("photo-cap-mb") is None:
            self._store.photos.set_cap(CAPS_ALONE_MB[0])
        self._cookies: dict[str, str] = self._store.settings.get("cookies") or {}

    def answer(
        self, method: str, url: str, headers: Headers, body: bytes, unsaved: str = ""
    ) -> tuple[int, Headers, bytes]:
        """Nobody may see the answer until `changes` are stored. `unsaved` is why they could not be."""
        address = urlsplit(url)
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        environ = EnvironBuilder(
            address.path,
            f"{address.scheme}://{address.netloc}",
            address.query,
            method,
            headers=[*headers, ("Cookie", cookies)],
            data=bytes(body),
            environ_overrides={_UNSAVED: unsaved, "REMOTE_ADDR": "127.0.0.1"},
        )
        pieces, status, sent = run_wsgi_app(self.app, environ.get_environ(), buffered=True)
        for cookie in sent.getlist("Set-Cookie"):
            self._keep(cookie)
        return int(status[:3]), sent.to_wsgi_list(), b"".join(pieces)

    def changes(self) -> dict[str, bytes | None]:
        return self._mirror.changes(self._store)

    def load_referee(self) -> None:
        """Ahead of the first question."""
        find_rulings("can I put a 9 after 5 6 7 8")

    def load_reader(self) -> None:
        """Ahead of the first photo, which reports any failure."""
        with suppress(ReaderUnavailableError):
            self.app.extensions["reader"].run(lambda _reader: None)

    def close(self) -> None:
        close_app(self.app)

    def _keep(self, header: str) -> None:
        """A service worker can neither read nor set cookies."""
        for name, cookie in SimpleCookie(header).items():
            self._cookies[name] = cookie.coded_value
            lasting = self._store.settings.get("cookies") or {}
            if int(cookie["max-age"] or 0) and lasting.get(name) != cookie.coded_value:
                self._store.settings.set("cookies", lasting | {name: cookie.coded_value})


class Mirror:
    """The data folder, which lies in memory, as records for the browser's storage."""

    def __init__(self, folder: Path, records: Iterable[tuple[str, bytes]]) -> None:
        """Fills the folder with what is stored, in place of what it held."""
        self._folder = folder
        self._blocks: dict[str, bytes] = {}
        self._state: object = None
        shutil.rmtree(folder, ignore_errors=True)
        for name in _FOLDERS:
            (folder / name).mkdir(parents=True)
        for name, data in records:
            if name.startswith(DATABASE):
                self._blocks[name] = bytes(data)
            else:
                (folder / name).write_bytes(data)
        (folder / DATABASE).write_bytes(b"".join(block for _, block in sorted(self._blocks.items())))
        self._files = self._listed()

    def changes(self, store: Store) -> dict[str, bytes | None]:
        """Since the last call, with None for what is gone. No file changes unless the database does."""
        state = store.db.execute("PRAGMA data_version").fetchone(), store.db.conn.total_changes
        if state == self._state:
            return {}
        image, files = store.db.conn.serialize(), self._listed()
        blocks = {
            f"{DATABASE}/{start // _BLOCK_BYTES:08}": image[start : start + _BLOCK_BYTES]
            for start in range(0, len(image), _BLOCK_BYTES)
        }
        changes: dict[str, bytes | None] = dict.fromkeys({*self._files, *self._blocks} - {*files, *blocks})
        changes |= {name: block for name, block in blocks.items() if block != self._blocks.get(name)}
        changes |= {name: (self._folder / name).read_bytes() for name in files - self._files}
        self._state, self._blocks, self._files = state, blocks, files
        return changes

    def _listed(self) -> set[str]:
        """Nobody can reach `backups` to tidy it, so only the copy that a page offers is kept."""
        files = filter(None, [*(self._folder / "photos").iterdir(), last_replaced(self._folder)])
        return {file.relative_to(self._folder).as_posix() for file in files}


def _refuse_unsaved() -> None:
    """For good, since the outbox has no more room to keep an entry than the app has."""
    if request.environ[_UNSAVED] == "full":
        raise Refusal(_("That was not saved: this device is full."), status=_NOT_STORED)
    if request.environ[_UNSAVED]:
        raise Refusal(_("That was not saved: the browser could not store it."), status=_NOT_STORED)
