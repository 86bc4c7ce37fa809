"""The home page, and what can be done to a game of any kind."""

import time

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from webapp import access
from webapp.context import game_or_404, store
from webapp.services import games, players
from webapp.views import live
from webapp.views.answers import done, int_field, local_url, request_key, require_true_claims
from webapp.views.device import me

blueprint = Blueprint("home", __name__)

_OPEN_GAMES_SHOWN = 24
_ONE_EVENING = 12 * 3600


@blueprint.app_template_global()
def table_name(game_id: int) -> str | None:
    """Of the saved table that a game belongs to."""
    uid = store().tables.of_game(game_id)
    return uid and store().tables.names().get(uid)


@blueprint.get("/")
def start() -> Response:
    """The scoreboard of the game that is on tonight, if there is just one; else the home page."""
    latest = store().games.recent(2, finished=False, player=me())
    running = [game for game in latest if abs(time.time() - game.updated) < _ONE_EVENING]
    target = url_for("home.game", game_id=running[0].id) if len(running) == 1 else url_for("home.home")
    return access.admit(redirect(target))


@blueprint.get("/home")
def home() -> str:
    poll = live.all_games()
    running = store().games.recent(_OPEN_GAMES_SHOWN, finished=False)
    last = store().games.recent(1, counts=True)
    return render_template(
        "home.html",
        running=running,
        tables=store().tables.all(),
        unsaved=[game for game in last if game.round and not table_name(game.id)],
        names=store().players.names({result.player for game in running + last for result in game.results}),
        poll=poll,
    )


@blueprint.get("/games/<int:game_id>")
def game(game_id: int) -> Response:
    return redirect(_board(game_or_404(game_id).kind, game_id, who=request.args.get("who")))


def _board(kind: str, game_id: int, who: str | None = None) -> str:
    return url_for(current_app.config["GAME_PAGES"][kind]["board"], game_id=game_id, who=who)


@blueprint.get("/invite")
def join_screen() -> str:
    if current_app.config["ALONE"]:
        abort(404)
    return render_template("invite.html", game_id=request.args.get("game", type=int))


@blueprint.post("/_/games/<int:game_id>/undo")
def undo(game_id: int) -> Response:
    store().games.undo(game_id, request_key(), int_field("last"))
    return done()


@blueprint.post("/_/games/<int:game_id>/rematch")
def rematch(game_id: int) -> Response:
    stored = game_or_404(game_id)
    return done(_board(stored.kind, games.rematch(store(), stored, request_key())))


@blueprint.post("/_/games/<int:game_id>/delete")
def delete_game(game_id: int) -> Response:
    if store().games.version(game_id) is not None:
        store().games.delete(game_id)
        flash(_("The game is in the bin, under History."))
    return done(local_url(request.form.get("next"), url_for("home.home")))


@blueprint.post("/_/players/<int(max=999999999):player_id>/name")
def rename(player_id: int) -> Response:
    name = request.form.get("name", "")
    with store().writing():
        require_true_claims()  # Again: this may have waited for a restore.
        players.rename(store(), player_id, name, request.form)
    return done(local_url(request.form["next"]) if "next" in request.form else None)
