"""From a photo to its stored reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from vision import Deck, Problem, Reader, Reading
from vision.photo import MAX_BYTES, Photo
from webapp.services.lessons import offer_once
from webapp.services.reader_queue import ReaderQueue
from webapp.store import Store
from webapp.store.photos import PRIVATE

KEPT_PIXELS = {"hand": 1600, "check": 1600, PRIVATE: 1600, "table": 3200}
"""On the longer side of the copy that is kept, for each kind of photo."""


@dataclass
class NoCardsError(Exception):
    problems: Sequence[Problem]


def add(store: Store, queue: ReaderQueue, file: IO[bytes], kind: str, game_id: int | None) -> str:
    """Read a photo with every lesson and keep it. Returns its id."""
    deck = Deck(tuple(store.lessons.all().values()))

    def read(reader: Reader) -> tuple[Reading, bytes, tuple[int, int]]:
        photo = Photo(file.read(MAX_BYTES + 1))  # Only now, so that a photo that waits takes no memory.
        return reader.read(photo, kind == "table", deck), photo.jpeg(KEPT_PIXELS[kind]), photo.size

    reading, jpeg, size = queue.run(read)
    if not (reading.groups or reading.unknown):
        raise NoCardsError(reading.problems)
    return keep(store, jpeg, size, kind, reading, game_id)


def keep(
    store: Store, jpeg: bytes, size: tuple[int, int], kind: str, reading: Reading, game_id: int | None
) -> str:
    photo_id = store.photos.add(jpeg, size, kind, reading, game_id)
    if reading.new_deck:
        offer_once(store, photo_id)
    return photo_id
