"""Groups marks into cards, with one network that also calibrates what the classifier said.

Marks and bare corners are the nodes of a graph, the clearest first. For each, the network shares out one
probability: it is on no card, it is the first of a card, or it is on the card of an earlier neighbour.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from scorer.cards import Card
from vision.geometry import FACE_HEIGHT, FACE_WIDTH, Array, Pose, on_card
from vision.recognition.classifier import Corner, Mark
from vision.recognition.networks import (
    COLOURS,
    INKS,
    STRANGE,
    SUITS,
    Networks,
    Slot,
    card_chances,
    logit,
    probability,
    softmax,
)

NEIGHBOURS = 20
NO_CARD, NEW_CARD, SAME_CARD = 0, 1, 2
"""The columns of a node's options. From the last on, there is one for each neighbour."""
NAMES = STRANGE + 1 + len(COLOURS) + len(SUITS)
"""How many log chances, of the ranks and then of the colours, a node's features and its answer end with."""

COUNTED_ABOVE = 0.5
_NEGLIGIBLE, _POSSIBLE_ABOVE, _EDGE_ABOVE = 0.03, 0.12, 0.88
_GUESS_WITHIN = 8
"""Training shows more strange cards than a table does. A rank within this factor is a doubtful guess."""
_SLIP = 0.002
"""The chance that a mark is misread, however clear it looks."""
_SMALLEST = 0.15
"""A card's share of the picture. The network is fitted on hands, and would doubt a table's smaller cards."""
_USUAL_EDGE, _SAME_PLACE = 35, 45
"""Face pixels."""


@dataclass(frozen=True)
class Candidate:
    """What may be a card."""

    marks: tuple[Mark, ...]
    """The clearest first. Empty if only an edge of it shows."""
    pose: Pose
    index: complex
    existence: float
    ranks: Array
    colours: Array
    hidden: float = 0.0
    """The expected number of cards beside it that are not counted."""
    taught: Card | None = None
    """What the lesson that looks like it calls it."""

    @classmethod
    def of(cls, marks: Sequence[Mark], existence: float = 1, hidden: float = 0) -> "Candidate":
        poses = [mark.pose.facing(marks[0].pose) for mark in marks]
        weights = np.array([mark.presence / abs(mark.spread) ** 3 for mark in marks])
        pose = Pose(*(weights / weights.sum() @ [(p.centre, p.across, p.down) for p in poses]).tolist())
        # Of the clear indices the top left, where people look.
        index = max(
            marks, key=lambda m: (m.is_index, m.clarity > 0.8, m.pose.down.imag > 0, m.slot is Slot.LEFT)
        )
        ranks, colours = _pooled([m.ranks for m in marks]), _pooled([m.colours for m in marks])
        return cls(tuple(marks), pose, index.place, existence, ranks, colours, hidden)

    @cached_property
    def chances(self) -> Array:
        return card_chances(self.ranks, self.colours)

    @cached_property
    def ink(self) -> Array:
        weights = np.array([mark.presence * mark.visible for mark in self.marks])
        return np.asarray(
            weights @ np.reshape([mark.ink for mark in self.marks], (-1, 3)) / (weights.sum() + 1e-9)
        )

    @property
    def is_counted(self) -> bool:
        return self.existence > COUNTED_ABOVE

    @property
    def is_strange(self) -> bool:
        return bool(self.ranks[STRANGE] > _GUESS_WITHIN * self.ranks[:STRANGE].max())


