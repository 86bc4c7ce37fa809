"""Decoding, warping and running a network: one way on a computer, and another inside a browser."""

import sys

if sys.platform == "emscripten":
    from vision.backends import browser as backend
else:
    from vision.backends import native as backend

__all__ = ["backend"]
