"""The pages of past games: their list, the records, each player's own page, and the bin."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.context import store
from webapp.services.backups import copies
from webapp.services.games import empty_bin
from webapp.services.players import merge, separate
from webapp.store import statistics
from webapp.store.statistics import Scope
from webapp.views import live
from webapp.views.answers import done, int_field
from webapp.views.emblems import EMBLEMS

_GAMES_A_PAGE = 20
_PLAYER = "/players/<int(max=999999999):player_id>"


blueprint = Blueprint("history", __name__)
blueprint.add_app_template_global(lambda player: EMBLEMS[(player - 1) % len(EMBLEMS)], "own_emblem")


@blueprint.get("/history")
def index() -> str:
    return render_template("history/index.html", **_page_of_games())


@blueprint.get("/players")
def players() -> str:
    choices, scope = _scope()
    return render_template(
        "history/players.html",
        **choices,
        records=statistics.records(store(), scope=scope),
        book=statistics.record_book(store(), scope),
        everyone=store().players.with_games(),
    )


@blueprint.get(_PLAYER)
def player(player_id: int) -> str | Response:
    if (present := store().mergers.present(player_id)) != player_id:
        return redirect(url_for(".player", player_id=present))
    name = store().players.names([player_id]).get(player_id) or abort(404)
    choices, scope = _scope()
    profiles, everyone = statistics.profiles(store(), player_id, scope), store().players.with_games()
    met = {player_id, *(one.rival for profile in profiles for one in profile.rivalries)}
    return render_template(
        "history/player.html",
        player_id=player_id,
        name=name,
        **choices,
        profiles=profiles,
        book=[best for best in statistics.record_book(store(), scope) if best.player == player_id],
        strangers={
            other: own
            for other, own in everyone.items()
            if other not in met and not store().players.have_met(player_id, other)
        },
        merged=store().mergers.merged_into(player_id),
        **_page_of_games(player_id),
    )


@blueprint.post(f"/_{_PLAYER}/merge")
def merge_players(player_id: int) -> Response:
    merge(store(), int_field("other"), player_id)
    return done(url_for(".player", player_id=player_id))


@blueprint.post(f"/_{_PLAYER}/separate")
def separate_players(player_id: int) -> Response:
    separate(store(), int_field("other"), player_id)
    return done(url_for(".player", player_id=player_id))


def _scope() -> tuple[dict[str, Any], Scope]:
    """The years and tables to choose from, and the choice."""
    years, year = statistics.years(store()), request.args.get("year", type=int)
    tables, table = store().tables.names(), request.args.get("table")
    scope = Scope(year if year in years else None, table if table in tables else None)
    return {"years": years, "tables": tables, "scope": scope}, scope


def _page_of_games(player_id: int | None = None) -> dict[str, object]:
    page = max(1, int_field("page", 1))
    found = store().games.by_day(_GAMES_A_PAGE + 1, (page - 1) * _GAMES_A_PAGE, player=player_id)
    games = found[:_GAMES_A_PAGE]
    names = store().players.names({result.player for row in games for result in row.results})
    return {"games": games, "names": names, "page": page, "more": len(found) > len(games)}


@blueprint.get("/bin")
def bin() -> str:
    games = store().games.binned()
    names = store().players.names({result.player for game in games for result in game.results})
    poll = live.all_games()
    return render_template(
        "history/bin.html", games=games, names=names, poll=poll, copies=copies(store().folder)
    )


@blueprint.post("/_/bin/delete")
def empty() -> Response:
    """Only of the games that the host saw in it."""
    empty_bin(store(), request.form.getlist("game", type=int))
    return done()


@blueprint.post("/_/games/<int:game_id>/bring-back")
def bring_back(game_id: int) -> Response:
    store().games.bring_back(game_id)
    return done(url_for("home.game", game_id=game_id))
