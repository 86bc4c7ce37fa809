"""What a view says to the browser's outbox, and how it reads the outbox's fields."""

import json
import re
import secrets
from collections.abc import Iterable
from typing import Any

from flask import abort, current_app, g, jsonify, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from webapp.context import store
from webapp.services.games import Submission
from webapp.store import StoredGame, Subject

_MOST_NAMES = 50
_KEY = re.compile(r"[\w-]{1,64}", re.ASCII)
_CLAIM = re.compile(r"(games|players)\.([0-9]{1,18})\.([\w-]+)", re.ASCII)
_INTEGER = re.compile(r"\s*-?[0-9]{1,9}\s*")


class Refusal(Exception):
    """Nothing was changed, and this says why in the user's language."""

    def __init__(
        self,
        message: str,
        status: int = 409,
        details: Iterable[str] = (),
        link: tuple[str, str] | None = None,
        title: str = "",
    ) -> None:
        super().__init__(message)
        self.message = message
        self.status = status
        self.details = list(details)
        self.link = link
        """An address and its label, for the page that shows the refusal."""
        self.title = title
        """Of that page, where nothing has gone wrong."""
        self.choices: list[dict[str, object]] = []
        """Ways to go on, each a `label` and the `fields` with which to send the same request again."""


def done(next: str | None = None) -> Response:
    return jsonify(next=next)


def request_key() -> str:
    """The same for every retry of one submission."""
    key = request.form.get("key") or secrets.token_hex(12)
    if not _KEY.fullmatch(key):
        abort(400)
    return key


def submission(game_id: int) -> Submission:
    """Without its page's claims, nothing tells which game and players an entry's numbers stood for."""
    if not any(claim[:2] == ("games", game_id) for claim in _claimed()):
        abort(400)
    players = [number for subject, number, _uid in _claimed() if subject == "players"]
    return Submission(store(), game_id, request_key(), request.form, g.get("device"), players)


def _claimed() -> list[tuple[Subject, int, str]]:
    """The uid for which each number stood on the sender's page."""
    return [(what, int(number), uid) for what, number, uid in _CLAIM.findall(request.form.get("claims", ""))]


def names_field() -> list[str]:
    return [name for name in request.form.getlist("name")[:_MOST_NAMES] if name.strip()]


def int_field(name: str, default: int | None = None) -> int:
    """A whole number from the form or the query. With no default it must be there."""
    text = request.values.get(name, "")
    if not text.strip() and default is not None:
        return default
    if not _INTEGER.fullmatch(text):
        abort(400)
    return int(text)


def local_url(text: str | None, fallback: str | None = None) -> str:
    """A path that came with the request, if it stays within the app. The usual fallback is the start."""
    if text and re.fullmatch(r"/(?![/\\])[!-~]*", text):
        return text
    return url_for("home.start") if fallback is None else fallback


def json_field(name: str) -> Any:
    try:
        return json.loads(request.form.get(name, ""))
    except (ValueError, RecursionError):
        abort(400)


def stated_claims(stored: StoredGame[Any]) -> str:
    """A page states which game and players its numbers stand for, and the outbox sends that along."""
    players = (f"players.{player}.{store().identities.uid('players', player)}" for player in stored.names)
    return " ".join([f"games.{stored.id}.{stored.uid}", *players])


def require_true_claims() -> None:
    if request.mimetype != "application/x-www-form-urlencoded":
        return  # An upload is not read before its view has set the limit.
    for subject, number, uid in _claimed():
        if store().identities.uid(subject, number) not in (uid, None):
            raise Refusal(
                _("This was entered for a game or a player that other data has replaced. Reload the page.")
            )


def no_reader_text(state: str = "") -> str:
    """Inside a browser only the page around the app knows the reader's state, and sends it along."""
    if current_app.config["ALONE"]:
        texts: dict[str, str] = {
            "loading": _(
                "The card reader has not arrived yet; it needs the network once. Enter the cards by hand."
            ),
            "no-room": _("This device has no room for the card reader. Free some space; typing works."),
            "failed": _("The card reader fails on this device. See “Does it work here?” under Settings."),
        }
        return texts.get(state or request.headers.get("Reader-State", "loading"), texts["failed"])
    return str(_("Photos cannot be read on this computer; its terminal says why. Enter the cards by hand."))
