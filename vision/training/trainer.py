"""A training run: draws scenes, teaches both networks in turn, keeps a checkpoint, and exports."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import cv2
import torch
from tqdm import tqdm

from vision.training.classifier_batches import classifier_batch
from vision.training.detector_batches import detector_batch
from vision.training.export import WEIGHTS_FILE, export
from vision.training.learner import Learner
from vision.training.picture_folders import TrainingInputError
from vision.training.scenes.plans import Material, training_scene
from vision.training.scenes.scene import Scene

CHECKPOINT_FILE = "checkpoint.pt"

_DETECTOR_BATCH, _CLASSIFIER_BATCH = 14, 160
_POOL, _FIRST_SCENES, _NEW_SCENES_A_STEP = 1500, 24, 3
_CHECKPOINT_SECONDS = 60
_OWN_PHOTO_SHARE = 0.25
_CALIBRATED_ON = 160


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

    def progress(self, steps: int, seconds: float) -> float:
        return steps / self.steps if self.steps else seconds / (60 * self.minutes)


def train(run: Run, material: Material, photos: Sequence[Scene] = ()) -> int:
    """Returns the number of steps taken."""
    torch.manual_seed(run.seed)
    # The two networks learn side by side, which uses two cores better than splitting each layer does.
    torch.set_num_threads(max(1, run.threads // 2))
    cv2.setNumThreads(1)
    run.out.mkdir(parents=True, exist_ok=True)
    learner = Learner(run.rate)
    steps, seconds = _restore(run, learner)
    rng = Random(f"{run.seed} {steps}")
    pool = deque((training_scene(rng, material) for _ in range(_FIRST_SCENES)), maxlen=_POOL)
    fully_known = [photo for photo in photos if photo.complete]
    losses: dict[str, float] = {}
    started, saved = time.monotonic() - seconds, seconds
    bar = tqdm(total=100, bar_format="{l_bar}{bar:20}| {elapsed}{postfix}", mininterval=5)
    with (
        bar,
        ThreadPoolExecutor(
            1, initializer=torch.set_num_threads, initargs=(torch.get_num_threads(),)
        ) as beside,
    ):
        while (progress := run.progress(steps, seconds)) < 1:
            crops = classifier_batch(rng, _pick(rng, pool, photos, _CLASSIFIER_BATCH))
            views = detector_batch(rng, _pick(rng, pool, fully_known, _DETECTOR_BATCH))
            detector = beside.submit(learner.teach_detector, views, progress)
            drawing = beside.submit(
                pool.extend, (training_scene(rng, material) for _ in range(_NEW_SCENES_A_STEP))
            )
            if run.threads == 1:
                drawing.result()
            latest = learner.teach_classifier(crops, progress)
            drawing.result()
            latest |= detector.result()
            losses = {name: 0.98 * losses.get(name, loss) + 0.02 * loss for name, loss in latest.items()}
            steps, seconds = steps + 1, time.monotonic() - started
            if seconds - saved > _CHECKPOINT_SECONDS:
                _save_checkpoint(run, learner, steps, saved := seconds)
            bar.set_postfix(losses | {"step": str(steps)}, refresh=False)
            bar.update(min(100, 100 * run.progress(steps, seconds)) - bar.n)
    _save_checkpoint(run, learner, steps, seconds)
    export(learner.networks, run.out, _pick(rng, pool, photos, min(len(pool), _CALIBRATED_ON)))
    return steps


def _pick(rng: Random, drawn: Sequence[Scene], photos: Sequence[Scene], count: int) -> list[Scene]:
    """Drawn scenes stay the larger part, so that learning a new deck does not unlearn the others."""
    own = rng.choices(photos, k=round(count * _OWN_PHOTO_SHARE)) if photos else []
    return own + rng.choices(drawn, k=count - len(own))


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
        learner.load_weights(weights)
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
