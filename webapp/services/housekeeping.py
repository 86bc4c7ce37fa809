"""Removes what was never meant to stay: half a restore, unconfirmed photos, and a merge that was left.

The clock may be wrong by months, so it is the app's own running time that decides.
"""

import shutil
import sqlite3
import time
from contextlib import suppress

from webapp.services import merging
from webapp.services.backups import SCRATCH
from webapp.store import Store

_PHOTO_SECONDS = 24 * 3600
_MERGE_SECONDS = 1800
_GRACE_SECONDS = 900
"""After a start, for a photo that the clock takes for old. It may be in a round that is being entered."""
_EVERY_SECONDS = 60


class Housekeeping:
    def __init__(self, store: Store) -> None:
        """Before serving, when nothing can be under way."""
        for scratch in store.folder.glob(f"{SCRATCH}*"):
            shutil.rmtree(scratch, ignore_errors=True)
        with suppress(sqlite3.Error, OSError):  # A full disk must not keep the app from starting.
            store.photos.recover()
        now, left = time.monotonic(), _PHOTO_SECONDS - time.time()
        self._next = now + _EVERY_SECONDS
        self._due = {
            photo: now + min(max(created + left, _GRACE_SECONDS), _PHOTO_SECONDS)
            for photo, created in store.photos.unconfirmed().items()
        }

    def is_due(self) -> bool:
        return time.monotonic() >= self._next

    def run(self, store: Store) -> None:
        now = time.monotonic()
        self._next = now + _EVERY_SECONDS
        with suppress(sqlite3.Error, OSError):
            photos, ticket = store.photos.unconfirmed(), merging.waiting(store.folder)
            lives = dict.fromkeys(photos, _PHOTO_SECONDS) | ({ticket: _MERGE_SECONDS} if ticket else {})
            due = self._due = {name: self._due.get(name, now + seconds) for name, seconds in lives.items()}
            store.photos.delete(*(photo for photo in photos if due[photo] <= now))
            if ticket and due[ticket] <= now:
                merging.cancel(store, ticket)
