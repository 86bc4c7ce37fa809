"""Stores a ten-phase round, which closes with its last hand, and a table's own phase lists."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from scorer.names import name_key
from scorer.phases import PhaseList
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.tenphase import Entry, Game, Hand, PlayerId, entry_from_json, submissions
from scorer.tenphase.kind import TEN_PHASE
from webapp.services.games import Submission
from webapp.store import Device, Store, StoredGame


def save_hands(sent: Submission, number: int, hands: Sequence[Hand]) -> bool:
    return save(sent, number, lambda game: submissions.enter_hands(game, hands, sent.answers))


def save(sent: Submission, number: int, decide: Callable[[Game], list[Entry]]) -> bool:
    """Closing is a step of its own, so that an undo reopens the round with every hand still in."""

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
    entries = ((entry_from_json(data), data.get("device")) for data in stored.entries)
    last = {hand.player: noted for hand, noted in entries if isinstance(hand, Hand) and hand.round == number}
    return {player: Device(**noted) for player, noted in last.items() if noted}


def save_phase_list(store: Store, own: PhaseList, was: str, answers: Answers, may_replace: bool) -> None:
    """`was` is the name under which the list was opened, if any."""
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
