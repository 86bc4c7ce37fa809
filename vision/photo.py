"""The one way in which pictures are decoded. Needs no OpenCV."""

from pathlib import Path

from vision.backends import backend
from vision.errors import MAX_BYTES, MAX_JPEG_PIXELS, MAX_PIXELS, MAX_WEBP_PIXELS, PhotoError
from vision.geometry import Array

__all__ = ["MAX_BYTES", "MAX_JPEG_PIXELS", "MAX_PIXELS", "MAX_WEBP_PIXELS", "Photo", "PhotoError"]


class Photo:
    """A picture file whose size and header have been checked. Damage further in shows when it is decoded."""

    def __init__(self, data: bytes) -> None:
        if not data:
            raise PhotoError("empty")
        if len(data) > MAX_BYTES:
            raise PhotoError("too-large")
        self._file = backend.PictureFile(data)
        self.size = self._file.size

    @classmethod
    def from_file(cls, path: Path) -> "Photo":
        with path.open("rb") as file:
            if path.stat().st_size > MAX_BYTES:
                raise PhotoError("too-large")
            return cls(file.read())

    def pixels(self, at_least: int) -> Array:
        """Upright and RGB, shrunk by a whole factor as long as its longer side stays `at_least`."""
        return self._file.pixels(at_least)

    def jpeg(self, longest: int = 1600) -> bytes:
        """Upright and without tags, so that no GPS position is kept."""
        return self._file.jpeg(longest, quality=88)
