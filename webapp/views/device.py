"""What each device remembers for itself: its language, its theme, and whose it is."""

import re

from flask import Blueprint, current_app, g, has_request_context, redirect, request
from werkzeug import Response

from webapp.access import cookie, identity, remember
from webapp.context import store
from webapp.store import Device
from webapp.views.answers import local_url

blueprint = Blueprint("device", __name__)

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français"}
SETTINGS = ("language", "theme", "player")
_UNASKED = "unasked"
_NUMBER = re.compile("[0-9]{1,9}")


def me() -> int | None:
    """The player whose phone this is. A shared tablet is nobody's."""
    player = store().identities.number("players", cookie("player")) if cookie("player") else None
    return player and store().mergers.present(player)


def is_new() -> bool:
    """Also a phone whose player a restore has taken away."""
    return bool(cookie("player")) and me() is None


def ask_whose(response: Response) -> Response:
    """Have the next scoreboard ask whose device this is, unless that is known."""
    return response if "phase10-player" in request.cookies else remember(response, "player", _UNASKED)


def number(identity: str) -> int:
    return 100 + int(identity or "0", 16) % 900


def described() -> Device:
    owner = store().players.names(filter(None, [me()]))
    host = store().hosts.approved().get(identity())
    return Device(number(identity()), "".join(owner.values()), bool(host and host.computer))


@blueprint.before_app_request
def _note_sender() -> None:
    """For `submission`, which stores it with each entry."""
    if request.method == "POST" and not current_app.config["ALONE"]:
        g.device = described()


def theme() -> str:
    return cookie("theme") if cookie("theme") in ("light", "dark") else "auto"


@blueprint.post("/_/device")
def settings() -> Response:
    response = redirect(local_url(request.form.get("next")), 303)
    for name in SETTINGS:
        if name in request.form:
            value = request.form[name][:20]
            if name == "player" and _NUMBER.fullmatch(value):
                value = store().identities.uid("players", int(value)) or _UNASKED
            remember(response, name, value)
    return response


def language() -> str:
    """The browser's choice, unless the device has made its own."""
    if not has_request_context():
        return "en"
    wishes = [cookie("language"), *(tag[:2].lower() for tag, quality in request.accept_languages if quality)]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
