"""The networks, and what they take and give. A change here needs new weights.

A *mark* is a numeral or symbol that names a card: a corner index, or the large one in the centre.
A *strange* mark is on a card, and is no number from 1 to 12, nor a wild or skip that the networks know.
A *bare corner* is a face's corner with no index that can be read.
A *sliver* is the edge of a card whose marks are all hidden.
"""

import os
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import phase10_models

from scorer.cards import SKIP, WILD, Card, Colour
from vision.backends import backend
from vision.errors import ReaderUnavailableError
from vision.geometry import Array, Frame
from vision.pyramid import Pyramid

SHIPPED_MODEL = Path(phase10_models.__file__).parent
PICTURE_NETWORKS = ("detector", "classifier", "slivers")
"""Each is in a file of its name."""
GROUPING_FILE = "grouping.onnx"

RANKS = (*range(1, 13), "W", "S")
STRANGE, NUMBER_RANKS = len(RANKS), slice(12)
"""Among the chances of the ranks: the one more for a strange mark, and those that have a colour."""
COLOURS = tuple(Colour)
SUITS = (Colour.RED, Colour.YELLOW, Colour.GREEN, Colour.BLUE)
"""What the hearts, diamonds, clubs and spades of ordinary playing cards stand for."""
INKS = slice(len(COLOURS))
"""The chances of a mark's colour are those of the inks, and then those of the suits."""
CARDS = (*(Card(number, colour) for number in range(1, 13) for colour in COLOURS), WILD, SKIP)


def known_as(card: Card) -> Card:
    """To the networks, every joker is a wild and every action card a skip. Only a lesson tells them apart."""
    return WILD if card.is_wild else SKIP if card.is_action else card


class Slot(IntEnum):
    """Where a mark is on its card, with the mark upright."""

    LEFT = 0
    RIGHT = 1
    CENTRE = 2


class Kind(IntEnum):
    """What the detector finds."""

    INDEX = 0
    CENTRE = 1
    BARE_CORNER = 2


READABLE = {Slot.LEFT: 0.45, Slot.RIGHT: 0.45, Slot.CENTRE: 0.75}
"""How much of a mark must show for the detector to find it."""

STRIDE = 32
"""The detector's input is a multiple of this."""
DOWN = 200
"""The detector's second keypoint is this many face pixels below the mark."""
BOX, SMALLEST_BOX = 80, 14
"""The side of every mark's box, however turned, in face pixels; and its least, in the detector's pixels."""

TIP_INSET = 12
"""A corner is found this many face pixels inside both edges."""

CROP = 48
CENTRE_ZOOM = 2.4
"""A centre numeral is this much larger than an index."""
_SHARP_SPAN, _CONTEXT_SPAN, _CONTEXT_DROP = 150, 760, 180
SIDE_WIDTH, SIDE_HEIGHT = 64, 192
_SIDE_PIXEL, _SIDE_MIDDLE = 3.4, -56 + 210j
"""Face pixels: the size of one pixel of a side's view, and the way from a left index to its middle."""

POSE_UNIT = 100
"""The classifier gives places in this many face pixels, in the frame of its crop."""
HEADS = {"is_mark": 1, "rank": len(RANKS), "colour": len(COLOURS), "slot": len(Slot), "visible": 1}
HEADS |= {"places": 8, "spread": 2}
"""`places`: the mark, then its card's centre, across and down. `spread`: log of the centre's error."""
HEADS |= {"strange": 1, "corner": 2, "printed": 1, "ink": 3, "suit": len(SUITS), "look": 48}
"""`strange`: one more rank. `corner`: is it a bare corner, and does
the crop show the corner of a card with no readable mark? `printed`: is it of a printed deck that was trained
on? `ink`: RGB in white light. `look`: points the same way for two marks with one symbol, in any colour."""

_STANDS_FOR = np.array([[one is colour for colour in COLOURS] for one in (*COLOURS, *SUITS)], float)
_CROPS_AT_ONCE = 32
"""Small batches stay in the CPU's cache, and bound the memory."""


