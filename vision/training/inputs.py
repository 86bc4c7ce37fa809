"""Reads what training is given: folders of pictures, and the description files in `datasets/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from vision.geometry import Array
from vision.photo import Photo, PhotoError

_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".avif", ".heic"}

_HERE = Path(__file__).parent


class TrainingInputError(ValueError):
    """A folder or checkpoint cannot be trained on. The message names the cause."""


def picture_files(folder: Path) -> list[Path]:
    files = sorted(
        path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES and path.name[0] != "."
    )
    if not files:
        raise TrainingInputError(f"{folder} holds no pictures")
    return files


def read_picture(path: Path, longest: int = 1024) -> Array:
    try:
        return Photo.from_file(path).pixels(longest)
    except PhotoError as error:
        raise TrainingInputError(f"{path}: {error}") from error


def described(name: str) -> Path:
    """A wheel has these files beside this module; a checkout has them at its root."""
    packaged = _HERE / "_described" / name
    return packaged if packaged.exists() else _HERE.parents[1] / name


@cache
def description(name: str) -> dict[str, Any]:
    return tomllib.loads(described(f"datasets/{name}.toml").read_text(encoding="utf-8"))
