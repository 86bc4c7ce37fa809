"""A table with a column for each player, or several: `Ann`, or `Ann Score` and `Ann Phase`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise

from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.sheets.cells import (
    DASHES,
    could_be_points,
    is_meant_as_score,
    number_in,
    points_in,
    read_name,
    refusal,
    score_fields,
)
from scorer.sheets.headings import GAME, PAD_FIELDS, TOTAL, meaning, player_in, round_in
from scorer.sheets.table import ROLES, Column, Layout, Record, Row, Scores, Table
from scorer.tenphase import MAX_ROUNDS

_DATE = re.compile(r"\d{1,4}([./-])\w{1,3}\1\d{2,4}\b.*")
_COUNTS_OTHER_THINGS = re.compile("phase|win|round|runde|manche|sieg", re.IGNORECASE)
_ROWS_THAT_PROVE_A_SUM = 3
_MOST_ROWS_A_ROUND = 3
"""With its subtotals and phases."""


def guess(table: Table, answers: Answers) -> None:
    """Gives each column and row its role. A column of numbers is a player unless its values say otherwise."""
    scored = (
        record
        for record in table.body
        if sum(map(is_meant_as_score, record.filled.values())) > 1
        and answers.get(f"row-{record.number}") != "out"
    )
    lines = [*islice(scored, MAX_ROUNDS)]
    lines = [line for line in lines if not _label(table, line)] or lines[:1]
    _guess_columns(table, lines, answers)
    if table.layout is Layout.PAD and "layout" not in answers:
        _rounds_or_games(table, lines)
    if table.layout is not Layout.GAMES and len(table.body) > _MOST_ROWS_A_ROUND * MAX_ROUNDS:
        raise RuleError(Code.TOO_MANY_ROUNDS, most=MAX_ROUNDS)
    for place, column in table.columns.items():
        if column.role not in ROLES[table.layout]:
            role = GAME if column.role == "round" else ""
            table.columns[place] = Column(role, why=column.why)
    _guess_rows(table, answers)
    if table.layout is not Layout.GAMES:
        _guess_totals(table, answers)
        _guess_running(table, answers)


def _label(table: Table, record: Record) -> str:
    """The meaning of the word that begins a row which is no round, such as `Total` or `Place`."""
    place, text = next(iter(record.filled.items()))
    if text in (names := table.header.filled.values()) and all(
        one.at(place) in names for one in table.body[:2]
    ):
        return ""  # The column names the dealer or the winner.
    if found := round_in(text):
        twin = (
            table.turned_rows
            and found[1] != "points"
            and any(round_in(one.at(place)) == (found[0], "points") for one in table.body)
        )
        return found[1] if twin else ""
    if is_meant_as_score(text):
        return ""
    if (word := meaning(text)) in (TOTAL, "points"):
        return "aside" if _COUNTS_OTHER_THINGS.search(text) else TOTAL
    return word or ("aside" if table.turned_rows and place == 0 else "")


def _guess_columns(table: Table, lines: Sequence[Record], answers: Answers) -> None:
    headings, name = dict(_headings(table)), ""
    labelled = any(field == "points" and own for own, field in headings.values())
    for place, (own, field) in headings.items():
        heading = table.header.at(place)
        values = [line.at(place) for line in lines if line.at(place)]
        column = Column(_role(table, place, own, field, values, labelled))
        if field == TOTAL and column.role == "points":
            column = (
                _sum_or_player(table, place, lines, answers) if not own or labelled or own == name else column
            )
        if (chosen := answers.get(f"column-{place}")) is not None:
            column = Column(chosen, why=Code.LEFT_BY_CHOICE)
        if column.role == "points":
            name = own or read_name(heading)
            if field and not own and chosen is None:
                table.remarks.append(Reason(Code.SHEET_TAKEN_AS_PLAYER, {"text": heading}))
        if column.role in PAD_FIELDS:
            column = replace(column, name=own or name) if own or name or column.role == "points" else Column()
        table.columns[place] = column


def _headings(table: Table) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each column's name and meaning, as far as it states them. The names may have a row of their own."""
    repeated = (cell for cell, times in Counter(table.header.cells).items() if times > 1)
    two_rows = table.above and not table.turned_rows and "points" in map(meaning, repeated)
    names, name = table.above.pop() if two_rows else Record(0, []), ""
    for place in table.places:
        heading, name = table.header.at(place), read_name(names.at(place)) or name
        field = meaning(heading)
        if name and field in (*PAD_FIELDS, TOTAL):
            yield place, (name, field)
        else:
            yield place, ((field in ("", TOTAL) or "(" in heading) and player_in(heading)) or ("", field)