def group(
    networks: Networks, marks: Sequence[Mark], corners: Sequence[Corner], size: complex
) -> list[Candidate]:
    """`marks` come clearest first, and `size` is the picture's."""
    if not marks:
        return []
    nodes, edges, neighbours = graph(marks, corners, size)
    options, missed, ranks, colours = split_answers(networks.group(nodes, edges, neighbours))
    options, ranks, colours = map(softmax, (options, ranks, colours))
    firsts: list[float] = options[:, NEW_CARD].tolist()
    members: dict[int, list[int]] = {}
    first_of: dict[int, int] = {}
    for node in range(len(marks)):
        votes: dict[int, float] = defaultdict(float)
        for other, share in zip(neighbours[node].tolist(), options[node, SAME_CARD:].tolist(), strict=True):
            if other in first_of:
                votes[first_of[other]] += share
        first = node if firsts[node] > _POSSIBLE_ABOVE else max(votes, key=votes.__getitem__, default=node)
        if firsts[node] > _POSSIBLE_ABOVE or votes[first] > 0.5:
            members.setdefault(first_of.setdefault(node, first), []).append(node)
    cards = [
        Candidate.of([replace(marks[n], ranks=ranks[n], colours=colours[n]) for n in its], firsts[first])
        for first, its in members.items()
    ]
    others = [
        *((_beside(mark), chance) for mark, chance in zip(marks, probability(missed).tolist(), strict=False)),
        *((mark.place, firsts[n]) for n, mark in enumerate(marks) if n not in members),
        *((corner.tip.origin, firsts[n]) for n, corner in enumerate(corners, start=len(marks))),
    ]
    return _with_edges(cards, others) if cards else []


def split_answers(answers: Any) -> tuple[Any, Any, Any, Any]:
    """Log odds: of each node's options, of a card beside it that has no node, of its ranks and colours."""
    names = answers[:, -NAMES:]
    return answers[:, : -NAMES - 1], answers[:, -NAMES - 1], names[:, : STRANGE + 1], names[:, STRANGE + 1 :]


def graph(marks: Sequence[Mark], corners: Sequence[Corner], size: complex) -> tuple[Array, Array, Array]:
    """The features of each node, those of its edges, and the nodes at their other ends.

    None changes when the cards are turned or moved. A node is its own neighbour where it has too few.
    """
    poses = [*(mark.pose for mark in marks), *map(_pose_behind, corners)]
    place = np.array([*(mark.place for mark in marks), *(corner.tip.origin for corner in corners)])
    centre, across, down, unit = np.array([(p.centre, p.across, p.down, p.unit) for p in poses]).T
    tips = np.array([pose.corners for pose in poses])

    def of_marks(values: object, otherwise: complex = 0) -> Array:
        array = np.asarray(values)
        return np.concatenate([array, np.full((len(corners), *array.shape[1:]), otherwise, array.dtype)])

    slot, spread = (
        of_marks([int(m.slot) for m in marks], len(Slot)),
        of_marks([m.spread for m in marks], 60 + 60j),
    )
    ranks, colours = of_marks([m.ranks for m in marks], 1 / 15), of_marks([m.colours for m in marks], 1 / 10)
    said = [(logit(m.presence), m.sliver_odds, m.score, m.visible) for m in marks]
    odds, nameless, score, visible = np.array(
        said + [(c.odds, c.nameless_odds, c.score, 0) for c in corners]
    ).T
    outside = (tips.real < 0) | (tips.imag < 0) | (tips.real > size.real) | (tips.imag > size.imag)
    margin = np.min([place.real, place.imag, (size - place).real, (size - place).imag], axis=0) / abs(unit)
    own = on_card(place, centre, across, down)
    nodes = np.column_stack(
        [
            np.eye(len(Slot) + 1)[slot],
            *(each.clip(-9, 9) / 3 for each in (odds, nameless, logit(ranks.max(1)), logit(colours.max(1)))),
            np.log(score),
            visible * 2,
            *(np.log(part / 20) for part in (spread.real, spread.imag)),
            colours[:, INKS].sum(axis=1),
            np.log(np.maximum(abs(unit) * FACE_HEIGHT / abs(size), _SMALLEST)) + 1,
            outside.sum(axis=1) / 2,
            margin.clip(0, 150) / 75,
            *(abs(part(own)).clip(0, 2) for part in (np.real, np.imag)),
            ranks[:, [0, 1, STRANGE]],
            np.log(np.hstack([ranks, colours]) + 1e-5),
        ]
    )

    apart = np.minimum(abs(place[:, None] - place), abs(centre[:, None] - centre))
    np.fill_diagonal(apart, np.inf)
    a = np.arange(len(place))[:, None]
    b = np.hstack([apart.argsort(axis=1), a.repeat(NEIGHBOURS, axis=1)])[:, :NEIGHBOURS]
    turn, way, shift = unit[b] / unit[a], (place[b] - place[a]) / unit[a], (centre[b] - centre[a]) / unit[a]
    misfit = np.log(np.where(turn.real < 0, -turn, turn))
    there, back = (
        on_card(place[b], centre[a], across[a], down[a]),
        on_card(place[a], centre[b], across[b], down[b]),
    )
    to_tips = (
        abs(place[one][..., None] - tips[other]).min(axis=2) / abs(unit[a]) for one, other in ((a, b), (b, a))
    )
    looks, inks = of_marks([m.look for m in marks]), of_marks([m.ink for m in marks])
    mirrored = [
        abs(abs(part(spot)) - abs(part(own[seen])))
        for spot, seen in ((there, b), (back, a))
        for part in (np.real, np.imag)
    ]
    are_indices = np.maximum(slot[a], slot[b]) < Slot.CENTRE
    edges = np.stack(
        [
            a == b,
            a > b,
            # Three ways in which two indices cannot be on one card.
            are_indices & (slot[a] == slot[b]) & (turn.real > 0) & (abs(way) > _SAME_PLACE),
            are_indices & ((turn.real < 0) != (there.imag > 0)),
            are_indices & ((there.real * there.imag > 0) != (slot[b] == Slot.LEFT)),
            *(
                np.arcsinh(part(one))
                for one in (way / 60, shift / 40, there, back)
                for part in (np.real, np.imag)
            ),
            *(np.log1p(abs(one)) for one in (way / 30, shift / 20, 12 * misfit.real, 12 * misfit.imag)),
            *(
                np.log1p(abs(part(shift)) / np.hypot(part(spread[a]), part(spread[b])))
                for part in (np.real, np.imag)
            ),
            *(np.log1p(one / 20) for one in to_tips),
            *(np.log1p(12 * one) for one in mirrored),
            *(part(turn / abs(turn)) for part in (np.real, np.imag)),
            2 * misfit.real.clip(-1, 1),
            *(np.log((each[a] * each[b]).sum(axis=2) + 1e-3) / 3 + 1 for each in (ranks, colours)),
            2 * (looks[a] * looks[b]).sum(axis=2),
            np.log(0.05 + np.linalg.norm(inks[a] - inks[b], axis=2)) + 2,
        ],
        axis=2,
    )
    return nodes, edges, b


