"""The network that groups marks into cards, and its training on what the other two see in drawn scenes."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from vision.geometry import Array, Pose
from vision.recognition.classifier import Corner, Mark
from vision.recognition.grouping import NAMES, graph, split_answers
from vision.recognition.networks import CENTRE_ZOOM, GROUPING_FILE, RANKS, STRANGE, Networks, Slot
from vision.recognition.pipeline import HAND, find_marks
from vision.training.classifier_batches import colour_of
from vision.training.classifier_network import IGNORED
from vision.training.export import OPSET
from vision.training.optimiser import Optimiser
from vision.training.picture_folders import TrainingInputError
from vision.training.scenes.canvas import TrueMark
from vision.training.scenes.conditions import CONDITIONS, UNSEEN, hand_scene
from vision.training.scenes.plans import Material, training_scene
from vision.training.scenes.scene import Scene

_WIDTH, _EDGE_WIDTH, _ROUNDS = 64, 32, 3
_PASSES, _LEAST_STEPS, _BATCH, _RATE = 14, 150, 16, 0.006
_SIZE = 900
_NO_CARD = 0
_SHOWS = 0.03
"""A card of which less shows, as in a pile, need not be counted."""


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
    fit(examples(model, material, scenes, seed), seed, model / GROUPING_FILE)


def examples(model: Path, material: Material, count: int, seed: int) -> list[Example]:
    networks, scenes = Networks(model, most_threads=1), _scenes(Random(f"grouping {seed}"), material)
    seen = (_example(networks, scene) for scene in tqdm(islice(scenes, count), total=count, mininterval=5))
    return [example for example in seen if example.marks]


def fit(seen: Sequence[Example], seed: int, path: Path) -> None:
    if not seen:
        raise TrainingInputError("the model finds too little to learn grouping from: train it for longer")
    torch.manual_seed(seed)
    rng = Random(seed)
    inputs = _batch(rng, seen[:1])[:3]
    network = Grouping(inputs[0].shape[1], inputs[1].shape[2])
    optimiser, steps = Optimiser(network, _RATE), max(_PASSES * len(seen) // _BATCH, _LEAST_STEPS)
    for step in tqdm(range(steps), mininterval=5):
        batch = _batch(rng, rng.choices(seen, k=_BATCH))
        optimiser.step(_loss(network(*batch[:3]), *batch[3:]) / _BATCH, step / steps)
    names = ["nodes", "edges", "neighbours"]
    with warnings.catch_warnings(action="ignore"):
        axes = {name: {0: "count"} for name in (*names, "answers")}
        options: Any = {"input_names": names, "output_names": ["answers"], "dynamic_axes": axes}
        torch.onnx.export(network, tuple(inputs), path, opset_version=OPSET, dynamo=False, **options)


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


def _batch(rng: Random, seen: Sequence[Example]) -> list[Tensor]:
    """One graph, in which no two scenes are joined."""
    parts, count = [], 0
    for example in (_degraded(rng, one) for one in seen):
        nodes, edges, neighbours = graph(example.marks, example.corners, example.size)
        parts.append((nodes, edges, neighbours + count, *_truth(example, neighbours)))
        count += len(nodes)
    return [torch.tensor(np.concatenate(part), dtype=torch.float32) for part in zip(*parts, strict=True)]


def _degraded(rng: Random, example: Example) -> Example:
    """On real cards the networks miss more marks than on drawn ones, and misjudge how they lie."""
    lost, error = rng.choice((0, 0, 0, 0.03, 0.1)), rng.choice((0, 0.5, 1))
    kept = [n for n in range(len(example.marks)) if rng.random() >= lost] or [0]

    def shaken(mark: Mark) -> Mark:
        turn = np.exp(error * complex(rng.gauss(0, 0.04), rng.gauss(0, 0.03)))
        off = error * complex(rng.gauss(0, mark.spread.real), rng.gauss(0, mark.spread.imag)) * mark.pose.unit
        centre = mark.place + (mark.pose.centre - mark.place) * turn + off / 2
        pose = Pose(complex(centre), complex(mark.pose.across * turn), complex(mark.pose.down * turn))
        return replace(mark, pose=pose, sliver_odds=mark.sliver_odds + error * border)

    border = rng.gauss(0, 1)
    marks = [shaken(example.marks[n]) for n in kept]
    return replace(example, marks=marks, true_marks=[example.true_marks[n] for n in kept])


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
            row[:] = (
                RANKS.index(true.card.rank) if true.card else STRANGE,
                IGNORED if colour is None else colour,
            )
    return right, missed, *names.T


def _scenes(rng: Random, material: Material) -> Iterator[Scene]:
    """Half are as harsh as those that the other networks learn from, and half as people show hands."""
    conditions = [condition for name, condition in CONDITIONS.items() if name != UNSEEN]
    while True:
        yield training_scene(rng, material)
        yield hand_scene(rng, material, rng.choice(conditions), _SIZE)[0]


def _example(networks: Networks, scene: Scene) -> Example:
    marks, corners = find_marks(networks, scene.picture, HAND)
    cards = {mark.owner: mark.pose for mark in scene.marks if scene.shown[mark.owner] > _SHOWS}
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