def _role(table: Table, place: int, own: str, field: str, values: Sequence[str], labelled: bool) -> str:
    """`labelled`: other headings say `Score`, so a bare one needs values that speak for a player."""
    heading, roles = table.header.at(place), [column.role for column in table.columns.values()]
    if table.turned_rows and place == 0:
        return "round"
    if not values:
        return ""
    if own:
        return "points" if field == TOTAL else field
    if (not any(roles) or field in ("round", GAME)) and "round" not in roles and _counts_rounds(values):
        return "round"
    repeated = table.header.cells.count(heading) > 1
    if field in ("phase", "laid", "completed") and (repeated or not could_be_points(values, share=1)):
        return field
    if could_be_points(values, share=0.6):
        return "points"
    if field in ("date", "winner", GAME):
        return field
    if all(map(_DATE.fullmatch, values)) and not any(roles.count(role) for role in ("points", "date")):
        return "date"
    mostly_numbers = 2 * sum(map(is_meant_as_score, values)) > len(values)
    return "points" if mostly_numbers and not field and not labelled else ""


def _counts_rounds(values: Sequence[str]) -> bool:
    numbers = [found[0] for value in values if (found := round_in(value))]
    counts = 1 in numbers or any(abs(one - other) == 1 for one, other in pairwise(numbers))
    return counts and 2 * len({number for number in numbers if number % 5}) >= len(values)


def _sum_or_player(table: Table, place: int, lines: Sequence[Record], answers: Answers) -> Column:
    """A column that is headed `Total` adds up the one before it or the whole row, or is somebody's."""
    heading = table.header.at(place)
    sums = Column(why=Code.LEFT_SUMS)
    if player_in(heading) or table.header.cells.count(heading) > 1:
        return sums
    players = [own for own, column in table.columns.items() if column.role == "points"]
    values, *others = ([points_in(line.at(own)) or 0 for line in lines] for own in (place, *players))
    if not others or values not in ([*accumulate(others[-1])], [*map(sum, zip(*others, strict=True))]):
        return Column("points")
    key = f"column-{place}"
    if sum(map(bool, values)) < _ROWS_THAT_PROVE_A_SUM or len(others) == 1:
        choices = (Reason(Code.ANSWER_PLAYER), {key: "points"}), (Reason(Code.ANSWER_TOTAL), {key: ""})
        if key not in answers:
            table.problems.append(Query(Reason(Code.SHEET_PLAYER_OR_TOTAL, {"text": heading}), *choices))
    return sums


