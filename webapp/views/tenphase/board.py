"""The scoreboard, the winner screen, and the page of one player."""

import time

from flask import abort, render_template
from flask_babel import gettext as _
from werkzeug import Response

from scorer.tenphase import Close, Game, Hand, highlights
from scorer.tenphase.kind import TEN_PHASE
from scorer.tenphase.validation import has_next_deal
from webapp.context import store
from webapp.messages import tenphase
from webapp.messages.terms import names_list
from webapp.services.tenphase import pace, round_times
from webapp.store import StoredGame
from webapp.views.emblems import Emblem, deal_emblems
from webapp.views.tenphase import chart
from webapp.views.tenphase.blueprint import GAME, blueprint, open_game

_DEALING_SECONDS = 150
"""After that the next round is under way, even if nothing has been entered in it."""


@blueprint.app_template_global()
def emblems_of(game: Game) -> dict[int, Emblem]:
    """A latecomer takes nobody's."""
    return deal_emblems(player.id for player in sorted(game.players, key=lambda one: (one.joined, one.id)))


@blueprint.context_processor
def _telling() -> dict[str, object]:
    return {"highlights": highlights, "words": tenphase, "chart": chart}


@blueprint.get(f"{GAME}/board")
def board(game_id: int) -> str:
    stored, game = open_game(game_id)
    times = round_times(store(), game_id, stored.created, len(game.rounds))
    return render_template(
        "tenphase/board.html",
        live=stored,
        game=game,
        pace=pace(store(), stored, times),
        has_next_deal=has_next_deal(game),
        last_round=game.just_closed if time.time() - times[-1] < _DEALING_SECONDS else None,
        seated={player.id: player.name for player in game.players if not player.left},
        undo_question=_undo_question(game, stored),
        balances=store().games.tokens() if game.rules.plays_for_tokens and not game.current else {},
    )


@blueprint.get(f"{GAME}/players/<int:player>", endpoint="player")
def one_player(game_id: int, player: int) -> str:
    stored, game = open_game(game_id)
    shown = next((one for one in game.players if one.id == player), None) or abort(404)
    return render_template("tenphase/player.html", live=stored, game=game, player=shown)


@blueprint.get(f"/_{GAME}/picture.svg")
def picture(game_id: int) -> Response:
    stored, game = open_game(game_id)
    return Response(
        render_template("tenphase/picture.html", stored=stored, game=game), mimetype="image/svg+xml"
    )


def _undo_question(game: Game, stored: StoredGame[Game]) -> str | None:
    """The last entry may be another phone's, and the next one ends the redo: so ask before hands are lost."""
    step = list(map(TEN_PHASE.load_entry, stored.last_step))
    hands = [entry for entry in step if isinstance(entry, Hand) and not entry.held.out]
    if not hands:
        return None
    number = hands[0].round
    if Close(number) in step:
        return str(
            _(
                "Take back round %(number)d? Its hands are kept: open one to change it or to save again.",
                number=number,
            )
        )
    holders = {hand.player for hand in hands}
    names = names_list(player.name for player in game.players if player.id in holders)
    return str(_("Take back the last entry for %(names)s in round %(number)d?", names=names, number=number))
