"""A saved table's evening: its next game, and how that game keeps time."""

import time
from collections.abc import Container
from dataclasses import replace
from random import Random

from scorer.phase_lists import surprise
from scorer.tenphase import Game, start
from scorer.tenphase.kind import TEN_PHASE
from scorer.tenphase.pace import Pace, pace_of
from webapp.services.games import create
from webapp.store import Store, StoredGame
from webapp.store.tables import SavedTable

_JUST_STARTED = 600


def start_game(store: Store, table: SavedTable, present: Container[int], key: str) -> int:
    """Two who tap Start at once meet in one game."""
    rules, seats = table.rules, [seat for seat in table.seats if seat.player in present]
    if table.surprise and rules.own_list:
        rules = replace(rules, own_list=replace(rules.own_list, phases=surprise(Random())))
    game = start(rules, {one.player: one.name for one in seats}, {one.player: one.handicap for one in seats})
    with store.writing():
        for row in store.games.recent(1, table=table.uid, finished=False):
            other = store.games.get(row.id)
            is_fresh = other and not other.version and abs(time.time() - row.created) < _JUST_STARTED
            if (
                other
                and is_fresh
                and other.game.players == game.players
                and (table.surprise or other.game.rules == rules)
            ):
                return row.id
        game_id = create(store, TEN_PHASE, game, key)
        store.tables.add_game(table.uid, game_id)
        return game_id


def round_times(store: Store, game_id: int, began: float, rounds: int) -> list[float]:
    """When the game began, and when each round was closed."""
    closed = store.games.entry_times(game_id, "close")
    return [began, *(closed.get(number, began) for number in range(1, rounds + 1))]


def pace(store: Store, stored: StoredGame[Game], times: list[float]) -> Pace:
    table = store.tables.of_game(stored.id)
    before = store.games.recent(1, table=table, kind=stored.kind, counts=True) if table else []
    earlier = [round_times(store, one.id, one.created, one.round) for one in before if one.id != stored.id]
    return pace_of(stored.game, times, time.time(), *earlier)
