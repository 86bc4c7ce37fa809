"""From what a screen says about the seats to entries: who joins, from when and with what, and who leaves."""

from dataclasses import dataclass, replace

from scorer import games
from scorer.reasons import Code, RuleError
from scorer.tenphase.admission import admit, has_next_deal
from scorer.tenphase.advice import arrival, late_join
from scorer.tenphase.entries import ClearJoin, Entry, Join, Leave, PlayerId, Seat, SetStart
from scorer.tenphase.ledger import Ledger
from scorer.tenphase.rules import LEAST_PLAYERS
from scorer.tenphase.state import Game


@dataclass(frozen=True)
class Start:
    """What the table picks for a latecomer. None leaves it to the offer."""

    skipped: int | None = None
    """How many phases come before the one to start on."""
    total: int | None = None
    missed: int | None = None
    """With fixed rounds, for somebody who comes back."""


def join(
    game: Game, number: int, player: PlayerId, name: str, start: Start, holds_cards: bool | None = None
) -> list[Entry]:
    """Seat somebody from the next deal, or in round `number` if they hold cards.

    Where the table does not say, that round is the next deal until something has been entered in it.
    """
    entry = replace(late_join(game, name), player=player, round=number)
    if all(seated.id != player for seated in game.players):
        entry = _started(game, replace(entry, catches_up=start.total is None), start)
    elif game.rules.fixed_rounds and game.player(player).joined < number:
        entry = replace(entry, missed=start.missed or 0, catches_up=start.missed is None)
    admit(game, entry)  # For a screen that is a round behind, the next deal is the open round: refuse it.
    if holds_cards is None:
        holds_cards = not (game.round(number).begun and has_next_deal(game))
    return [entry if holds_cards else replace(entry, round=number + 1)]


def deal_in(game: Game, number: int, player: PlayerId) -> list[Entry]:
    """Somebody who was to wait for the next deal holds cards after all."""
    seated = game.player(player)
    if game.current and game.current.number == number and game.current.line(player):
        return []
    entry = Ledger(game.entries).pages[number + 1].joins.get(player) or Join(player, seated.name)
    return [ClearJoin(number + 1, player), replace(entry, name=seated.name, round=number)]


def set_start(game: Game, number: int, player: PlayerId, start: Start) -> list[Entry]:
    old = arrival(game, player)
    new = _started(game, replace(old, phase=None), start)
    return [] if new == old else [SetStart(number, player, new.completed, new.total, new.phase)]


def leave(game: Game, number: int, player: PlayerId) -> list[Entry]:
    seated = game.player(player)
    if seated.leaves:
        return []
    return [ClearJoin(number + 1, player) if seated.waits else Leave(number, player)]


def would_end(game: Game) -> set[PlayerId]:
    """Those without whom too few would be left."""
    lines = game.current.lines if game.current else ()
    staying = {line.player for line in lines if not game.player(line.player).leaves}
    return staying if len(staying) <= LEAST_PLAYERS else set()


def move_up(game: Game, number: int, player: PlayerId) -> list[Entry]:
    order = [seated.id for seated in game.players if not (seated.left or seated.waits)]
    if player not in order:
        raise RuleError(Code.UNKNOWN_PLAYER)
    return [Seat(number, games.moved_up(order, player))]


def _started(game: Game, entry: Join, start: Start) -> Join:
    if start.total is not None:
        entry = replace(entry, total=start.total)
    if start.skipped is None:
        return entry
    if not 0 <= start.skipped < game.in_force.goal:
        raise RuleError(Code.PHASE_NOT_IN_GAME, phase=start.skipped + 1)
    if game.rules.fixed_rounds:
        return replace(entry, phase=game.in_force.track[start.skipped])
    return replace(entry, completed=start.skipped)
