"""Cuts the detector's training crops from scenes, and notes where it raised a false alarm."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor

from vision._contract import CENTRE_ZOOM, DOWN, Slot
from vision._geometry import FACE_HEIGHT, Frame
from vision.training._canvas import TrueMark
from vision.training._scenes import Scene

_SIDE, _CELL = 224, 8
_BOX = 80
"""A mark's box, in face pixels. It is the same for every mark, however turned."""
_LEAST_VISIBLE = {Slot.LEFT: 0.45, Slot.RIGHT: 0.45, Slot.CENTRE: 0.75}
_MIDDLE = complex(_SIDE, _SIDE) / 2
_ALARM = -2.5
"""A logit, lower than the reader's threshold."""


@dataclass(frozen=True)
class DetectorBatch:
    tensors: dict[str, Tensor]
    """As Ultralytics' loss takes them."""
    sources: list[tuple[Scene, Frame]]

    def note_false_alarms(self, scores: Tensor, keypoints: Tensor) -> None:
        for row, (scene, crop) in enumerate(self.sources):
            best, cells = scores[row].flatten().topk(40)
            alarms = []
            for index in cells[best > _ALARM].tolist():
                kind, cell = divmod(index, scores.shape[2])
                x, y, down_x, down_y = (2 * _CELL * keypoints[row, :, cell]).tolist()
                anchor = _CELL * complex(*divmod(cell, _SIDE // _CELL)[::-1])
                place = crop.to_picture(anchor + complex(x, y) - _MIDDLE)
                unit = (
                    complex(down_x - x, down_y - y) / (DOWN * 1j) * crop.unit * (CENTRE_ZOOM if kind else 1)
                )
                if abs(unit) > 0.02 and is_clear_of_marks(scene, place):
                    alarms.append(Frame(place, unit))
            scene.false_alarms += alarms[:3]


def detector_batch(rng: Random, scenes: Sequence[Scene]) -> DetectorBatch:
    sources = [(scene, _any_crop(rng, scene)) for scene in scenes]
    rows = [
        (number, *label)
        for number, (scene, crop) in enumerate(sources)
        for mark in scene.marks
        if (label := _label(mark, crop))
    ]
    labels = torch.tensor(rows, dtype=torch.float32).view(-1, 10)
    pixels = torch.from_numpy(np.stack([scene.picture.crop(crop, _SIDE, _SIDE) for scene, crop in sources]))
    tensors = {
        "img": pixels.permute(0, 3, 1, 2),
        "batch_idx": labels[:, 0],
        "cls": labels[:, 1],
        "bboxes": labels[:, 2:6] / _SIDE,
        "keypoints": labels[:, 6:].reshape(-1, 2, 2) / _SIDE,
    }
    return DetectorBatch(tensors, sources)


def is_clear_of_marks(scene: Scene, place: complex) -> bool:
    return all(
        abs(place - mark.place) > abs(mark.pose.unit) * (90 if mark.slot is Slot.CENTRE else 48)
        for mark in scene.marks
        if mark.visible > (0.5 if mark.slot is Slot.CENTRE else 0.15)
    )


def _any_crop(rng: Random, scene: Scene) -> Frame:
    # A few crops are far off the reader's scale: its first look must tell it which scale to take.
    low, high = (90, 290) if rng.random() < 0.85 else (55, 520)
    zoom = scene.unit * FACE_HEIGHT / (low * (high / low) ** rng.random())
    picture, shown = scene.picture, [mark for mark in scene.marks if mark.visible > 0.5]
    middle = complex(picture.width * rng.uniform(0.15, 0.85), picture.height * rng.uniform(0.15, 0.85))
    if shown and rng.random() < 0.8:
        near = rng.choice(shown).place + zoom * complex(rng.uniform(-75, 75), rng.uniform(-75, 75))
        middle = near + (complex(picture.width, picture.height) / 2 - near) * rng.uniform(0, 0.3)
    turn = rng.uniform(0, math.tau) if rng.random() < 0.6 else rng.randrange(4) * math.pi / 2
    return Frame(middle, cmath.rect(zoom, turn))


def _label(mark: TrueMark, crop: Frame) -> tuple[float, ...] | None:
    place = crop.from_picture(mark.place) + _MIDDLE
    if mark.visible < _LEAST_VISIBLE[mark.slot] or not (0 < place.real < _SIDE and 0 < place.imag < _SIDE):
        return None
    unit = mark.pose.unit / crop.unit
    below, side = place + DOWN * 1j * unit, max(_BOX * abs(unit), 14)
    box = place.real, place.imag, side, side
    return mark.slot is Slot.CENTRE, *box, place.real, place.imag, below.real, below.imag