def _pose_behind(corner: Corner) -> Pose:
    """A corner does not tell which of its sides is the long one, so this card is square."""
    across = corner.tip.unit * (1 + 1j) / 2**0.5 * (FACE_WIDTH + FACE_HEIGHT) / 4
    return Pose(corner.tip.origin + across * (1 + 1j), across, across * 1j)


def _beside(mark: Mark) -> complex:
    """Where a card that peeps out from under this mark's has its corner."""
    side = -1 if mark.slot is Slot.LEFT else 1
    return mark.pose.centre - mark.pose.down + side * (mark.pose.across + _USUAL_EDGE * mark.pose.unit)


def _with_edges(cards: list[Candidate], others: Sequence[tuple[complex, float]]) -> list[Candidate]:
    """`others` are the places and chances of further cards. A likely one lies as its neighbour does."""
    tips, hidden, edges = np.array([card.pose.corners for card in cards]), np.zeros(len(cards)), []
    for place, chance in others:
        nearest, corner = divmod(int(abs(tips - place).argmin()), 4)
        if chance > _EDGE_ABOVE:
            card = cards[nearest]
            pose = replace(card.pose, centre=card.pose.centre + place - tips[nearest, corner])
            edges.append(Candidate((), pose, place, chance, np.eye(STRANGE + 1)[STRANGE], card.colours))
        elif chance > _NEGLIGIBLE:
            hidden[nearest] += chance
    return [replace(card, hidden=chance) for card, chance in zip(cards, hidden.tolist(), strict=True)] + edges


def _pooled(chances: Sequence[Array]) -> Array:
    """The marks of one card go wrong together, so each counts for less the more there are."""
    product = (
        np.prod([(1 - _SLIP) * one + _SLIP / len(one) for one in chances], axis=0) ** len(chances) ** -0.4
    )
    return np.asarray(product / product.sum())
