"""Names that people type: of players and of phase lists."""

import re
import unicodedata

from scorer.reasons import Code, RuleError

MAX_NAME = 40

_UNPRINTABLE = ("Cc", "Cs")
_DISRUPTIVE = re.compile("[\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
"""Marks that turn round the text after a name, and characters that XML forbids."""


def clean_name(text: str) -> str:
    """The name on one line, with single spaces and composed accents."""
    printable = "".join(" " if unicodedata.category(char) in _UNPRINTABLE else char for char in text)
    name = unicodedata.normalize("NFC", " ".join(printable.split()))
    if not name:
        raise RuleError(Code.NAME_EMPTY)
    if len(name) > MAX_NAME:
        raise RuleError(Code.NAME_TOO_LONG, most=MAX_NAME)
    # A stored name may have nothing else in it, and its game must still open.
    return " ".join(_DISRUPTIVE.sub("", name).split()) or "?"


def name_key(name: str) -> str:
    """Equal for two spellings of one name that differ in letter case only."""
    return clean_name(name).casefold()