def _rounds_or_games(table: Table, lines: Sequence[Record]) -> None:
    """In each round somebody has 0 points, and at the end of a game nobody has."""
    rows, label = [[line.at(place) for place in _players(table)] for line in lines], table.place_of("round")
    if label is not None and meaning(table.header.at(label)) == "round":
        return
    zeros = [any(points_in(cell) == 0 and cell not in DASHES for cell in row) for row in rows]
    if not zeros or zeros[0]:
        return
    if all(sum(points_in(cell) == 0 for cell in row) == 1 for row in rows):
        return
    roles = {column.role for column in table.columns.values()}
    numbered_games = label is not None and meaning(table.header.at(label)) == GAME
    speaks_of_games = numbered_games or roles & {"date", "winner", GAME} or (len(rows) == 1 and label is None)
    # Some tables leave the cell of the player who went out empty.
    if speaks_of_games and not any(zeros) and not all(row.count("") == 1 for row in rows):
        table.layout = Layout.GAMES
    else:
        choices = (Code.ANSWER_ROUNDS, Layout.PAD), (Code.ANSWER_GAMES, Layout.GAMES)
        options = ((Reason(code), {"layout": layout}) for code, layout in choices)
        doubt = refusal(lines[0].number, Reason(Code.SHEET_ROUNDS_OR_GAMES))
        table.problems.append(Query(doubt.reason, *options))


def _players(table: Table) -> list[int]:
    return [place for place, column in table.columns.items() if column.role == "points"]


def _guess_rows(table: Table, answers: Answers) -> None:
    players = _players(table)
    for record in table.body:
        cells, label = [record.at(place) for place in players], _label(table, record)
        why = None
        if label == TOTAL and any(cells):
            table.totals.add(record.number)
        elif (
            table.layout is Layout.GAMES and label in ("phase", "completed") and _follows_game(table, record)
        ):
            pass
        elif label or not _has_scores(table, record, cells):
            why = Code.LEFT_NO_SCORES
        elif all(points_in(cell) == 0 for cell in cells):
            why = Code.LEFT_NO_POINTS
        if chosen := answers.get(f"row-{record.number}"):
            why = Code.LEFT_BY_CHOICE if chosen == "out" else None
        if why:
            table.left_out[record.number] = why
    if table.layout is Layout.GAMES and any(not _label(table, record) for record in table.rows):
        table.left_out |= dict.fromkeys(table.totals, Code.LEFT_SUMS)


def holds_phases(table: Table, record: Record) -> bool:
    """Whether this row has the phases for the final scores above it."""
    return _label(table, record) in ("phase", "completed")


def _follows_game(table: Table, record: Record) -> bool:
    numbers = all(number_in(record.at(place)) is not None for place in _players(table))
    return numbers and table.body[0] is not record


def _has_scores(table: Table, record: Record, cells: Sequence[str]) -> bool:
    """Or should have: what is in a numbered round is refused, not passed over, and so are other names."""
    label = table.place_of("round")
    if label is not None and round_in(record.at(label)):
        return any(cells)
    other_names = all(cells) and record.filled != table.header.filled and record is not table.body[-1]
    return any(map(is_meant_as_score, cells)) or (other_names and all(map(str.isalpha, cells)))


def _points(table: Table, record: Record) -> list[int]:
    return [points_in(record.at(place)) or 0 for place in _players(table)]


def _guess_totals(table: Table, answers: Answers) -> None:
    """A row with no label that holds the sums so far is no round. Totals stand last or first."""
    label, rows = table.place_of("round"), table.rows
    sums, rounds = [0] * len(_players(table)), 0
    for record in (record for record in rows if record.number not in table.totals):
        points, key = _points(table, record), f"row-{record.number}"
        adds_up = points == sums and key not in answers and (label is None or not record.at(label))
        if adds_up and (label is not None or 0 not in points):
            table.totals.add(record.number)
            continue
        if adds_up and rounds > 1 and record is rows[-1]:
            choices = (Reason(Code.ANSWER_ROUND), {key: "in"}), (Reason(Code.ANSWER_TOTAL), {key: "out"})
            table.problems.append(Query(Reason(Code.SHEET_ROUND_OR_TOTAL, {"row": record.number}), *choices))
        sums, rounds = [*map(sum, zip(sums, points, strict=True))], rounds + 1
    kept = [record for record in rows[-1:] + rows[:1] if record.number in table.totals][:1]
    table.left_out |= dict.fromkeys(table.totals - {record.number for record in kept}, Code.LEFT_SUMS)


