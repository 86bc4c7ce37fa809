"""The network that groups marks into cards, and its training on what the others see in drawn scenes."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from vision.geometry import Array, Pose
from vision.recognition.classifier import Corner, Mark
from vision.recognition.grouping import NAMES, graph, split_answers
from vision.recognition.networks import (
    CENTRE_ZOOM,
    GROUPING_FILE,
    STRANGE,
    Networks,
    Slot,
    logit,
    probability,
)
from vision.recognition.pipeline import HAND, find_marks
from vision.training.batch import IGNORED
from vision.training.classifier import colour_of
from vision.training.export import export_network, save_compact
from vision.training.inputs import TrainingInputError
from vision.training.optimiser import Optimiser
from vision.training.scenes.canvas import TrueMark
from vision.training.scenes.conditions import CONDITIONS, UNSEEN, hand_scene
from vision.training.scenes.plans import Material, training_scene
from vision.training.scenes.scene import COUNTED_SHARE, Scene

_WIDTH, _EDGE_WIDTH, _ROUNDS, _ENSEMBLE = 64, 32, 3, 3
_PASSES, _LEAST_STEPS, _BATCH, _RATE = 14, 150, 16, 0.006
_POOL = 2000
"""Making a graph costs more than learning from it, so each is used a few times."""
_TWINS = 0.12
_SWAY = np.array([1, 0.5])
"""How far a false mark's presence and its score rise together."""
_SIZE = 900
_NO_CARD = 0


class Grouping(nn.Module):
    def __init__(self, node_features: int, edge_features: int) -> None:
        super().__init__()
        self.nodes, self.edges = _layers(node_features - NAMES, _WIDTH), _layers(edge_features, _EDGE_WIDTH)
        self.ends = nn.ModuleList(nn.Linear(_WIDTH, 2 * _EDGE_WIDTH, bias=False) for _ in range(_ROUNDS + 1))
        self.on_edges = nn.ModuleList(_layers(_EDGE_WIDTH, _EDGE_WIDTH) for _ in range(_ROUNDS + 1))
        self.on_nodes = nn.ModuleList(_layers(_WIDTH + 2 * _EDGE_WIDTH, _WIDTH) for _ in range(_ROUNDS))
        self.same_card, self.answers = nn.Linear(_EDGE_WIDTH, 1), nn.Linear(_WIDTH, 6 + STRANGE + 1)
        nn.init.zeros_(self.answers.weight)

    def forward(self, nodes: Tensor, edges: Tensor, neighbours: Tensor) -> Tensor:
        """See `split_answers`. An edge's first two features say that it is none, and that it leads back."""
        others, real, earlier = neighbours.long(), 1 - edges[..., :1], edges[..., 1]
        node, edge = self.nodes(nodes[:, :-NAMES]), self.edges(edges)
        for step in range(_ROUNDS + 1):
            here, there = self.ends[step](node).chunk(2, dim=1)
            edge = edge + self.on_edges[step](edge + here[:, None] + functional.embedding(others, there))
            if step < _ROUNDS:
                heard = edge.relu() * real
                node = node + self.on_nodes[step](
                    torch.cat([node, heard.max(1).values, heard.sum(1) / 6], dim=1)
                )
        options, missed, trust, slip, instead = self.answers(node).split((2, 1, 2, 1, STRANGE + 1), dim=1)
        same_card = self.same_card(edge)[..., 0] - 40 * (1 - earlier)
        # It may doubt a name, as that of a 1 with no room for a second digit, and never makes one surer.
        ranks, colours = torch.tensor_split(nodes[:, -NAMES:], [STRANGE + 1], dim=1)
        trust, slip = (trust + 3).sigmoid(), (slip - 4).sigmoid() / 2
        ranks = (1 - slip) * (ranks * trust[:, :1]).softmax(1) + slip * instead.softmax(1)
        return torch.cat(
            [options, same_card, missed - 4, (ranks + 1e-9).log(), colours * trust[:, 1:]], dim=1
        )


class Ensemble(nn.Module):
    """The mean of several fits. Each alone is erratic on what drawn scenes seldom show."""

    def __init__(self, networks: Sequence[Grouping]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, nodes: Tensor, edges: Tensor, neighbours: Tensor) -> Tensor:
        return torch.stack([network(nodes, edges, neighbours) for network in self.networks]).mean(0)


@dataclass(frozen=True)
class Example:
    """What the networks saw in a scene, with the truth."""

    marks: list[Mark]
    corners: list[Corner]
    size: complex
    true_marks: list[TrueMark | None]
    corner_owners: list[int]
    cards: dict[int, Pose]
    """All that show enough to be counted, by owner."""


