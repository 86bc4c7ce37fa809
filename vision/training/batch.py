"""What a network learns from in one step, and the losses for answers that may have no truth."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from torch import Tensor
from torch.nn import functional

from vision.geometry import Frame

IGNORED = -100

Tensors = dict[str, Tensor]


@dataclass(frozen=True)
class Batch:
    inputs: Tensors
    """In the order of the network's arguments, under their names in its exported file."""
    truth: Tensors
    loss: Callable[[Any, Any, Tensors], Tensor]
    """From the network, its answers and the truth. It may note in the scenes what is still to be learnt."""


def wobbled(rng: Random, aim: Frame, turn: float = 0.1) -> Frame:
    """As far off as the reader's aim is. `turn` is the usual error of its direction."""
    wobble = cmath.rect(math.exp(rng.gauss(0, 0.1)), rng.gauss(0, turn))
    return Frame(aim.to_picture(complex(rng.gauss(0, 3), rng.gauss(0, 3))), aim.unit * wobble)


def yes_or_no(logits: Tensor, true: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(logits, true.clamp(min=0).float(), reduction="none")
    return (errors * (true != IGNORED)).sum() / len(true)


def choice(logits: Tensor, true: Tensor) -> Tensor:
    return functional.cross_entropy(logits, true, ignore_index=IGNORED, reduction="sum") / len(true)
