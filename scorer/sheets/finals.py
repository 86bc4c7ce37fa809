"""Games of which a sheet has only the final scores: a row for each game, or for each player in a game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorer.names import MAX_NAME, name_key
from scorer.reasons import Answers, Code, Reason, RuleError
from scorer.sheets import pads
from scorer.sheets.cells import (
    DASHES,
    in_row,
    number_in,
    read_name,
    refusal,
    says_yes_or_no,
    whole,
    yes_or_no,
)
from scorer.sheets.headings import GAME
from scorer.sheets.table import Layout, Record, Row, Table
from scorer.tenphase import FinalScore

MOST_GAMES = 2_000

_OUR_GAME = re.compile(r"phase\s*(10|ten|zehn|dix)|dix marches", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;/&+]|\b(?:and|und|et)\b)\s*")


@dataclass
class Result:
    """One game, as the sheet has it."""

    record: Record
    """Its first row."""
    rows: list[Row] = field(default_factory=list)
    winners: list[str] = field(default_factory=list)

    def scores(self, chosen_winner: str = "") -> Iterator[tuple[str, FinalScore]]:
        """Each name with its score, whose player id is still 0."""
        with in_row(self.record.number):
            names = {name_key(row.player) for row in self.rows}
            texts = [chosen_winner] if chosen_winner else self.winners
            winners = {key for text in texts for key in _named(text, names)}
        for row in self.rows:
            with in_row(row.number):
                completed = whole(row.phase, "phase") if row.phase else None
                won = name_key(row.player) in winners
                yield row.player, FinalScore(0, whole(row.points, "points"), completed, won)


def _named(text: str, names: set[str]) -> list[str]:
    """`Ann`, or `Ann & Bob`."""
    for parts in ([text], _BETWEEN_NAMES.split(text)):
        keys = [name_key(read_name(part)[:MAX_NAME]) for part in parts if part]
        if keys and names.issuperset(keys):
            return keys
    raise RuleError(Code.SHEET_WINNER, text=text)


def leave_out_other_games(table: Table, answers: Answers) -> None:
    """Leaves out the rows of other games, which a family's list of game nights may have."""
    for place in (place for place, column in table.columns.items() if column.role == GAME):
        titles = {record.number: record.at(place) for record in table.rows}
        if any(map(_OUR_GAME.search, titles.values())) or "Num Stop" in titles.values():
            for number, title in titles.items():
                if title and not _OUR_GAME.search(title) and f"row-{number}" not in answers:
                    table.left_out[number] = Code.LEFT_OTHER_GAME


def read(table: Table) -> Sequence[Result]:
    results = _by_row(table) if table.layout is Layout.GAMES else _by_player(table)
    if not results:
        raise RuleError(Code.SHEET_EMPTY)
    return results


def _add(results: list[Result], result: Result) -> None:
    if len(results) == MOST_GAMES:
        raise RuleError(Code.SHEET_TOO_MANY_GAMES, most=MOST_GAMES)
    results.append(result)


def _by_row(table: Table) -> list[Result]:
    """An empty cell or a dash is a player who was not there."""
    seats, winner, results = pads.seats(table), table.place_of("winner"), list[Result]()
    for record in table.rows:
        if results and pads.holds_phases(table, record):
            results[-1].rows = [
                replace(row, phase=record.at(seats[row.player]["points"])) for row in results[-1].rows
            ]
            continue
        there = {name: own for name, own in seats.items() if record.at(own["points"]) not in ("", *DASHES)}
        winners = [record.at(winner)] if winner is not None and record.at(winner) else []
        _add(results, Result(record, [*pads.line(table, record, there)], winners))
    return results


def _by_player(table: Table) -> list[Result]:
    """A new game begins with another date or game, or where a name comes again."""
    places = {column.role: place for place, column in table.columns.items()}
    telling = [place for place, column in table.columns.items() if column.role in ("date", GAME)]
    results: list[Result] = []
    open_games: dict[tuple[str, ...], Result] = {}
    key = ("",) * len(telling)
    for record in table.rows:
        cells = record.named(places)
        if any(map(record.at, telling)):  # People write the date once, on a game's first row.
            key = tuple(map(record.at, telling))
        name, game = read_name(cells["player"]), open_games.get(key)
        if not game or name.casefold() in (row.player.casefold() for row in game.rows):
            _add(results, game := Result(record))
            open_games[key] = game
        if not cells["points"]:
            raise refusal(record.number, Reason(Code.HANDS_MISSING, {"names": (name,)}))
        game.rows.append(
            Row(record.number, player=name, points=cells["points"], phase=cells.get("phase", ""))
        )
        if winner := _winner(cells.get("winner", ""), name):
            game.winners.append(winner)
    return results


def _winner(text: str, name: str) -> str:
    """The cell holds a name, says yes or no of this row's player, or gives their place."""
    if (place := number_in(text.removesuffix("."))) is not None:
        return name if place == 1 else ""
    if says_yes_or_no(text):
        return name if yes_or_no(text, "winner") else ""
    return "" if text in DASHES else text
