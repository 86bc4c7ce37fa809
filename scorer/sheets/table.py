"""The table as it was read: what each column is taken for, and which rows are left out.

Each `number` is a row as a spreadsheet counts, and each `place` a column from 0.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from scorer.reasons import Code, Reason, RuleError


@dataclass(frozen=True)
class Record:
    """One row of the file."""

    number: int
    cells: list[str]

    @cached_property
    def filled(self) -> dict[int, str]:
        return {place: cell for place, cell in enumerate(self.cells) if cell}

    @property
    def width(self) -> int:
        return max(self.filled, default=-1) + 1

    def named(self, places: Mapping[str, int]) -> dict[str, str]:
        return {name: self.at(place) for name, place in places.items()}

    def at(self, place: int) -> str:
        return self.filled.get(place, "")


class Layout(StrEnum):
    PAD = "pad"
    """A column for each player, and a row for each round."""
    TURNED = "turned"
    """A row for each player, and a column for each round. Its table is turned into a pad."""
    HANDS = "hands"
    """A row for each hand, as the app exports a game."""
    FINALS = "finals"
    """A row for each player's final score."""
    GAMES = "games"
    """A column for each player, and a row for each game."""


ROLES = {
    Layout.PAD: ("points", "round", "phase", "laid", "completed", "date"),
    Layout.TURNED: ("points", "round", "phase", "laid", "completed"),
    Layout.HANDS: ("round", "player", "cards", "points", "laid", "phase", "event", "completed", "date"),
    Layout.FINALS: ("player", "points", "phase", "winner", "date", "game"),
    Layout.GAMES: ("points", "phase", "winner", "date", "game"),
}
"""What a column can be taken for."""


@dataclass(frozen=True)
class Column:
    role: str = ""
    """Empty for one that is left out."""
    name: str = ""
    """Whose it is, where players have columns."""
    why: Code = Code.LEFT_NO_SCORES


@dataclass
class Table:
    layout: Layout
    above: list[Record]
    header: Record
    body: list[Record]
    columns: dict[int, Column] = field(default_factory=dict)
    left_out: dict[int, Code] = field(default_factory=dict)
    """Rows of the body, by number."""
    totals: set[int] = field(default_factory=set)
    """The rows in which the sheet has added up."""
    running: bool = False
    """The cells are running totals."""
    remarks: list[Reason] = field(default_factory=list)
    problems: list[RuleError] = field(default_factory=list)
    turned_rows: list[int] = field(default_factory=list)
    """In a turned table, the file's row for each place. Its rows are numbered as the file's columns."""

    @property
    def rows(self) -> list[Record]:
        """The rows that count, with the totals."""
        return [record for record in self.body if record.number not in self.left_out]

    @property
    def places(self) -> list[int]:
        """The columns that hold anything."""
        return sorted({place for record in (self.header, *self.body) for place in record.filled})

    def place_of(self, role: str) -> int | None:
        return next((place for place, column in self.columns.items() if column.role == role), None)

    def position(self, record: Record, place: int) -> tuple[int, int]:
        """A cell's row and column in the file, both from 1."""
        return (self.turned_rows[place], record.number) if self.turned_rows else (record.number, place + 1)

    def notes(self) -> Iterator[Reason]:
        """All that was left out, and what was guessed."""
        kinds = Code.SHEET_ROW_LEFT_OUT, Code.SHEET_COLUMN_LEFT_OUT
        for record in self.above:
            yield _left_out(kinds[0], record.number, record, Code.LEFT_ABOVE)
        of_row, of_column = reversed(kinds) if self.turned_rows else kinds
        for record in self.body:
            if record.number in self.left_out:
                yield _left_out(of_row, record.number, record, self.left_out[record.number])
        for place, column in self.columns.items():
            if not column.role:
                first = next(record.at(place) for record in (self.header, *self.body) if record.at(place))
                number = self.turned_rows[place] if self.turned_rows else place + 1
                yield _left_out(of_column, number, Record(0, [first]), column.why)
        yield from self.remarks


def _left_out(code: Code, number: int, shown: Record, why: Code) -> Reason:
    return Reason(code, {"row": number, "text": ", ".join(shown.filled.values()), "cause": Reason(why)})


@dataclass(frozen=True)
class Row:
    """One player's part in one round, whatever the layout."""

    number: int
    round: str = ""
    player: str = ""
    cards: str = ""
    points: str = ""
    laid: str = ""
    phase: str = ""
    event: str = ""
    completed: str = ""


@dataclass(frozen=True)
class Scores:
    rows: list[Row]
    totals: list[Row]
    """What the sheet itself has added up, for a check."""
    rounds_across: bool = False
    """A row holds many rounds, so a refusal must name the round too."""
