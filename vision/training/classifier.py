"""The network that reads a mark, its loss, and its crops, which are as badly aimed as the detector's."""

import cmath
import math
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.geometry import Frame
from vision.recognition.classifier import CLOSER
from vision.recognition.networks import (
    CENTRE_ZOOM,
    COLOURS,
    CROP,
    HEADS,
    POSE_UNIT,
    SUITS,
    Slot,
    crops_of,
)
from vision.training.batch import IGNORED, Batch, Tensors, choice, wobbled, yes_or_no
from vision.training.layers import Residual, convolution, dense, levelled
from vision.training.scenes.canvas import TrueMark
from vision.training.scenes.scene import Scene, is_clear_of_marks
from vision.training.scenes.symbols import symbol_numbers

_HIDDEN = 256
_LOOK_SHARPNESS, _LOOK_MARGIN = 16, 0.1

_NO_MARK_SHARE, _CORNER_SHARE, _CLOSER_SHARE = 0.15, 0.06, 0.3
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


class Classifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.sharp = _tower(24, 48, 96, 96)
        self.context = _tower(16, 32, 64, 64)
        cells = (CROP // 16) ** 2
        self.joint = nn.Sequential(*dense((96 + 64) * cells, _HIDDEN), *dense(_HIDDEN, _HIDDEN))
        self.heads = nn.Linear(_HIDDEN, sum(HEADS.values()) - HEADS["look"])
        # From the sharp crop alone, so that the neighbours in a fan do not change a mark's look.
        self.look = nn.Sequential(*dense(96 * cells, 192), nn.Linear(192, HEADS["look"]))
        self.usual_looks = nn.Parameter(0.05 * torch.randn(len(symbol_numbers()), HEADS["look"]))

    def forward(self, sharp: Tensor, context: Tensor) -> Tensor:
        """Takes RGB crops as bytes, channels last."""
        near, around = self.sharp(levelled(sharp)), self.context(levelled(context))
        return torch.cat([self.heads(self.joint(torch.cat([near, around], dim=1))), self.look(near)], dim=1)


def _loss(head: Tensors, truth: Tensors, usual_looks: Tensor) -> Tensor:
    placed, inked = (truth["slot"] != IGNORED).float(), (truth["ink"] >= 0).float()
    errors = (head["places"] - truth["places"]).abs()
    # The likelihood of a Laplace error, so that the reader knows how far to trust the card's centre.
    spread = errors[:, 2:4].detach() * torch.exp(-head["spread"]) + head["spread"]
    likeness = functional.normalize(head["look"]) @ functional.normalize(usual_looks).T
    margins = _LOOK_MARGIN * functional.one_hot(truth["symbol"].clamp(min=0), len(usual_looks))
    parts = [
        yes_or_no(head["is_mark"][:, 0], truth["is_mark"]),
        choice(head["rank"], truth["rank"]),
        0.8 * choice(head["colour"], truth["colour"]),
        0.5 * choice(head["slot"], truth["slot"]),
        0.5 * yes_or_no(head["visible"][:, 0], truth["visible"].where(placed > 0, IGNORED)),
        0.6 * (errors.sum(1) * placed).mean(),
        0.03 * (spread.sum(1) * placed).mean(),
        0.7 * yes_or_no(head["corner"], torch.stack([truth["corner"], truth["nameless"]], dim=1)),
        0.05 * yes_or_no(head["printed"][:, 0], truth["printed"]),
        0.3 * ((head["ink"] - truth["ink"]).abs() * inked).sum(1).mean(),
        0.2 * choice(_LOOK_SHARPNESS * (likeness - margins), truth["symbol"]),
    ]
    return torch.stack(parts).sum()


@torch.no_grad()
def _chances(head: Tensors, truth: Tensors) -> Tensor:
    """For each crop of a mark: that it is one, of that rank and colour."""
    rank, colour = (
        functional.cross_entropy(head[name], truth[name], ignore_index=IGNORED, reduction="none")
        for name in ("rank", "colour")
    )
    return head["is_mark"][:, 0].sigmoid() * torch.exp(-rank - colour)


def _heads(answers: Tensor) -> Tensors:
    head = dict(zip(HEADS, torch.split(answers.float(), list(HEADS.values()), dim=1), strict=True))
    joined = {"rank": "strange", "colour": "suit"}
    return head | {name: torch.cat([head[name], head[rest]], dim=1) for name, rest in joined.items()}


def _tower(first: int, second: int, third: int, last: int) -> nn.Sequential:
    return nn.Sequential(
        *convolution(3, first, 4, 2),
        *convolution(first, second, 3, 2),
        Residual(second),
        *convolution(second, third, 3, 2),
        Residual(third, deep=True),
        *convolution(third, last, 3, 2),
        Residual(last, deep=True),
        nn.Flatten(),
    )


def classifier_batch(rng: Random, scenes: Sequence[Scene]) -> Batch:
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

    def loss(network: Classifier, answers: Tensor, truth: Tensors) -> Tensor:
        head = _heads(answers)
        for (scene, (_, _, mark)), chance in zip(examples, _chances(head, truth).tolist(), strict=True):
            if mark:
                (scene.learnt.add if chance > _SURE else scene.learnt.discard)(mark)
        return _loss(head, truth, network.usual_looks)

    return Batch({"sharp": sharp, "context": context}, truth, loss)


def _example(rng: Random, scene: Scene) -> _Example | None:
    luck = rng.random() if scene.complete else 1
    if luck < _CORNER_SHARE:
        return _corner_example(rng, scene)
    if luck > _CORNER_SHARE + _NO_MARK_SHARE and any(map(_interest, scene.marks)):
        return _mark_example(rng, scene)
    nothing = _aimed_at_nothing(rng, scene) if scene.complete else None
    return (_closer(rng, nothing) or nothing, {"is_mark": 0}, None) if nothing else None


def _mark_example(rng: Random, scene: Scene) -> _Example | None:
    mark = _pick_mark(rng, scene)
    if not mark or (mark in scene.learnt and rng.random() > _REVISED):
        return None
    frame = _aimed_at(rng, scene, mark)
    return frame, _truth(mark, frame), mark


def _corner_example(rng: Random, scene: Scene) -> _Example | None:
    if scene.false_corners and (not scene.corners or rng.random() < 0.5):
        return wobbled(rng, rng.choice(scene.false_corners)), {"corner": 0, "nameless": 0}, None
    if not scene.corners:
        return None
    corner = rng.choices(scene.corners, [1 + 8 * corner.is_nameless for corner in scene.corners])[0]
    return wobbled(rng, corner.frame), {"corner": 1, "nameless": corner.is_nameless}, None


def _pick_mark(rng: Random, scene: Scene) -> TrueMark | None:
    weights = [_interest(mark) for mark in scene.marks]
    return rng.choices(scene.marks, weights)[0] if any(weights) else None


def _interest(mark: TrueMark) -> float:
    if mark.slot is Slot.CENTRE:
        return 0.7 * (mark.visible > 0.6)
    return 0 if mark.visible < 0.25 else 0.5 if mark.visible < 0.6 else 1


def _closer(rng: Random, aim: Frame) -> Frame | None:
    """Now and then, the reader's closer look. False marks get it too, or closeness would vouch for a mark."""
    return Frame(aim.origin, aim.unit * rng.choice(CLOSER)) if rng.random() < _CLOSER_SHARE else None


def _aimed_at(rng: Random, scene: Scene, mark: TrueMark) -> Frame:
    if mark.slot is not Slot.CENTRE and (closer := _closer(rng, mark.frame)):
        return wobbled(rng, closer)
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
        return wobbled(rng, rng.choice(scene.false_alarms))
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
        "rank": mark.rank,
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
