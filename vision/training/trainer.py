"""A training run: draws scenes, teaches the networks in turn, keeps a checkpoint, and exports."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import cv2
import torch
from torch import Tensor, nn
from tqdm import tqdm

from vision.recognition.networks import SHIPPED_MODEL
from vision.training.batch import Batch
from vision.training.classifier import Classifier, classifier_batch
from vision.training.detector import build_detector, detector_batch
from vision.training.export import WEIGHTS_FILE, export
from vision.training.inputs import TrainingInputError
from vision.training.optimiser import Optimiser
from vision.training.scenes.plans import Material, training_scene
from vision.training.scenes.scene import Scene
from vision.training.slivers import SliverFinder, sliver_batch

CHECKPOINT_FILE = "checkpoint.pt"

_POOL, _FIRST_SCENES, _NEW_SCENES_A_STEP = 1200, 24, 7
_CHECKPOINT_SECONDS = 60
_OWN_PHOTO_SHARE = 0.25
_SAMPLES = 20


class _Course(NamedTuple):
    network: Callable[[], nn.Module]
    batch: Callable[[Random, Sequence[Scene]], Batch]
    size: int
    takes: Callable[[Scene], bool]
    """Which of a table's own photos it can learn from."""
    is_beside: bool = False
    """Whether it runs in the second thread, which also draws."""

    def next_batch(self, rng: Random, drawn: Sequence[Scene], photos: Sequence[Scene], size: int) -> Batch:
        """Drawn scenes stay the larger part, so that learning a new deck does not unlearn the others."""
        own = rng.choices(photos, k=round(size * _OWN_PHOTO_SHARE)) if photos else []
        return self.batch(rng, own + rng.choices(drawn, k=size - len(own)))


_COURSES = {
    "detector": _Course(build_detector, detector_batch, 14, lambda photo: photo.complete, is_beside=True),
    "classifier": _Course(Classifier, classifier_batch, 208, lambda _: True),
    "slivers": _Course(SliverFinder, sliver_batch, 112, lambda _: False, is_beside=True),
}


