"""Draws a photo of cards from a plan, with the truth about every mark in it."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from vision.geometry import FACE_HEIGHT, Array, Frame, as_pairs, project, similarity
from vision.pyramid import Pyramid
from vision.recognition.networks import CENTRE_ZOOM, Slot
from vision.training.scenes.backgrounds import background, spread_out
from vision.training.scenes.camera import Light, photograph
from vision.training.scenes.canvas import Canvas, Finish, TrueCorner, TrueMark
from vision.training.scenes.clutter import scatter_decoys
from vision.training.scenes.faces import FACE_CENTRE, Face

COUNTED_SHARE = 0.03
"""A card of which less shows, as in a pile, need not be counted."""

_CORNERS = np.array([-180 - 280j, 180 - 280j, 180 + 280j, -180 + 280j])
_SIDEWAYS = 1.2
"""Radians. Turned further, an index would be read as a second card, and a 6 as a 9."""


@dataclass(frozen=True)
class View:
    card_height: float = 260
    """In picture pixels. Less, if the picture would be longer than `longest`."""
    longest: int = 900
    turn: float = 0.0
    tilt: complex = 0j
    """Towards where the table recedes; its length is the camera's angle in radians."""
    margins: tuple[float, ...] = (120, 120, 120, 120)
    """Left, top, right and bottom, in face pixels. Below 0 cuts the cards off."""
    aspect: float | None = None
    distance: float = 2.6
    """Of the camera, in half-widths of the spread. A near one makes the far cards much smaller."""


@dataclass(frozen=True)
class Plan:
    cards: list[tuple[Face, Frame]]
    """The lowest first."""
    view: View = field(default_factory=View)
    light: Light = field(default_factory=Light)
    finish: Finish = field(default_factory=Finish)
    held: bool = False
    stray_fingers: int = 0
    printed_table: bool = False
    ground: Array | None = None
    """The table's pattern, if it is not left to chance."""


@dataclass
class Scene:
    picture: Pyramid
    marks: list[TrueMark]
    unit: float
    """Picture pixels for each face pixel, about."""
    false_alarms: list[Frame] = field(default_factory=list)
    """Where the detector saw a mark that is none, or may. The classifier learns to reject these."""
    corners: list[TrueCorner] = field(default_factory=list)
    false_corners: list[Frame] = field(default_factory=list)
    shown: dict[int, float] = field(default_factory=dict)
    """How much shows of each card, by its marks' `owner`."""
    learnt: set[TrueMark] = field(default_factory=set)
    """Those that the classifier was sure of, and right, when it last saw them."""
    owners: Array | None = None
    """Whose paper each pixel shows."""
    complete: bool = True
    """Whether `marks` holds every mark in the picture."""


def draw(rng: Random, plan: Plan, backgrounds: Sequence[Array] = ()) -> Scene:
    outlines = [
        frame.origin + frame.unit * (_CORNERS.real * face.breadth + 1j * _CORNERS.imag)
        for face, frame in plan.cards
    ]
    corners = np.array(outlines or [2 * _CORNERS])
    camera, unit, (width, height) = _aim(plan.view, corners.ravel())
    if plan.ground is None:
        canvas = Canvas(rng, background(rng, backgrounds, width, height), plan.finish)
    else:
        canvas = Canvas(rng, spread_out(rng, plan.ground, width, height), plan.finish)
    decoys = scatter_decoys(rng, canvas.pixels, unit) if plan.printed_table else []
    skin = rng.random()

    def finger(tip: complex, way: complex, thickness: float) -> None:
        ends = project(camera, [tip, tip + way])
        canvas.finger(complex(ends[0]), complex(ends[1]), thickness * unit, skin)

    grip = plan.cards[-1][1] if plan.cards else Frame(0, 1)
    for row in range(rng.choice((0, 3, 4)) if plan.held else 0):
        finger(
            grip.to_picture(complex(rng.uniform(200, 300), row * 115 - 90)), grip.unit * (-600 + 260j), 110
        )
    for (face, _), placed in zip(plan.cards, corners, strict=False):
        # Held cards do not lie in one plane, nor do those on a cushion.
        uneven = 4 * plan.held or plan.finish.uneven
        wobble = np.array([complex(rng.gauss(0, uneven), rng.gauss(0, uneven)) for _ in placed])
        target = as_pairs(project(camera, placed + wobble))
        canvas.lay(face, cv2.getPerspectiveTransform(as_pairs(_CORNERS + FACE_CENTRE), target))
        if not face.marks:
            decoys += _aims_at_a_back(rng, project(camera, placed), unit)
    if plan.held:
        tip = grip.to_picture(complex(rng.uniform(-170, 60), rng.uniform(40, 230)))
        finger(
            tip, cmath.rect(rng.uniform(330, 600), rng.uniform(0.7, 2.2)) * grip.unit, rng.uniform(95, 140)
        )
    for _ in range(plan.stray_fingers if plan.cards else 0):
        frame = rng.choice(plan.cards)[1]
        tip = complex(rng.uniform(-170, 170), rng.uniform(-260, 260))
        finger(frame.to_picture(tip), frame.unit * tip / abs(tip) * 500, rng.uniform(80, 120))
    picture, marks = Pyramid(photograph(rng, canvas.pixels, plan.light, unit)), canvas.marks()
    alarms = [decoy for decoy in decoys if is_clear_of_marks(marks, decoy)]
    corners_shown, shown = canvas.bare_corners(marks), canvas.shares_shown()
    return Scene(picture, marks, unit, alarms, corners_shown, shown=shown, owners=canvas.owners)


