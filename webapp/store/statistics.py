"""Each player's statistics and the record book, summed from what the replay of each game last gave."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import Any, TypeVar

from scorer.games import Category
from scorer.phases import Phase
from webapp.store import Store
from webapp.store.games import RECORDS_VERSION

_USUAL_TABLES = 2
_SHORTEST_STREAK = 2
_MOST_REMEMBERED = 256

T = TypeVar("T")


@dataclass(frozen=True)
class Scope:
    """Which games count. Every query here selects them by `where` alone, so a new field narrows them all."""

    year: int | None = None
    """In which they began."""
    table: str | None = None
    """The uid of a saved table."""

    @property
    def where(self) -> str:
        in_year = " AND created >= :since AND created < :until" if self.year else ""
        at_table = (
            " AND id IN (SELECT game_id FROM table_games WHERE table_uid = :table)" if self.table else ""
        )
        return f"counts AND deleted IS NULL{in_year}{at_table}"

    def values(self, **more: object) -> dict[str, object]:
        since, until = (self.year and datetime(self.year + step, 1, 1).timestamp() for step in (0, 1))
        return {**asdict(self), "since": since, "until": until, **more}


ALL_GAMES = Scope()


@dataclass(frozen=True)
class Record:
    """One player's finished games of one kind."""

    player: int
    name: str
    kind: str
    played: int
    won: int
    points: int
    scored: int
    """The games in which anybody had a point."""
    tokens: int
    place: float | None
    """The average. None for one who left each game of Num Stop early."""
    played_with_handicap: int
    won_with_handicap: int

    @property
    def average(self) -> int | None:
        return round(self.points / self.scored) if self.scored else None


@dataclass(frozen=True)
class Streaks:
    """Wins in a row."""

    longest: int
    current: int


@dataclass(frozen=True)
class Rivalry:
    """In how many games a player was placed ahead of this one, and behind."""

    rival: int
    name: str
    ahead: int
    behind: int


@dataclass(frozen=True)
class Cost:
    """The rounds that a player has spent on a phase, and how often that ended with laying it."""

    number: int
    phase: Phase
    rounds: int
    laid: int

    @property
    def rounds_each(self) -> float:
        return self.rounds / (self.laid or 1)


@dataclass(frozen=True)
class Profile:
    record: Record
    streaks: Streaks
    rivalries: list[Rivalry]
    costs: list[Cost]


@dataclass(frozen=True)
class Best:
    """A line of the record book."""

    kind: str
    category: Category
    length: int
    """The number of phases of the games that it compares with, or 0 for all."""
    figure: int
    player: int
    game: int
    played: float
    beaten: int | None = None
    """The figure that stood before."""


_remembered: dict[Hashable, Any] = {}


def _once(store: Store, query: Callable[..., T], *values: Hashable) -> T:
    """Sums over all games are kept until a game that counts, or a name, changes."""
    key = store.folder, store.settings.epoch, store.settings.get(RECORDS_VERSION), query, values
    if (found := _remembered.get(key)) is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        found = _remembered[key] = query(store, *values)
    return found


def years(store: Store) -> list[int]:
    """The years with a game that counts, the latest first."""
    return _once(store, _years)


def records(store: Store, player: int | None = None, scope: Scope = ALL_GAMES) -> list[Record]:
    """The players' records: most wins first, then by win rate and by average place."""
    return _once(store, _records, player, scope)


def profiles(store: Store, player: int, scope: Scope = ALL_GAMES) -> list[Profile]:
    """The player's statistics, for each kind of game."""
    return _once(store, _profiles, player, scope)


def record_book(store: Store, scope: Scope = ALL_GAMES) -> list[Best]:
    """The standing records, the longest games first. Who equals a record does not take it."""
    standing = {
        (best.kind, best.category, best.length): best for best in _once(store, _record_history, scope)
    }
    return sorted(
        standing.values(), key=lambda best: (not best.length, -best.length, [*Category].index(best.category))
    )


def broken_in(store: Store, game: int, scope: Scope = ALL_GAMES) -> list[Best]:
    """The records that fell in this game, even if they have fallen again since."""
    return [
        best for best in _once(store, _record_history, scope) if best.game == game and best.beaten is not None
    ]


def _years(store: Store) -> list[int]:
    query = f"""SELECT DISTINCT strftime('%Y', created, 'unixepoch', 'localtime') FROM games
        WHERE {ALL_GAMES.where}"""
    return sorted((int(year) for (year,) in store.db.execute(query)), reverse=True)


