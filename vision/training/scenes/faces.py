"""A card's picture with the places of its marks, and what a deck offers to a scene."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from scorer.cards import Card, Colour
from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array
from vision.recognition.networks import Slot

FACE_CENTRE = complex(FACE_WIDTH, FACE_HEIGHT) / 2

_GRID = (np.linspace(-0.45, 0.45, 7)[None] + 1j * np.linspace(-0.45, 0.45, 5)[:, None]).ravel()


@dataclass(frozen=True)
class FaceMark:
    centre: complex
    width: float
    height: float
    slot: Slot
    symbol: str | None = None
    """None where it is not known, as on a printed wild."""
    upside_down: bool = False

    @property
    def samples(self) -> Array:
        """Points spread over the mark, to measure how much of it shows."""
        return np.asarray(self.centre + _GRID.real * self.width + 1j * _GRID.imag * self.height)

    def opposite(self) -> "FaceMark":
        return replace(self, centre=2 * FACE_CENTRE - self.centre, upside_down=True)


@dataclass(frozen=True)
class Face:
    pixels: Array
    card: Card | None = None
    """None for a strange card, a back or a list of phases."""
    marks: tuple[FaceMark, ...] = ()
    """A back or a list has none."""
    ink: tuple[int, int, int] | None = None
    is_printed: bool = False
    suit: Colour | None = None
    """Of an ordinary playing card, as the colour that it stands for. A king has one too."""
    breadth: float = 1.0
    """Against the usual card of that height."""


class Deck(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def colours(self) -> tuple[Colour, ...]: ...

    def face(self, card: Card) -> Face: ...

    def back(self) -> Face: ...
