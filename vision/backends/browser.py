"""Pictures, pixels and networks inside a browser, which has neither Pillow, OpenCV nor ONNX Runtime's wheel.

The page provides the module `phase10_page`: see `mailbox.js` and `pixels.js` in `webapp/site/page`.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import phase10_page

from vision.errors import PhotoError, ReaderUnavailableError
from vision.geometry import Array

_LARGEST_CANVAS = 4096
"""An iPad draws on no more than the square of this."""


class PictureFile:
    def __init__(self, data: bytes) -> None:
        self._data = data
        width, height = _ask("measure", data)[0]["size"]
        self.size: tuple[int, int] = width, height

    def pixels(self, at_least: int) -> Array:
        width, height = self._shrunk(max(self.size) / max(1, max(self.size) // at_least))
        _, pixels = _ask("decode", self._data, width=width, height=height)
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)

    def jpeg(self, longest: int, quality: int) -> bytes:
        width, height = self._shrunk(longest)
        return _ask("shrink", self._data, width=width, height=height, quality=quality)[1]

    def _shrunk(self, longest: float) -> tuple[int, int]:
        share = min(1, min(longest, _LARGEST_CANVAS) / max(self.size))
        return max(1, round(self.size[0] * share)), max(1, round(self.size[1] * share))


def encoded(pixels: Array, quality: int) -> bytes:
    height, width, _ = pixels.shape
    return _ask("encode", pixels.tobytes(), width=width, height=height, quality=quality)[1]


def warped(pixels: Array, first: complex, step: complex, width: int, height: int, outside: int) -> Array:
    result = np.empty((height, width, 3), np.uint8)
    places = first.real, first.imag, step.real, step.imag
    phase10_page.warp(np.ascontiguousarray(pixels), result, *map(float, places), outside)
    return result


def halved(pixels: Array) -> Array:
    result = np.empty((pixels.shape[0] // 2, pixels.shape[1] // 2, 3), np.uint8)
    phase10_page.halve(np.ascontiguousarray(pixels), result)
    return result


class Network:
    """The page has loaded it, and chooses the number of threads."""

    def __init__(self, path: Path, _threads: int) -> None:
        self._model = path.name

    def run(self, **inputs: Array) -> Array:
        layout = [(name, one.dtype.name, one.shape, one.nbytes) for name, one in inputs.items()]
        data = b"".join(one.tobytes() for one in inputs.values())
        facts, output = _ask("run", data, model=self._model, inputs=layout)
        return np.frombuffer(output, np.float32).reshape(facts["shape"])


def _ask(task: str, data: bytes, **details: object) -> tuple[dict[str, Any], bytes]:
    """Waits for the worker that does what a browser offers only as a promise."""
    answer = phase10_page.ask(task, json.dumps(details), data)
    facts = json.loads(answer.facts)
    if facts.get("unreadable"):
        raise PhotoError("not-a-picture")
    if "failure" in facts:
        raise ReaderUnavailableError("no-runtime", facts["failure"])
    return facts, answer.data.to_bytes()
