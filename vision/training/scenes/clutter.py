"""Things that carry digits and are no playing card: backs, the list of phases and logos."""

import string
from random import Random

import numpy as np

from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array
from vision.training.scenes.lettering import Lettering, Rgb, any_colour, fill, flat, pick_font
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
