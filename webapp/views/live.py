"""Screens follow a game by polling its version, which costs no replay and holds no thread."""

from typing import Any

from flask import Blueprint, request, url_for
from werkzeug import Response

from scorer.kinds import KINDS
from webapp.context import store
from webapp.services.games import running_rematch
from webapp.store import StoredGame

blueprint = Blueprint("live", __name__)


def tag(version: int | None) -> str:
    return f"{'gone' if version is None else version}-{store().settings.epoch}"


def all_games() -> tuple[str, str]:
    """What a page polls that follows every game: the address, and the present tag."""
    return url_for("live.any_game"), tag(sum(store().games.mark()))


def gone(game_id: int) -> tuple[str, str]:
    return url_for("live.version", game_id=game_id), tag(None)


@blueprint.app_template_global()
def rematch_url(stored: StoredGame[Any]) -> str:
    """Where the game's screens go on to. Empty unless it is over and its rematch is not."""
    rematch = running_rematch(store(), stored.id)
    if rematch and KINDS[stored.kind].outcome(stored.game).finished:
        return url_for("home.game", game_id=rematch)
    return ""


@blueprint.get("/_/games/<int:game_id>/version")
def version(game_id: int) -> Response:
    return _answer(tag(store().games.version(game_id)))


@blueprint.get("/_/version")
def any_game() -> Response:
    return _answer(all_games()[1])


def _answer(current: str) -> Response:
    response = Response(status=304) if request.if_none_match.contains(current) else Response(current)
    response.set_etag(current)
    return response
