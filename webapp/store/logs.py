"""A game as it passes between data folders, in which its players have other numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorer.kinds import KINDS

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
