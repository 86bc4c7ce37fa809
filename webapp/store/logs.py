"""A stored game: replayed and kept in memory for every screen, or as a log that passes between folders."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic

from scorer.games import GameT
from scorer.kinds import KINDS

_GAMES_KEPT = 64

Step = tuple[Any, ...]
"""Stored entries that are undone as one."""


@dataclass(frozen=True)
class StoredGame(Generic[GameT]):
    """Requests share one, so never change what it holds."""

    id: int
    uid: str
    kind: str
    setup: Any
    entries: tuple[Any, ...]
    """As they are stored. Undone ones are left out."""
    game: GameT
    names: dict[int, str]
    created: float
    version: int = 0
    """Grows with every change, an undo too."""
    last: int = 0
    """The row of the log that an undo would take back; 0 if there is none."""
    last_step: Step = ()
    """The entries in the row `last`."""
    last_undo: int = 0
    """The row of the undo that a redo would take back; 0 once something new has been entered."""
    undone_step: Step = ()
    """The entries that it took back."""
    mark: object = None
    """What the database held at this version. After a restore or a rollback, it holds something else."""


@dataclass
class Slot:
    stored: StoredGame[Any] | None = None


@lru_cache(maxsize=_GAMES_KEPT)
def slot(folder: Path, game_id: int) -> Slot:
    """Where every connection to this folder keeps the game's snapshot."""
    return Slot()


CREATED = "created-"
"""Begins the key of each row that a game had when it was stored, as an imported one has."""


@dataclass(frozen=True)
class LogRow:
    key: str
    created: float
    data: Any
    undoes: int | None = None


@dataclass(frozen=True)
class Log:
    uid: str
    kind: str
    setup: Any
    created: float
    rows: tuple[LogRow, ...]
    """With the steps of undo."""

    def players(self) -> list[int]:
        """In the order in which the log first names them."""
        seen: dict[int, int] = {}
        data = [self.setup, *(row.data for row in self.rows)]
        _walk(data, KINDS[self.kind].player_keys, lambda player: seen.setdefault(player, player))
        return list(seen)

    def renumbered(self, numbers: Mapping[int, int]) -> "Log":
        rows = tuple(replace(row, data=renumbered(row.data, self.kind, numbers)) for row in self.rows)
        return replace(self, setup=renumbered(self.setup, self.kind, numbers), rows=rows)


def renumbered(data: Any, kind: str, numbers: Mapping[int, int]) -> Any:
    """A stored setup or entries, with other numbers for these players."""
    return _walk(data, KINDS[kind].player_keys, lambda player: numbers.get(player, player))


def _walk(data: Any, keys: frozenset[str], number: Callable[[int], int], key: str = "") -> Any:
    if isinstance(data, dict):
        return {key: _walk(value, keys, number, key) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_walk(value, keys, number, key) for value in data]
    return number(data) if key in keys and isinstance(data, int) else data
