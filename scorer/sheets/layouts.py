"""Finds the table among a file's rows, and guesses how it is laid out. An answer outranks each guess."""

from collections.abc import Sequence
from itertools import zip_longest

from scorer.reasons import Answers, Code, Reason, RuleError
from scorer.sheets import hand_rows, pads
from scorer.sheets.cells import could_be_points, is_score, number_in, refusal
from scorer.sheets.files import MOST_COLUMNS
from scorer.sheets.headings import TOTAL, columns, meaning, round_in
from scorer.sheets.table import Layout, Record, Table
from scorer.tenphase import LEAST_PLAYERS

_MOST_ROWS_ABOVE_HEADER = 200
_HEADER_REACH = 4
"""How far above a pad's first scores its names may stand."""
_SAMPLE = 30


def read_table(records: Sequence[Record], answers: Answers) -> Table:
    if not records:
        raise RuleError(Code.SHEET_EMPTY)
    layout, at = find_header(records) or (Layout.HANDS, _most_like_header(records))
    at = next((own for own, record in enumerate(records) if str(record.number) == answers.get("header")), at)
    if answers.get("layout") in tuple(Layout):
        layout = Layout(answers["layout"])
    table = Table(layout, [*records[:at]], records[at], [*records[at + 1 :]])
    if layout is Layout.TURNED:
        _turn(table)
    (hand_rows if layout in (Layout.HANDS, Layout.FINALS) else pads).guess(table, answers)
    if not table.body:
        table.problems.insert(0, RuleError(Code.SHEET_EMPTY))
    elif lack := _lack(table, answers):
        table.problems.insert(0, lack)
    return table


def find_header(records: Sequence[Record]) -> tuple[Layout, int] | None:
    """The first row that begins a table."""
    for at, record in enumerate(records[: _MOST_ROWS_ABOVE_HEADER + 1]):
        below, found = records[at + 1 : at + _SAMPLE], columns(record.cells)
        names = [one.at(found["player"]) for one in below] if "player" in found else None
        lists_names = names is not None and not could_be_points(names, share=0.75)
        has_hands = "cards" in found or "points" in found
        if lists_names and has_hands and "round" in found:
            return Layout.HANDS, at
        if below and _name_column(record, below[0]) is not None:
            return Layout.TURNED, at
        if lists_names and (has_hands or TOTAL in map(meaning, record.cells)):
            return Layout.HANDS, at
        if (header := _names_above(records, at)) is not None:
            return Layout.PAD, header
    return None


def _names_above(records: Sequence[Record], at: int) -> int | None:
    """If this row has scores: the nearest of the rows that have the most words above them."""
    scores = {place: cell for place, cell in records[at].filled.items() if is_score(cell)}
    if len(scores) < LEAST_PLAYERS or all(map(str.isalpha, scores.values())):
        return None
    words = {
        above: sum(any(not char.isdigit() and char not in " .,-" for char in cells[place]) for place in both)
        for above in reversed(range(max(0, at - _HEADER_REACH), at))
        if (both := (cells := records[above].filled).keys() & scores.keys())
    }
    best = max(words, key=words.__getitem__, default=None)
    return best if best is not None and words[best] >= LEAST_PLAYERS else None


def _round_places(header: Record) -> list[int]:
    """Empty unless it counts the rounds from 1 on. A lone `1` is not enough."""
    rounds = {place: found for place, cell in header.filled.items() if (found := round_in(cell))}
    numbers = {number for number, _ in rounds.values()}
    counts = numbers == {*range(1, len(numbers) + 1)} and len(set(rounds.values())) == len(rounds)
    lone = len(rounds) == 1 and number_in(header.at(min(rounds))) is not None
    return [*rounds] if counts and not lone else []


def _name_column(header: Record, below: Record) -> int | None:
    """Where the names stand, if the header counts rounds and a name and a score follow."""
    rounds = _round_places(header)
    if not any(is_score(below.at(place)) for place in rounds):
        return None
    places = [columns(header.cells).get("player", 0), *range(rounds[0])]
    names = (place for place in places if any(map(str.isalpha, below.at(place))) and place not in rounds)
    return next(names, None)


def _turn(table: Table) -> None:
    records = [table.header, *table.body]
    if len(records) > MOST_COLUMNS:
        raise RuleError(Code.SHEET_TOO_LONG, most=MOST_COLUMNS)
    names = _name_column(table.header, records[:2][-1]) or min(records[:2][-1].filled)
    cells = zip_longest(*(record.cells for record in records), fillvalue="")
    turned = [Record(number, [*own]) for number, own in enumerate(cells, 1)]
    table.header = turned.pop(names)
    table.body = [record for record in turned if record.filled]
    table.turned_rows = [record.number for record in records]


def _most_like_header(records: Sequence[Record]) -> int:
    known = [len(columns(record.cells)) for record in records[:_MOST_ROWS_ABOVE_HEADER]]
    return known.index(max(known))


def _lack(table: Table, answers: Answers) -> RuleError | None:
    """The column without which the table cannot be read."""
    roles = [column.role for column in table.columns.values()]
    if table.layout in (Layout.HANDS, Layout.FINALS):
        has_names, has_scores = "player" in roles, "points" in roles or "cards" in roles
    elif table.layout is Layout.TURNED or "layout" in answers:
        return None
    else:
        found = columns(table.header.cells)
        has_scores = "player" not in found or table.columns[found["player"]].role != ""
        has_names = not (_round_places(table.header)[1:] or ("points" in found and roles.count("points") < 2))
    if has_names == has_scores:
        return None if has_names else RuleError(Code.SHEET_NO_HEADER)
    return refusal(
        table.header.number, Reason(Code.SHEET_LACKS_POINTS if has_names else Code.SHEET_LACKS_PLAYER)
    )