class Networks:
    def __init__(self, folder: Path, most_threads: int = 4) -> None:
        """A folder with no grouping network of its own uses the shipped one."""
        threads, blank = min(os.cpu_count() or 1, most_threads), np.zeros((1, CROP, CROP, 3), np.uint8)
        grouping = folder if (folder / GROUPING_FILE).exists() else SHIPPED_MODEL

        def load(name: str) -> backend.Network:
            return backend.Network(folder / f"{name}.onnx", threads)

        try:
            self._detector, self._classifier = load("detector"), load("classifier")
            if self._classifier.run(sharp=blank, context=blank).size != sum(HEADS.values()):
                cause = f"is of another release. Carry it forward with: phase10 train --from {folder}"
                raise ReaderUnavailableError("no-model", f"the model in {folder} {cause}")
            self._slivers = load("slivers")
            self._grouping = backend.Network(grouping / GROUPING_FILE, 1)
            self.detect(np.zeros((384, 512, 3), np.uint8))
        except ReaderUnavailableError:
            raise
        except FileNotFoundError as error:
            missing = Path(error.filename).name
            raise ReaderUnavailableError("no-model", f"the model in {folder} has no {missing}") from error
        except Exception as error:  # ONNX Runtime's errors share no other base class.
            raise ReaderUnavailableError("no-model", f"the model in {folder} is damaged") from error

    def detect(self, pixels: Array) -> Array:
        """A row for each cell: its box, a score for each `Kind`, and the two keypoints."""
        return np.asarray(self._detector.run(pixels=pixels[None])[0].T)

    def classify(self, crops: Iterable[tuple[Array, Array]]) -> dict[str, Array]:
        """Takes each mark's sharp and context crop."""
        answers = _in_batches(self._classifier, ("sharp", "context"), crops)
        return dict(zip(HEADS, np.split(answers, np.cumsum(list(HEADS.values()))[:-1], axis=1), strict=True))

    def find_slivers(self, sides: Iterable[Array]) -> Array:
        """For each `side_of` a card, the log odds that a sliver lies along it."""
        return _in_batches(self._slivers, ("crops",), zip(sides))[:, 0]

    def group(self, nodes: Array, edges: Array, neighbours: Array) -> Array:
        """See `grouping`."""
        inputs = {"nodes": nodes, "edges": edges, "neighbours": neighbours}
        return self._grouping.run(**{name: one.astype(np.float32) for name, one in inputs.items()}).astype(
            float
        )


def _in_batches(network: backend.Network, names: Sequence[str], rows: Iterable[tuple[Array, ...]]) -> Array:
    waiting, answers = iter(rows), []
    while batch := list(islice(waiting, _CROPS_AT_ONCE)):
        answers.append(network.run(**dict(zip(names, map(np.array, zip(*batch, strict=True)), strict=True))))
    return np.concatenate(answers).astype(float)


def card_chances(ranks: Array, colours: Array) -> Array:
    """The probability of each of `CARDS`, and last that of a strange card."""
    numbers = np.outer(ranks[NUMBER_RANKS], colour_chances(colours))
    return np.concatenate([numbers.ravel(), ranks[NUMBER_RANKS.stop :]])


def colour_chances(colours: Array) -> Array:
    """Of each of `COLOURS`, be it an ink or a suit."""
    return np.asarray(colours @ _STANDS_FOR)


def detected_unit(box_side: float, to_below: complex) -> complex:
    """The keypoint gives the direction. It falls short where that is unsure, so the box gives the scale."""
    pointed = to_below / (DOWN * 1j) or 1e-3
    scale = box_side / BOX if box_side > SMALLEST_BOX * 1.15 else max(abs(pointed), 0.1)
    return pointed / abs(pointed) * scale


def side_view(index: Frame, slot: Slot) -> Frame:
    middle = _SIDE_MIDDLE if slot is Slot.LEFT else -_SIDE_MIDDLE.conjugate()
    return Frame(index.to_picture(middle), index.unit * _SIDE_PIXEL)


def side_of(picture: Pyramid, index: Frame, slot: Slot) -> Array:
    """The long side of the card at an index, with what lies beside it. A right one is mirrored."""
    crop = picture.crop(side_view(index, slot), SIDE_WIDTH, SIDE_HEIGHT)
    return crop if slot is Slot.LEFT else crop[:, ::-1]


def crops_of(picture: Pyramid, frame: Frame) -> tuple[Array, Array]:
    """The classifier's two views: the mark itself, and the card below it."""
    sharp = Frame(frame.origin, frame.unit * _SHARP_SPAN / CROP)
    context = Frame(frame.to_picture(_CONTEXT_DROP * 1j), frame.unit * _CONTEXT_SPAN / CROP)
    return picture.crop(sharp, CROP, CROP), picture.crop(context, CROP, CROP)


def probability(log_odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def logit(chance: Any, limit: float = 9) -> Any:
    clipped = np.clip(chance, 1e-9, 1 - 1e-9)
    return np.clip(np.log(clipped / (1 - clipped)), -limit, limit)


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))
