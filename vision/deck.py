"""Lessons, each a picture of a card with its name, and the deck file that holds them."""

import base64
import json
import os
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np

from scorer.cards import Card
from vision.backends import backend
from vision.geometry import Array, Frame, Pose
from vision.photo import Photo
from vision.pyramid import Pyramid
from vision.reading import SeenCard, Spot, UnknownCard

_SIDE, _SPAN = 400, 950
"""Of a lesson's picture, in its own pixels and in face pixels."""
_CLOSE_UP, _CLOSE_UP_SPAN, _RING = (230, 330), 460, 78
_PICTURES = ("picture", "close_up")
_SHADE = 0.57
_QUALITY = 85
_CARD_PIXELS = 300
"""How tall a card should be decoded."""

Cause = Literal["no-card", "several-cards", "damaged"]

_VERSION = 1
"""Of the deck file."""


class LessonError(ValueError):
    def __init__(self, code: Cause, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Lesson:
    card: Card
    spots: tuple[Spot, ...]
    """Where the marks are in `picture`."""
    picture: bytes = field(repr=False)
    """A JPEG of the card with what lay around it."""
    close_up: bytes = field(repr=False)
    """A JPEG to show to people."""

    @classmethod
    def cut(cls, photo: Photo, seen: SeenCard | UnknownCard, card: Card) -> "Lesson":
        """The lesson that `seen`, from a reading of `photo`, is `card`."""
        if not seen.spots:
            raise LessonError("no-card", "nothing that is printed on this card shows")
        picture, pose = _located(photo, seen)
        view = Frame(pose.centre, pose.unit * _SPAN / _SIDE)
        size, spots = complex(_SIDE, _SIDE), []
        for spot in seen.spots:
            frame = spot.frame(picture.size)
            moved = Frame(view.from_picture(frame.origin) + size / 2, frame.unit / view.unit)
            spots.append(Spot.of(moved, size, spot.is_centre))
        pixels = picture.crop(view, _SIDE, _SIDE)
        return cls(card, tuple(spots), backend.encoded(pixels, _QUALITY), _close_up(picture, pose, seen))

    def pixels(self) -> Array:
        return Photo(self.picture).pixels(_SIDE)

    def fields(self) -> dict[str, Any]:
        pictures = {name: base64.b64encode(getattr(self, name)).decode() for name in _PICTURES}
        return {"card": str(self.card), "spots": list(map(astuple, self.spots))} | pictures

    def to_json(self) -> str:
        return json.dumps(self.fields())

    @classmethod
    def from_fields(cls, fields: Any) -> "Lesson":
        picture, close_up = (base64.b64decode(fields[name]) for name in _PICTURES)
        first, *others = map(_spot, fields["spots"])
        lesson = cls(Card.parse(str(fields["card"])), (first, *others), picture, close_up)
        lesson.pixels()  # A damaged picture must fail here, and not in every later reading.
        return lesson

    @classmethod
    def from_json(cls, text: str) -> "Lesson":
        try:
            return cls.from_fields(json.loads(text))
        except (ValueError, KeyError, TypeError) as error:
            raise LessonError("damaged", "a lesson is damaged") from error


def close_up(photo: Photo, seen: SeenCard | UnknownCard) -> bytes:
    """A JPEG of the card upright. A ring is around its index, as other cards may cover the rest."""
    return _close_up(*_located(photo, seen), seen)


def _located(photo: Photo, seen: SeenCard | UnknownCard) -> tuple[Pyramid, Pose]:
    def pose(width: int, height: int) -> Pose:
        a, b, c, d = (complex(x * width, y * height) for x, y in seen.outline)
        return Pose((a + b + c + d) / 4, (b + c - a - d) / 4, (c + d - a - b) / 4)

    share = _CARD_PIXELS / max(2 * abs(pose(*photo.size).down), _CARD_PIXELS)
    picture = Pyramid(photo.pixels(round(max(photo.size) * share) or 1))
    return picture, pose(picture.width, picture.height)


def _close_up(picture: Pyramid, pose: Pose, seen: SeenCard | UnknownCard) -> bytes:
    index = complex(seen.index[0] * picture.width, seen.index[1] * picture.height)
    if abs(index - pose.centre + pose.down) > abs(index - pose.centre - pose.down) + abs(pose.down):
        pose = pose.turned()
    view = Frame(pose.centre, pose.unit * _CLOSE_UP_SPAN / _CLOSE_UP[0])
    pixels = picture.crop(view, *_CLOSE_UP).astype(float)
    middle, radius = view.from_picture(index) + complex(*_CLOSE_UP) / 2, _RING * _CLOSE_UP[0] / _CLOSE_UP_SPAN
    rows, columns = np.indices(pixels.shape[:2])
    beyond = np.abs(columns + 1j * rows - middle) - radius
    pixels[beyond > 0] *= _SHADE  # In a fan, most of the picture is of the next card.
    for grey, half_width in ((0, 3), (255, 2)):
        pixels += (grey - pixels) * np.clip(half_width - np.abs(beyond + 1), 0, 1)[..., None]
    return backend.encoded(pixels.astype(np.uint8), _QUALITY)


def _spot(stored: Any) -> Spot:
    *numbers, is_centre = stored
    x, y, across, down = map(float, numbers)
    if not (abs(complex(x, y)) < 10 and 1e-6 < abs(complex(across, down)) < 1):
        raise ValueError("a spot lies outside its picture")
    return Spot(x, y, across, down, bool(is_centre))


@dataclass(frozen=True)
class Deck:
    lessons: tuple[Lesson, ...] = ()
    """The oldest first. Each applies only to cards that look like its own, so two decks can share them."""

    def with_lesson(self, lesson: Lesson) -> "Deck":
        """It replaces an earlier lesson from the same picture."""
        return Deck((*(other for other in self.lessons if other.picture != lesson.picture), lesson))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Deck":
        """Raises `OSError` or `LessonError`. An empty file is an empty deck."""
        if not (data := Path(path).read_bytes()):
            return cls()
        try:
            stored = json.loads(data)
            is_later = stored["phase10_deck"] > _VERSION
            lessons = () if is_later else tuple(map(Lesson.from_fields, stored["lessons"]))
        except (ValueError, KeyError, TypeError) as error:
            raise LessonError("damaged", "it is damaged, or is not a file from `phase10 teach`") from error
        if is_later:
            raise LessonError("damaged", "it is from a later release")
        return cls(lessons)

    def save(self, path: str | os.PathLike[str]) -> None:
        """The file is replaced only once the new one is whole."""
        stored = {"phase10_deck": _VERSION, "lessons": [lesson.fields() for lesson in self.lessons]}
        unfinished = Path(f"{os.fspath(path)}.part")
        unfinished.write_text(json.dumps(stored) + "\n", encoding="utf-8")
        unfinished.replace(path)
