"""Chooses the scale at which to search a picture, by what a first look shows."""

import numpy as np

from vision._detecting import find_marks
from vision._geometry import FACE_HEIGHT
from vision._identifying import Mark, identify
from vision._networks import Networks
from vision._pyramid import Pyramid

_FIRST_LOOKS = {False: (528, 240, 1100), True: (1400, 640)}
"""The picture's longer side, for a hand and for a table. The later ones serve if nothing is found."""
_BEST_CARD_HEIGHT, _GOOD_CARD_HEIGHTS = 165, (108, 290)
_LONGEST = {False: 1500, True: 2400}


def search(networks: Networks, picture: Pyramid, table: bool) -> list[Mark]:
    size = max(picture.width, picture.height)
    marks: list[Mark] = []
    for longest in _FIRST_LOOKS[table]:
        finds = find_marks(networks, picture, longest)
        marks = identify(networks, picture, finds)
        units = [abs(mark.pose.unit) for mark in marks if mark.presence > 0.8]
        if not units:
            continue
        height = float(np.median(units)) * FACE_HEIGHT * longest / size
        if not _GOOD_CARD_HEIGHTS[0] < height < _GOOD_CARD_HEIGHTS[1]:
            better = min(max(longest * _BEST_CARD_HEIGHT / height, 160), _LONGEST[table])
            known = [mark for mark in marks if mark.clarity > 0.8]
            marks = identify(networks, picture, find_marks(networks, picture, better), known)
        break
    return marks
