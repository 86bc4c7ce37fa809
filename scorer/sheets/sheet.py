"""A sheet is read whole, or refused with the row and the cause."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from scorer.editions import edition_named
from scorer.names import clean_name, name_key
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.sheets import files, finals, hand_rows, pads
from scorer.sheets.cells import in_row
from scorer.sheets.layouts import find_header, read_table
from scorer.sheets.origin import Origin, read_origin, read_times, require_past
from scorer.sheets.parser import replay_scores
from scorer.sheets.rule_lines import read_rules
from scorer.sheets.table import Layout, Record
from scorer.tenphase import Game, PlayerId, Rules, from_final_scores

Identify = Callable[[str], PlayerId]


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
        """See `read_sheet`."""
        for problem in self.table.problems:
            raise problem
        chosen = {name: value for name, value in options.items() if value is not None}
        if "edition" in chosen:
            chosen["edition"] = edition_named(chosen["edition"])
        rules, as_entered = read_rules(self.rule_lines, chosen)
        origin = read_origin(self.rule_lines, self.answers)
        if self.has_final_scores:
            return list(self._final_games(rules, identify or _numbering(), origin))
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
