"""Things on a table that carry numbers or symbols and are no cards: pads, calendars, clocks, keys, tokens."""

import cmath
import math
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from vision.geometry import Array, Frame, similarity
from vision.training.scenes.clutter import legible, logo
from vision.training.scenes.lettering import Lettering, Rgb, any_colour, blend, fill, flat, pick_font
from vision.training.scenes.symbols import strange_symbol

_Numerals = list[tuple[complex, float]]
"""The place and the height of each."""

_WORDS = ("Phase", "PHASE", "Phase 10", "10", "Score", "Round", "Milk", "Sale", "2-6", "7+", "Wins", "2024")
_PENS = ((20, 20, 24), (20, 20, 24), (20, 30, 170), (200, 24, 24), (20, 130, 50), (215, 170, 20))
_KEYS = "1234567890QWERTYUIOPASDFGHJKLZXCVBNM"
_USUAL_HEIGHT = 66
"""Of an index, in face pixels."""


def scatter_decoys(rng: Random, canvas: Array, unit: float) -> list[Frame]:
    """Returns a crop's frame for each thing that could pass for a mark. `unit` is that of the cards."""
    frames = _sheet_on(rng, canvas, unit) if rng.random() < 0.55 else []
    for _ in range(rng.randint(0 if frames else 1, 6)):
        centre, height = _anywhere(rng, canvas), unit * 30 * 7 ** rng.random()
        ink = (250, 250, 250) if rng.random() < 0.4 else any_colour(rng)
        if rng.random() < 0.15:
            logo(rng, canvas, centre, height, ink)
            continue
        if rng.random() < 0.25:
            frames += _sprig(rng, canvas, centre, unit)
            continue
        if rng.random() < 0.2:
            fill(canvas, centre + height * rng.uniform(0.8, 1.2) * _token(rng), any_colour(rng))
        text = rng.choice((rng.choice(_WORDS), str(rng.randint(0, 13)), strange_symbol(rng)))
        outline = (20, 20, 20) if rng.random() < 0.3 else None
        Lettering(pick_font(rng), outline=outline).paint(canvas, text, centre, height, ink)
        frames.append(Frame(centre, height / _USUAL_HEIGHT))
    return frames


def _sprig(rng: Random, canvas: Array, centre: complex, unit: float) -> list[Frame]:
    """Leaves, petals or crumbs, in a loose heap."""
    ink, edge, frames = rng.choice((*_PENS, any_colour(rng))), rng.choice((1, 1.3)), []
    for _ in range(rng.randint(2, 14)):
        place = centre + complex(rng.gauss(0, 70), rng.gauss(0, 70)) * unit
        way = cmath.rect(unit, rng.uniform(0, math.tau))
        leaf = (_round(8).real * rng.uniform(15, 70) + 1j * _round(8).imag * rng.uniform(5, 18)) * way
        fill(canvas, place + leaf * edge, _PENS[0])
        fill(canvas, place + leaf, ink)
        frames.append(Frame(place, way * rng.uniform(0.7, 2)))
    return frames[:2]


def _sheet_on(rng: Random, canvas: Array, unit: float) -> list[Frame]:
    white = rng.randint(228, 255)
    paper = (white, white, white - rng.randint(0, 25)) if rng.random() < 0.75 else any_colour(rng)
    sheet = flat(rng.randint(300, 640), rng.randint(300, 640), paper)
    draw: Callable[[Random, Array, Rgb], _Numerals] = rng.choice((_grid, _grid, _grid, _grid, _clock))
    numerals = draw(rng, sheet, paper)
    turn = rng.choice((0, 0, rng.uniform(0, math.tau))) + rng.gauss(0, 0.05)
    step = cmath.rect(unit * rng.uniform(30, 110) / numerals[0][1], turn)
    placed = Frame(_anywhere(rng, canvas) - step * complex(*sheet.shape[1::-1]) / 2, step)
    matrix, size = similarity(placed.origin, step)[:2], canvas.shape[1::-1]
    cover = cv2.warpAffine(np.full(sheet.shape[:2], 255, np.uint8), matrix, size)
    blend(canvas, cv2.warpAffine(sheet, matrix, size, borderValue=paper), cover)
    frames = [Frame(placed.to_picture(at), step * height / _USUAL_HEIGHT) for at, height in numerals]
    shown = [frame for frame in frames if 0 < frame.origin.real < size[0] and 0 < frame.origin.imag < size[1]]
    return rng.sample(shown, min(len(shown), 10))


