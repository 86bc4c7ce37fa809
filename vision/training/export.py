"""Writes a model folder: the detector and the classifier for the reader, and the weights to train on from."""

import copy
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor

from vision.recognition.networks import CLASSIFIER_FILE, CROP, DETECTOR_FILE
from vision.training.classifier import classifier_batch
from vision.training.detector import detector_batch
from vision.training.offline import Exporter
from vision.training.quantisation import Samples, quantise
from vision.training.scenes.scene import Scene

WEIGHTS_FILE = "weights.pt"

OPSET = 17
_SAMPLED_AT_ONCE = 8


def export(networks: dict[str, Any], folder: Path, scenes: Sequence[Scene]) -> None:
    """`scenes` stand for what the networks will be shown."""
    folder.mkdir(parents=True, exist_ok=True)
    networks = {name: copy.deepcopy(network).cpu().eval() for name, network in networks.items()}
    weights = {name: _halved(network.state_dict()) for name, network in networks.items()}
    torch.save(weights, folder / WEIGHTS_FILE)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        views, crops = _samples(scenes)
        quantise(detector := _export_detector(networks["detector"], Path(scratch)), views)
        quantise(classifier := _export_classifier(networks["classifier"], Path(scratch)), crops)
        _save_compact(_taking_bytes(onnx.load(detector)), folder / DETECTOR_FILE)
        _save_compact(onnx.load(classifier), folder / CLASSIFIER_FILE)


def _samples(scenes: Sequence[Scene]) -> tuple[Samples, Samples]:
    rng, views, crops = Random("samples"), [], []
    for start in range(0, len(scenes), _SAMPLED_AT_ONCE):
        some = scenes[start : start + _SAMPLED_AT_ONCE]
        views.append({"images": (detector_batch(rng, some).tensors["img"] / 255).numpy()})
        batch = classifier_batch(rng, list(some) * 8).tensors
        crops.append({name: batch[name].numpy() for name in ("sharp", "context")})
    return views, crops


def _export_detector(detector: Any, scratch: Path) -> Path:
    detector.pt_path, detector.task = str(scratch / "detector.pt"), "pose"
    options = {"format": "onnx", "imgsz": 256, "dynamic": True, "opset": OPSET, "device": "cpu", "batch": 1}
    return Path(Exporter(overrides=options)(model=detector))


def _export_classifier(classifier: Any, scratch: Path) -> Path:
    path, crops = scratch / CLASSIFIER_FILE, torch.zeros(2, CROP, CROP, 3, dtype=torch.uint8)
    torch.onnx.export(
        classifier,
        (crops, crops.clone()),
        path,
        input_names=["sharp", "context"],
        output_names=["answers"],
        dynamic_axes={name: {0: "marks"} for name in ("sharp", "context", "answers")},
        opset_version=OPSET,
        dynamo=False,
    )
    return path


def _taking_bytes(detector: onnx.ModelProto) -> onnx.ModelProto:
    """Puts an input in front that takes RGB pixels as they lie in memory."""
    graph = detector.graph
    graph.initializer.append(numpy_helper.from_array(np.array(1 / 255, np.float32), "pixel_step"))
    graph.node.insert(0, helper.make_node("DequantizeLinear", ["pixels", "pixel_step"], ["shares"]))
    graph.node.insert(1, helper.make_node("Transpose", ["shares"], ["images"], perm=[0, 3, 1, 2]))
    shape: list[str | int] = ["batch", "height", "width", 3]
    graph.input[0].CopyFrom(helper.make_tensor_value_info("pixels", onnx.TensorProto.UINT8, shape))
    return detector


def _halved(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: tensor.half() if tensor.dim() > 1 else tensor for name, tensor in weights.items()}


def _save_compact(model: onnx.ModelProto, target: Path) -> None:
    """Stores the dense layers in 16 bits. ONNX Runtime widens them once, as it loads the file."""
    for tensor in model.graph.initializer:
        values = numpy_helper.to_array(tensor)
        if values.dtype == np.float32 and values.ndim > 1 and values.size > 1000:
            name, stored = tensor.name, f"{tensor.name}.half"
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), stored))
            model.graph.node.insert(0, helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT))
    # The exporter notes the date and its scratch folder here.
    del model.metadata_props[:]
    onnx.save(model, target)
