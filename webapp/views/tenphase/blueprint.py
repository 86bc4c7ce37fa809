"""The blueprint of the ten-phase game, and how a request reaches its game."""

from collections.abc import Callable, Iterable

from flask import Blueprint, abort

from scorer import RuleError
from scorer.tenphase import Entry, Game, Round
from scorer.tenphase.kind import TEN_PHASE
from webapp.context import game_or_404
from webapp.messages.tenphase import handicap_name
from webapp.store import StoredGame
from webapp.views.answers import submission

blueprint = Blueprint("tenphase", __name__)
blueprint.add_app_template_global(handicap_name)

GAME = "/games/<int:game_id>"
ROUND = f"{GAME}/rounds/<int:number>"
HAND = f"{ROUND}/players/<int:player>"


def open_game(game_id: int) -> tuple[StoredGame[Game], Game]:
    stored = game_or_404(game_id, TEN_PHASE)
    return stored, stored.game


def record(game_id: int, decide: Callable[[Game], Iterable[Entry]]) -> None:
    submission(game_id).record(TEN_PHASE, decide)


def round_or_404(game: Game, number: int) -> Round:
    try:
        return game.round(number)
    except RuleError:
        abort(404)
