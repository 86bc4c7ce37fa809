"""Stores a ten-phase round and a table's phase lists, starts a saved table's game, and times the rounds."""

import time
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from random import Random

from scorer.names import name_key
from scorer.phases import PhaseList, surprise
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.tenphase import Entry, Game, Hand, PlayerId, start, submissions
from scorer.tenphase.kind import TEN_PHASE
from scorer.tenphase.pace import Pace, pace_of
from webapp.services.games import Submission, create
from webapp.store import Device, Store, StoredGame
from webapp.store.tables import SavedTable


def save_hands(sent: Submission, number: int, hands: Sequence[Hand]) -> bool:
    return save(sent, number, lambda game: submissions.enter_hands(game, hands, sent.answers))


def save(sent: Submission, number: int, decide: Callable[[Game], list[Entry]]) -> bool:
    """Records entries, and closes the round if it is ready. That is a step of its own for undo."""

    def confirmed(game: Game) -> list[Entry]:
        entries = decide(game)
        if entries and game.round(number).closed:
            submissions.confirm_edit(game, entries, sent.answers)
        return entries

    with sent.store.writing():
        if saved := sent.record(TEN_PHASE, confirmed):
            closing = replace(sent, key=f"{sent.key} closes")
            closing.record(TEN_PHASE, lambda game: submissions.close_if_ready(game, number))
    return saved


def entered_on(stored: StoredGame[Game], number: int) -> dict[PlayerId, Device]:
    """The device of each hand of a round. An imported hand has none, nor has one of release 0.1.0."""
    entries = ((TEN_PHASE.load_entry(data), data.get("device")) for data in stored.entries)
    last = {hand.player: noted for hand, noted in entries if isinstance(hand, Hand) and hand.round == number}
    return {player: Device(**noted) for player, noted in last.items() if noted}


def save_phase_list(store: Store, own: PhaseList, was: str, answers: Answers, may_replace: bool) -> None:
    """Saves a list. `was` is the name under which it was opened, if any."""
    with store.writing():
        if was and may_replace:
            store.phase_lists.delete(was)
        saved = {name_key(name): phases for name, phases in store.phase_lists.all().items()}
        if saved.get(name_key(own.name)) not in (None, list(map(str, own.phases))):
            if not may_replace:
                raise RuleError(Code.LIST_TAKEN, name=own.name)
            if answers.get("replaces") != own.name:
                replacing = Reason(Code.ANSWER_REPLACE), {"replaces": own.name}
                raise Query(Reason(Code.LIST_TAKEN, {"name": own.name}), replacing)
        store.phase_lists.save(own.name, own.phases)


_JUST_STARTED = 600


def start_game(store: Store, table: SavedTable, present: Container[int], key: str) -> int:
    """Starts a saved table's game. Two who tap Start at once meet in one."""
    rules, seats = table.rules, [seat for seat in table.seats if seat.player in present]
    if table.surprise and rules.own_list:
        rules = replace(rules, own_list=replace(rules.own_list, phases=surprise(Random())))
    game = start(rules, {one.player: one.name for one in seats}, {one.player: one.handicap for one in seats})
    with store.writing():
        for row in store.games.recent(1, table=table.uid, kind=TEN_PHASE.id, finished=False):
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
