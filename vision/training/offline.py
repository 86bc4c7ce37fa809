"""Imports Ultralytics so that it stays off the network and out of the user's own settings."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image

_settings = Path(tempfile.mkdtemp(prefix="phase10-"))
atexit.register(shutil.rmtree, _settings, ignore_errors=True)
(_settings / "Ultralytics").mkdir()
(_settings / "Ultralytics" / "Arial.ttf").touch()  # Fetched if no file has this name.
os.environ.update(
    YOLO_OFFLINE="1",
    YOLO_AUTOINSTALL="false",
    YOLO_VERBOSE="false",
    YOLO_CONFIG_DIR=str(_settings),
    ORT_DISABLE_TELEMETRY="1",
)

_PILLOWS_OWN = Image.open

from ultralytics.cfg import get_cfg  # noqa: E402
from ultralytics.engine.exporter import Exporter  # noqa: E402
from ultralytics.models import YOLO  # noqa: E402
from ultralytics.nn.tasks import PoseModel  # noqa: E402
from ultralytics.utils.loss import v8PoseLoss  # noqa: E402

# Ultralytics replaces it with one that tries to install a package when a file is no picture.
Image.open = _PILLOWS_OWN

__all__ = ["YOLO", "Exporter", "PoseModel", "get_cfg", "v8PoseLoss"]
