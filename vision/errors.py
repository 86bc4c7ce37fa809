"""Why a picture is refused, or there is no reader."""

from typing import Literal

MAX_BYTES = 64 * 1024 * 1024
MAX_PIXELS = 65_000_000
"""A phone's "64 MP" are 9248 by 6936."""
MAX_WEBP_PIXELS = 25_000_000
"""A phone's "24 MP" fit. Its decoder takes 20 bytes for each, and the app must stay under 1 GB."""
MAX_JPEG_PIXELS = 202_000_000
"""A JPEG decodes at up to an eighth of its size, unless it is progressive. "200 MP" reach 16384 by 12288."""

Cause = Literal["empty", "not-a-picture", "too-large", "too-many-pixels", "damaged"]
_MESSAGES: dict[Cause, str] = {
    "empty": "the file is empty",
    "not-a-picture": "not a JPEG, PNG, WebP, AVIF or HEIC picture",
    "too-large": f"the file is larger than {MAX_BYTES // 1024**2} MB",
    "too-many-pixels": (
        f"the picture has more than {MAX_PIXELS // 10**6} megapixels; "
        f"a JPEG that is not progressive may have {MAX_JPEG_PIXELS // 10**6}, "
        f"and a WebP only {MAX_WEBP_PIXELS // 10**6}"
    ),
    "damaged": "the picture is cut off or damaged",
}


class PhotoError(ValueError):
    def __init__(self, code: Cause) -> None:
        super().__init__(_MESSAGES[code])
        self.code = code


class ReaderUnavailableError(Exception):
    def __init__(self, code: Literal["no-opencv", "no-runtime", "no-model"], message: str) -> None:
        super().__init__(message)
        self.code = code
