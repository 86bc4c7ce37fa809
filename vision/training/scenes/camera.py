"""What a room's light and a phone's camera do to a scene."""

import cmath
import math
from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np

from vision.geometry import Array
from vision.training.scenes.backgrounds import smooth_noise
from vision.training.scenes.lettering import fill

_FIELD = 96
"""Light varies slowly, so it is worked out at this size and enlarged."""
_FULL_LIGHT = 160
"""Of 255, which leaves room for overexposure."""


@dataclass(frozen=True)
class Light:
    brightness: float = 1.0
    warmth: float = 0.0
    """0 is daylight, 1 a candle-coloured bulb; below 0 is bluish."""
    shadow: float = 0.0
    glare: float = 0.0
    blur: float = 0.0
    """In face pixels."""
    noise: float = 0.0
    wash: float = 0.0
    """How far the colours fade, as through a sleeve or a smeared lens. Below 0 a camera boosts them."""
    second_warmth: float | None = None
    """Of another light, such as a window, that takes over on one side."""
    balance: float = 0.0
    """How far the camera makes the picture's mean grey, which turns cards on a wooden table blue."""
    punch: float = 0.0
    """How much the camera sharpens edges and deepens shades."""
    cast: float = 0.0
    """Towards green, as under a tube or from a cheap webcam; below 0 towards magenta."""


def any_light(rng: Random) -> Light:
    def sometimes(chance: float, low: float, high: float) -> float:
        return rng.uniform(low, high) if rng.random() < chance else 0

    return Light(
        brightness=rng.uniform(*rng.choices(((0.62, 1.12), (0.28, 0.65), (1.1, 1.5)), (60, 28, 12))[0]),
        warmth=rng.uniform(-1.1, 1.0) * rng.random() ** 0.6,
        shadow=sometimes(0.45, 0.15, 0.75),
        glare=sometimes(0.3, 0.2, 0.85),
        blur=sometimes(0.6, 0.5, 2.5) + sometimes(0.12, 1, 3.5),
        noise=sometimes(0.7, 1, 8),
        wash=sometimes(0.55, -0.2, 0.28),
        second_warmth=rng.uniform(-0.9, 0.9) if rng.random() < 0.2 else None,
        balance=sometimes(0.35, 0.2, 0.8),
        punch=sometimes(0.4, 0.2, 1),
        cast=sometimes(0.25, -0.18, 0.3),
    )


def photograph(rng: Random, pixels: Array, light: Light, unit: float) -> Array:
    """`unit` is picture pixels for each face pixel."""
    size = pixels.shape[1], pixels.shape[0]
    if light.wash:
        grey = np.full((3, 3), light.wash / 3) * 0.7
        pixels = cv2.transform(
            pixels, np.column_stack([np.eye(3) * (1 - light.wash) + grey, [76 * light.wash] * 3])
        )
    pixels = cv2.multiply(pixels, cv2.resize(_illumination(rng, light), size), scale=1 / _FULL_LIGHT)
    if light.balance:
        means = np.array(cv2.mean(pixels[::8, ::8].copy())[:3]) + 1
        gains = (means.min() / means).clip(0.5) ** light.balance
        pixels = cv2.transform(pixels, np.diag(gains))
    if light.glare:
        glare = cv2.cvtColor(cv2.resize(_glare(rng, light.glare), size), cv2.COLOR_GRAY2RGB)
        pixels = cv2.add(pixels, cv2.multiply(cv2.bitwise_not(pixels), glare, scale=1 / 255))
    if light.blur * unit > 0.35:
        pixels = _blurred(rng, pixels, light.blur * unit)
    if light.punch:
        soft = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.8, 2))
        pixels = cv2.addWeighted(pixels, 1 + light.punch, soft, -light.punch, 0)
        curve = 255 * np.linspace(0, 1, 256) ** (1 + rng.uniform(0, 0.5) * light.punch * light.brightness)
        pixels = cv2.LUT(pixels, curve.astype(np.uint8))
    if light.noise:
        grain = np.tile(_grain(), (size[1] // 256 + 2, size[0] // 256 + 2, 1))
        grain = grain[rng.randrange(256) :, rng.randrange(256) :][: size[1], : size[0]]
        pixels = cv2.addWeighted(pixels, 1, grain, light.noise / 32, -4 * light.noise)
    return pixels


def compressed(pixels: Array, quality: int) -> Array:
    _, data = cv2.imencode(
        ".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), (cv2.IMWRITE_JPEG_QUALITY, quality)
    )
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB))


def _illumination(rng: Random, light: Light) -> Array:
    field = light.brightness * (1 + smooth_noise(rng, (3, 3), _FIELD, _FIELD) * rng.uniform(0, 0.22))
    if light.shadow:
        shade = np.zeros((_FIELD, _FIELD), np.uint8)
        middle = complex(rng.uniform(0, _FIELD), rng.uniform(0, _FIELD))
        fill(shade, [middle + cmath.rect(rng.uniform(15, 70), i * math.tau / 5) for i in range(5)], 255)
        field *= 1 - cv2.GaussianBlur(shade, (0, 0), rng.uniform(0.5, 6)) * (light.shadow / 255)
    tint = _tint(rng, light.warmth)
    if light.second_warmth is not None:
        share = (0.5 + smooth_noise(rng, (2, 2), _FIELD, _FIELD)).clip(0, 1)[..., None]
        tint = tint + share * (_tint(rng, light.second_warmth) - tint)
    tint = tint * np.minimum(1, (1 - light.cast, 1 + light.cast, 1 - light.cast))
    return np.asarray((field[..., None] * _FULL_LIGHT * tint).clip(0, 255).astype(np.uint8))


def _tint(rng: Random, warmth: float) -> Array:
    tint = np.array([1, 1 - 0.19 * warmth + rng.gauss(0, 0.03), 1 - 0.45 * warmth])
    return np.asarray(tint / tint.max())


def _glare(rng: Random, strength: float) -> Array:
    spot = np.zeros((_FIELD, _FIELD), np.uint8)
    for _ in range(rng.randint(1, 2)):
        centre, axes = (rng.randint(15, 80), rng.randint(15, 80)), (rng.randint(3, 24), rng.randint(2, 9))
        cv2.ellipse(spot, centre, axes, rng.uniform(0, 180), 0, 360, (255 * strength,), -1)
    return cv2.GaussianBlur(spot, (0, 0), rng.uniform(1, 5))


def _blurred(rng: Random, pixels: Array, sigma: float) -> Array:
    if sigma < 0.8 or rng.random() < 0.6:
        return cv2.GaussianBlur(pixels, (0, 0), sigma)
    reach = math.ceil(2 * sigma)
    shake, end = np.zeros((2 * reach + 1,) * 2, np.float32), cmath.rect(2 * sigma, rng.uniform(0, math.pi))
    x, y = round(end.real), round(end.imag)
    cv2.line(shake, (reach - x, reach - y), (reach + x, reach + y), (1,))
    return cv2.filter2D(pixels, -1, shake / shake.sum())


@cache
def _grain() -> Array:
    noise = np.random.default_rng(0).normal(size=(256, 256, 4))
    return np.asarray((128 + 24 * (noise[..., :3] + noise[..., 3:])).clip(0, 255).astype(np.uint8))
