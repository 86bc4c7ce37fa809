"""Cuts the classifier's training crops from scenes, about as badly aimed as the detector's are."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor

from vision.geometry import Frame
from vision.recognition.networks import (
    CENTRE_ZOOM,
    COLOURS,
    POSE_UNIT,
    RANKS,
    SLIVER_REACH,
    STRANGE,
    SUITS,
    Slot,
    beside_index,
    crops_of,
)
from vision.training.classifier_network import IGNORED
from vision.training.scenes.canvas import TrueMark
from vision.training.scenes.scene import Scene, is_clear_of_marks
from vision.training.scenes.symbols import symbol_numbers

_NO_MARK_SHARE, _CORNER_SHARE, _BESIDE_SHARE = 0.15, 0.06, 0.1
_SLIVER_SHARE = 0.3
"""Of the scenes in which a sliver lies beside an index."""
# Mostly near, but the far misses teach it to point a second look at the mark.
_PLACE_ERRORS, _TURN_ERRORS, _SIZE_ERRORS = (
    (2, 4, 4, 6, 10, 20),
    (0.04, 0.08, 0.1, 0.18, 0.36),
    (0.05, 0.1, 0.12, 0.24),
)
_CHOICES = ("is_mark", "rank", "colour", "slot", "corner", "nameless", "printed", "symbol")
_UNSTATED: dict[str, Any] = dict.fromkeys(_CHOICES, IGNORED)
_UNSTATED |= {"visible": 0.0, "places": (0.0,) * 8, "ink": (-1.0,) * 3}

_REVISED = 0.2
"""How often a learnt mark is shown again. Most marks are easy, and teach little."""
_SURE = 0.985

_Example = tuple[Frame, dict[str, Any], TrueMark | None]


@dataclass(frozen=True)
class ClassifierBatch:
    tensors: dict[str, Tensor]
    sources: list[tuple[Scene, TrueMark | None]]

    def note_learnt(self, chances_of_truth: Tensor) -> None:
        for (scene, mark), chance in zip(self.sources, chances_of_truth.tolist(), strict=True):
            if mark:
                (scene.learnt.add if chance > _SURE else scene.learnt.discard)(mark)


def classifier_batch(rng: Random, scenes: Sequence[Scene]) -> ClassifierBatch:
    """A crop for each scene: batches of one size spare the CPU from planning its kernels anew."""
    examples = [(scene, example) for scene in scenes if (example := _example(rng, scene))]
    # Where a scene's mark is learnt, that of another scene takes its place.
    while len(examples) < len(scenes):
        scene = rng.choice(scenes)
        if example := (_mark_example if rng.random() < 0.9 else _example)(rng, scene):
            examples.append((scene, example))
    crops = (crops_of(scene.picture, frame) for scene, (frame, _, _) in examples)
    sharp, context = (torch.from_numpy(np.stack(views)) for views in zip(*crops, strict=True))
    rows = [_UNSTATED | truth for _, (_, truth, _) in examples]
    truth = {
        name: torch.tensor([row[name] for row in rows], dtype=torch.long if name in _CHOICES else torch.float)
        for name in _UNSTATED
    }
    sources = [(scene, mark) for scene, (_, _, mark) in examples]
    return ClassifierBatch(truth | {"sharp": sharp, "context": context}, sources)


def _example(rng: Random, scene: Scene) -> _Example | None:
    if rng.random() < _SLIVER_SHARE and (slivers := [m for m in _indices(scene) if _hides_one(scene, m)]):
        return _beside_example(rng, scene, rng.choice(slivers))
    luck = rng.random() if scene.complete else 1
    if luck < _CORNER_SHARE:
        return _corner_example(rng, scene)
    if luck < _CORNER_SHARE + _BESIDE_SHARE and (indices := _indices(scene)):
        return _beside_example(rng, scene, rng.choice(indices))
    if luck > _CORNER_SHARE + _BESIDE_SHARE + _NO_MARK_SHARE and any(map(_interest, scene.marks)):
        return _mark_example(rng, scene)
    nothing = _aimed_at_nothing(rng, scene) if scene.complete else None
    return (nothing, {"is_mark": 0}, None) if nothing else None


def _mark_example(rng: Random, scene: Scene) -> _Example | None:
    mark = _pick_mark(rng, scene)
    if not mark or (mark in scene.learnt and rng.random() > _REVISED):
        return None
    frame = _aimed_at(rng, scene, mark)
    return frame, _truth(mark, frame), mark


def _corner_example(rng: Random, scene: Scene) -> _Example | None:
    if scene.false_corners and (not scene.corners or rng.random() < 0.5):
        return _wobbled(rng, rng.choice(scene.false_corners)), {"corner": 0, "nameless": 0}, None
    if not scene.corners:
        return None
    corner = rng.choices(scene.corners, [1 + 8 * corner.is_nameless for corner in scene.corners])[0]
    return _wobbled(rng, corner.frame), {"corner": 1, "nameless": corner.is_nameless}, None


def _beside_example(rng: Random, scene: Scene, mark: TrueMark) -> _Example:
    aim = beside_index(mark.place, mark.pose.unit, mark.slot)
    return _wobbled(rng, aim), {"nameless": _hides_one(scene, mark)}, None


def _indices(scene: Scene) -> list[TrueMark]:
    return [mark for mark in scene.marks if mark.slot is not Slot.CENTRE and mark.visible > 0.7]


def _hides_one(scene: Scene, mark: TrueMark) -> bool:
    pose = mark.pose
    tip = pose.centre - pose.down + (-pose.across if mark.slot is Slot.LEFT else pose.across)
    reach = SLIVER_REACH * abs(pose.unit)
    return any(corner.is_nameless and abs(corner.frame.origin - tip) < reach for corner in scene.corners)


def _wobbled(rng: Random, aim: Frame) -> Frame:
    wobble = cmath.rect(math.exp(rng.gauss(0, 0.1)), rng.gauss(0, 0.1))
    return Frame(aim.to_picture(complex(rng.gauss(0, 3), rng.gauss(0, 3))), aim.unit * wobble)


def _pick_mark(rng: Random, scene: Scene) -> TrueMark | None:
    weights = [_interest(mark) for mark in scene.marks]
    return rng.choices(scene.marks, weights)[0] if any(weights) else None


def _interest(mark: TrueMark) -> float:
    if mark.slot is Slot.CENTRE:
        return 0.7 * (mark.visible > 0.6)
    return 0 if mark.visible < 0.25 else 0.5 if mark.visible < 0.6 else 1


def _aimed_at(rng: Random, scene: Scene, mark: TrueMark) -> Frame:
    turn, unit = rng.gauss(0, rng.choice(_TURN_ERRORS)), mark.pose.unit
    if mark.slot is Slot.CENTRE:
        # The detector cannot tell which way up a centre numeral such as 8 is.
        unit *= CENTRE_ZOOM
        turn = turn * 1.5 + math.pi * (rng.random() < 0.3)
    error = rng.choice(_PLACE_ERRORS)
    offset = complex(rng.gauss(0, error), rng.gauss(0, error)) * unit
    if any(
        abs(mark.place + offset - other.place) < abs(offset) for other in scene.marks if other.visible > 0.25
    ):
        offset /= 4
    size = math.exp(rng.gauss(0, rng.choice(_SIZE_ERRORS)))
    return Frame(mark.place + offset, unit * cmath.rect(size, turn))


def _aimed_at_nothing(rng: Random, scene: Scene) -> Frame | None:
    if scene.false_alarms and rng.random() < 0.75:
        return _wobbled(rng, rng.choice(scene.false_alarms))
    unit = cmath.rect(scene.unit * 2 ** rng.uniform(-0.7, 1.5), rng.uniform(0, math.tau))
    shown = _pick_mark(rng, scene)
    if shown and shown.slot is not Slot.CENTRE and rng.random() < 0.5:
        # A quarter turn makes a left corner pass for a right one.
        quarters = rng.choice((rng.uniform(0.9, 3.1), 2, 1 if shown.slot is Slot.RIGHT else -1))
        turn = quarters * math.pi / 2 + rng.gauss(0, 0.12)
        return Frame(shown.place, shown.pose.unit * cmath.rect(1, turn))
    place = complex(rng.uniform(0, scene.picture.width), rng.uniform(0, scene.picture.height))
    return Frame(place, unit) if is_clear_of_marks(scene.marks, Frame(place, unit)) else None


def _truth(mark: TrueMark, frame: Frame) -> dict[str, Any]:
    upside_down = (mark.pose.unit / frame.unit).real < 0
    pose = mark.pose.turned() if upside_down else mark.pose
    points = frame.from_picture(mark.place), frame.from_picture(pose.centre)
    places = (*points, pose.across / frame.unit, pose.down / frame.unit)
    truth = {
        "is_mark": 1 if mark.visible > 0.4 else None,
        "rank": RANKS.index(mark.card.rank) if mark.card else STRANGE,
        "colour": colour_of(mark),
        "slot": mark.slot,
        "visible": mark.visible,
        "places": [part / POSE_UNIT for place in places for part in (place.real, place.imag)],
        "printed": mark.is_printed,
        "ink": [part / 255 for part in mark.ink] if mark.ink else None,
        "symbol": symbol_numbers().get(mark.symbol) if mark.symbol and mark.visible > 0.7 else None,
    }
    return {name: value for name, value in truth.items() if value is not None}


def colour_of(mark: TrueMark) -> int | None:
    """The suits follow the inks."""
    if mark.suit:
        return len(COLOURS) + SUITS.index(mark.suit)
    return COLOURS.index(mark.card.colour) if mark.card and mark.card.colour else None
