"""Everything that is kept: one SQLite file and a folder of photos. Needs no Flask."""

from webapp.store.database import Store, data_folder, open_store
from webapp.store.folder import StoreError, explain_failure, prepare
from webapp.store.identities import Subject
from webapp.store.logs import StoredGame
from webapp.store.photos import StoredPhoto
from webapp.store.readings import Confirmed
from webapp.store.settings import Device
from webapp.store.sqlite import DATABASE

__all__ = [
    "DATABASE",
    "Confirmed",
    "Device",
    "Store",
    "StoreError",
    "StoredGame",
    "StoredPhoto",
    "Subject",
    "data_folder",
    "explain_failure",
    "open_store",
    "prepare",
]