def _guess_running(table: Table, answers: Answers) -> None:
    """Running totals never fall, and in each round one stands still."""
    kept = [record for record in table.rows if record.number in table.totals]
    rounds = [_points(table, record) for _, record in _in_order(table) if record.number not in table.left_out]
    gains = [[now - was for was, now in zip(*pair, strict=True)] for pair in pairwise(rounds)]
    could_run = bool(gains) and all(min(gained, default=0) == 0 for gained in gains)
    if "running" in answers:
        table.running = answers["running"] == "1"
    elif could_run:
        # One round with no 0 may be a typing error.
        nobody_out = len(gains) > 1 and any(0 not in points for points in rounds)
        table.running = nobody_out or any(_points(table, record) == rounds[-1] for record in kept)
        if table.running or (not kept and len(gains) > 1):
            table.remarks.append(Reason(Code.SHEET_RUNNING if table.running else Code.SHEET_MAYBE_RUNNING))


def _in_order(table: Table) -> list[tuple[int, Record]]:
    """The rounds with their numbers. One that is left out keeps its own, so that no gap is seen there."""
    label, number, numbered = table.place_of("round"), 0, []
    for record in table.body:
        found = None if label is None else round_in(record.at(label))
        if record.number not in table.totals and (
            record.number not in table.left_out or (found and not _label(table, record))
        ):
            number = found[0] if found else number + 1
            numbered.append((number, record))
    return sorted(numbered, key=lambda pair: pair[0])


def seats(table: Table) -> dict[str, dict[str, int]]:
    """For each name, the place of each of its fields."""
    found: dict[str, dict[str, int]] = {}
    for place, column in table.columns.items():
        if column.role not in PAD_FIELDS:
            continue
        if not column.name:
            record = next((one for one in table.rows if one.at(place)), table.header)
            extra = place >= table.header.width and not table.turned_rows
            cause = Reason(Code.SHEET_EXTRA_CELL if extra else Code.SHEET_NO_NAME, {"text": record.at(place)})
            raise refusal(table.position(record, place)[0], cause)
        if found.setdefault(column.name, {}).setdefault(column.role, place) != place:
            cause = Reason(Code.NAME_TWICE, {"name": column.name})
            raise refusal(table.position(table.header, place)[0], cause)
    for name, places in found.items():
        if "points" not in places:
            row = table.position(table.header, min(places.values()))[0]
            raise refusal(row, Reason(Code.SHEET_NO_NAME, {"text": name}))
    return found


def read(table: Table) -> Scores:
    players, label = seats(table), table.place_of("round")
    rows: list[Row] = []
    skipped, before = 0, Counter[str]()
    for number, record in _in_order(table):
        if record.number in table.left_out:
            skipped += bool(number)
            continue
        text = "" if label is None else record.at(label)
        if text and not round_in(text) and not table.turned_rows:
            raise refusal(record.number, Reason(Code.SHEET_NUMBER, {"column": "round", "text": text}))
        for row in line(table, record, players):
            points = row.points
            if table.running and points:
                points, before[row.player] = str(int(points) - before[row.player]), int(points)
            rows.append(replace(row, round=str(number - skipped), points=points))
    totals = [record for record in table.rows if record.number in table.totals]
    sums = [row for record in totals for row in line(table, record, players)]
    return Scores(rows, sums, rounds_across=bool(table.turned_rows))


def line(table: Table, record: Record, players: Mapping[str, Mapping[str, int]]) -> Iterator[Row]:
    for name, places in players.items():
        cells, number = record.named(places), table.position(record, places["points"])[0]
        fields = score_fields(cells["points"]) if cells["points"] else {}
        if fields is None:
            raise refusal(number, Reason(Code.SHEET_SCORE, {"text": cells["points"]}))
        yield Row(number, player=name, **{**cells, **fields})
