"""Lays cards and fingers on a background, and keeps track of what covers what."""

import cmath
from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np

from scorer.cards import Card, Colour
from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array, Frame, Pose, as_pairs, project, similarity
from vision.recognition.networks import RANKS, READABLE, STRANGE, TIP_INSET, Slot
from vision.training.scenes.backgrounds import smooth_noise
from vision.training.scenes.faces import FACE_CENTRE, Face
from vision.training.scenes.lettering import Rgb, blend, fill, flat

_FINGER = 255
_SKINS = ((238, 196, 170), (214, 160, 130), (186, 132, 106), (140, 94, 70), (88, 58, 44))
_FACE_CORNERS = np.array([0, FACE_WIDTH, 2 * FACE_CENTRE, FACE_HEIGHT * 1j])
_TIP = np.array([TIP_INSET * (1 + 1j), 8 + 48j, 48 + 8j, 80 + 80j])
"""From a card's corner inwards: its tip, a point along each edge, and one between them."""
_INDEX_REACH = 140
_VEIL_CELL = 40
_LEGIBLE = 0.87
"""The share of white in a reflection, under which ink can still be read."""
_PAD = 24
"""Face pixels around a card, for its shadow, sleeve and bend."""


@dataclass(frozen=True, slots=True)
class TrueMark:
    place: complex
    pose: Pose
    """Of its card, with this mark upright."""
    slot: Slot
    card: Card | None
    """None on a strange card."""
    visible: float
    owner: int
    """Marks on one card share it."""
    symbol: str | None = None
    ink: Rgb | None = None
    is_printed: bool | None = None
    suit: Colour | None = None

    @property
    def frame(self) -> Frame:
        return Frame(self.place, self.pose.unit)

    @property
    def rank(self) -> int:
        """As the networks number them."""
        return RANKS.index(self.card.rank) if self.card else STRANGE


@dataclass(frozen=True, slots=True)
class TrueCorner:
    """A face's corner that shows, and has no index that can be read."""

    frame: Frame
    """At its tip, with down pointing into the card."""
    owner: int
    is_nameless: bool
    """Whether no mark of its card can be read."""


@dataclass(frozen=True)
class Finish:
    """What all the cards of a scene have in common."""

    shadow: complex = 3 + 4j
    shadow_depth: float = 0.3
    radius: int = 24
    bend: float = 0.0
    sleeved: bool = False
    sheen: float = 0.0
    """How far a card that catches the light may fade."""
    wear: float = 0.0
    gloss: float = 0.0
    """How bright the lamp is that some cards mirror."""
    uneven: float = 0.0
    """How far a lying card's corners stray, in face pixels."""
    edge: int | None = None
    """The grey of the paper's cut edge, where that shows."""