def train_grouping(model: Path, material: Material, scenes: int, seed: int = 0) -> None:
    """Writes it into the model's folder."""
    if not (seen := examples(model, material, scenes, seed)):
        raise TrainingInputError("the model finds too little to learn grouping from: train it for longer")
    save([fit(seen, seed + number) for number in range(_ENSEMBLE)], seen[0], model / GROUPING_FILE)


def examples(model: Path, material: Material, count: int, seed: int) -> list[Example]:
    networks, scenes = Networks(model, most_threads=1), _scenes(Random(f"grouping {seed}"), material)
    seen = (_example(networks, scene) for scene in tqdm(islice(scenes, count), total=count, mininterval=5))
    return [example for example in seen if example.marks]


def fit(seen: Sequence[Example], seed: int) -> Grouping:
    torch.manual_seed(seed)
    rng = Random(seed)
    pool = deque((_graph(rng, one) for one in rng.choices(seen, k=_POOL // 10)), maxlen=_POOL)
    network = Grouping(pool[0][0].shape[1], pool[0][1].shape[2])
    optimiser, steps = Optimiser(network, _RATE), max(_PASSES * len(seen) // _BATCH, _LEAST_STEPS)
    for step in tqdm(range(steps), mininterval=5):
        pool.extend(_graph(rng, one) for one in rng.choices(seen, k=_BATCH // 3))
        batch = _batch(rng.choices(pool, k=_BATCH))
        optimiser.step(_loss(network(*batch[:3]), *batch[3:]) / _BATCH, step / steps)
    return network


def save(networks: Sequence[Grouping], example: Example, path: Path) -> None:
    inputs = zip(("nodes", "edges", "neighbours"), _batch([_graph(Random(0), example)]), strict=False)
    export_network(Ensemble(networks), dict(inputs), path)
    save_compact(onnx.load(path), path)


def _layers(before: int, after: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(before, after), nn.ReLU(), nn.Linear(after, after, bias=False))


def _loss(answers: Tensor, right: Tensor, missed: Tensor, ranks: Tensor, colours: Tensor) -> Tensor:
    """Any earlier node of the same card is a right answer."""
    options, missed_odds, rank_odds, colour_odds = split_answers(answers)
    wrong = options.logsumexp(1) - (options - 1e3 * (1 - right)).logsumexp(1)
    naming = sum(
        functional.cross_entropy(odds, true.long(), ignore_index=IGNORED, reduction="sum")
        for odds, true in ((rank_odds, ranks), (colour_odds, colours))
    )
    missing = functional.binary_cross_entropy_with_logits(missed_odds, missed, reduction="sum")
    return torch.sum(wrong * right.amax(1)) + missing + naming / 2


def _graph(rng: Random, example: Example) -> tuple[Array, ...]:
    example = _degraded(rng, _with_twins(rng, example))
    nodes, edges, neighbours = graph(example.marks, example.corners, example.size)
    return tuple(one.astype(np.float32) for one in (nodes, edges, neighbours, *_truth(example, neighbours)))


def _batch(graphs: Sequence[tuple[Array, ...]]) -> list[Tensor]:
    """One graph, in which no two scenes are joined."""
    batch = [np.concatenate(parts) for parts in zip(*graphs, strict=True)]
    sizes = [len(nodes) for nodes, *_ in graphs]
    batch[2] += np.repeat(np.cumsum(sizes) - sizes, sizes)[:, None]
    return list(map(torch.from_numpy, batch))


def _with_twins(rng: Random, example: Example) -> Example:
    """Gives some cards the name of the one below them, so that only their places tell them apart."""
    pairs = list(zip(example.marks, example.true_marks, strict=True))
    for owner in (owner for owner in example.cards if rng.random() < _TWINS):
        if below := [
            (mark, true) for mark, true in pairs if true and true.owner == owner - 1 and mark.clarity > 0.8
        ]:
            for number, (mark, true) in enumerate(pairs):
                if true and true.owner == owner:
                    like, named = rng.choice(below)
                    twin = replace(mark, ranks=like.ranks, colours=like.colours, look=like.look, ink=like.ink)
                    pairs[number] = twin, replace(true, card=named.card, suit=named.suit)
    return replace(example, marks=[mark for mark, _ in pairs], true_marks=[true for _, true in pairs])


def _degraded(rng: Random, example: Example) -> Example:
    """On real pictures the networks miss more marks, trust more false ones, and misjudge how cards lie."""
    lost, error, border = rng.choice((0, 0, 0, 0, 0.02, 0.08)), rng.choice((0, 0.5, 1)), rng.gauss(0, 1)
    fooled = rng.choice((0, 2, 4))

    def shaken(mark: Mark, true: TrueMark | None) -> Mark:
        turn = np.exp(error * complex(rng.gauss(0, 0.04), rng.gauss(0, 0.03)))
        off = error * complex(rng.gauss(0, mark.spread.real), rng.gauss(0, mark.spread.imag)) * mark.pose.unit
        centre = mark.place + (mark.pose.centre - mark.place) * turn + off / 2
        pose = Pose(complex(centre), complex(mark.pose.across * turn), complex(mark.pose.down * turn))
        mark = replace(mark, pose=pose, sliver_odds=mark.sliver_odds + error * border)
        if true:
            return mark
        presence, score = probability(
            logit(np.array([mark.presence, mark.score])) + fooled * rng.random() * _SWAY
        )
        # The reader looks beside a mark only if it trusts it.
        beside = rng.gauss(-3, 2) if mark.is_index and presence * mark.visible > 0.6 else mark.sliver_odds
        return replace(mark, presence=presence, score=score, sliver_odds=beside)

    pairs = list(zip(example.marks, example.true_marks, strict=True))
    pairs = [(shaken(*pair), pair[1]) for pair in pairs if rng.random() >= lost] or pairs
    pairs.sort(key=lambda pair: -pair[0].precedence)
    return replace(example, marks=[mark for mark, _ in pairs], true_marks=[true for _, true in pairs])


def _truth(example: Example, neighbours: Array) -> tuple[Array, ...]:
    owners = np.array(
        [true.owner if true else _NO_CARD for true in example.true_marks] + example.corner_owners
    )
    is_first = np.arange(len(owners)) == (owners[:, None] == owners).argmax(axis=1)
    same = (owners[neighbours] == owners[:, None]) & (neighbours < np.arange(len(owners))[:, None])
    right = np.column_stack([owners == _NO_CARD, np.column_stack([is_first, same]) & (owners > 0)[:, None]])
    missed, places = np.zeros(len(owners)), np.array([mark.place for mark in example.marks])
    for owner, pose in example.cards.items():
        if owner not in owners:
            apart = abs(places[:, None] - np.array(pose.corners)).min(axis=1) / abs(pose.unit)
            # The first of the near ones, so that one mark answers for it.
            missed[(apart < apart.min() + 40).argmax()] = apart.min() < 500
    names = np.full((len(owners), 2), IGNORED)
    for row, true in zip(names, example.true_marks, strict=False):
        if true:
            colour = colour_of(true)
            row[:] = true.rank, IGNORED if colour is None else colour
    return right, missed, *names.T


def _scenes(rng: Random, material: Material) -> Iterator[Scene]:
    """Half are as harsh as those that the other networks learn from, and half as people show hands."""
    conditions = [condition for name, condition in CONDITIONS.items() if name != UNSEEN]
    while True:
        yield training_scene(rng, material)
        yield hand_scene(rng, material, rng.choice(conditions), _SIZE)[0]


def _example(networks: Networks, scene: Scene) -> Example:
    marks, corners = find_marks(networks, scene.picture, HAND)
    cards = {mark.owner: mark.pose for mark in scene.marks if scene.shown[mark.owner] > COUNTED_SHARE}
    true_marks = [_true_mark([true for true in scene.marks if true.owner in cards], mark) for mark in marks]
    tips = [(true.frame, true.owner) for true in scene.corners if true.owner in cards]
    nearest = (
        min(((abs(tip.from_picture(corner.tip.origin)), owner) for tip, owner in tips), default=(np.inf, 0))
        for corner in corners
    )
    owners = [owner if apart < 25 else _NO_CARD for apart, owner in nearest]
    return Example(marks, corners, scene.picture.size, true_marks, owners, cards)


def _true_mark(true_marks: Sequence[TrueMark], mark: Mark) -> TrueMark | None:
    def apart(true: TrueMark) -> float:
        return abs((mark.place - true.place) / true.pose.unit) / (1 if mark.is_index else CENTRE_ZOOM / 1.5)

    shown = [
        true for true in true_marks if true.visible > 0.15 and (true.slot is not Slot.CENTRE) == mark.is_index
    ]
    return min((true for true in shown if apart(true) < 45), key=apart, default=None)