def _grid(rng: Random, sheet: Array, paper: Rgb) -> _Numerals:
    """A calendar, a score pad, a keyboard or a page of numbers."""
    height = rng.uniform(20, 34)
    cell = complex(rng.uniform(1.8, 6.2), rng.uniform(1.5, 5.2)) * height
    inset = cell / 2 if rng.random() < 0.55 else complex(rng.uniform(0.8, 1.1), rng.uniform(0.7, 1)) * height
    ruling, rule = rng.choice(("none", "none", "rows", "boxes", "boxes", "keys", "keys")), any_colour(rng)
    rule = rule if rng.random() < 0.5 else (rng.randint(40, 190),) * 3
    pens = rng.sample(_PENS, rng.randint(1, 5)) if sum(paper) > 560 else [legible(paper)]
    lettering, shaky = Lettering(pick_font(rng), shear=rng.choice((0, 0, 0.2))), rng.choice((0, 0, 2.5))
    most, thick = rng.choice((9, 12, 12, 31, 60)), rng.randint(1, 2)
    letters = ruling == "keys" and rng.random() < 0.6
    numerals: _Numerals = []
    for row in range(int((sheet.shape[0] - 12) / cell.imag)):
        for column in range(int((sheet.shape[1] - 12) / cell.real)):
            corner = complex(6 + column * cell.real, 6 + row * cell.imag)
            start, end = ((int(at.real), int(at.imag)) for at in (corner, corner + cell))
            ink = rng.choice(pens)
            if ruling == "keys":
                key = _PENS[0] if letters else rule if shaky else ink
                cv2.rectangle(sheet, (start[0] + 3, start[1] + 3), (end[0] - 3, end[1] - 3), key, -1)
                ink = legible(key)
            elif ruling != "none":
                cv2.rectangle(sheet, start if ruling == "boxes" else (start[0], end[1]), end, rule, thick)
            if not numerals or rng.random() < 0.8:
                place = corner + inset + complex(rng.gauss(0, shaky), rng.gauss(0, shaky))
                text = rng.choice(_KEYS) if letters else str(rng.randint(1, most))
                lettering.paint(sheet, text, place, height, ink)
                numerals.append((place, height))
    return numerals


def _clock(rng: Random, sheet: Array, paper: Rgb) -> _Numerals:
    middle, radius = complex(*sheet.shape[1::-1]) / 2, min(sheet.shape[:2]) / 2
    dial = paper if rng.random() < 0.5 else (245, 245, 245)
    fill(sheet, middle + radius * _round(48), any_colour(rng))
    fill(sheet, middle + radius * rng.uniform(0.9, 0.98) * _round(48), dial)
    lettering, height = Lettering(pick_font(rng)), radius * rng.uniform(0.12, 0.22)
    places = [middle + cmath.rect(0.74 * radius, (hour - 3) * math.tau / 12) for hour in range(1, 13)]
    for hour, place in enumerate(places, start=1):
        lettering.paint(sheet, str(hour), place, height, rng.choice((legible(dial), rng.choice(_PENS))))
    for length in (0.4, 0.62):
        hand = cmath.rect(length * radius, rng.uniform(0, math.tau))
        fill(sheet, middle + hand * np.array([0.05j, 1, -0.05j]), legible(dial))
    return [(place, height) for place in places]


def _token(rng: Random) -> Array:
    return _round(rng.choice((4, 6, 32, 32)))


def _round(sides: int) -> Array:
    return np.exp(2j * np.pi * (np.arange(sides) + 0.5) / sides)


def _anywhere(rng: Random, canvas: Array) -> complex:
    return complex(rng.uniform(0, canvas.shape[1]), rng.uniform(0, canvas.shape[0]))
