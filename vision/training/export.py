"""Writes a model folder: the networks for the reader, and the weights to train on from."""

import copy
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from vision.training.batch import Batch, Tensors
from vision.training.offline import Exporter
from vision.training.quantisation import quantise

WEIGHTS_FILE = "weights.pt"

_OPSET = 17


def export(networks: dict[str, Any], folder: Path, samples: dict[str, list[Batch]]) -> None:
    """`samples` stand for what each network will be shown."""
    folder.mkdir(parents=True, exist_ok=True)
    networks = {name: copy.deepcopy(network).cpu().eval() for name, network in networks.items()}
    weights = {name: _halved(network.state_dict()) for name, network in networks.items()}
    torch.save(weights, folder / WEIGHTS_FILE)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        for name, network in networks.items():
            path, is_detector = Path(scratch, f"{name}.onnx"), name == "detector"
            if is_detector:
                _export_detector(network, path)
            else:
                export_network(network, samples[name][0].inputs, path)
            quantise(
                path, [{key: one.numpy() for key, one in batch.inputs.items()} for batch in samples[name]]
            )
            save_compact(
                _taking_bytes(onnx.load(path)) if is_detector else onnx.load(path), folder / path.name
            )


def _export_detector(detector: Any, path: Path) -> None:
    detector.pt_path, detector.task = str(path.with_suffix(".pt")), "pose"
    options = {"format": "onnx", "imgsz": 256, "dynamic": True, "opset": _OPSET, "device": "cpu", "batch": 1}
    Exporter(overrides=options)(model=detector)


def export_network(network: nn.Module, inputs: Tensors, path: Path) -> None:
    """It takes any number of rows."""
    axes = {name: {0: "count"} for name in (*inputs, "answers")}
    options: Any = {"input_names": list(inputs), "output_names": ["answers"], "dynamic_axes": axes}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, tuple(inputs.values()), path, opset_version=_OPSET, dynamo=False, **options
        )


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


def save_compact(model: onnx.ModelProto, target: Path) -> None:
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
