"""Single cells, as people and spreadsheets fill them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache

from scorer.cards import Key
from scorer.reasons import Code, Query, Reason, RuleError
from scorer.tenphase import OUT, Held

DASHES = ("-", "–", "—")

_YES = {"yes", "y", "true", "t", "1", "x", "✓", "ja", "j", "wahr", "oui", "o", "vrai"}
_NO = {"no", "n", "false", "f", "0", "nein", "falsch", "non", "faux"}
_OUT = {"out", "aus", "raus", "sorti", "sortie"}
# A spreadsheet would turn 1-9 and 10-12 into dates.
_KEY_WORDS = {Key.LOW: "low", Key.HIGH: "high"}
_WORD_KEYS = {word: key.value for key, word in _KEY_WORDS.items()}
# Three zeros could be thousands, so they are refused.
_WHOLE = re.compile(r"\+?[0-9]{1,9}(\.00?)?|[0-9](\.[0-9]{1,15})?[Ee]\+?0?[0-9]")
_SCORE = re.compile(r"(?P<points>[^\s/(✓]+)\s*(?:[/(]\s*(?P<phase>[0-9]+)\)?)?[\s/]*(?P<laid>\D*)")
_PRINTED_PHASES = re.compile(r"1\D+2\D+3\D+4.*")
_LONGEST_SCORE = 40
_FIVES = frozenset(range(0, 10_000, 5))


def refusal(row: int, cause: Reason) -> RuleError:
    return RuleError(Code.SHEET_ROW, row=row, cause=cause)


@contextmanager
def in_row(row: int) -> Iterator[None]:
    try:
        yield
    except Query as query:
        raise Query(refusal(row, query.reason).reason, *query.choices, details=query.details) from None
    except RuleError as error:
        raise refusal(row, error.reason) from None


def whole(text: str, column: str) -> int:
    if (number := number_in(text)) is None:
        raise RuleError(Code.SHEET_NUMBER, column=column, text=text)
    return number


def number_in(text: str) -> int | None:
    plain = unicodedata.normalize("NFKC", text).replace(",", ".")
    number = Decimal(plain) if _WHOLE.fullmatch(plain) else None
    return int(number) if number is not None and number == int(number) else None


def means_out(text: str) -> bool:
    return text.lower().rstrip(".!") in _OUT


def says_yes_or_no(text: str) -> bool:
    return text.lower() in _YES | _NO


def yes_or_no(text: str, column: str) -> bool:
    if not says_yes_or_no(text):
        raise RuleError(Code.SHEET_YES_NO, column=column, text=text)
    return text.lower() in _YES


@lru_cache(maxsize=4096)
def score_fields(text: str) -> Mapping[str, str] | None:
    """Reads a pad's cell: `25`, `25/3` with the phase, `60/yes` for laid, and `out` or a dash for 0."""
    if len(text) > _LONGEST_SCORE or not (cell := _SCORE.fullmatch(unicodedata.normalize("NFKC", text))):
        return None
    points = 0 if cell["points"] in DASHES or means_out(cell["points"]) else number_in(cell["points"])
    if points is None or (cell["laid"] and not says_yes_or_no(cell["laid"])):
        return None
    return {field: value for field, value in cell.groupdict().items() if value} | {"points": str(points)}


def is_score(text: str) -> bool:
    return score_fields(text) is not None


def points_in(text: str) -> int | None:
    return int(fields["points"]) if (fields := score_fields(text)) else None


def is_meant_as_score(text: str) -> bool:
    """Whether it is a score, or a garbled one such as the `25-Mar` that a spreadsheet makes of `25/3`."""
    return is_score(text) or (text.lstrip("-+")[:1].isdigit() and not _PRINTED_PHASES.match(text))


def could_be_points(cells: Sequence[str], share: float) -> bool:
    """Whether so many of the filled cells are in fives, as the points of every printed deck are."""
    points = [points_in(cell) for cell in cells if cell]
    return bool(points) and sum(one in _FIVES for one in points) >= share * len(points)


def read_held(text: str) -> Held:
    words = re.findall(r"[^\s,;/]+", unicodedata.normalize("NFKC", text).rstrip(".!"))
    if any(map(means_out, words)):
        if words[1:]:
            raise RuleError(Code.UNKNOWN_CARD, text=text)
        return OUT
    if (number := number_in(text)) is not None:
        return Held.parse(str(number))
    return Held.parse(" ".join(_WORD_KEYS.get(word.lower(), word) for word in words))


def write_held(held: Held) -> str:
    words = (_KEY_WORDS[item] if isinstance(item, Key) else str(item) for item in held.items)
    return "out" if held.out else " ".join(words)


def write_name(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading `=1+1` as a formula, or `007` as a number."""
    return name if name[0].isalpha() else f"'{name}"


def read_name(text: str) -> str:
    return text[1:] if text.startswith("'") and not text[1:2].isalpha() else text
