"""The Ultralytics pose model that finds marks, its loss, and the crops that it learns from."""

import cmath
import math
from collections.abc import Sequence
from functools import cache, partial
from random import Random
from typing import Any

import numpy as np
import torch
import yaml
from torch import Tensor, nn
from torch.nn.functional import max_pool2d

from vision.geometry import FACE_HEIGHT, Frame
from vision.recognition.networks import (
    BOX,
    CENTRE_ZOOM,
    DOWN,
    READABLE,
    SMALLEST_BOX,
    Kind,
    Slot,
    detected_unit,
)
from vision.training.batch import Batch, Tensors
from vision.training.inputs import described
from vision.training.offline import PoseModel, get_cfg, v8PoseLoss
from vision.training.scenes.scene import Scene, is_clear_of_marks

_ANCHORS_FOR_A_MARK = 4

_SIDE, _CELL = 224, 8
_MIDDLE = complex(_SIDE, _SIDE) / 2
_ALARM = -3
"""A logit, lower than the reader's threshold."""

_Sources = Sequence[tuple[Scene, Frame]]


def build_detector() -> Any:
    layers = yaml.safe_load(described("models/detector.yaml").read_text(encoding="utf-8"))
    model: Any = PoseModel(layers, verbose=False)
    model.names = {kind.value: kind.name.lower() for kind in Kind}
    model.args = get_cfg(overrides={"box": 1.5, "cls": 1.0, "dfl": 0.0, "pose": 2.0})
    head = model.model[-1]
    # The score branch's own two convolutions would be a third of the work; the classifier checks every find.
    head.cv3[0] = nn.Sequential(head.cv3[0][-1])
    return model


@cache
def _criterion(model: Any) -> Any:
    loss: Any = v8PoseLoss(model, tal_topk=_ANCHORS_FOR_A_MARK)
    loss.keypoint_loss = _distance_in_boxes
    return loss


def _distance_in_boxes(predicted: Tensor, true: Tensor, _shown: Tensor, area: Tensor) -> Tensor:
    """Ultralytics' own keypoint loss has no slope for a point that lies far outside the box."""
    squared = (predicted - true[..., :2]).square().sum(-1) / area
    return (torch.sqrt(squared + 1e-4) * squared.new_tensor((1.5, 1.0))).mean()


def detector_batch(rng: Random, scenes: Sequence[Scene]) -> Batch:
    sources = [(scene, _any_crop(rng, scene)) for scene in scenes]
    rows = [
        (number, *label)
        for number, (scene, crop) in enumerate(sources)
        for kind, frame in _targets(scene)
        if (label := _label(kind, frame, crop))
    ]
    labels = torch.tensor(rows, dtype=torch.float32).view(-1, 10)
    pixels = torch.from_numpy(np.stack([scene.picture.crop(crop, _SIDE, _SIDE) for scene, crop in sources]))
    truth = {
        "batch_idx": labels[:, 0],
        "cls": labels[:, 1],
        "bboxes": labels[:, 2:6] / _SIDE,
        "keypoints": labels[:, 6:].reshape(-1, 2, 2) / _SIDE,
    }
    return Batch({"images": pixels.permute(0, 3, 1, 2) / 255}, truth, partial(_loss, sources))


def _loss(sources: _Sources, model: Any, raw: dict[str, Any], truth: Tensors) -> Tensor:
    answers = {name: raw[name].float() for name in ("scores", "boxes", "kpts")}
    _note_false_alarms(sources, *(answer.detach().cpu() for answer in answers.values()))
    parts: Tensor = _criterion(model)(raw | answers, truth)[0]
    return parts.sum() / len(sources)


def _note_false_alarms(sources: _Sources, scores: Tensor, boxes: Tensor, keypoints: Tensor) -> None:
    maps = scores.reshape(*scores.shape[:2], _SIDE // _CELL, -1)
    peaks = maps.where(maps == max_pool2d(maps, 3, 1, 1), -math.inf)
    for row, (scene, crop) in enumerate(sources):
        best, cells = peaks[row].flatten().topk(30)
        kinds_and_cells = [divmod(index, scores.shape[2]) for index in cells[best > _ALARM].tolist()]
        alarms, corners = [], []
        for kind, cell in kinds_and_cells:
            aim = _aim(crop, Kind(kind), cell, boxes[row, :, cell], keypoints[row, :, cell])
            if kind != Kind.BARE_CORNER:
                alarms += [aim] * is_clear_of_marks(scene.marks, aim)
            elif all(abs(true.frame.from_picture(aim.origin)) > 30 for true in scene.corners):
                corners.append(aim)
        scene.false_alarms += alarms[:4]
        scene.false_corners += corners[:4]


def _aim(crop: Frame, kind: Kind, cell: int, raw_box: Tensor, raw_keypoints: Tensor) -> Frame:
    """The classifier's crop for a cell of the detector, decoded as Ultralytics does it."""
    x, y, below_x, below_y = (2 * _CELL * raw_keypoints).tolist()
    row, column = divmod(cell, _SIDE // _CELL)
    place = crop.to_picture(_CELL * complex(column, row) + complex(x, y) - _MIDDLE)
    unit = detected_unit(_CELL * float(raw_box.sum()) / 2, complex(below_x - x, below_y - y)) * crop.unit
    return Frame(place, unit * (CENTRE_ZOOM if kind is Kind.CENTRE else 1))


def _any_crop(rng: Random, scene: Scene) -> Frame:
    # A few crops are far off the reader's scale: its first look must tell it which scale to take.
    low, high = (85, 290) if rng.random() < 0.85 else (55, 640)
    if (
        not scene.marks
    ):  # Where it finds nothing the reader looks closer, and small print grows to an index's size.
        low, high = 150, 1300
    zoom = scene.unit * FACE_HEIGHT / (low * (high / low) ** rng.random())
    picture, shown = scene.picture, [mark for mark in scene.marks if mark.visible > 0.5]
    middle = complex(picture.width * rng.uniform(0.15, 0.85), picture.height * rng.uniform(0.15, 0.85))
    if shown and rng.random() < 0.8:
        near = rng.choice(shown).place + zoom * complex(rng.uniform(-75, 75), rng.uniform(-75, 75))
        middle = near + (complex(picture.width, picture.height) / 2 - near) * rng.uniform(0, 0.3)
    turn = rng.uniform(0, math.tau) if rng.random() < 0.6 else rng.randrange(4) * math.pi / 2
    return Frame(middle, cmath.rect(zoom, turn))


def _targets(scene: Scene) -> list[tuple[Kind, Frame]]:
    return [
        (Kind.CENTRE if mark.slot is Slot.CENTRE else Kind.INDEX, mark.frame)
        for mark in scene.marks
        if mark.visible >= READABLE[mark.slot]
    ] + [(Kind.BARE_CORNER, corner.frame) for corner in scene.corners]


def _label(kind: Kind, frame: Frame, crop: Frame) -> tuple[float, ...] | None:
    place = crop.from_picture(frame.origin) + _MIDDLE
    if not (0 < place.real < _SIDE and 0 < place.imag < _SIDE):
        return None
    unit = frame.unit / crop.unit
    below, side = place + DOWN * 1j * unit, max(BOX * abs(unit), SMALLEST_BOX)
    return kind, place.real, place.imag, side, side, place.real, place.imag, below.real, below.imag
