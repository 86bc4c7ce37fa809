"""Frames from a video file or a camera of this computer."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from vision.backends.native import opencv
from vision.geometry import Array

_LAST_FRAMES = 0.5
"""Seconds. A file's header gives its length only about."""


class VideoError(Exception):
    pass


def frames(source: Path | int, most_a_second: float) -> Iterator[tuple[Array, float]]:
    """Each as RGB, with its time in seconds. Raises `VideoError`, after all the frames that can be read."""
    cv2 = opencv()
    # OpenCV and its decoder would add lines of their own to the error.
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    capture = _opened(cv2, source)
    try:
        due = 0.0
        for at in _camera_times(capture) if isinstance(source, int) else _file_times(cv2, capture):
            if at >= due:
                due = at + 0.9 / most_a_second
                yield cv2.cvtColor(capture.retrieve()[1], cv2.COLOR_BGR2RGB), at
    finally:
        capture.release()


def _opened(cv2: Any, source: Path | int) -> Any:
    if isinstance(source, Path) and not source.is_file():
        raise VideoError("no such file")
    # An absolute path cannot pass for one of the decoder's network addresses.
    capture = cv2.VideoCapture(str(source.resolve()) if isinstance(source, Path) else source)
    if capture.isOpened():
        return capture
    if isinstance(source, Path):
        raise VideoError("not a video, or cut off or damaged")
    raise VideoError("no such camera, or it is in use or not allowed")


def _file_times(cv2: Any, capture: Any) -> Iterator[float]:
    at = None
    while capture.grab():
        yield (at := capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
    if at is None:
        raise VideoError("the video has no frame that can be read")
    rate = capture.get(cv2.CAP_PROP_FPS)
    if (length := (capture.get(cv2.CAP_PROP_FRAME_COUNT) - 1) / rate) > at + _LAST_FRAMES:
        raise VideoError(f"the video is cut off or damaged after {at:.1f} of {length:.1f} seconds")


def _camera_times(capture: Any) -> Iterator[float]:
    started = time.monotonic()
    while capture.grab():
        yield time.monotonic() - started
    raise VideoError("the camera has stopped sending pictures")
