"""Which game a sheet is, and when it was played."""

import re
import time
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from uuid import UUID

from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.sheets.cells import in_row
from scorer.sheets.files import RULE, RuleLine

ORIGIN_LINES = ("game", "date", "until")

_YEARS = range(1971, 3000)
"""What every system can turn into local time."""
_LONGEST_DATE = 60


@dataclass(frozen=True)
class Origin:
    uid: str | None = None
    began: float | None = None
    ended: float | None = None
    """The time of the last entry."""


def read_times(texts: Iterable[str], answers: Answers) -> Iterator[float]:
    """Local time unless one names a zone. If any shows whether days or months come first, all follow it."""
    readings = [(text, _parse(text, day_first=True), _parse(text, day_first=False)) for text in texts]
    shown = {
        "day" if moment.day == int(first[0]) else "month"
        for text, moment, other in readings
        if moment and moment == other and moment.day != moment.month and (first := re.match(r"\d\d?\b", text))
    }
    order = answers.get("dates") or (shown.pop() if len(shown) == 1 else None)
    for text, day_first, month_first in readings:
        if not (day_first and month_first):
            raise RuleError(Code.SHEET_DATE, text=text)
        if day_first != month_first and not order:
            choices = (Code.ANSWER_DAY_FIRST, "day"), (Code.ANSWER_MONTH_FIRST, "month")
            options = ((Reason(code), {"dates": word}) for code, word in choices)
            raise Query(Reason(Code.SHEET_DATE_ORDER, {"text": text}), *options)
        yield (month_first if order == "month" else day_first).timestamp()


def read_time(text: str) -> float:
    return next(read_times([text], {}))


def _parse(text: str, day_first: bool) -> datetime | None:
    """A date with no time is at noon, which is the same day in most zones."""
    from dateutil import parser  # It takes as long to import as the rules.

    if re.fullmatch(r"[3-5][0-9]{4}", text):  # A spreadsheet's count of days.
        return datetime(1899, 12, 30, 12) + timedelta(int(text))
    # A year in front is followed by the month, and dots follow the day.
    day_first = not text[:4].isdigit() and (day_first or bool(re.match(r"\d\d?\.", text)))
    try:
        with warnings.catch_warnings(action="ignore"):  # Of zones that it does not know.
            one, other = (
                parser.parse(
                    text[:_LONGEST_DATE], default=datetime(2000 + step, step, step, 12), dayfirst=day_first
                )
                for step in (1, 2)
            )
        # What the text leaves out, the parser takes from the default.
        return one if one == other and one.year in _YEARS and one.timestamp() else None
    except (ValueError, ArithmeticError):
        return None


def require_past(seconds: float) -> None:
    if (day := date.fromtimestamp(seconds)) > date.fromtimestamp(time.time()):
        raise RuleError(Code.DATE_FUTURE, text=day.isoformat())


def read_origin(lines: Iterable[RuleLine], answers: Answers) -> Origin:
    uid, times = None, dict[str, float]()
    for line in lines:
        with in_row(line.number):
            if line.name == "game":
                uid = _read_uid(line.value)
            elif line.name in ORIGIN_LINES:
                times[line.name] = next(read_times([line.value], answers))
    return Origin(uid, times.get("date") or times.get("until"), times.get("until"))


def _read_uid(text: str) -> str:
    try:
        return str(UUID(text))
    except ValueError:
        raise RuleError(Code.SHEET_RULE, text=f"game {text}") from None


def write_origin(origin: Origin) -> Iterator[tuple[str, str, str]]:
    """Without the times of a computer whose clock was never set."""
    if origin.uid:
        yield RULE, "game", origin.uid
    for name, seconds in (("date", origin.began), ("until", origin.ended)):
        if seconds and (moment := datetime.fromtimestamp(seconds, UTC)).year in _YEARS:
            yield RULE, name, moment.astimezone().isoformat(timespec="seconds")
