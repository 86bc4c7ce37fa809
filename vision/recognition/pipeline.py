"""The reader's steps, in their order: find marks, read them, group them, settle colours, apply lessons."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision.pyramid import Pyramid
from vision.recognition.classifier import Corner, Mark, identify, identify_corners
from vision.recognition.colours import with_shared_inks
from vision.recognition.detections import Detection
from vision.recognition.detector import STRONG_FIND, Find, distinct, find_at_a_fitting_scale, usual_unit
from vision.recognition.grouping import group
from vision.recognition.networks import Kind, Networks
from vision.recognition.recall import Memory, recalled


@dataclass(frozen=True)
class Scope:
    """How to search a kind of picture. Each figure is a length of its longer side."""

    decoded: int
    """At least. JPEG decodes faster at a half or a quarter."""
    first_looks: tuple[int, ...]
    """The later ones serve if nothing is found."""
    longest: int


HAND = Scope(1000, (528, 240, 1100), 1500)
TABLE = Scope(1800, (1500, 528, 240), 2400)
FILM = Scope(900, (496,), 800)

_COARSE_UNIT = 0.36
"""With fewer picture pixels to a face pixel, the classifier's crop lacks detail."""


def recognise(
    networks: Networks, picture: Pyramid, scope: Scope, memories: Sequence[Memory]
) -> list[Detection]:
    return cards_of(networks, picture, *find_marks(networks, picture, scope), memories)


def find_marks(networks: Networks, picture: Pyramid, scope: Scope) -> tuple[list[Mark], list[Corner]]:
    finds: list[Find] = []
    for longest in scope.first_looks:
        finds = distinct(finds + find_at_a_fitting_scale(networks, picture, longest, scope.longest))
        marks, corners = read_finds(networks, picture, finds)
        if any(mark.sureness > 0.9 and mark.score > STRONG_FIND for mark in marks):
            break
    return marks, corners


def read_finds(networks: Networks, picture: Pyramid, finds: list[Find]) -> tuple[list[Mark], list[Corner]]:
    if (usual_unit(finds) or 1) < _COARSE_UNIT:
        picture.sharpen()
    marks = identify(networks, picture, [find for find in finds if find.kind is not Kind.BARE_CORNER])
    corners = [find for find in finds if find.kind is Kind.BARE_CORNER]
    return marks, identify_corners(networks, picture, corners) if marks else []


def cards_of(
    networks: Networks, picture: Pyramid, marks: list[Mark], corners: list[Corner], memories: Sequence[Memory]
) -> list[Detection]:
    cards = with_shared_inks(group(networks, marks, corners, picture.size))
    return [Detection.of(recalled(card, memories), picture.size) for card in cards]
