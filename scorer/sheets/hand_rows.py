"""A table with a column of names: a row for each hand, as the app exports it, or for each final score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from scorer.games import MAX_PLAYERS
from scorer.reasons import Answers, Code, Reason
from scorer.sheets.cells import number_in, refusal
from scorer.sheets.headings import GAME, PLACE, TOTAL, columns, meaning, twins
from scorer.sheets.table import ROLES, Column, Layout, Record, Row, Scores, Table


def guess(table: Table, answers: Answers) -> None:
    found = columns(table.header.cells)
    if "layout" not in answers and _holds_final_scores(table, found):
        table.layout = Layout.FINALS
    roles = _final_roles(table, found) if table.layout is Layout.FINALS else _hand_roles(table, found)
    for place in table.places:
        why = Code.LEFT_SUMS if meaning(table.header.at(place)) == TOTAL else Code.LEFT_NO_SCORES
        role = roles.get(place, "")
        if (chosen := answers.get(f"column-{place}")) is not None:
            role, why = chosen, Code.LEFT_BY_CHOICE
        table.columns[place] = Column(role if role in ROLES[table.layout] else "", why=why)
    used = [column.role for column in table.columns.values() if column.role not in ("", GAME)]
    if len(set(used)) < len(used):
        table.problems.append(refusal(table.header.number, Reason(Code.SHEET_COLUMN_TWICE)))
    _guess_rows(table, answers)
    for record in table.rows:
        if record.width > table.header.width and f"column-{record.width - 1}" not in answers:
            table.problems.append(refusal(record.number, Reason(Code.SHEET_EXTRA_CELL)))
            break


def _holds_final_scores(table: Table, found: dict[str, int]) -> bool:
    """In each round somebody has 0 points, and at the end of a game nobody has."""
    counts_rounds = "round" in found and meaning(table.header.at(found["round"])) != GAME
    if counts_rounds or found.keys() & {"cards", "laid", "event"}:
        return False
    if "points" not in found:
        return TOTAL in map(meaning, table.header.cells)
    points = [number_in(record.at(found["points"])) for record in table.body]
    phases = {number_in(record.at(found.get("phase", -1))) for record in table.body} - {None}
    return 0 not in points or (bool(phases) and 1 not in phases and points.count(0) == 1)


def _hand_roles(table: Table, found: dict[str, int]) -> dict[int, str]:
    return {twin: role for role, place in found.items() for twin in twins(table.header.cells, place)}


def _final_roles(table: Table, found: dict[str, int]) -> dict[int, str]:
    roles = {
        place: "phase" if role == "completed" else role for place, role in _hand_roles(table, found).items()
    }
    for place, heading in table.header.filled.items():
        if meaning(heading) == GAME:
            roles[place] = GAME
    for role, stand_in in (("points", TOTAL), ("winner", PLACE)):
        places = [place for place, heading in table.header.filled.items() if meaning(heading) == stand_in]
        if places and role not in roles.values():
            roles[places[0]] = role
    return roles


def _places(table: Table) -> dict[str, int]:
    return {column.role: place for place, column in table.columns.items() if column.role not in ("", "date")}


def _guess_rows(table: Table, answers: Answers) -> None:
    places, earlier, in_totals = _places(table), list[int](), False
    for record in table.body:
        cells = record.named(places)
        label, points = cells.get("round", ""), number_in(cells.get("points", ""))
        in_totals = meaning(label) == TOTAL or (in_totals and not label)
        why = None
        if record.filled == table.header.filled or _is_remark(record, cells):
            why = Code.LEFT_NO_SCORES
        elif not label and meaning(cells.get("player", "")) == TOTAL and _is_sum(points, earlier):
            why = Code.LEFT_SUMS
        if chosen := answers.get(f"row-{record.number}"):
            why = Code.LEFT_BY_CHOICE if chosen == "out" else None
        if why:
            table.left_out[record.number] = why
        elif in_totals:
            table.totals.add(record.number)
        else:
            earlier.append(points or 0)


def _is_remark(record: Record, cells: dict[str, str]) -> bool:
    """Such as a line below the table. A lone name in a round is a missing hand, and no remark."""
    if cells.get("event") or (cells.get("player") and "round" in cells):
        return False
    return not any(cells.values()) or (len(record.filled) == 1 and number_in(cells.get("points", "")) is None)


def _is_sum(points: int | None, earlier: Sequence[int]) -> bool:
    """Of one round of three players or more, or of all rows. Else `Total` is somebody's name."""
    sums = [*accumulate(reversed(earlier[-MAX_PLAYERS:]))]
    return len(earlier) > 1 and (points in sums[2:] or points == sum(earlier))


def read(table: Table) -> Scores:
    places = _places(table)
    rows: list[Row] = []
    totals: list[Row] = []
    for record in table.rows:
        row = Row(record.number, **record.named(places))
        if record.number in table.totals:
            totals.append(row)
        else:
            rows.append(row)
            table.left_out |= {subtotal.number: Code.LEFT_SUMS for subtotal in totals}
            totals.clear()
    return Scores(rows if "round" in places else list(_counted(rows)), totals)


def _counted(rows: Sequence[Row]) -> Iterator[Row]:
    """A new round begins where a name comes again."""
    number, seen = 1, set[str]()
    for row in rows:
        if row.player.casefold() in seen:
            number, seen = number + 1, set()
        seen.add(row.player.casefold())
        yield replace(row, round=str(number))
