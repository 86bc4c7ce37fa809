"""A ten-phase game, as a request reaches it."""

from collections.abc import Callable, Iterable

from flask import abort

from scorer import RuleError
from scorer.tenphase import Entry, Game, Round
from scorer.tenphase.kind import TEN_PHASE
from webapp.context import game_or_404
from webapp.store import StoredGame
from webapp.views.answers import submission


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
