"""The symbols that a mark can show, and the shapes of those that no font has."""

import cmath
import math
from functools import cache
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from scorer.cards import NUMBERS
from vision.geometry import Array, as_pairs
from vision.training.inputs import description

STAR, BARRED_CIRCLE = "<star>", "<barred circle>"
SYMBOL_SIZE = 96

_PATCHWORK = "<patchwork"
_NEVER_AGAIN = 0.35
"""The share of strange symbols that are drawn once only, so that they cannot be learned by heart."""
_FAMILIAR = (*map(str, NUMBERS), "W", "S", "WILD", "SKIP", "!", STAR, BARRED_CIRCLE)


@cache
def strange_kinds() -> dict[str, tuple[str, ...]]:
    """The symbols that name no card, by kind."""
    listed = description("symbols")
    icons = listed["icons"]
    codes = (code for code in range(icons["first"], icons["last"] + 1) if code not in icons["left_out"])
    return {
        "text": (*listed["letters"], *listed["words"]),
        "compound": tuple(form.replace("_", n) for form in listed["compounds"] for n in listed["digits"]),
        "icon": tuple(chr(code) for code in codes if code % 16 != 15),  # The font skips those.
        "doodle": tuple(f"<doodle {number}>" for number in range(listed["doodles"])),
        "patchwork": tuple(f"{_PATCHWORK} {number}>" for number in range(listed["patchworks"])),
    }


@cache
def symbol_numbers() -> dict[str, int]:
    strange = (symbol for kind in strange_kinds().values() for symbol in kind)
    return {symbol: number for number, symbol in enumerate((*_FAMILIAR, *strange, *"AJQK"))}


def strange_symbol(rng: Random) -> str:
    if rng.random() < _NEVER_AGAIN:
        return f"<doodle {rng.random()}>"
    return rng.choice(rng.choices(list(strange_kinds().values()), (22, 22, 30, 13, 13))[0])


def is_icon(symbol: str) -> bool:
    return bool(ord(symbol[0]) >= description("symbols")["icons"]["first"])


def is_drawn(symbol: str) -> bool:
    return len(symbol) > 4 and symbol[0] == "<"


def is_patchwork(symbol: str) -> bool:
    return symbol.startswith(_PATCHWORK)


def drawn_mask(symbol: str, weight: int) -> Array:
    mask = np.zeros((SYMBOL_SIZE, SYMBOL_SIZE), np.uint8)
    half, line = SYMBOL_SIZE // 2, 12 + 2 * weight
    if symbol == STAR:
        radii = (half, half * (0.38 + 0.03 * weight))
        tips = [cmath.rect(radii[tip % 2], math.pi * (tip / 5 - 0.5)) for tip in range(10)]
        cv2.fillPoly(mask, [_pixels(np.array(tips) + complex(half, half * 1.08))], (255,), cv2.LINE_AA)
    elif symbol == BARRED_CIRCLE:
        cv2.circle(mask, (half, half), half - line // 2 - 1, (255,), line, cv2.LINE_AA)
        cv2.line(mask, (half - 26, half + 26), (half + 26, half - 26), (255,), line, cv2.LINE_AA)
    elif is_patchwork(symbol):
        cv2.fillPoly(mask, [_pixels(_loop(Random(symbol), 44, 0.25) + half + half * 1j)], (255,), cv2.LINE_AA)
    else:
        mask = _doodle(Random(symbol), mask, line - 3)
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


@cache
def patches(symbol: str) -> Array:
    """The colours that fill a patchwork."""
    rng = Random(symbol)
    seeds = np.array([complex(rng.random(), rng.random()) for _ in range(rng.randint(3, 9))])
    hues = np.array([[(rng.randrange(180), rng.randint(170, 255), rng.randint(150, 255)) for _ in seeds]])
    steps = np.linspace(0, 1, SYMBOL_SIZE)
    nearest = abs((steps[None] + 1j * steps[:, None])[..., None] - seeds).argmin(axis=2)
    return np.asarray(cv2.cvtColor(hues.astype(np.uint8), cv2.COLOR_HSV2RGB)[0][nearest])


def _doodle(rng: Random, mask: Array, line: int) -> Array:
    def anywhere(margin: float) -> complex:
        return complex(*(rng.uniform(margin, SYMBOL_SIZE - margin) for _ in "xy"))

    for _ in range(rng.randint(2, 3)):
        if rng.random() < 0.5:
            stroke = [anywhere(8) for _ in range(rng.randint(2, 4))]
            for _ in range(rng.choice((0, 3))):  # Cutting the corners makes it a curve.
                stroke = [a + (b - a) * share for a, b in pairwise(stroke) for share in (0.2, 0.8)]
            cv2.polylines(mask, [_pixels(stroke)], False, (255,), line + rng.randint(0, 6), cv2.LINE_AA)
            continue
        radius = rng.uniform(14, 36)
        loop = _pixels(anywhere(radius + 6) + _loop(rng, radius, 0.5))
        if rng.random() < 0.5:
            cv2.fillPoly(mask, [loop], (255,), cv2.LINE_AA)
        else:
            cv2.polylines(mask, [loop[: rng.randint(len(loop) // 2 + 1, len(loop))]], False, (255,), line)
    if rng.random() < 0.55:
        np.maximum(mask, cv2.flip(mask, rng.choice((-1, -1, 0, 1, 1))), out=mask)
    narrow = round(SYMBOL_SIZE * rng.choice((1, rng.uniform(0.55, 0.9))))
    return cv2.resize(mask, (narrow, SYMBOL_SIZE))


def _loop(rng: Random, radius: float, roughness: float) -> Array:
    angles = np.linspace(0, math.tau, rng.choice((3, 4, 5, 6, 32, 32)) + 1) + rng.uniform(0, math.tau)
    swell = 1 - rng.uniform(0.3, 1) * roughness * np.sin(angles * rng.randint(3, 7) / 2) ** 2
    return np.asarray(radius * swell * np.exp(1j * angles))


def _pixels(points: object) -> Array:
    return as_pairs(points).round().astype(np.int32)
