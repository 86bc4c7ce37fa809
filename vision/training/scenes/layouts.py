"""How cards are spread. Each layout gives the cards' frames, the lowest card first, in face pixels."""

import cmath
import math
from collections.abc import Callable
from random import Random

from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Frame

Layout = Callable[[Random, int], list[Frame]]


def fan(rng: Random, count: int, gap: tuple[float, float] = (72, 175), direction: int = 1) -> list[Frame]:
    """`gap` is the way from one index to the next."""
    pivot = complex(rng.uniform(-130, 20) * direction, rng.choice((200, 280, 280, 450)) + rng.uniform(0, 260))
    step = min(rng.uniform(*gap) / (pivot.imag + 215), 3.3 / count) * direction
    uneven, frames, angle = rng.uniform(0, 0.2), [], -step * (count - 1) / 2
    for _ in range(count):
        turn = cmath.rect(1, angle)
        frames.append(Frame(-pivot * turn + _jitter(rng, 40 * uneven) + turn * 1j * rng.gauss(0, 7), turn))
        angle += step * rng.uniform(1 - uneven, 1 + uneven)
    return frames


def wide_fan(rng: Random, count: int) -> list[Frame]:
    """Turned about a point well below the cards, so that their lower corners show too, crowded together."""
    radius = rng.uniform(420, 800)
    step = min(rng.uniform(105, 230) / (radius + 215), 3.2 / count)
    angles = [step * (number - (count - 1) / 2 + rng.uniform(-0.1, 0.1)) for number in range(count)]
    return [
        Frame(cmath.rect(radius, angle) * -1j + _jitter(rng, 6), cmath.rect(1, angle)) for angle in angles
    ]


def tight_fan(rng: Random, count: int) -> list[Frame]:
    return fan(rng, count, (50, 100))


def dealt_fan(rng: Random, count: int) -> list[Frame]:
    """As close as the narrow indices of ordinary playing cards allow."""
    return fan(rng, count, (44, 85))


def dealt_row(rng: Random, count: int) -> list[Frame]:
    return _line(rng, count, rng.uniform(52, 130))


def left_handed_fan(rng: Random, count: int) -> list[Frame]:
    return fan(rng, count, direction=-1)


def row(rng: Random, count: int) -> list[Frame]:
    step = rng.uniform(85, 240) if rng.random() < 0.65 else rng.uniform(220, 400)
    return _line(rng, count, step * rng.choice((1, 1, 1, 1, 1, 1, -1)))


def column(rng: Random, count: int) -> list[Frame]:
    return _line(rng, count, complex(rng.choice((0, rng.uniform(0, 100))), rng.uniform(105, 220)))


def grid(rng: Random, count: int) -> list[Frame]:
    columns = count if count < 4 else math.ceil(count / 2)
    across, down = FACE_WIDTH + rng.uniform(-15, 50), FACE_HEIGHT + rng.uniform(0, 70)
    return [
        Frame(complex(i % columns * across, i // columns * down) + _jitter(rng, 8), _tilt(rng, 0.03))
        for i in range(count)
    ]


def two_groups(rng: Random, count: int) -> list[Frame]:
    first = row(rng, (count + 1) // 2)
    beside = max(frame.origin.real for frame in first) + FACE_WIDTH + rng.uniform(30, 250)
    start = beside if rng.random() < 0.4 else complex(rng.uniform(-150, 150), rng.uniform(590, 800))
    return first + moved(row(rng, count // 2), Frame(start, _tilt(rng, 0.06)))


def scatter(rng: Random, count: int) -> list[Frame]:
    nearest, places = rng.uniform(220, 620), [0j]
    while len(places) < count:
        place = rng.choice(places) + cmath.rect(nearest * rng.uniform(1, 1.3), rng.uniform(0, math.tau))
        if all(abs(place - other) >= nearest for other in places):
            places.append(place)
    return [Frame(place, _tilt(rng, 3)) for place in places]


def pile(rng: Random, count: int) -> list[Frame]:
    return [Frame(_jitter(rng, 7), _tilt(rng, 0.03)) for _ in range(count)]


def moved(frames: list[Frame], to: Frame) -> list[Frame]:
    return [Frame(to.to_picture(frame.origin), frame.unit * to.unit) for frame in frames]


def centred(frames: list[Frame]) -> list[Frame]:
    return moved(frames, Frame(-sum(frame.origin for frame in frames) / max(len(frames), 1), 1))


def _line(rng: Random, count: int, step: complex) -> list[Frame]:
    untidy = rng.random()
    return [Frame(i * step + _jitter(rng, 14 * untidy), _tilt(rng, 0.06 * untidy)) for i in range(count)]


def _jitter(rng: Random, spread: float) -> complex:
    return complex(rng.gauss(0, spread), rng.gauss(0, spread))


def _tilt(rng: Random, spread: float) -> complex:
    return cmath.rect(1, rng.gauss(0, spread))
