"""Both networks with their optimisers: one training step, and the state that a checkpoint keeps."""

from typing import Any

import torch
from torch import Tensor

from vision.training.classifier_batches import ClassifierBatch
from vision.training.classifier_network import Classifier, chances_of_truth, classifier_loss
from vision.training.detector_batches import DetectorBatch
from vision.training.detector_network import build_detector, detector_loss
from vision.training.optimiser import Optimiser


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
