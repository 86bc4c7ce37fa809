"""Finds the table in a file, guesses its layout and reads its games. An answer outranks each guess.

A sheet is read whole, or refused with the row and the cause.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import Any

from scorer.editions import edition_named
from scorer.games import LEAST_PLAYERS
from scorer.names import clean_name, name_key
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.sheets import files, finals, hand_rows, pads
from scorer.sheets.cells import could_be_points, in_row, is_score, number_in, refusal
from scorer.sheets.files import MOST_COLUMNS
from scorer.sheets.headings import TOTAL, columns, meaning, round_in
from scorer.sheets.rounds import Identify, replay_scores
from scorer.sheets.rule_lines import Origin, read_origin, read_rules, read_times, require_past
from scorer.sheets.table import Layout, Record, Table
from scorer.tenphase import Game, PlayerId, Rules, from_final_scores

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


@dataclass(frozen=True)
class SheetGame:
    game: Game
    origin: Origin


class Sheet:
    """A file's table, as it is guessed and as `answers` correct it. Only a file with no table raises here.

    The answers: `tab`, `encoding`, `layout`, `header` (a row), `column-PLACE` (a role), `row-NUMBER` (`in` or
    `out`), `cell-ROW-COLUMN`, `running`, `winner-GAME`, and those of each `Query`.
    """

    def __init__(self, data: bytes, answers: Answers | None = None) -> None:
        self.answers = answers = answers or {}
        self.tabs: list[str] = []
        self.encoding = ""
        """Empty for Unicode."""
        files.require_small(len(data))
        if files.is_workbook(data):
            records, delimiter = self._chosen_tab(files.tabs(data)), ","
        else:
            text, self.encoding = files.decode(data, answers.get("encoding"))
            delimiter = files.delimiter_of(text)
            records = list(files.records(text, delimiter))
        self.rule_lines, self.records = files.split_rules(records, delimiter)
        if any(key.startswith("cell-") for key in answers):
            self.records = [self._corrected(record) for record in self.records]
        self.table = read_table([record for record in self.records if record.filled], answers)
        self.has_final_scores = self.table.layout in (Layout.FINALS, Layout.GAMES)
        if self.has_final_scores:
            finals.leave_out_other_games(self.table, answers)

    def _chosen_tab(self, tabs: Mapping[str, list[Record]]) -> list[Record]:
        self.tabs = [
            name for name, records in tabs.items() if find_header(files.split_rules(records, ",")[1])
        ]
        if (tab := self.answers.get("tab", "")) in tabs:
            return tabs[tab]
        if not self.tabs:
            return max(tabs.values(), key=len, default=[])
        if tab or self.tabs[1:]:
            choices = ((Reason(Code.ANSWER_TAB, {"text": name}), {"tab": name}) for name in self.tabs)
            raise Query(Reason(Code.SHEET_WHICH_TAB, {"choices": tuple(self.tabs)}), *choices)
        return tabs[self.tabs[0]]

    def _corrected(self, record: Record) -> Record:
        start = f"cell-{record.number}-"
        typed = {key.removeprefix(start): text for key, text in self.answers.items() if key.startswith(start)}
        places = range(files.MOST_COLUMNS) if typed else range(len(record.cells))
        return Record(
            record.number, [typed.get(str(place + 1), record.at(place)).strip() for place in places]
        )

    def notes(self) -> Iterator[Reason]:
        """What was left out, and what was guessed."""
        if self.encoding:
            yield Reason(Code.SHEET_ENCODING, {"text": self.encoding})
        yield from self.table.notes()

    def games(self, identify: Identify | None = None, **options: Any) -> list[SheetGame]:
        """The sheet's games. The arguments are those of `read_sheet`."""
        for problem in self.table.problems:
            raise problem
        identify = identify or _numbering()
        chosen = {name: value for name, value in options.items() if value is not None}
        if "edition" in chosen:
            chosen["edition"] = edition_named(chosen["edition"])
        rules, as_entered = read_rules(self.rule_lines, chosen)
        origin = read_origin(self.rule_lines, self.answers)
        if self.has_final_scores:
            return list(self._final_games(rules, identify, origin))
        scores = (hand_rows if self.table.layout is Layout.HANDS else pads).read(self.table)
        game = replay_scores(rules, scores, self.rule_lines, identify, self.answers, as_entered)
        return [SheetGame(game, origin if origin.began else replace(origin, began=self._first_date()))]

    def _first_date(self) -> float | None:
        """A pad's column of dates is no more than a hint: one that is unclear is left out."""
        if (place := self.table.place_of("date")) is None:
            return None
        with suppress(RuleError):
            return min(
                read_times(filter(None, (row.at(place) for row in self.table.rows)), self.answers),
                default=None,
            )
        self.table.columns[place] = replace(self.table.columns[place], role="")
        return None

    def _final_games(self, rules: Rules, identify: Identify, origin: Origin) -> Iterator[SheetGame]:
        results, place = finals.read(self.table), self.table.place_of("date")
        dates = ["" if place is None else result.record.at(place) for result in results]
        times = read_times(filter(None, dates), self.answers)
        for index, (result, date) in enumerate(zip(results, dates, strict=True)):
            scores = list(result.scores(self.answers.get(f"winner-{index}", "")))
            with in_row(result.record.number):
                seats = [(name, replace(one, player=identify(clean_name(name)))) for name, one in scores]
                own = Origin(began=origin.began) if results[1:] else origin
                if date:
                    require_past(began := next(times))
                    own = Origin(own.uid, began)
                yield SheetGame(from_final_scores(rules, seats), own)


def _numbering() -> Identify:
    numbers: dict[str, PlayerId] = {}
    return lambda name: numbers.setdefault(name_key(name), len(numbers) + 1)


def read_sheet(
    sheet: str | PathLike[str] | bytes,
    identify: Identify | None = None,
    answers: Answers | None = None,
    **options: Any,
) -> Game:
    """Replay a sheet of one game, given its path or its bytes. `identify` gives a name's id.

    What the sheet leaves open raises a `Query`, whose chosen `answers` go into the next call.
    `options` are fields of `Rules`, and the edition may be an id. Unless None, they outrank the sheet's own.
    """
    if not isinstance(sheet, bytes):
        with Path(sheet).open("rb") as file:
            sheet = file.read(files.MAX_SHEET_BYTES + 1)
    games = Sheet(sheet, answers).games(identify, **options)
    if games[1:]:
        raise RuleError(Code.SHEET_SEVERAL_GAMES, count=len(games))
    return games[0].game
