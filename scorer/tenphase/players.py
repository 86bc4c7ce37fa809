"""Who joins, from when and with what, who leaves, and who sits where in a rematch."""

from dataclasses import dataclass, replace

from scorer import games
from scorer.games import LEAST_PLAYERS
from scorer.names import name_key
from scorer.reasons import Code, RuleError
from scorer.tenphase.entries import ClearJoin, Entry, Join, Leave, Log, PlayerId, Seat, SetStart
from scorer.tenphase.state import Game
from scorer.tenphase.validation import admit, has_next_deal


def late_join(game: Game, name: str) -> Join:
    """The entry that seats somebody in the open round. A latecomer is offered the last place."""
    if game.current is None:
        raise RuleError(Code.GAME_OVER, round=len(game.rounds))
    number = game.current.number
    for player in game.players:
        if name_key(player.name) == name_key(name):
            if player.joined == number:
                return arrival(game, player.id)
            return Join(player.id, player.name, number)
    new_id = max(game.names, default=0) + 1
    return Join(new_id, name, number, *late_start(game))


def late_start(game: Game) -> tuple[int, int]:
    """The last-placed player's completed phases and total. With fixed rounds only laid phases count."""
    playing = [player for player in game.ranking if not (player.left or player.finished or player.waits)]
    if not playing:
        return 0, 0
    return 0 if game.rules.fixed_rounds else playing[-1].completed, playing[-1].total


def arrival(game: Game, player: PlayerId) -> Join:
    """What this player started with."""
    seated = game.player(player)
    entered = Log(game.entries).rounds[seated.joined].joins[player]
    return replace(game.caught_up.get((seated.joined, player), entered), name=seated.name)


def rematch_seats(game: Game) -> dict[PlayerId, str]:
    """Those who stayed, seated so that the deal passes on, and whoever came too late for the last round."""
    dealer = game.rounds[-1].dealer if game.rounds else None
    cut = next((seat + 1 for seat, player in enumerate(game.players) if player.id == dealer), 0)
    seated = game.players[cut:] + game.players[:cut]
    stayed = {player.id: player.name for player in seated if player.left is None}
    for number, entered in Log(game.entries).rounds.items():
        if number > len(game.rounds):
            stayed |= {player: game.names[player] for player in entered.joins if player not in entered.leaves}
    return stayed if len(stayed) > 1 else {player.id: player.name for player in seated}


def would_forfeit(game: Game) -> set[PlayerId]:
    """Those who would pay the forfeit if they left now."""
    if not game.current or not game.rules.forfeit:
        return set()
    leaves = (Leave(game.current.number, line.player) for line in game.current.lines)
    staying = (leave for leave in leaves if game.player(leave.player).left is None)
    return {leave.player for leave in staying if admit(game, leave).player(leave.player).forfeits}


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
    """Seats somebody in the open round who was to wait for the next deal."""
    seated = game.player(player)
    if game.current and game.current.number == number and game.current.line(player):
        return []
    entry = Log(game.entries).rounds[number + 1].joins.get(player) or Join(player, seated.name)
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
    """The players whose leaving would end the game."""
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
