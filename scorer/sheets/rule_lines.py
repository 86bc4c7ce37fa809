"""The lines `rule,NAME,VALUE`, which carry a game's identity and date, its rules, and its handicaps."""

import re
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any
from uuid import UUID

from scorer.editions import DEFAULT_EDITION, Edition, edition_named
from scorer.names import clean_name, name_key
from scorer.phases import READY_LISTS, Phase, PhaseList
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.sheets.cells import in_row, read_name, whole, write_name, yes_or_no
from scorer.sheets.files import RULE, RuleLine
from scorer.tenphase import Entry, Game, Handicap, Join, Only, Rules
from scorer.tenphase.players import arrival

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
    """Reads dates, by default in local time. One that shows the order of day and month sets it for all."""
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
    """The lines for the game's uid and times, less a time from a clock that was never set."""
    if origin.uid:
        yield RULE, "game", origin.uid
    for name, seconds in (("date", origin.began), ("until", origin.ended)):
        if seconds and (moment := datetime.fromtimestamp(seconds, UTC)).year in _YEARS:
            yield RULE, name, moment.astimezone().isoformat(timespec="seconds")


# Rules and handicaps

VERSION = 1

_NUMBERS = ("phases", "finishers", "stake", "forfeit", "mercy")
_SWITCHES = {"fixed-rounds": "fixed_rounds", "floating": "floating", "no-points": "no_points"}
_HOUSE_SWITCHES = {"runs-wrap": "runs_wrap", "any-order": "free_order", "ordinary-cards": "ordinary_cards"}
_POINTS = {f"points-{kind}": kind for kind in asdict(DEFAULT_EDITION.points)}
_AS_ENTERED = "as-entered"
_UNNAMED_LIST = "?"
_WHO, _HEAD_START, _LIST, _PHASE = HANDICAP_LINES = ("handicap", "head-start", "easier-list", "easier-phase")


def read_rules(lines: Iterable[RuleLine], chosen: Mapping[str, object]) -> tuple[Rules, bool]:
    """The rules, where `chosen` outranks the sheet, and whether open questions are to be kept."""
    options: dict[str, Any] = {}
    phases: list[Phase] = []
    house_rules: list[RuleLine] = []
    list_name, list_row, as_entered = _UNNAMED_LIST, 0, False
    for line in lines:
        name = line.name
        with in_row(line.number):
            if name == "list":
                list_name, list_row = read_name(line.value), line.number
            elif name == "list-phase":
                phases.append(Phase.parse(line.value))
                list_row = list_row or line.number
            elif name == _AS_ENTERED:
                as_entered = yes_or_no(line.value, name)
            elif name in _HOUSE_SWITCHES or name in _POINTS:
                house_rules.append(line)
            elif name not in (*ORIGIN_LINES, *HANDICAP_LINES):
                options |= _option(name, line.value)
    if list_row:
        with in_row(list_row):
            options["own_list"] = PhaseList(list_name, tuple(phases))
    options.update(chosen)
    for line in house_rules:
        with in_row(line.number):
            options["edition"] = _amended(options.get("edition", DEFAULT_EDITION), line.name, line.value)
    return Rules(**options), as_entered


def left_open(lines: Iterable[RuleLine], offered: Mapping[str, object]) -> dict[str, object]:
    """Those of the offered fields of `Rules` that the sheet does not name. An export names them all."""
    named = {line.name.replace("-", "_") for line in lines}
    return {} if "version" in named else {name: offered[name] for name in offered if name not in named}


def _option(name: str, value: str) -> dict[str, object]:
    if name == "version":
        if whole(value, name) > VERSION:
            raise RuleError(Code.DATA_NEWER)
        return {}
    if name == "edition":
        return {"edition": edition_named(value)}
    if name == "only" and value.lower() in tuple(Only):
        return {"only": Only(value.lower())}
    if name in _NUMBERS:
        return {name: whole(value, name)}
    if name in _SWITCHES:
        return {_SWITCHES[name]: yes_or_no(value, name)}
    raise RuleError(Code.SHEET_RULE, text=f"{name} {value}".strip())