def _records(store: Store, player: int | None, scope: Scope) -> list[Record]:
    query = f"""
        SELECT player_id, (SELECT name FROM players WHERE id = player_id), kind, count(*) AS played,
            sum(won) AS wins, sum(total),
            sum(total OR EXISTS (SELECT 1 FROM results AS other WHERE other.game_id = id AND other.total)),
            sum(tokens), avg(place), sum(handicap), sum(handicap AND won)
        FROM results JOIN games ON id = game_id
        WHERE {scope.where} {"AND player_id = :player" if player else ""}
        GROUP BY player_id, kind
        ORDER BY wins DESC, avg(won) DESC, avg(place) NULLS LAST,
            (SELECT name_key FROM players WHERE id = player_id)"""
    return [Record(*row) for row in store.db.execute(query, scope.values(player=player))]


def _profiles(store: Store, player: int, scope: Scope) -> list[Profile]:
    return [
        Profile(one, _streaks(store, one, scope), _rivalries(store, one, scope), _costs(store, one, scope))
        for one in _records(store, player, scope)
    ]


def _streaks(store: Store, record: Record, scope: Scope) -> Streaks:
    query = f"""SELECT won FROM results JOIN games ON id = game_id
        WHERE {scope.where} AND player_id = :player AND kind = :kind ORDER BY created, id"""
    games = store.db.execute(query, scope.values(player=record.player, kind=record.kind))
    runs = [sum(won for (won,) in run) for _, run in groupby(games)] or [0]
    return Streaks(max(runs), runs[-1])


def _rivalries(store: Store, record: Record, scope: Scope) -> list[Rivalry]:
    """The most frequent first. Who has no place, having left, is behind all who have one."""
    query = f"""
        SELECT other.player_id, (SELECT name FROM players WHERE id = other.player_id) AS name,
            sum(coalesce(own.place, 99) < coalesce(other.place, 99)),
            sum(coalesce(own.place, 99) > coalesce(other.place, 99))
        FROM results AS own JOIN games ON id = own.game_id JOIN results AS other USING (game_id)
        WHERE {scope.where} AND own.player_id = :player AND other.player_id != :player AND kind = :kind
        GROUP BY other.player_id ORDER BY count(*) DESC, name"""
    values = scope.values(player=record.player, kind=record.kind)
    return [Rivalry(*row) for row in store.db.execute(query, values)]


def _costs(store: Store, record: Record, scope: Scope) -> list[Cost]:
    """A phase of another list, or of an easier one, counts apart."""
    query = f"""SELECT number, phase, sum(rounds), sum(laid) FROM attempts JOIN games ON id = game_id
        WHERE {scope.where} AND player_id = :player AND kind = :kind
        GROUP BY number, phase ORDER BY number, count(*) DESC"""
    rows = store.db.execute(query, scope.values(player=record.player, kind=record.kind))
    return [Cost(number, Phase.parse(phase), rounds, laid) for number, phase, rounds, laid in rows]


def _record_history(store: Store, scope: Scope) -> list[Best]:
    """Every record as it was set. Shared winners can each set it, and then the better figure stands."""
    query = f"""SELECT kind, category, length, figure, player_id, id, created
        FROM marks JOIN games ON id = game_id WHERE {scope.where} ORDER BY created, id, figure"""
    marks = [
        Best(kind, Category(name), *rest) for kind, name, *rest in store.db.execute(query, scope.values())
    ]
    standing: dict[Hashable, Best] = {}
    history = []
    for mark in (*marks, *_runs_of_wins(store, scope)):
        best = standing.get(key := (mark.kind, mark.category, mark.length))
        if not best or mark.category.beats(mark.figure, best.figure):
            standing[key] = replace(mark, beaten=best.figure if best and best.game != mark.game else None)
            history.append(standing[key])
    return history


def _runs_of_wins(store: Store, scope: Scope) -> Iterator[Best]:
    query = f"""SELECT kind, player_id, won, id, created FROM results JOIN games ON id = game_id
        WHERE {scope.where} ORDER BY created, id, seat"""
    runs: Counter[tuple[str, int]] = Counter()
    for kind, player, won, game, played in store.db.execute(query, scope.values()):
        run = runs[kind, player] = runs[kind, player] + 1 if won else 0
        if run >= _SHORTEST_STREAK:
            yield Best(kind, Category.STREAK, 0, run, player, game, played)


def usual_tables(tables: list[list[str]]) -> list[list[str]]:
    """The groups that have met most often, and more than once, as they last sat."""
    often = Counter(map(frozenset, tables)).most_common(_USUAL_TABLES)
    return [next(table for table in tables if set(table) == names) for names, times in often if times > 1]
