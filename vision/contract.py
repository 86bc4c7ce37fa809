"""What the two networks take and give. A change here needs new weights.

A *mark* is a numeral or symbol that names a card: a corner index, or the large one in the centre.
A *strange* mark is on a card, and is no number from 1 to 12, nor a wild or skip that the networks know.
A *bare corner* is a face's corner with no index that can be read.
"""

from enum import IntEnum

import numpy as np

from scorer.cards import SKIP, WILD, Card, Colour
from vision.geometry import Array, Frame
from vision.pyramid import Pyramid

DETECTOR_FILE, CLASSIFIER_FILE = "detector.onnx", "classifier.onnx"

RANKS = (*range(1, 13), "W", "S")
STRANGE, NUMBER_RANKS = len(RANKS), slice(12)
"""Among the chances of the ranks: the one more for a strange mark, and those that have a colour."""
COLOURS = tuple(Colour)
SUITS = (Colour.RED, Colour.YELLOW, Colour.GREEN, Colour.BLUE)
"""What the hearts, diamonds, clubs and spades of ordinary playing cards stand for."""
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

SLIVER_REACH = 85
"""A sliver is *beside* an index if their cards' corners are within this many face pixels."""

CROP = 48
CENTRE_ZOOM = 2.4
"""A centre numeral is this much larger than an index."""
_SHARP_SPAN, _CONTEXT_SPAN, _CONTEXT_DROP = 150, 760, 180

POSE_UNIT = 100
"""The classifier gives places in this many face pixels, in the frame of its crop."""
HEADS = {"is_mark": 1, "rank": len(RANKS), "colour": len(COLOURS), "slot": len(Slot), "visible": 1}
HEADS |= {"places": 8, "spread": 2}
"""`places`: the mark, then its card's centre, across and down. `spread`: log of the centre's error."""
HEADS |= {"strange": 1, "corner": 2, "printed": 1, "ink": 3, "suit": len(SUITS), "look": 48}
"""A model of release 0.1.0 lacks these. `strange`: one more rank. `corner`: is it a bare corner, and does
the crop show the corner of a card with no readable mark? `printed`: is it of a printed deck that was trained
on? `ink`: RGB in white light. `look`: points the same way for two marks with one symbol, in any colour."""


def card_chances(ranks: Array, colours: Array) -> Array:
    """The probability of each of `CARDS`, and last that of a strange card."""
    return np.concatenate([np.outer(ranks[NUMBER_RANKS], colours).ravel(), ranks[NUMBER_RANKS.stop :]])


def detected_unit(box_side: float, to_below: complex) -> complex:
    """The keypoint gives the direction. It falls short where that is unsure, so the box gives the scale."""
    pointed = to_below / (DOWN * 1j) or 1e-3
    scale = box_side / BOX if box_side > SMALLEST_BOX * 1.15 else max(abs(pointed), 0.1)
    return pointed / abs(pointed) * scale


def beside_index(place: complex, unit: complex, slot: Slot) -> Frame:
    """The view of an index's corner that shows whether one more card peeps out from under it."""
    return Frame(place + unit * complex(-50 if slot is Slot.LEFT else 50, -40), unit * 1.2)


def crops_of(picture: Pyramid, frame: Frame) -> tuple[Array, Array]:
    """The classifier's two views: the mark itself, and the card below it."""
    sharp = Frame(frame.origin, frame.unit * _SHARP_SPAN / CROP)
    context = Frame(frame.to_picture(_CONTEXT_DROP * 1j), frame.unit * _CONTEXT_SPAN / CROP)
    return picture.crop(sharp, CROP, CROP), picture.crop(context, CROP, CROP)
