"""Pillow, OpenCV and ONNX Runtime. The last two are imported on first use: the app starts without them."""

import io
import math
import os
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from vision.errors import MAX_JPEG_PIXELS, MAX_PIXELS, MAX_WEBP_PIXELS, PhotoError, ReaderUnavailableError
from vision.geometry import Array

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)
_SIDEWAYS = (5, 6, 7, 8)
_BEHIND_TRANSPARENCY = (128, 128, 128)
_ADVICE = {
    "linux": "On Debian or Ubuntu run: sudo apt-get install libgl1 libglib2.0-0",
    "win32": "Install Microsoft's Visual C++ Redistributable, and on an N edition the Media Feature Pack.",
}.get(sys.platform, "Delete the folder .venv, and start again.")

pillow_heif.register_heif_opener(thumbnails=False)
# Pillow warns above this, and refuses above twice as much. Our own limits give the message.
Image.MAX_IMAGE_PIXELS = MAX_JPEG_PIXELS // 2
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class PictureFile:
    def __init__(self, data: bytes) -> None:
        self._data = data
        image = self._open()
        scales = isinstance(image, JpegImagePlugin.JpegImageFile) and not image.info.get("progressive")
        most = MAX_JPEG_PIXELS if scales else MAX_WEBP_PIXELS if image.format == "WEBP" else MAX_PIXELS
        if image.width * image.height > most:
            raise PhotoError("too-many-pixels")
        self._orientation = _orientation(image)
        self.size = (image.height, image.width) if self._orientation in _SIDEWAYS else image.size

    def pixels(self, at_least: int) -> Array:
        return np.asarray(self._image(at_least))

    def jpeg(self, longest: int, quality: int) -> bytes:
        image = self._image(longest)
        image.thumbnail((longest, longest))
        return encoded(np.asarray(image), quality)

    def _image(self, at_least: int) -> Image.Image:
        """A JPEG of more than `MAX_PIXELS` comes at half its size at most."""
        image = self._open()
        try:
            most = 1 if image.width * image.height <= MAX_PIXELS else 1 / 3  # A third is decoded as a half.
            share = min(most, at_least / max(image.size))
            image.draft("RGB", (math.ceil(image.width * share), math.ceil(image.height * share)))
            image = _shrunk(image, max(1, max(image.size) // at_least))
            if self._orientation != 1:
                ImageOps.exif_transpose(image, in_place=True)
        except _DECODING_ERRORS as error:
            raise PhotoError("damaged") from error
        if image.mode == "RGB":
            return image
        ground = Image.new("RGB", image.size, _BEHIND_TRANSPARENCY)
        ground.paste(image, mask=image)
        return ground

    def _open(self) -> Image.Image:
        try:
            return Image.open(io.BytesIO(self._data), formats=_FORMATS)
        except Image.DecompressionBombError as error:
            raise PhotoError("too-many-pixels") from error
        except UnidentifiedImageError as error:
            raise PhotoError("not-a-picture") from error
        except _DECODING_ERRORS as error:
            raise PhotoError("damaged") from error


def encoded(pixels: Array, quality: int) -> bytes:
    output = io.BytesIO()
    Image.fromarray(pixels).save(output, "JPEG", quality=quality)
    return output.getvalue()


def _shrunk(image: Image.Image, factor: int) -> Image.Image:
    image.load()
    if image.mode.startswith("I;16"):
        image = image.point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    return image.reduce(factor) if factor > 1 else image


def _orientation(image: Image.Image) -> int:
    try:
        # The PNG plugin's own getexif() decodes the whole picture first.
        value = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
    except _DECODING_ERRORS:
        return 1
    return value if isinstance(value, int) else 1


def warped(pixels: Array, first: complex, step: complex, width: int, height: int, outside: int) -> Array:
    """Takes the pixel at x + iy from `first + step * (x + iy)`."""
    cv2 = opencv()
    matrix = np.array(((step.real, -step.imag, first.real), (step.imag, step.real, first.imag)))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    border = (outside,) * 3
    return np.asarray(cv2.warpAffine(pixels, matrix, (width, height), flags=flags, borderValue=border))


def halved(pixels: Array) -> Array:
    cv2 = opencv()
    height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
    even = pixels[: 2 * height, : 2 * width]
    return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))


def opencv() -> Any:
    try:
        import cv2
    except ImportError as error:
        raise ReaderUnavailableError("no-opencv", f"OpenCV cannot start ({error}). {_ADVICE}") from error
    return cv2


class Network:
    def __init__(self, path: Path, threads: int) -> None:
        opencv()
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Only read on import.
        try:
            import onnxruntime
        except ImportError as error:
            message = f"ONNX Runtime cannot start ({error}). {_ADVICE}"
            raise ReaderUnavailableError("no-runtime", message) from error
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = threads
        # Spinning threads would take the CPU from the scoreboard, and from each other's network.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])

    def run(self, **inputs: Array) -> Array:
        return np.asarray(self._session.run(None, inputs)[0])