def _amended(edition: Edition, name: str, value: str) -> Edition:
    if name in _POINTS:
        return replace(edition, points=replace(edition.points, **{_POINTS[name]: whole(value, name)}))
    switch: dict[str, Any] = {_HOUSE_SWITCHES[name]: yes_or_no(value, name)}
    return replace(edition, **switch)


def _house_rules(edition: Edition) -> Iterator[tuple[str, object]]:
    # Points that are only our guess may be corrected in a later release, which must not change this game.
    if edition.points != edition.printed.points or not edition.points_known:
        yield from ((name, getattr(edition.points, kind)) for name, kind in _POINTS.items())
    for name, option in _HOUSE_SWITCHES.items():
        if getattr(edition, option) != getattr(edition.printed, option):
            yield name, "yes" if getattr(edition, option) else "no"


def write_rules(rules: Rules, as_entered: bool) -> Iterator[tuple[str, str, object]]:
    usual = Rules()
    yield RULE, "version", VERSION
    yield RULE, "edition", rules.edition.id
    yield from ((RULE, name, value) for name, value in _house_rules(rules.edition))
    for name in ("only", *_NUMBERS):
        if getattr(rules, name) != getattr(usual, name):
            yield RULE, name, getattr(rules, name)
    for name, option in _SWITCHES.items():
        if getattr(rules, option):
            yield RULE, name, "yes"
    if rules.own_list:
        yield RULE, "list", write_name(rules.own_list.name)
        for phase in rules.own_list.phases:
            yield RULE, "list-phase", phase
    if as_entered:
        yield RULE, _AS_ENTERED, "yes"


def with_handicaps(entries: Iterable[Entry], lines: Iterable[RuleLine], rules: Rules) -> list[Entry]:
    """The entries, with each handicap of the sheet on its player's first seat."""
    eased = list(entries)
    for who, *details in _by_player(lines):
        handicap = _handicap(details, rules)
        with in_row(who.number):
            name = clean_name(read_name(who.value))
            for at, entry in enumerate(eased):
                if isinstance(entry, Join) and name_key(entry.name) == name_key(name):
                    eased[at] = replace(entry, handicap=handicap)
                    break
            else:
                raise RuleError(Code.SHEET_HANDICAP_STRANGER, name=name)
    return eased


def _by_player(lines: Iterable[RuleLine]) -> Iterable[list[RuleLine]]:
    blocks: dict[str, list[RuleLine]] = {}
    block = None
    for line in (line for line in lines if line.name in HANDICAP_LINES):
        with in_row(line.number):
            if line.name == _WHO:
                block = blocks.setdefault(name_key(read_name(line.value)), [line])
            elif block is None:
                raise RuleError(Code.SHEET_HANDICAP_WHOSE, text=line.name)
            else:
                block.append(line)
    return blocks.values()


def _handicap(lines: Sequence[RuleLine], rules: Rules) -> Handicap:
    handicap, title, row = Handicap(), _UNNAMED_LIST, 0
    phases: list[Phase] = []
    for line in lines:
        with in_row(line.number):
            if line.name == _HEAD_START:
                handicap = Handicap(whole(line.value, line.name))
                handicap.require_fit(rules)
            elif line.name == _LIST:
                title, row = read_name(line.value), line.number
            else:
                phases.append(Phase.parse(line.value))
                row = row or line.number
    with in_row(row):
        listed = tuple(phases) or READY_LISTS.get(title.lower(), ())
        return replace(handicap, own_list=PhaseList(title, listed)) if row else handicap


def write_handicaps(game: Game) -> Iterator[tuple[str, str, object]]:
    """The lines for the handicaps that players started with. A later one is an event."""
    for join in (arrival(game, player.id) for player in game.players if player.helped):
        if join.handicap:
            yield RULE, _WHO, write_name(join.name)
        if join.handicap.head_start:
            yield RULE, _HEAD_START, join.handicap.head_start
        if own_list := join.handicap.own_list:
            yield RULE, _LIST, write_name(own_list.name)
            yield from ((RULE, _PHASE, phase) for phase in own_list.phases)
