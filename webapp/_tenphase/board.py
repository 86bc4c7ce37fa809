"""The scoreboard, the winner screen and the page of one round."""

from flask import abort, render_template
from flask_babel import gettext as _

from scorer import RuleError
from scorer._game import ClearHand, Close, Declare, Entry, Game, Hand, Join, Leave, Line, MarkLaid, Round
from webapp._core.context import store
from webapp._tenphase.blueprint import GAME, ROUND, blueprint
from webapp._tenphase.games import open_game
from webapp._tenphase.pictures import photos_of
from webapp._tenphase.setup import running_rematch


@blueprint.get(f"{GAME}/board")
def board(game_id: int) -> str:
    stored, game = open_game(game_id)
    return render_template(
        "tenphase/board.html",
        live=stored,
        game=game,
        seated={player.id: player.name for player in game.players if not player.left},
        summary=_just_closed(game),
        undoes=_describe(game, game.entries[-1]) if stored.last else None,
        balances=store().games.tokens() if game.rules.plays_for_tokens else None,
        rematch=None if game.current else running_rematch(game_id),
    )


@blueprint.get(ROUND, endpoint="round")
def one_round(game_id: int, number: int) -> str:
    stored, game = open_game(game_id)
    played = round_or_404(game, number)
    photos = {line.player: photos_of(line.hand) for line in played.lines}
    return render_template("tenphase/round.html", live=stored, game=game, round=played, photos=photos)


def round_or_404(game: Game, number: int) -> Round:
    try:
        return game.round(number)
    except RuleError:
        abort(404)


def line_or_404(game: Game, number: int, player: int) -> Line:
    return round_or_404(game, number).line(player) or abort(404)


def _just_closed(game: Game) -> Round | None:
    """The last round, until the first hand of the next is in."""
    if not game.rounds or not game.current:
        return None
    begun = any(line.hand for line in game.current.lines)
    return None if begun else game.rounds[-1]


def _describe(game: Game, entry: Entry) -> str | None:
    """What an undo would take back."""
    words: str | None = None
    match entry:
        case Close():
            words = _("Closing round %(number)d", number=entry.round)
        case Hand() | ClearHand() | MarkLaid() | Declare() | Join() | Leave():
            names = {player.id: player.name for player in game.players}
            words = _("Last entry for %(name)s", name=names[entry.player]) if entry.player in names else None
    return words
