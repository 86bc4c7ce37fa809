"""Where in the picture a mark or a bare corner may be."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from vision.geometry import FACE_HEIGHT, Frame
from vision.pyramid import Pyramid
from vision.recognition.networks import CENTRE_ZOOM, STRIDE, Kind, Networks, detected_unit

STRONG_FIND = 0.3

_LEAST_SCORE = 0.06
"""Low, since the classifier rejects a false find but cannot make up for a missed one."""
_SAME_FIND = {Kind.INDEX: 34, Kind.CENTRE: 34 * CENTRE_ZOOM, Kind.BARE_CORNER: 18}
"""Face pixels."""
_BORDER = 8
_TILE, _TILE_OVERLAP = 1024, 160
"""A larger view is searched in tiles, which bounds the memory."""
_MOST_FINDS = 1000
_SHORTEST = 160
_BEST_CARD_HEIGHT, _GOOD_CARD_HEIGHTS = 170, (115, 260)


@dataclass(frozen=True, slots=True)
class Find:
    frame: Frame
    kind: Kind
    score: float

    @property
    def is_centre(self) -> bool:
        return self.kind is Kind.CENTRE

    @property
    def crop_frame(self) -> Frame:
        return Frame(self.frame.origin, self.frame.unit * (CENTRE_ZOOM if self.is_centre else 1))


def find_at_a_fitting_scale(networks: Networks, picture: Pyramid, longest: float, limit: float) -> list[Find]:
    """Looks a second time if the cards are too large or too small at `longest`."""
    finds = find_at(networks, picture, longest)
    if (better := fitting_size(finds, picture, longest, limit)) == longest:
        return finds
    # The first look's finds serve only where the second has none.
    return find_at(networks, picture, better) + [
        replace(find, score=find.score / 2) for find in _strong(finds)
    ]


def fitting_size(finds: list[Find], picture: Pyramid, longest: float, limit: float) -> float:
    """The picture's longer side at which the detector sees these cards well. `longest`, if that will do."""
    height = (usual_unit(finds) or 0) * FACE_HEIGHT * longest / max(picture.width, picture.height)
    if not height or _GOOD_CARD_HEIGHTS[0] < height < _GOOD_CARD_HEIGHTS[1]:
        return longest
    return min(max(longest * _BEST_CARD_HEIGHT / height, _SHORTEST), limit)


def usual_unit(finds: list[Find]) -> float | None:
    units = [abs(find.frame.unit) for find in _strong(finds)]
    return median(units) if units else None


def _strong(finds: list[Find]) -> list[Find]:
    marks = [find for find in finds if find.kind is not Kind.BARE_CORNER]
    return [find for find in marks if find.score > max(STRONG_FIND, marks[0].score / 2)]


def find_at(networks: Networks, picture: Pyramid, longest: float) -> list[Find]:
    """Searches the picture as if its longer side had `longest` pixels."""
    zoom = max(picture.width, picture.height) / longest
    finds = [
        find
        for x, width in _spans(picture.width / zoom)
        for y, height in _spans(picture.height / zoom)
        for find in _search(networks, picture, Frame(complex(x, y) * zoom, zoom), width, height)
    ]
    return distinct(finds)


def _spans(length: float) -> list[tuple[float, int]]:
    """The middle and the length of each tile along one side."""
    length += 2 * _BORDER
    count = max(1, math.ceil((length - _TILE_OVERLAP) / (_TILE - _TILE_OVERLAP)))
    step = (length - _TILE_OVERLAP) / count
    side = STRIDE * math.ceil((step + _TILE_OVERLAP) / STRIDE - 1e-6)
    return [(_TILE_OVERLAP / 2 + (tile + 0.5) * step - _BORDER, side) for tile in range(count)]


def _search(networks: Networks, picture: Pyramid, view: Frame, width: int, height: int) -> Iterator[Find]:
    cells = networks.detect(picture.crop(view, width, height))
    likely = cells[:, 4:-4].T.max(axis=0) > _LEAST_SCORE
    for _, _, box_width, box_height, *by_kind, x, y, below_x, below_y in cells[likely].tolist():
        place = view.to_picture(complex(x - width / 2, y - height / 2))
        unit = detected_unit((box_width + box_height) / 2, complex(below_x - x, below_y - y)) * view.unit
        if picture.holds(place):
            yield Find(Frame(place, unit), Kind(by_kind.index(max(by_kind))), max(by_kind))


def distinct(finds: list[Find]) -> list[Find]:
    """The best mark and the best corner at each place, and the best of all first."""
    finds = sorted(finds, key=lambda find: -find.score)
    places = np.array([find.frame.origin for find in finds])
    corners = np.array([find.kind is Kind.BARE_CORNER for find in finds])
    covered = np.zeros(len(finds), bool)
    kept: list[Find] = []
    for number, find in enumerate(finds):
        if not covered[number] and len(kept) < _MOST_FINDS:
            kept.append(find)
            near = np.abs(places - find.frame.origin) < _SAME_FIND[find.kind] * abs(find.frame.unit)
            covered |= near & (corners == corners[number])
    return kept
