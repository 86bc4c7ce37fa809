"""Which cards lie together, and in what order."""

import cmath
from collections.abc import Sequence
from statistics import median

import numpy as np

from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array, Pose

HAND_GAP, TABLE_GAP = 25, 130
"""Cards nearer than this many face pixels are one cluster. A table's hands lie further apart."""
_LARGEST = 1.4
"""Times the usual card. One whose size was misjudged must not bridge two hands."""


def clusters(poses: Sequence[Pose], gap: float) -> list[list[int]]:
    """Lists of positions in `poses`, from the top left of the picture."""
    if len(poses) < 2:
        return [[0]] if poses else []
    centres, across, down, units = np.array([(p.centre, p.across, p.down, abs(p.unit)) for p in poses]).T
    shares = np.minimum(1, _LARGEST * median(units.real) / units.real)
    touching = _overlaps(
        centres, across * shares * (1 + gap / FACE_WIDTH), down * shares * (1 + gap / FACE_HEIGHT)
    )
    waiting, found = np.ones(len(poses), bool), []
    for start in range(len(poses)):
        if waiting[start]:
            waiting[start], cluster = False, [start]
            for member in cluster:
                cluster += np.flatnonzero(waiting & touching[member]).tolist()
                waiting &= ~touching[member]
            found.append(cluster)
    return sorted(found, key=lambda cluster: (centres[cluster].mean() * (1 - 2j)).real)


def spread_order(indices: Sequence[complex], poses: Sequence[Pose]) -> list[int]:
    """Along the row or around the fan, and row by row where there are several."""
    centres = np.array([pose.centre for pose in poses])
    offsets = centres - centres.mean()
    axis = cmath.rect(1, cmath.phase((offsets**2).sum()) / 2)
    if abs(axis.imag) > abs(axis.real) and axis.imag < 0:
        axis = -axis
    along = offsets / axis / median(abs(pose.unit) for pose in poses)
    if np.abs(along).max() < FACE_WIDTH / 4:  # A tight fan: the centres are too close to tell.
        return sorted(range(len(poses)), key=lambda number: indices[number].real)
    depths = np.sort(along.imag)
    row_starts = depths[1:][np.diff(depths) > 0.7 * FACE_HEIGHT]
    rows = np.searchsorted(row_starts, along.imag, side="right")
    return sorted(range(len(poses)), key=lambda number: (rows[number], along[number].real))


def _overlaps(centres: Array, across: Array, down: Array) -> Array:
    """For each pair. Two parallelograms do, unless they lie apart when seen along one of their sides."""
    sides = np.stack([across, down]).conj()[..., None]
    reaches = abs((sides * across).imag) + abs((sides * down).imag)
    own = reaches.diagonal(axis1=1, axis2=2)[..., None]
    near = (abs((sides * (centres - centres[:, None])).imag) < reaches + own).all(axis=0)
    return np.asarray(near & near.T)
