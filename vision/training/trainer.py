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
from torch import Tensor
from tqdm import tqdm

from vision.training.classifier import (
    Classifier,
    ClassifierBatch,
    chances_of_truth,
    classifier_batch,
    classifier_loss,
)
from vision.training.detector import DetectorBatch, build_detector, detector_batch, detector_loss
from vision.training.export import WEIGHTS_FILE, export
from vision.training.inputs import TrainingInputError
from vision.training.optimiser import Optimiser
from vision.training.scenes.plans import Material, training_scene
from vision.training.scenes.scene import Scene

CHECKPOINT_FILE = "checkpoint.pt"

_DETECTOR_BATCH, _CLASSIFIER_BATCH = 14, 160
_POOL, _FIRST_SCENES, _NEW_SCENES_A_STEP = 1500, 24, 3
_CHECKPOINT_SECONDS = 60
_OWN_PHOTO_SHARE = 0.25
_CALIBRATED_ON = 160


class Learner:
    def __init__(self, rate: float) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.networks: dict[str, Any] = {"detector": build_detector(), "classifier": Classifier()}
        for network in self.networks.values():
            network.to(self.device, memory_format=torch.channels_last).train()
        self._optimisers = {name: Optimiser(network, rate) for name, network in self.networks.items()}
        self._detector_loss = detector_loss(self.networks["detector"])

    def teach_detector(self, batch: DetectorBatch, progress: float) -> dict[str, float]:
        tensors = self._on_device(batch.tensors)
        with self._fast_arithmetic():
            raw = self.networks["detector"](tensors["img"] / 255)
        answers = raw | {name: raw[name].float() for name in ("boxes", "scores", "kpts")}
        losses, parts = self._detector_loss(answers, tensors)
        self._optimisers["detector"].step(losses.sum() / len(batch.sources), progress)
        batch.note_false_alarms(*(answers[name].detach().cpu() for name in ("scores", "boxes", "kpts")))
        return {"find": float(parts["cls_loss"]), "aim": float(parts["pose_loss"])}

    def teach_classifier(self, crops: ClassifierBatch, progress: float) -> dict[str, float]:
        batch = self._on_device(crops.tensors)
        with self._fast_arithmetic():
            answers = self.networks["classifier"](batch["sharp"], batch["context"])
        losses = classifier_loss(answers, batch, self.networks["classifier"].usual_looks)
        self._optimisers["classifier"].step(torch.stack(list(losses.values())).sum(), progress)
        crops.note_learnt(chances_of_truth(answers, batch))
        return {
            name: losses[name].item() for name in ("is_mark", "rank", "colour", "places", "corner", "look")
        }

    def weights(self) -> dict[str, dict[str, Tensor]]:
        return {name: network.state_dict() for name, network in self.networks.items()}

    def load_weights(self, weights: dict[str, dict[str, Tensor]]) -> None:
        """Earlier releases lack some layers and the last rows of others. Those stay as they are."""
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
