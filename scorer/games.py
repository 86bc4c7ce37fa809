"""What every kind of game offers, so that storing, undo, rematch and history are written once."""

import hashlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from scorer.codec import Codec
from scorer.editions import Edition
from scorer.phases import Phase
from scorer.reasons import Code, Reason, RuleError

LEAST_PLAYERS = 2
MAX_PLAYERS = 12

GameT = TypeVar("GameT")
EntryT = TypeVar("EntryT")


@dataclass(frozen=True)
class Result:
    player: int
    total: int
    completed: int = 0
    place: int | None = None
    won: bool = False
    tokens: int = 0
    handicap: bool = False
    """The player was helped, or the goal was changed in mid-game."""


@dataclass(frozen=True)
class Attempt:
    """The rounds that a player spent on one phase of a game."""

    player: int
    number: int
    phase: Phase
    rounds: int
    laid: bool


class Category(StrEnum):
    """Of the record book."""

    LOWEST_TOTAL = "lowest-total"
    LOWEST_TOTAL_FIXED_ROUNDS = "lowest-total-fixed-rounds"
    FEWEST_ROUNDS = "fewest-rounds"
    COMEBACK = "comeback"
    """The most phases that a winner was behind."""
    STREAK = "streak"

    def beats(self, figure: int, record: int) -> bool:
        return figure > record if self in (Category.COMEBACK, Category.STREAK) else figure < record


@dataclass(frozen=True)
class Mark:
    """A winner's figure, which may be a record."""

    player: int
    category: Category
    figure: int
    length: int = 0
    """It compares only with games of as many phases. 0 compares with all."""


@dataclass(frozen=True)
class Outcome:
    """How a game stands, for lists and records."""

    title: str
    finished: bool
    round: int
    """0 for a game that ended before anything was played, and for one of final scores."""
    results: tuple[Result, ...]
    attempts: tuple[Attempt, ...] = ()
    marks: tuple[Mark, ...] = ()
    """Both only once the game is finished."""

    @property
    def counts(self) -> bool:
        """Whether the game counts in the records."""
        return self.finished and bool(self.round or any(result.won for result in self.results))


@dataclass(frozen=True)
class Seated:
    player: int
    name: str
    phase: int | None = None
    laid: bool = False
    """Known to have laid in this round. Few tables mark that, so False says nothing."""
    easier: Mapping[int, Phase] = field(default_factory=dict)
    """This player's phases, if they are not the table's."""


@dataclass(frozen=True)
class Briefing:
    """What the referee needs to know of a table."""

    own: Mapping[str, Reason]
    """What it has chosen in place of the printed rules, by the id of the ruling that this replaces."""
    essentials: frozenset[str] | None = None
    """The rulings for its cheat sheet. None is all of them."""
    repeats: frozenset[str] = frozenset()
    """Rulings that stay off the cheat sheet even if the table has its own word on them."""
    phases: Mapping[int, Phase] = field(default_factory=dict)
    list_name: str = ""
    seats: tuple[Seated, ...] = ()
    edition: Edition | None = None
    """With the table's house rules, for a game whose cards the checker can judge."""

    def on_cheat_sheet(self, decided: Iterable[str]) -> frozenset[str] | None:
        return self.essentials and self.essentials.union(decided) - self.repeats


class Kind(Protocol[GameT, EntryT]):
    """A game is an immutable value: a setup, and the entries since. Players are known by id."""

    id: str
    """Stored with each game. It also names the kind's file of rulings."""
    title: str
    editions: Mapping[str, str]
    """Titles by id."""
    own_ideas: frozenset[str]
    """A question with one of these is about this kind, whatever the table plays. None is an everyday word."""
    codec: Codec
    """The stored form of its entries. Whatever one release wrote, every later one reads."""
    player_keys: frozenset[str]
    """Under these keys a stored setup or entry holds players' ids, which differ between data folders."""

    def dump(self, game: GameT) -> tuple[Any, Sequence[EntryT]]:
        """The setup as JSON, and the entries since."""

    def load(self, setup: Any) -> GameT:
        """The game before its first entry."""

    def dump_entry(self, entry: EntryT) -> dict[str, Any]:
        return self.codec.dump(entry)

    def load_entry(self, data: Any) -> EntryT:
        entry: EntryT = self.codec.load(self.codec.entries, data)
        return entry

    def replay_stored(self, setup: Any, entries: Iterable[Any]) -> GameT:
        return self.replay(self.load(setup), map(self.load_entry, entries))

    def admit(self, game: GameT, entry: EntryT) -> GameT:
        """The game with a new entry, or a `RuleError`."""

    def replay(self, game: GameT, entries: Iterable[EntryT]) -> GameT:
        """The game with entries that were admitted once. Playing on must not replay what came before."""

    def players(self, game: GameT) -> Iterable[int]:
        """All who have ever sat at the table."""

    def named(self, game: GameT, names: Mapping[int, str]) -> GameT:
        """The game with its players' present names, if it holds any."""
        return game

    def outcome(self, game: GameT) -> Outcome: ...

    def played(self, game: GameT) -> Mapping[int, Hashable]:
        """What each player has played, however it was entered, in the order in which they first sat."""

    def rematch(self, game: GameT) -> GameT:
        """A new game for the same table, in which the next seat begins."""

    def edition(self, game: GameT) -> str: ...

    def has_ordinary_cards(self, game: GameT) -> bool:
        return False

    def briefing(self, edition: str, game: GameT | None) -> Briefing: ...


def require_players(count: int, least: int = LEAST_PLAYERS) -> None:
    if count < least:
        raise RuleError(Code.TOO_FEW_PLAYERS, least=least)
    if count > MAX_PLAYERS:
        raise RuleError(Code.TOO_MANY_PLAYERS, most=MAX_PLAYERS)


def fingerprint(shown: object) -> str:
    """A short hash of what a screen shows. The screen sends it back, which tells whether it is stale."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]


def moved_up(order: Sequence[int], player: int) -> tuple[int, ...]:
    """The seats after this player has changed places with the one before."""
    seats, place = list(order), order.index(player)
    seats[place - 1], seats[place] = seats[place], seats[place - 1]
    return tuple(seats)
