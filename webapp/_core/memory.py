"""Hands freed memory back to the system."""

import ctypes
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_freed() -> None:
    """glibc keeps what earlier photos took, and the next large one would come on top of that."""
    if _trim:
        _trim(0)