class Canvas:
    def __init__(self, rng: Random, background: Array, finish: Finish) -> None:
        self.pixels = background
        self._rng, self._finish = rng, finish
        self.owners: Array = np.zeros(background.shape[:2], np.uint8)
        self._laid: list[tuple[Face, Array, float, Array]] = []

    def lay(self, face: Face, homography: Array) -> None:
        """`homography` takes face pixels to the picture."""
        bend, veil = self._finish.bend * self._rng.uniform(0.5, 1), _veil(self._rng, self._finish)
        self._laid.append((face, homography, bend, veil))
        padded = FACE_CENTRE + (_FACE_CORNERS - FACE_CENTRE) * (1 + 4 * _PAD / FACE_WIDTH / 2)
        corners = project(homography, padded)
        area, corner = self._area(corners)
        if not self.owners[area].size:
            return
        shrink = min(1.0, 1.25 * abs(corners[2] - corners[0]) / abs(padded[2] - padded[0]))
        source = self._finished(face, shrink, bend, veil)
        to_face = np.diag([FACE_WIDTH / source.shape[1], FACE_HEIGHT / source.shape[0], 1])
        matrix = similarity(-corner - 0.5 - 0.5j, 1) @ homography @ to_face @ similarity(0.5 + 0.5j, 1)
        rows, columns = self.owners[area].shape
        warped = cv2.warpPerspective(source, matrix, (columns, rows))
        colours, cover = cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), cv2.extractChannel(warped, 3)
        self._cast_shadow(area, cover, shrink)
        # Warping has already faded the card's edge to black, so only what lies below needs fading.
        below = cv2.multiply(self.pixels[area], cv2.cvtColor(255 - cover, cv2.COLOR_GRAY2RGB), scale=1 / 255)
        self.pixels[area] = cv2.add(below, colours)
        np.putmask(self.owners[area], cover > 127, len(self._laid))

    def finger(self, tip: complex, base: complex, width: float, skin: float) -> None:
        along = (base - tip) / abs(base - tip)
        cap = np.exp(1j * np.linspace(np.pi / 2, 3 * np.pi / 2, 12))
        cap = cap.real * self._rng.uniform(1, 2.5) + 1j * cap.imag
        outline = np.concatenate([tip + along * width / 2 * (cap + 1), base - along * width * 0.6 * cap])
        area, corner = self._area(outline)
        if not self.owners[area].size:
            return
        cover = np.zeros_like(self.owners[area])
        fill(cover, outline - corner, 255)
        reach = int(width / 3) + 1
        colours = flat(cover.shape[1], cover.shape[0], _SKINS[int(skin * len(_SKINS))])
        if self._rng.random() < 0.5:
            nail = cap[::2].real * 0.4 + 1j * cap[::2].imag
            fill(
                colours,
                tip - corner + along * width * (0.55 + 0.28 * np.append(nail, -nail)),
                (226, 182, 170),
            )
        roundness = cv2.cvtColor(cv2.blur(cover, (reach, reach)) // 2 + 127, cv2.COLOR_GRAY2RGB)
        blend(self.pixels[area], cv2.multiply(colours, roundness, scale=1 / 255), cover)
        np.putmask(self.owners[area], cover > 127, _FINGER)

    def marks(self) -> list[TrueMark]:
        marks = []
        for owner, (face, homography, bend, veil) in enumerate(self._laid, start=1):
            edges = FACE_CENTRE + np.array([0, 180, -180, 280j, -280j])
            ends: list[complex] = project(homography, _bent(edges, bend)).tolist()
            centre, right, left, bottom, top = ends
            pose = Pose(centre, (right - left) / 2, (bottom - top) / 2)
            for mark in face.marks:
                points = project(homography, _bent(np.append(mark.samples, mark.centre), bend))
                upright = pose.turned() if mark.upside_down else pose
                is_legible = (
                    veil[int(mark.centre.imag / _VEIL_CELL), int(mark.centre.real / _VEIL_CELL)] < _LEGIBLE
                )
                visible = self._share_owned(points, owner) if is_legible else 0
                shown = complex(points[-1]), upright, mark.slot, face.card, visible
                printed = owner, mark.symbol, face.ink, face.is_printed, face.suit
                marks.append(TrueMark(*shown, *printed))
        return marks

    def bare_corners(self, marks: list[TrueMark]) -> list[TrueCorner]:
        corners = []
        for owner, (face, homography, bend, _) in enumerate(self._laid, start=1):
            readable = [m for m in marks if m.owner == owner and m.visible >= READABLE[m.slot]]
            for corner in _FACE_CORNERS if face.marks else ():
                inwards = FACE_CENTRE - corner
                spots = corner + _TIP.real * np.sign(inwards.real) + 1j * _TIP.imag * np.sign(inwards.imag)
                points = project(homography, _bent(spots, bend))
                if self._share_owned(points[:1], owner) and self._share_owned(points[1:3], owner):
                    tip, unit = (
                        complex(points[0]),
                        complex(points[3] - points[0]) / abs(_TIP[3] - _TIP[0]) / 1j,
                    )
                    if all(abs((mark.place - tip) / unit) > _INDEX_REACH for mark in readable):
                        corners.append(TrueCorner(Frame(tip, unit), owner, not readable))
        return corners

    def shares_shown(self) -> dict[int, float]:
        """How much shows of each card that has a face."""
        counts = np.bincount(self.owners[::2, ::2].ravel(), minlength=_FINGER)
        return {
            owner: 4 * counts[owner] / cv2.contourArea(as_pairs(project(homography, _FACE_CORNERS)))
            for owner, (face, homography, *_) in enumerate(self._laid, start=1)
            if face.marks
        }

    def _share_owned(self, points: Array, owner: int) -> float:
        rows, columns = self.owners.shape
        inside = points[
            (points.real >= 0) & (points.real < columns) & (points.imag >= 0) & (points.imag < rows)
        ]
        owners = self.owners[inside.imag.astype(int), inside.real.astype(int)]
        return int(np.count_nonzero(owners == owner)) / len(points)

    def _area(self, points: Array) -> tuple[tuple[slice, slice], complex]:
        left, top = max(int(points.real.min()), 0), max(int(points.imag.min()), 0)
        right, bottom = max(int(points.real.max()) + 2, 0), max(int(points.imag.max()) + 2, 0)
        return (slice(top, bottom), slice(left, right)), complex(left, top)

    def _finished(self, face: Face, shrink: float, bend: float, veil: Array) -> Array:
        """The face as RGBA, near its size in the picture, with its colours faded where it is clear."""
        pixels = face.pixels
        if shrink < 0.6:
            pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        rows, columns = pixels.shape[:2]
        if self._finish.sleeved:
            pixels = cv2.convertScaleAbs(pixels, alpha=0.8, beta=self._rng.uniform(25, 50))
            cv2.rectangle(pixels, (0, 0), (columns - 1, rows - 1), (200, 205, 212), columns // 40)
            start = self._rng.randrange(columns)
            cv2.line(
                pixels, (start, 0), (start + self._rng.randint(-90, 90), rows), (240,) * 3, columns // 70
            )
        radius = 2 if self._finish.sleeved else self._finish.radius
        pixels = cv2.convertScaleAbs(pixels, alpha=self._rng.uniform(0.94, 1))
        if self._finish.wear:
            patchy = smooth_noise(self._rng, (5, 7), columns, rows) / 4
            specks = smooth_noise(self._rng, (90, 140), columns, rows)
            pixels[specks + patchy > 1.2 - self._finish.wear] = 232
        if veil.any():
            white = cv2.resize((255 * veil).astype(np.uint8), (columns, rows))
            white = cv2.cvtColor(white, cv2.COLOR_GRAY2RGB)
            pixels = cv2.add(pixels, cv2.multiply(cv2.bitwise_not(pixels), white, scale=1 / 255))
        if self._finish.edge is not None:
            pixels[_rim(columns, rows, radius)] = self._finish.edge
        source = cv2.bitwise_and(cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA), _shape(columns, rows, radius))
        if not bend:
            return source
        x, y = np.meshgrid(np.arange(columns, dtype=np.float32), np.arange(rows, dtype=np.float32))
        squeeze = 1 - abs(bend) / FACE_CENTRE.imag
        sag = bend * rows / FACE_HEIGHT * (2 * x / columns - 1) ** 2
        source = cv2.remap(source, x, (y - rows / 2 - sag) / squeeze + rows / 2, cv2.INTER_LINEAR)
        source[..., :3] = source[..., :3] * (1 - abs(bend) / 140 * x[0] / columns)[:, None]
        return source

    def _cast_shadow(self, area: tuple[slice, slice], cover: Array, unit: float) -> None:
        shift = self._finish.shadow * unit
        reach = 2 * int(abs(shift)) + 3
        moved = cv2.warpAffine(cover, similarity(shift, 1)[:2], cover.shape[::-1], flags=cv2.INTER_NEAREST)
        light = cv2.convertScaleAbs(
            cv2.blur(moved, (reach, reach)), alpha=-self._finish.shadow_depth, beta=255
        )
        self.pixels[area] = cv2.multiply(
            self.pixels[area], cv2.cvtColor(light, cv2.COLOR_GRAY2RGB), scale=1 / 255
        )


def any_finish(rng: Random, held: bool) -> Finish:
    return Finish(
        shadow=cmath.rect(rng.uniform(0, 8), rng.uniform(0, 6.3)),
        shadow_depth=rng.uniform(0.05, 0.55),
        radius=rng.choice((14, 18, 22, 24, 30)),
        bend=rng.uniform(-32, 32) if held and rng.random() < 0.3 else 0,
        sleeved=rng.random() < 0.06,
        sheen=rng.uniform(0, 0.6) if rng.random() < 0.2 else 0,
        wear=rng.uniform(0, 0.45) if rng.random() < 0.12 else 0,
        gloss=rng.uniform(0.4, 1.3) if rng.random() < 0.18 else 0,
        uneven=rng.uniform(4, 16) if rng.random() < 0.15 else 0,
        edge=rng.randint(110, 255) if rng.random() < 0.5 else None,
    )


def _veil(rng: Random, finish: Finish) -> Array:
    """How white reflections make each part of a face. A lamp makes a spot, and a window covers the card."""
    places = np.arange(FACE_WIDTH // _VEIL_CELL)[None] + 1j * np.arange(FACE_HEIGHT // _VEIL_CELL)[:, None]
    apart = abs(places - complex(rng.uniform(0, 8), rng.uniform(0, 13))) / 30 ** rng.random()
    shine = finish.gloss * (rng.random() < 0.45) / (1 + apart**2)
    return np.asarray(1 - (1 - shine.clip(0, 0.97)) * (1 - finish.sheen * rng.random() ** 2))


def _bent(points: Array, bend: float) -> Array:
    """Where points of a face go when the card bows about its long axis."""
    offset = points - FACE_CENTRE
    y = offset.imag * (1 - abs(bend) / FACE_CENTRE.imag) + bend * (offset.real / FACE_CENTRE.real) ** 2
    return np.asarray(FACE_CENTRE + offset.real + 1j * y)


@cache
def _rim(width: int, height: int, radius: int) -> tuple[Array, ...]:
    shape = _shape(width, height, radius)[..., 0]
    return np.nonzero(
        shape - cv2.erode(shape, np.ones((3, 3), np.uint8), borderValue=(0,), iterations=width // 180)
    )


@cache
def _shape(width: int, height: int, radius: int) -> Array:
    radius = max(1, radius * width // FACE_WIDTH)
    mask = np.zeros((height, width), np.uint8)
    mask[radius:-radius, radius:-radius] = 255
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)
    return cv2.merge([cv2.dilate(mask, disc)] * 4)
