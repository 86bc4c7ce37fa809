"""Decks from folders of pictures: `R1.jpg` to `Y12.jpg`, `W.jpg`, `S.jpg` and `back.jpg`."""

import tomllib
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from scorer.cards import NUMBERS, SKIP, WILD, Card, Colour
from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array
from vision.recognition.networks import Slot
from vision.training.inputs import TrainingInputError, description, picture_files, read_picture
from vision.training.scenes.faces import Face, FaceMark

_ONE_DIGIT, _TWO_DIGITS, _TALL = 0.52, 0.88, 0.8
"""How much of its box a numeral fills."""


class PrintedDeck:
    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        files = {path.stem.upper(): path for path in picture_files(folder)}
        self.colours = tuple(colour for colour in Colour if f"{colour}1" in files)
        cards = [*(Card(number, colour) for colour in self.colours for number in NUMBERS), WILD, SKIP]
        missing = [name for name in (*map(str, cards), "BACK") if name not in files]
        if missing or not self.colours:
            raise TrainingInputError(f"{folder} has no picture of {', '.join(missing) or 'a number card'}")
        try:
            boxes = _boxes(folder)
            marks = {card: _marks(card, boxes) for card in cards}
        except (KeyError, TypeError, ValueError) as error:
            raise TrainingInputError(f"{folder} needs a deck.toml with its index boxes") from error
        self._faces = {card: _face(_pixels(files[str(card)]), card, marks[card]) for card in cards}
        self._back = Face(_pixels(files["BACK"]))

    def face(self, card: Card) -> Face:
        return self._faces[card]

    def back(self) -> Face:
        return self._back


def printed_decks(folder: Path) -> list[PrintedDeck]:
    """The deck in `folder`, or one for each folder in it."""
    return [PrintedDeck(deck) for deck in sorted({path.parent for path in picture_files(folder)})]


def _face(pixels: Array, card: Card, marks: tuple[FaceMark, ...]) -> Face:
    colours = pixels[::4, ::4].reshape(-1, 3)
    vividness = np.ptp(colours, axis=1)
    red, green, blue = np.median(colours[vividness >= 0.8 * np.percentile(vividness, 99)], axis=0).astype(int)
    return Face(pixels, card, marks, (red, green, blue) if card.colour else None, is_printed=True)


def _boxes(folder: Path) -> Any:
    own = folder / "deck.toml"
    return tomllib.loads(own.read_text("utf-8-sig")) if own.exists() else description("printed")[folder.name]


def _marks(card: Card, boxes: Any) -> tuple[FaceMark, ...]:
    def mark(box: list[float], slot: Slot) -> FaceMark:
        x, y, width, height = box
        filled = _ONE_DIGIT if card.number and card.number < 10 else _TWO_DIGITS
        return FaceMark(complex(x, y), width * filled, height * _TALL, slot, str(card.number or "") or None)

    top = [mark(box, Slot.LEFT if box[0] < FACE_WIDTH / 2 else Slot.RIGHT) for box in boxes["indices"]]
    centre = [mark(boxes["centre"], Slot.CENTRE)] if "centre" in boxes else []
    return (*top, *(index.opposite() for index in top), *centre)


def _pixels(path: Path) -> Array:
    return cv2.resize(read_picture(path), (FACE_WIDTH, FACE_HEIGHT), interpolation=cv2.INTER_AREA)
