"""Everything that is kept: one SQLite file and a folder of photos. Needs no Flask."""

from webapp._store.errors import StoreError, explain_failure
from webapp._store.folder import default_folder, prepare
from webapp._store.games import GameRow, StoredGame
from webapp._store.outcomes import Outcome, Result
from webapp._store.photos import StoredPhoto
from webapp._store.readings import Confirmed
from webapp._store.sqlite import DATABASE
from webapp._store.store import Store

__all__ = [
    "DATABASE",
    "Confirmed",
    "GameRow",
    "Outcome",
    "Result",
    "Store",
    "StoreError",
    "StoredGame",
    "StoredPhoto",
    "default_folder",
    "explain_failure",
    "prepare",
]
