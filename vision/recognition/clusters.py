"""Which cards lie together, and in what order."""

import cmath
from collections.abc import Sequence

import numpy as np

from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array, Pose

HAND_GAP, TABLE_GAP = 25, 130
"""Cards nearer than this many face pixels are one cluster. A table's hands lie further apart."""
_LARGEST = 1.4
"""Times the usual card. One whose size was misjudged must not bridge two hands."""


def clusters(poses: Sequence[Pose], gap: float) -> list[list[int]]:
    """Lists of positions in `poses`, each in the order of its spread, from the top left of the picture."""
    most = _LARGEST * float(np.median([abs(pose.unit) for pose in poses] or [1]))
    grown = [_grown(_at_most(pose, most), gap / 2) for pose in poses]
    outlines = np.array([pose.corners for pose in grown])
    centres = np.array([pose.centre for pose in grown])
    reaches = np.array([abs(pose.across) + abs(pose.down) for pose in grown])
    waiting = np.ones(len(poses), bool)
    found = []
    for start in range(len(poses)):
        if not waiting[start]:
            continue
        waiting[start], cluster = False, [start]
        for member in cluster:
            near = waiting & (np.abs(centres - centres[member]) < reaches + reaches[member])
            for other in np.flatnonzero(near).tolist():
                if _overlap(outlines[member], outlines[other]):
                    waiting[other] = False
                    cluster.append(other)
        found.append(cluster)
    return sorted(found, key=lambda cluster: (centres[cluster].mean() * (1 - 2j)).real)


def spread_order(indices: Sequence[complex], poses: Sequence[Pose]) -> list[int]:
    """Along the row or around the fan, and row by row where there are several."""
    centres = np.array([pose.centre for pose in poses])
    offsets = centres - centres.mean()
    axis = cmath.rect(1, cmath.phase((offsets**2).sum()) / 2)
    if abs(axis.imag) > abs(axis.real) and axis.imag < 0:
        axis = -axis
    along = offsets / axis / float(np.median([abs(pose.unit) for pose in poses]))
    if np.abs(along).max() < FACE_WIDTH / 4:  # A tight fan: the centres are too close to tell.
        return sorted(range(len(poses)), key=lambda number: indices[number].real)
    depths = np.sort(along.imag)
    row_starts = depths[1:][np.diff(depths) > 0.7 * FACE_HEIGHT]
    rows = np.searchsorted(row_starts, along.imag, side="right")
    return sorted(range(len(poses)), key=lambda number: (rows[number], along[number].real))


def _overlap(one: Array, other: Array) -> bool:
    """Two parallelograms do, unless they lie apart when seen along one of their sides."""
    sides = np.concatenate([np.diff(one[:3]), np.diff(other[:3])]).conj()[:, None]
    a, b = (one * sides).imag, (other * sides).imag
    return bool(((a.min(axis=1) < b.max(axis=1)) & (b.min(axis=1) < a.max(axis=1))).all())


def _at_most(pose: Pose, unit: float) -> Pose:
    share = min(1, unit / abs(pose.unit))
    return Pose(pose.centre, pose.across * share, pose.down * share)


def _grown(pose: Pose, by: float) -> Pose:
    return Pose(pose.centre, pose.across * (1 + 2 * by / FACE_WIDTH), pose.down * (1 + 2 * by / FACE_HEIGHT))