class Learner:
    def __init__(self, rate: float) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.networks: dict[str, Any] = {name: course.network() for name, course in _COURSES.items()}
        for network in self.networks.values():
            network.to(self.device, memory_format=torch.channels_last).train()
        self._optimisers = {name: Optimiser(network, rate) for name, network in self.networks.items()}

    def teach(self, batches: dict[str, Batch], progress: float) -> dict[str, float]:
        """Returns each network's loss."""
        losses = {}
        for name, batch in batches.items():
            with self._fast_arithmetic():
                answers = self.networks[name](*self._on_device(batch.inputs).values())
            loss = batch.loss(self.networks[name], answers, self._on_device(batch.truth))
            self._optimisers[name].step(loss, progress)
            losses[name] = loss.item()
        return losses

    def weights(self) -> dict[str, dict[str, Tensor]]:
        return {name: network.state_dict() for name, network in self.networks.items()}

    def load_weights(self, weights: dict[str, dict[str, Tensor]]) -> None:
        """Earlier releases lack some layers and last rows. Those stay as they are."""
        for name, network in self.networks.items():
            own = network.state_dict()
            for key, tensor in weights[name].items():
                (own[key][: len(tensor)] if tensor.dim() else own[key]).copy_(tensor)

    def momentum(self) -> dict[str, Any]:
        return {name: optimiser.state() for name, optimiser in self._optimisers.items()}

    def load_momentum(self, state: dict[str, Any]) -> None:
        for name, optimiser in self._optimisers.items():
            optimiser.restore(state[name])

    def _on_device(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        return {name: tensor.to(self.device) for name, tensor in batch.items()}

    def _fast_arithmetic(self) -> torch.autocast:
        on_gpu = self.device.type == "cuda"
        native = (
            torch.cuda.is_bf16_supported(including_emulation=False)
            if on_gpu
            else torch.cpu._is_avx512_bf16_supported()
        )
        return torch.autocast(self.device.type, torch.bfloat16, enabled=native)


@dataclass(frozen=True)
class Run:
    out: Path
    minutes: float
    steps: int | None = None
    """Where given, this ends the run and not the clock, so that one seed gives one result."""
    seed: int = 0
    rate: float = 0.003
    threads: int = 1
    start_from: Path | None = None
    resume: bool = False
    only: Sequence[str] = ()
    """The networks that learn, if not all."""

    def progress(self, steps: int, seconds: float) -> float:
        return steps / self.steps if self.steps else seconds / (60 * self.minutes)


def train(run: Run, material: Material, photos: Sequence[Scene] = ()) -> int:
    """Returns the number of steps taken."""
    torch.manual_seed(run.seed)
    # Two networks learn side by side, which uses two cores better than splitting each layer does.
    torch.set_num_threads(max(1, run.threads // 2))
    cv2.setNumThreads(1)
    run.out.mkdir(parents=True, exist_ok=True)
    learner = Learner(run.rate)
    steps, seconds = _restore(run, learner)
    rng = Random(f"{run.seed} {steps}")
    pool = deque((training_scene(rng, material) for _ in range(_FIRST_SCENES)), maxlen=_POOL)
    usable = {name: list(filter(course.takes, photos)) for name, course in _COURSES.items()}
    losses: dict[str, float] = {}
    started, saved = time.monotonic() - seconds, seconds
    bar = tqdm(total=100, bar_format="{l_bar}{bar:20}| {elapsed}{postfix}", mininterval=5, miniters=0)
    with (
        bar,
        ThreadPoolExecutor(
            1, initializer=torch.set_num_threads, initargs=(torch.get_num_threads(),)
        ) as beside,
    ):
        while (progress := run.progress(steps, seconds)) < 1:
            batches: dict[bool, dict[str, Batch]] = {False: {}, True: {}}
            for name in run.only or _COURSES:
                course = _COURSES[name]
                batches[course.is_beside][name] = course.next_batch(rng, pool, usable[name], course.size)
            others = beside.submit(learner.teach, batches[True], progress)
            drawing = beside.submit(
                pool.extend, (training_scene(rng, material) for _ in range(_NEW_SCENES_A_STEP))
            )
            if run.threads == 1:
                drawing.result()
            latest = learner.teach(batches[False], progress)
            drawing.result()
            latest |= others.result()
            losses = {name: 0.98 * losses.get(name, loss) + 0.02 * loss for name, loss in latest.items()}
            steps, seconds = steps + 1, time.monotonic() - started
            if seconds - saved > _CHECKPOINT_SECONDS:
                _save_checkpoint(run, learner, steps, saved := seconds)
            bar.set_postfix(losses | {"step": str(steps)}, refresh=False)
            bar.update(min(100, 100 * run.progress(steps, seconds)) - bar.n)
    _save_checkpoint(run, learner, steps, seconds)
    samples = {
        name: [
            course.next_batch(rng, pool, usable[name], course.size // 2) for _ in range(min(steps, _SAMPLES))
        ]
        for name, course in _COURSES.items()
    }
    export(learner.networks, run.out, samples)
    return steps


def _save_checkpoint(run: Run, learner: Learner, steps: int, seconds: float) -> None:
    state = {"weights": learner.weights(), "momentum": learner.momentum(), "steps": steps, "seconds": seconds}
    unfinished = run.out / f"{CHECKPOINT_FILE}.part"
    torch.save(state, unfinished)
    unfinished.replace(run.out / CHECKPOINT_FILE)


def _restore(run: Run, learner: Learner) -> tuple[int, float]:
    def resume(state: Any) -> tuple[int, float]:
        learner.load_weights(state["weights"])
        learner.load_momentum(state["momentum"])
        return state["steps"], state["seconds"]

    def start(weights: Any) -> tuple[int, float]:
        # Earlier releases have no network for slivers.
        shipped = torch.load(SHIPPED_MODEL / WEIGHTS_FILE, weights_only=True)
        learner.load_weights({"slivers": shipped["slivers"]} | weights)
        return 0, 0.0

    if run.resume:
        return _loaded(run.out / CHECKPOINT_FILE, resume)
    return _loaded(run.start_from / WEIGHTS_FILE, start) if run.start_from else (0, 0.0)


def _loaded(path: Path, use: Callable[[Any], tuple[int, float]]) -> tuple[int, float]:
    if not path.is_file():
        raise TrainingInputError(f"{path} does not exist")
    try:
        return use(torch.load(path, map_location="cpu", weights_only=True))
    except (pickle.UnpicklingError, RuntimeError, KeyError, EOFError, OSError, TypeError) as error:
        raise TrainingInputError(f"{path} is damaged, or was made for other networks") from error
