"""What a screen wants to know before it makes an entry."""

from dataclasses import replace

from scorer.names import name_key
from scorer.reasons import Code, RuleError
from scorer.tenphase.admission import admit
from scorer.tenphase.entries import Hand, Join, Leave, PlayerId
from scorer.tenphase.ledger import Ledger
from scorer.tenphase.state import Game, Question


def questions_about(game: Game, hand: Hand) -> tuple[Question, ...]:
    """What the table would be asked about this hand."""
    asked = admit(game, hand).round(hand.round).questions
    return tuple(question for question in asked if question.player == hand.player)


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
    entered = Ledger(game.entries).pages[seated.joined].joins[player]
    return replace(game.caught_up.get((seated.joined, player), entered), name=seated.name)


def rematch_seats(game: Game) -> dict[PlayerId, str]:
    """Those who stayed, seated so that the deal passes on, and whoever came too late for the last round."""
    dealer = game.rounds[-1].dealer if game.rounds else None
    cut = next((seat + 1 for seat, player in enumerate(game.players) if player.id == dealer), 0)
    seated = game.players[cut:] + game.players[:cut]
    stayed = {player.id: player.name for player in seated if player.left is None}
    for number, page in Ledger(game.entries).pages.items():
        if number > len(game.rounds):
            stayed |= {player: game.names[player] for player in page.joins if player not in page.leaves}
    return stayed if len(stayed) > 1 else {player.id: player.name for player in seated}


def would_forfeit(game: Game) -> set[PlayerId]:
    """Those who would pay the forfeit if they left now."""
    if not game.current or not game.rules.forfeit:
        return set()
    leaves = (Leave(game.current.number, line.player) for line in game.current.lines)
    staying = (leave for leave in leaves if game.player(leave.player).left is None)
    return {leave.player for leave in staying if admit(game, leave).player(leave.player).forfeits}
