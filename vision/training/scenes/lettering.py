"""Paints numerals, words and symbols."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.geometry import Array, as_pairs
from vision.training.inputs import description
from vision.training.scenes.symbols import SYMBOL_SIZE, drawn_mask, is_drawn, is_icon, is_patchwork, patches

Rgb = tuple[int, int, int]

BUILT_IN_FONT = "built-in"
_PEN = "pen "

_FONT_SIZE = 128


@dataclass(frozen=True)
class Lettering:
    font: str
    stretch: float = 1.0
    shear: float = 0.0
    rise: float = 0.0
    """How steeply the line climbs."""
    weight: int = 0
    outline: Rgb | None = None
    shadow: Rgb | None = None
    depth: float = 1.0
    """Of the outline."""
    drop: complex = 0.04 + 0.05j
    """Of the shadow, in heights."""

    def width(self, text: str, height: float) -> float:
        rows, columns = _mask(self.font, text, self.weight).shape
        return float(columns / rows * height * self.stretch)

    def paint(
        self, canvas: Array, text: str, centre: complex, height: float, ink: Rgb, widest: float = math.inf
    ) -> None:
        mask = self._shaped(text, height, min(self.width(text, height), widest))
        reach = 2 * max(1, round(height * self.depth / 40)) + 1
        edged = (
            cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
            if self.outline
            else mask
        )
        if self.shadow:
            stamp(canvas, edged, centre + height * self.drop, self.shadow)
        if self.outline:
            stamp(canvas, edged, centre, self.outline)
        stamp(canvas, mask, centre, patches(text) if is_patchwork(text) else ink)

    def _shaped(self, text: str, height: float, width: float) -> Array:
        mask = cv2.resize(
            _mask(self.font, text, self.weight),
            (max(1, round(width)), max(1, round(height))),
            interpolation=cv2.INTER_AREA if height < SYMBOL_SIZE / 2 else cv2.INTER_LINEAR,
        )
        size = np.array([width + abs(self.shear) * height, height + abs(self.rise) * width]) + height / 6 + 4
        skew = np.array([[1, -self.shear], [-self.rise, 1]])
        shift = size / 2 - skew @ (width / 2, height / 2)
        return cv2.warpAffine(mask, np.column_stack([skew, shift]), (int(size[0]), int(size[1])))


def pick_font(rng: Random, family: str | None = None) -> str:
    return rng.choice(_installed(family or rng.choice(("sans", "sans", "serif"))))


def pen(rng: Random) -> str:
    """A font that is made from `datasets/strokes.toml`."""
    return f"{_PEN}{rng.randrange(150)}"


def stamp(canvas: Array, mask: Array, centre: complex, ink: Rgb | Array) -> None:
    """Paint `ink`, a colour or a picture, through `mask`, as far as it falls on the canvas."""
    left, top = round(centre.real - mask.shape[1] / 2), round(centre.imag - mask.shape[0] / 2)
    area = canvas[max(top, 0) : max(top + mask.shape[0], 0), max(left, 0) : max(left + mask.shape[1], 0)]
    if area.size:
        cover = mask[max(-top, 0) :, max(-left, 0) :][: area.shape[0], : area.shape[1]]
        size = area.shape[1], area.shape[0]
        blend(area, flat(*size, ink) if isinstance(ink, tuple) else cv2.resize(ink, size), cover)


def blend(area: Array, over: Array, cover: Array) -> None:
    share = cover.astype(np.float32) * np.float32(1 / 255)
    area[:] = cv2.blendLinear(over, area, share, 1 - share)


def flat(width: int, height: int, colour: Rgb) -> Array:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def fill(canvas: Array, points: object, ink: Rgb | int) -> None:
    colour = (ink,) if isinstance(ink, int) else ink
    cv2.fillPoly(canvas, [as_pairs(points).round().astype(np.int32)], colour, cv2.LINE_AA)


def any_colour(rng: Random) -> Rgb:
    grey, vividness = rng.uniform(0, 255), rng.random() ** 0.7
    red, green, blue = (round(grey + (rng.uniform(0, 255) - grey) * vividness) for _ in range(3))
    return red, green, blue


@cache
def _installed(family: str) -> tuple[str, ...]:
    found = [name for name in description("fonts")[family] if _font(name)]
    return tuple(found) if found and family != "sans" else (*found, BUILT_IN_FONT)


@cache
def _font(name: str) -> ImageFont.FreeTypeFont | ImageFont.ImageFont | None:
    try:
        if name == BUILT_IN_FONT:
            return ImageFont.load_default(_FONT_SIZE)
        return ImageFont.truetype(name, _FONT_SIZE)
    except OSError:
        return None


@lru_cache(maxsize=8192)
def _mask(font: str, text: str, weight: int) -> Array:
    if font.startswith(_PEN):
        return _penned(Random(font), text)
    if is_icon(text):
        font, weight = description("symbols")["icons"]["font"], 0
    if is_drawn(text) or not _font(font):
        return drawn_mask(text, weight)
    image = Image.new("L", (_FONT_SIZE * (len(text) + 1), 2 * _FONT_SIZE))
    stroke = weight + (4 if font == BUILT_IN_FONT else 0)
    ImageDraw.Draw(image).text((32, 32), text, fill=255, font=_font(font), stroke_width=stroke)
    return np.asarray(image.crop(image.getbbox()))


def _penned(rng: Random, text: str) -> Array:
    mask = np.zeros((200, 100 * len(text) + 40), np.uint8)
    line, cell, bend, has_serifs = (
        rng.randint(10, 22),
        rng.uniform(13, 20),
        rng.uniform(0.22, 0.3),
        rng.random() < 0.75,
    )
    forms = {name: rng.choice(choices) for name, choices in description("strokes").items()}
    left = 20.0
    for character in text:
        breadth = cell * (0.55 if character == "1" and len(text) > 1 else 1)
        for stroke in forms[character].split(", "):
            points = [
                complex(left + int(x) * breadth, 24 + int(y) * 15) for x, y in stroke.strip("~_").split()
            ]
            for _ in range(3 * (stroke[0] == "~")):
                cut = (a + (b - a) * share for a, b in pairwise(points) for share in (bend, 1 - bend))
                points = [points[0], *cut, points[-1]]
            if has_serifs or stroke[0] != "_":
                cv2.polylines(mask, [as_pairs(points).astype(np.int32)], False, (255,), line, cv2.LINE_AA)
        left += 4 * breadth + line * 0.9
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]
