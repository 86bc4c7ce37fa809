"""The bin."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from webapp.context import store
from webapp.services import bin
from webapp.services.backup.restoration import copies
from webapp.views import live
from webapp.views.answers import done


def add_routes(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/bin", "bin", contents)
    blueprint.add_url_rule("/_/bin/delete", view_func=empty, methods=["POST"])
    blueprint.add_url_rule("/_/games/<int:game_id>/bring-back", view_func=bring_back, methods=["POST"])


def contents() -> str:
    games = store().games.binned()
    names = store().players.names({result.player for game in games for result in game.results})
    poll = live.all_games()
    return render_template(
        "history/bin.html", games=games, names=names, poll=poll, copies=copies(store().folder)
    )


def empty() -> Response:
    """Only of the games that the host saw in it."""
    bin.empty(store(), request.form.getlist("game", type=int))
    return done()


def bring_back(game_id: int) -> Response:
    store().games.bring_back(game_id)
    return done(url_for("home.game", game_id=game_id))
