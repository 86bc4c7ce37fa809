"""Draws films of hands that are shown to a camera, to measure the tracker on."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import count
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.geometry import FACE_HEIGHT, Array, Frame, similarity
from vision.training.scenes.camera import Light, photograph
from vision.training.scenes.canvas import Canvas, Finish
from vision.training.scenes.faces import FACE_CENTRE, Face

SIZE = 960, 720

_COMING, _UNFOLDING, _NUDGING, _EXPOSURE = 0.4, 1.8, 0.3, 0.004
"""Seconds."""
_FAN_GAP, _FAN_RADIUS, _ROW_GAP = 105, 420, 215
"""Face pixels."""


class Manner(StrEnum):
    STEADY = "steady"
    OPENING = "opening"
    RIFFLE = "riffle"
    """One card after another slips behind its neighbour."""
    SWEEP = "sweep"
    """A row too long for the picture passes through it."""


@dataclass(frozen=True)
class Act:
    """A hand that comes into view from below, stays, and leaves."""

    faces: Sequence[Face]
    manner: Manner = Manner.STEADY
    seconds: float = 3.8
    pause: float = 0.8
    """Before it."""

    @property
    def shown_after(self) -> float:
        """Seconds until every index has been in view."""
        return _COMING + _UNFOLDING * {Manner.STEADY: 0, Manner.RIFFLE: 0.3}.get(self.manner, 0.85)


def film(
    rng: Random,
    ground: Array,
    acts: Iterable[Act],
    light: Light,
    rate: int,
    lying: Sequence[tuple[Face, Frame]] = (),
    nudges: Sequence[tuple[float, complex]] = (),
) -> Iterator[Array]:
    """With `rate` frames a second. `lying` are cards behind the hands, with their places in the picture.

    Each of `nudges` is a time, and how far the table then shifts in the picture.
    """
    ground, seed, clock = cv2.resize(ground, SIZE), rng.random(), count()

    @lru_cache(maxsize=1)
    def table(shift: complex) -> Array:
        moved = cv2.warpAffine(ground, similarity(shift, 1)[:2], SIZE, borderMode=cv2.BORDER_REFLECT)
        canvas = Canvas(Random(seed), moved, Finish())
        _lay(canvas, [(face, Frame(place.origin + shift, place.unit)) for face, place in lying])
        return canvas.pixels

    def frame(cards: Sequence[tuple[Face, Frame]] = (), blur: float = 0) -> Array:
        now = next(clock) / rate
        shift = sum(way * min(max((now - at) / _NUDGING, 0), 1) for at, way in nudges)
        canvas = Canvas(Random(seed), table(complex(shift)).copy(), Finish())
        _lay(canvas, cards)
        smeared = cv2.GaussianBlur(canvas.pixels, (0, 0), blur) if blur > 0.5 else canvas.pixels
        return photograph(Random(seed + (rng.random() if light.glare else 0)), smeared, light, 0.5)

    for act in acts:
        yield from (frame() for _ in range(round(act.pause * rate)))
        unit, sway = rng.uniform(0.38, 0.46) * SIZE[1] / FACE_HEIGHT, rng.uniform(0, math.tau)
        for at in np.arange(round(act.seconds * rate)) / rate:
            now, next_ = (_holding(act, time, unit, sway) for time in (at, at + _EXPOSURE))
            places = [Frame(now.to_picture(one.origin), now.unit * one.unit) for one in _spread(act, at)]
            yield frame(list(zip(act.faces, places, strict=True)), abs(next_.origin - now.origin))
    yield from (frame() for _ in range(rate))


def save(frames: Iterable[Array], rate: int, path: Path) -> None:
    """As MPEG-4 or, if the name ends in .avi, Motion JPEG."""
    codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
    writer = cv2.VideoWriter(str(path), codec, rate, SIZE)
    for frame in frames:
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()


def _lay(canvas: Canvas, cards: Sequence[tuple[Face, Frame]]) -> None:
    for face, place in cards:
        canvas.lay(face, similarity(place.to_picture(-FACE_CENTRE), place.unit))


def _holding(act: Act, at: float, unit: float, sway: float) -> Frame:
    away = max(0, 1 - min(at, act.seconds - at) / _COMING) ** 2
    origin = complex(*SIZE) / 2 + cmath.rect(14, sway + 2.1 * at) + 1j * away * SIZE[1]
    return Frame(
        origin, cmath.rect(unit * (1 + 0.03 * math.sin(sway + at)), 0.07 * math.sin(sway + 1.3 * at))
    )


def _spread(act: Act, at: float) -> list[Frame]:
    cards, unfolded = len(act.faces), min(max((at - _COMING) / _UNFOLDING, 0), 1)
    steps = np.arange(cards) - (cards - 1) / 2
    if act.manner is Manner.SWEEP:
        shift = max(0, cards - 4) * _ROW_GAP * (0.5 - unfolded)
        return [Frame(complex(step * _ROW_GAP + shift), 1) for step in steps]
    if act.manner is Manner.OPENING:
        steps *= 0.15 + 0.85 * unfolded
    if act.manner is Manner.RIFFLE:
        wave = at / _UNFOLDING % 1 * (cards + 1) - 1
        steps[:-1] += 0.8 * np.maximum(0, 1 - abs(np.arange(cards - 1) - wave) / 0.8)
    turns = np.exp(1j * steps * _FAN_GAP / (_FAN_RADIUS + 215)).tolist()
    return [Frame((1 - turn) * _FAN_RADIUS * 1j - 30j, turn) for turn in turns]
