"""The network that looks along a card's side for a sliver: the edge of a card whose indices are hidden."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.geometry import Array, Frame
from vision.recognition.networks import SIDE_HEIGHT, SIDE_WIDTH, Slot, side_of, side_view
from vision.training.batch import IGNORED, Batch, Tensors, wobbled, yes_or_no
from vision.training.layers import Residual, convolution, levelled
from vision.training.scenes.scene import COUNTED_SHARE, Scene

_HIDDEN = 0.5
"""How much shows of a sliver's best index, at most."""
_PLAIN = 0.012
"""The share of the view from which the next card, if it is a sliver, must be found."""
_SLIVER_SHARE = 0.25
"""Of the examples."""
_CELL = (16, 2)
"""The height and width of a cell of the map, in pixels of the view."""
_PARTS = 4
_NO_CARD, _OWN, _NEXT, _OTHER = range(_PARTS)
"""What a cell shows. The next card is the one below the index's own."""


class SliverFinder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # A side is long and straight, so fewer rows than columns lose nothing.
        self.near = nn.Sequential(
            *convolution(3, 16, (6, 4), (4, 2)),
            *convolution(16, 32, 3, 2),
            Residual(32),
            *convolution(32, 64, 3, 2),
            Residual(64, deep=True),
        )
        self.whole = nn.Sequential(
            *convolution(64, 64, 3, 2),
            Residual(64),
            *convolution(64, 32, (SIDE_HEIGHT // 32, SIDE_WIDTH // 16), 1, padding=0),
            nn.Flatten(),
            nn.Linear(32, 1),
        )
        self.parts = nn.Conv2d(64, _PARTS * 8 // _CELL[1], 1)

    def forward(self, crops: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        """In training it also maps whose paper is where, which teaches it more than a yes or no does."""
        near = self.near(levelled(crops))
        odds: Tensor = self.whole(near)
        if not self.training:
            return odds
        return odds, self.parts(near).unflatten(1, (_PARTS, -1)).permute(0, 1, 3, 4, 2).flatten(3)


def sliver_batch(rng: Random, scenes: Sequence[Scene]) -> Batch:
    examples: list[tuple[Array, Array, int]] = []
    while len(examples) < len(scenes):
        if example := _example(rng, scenes, wants_one=len(examples) < _SLIVER_SHARE * len(scenes)):
            examples.append(example)
    crops, parts, found = (torch.from_numpy(np.stack(each)) for each in zip(*examples, strict=True))
    return Batch({"crops": crops}, {"parts": parts, "found": found}, _loss)


def _loss(_network: SliverFinder, answers: tuple[Tensor, Tensor], truth: Tensors) -> Tensor:
    odds, parts = (answer.float() for answer in answers)
    return yes_or_no(odds[:, 0], truth["found"]) + functional.cross_entropy(parts, truth["parts"])


def _example(rng: Random, scenes: Sequence[Scene], wants_one: bool) -> tuple[Array, Array, int] | None:
    """Only drawn scenes know whose paper is where."""
    for scene in rng.choices(scenes, k=12 if wants_one else 1):
        if (slivers := _slivers(scene)) and wants_one:
            break
    indices = [mark for mark in scene.marks if mark.slot is not Slot.CENTRE and mark.visible > 0.6]
    if scene.owners is None or not indices:
        return None
    on_top = [mark for mark in indices if wants_one and mark.owner - 1 in slivers]
    mark = rng.choice(on_top or indices)
    aim = wobbled(rng, mark.frame, turn=0.05)
    owners = _owners(scene.owners, aim, mark.slot)
    parts, of_slivers = _parts(owners, mark.owner, list(scene.shown)), np.isin(owners, slivers)
    is_plain = (of_slivers & (parts == _NEXT)).mean() > _PLAIN
    return side_of(scene.picture, aim, mark.slot), parts, 1 if is_plain else IGNORED * int(of_slivers.any())


def _slivers(scene: Scene) -> list[int]:
    named = {
        mark.owner for mark in scene.marks if mark.visible > (0.75 if mark.slot is Slot.CENTRE else _HIDDEN)
    }
    return [owner for owner, share in scene.shown.items() if owner not in named and share > COUNTED_SHARE]


def _owners(owners: Array, aim: Frame, slot: Slot) -> Array:
    """For each cell of the map."""
    view, (tall, wide) = side_view(aim, slot), _CELL
    x, y = np.arange(wide / 2, SIDE_WIDTH, wide), np.arange(tall / 2, SIDE_HEIGHT, tall)[:, None]
    x = (x - SIDE_WIDTH / 2) * (-1 if slot is Slot.RIGHT else 1)
    places = view.origin + view.unit * (x + 1j * (y - SIDE_HEIGHT / 2)) - (0.5 + 0.5j)
    return cv2.remap(
        owners, places.real.astype(np.float32), places.imag.astype(np.float32), cv2.INTER_NEAREST
    )


def _parts(owners: Array, own: int, cards: Sequence[int]) -> Array:
    is_card = np.isin(owners, cards)
    below = np.where(is_card & (owners < own), owners, 0)
    is_next = (below > 0) & (below == below.max(axis=1, keepdims=True))
    return np.select([owners == own, is_next, is_card], [_OWN, _NEXT, _OTHER], _NO_CARD)
