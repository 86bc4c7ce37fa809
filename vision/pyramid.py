"""Cuts turned and scaled crops from a picture. Training and reading share it, so they see alike."""

import math
from collections.abc import Callable

from vision.backends import backend
from vision.geometry import Array, Frame

_LARGEST_STEP = 1.5
OUTSIDE = 114
"""The grey beyond a picture's edge."""


class Pyramid:
    """An RGB picture with its halvings, so that shrinking a crop does not alias."""

    def __init__(self, pixels: Array, decode_larger: Callable[[], Array] | None = None) -> None:
        self._levels = [pixels]
        self._decode_larger = decode_larger
        self._larger: Pyramid | None = None
        self.height: int = pixels.shape[0]
        self.width: int = pixels.shape[1]

    @property
    def pixels(self) -> Array:
        return self._levels[0]

    @property
    def size(self) -> complex:
        return complex(self.width, self.height)

    def sharpen(self) -> None:
        """From now on, cuts close crops from a larger decoding of the photo, if it has more pixels."""
        if self._decode_larger and not self._larger:
            self._larger = Pyramid(self._decode_larger())

    def crop(self, frame: Frame, width: int, height: int) -> Array:
        """A crop with `frame.origin` in its middle, one `frame.unit` to a pixel."""
        if self._larger and abs(frame.unit) < _LARGEST_STEP:
            zoom = self._larger.width / self.width
            return self._larger.crop(Frame(frame.origin * zoom, frame.unit * zoom), width, height)
        depth = max(0, math.ceil(math.log2(abs(frame.unit) / _LARGEST_STEP)))
        depth = min(depth, min(self.width, self.height).bit_length() - 1)
        unit = frame.unit / 2**depth
        # OpenCV counts from the middle of the first pixel, and we from its corner.
        first = frame.origin / 2**depth - unit * complex(width - 1, height - 1) / 2 - (0.5 + 0.5j)
        return backend.warped(self._level(depth), first, unit, width, height, OUTSIDE)

    def holds(self, point: complex) -> bool:
        return 0 <= point.real < self.width and 0 <= point.imag < self.height

    def _level(self, depth: int) -> Array:
        while len(self._levels) <= depth:
            self._levels.append(backend.halved(self._levels[-1]))
        return self._levels[depth]
