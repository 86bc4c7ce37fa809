"""Marks with chosen answers, to test the geometry with no model."""

import cmath

import numpy as np

from scorer.cards import Card
from vision.geometry import Pose
from vision.recognition.classifier import Mark
from vision.recognition.grouping import Candidate
from vision.recognition.networks import COLOURS, HEADS, RANKS, STRANGE, SUITS, Slot

INKS = {
    "R": (0.8, 0.1, 0.1),
    "B": (0.1, 0.3, 0.8),
    "G": (0.1, 0.6, 0.2),
    "Y": (0.9, 0.8, 0.1),
    "O": (0.95, 0.5, 0.1),
}
CORNERS = {
    "top left": (Slot.LEFT, 1),
    "top right": (Slot.RIGHT, 1),
    "bottom right": (Slot.LEFT, -1),
    "bottom left": (Slot.RIGHT, -1),
    "centre": (Slot.CENTRE, 1),
}


def pose_at(centre, turn=0.0):
    way = cmath.rect(1, turn)
    return Pose(centre, 180 * way, 280j * way)


def mark(card, corner, centre, turn=0.0, visible=1.0, presence=0.999, or_else=None):
    slot, side = CORNERS[corner]
    pose = pose_at(centre, turn) if side == 1 else pose_at(centre, turn).turned()
    ranks, colours = np.full(STRANGE + 1, 1e-6), np.full(len(COLOURS) + len(SUITS), 1e-6)
    for name, chance in ((or_else, 0.5), (card, 1)):
        if name:
            ranks[STRANGE if name == "?" else RANKS.index(Card.parse(name).rank)] = chance
            colours[COLOURS.index(name[0]) if name[1:] else slice(len(COLOURS))] = chance
    look = np.eye(HEADS["look"])[ranks.argmax()]
    ink = np.array(INKS.get(card[0], (0.3, 0.3, 0.3)))
    offset = (-0.7 * pose.across - 0.8 * pose.down, 0.7 * pose.across - 0.8 * pose.down, 0)[slot]
    return Mark(
        centre + offset,
        pose,
        slot,
        presence,
        ranks / ranks.sum(),
        colours / colours.sum(),
        visible,
        10 + 12j,
        0.8,
        look,
        ink,
        1,
    )


def candidate(*marks):
    return Candidate.of(marks, 0.99)
