"""Plane geometry. A point is a complex number, x + iy with y down, so a product turns and scales."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FACE_WIDTH, FACE_HEIGHT = 360, 560
"""Lengths on a card are in face pixels, whatever its size in the photo."""


@dataclass(frozen=True, slots=True)
class Frame:
    """A place in a picture with a direction and a scale."""

    origin: complex
    unit: complex
    """One face pixel to the right, in picture pixels."""

    def to_picture(self, point: complex) -> complex:
        return self.origin + point * self.unit

    def from_picture(self, point: complex) -> complex:
        return (point - self.origin) / self.unit

    @property
    def inverse(self) -> "Frame":
        return Frame(self.from_picture(0), 1 / self.unit)


@dataclass(frozen=True)
class Pose:
    """How a card lies: its centre, and the ways from there to its right and its bottom edge."""

    centre: complex
    across: complex
    down: complex

    @cached_property
    def unit(self) -> complex:
        """The `Frame.unit` that shows the card upright. Foreshortening is averaged out."""
        area = abs((self.across.conjugate() * self.down).imag) * 4 / (FACE_WIDTH * FACE_HEIGHT)
        return complex(-1j * self.down / (abs(self.down) or 1) * area**0.5) or 1e-6

    @cached_property
    def corners(self) -> tuple[complex, ...]:
        return tuple(self.centre + x * self.across + y * self.down for x, y in _CORNERS)

    def turned(self) -> "Pose":
        return Pose(self.centre, -self.across, -self.down)

    def facing(self, other: "Pose") -> "Pose":
        """The same card, turned round if that makes its top point as the other's does."""
        return self if (self.down * other.down.conjugate()).real >= 0 else self.turned()


_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def on_card(point: Array, centre: Array, across: Array, down: Array) -> Array:
    """Points in a card's own terms: its edges are at -1 and 1."""
    offset, area = point - centre, (across.conj() * down).imag + 1e-9
    return np.asarray(((offset.conj() * down).imag + 1j * (across.conj() * offset).imag) / area)


def as_pairs(points: Any) -> Array:
    """Complex points as the rows of x and y that OpenCV takes."""
    return np.array(points, np.complex64).view(np.float32).reshape(-1, 2)


def project(homography: Array, points: Any) -> Array:
    points = np.asarray(points, complex)
    x, y, depth = homography @ (points.real, points.imag, np.ones(len(points)))
    return np.asarray((x + 1j * y) / depth)


def similarity(origin: complex, unit: complex) -> Array:
    """The homography that takes z to origin + unit * z."""
    return np.array([[unit.real, -unit.imag, origin.real], [unit.imag, unit.real, origin.imag], [0, 0, 1]])
