"""Things that carry digits and are no playing card: backs, the list of phases, and print on the table."""

import cmath
import math
import string
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array, Frame, similarity
from vision.training.scenes.lettering import Lettering, Rgb, any_colour, blend, fill, flat, pick_font
from vision.training.scenes.symbols import strange_symbol

_PHASE_LINES = (
    "1. 2 sets of 3",
    "2. 1 set of 3 + 1 run of 4",
    "3. 1 Vierling + 1 Viererfolge",
    "4. 1 run of 7",
    "5. 1 suite de 8",
    "6. 1 run of 9",
    "7. 2 sets of 4",
    "8. 7 cards of one colour",
    "9. 1 set of 5 + 1 set of 2",
    "10. 1 set of 5 + 1 set of 3",
)
_DARK_GROUNDS = ((12, 12, 16), (24, 22, 22), (14, 44, 130), (10, 80, 165), (170, 24, 36))

_Numerals = list[tuple[complex, float]]
"""The place and the height of each."""

_WORDS = ("Phase", "PHASE", "Phase 10", "10", "Score", "Round", "Milk", "Sale", "2-6", "7+", "Wins", "2024")
_PENS = ((20, 20, 24), (20, 20, 24), (20, 30, 170), (200, 24, 24), (20, 130, 50), (215, 170, 20))
_KEYS = "1234567890QWERTYUIOPASDFGHJKLZXCVBNM"
_USUAL_HEIGHT = 66
"""Of an index, in face pixels."""


def card_back(rng: Random) -> Array:
    sideways = rng.random() < 0.45
    width, height = (FACE_HEIGHT, FACE_WIDTH) if sideways else (FACE_WIDTH, FACE_HEIGHT)
    ground = _ground(rng)
    pixels = flat(width, height, ground)
    if rng.random() < 0.75:
        _any_back(rng, pixels)
    else:
        _stripes(rng, pixels)
        logo(
            rng,
            pixels,
            complex(width / 2, height * rng.uniform(0.3, 0.5)),
            rng.uniform(50, 95),
            legible(ground),
        )
    pixels = np.rot90(pixels).copy() if sideways else pixels
    for _ in range(4):  # The maker's small print, in a corner.
        if rng.random() < 0.35:
            word = "".join(rng.choices(string.ascii_letters, k=rng.randint(3, 9)))
            middle = pixels.shape[1] / 2
            place = complex(
                middle + rng.choice((-1, 1)) * (middle - rng.uniform(55, 90)), rng.uniform(34, 64)
            )
            Lettering(pick_font(rng)).paint(pixels, word, place, rng.uniform(7, 16), legible(ground), 60)
        pixels = np.rot90(pixels).copy()
    return _bordered(rng, pixels)


def phase_list(rng: Random) -> Array:
    ground = _ground(rng) if rng.random() < 0.6 else (245, 245, 240)
    pixels = flat(FACE_WIDTH, FACE_HEIGHT, ground)
    lettering, ink = Lettering(pick_font(rng), rise=rng.choice((0, 0.08))), legible(ground)
    lettering.paint(pixels, "Phase 10", complex(FACE_WIDTH / 2, 56), rng.uniform(36, 60), ink, 300)
    height, left = rng.uniform(18, 28), rng.uniform(20, 50)
    for row, line in enumerate(_PHASE_LINES):
        width = min(lettering.width(line, height), 295)
        lettering.paint(pixels, line, complex(left + width / 2, 125 + row * 42), height, ink, width)
    return _bordered(rng, pixels)


def logo(rng: Random, canvas: Array, centre: complex, height: float, ink: Rgb) -> None:
    outline = any_colour(rng) if rng.random() < 0.35 else None
    lettering = Lettering(pick_font(rng), 1, rng.choice((0, 0, 0.2)), rng.choice((0, 0.14)), outline=outline)
    if rng.random() < 0.4:
        lettering.paint(canvas, "Phase 10", centre, height, ink, canvas.shape[1] * 0.9)
        return
    lettering.paint(canvas, "Phase", centre - 0.6j * height, height, ink, canvas.shape[1] * 0.9)
    lettering.paint(canvas, "10", centre + 0.7j * height, height * rng.uniform(1, 1.4), ink)
    for side in (-1, 1) if rng.random() < 0.5 else ():
        bar = np.array([0.9, 1.7, 1.7 + 0.12j, 0.9 + 0.12j])
        fill(canvas, centre + height * (side * bar.real + 1j * bar.imag + 0.15j), ink)


def _any_back(rng: Random, pixels: Array) -> None:
    """Another game's back: a pattern, a shape, and a word or an emblem. It has nothing in its corners."""
    rows, columns = pixels.shape[:2]
    middle, ink = complex(columns, rows) / 2, any_colour(rng)
    if rng.random() < 0.35:
        step = rng.randint(8, 40)
        pixels[(np.arange(rows)[:, None] + rng.choice((-1, 0, 1)) * np.arange(columns)) % step < 4] = ink
    if rng.random() < 0.75:
        sides = rng.choice((4, 6, 48, 48))
        around = np.exp(2j * np.pi * np.arange(sides) / sides)
        shape = around.real * columns * rng.uniform(0.3, 0.45) + 1j * around.imag * rows * rng.uniform(
            0.3, 0.45
        )
        fill(pixels, middle + shape * np.exp(1j * rng.uniform(-0.5, 0.5)), any_colour(rng))
    word = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(2, 5)))
    outline, shadow = (rng.choice((None, (15, 15, 15), (250, 250, 250))) for _ in range(2))
    lettering = Lettering(pick_font(rng), 1, rng.uniform(0, 0.2), rng.uniform(0, 0.45), 2, outline, shadow)
    text = word if rng.random() < 0.8 else strange_symbol(rng)
    lettering.paint(pixels, text, middle, rng.uniform(70, 190), any_colour(rng), columns * 0.85)


def _ground(rng: Random) -> Rgb:
    return rng.choice(_DARK_GROUNDS) if rng.random() < 0.7 else any_colour(rng)


def legible(ground: Rgb) -> Rgb:
    return (250, 250, 250) if sum(ground) < 480 else (25, 25, 40)


def _stripes(rng: Random, pixels: Array) -> None:
    rows, columns = pixels.shape[:2]
    top, across, thick = rows * rng.uniform(0.75, 0.9) * 1j, complex(columns, -rng.uniform(0, 80)), 18j
    for row in range(rng.choice((0, 4, 4))):
        start = top + row * 26j
        fill(pixels, [start, start + across, start + across + thick, start + thick], any_colour(rng))


def _bordered(rng: Random, pixels: Array) -> Array:
    if border := rng.choice((0, 12, 20, 24, 28)):
        pixels[:border] = pixels[-border:] = pixels[:, :border] = pixels[:, -border:] = 245
    return pixels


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