def _aims_at_a_back(rng: Random, corners: Array, unit: float) -> list[Frame]:
    """Where a face would have its marks. Whatever a back or a list has there must not pass for one."""
    middle = complex(corners.mean())
    aims = [Frame(middle, cmath.rect(unit * CENTRE_ZOOM, rng.uniform(0, math.tau)))]
    for corner, below in ((0, 3), (1, 2), (2, 1), (3, 0)):
        down = complex(corners[below] - corners[corner]) / FACE_HEIGHT
        aims.append(Frame(middle + complex(corners[corner] - middle) * rng.uniform(0.68, 0.82), down / 1j))
    return aims


def is_clear_of_marks(marks: Sequence[TrueMark], aim: Frame) -> bool:
    """Whether a crop shows no mark near its middle at anything like the right size and direction."""

    def shows(mark: TrueMark) -> bool:
        if mark.slot is Slot.CENTRE:
            unit = abs(mark.pose.unit) * CENTRE_ZOOM
            near = abs(aim.origin - mark.place) < 36 * unit
            return near and mark.visible > 0.55 and 0.55 < abs(aim.unit) / unit < 1.8
        near = abs(aim.origin - mark.place) < 48 * abs(mark.pose.unit)
        return near and mark.visible > 0.15 and abs(cmath.phase(aim.unit / mark.pose.unit)) < _SIDEWAYS

    return not any(map(shows, marks))


def _aim(view: View, corners: Array) -> tuple[Array, float, tuple[int, int]]:
    """The homography from the table to the picture, its scale, and the picture's size."""
    middle = complex(corners.mean())
    distance = view.distance * max(float(np.abs(corners - middle).max()), 450)
    angle, towards = abs(view.tilt), cmath.rect(1, cmath.phase(view.tilt))
    tilt = np.array([[math.cos(angle), 0, 0], [0, 1, 0], [math.sin(angle) / distance, 0, 1]])
    turn = cmath.rect(1, view.turn) / towards
    camera = similarity(0, towards) @ tilt @ similarity(-middle * turn, turn)
    seen = project(camera, corners)
    left, top, right, bottom = view.margins
    start = complex(seen.real.min() - left, seen.imag.min() - top)
    size = complex(seen.real.max() + right, seen.imag.max() + bottom) - start
    if view.aspect:
        aspect = view.aspect if size.real > size.imag else 1 / view.aspect
        fitted = complex(max(size.real, size.imag * aspect), max(size.imag, size.real / aspect))
        start, size = start - (fitted - size) / 2, fitted
    unit = min(view.card_height / FACE_HEIGHT, view.longest / max(size.real, size.imag))
    width, height = max(round(size.real * unit), 32), max(round(size.imag * unit), 32)
    return similarity(-start * unit, unit) @ camera, unit, (width, height)
