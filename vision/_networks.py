"""Runs the two exported networks."""

import os
from pathlib import Path

import numpy as np

from vision._contract import CLASSIFIER_FILE, CROP, DETECTOR_FILE, HEADS
from vision._errors import ReaderUnavailableError
from vision._geometry import Array

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Only read on import.

import onnxruntime

_CROPS_AT_ONCE = 32
"""Small batches stay in the CPU's cache, and bound the memory."""


class Networks:
    def __init__(self, folder: Path, most_threads: int = 4) -> None:
        threads = min(os.cpu_count() or 1, most_threads)
        try:
            self._detector = _session(folder / DETECTOR_FILE, threads)
            self._classifier = _session(folder / CLASSIFIER_FILE, threads)
            blank = np.zeros((1, CROP, CROP, 3), np.uint8)
            self.detect(np.zeros((384, 512, 3), np.uint8))
            self.classify(blank, blank)["spread"].reshape(1, 2)
        except Exception as error:  # ONNX Runtime's errors share no other base class.
            missing = [name for name in (DETECTOR_FILE, CLASSIFIER_FILE) if not (folder / name).is_file()]
            cause = f"has no {missing[0]}" if missing else "is damaged, or was made for another version"
            raise ReaderUnavailableError("no-model", f"the model in {folder} {cause}") from error

    def detect(self, pixels: Array) -> Array:
        """A row for each cell: its box, the scores for index and centre, and the two keypoints."""
        planes = np.multiply(pixels.transpose(2, 0, 1)[None], np.float32(1 / 255), order="C")
        return np.asarray(self._detector.run(None, {"images": planes})[0][0].T)

    def classify(self, sharp: Array, context: Array) -> dict[str, Array]:
        batches = [slice(start, start + _CROPS_AT_ONCE) for start in range(0, len(sharp), _CROPS_AT_ONCE)]
        answers = np.concatenate(
            [
                self._classifier.run(None, {"sharp": sharp[part], "context": context[part]})[0]
                for part in batches
            ]
        )
        ends = np.cumsum(list(HEADS.values()))
        return dict(zip(HEADS, np.split(answers.astype(float), ends[:-1], axis=1), strict=True))


def _session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = threads
    # Spinning threads would take the CPU from the scoreboard, and from each other's network.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = False  # It would keep a table's 60 MB for good.
    return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
