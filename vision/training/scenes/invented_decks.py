"""Invents a deck in one of the styles of `datasets/styles.toml`."""

import colorsys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import cv2
import numpy as np

from scorer.cards import WILD, Card, Colour
from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array, as_pairs
from vision.recognition.networks import Slot
from vision.training.inputs import description
from vision.training.scenes.clutter import card_back
from vision.training.scenes.faces import FACE_CENTRE, Face, FaceMark
from vision.training.scenes.lettering import Lettering, Rgb, any_colour, fill, flat, pick_font
from vision.training.scenes.symbols import BARRED_CIRCLE, STAR, is_patchwork

_PALETTES = ("RBGY", "RBGY", "RBGY", "ROGY", "ROGY", "RPGY", "OBGP", "RBPY")
_SPECIAL_LOOKS = (
    "black",
    "black",
    "striped",
    "striped",
    "reversed",
    "reversed",
    "inked",
    "inked",
    "blue",
    "bare",
)
_WINDOWS = ("oval", "oval", "oval", "disc", "disc", "diamond", None, None)
_WIDEST_INDEX = (84, 118)

Shapes = list[Array]
"""Polygons, in face pixels."""

_ALONG = np.linspace(0, 1, 24)


@dataclass(frozen=True)
class _Inking:
    body: Rgb | None
    ornament: Rgb | None
    index: Rgb
    centre: Rgb
    colour: Colour | None = None


def pick_style(rng: Random) -> str:
    styles = description("styles")
    return rng.choices(list(styles), [style["weight"] for style in styles.values()])[0]


