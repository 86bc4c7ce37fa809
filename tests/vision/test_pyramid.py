import numpy as np
import pytest

from vision.geometry import Frame
from vision.pyramid import OUTSIDE, Pyramid


@pytest.mark.parametrize("unit", [0.75, 1, 3j, -5 + 2j])
def test_a_crop_shows_a_spot_where_its_frame_says(unit):
    pixels = np.zeros((401, 403, 3), np.uint8)
    pixels[190:200, 204:214] = 255
    frame = Frame(200 + 200j, unit)
    weights = Pyramid(pixels).crop(frame, 48, 48)[..., 0].astype(float)
    y, x = np.mgrid[:48, :48] - 23.5
    seen = ((x + 1j * y) * weights).sum() / weights.sum()
    assert abs(seen - frame.from_picture(209 + 195j)) < 0.1


def test_a_crop_far_larger_than_a_tiny_picture_is_mostly_outside():
    crop = Pyramid(np.zeros((1, 3, 3), np.uint8)).crop(Frame(0, 500), 8, 8)
    assert tuple(crop[0, 0]) == (OUTSIDE,) * 3
