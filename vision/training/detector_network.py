"""The Ultralytics pose model that finds marks, and its loss."""

from typing import Any

import torch
import yaml
from torch import Tensor, nn

from vision.recognition.networks import Kind
from vision.training.descriptions import described
from vision.training.offline import PoseModel, get_cfg, v8PoseLoss

_ANCHORS_FOR_A_MARK = 4


def build_detector() -> Any:
    layers = yaml.safe_load(described("models/detector.yaml").read_text(encoding="utf-8"))
    model: Any = PoseModel(layers, verbose=False)
    model.names = {kind.value: kind.name.lower() for kind in Kind}
    model.args = get_cfg(overrides={"box": 1.5, "cls": 1.0, "dfl": 0.0, "pose": 2.0})
    head = model.model[-1]
    # The score branch's own two convolutions would be a third of the work; the classifier checks every find.
    head.cv3[0] = nn.Sequential(head.cv3[0][-1])
    return model


def detector_loss(model: Any) -> Any:
    loss: Any = v8PoseLoss(model, tal_topk=_ANCHORS_FOR_A_MARK)
    loss.keypoint_loss = _distance_in_boxes
    return loss


def _distance_in_boxes(predicted: Tensor, true: Tensor, _shown: Tensor, area: Tensor) -> Tensor:
    """Ultralytics' own keypoint loss has no slope for a point that lies far outside the box."""
    squared = (predicted - true[..., :2]).square().sum(-1) / area
    return (torch.sqrt(squared + 1e-4) * squared.new_tensor((1.5, 1.0))).mean()