class InventedDeck:
    def __init__(
        self,
        rng: Random,
        style: str,
        palette: str | None = None,
        special_look: str | None = None,
        font: str | None = None,
    ) -> None:
        ranges = description("styles")[style]
        self.name = style
        self.colours = tuple(map(Colour, palette or rng.choice(_PALETTES)))
        self._seed = rng.random()
        self._inks = {colour: _ink(rng, colour) for colour in Colour}
        white, black = rng.randint(236, 255), rng.randint(8, 42)
        self._paper: Rgb = (white, white - rng.randint(0, 4), white - rng.randint(0, 12))
        self._black: Rgb = (black, black, black + rng.randint(0, 8))
        self._lettering = self._pick_lettering(rng, font or pick_font(rng, rng.choice(ranges["fonts"])))
        self._margin = rng.uniform(*ranges["margin"])
        self._height = rng.uniform(*ranges["index_height"])
        self._second_scale = rng.uniform(*ranges["second_index_scale"])
        self._corners = rng.choice(ranges["corners"])
        gap = complex(rng.uniform(6, 16), rng.uniform(8, 24))
        # An index far from the edge must not pass for one with another card peeping out beside it.
        self._inset = self._margin * (1 + 1j) + gap * (rng.uniform(1, 2.2) if style == "full" else 1)
        self._width = min(self._lettering.width("12", self._height), rng.uniform(*_WIDEST_INDEX))
        self._flush = rng.random()
        self._underlined = rng.choice(((6, 9), (6, 9), (6, 9), (6,), ()))
        reach = self._inset + complex(self._width, self._height * 1.15)
        self._shapes = ornament(style, rng, self._margin, reach, self._corners)
        self._centre_height = rng.uniform(135, 240) if rng.random() < ranges["centre_numeral"] else 0
        self._window = rng.choice(_WINDOWS) if style == "full" else None
        self._window_is_hollow = rng.random() < 0.5
        self._is_dark = style == "plain" and rng.random() < 0.25
        self._has_black_indices = style not in ("plain", "badge") and rng.random() < 0.06
        self._special_look = special_look or rng.choice(_SPECIAL_LOOKS)
        self._symbols = rng.choice((("W", "S"), ("W", "S"), (STAR, BARRED_CIRCLE), (STAR, "!")))
        # For colour-blind players, each colour has a small shape of its own beside or below the index.
        self._aid = rng.choice((1, 1j, 1j)) * rng.uniform(7, 13) if rng.random() < 0.2 else 0
        self._aid_sides = dict(zip(Colour, rng.sample((3, 3, 4, 5, 6, 24), 6), strict=True))

    def face(self, card: Card) -> Face:
        text = str(card.number or self._symbols[card != WILD])
        word = {"W": "WILD", "S": "SKIP"}.get(text) if self._seed < 0.7 else None
        pixels, marks = self._drawn(text, word or text, self._inking(card), card.colour is None)
        return Face(pixels, card, marks, self._ink_of(card))

    def strange_face(self, index: str, centre: str, colour: Colour | None) -> Face:
        """A card that is no number, wild or skip. With no colour, it is inked as the wild is."""
        alike = Card(1, colour) if colour else WILD
        pixels, marks = self._drawn(index, centre, self._inking(alike), not colour)
        return Face(pixels, None, marks, self._ink_of(alike))

    def back(self) -> Face:
        return Face(card_back(Random(self._seed)))

    def _drawn(
        self, text: str, centre_text: str, inking: _Inking, is_special: bool
    ) -> tuple[Array, tuple[FaceMark, ...]]:
        pixels = flat(FACE_WIDTH, FACE_HEIGHT, self._paper)
        if inking.body:
            fill(pixels, _inside(self._margin), inking.body)
        for shape in self._shapes if inking.ornament else ():
            fill(pixels, shape, inking.ornament or self._paper)
        pixels[_outside(round(self._margin))] = self._paper
        top = [self._index(pixels, text, inking, slot) for slot in list(Slot)[: self._corners // 2]]
        pixels[FACE_HEIGHT // 2 :] = cv2.flip(pixels[: FACE_HEIGHT // 2], -1)
        self._decorate(pixels, is_special)
        centre = [self._centre(pixels, centre_text, inking.centre)] if self._centre_height else []
        return pixels, (*top, *(index.opposite() for index in top), *centre)

    def _pick_lettering(self, rng: Random, font: str) -> Lettering:
        shaded = 0.62 if self.name == "full" else 0.16
        return Lettering(
            font,
            stretch=rng.uniform(0.55, 1.0) if self.name == "tab" else rng.uniform(0.8, 1.15),
            shear=rng.uniform(0, 0.22) if rng.random() < shaded + 0.05 else 0,
            rise=rng.uniform(0, 0.18) if self.name == "band" else 0,
            weight=rng.choice((0, 0, 0, 1, 2, 3)),
            outline=self._black if rng.random() < shaded else None,
            shadow=self._black if rng.random() < shaded else None,
            depth=rng.uniform(0.7, 2.6),
            drop=complex(rng.uniform(-0.07, 0.08), rng.uniform(0.02, 0.08)),
        )

    def _ink_of(self, card: Card) -> Rgb:
        if card.colour or self._special_look == "blue":
            return self._inks[card.colour or Colour.BLUE]
        if self._special_look != "inked":
            return self._black
        any_ink = Random(self._seed).choice(self.colours)
        return self._inks[any_ink if card == WILD or self._flush < 0.6 else Colour.BLUE]

    def _inking(self, card: Card) -> _Inking:
        paper, black, red = self._paper, self._black, self._inks[Colour.RED]
        look = "inked" if card.colour else self._special_look
        if look == "reversed" and self.name not in ("plain", "full"):
            return _Inking(black, paper, red, red)
        if look == "blue":
            return _Inking(None, self._inks[Colour.BLUE], black, black)
        if look == "bare":
            return _Inking(None, None, red, red)
        ink = self._ink_of(card)
        if self._is_dark and ink != black:
            return _Inking(black, None, ink, ink, card.colour)
        on_ink = self.name == "full" and (not self._window or self._window_is_hollow)
        on_shape = black if self._has_black_indices and ink != black else paper
        return _Inking(None, ink, on_shape if self._shapes else ink, paper if on_ink else ink, card.colour)

    def _index(self, pixels: Array, text: str, inking: _Inking, slot: Slot) -> FaceMark:
        scale = self._second_scale if slot is Slot.RIGHT else 1
        height, room = self._height * scale, self._width * scale
        width = min(self._lettering.width(text, height), room)
        x = self._inset.real + room / 2 - (room - width) / 2 * self._flush
        centre = complex(FACE_WIDTH - x if slot is Slot.RIGHT else x, self._inset.imag + height / 2)
        if self._aid and inking.colour:
            size, sides = abs(self._aid), self._aid_sides[inking.colour]
            beside = (width / 2 + size + 6) * (-1 if slot is Slot.RIGHT else 1)
            place = centre + (beside if self._aid.real else (0.7 * height + size + 3) * 1j)
            fill(
                pixels,
                place + size * 1j * np.exp(2j * np.pi * (np.arange(sides) + 0.5) / sides),
                inking.index,
            )
        mark = FaceMark(centre, width, height, slot, text)
        return self._paint(pixels, text, mark, inking.index, self._lettering)

    def _centre(self, pixels: Array, text: str, ink: Rgb) -> FaceMark:
        height = self._centre_height * (0.42 if text.isalpha() and len(text) > 2 else 1)
        if is_patchwork(text):
            height *= 1 + self._flush * 0.7
        width = min(self._lettering.width(text, height), 290)
        lettering = self._lettering
        if not text.isdigit() and ink != self._paper:
            lettering = replace(lettering, outline=self._paper)
        return self._paint(
            pixels, text, FaceMark(FACE_CENTRE, width, height, Slot.CENTRE, text), ink, lettering
        )

    def _paint(self, pixels: Array, text: str, mark: FaceMark, ink: Rgb, lettering: Lettering) -> FaceMark:
        lettering.paint(pixels, text, mark.centre, mark.height, ink, mark.width)
        if text.isdigit() and int(text) in self._underlined:
            half = mark.width / 2 * complex(1, -lettering.rise)
            top, bottom = (mark.centre + mark.height * drop * 1j for drop in (0.58, 0.68))
            fill(pixels, [top - half, top + half, bottom + half, bottom - half], ink)
        return mark

    def _decorate(self, pixels: Array, is_special: bool) -> None:
        rng = Random(self._seed)
        around = np.exp(2j * np.pi * np.arange(48) / 48)
        if is_special and self._special_look == "striped":
            left, right = self._margin + 25j, FACE_WIDTH - self._margin - 25j
            for row, colour in enumerate(self.colours):
                top, bottom = (170 + row * 56) * 1j, (218 + row * 56) * 1j
                fill(pixels, [left + top, right + top, right + bottom, left + bottom], self._inks[colour])
        elif self._window:
            window = FACE_CENTRE + _window(rng, self._window, around)
            if self._window_is_hollow:
                outline = as_pairs(window).round().astype(np.int32)
                cv2.polylines(pixels, [outline], True, self._paper, rng.randint(4, 14), cv2.LINE_AA)
            else:
                fill(pixels, window, self._paper)
        if (self._window == "disc" or not self._centre_height) and rng.random() < 0.6:
            inner = rng.choice((70, 122))
            for ray in around:
                fill(pixels, FACE_CENTRE + ray * np.array([inner, 130, 130 + 1j]), (150, 150, 150))
        if not self._centre_height and rng.random() < 0.6:
            Lettering(self._lettering.font).paint(pixels, "PHASE 10", FACE_CENTRE, 26, self._black, 170)
        elif not self._centre_height:
            for _ in range(rng.randint(1, 9)):
                middle = FACE_CENTRE + complex(rng.uniform(-70, 70), rng.uniform(-90, 90))
                fill(
                    pixels,
                    middle + around[:: rng.choice((1, 8, 12, 16))] * rng.uniform(15, 70),
                    any_colour(rng),
                )


def _window(rng: Random, kind: str, around: Array) -> Array:
    if kind == "disc":
        return around * rng.uniform(130, 165)
    rim = around[::12] * 1.1 if kind == "diamond" else around
    oval = rim.real * rng.uniform(115, 140) + 1j * rim.imag * rng.uniform(190, 245)
    return np.asarray(oval * np.exp(1j * rng.uniform(0, 0.55) * (kind == "oval")))


def _ink(rng: Random, colour: Colour) -> Rgb:
    hue, saturation, value = (rng.uniform(*span) for span in description("inks")[colour].values())
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value))
    return red, green, blue


def _inside(margin: float) -> Array:
    """The printed area, with round corners."""
    radius = 14
    half = FACE_CENTRE - (margin + radius) * (1 + 1j)
    turn = np.exp(2j * np.pi * (np.arange(24) + 0.5) / 24)
    corner = np.sign(turn.real) * half.real + 1j * np.sign(turn.imag) * half.imag
    return np.asarray(FACE_CENTRE + corner + radius * turn)


@cache
def _outside(margin: int) -> tuple[Array, ...]:
    """The pixels beyond the printed area's round corners, in the top half."""
    mask = np.zeros((FACE_HEIGHT, FACE_WIDTH), np.uint8)
    fill(mask, _inside(margin), 255)
    return np.nonzero(mask[: margin + 16] == 0)


def ornament(style: str, rng: Random, margin: float, reach: complex, corners: int) -> Shapes:
    """`reach` is the far corner of the widest index, which the shape must take in."""
    shapes = _STYLES[style](rng, complex(margin, margin), reach)
    if corners == 4 and style in ("tab", "badge", "splash", "ribbon"):
        return shapes + [FACE_WIDTH - shape.conjugate() for shape in shapes]
    return shapes


def _band(rng: Random, corner: complex, reach: complex) -> Shapes:
    left = reach.imag + rng.uniform(22, 55)
    right = max(left - rng.uniform(-10, 65), reach.imag - 12)
    far = FACE_WIDTH - corner.conjugate()
    return [np.array([corner, far, complex(far.real, right), complex(corner.real, left)])]


def _wave(rng: Random, corner: complex, reach: complex) -> Shapes:
    far, swing = FACE_WIDTH - corner.conjugate(), rng.uniform(8, 30)
    depth = reach.imag + swing + 6 + swing * np.sin(_ALONG * rng.uniform(3, 8) + rng.uniform(0, 6.3))
    edge = far.real + (corner.real - far.real) * _ALONG + 1j * depth
    return [np.array([corner, far, *edge])]


def _wedge(rng: Random, corner: complex, reach: complex) -> Shapes:
    inner = reach - corner
    width, height = inner.real * rng.uniform(1.3, 1.7), inner.imag * rng.uniform(1.8, 2.5)
    bulge = 2 / rng.uniform(1.15, 1.8)
    turn = _ALONG * np.pi / 2
    edge = width * np.abs(np.cos(turn)) ** bulge + 1j * height * np.sin(turn) ** bulge
    return [corner + np.array([0, *edge])]


def _tab(rng: Random, corner: complex, reach: complex) -> Shapes:
    right, bottom = reach.real + rng.uniform(2, 12), reach.imag + rng.uniform(6, 20)
    top_right, bottom_left = right + rng.uniform(0, 18), bottom + rng.uniform(0, 18)
    points = [complex(top_right, corner.imag), complex(right, bottom), complex(corner.real, bottom_left)]
    return [np.array([corner, *points])]


def _badge(rng: Random, corner: complex, reach: complex) -> Shapes:
    middle = (corner + reach) / 2 + 4 + 4j
    sides = rng.choice((6, 8, 24))
    return [middle + (reach.real - middle.real + 12) * np.exp(2j * np.pi * np.arange(sides) / sides)]


def _splash(rng: Random, corner: complex, reach: complex) -> Shapes:
    angles = np.linspace(0, 2 * np.pi, 40)
    swell = 1 + sum(
        rng.uniform(0, 0.07) * np.sin(angles * rng.randint(2, 9) + rng.uniform(0, 6)) for _ in "abc"
    )
    half = (reach - corner) / 2 + complex(rng.uniform(4, 20), rng.uniform(4, 20))
    return [
        (corner + reach) / 2 + 6 + 5j + swell * (half.real * np.cos(angles) + 1j * half.imag * np.sin(angles))
    ]


def _ribbon(rng: Random, corner: complex, reach: complex) -> Shapes:
    left, right = corner.real + rng.uniform(0, 6), reach.real + rng.uniform(4, 10)
    top, bottom = corner.imag * 1j, (reach.imag + rng.uniform(20, 130)) * 1j
    tail = (left + right) / 2 + bottom + rng.uniform(-18, 40) * 1j
    return [np.array([left + top, right + top, right + bottom, tail, left + bottom])]


def _full(_rng: Random, corner: complex, _reach: complex) -> Shapes:
    far, middle = FACE_WIDTH - corner.conjugate(), FACE_HEIGHT / 2 + 2
    return [np.array([corner, far, complex(far.real, middle), complex(corner.real, middle)])]


_STYLES: dict[str, Callable[[Random, complex, complex], Shapes]] = {
    "band": _band,
    "wave": _wave,
    "wedge": _wedge,
    "tab": _tab,
    "badge": _badge,
    "splash": _splash,
    "ribbon": _ribbon,
    "full": _full,
    "plain": lambda _rng, _corner, _reach: [],
}
