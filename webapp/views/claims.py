"""A page states which game and players its numbers stand for, and the outbox sends that with each entry."""

import re
from typing import Any, cast

from flask import request
from flask_babel import gettext as _

from webapp.context import store
from webapp.store import StoredGame, Subject
from webapp.views.answers import Refusal

_CLAIM = re.compile(r"(games|players)\.([0-9]{1,18})\.([\w-]+)", re.ASCII)


def stated(stored: StoredGame[Any]) -> str:
    players = (f"players.{player}.{store().identities.uid('players', player)}" for player in stored.names)
    return " ".join([f"games.{stored.id}.{stored.uid}", *players])


def require_true() -> None:
    if request.mimetype != "application/x-www-form-urlencoded":
        return  # An upload is not read before its view has set the limit.
    for subject, number, uid in _CLAIM.findall(request.form.get("claims", "")):
        if store().identities.uid(cast(Subject, subject), int(number)) not in (uid, None):
            raise Refusal(
                _("This was entered for a game or a player that other data has replaced. Reload the page.")
            )
