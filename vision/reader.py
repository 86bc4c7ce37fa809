"""Photo in, cards out."""

import os
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from scorer.cards import Card
from vision.deck import Deck, Lesson, LessonError
from vision.geometry import Array
from vision.photo import Photo
from vision.pyramid import Pyramid
from vision.reading import Reading, SeenCard, UnknownCard
from vision.recognition.clusters import HAND_GAP, TABLE_GAP
from vision.recognition.detections import reading_of
from vision.recognition.networks import SHIPPED_MODEL, Networks
from vision.recognition.pipeline import HAND, TABLE, Scope, recognise
from vision.recognition.problems import problems_of_photo
from vision.recognition.recall import Memory

_REMEMBERED_LESSONS = 512

_Source = Photo | bytes | str | os.PathLike[str]


class Reader:
    def __init__(self, model: str | os.PathLike[str] | None = None) -> None:
        """`model` is a folder from `phase10 train`. Raises `ReaderUnavailableError`."""
        self.networks = Networks(SHIPPED_MODEL if model is None else Path(model))
        self._memory = lru_cache(_REMEMBERED_LESSONS)(partial(Memory.of, networks=self.networks))

    def read(self, photo: _Source, table: bool = False, deck: Deck | None = None) -> Reading:
        """`photo` is a path or a file's bytes. Raises `PhotoError` or `OSError`."""
        scope = TABLE if table else HAND
        picture = decode(_opened(photo), scope)
        cards = recognise(self.networks, picture, scope, self.memories(deck))
        reading = reading_of(cards, picture.size, TABLE_GAP if table else HAND_GAP)
        return replace(reading, problems=tuple(sorted(problems_of_photo(picture, cards, is_hand=not table))))

    def lesson(self, photo: _Source, card: Card | str) -> Lesson:
        """From a photo that shows just that card. Raises as `read` does, or `LessonError`."""
        photo = _opened(photo)
        reading = self.read(photo)
        shown: list[SeenCard | UnknownCard] = [*reading.cards, *(one for one in reading.unknown if one.spots)]
        if len(shown) > 1:
            raise LessonError("several-cards", f"the photo shows {len(shown)} cards, and must show one")
        if not (shown := shown or list(reading.possible)):
            raise LessonError("no-card", "the photo shows no card")
        return Lesson.cut(photo, shown[0], Card.parse(card) if isinstance(card, str) else card)

    def memories(self, deck: Deck | None) -> list[Memory]:
        """The lessons as this model sees them."""
        return [self._memory(lesson) for lesson in deck.lessons] if deck else []


def decode(photo: Photo, scope: Scope = HAND) -> Pyramid:
    def larger() -> Array:
        return photo.pixels(2 * scope.decoded)

    pixels = photo.pixels(scope.decoded)
    return Pyramid(pixels, larger if pixels.shape[1] < photo.size[0] else None)


def _opened(photo: _Source) -> Photo:
    if isinstance(photo, Photo):
        return photo
    return Photo(photo) if isinstance(photo, bytes) else Photo.from_file(Path(photo))
