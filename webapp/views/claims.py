"""A page states which game and players its numbers stand for, and the outbox sends that with each entry."""

from typing import Any

from flask import request
from flask_babel import gettext as _

from webapp.context import store
from webapp.store import StoredGame
from webapp.views.answers import Refusal, claimed


def stated(stored: StoredGame[Any]) -> str:
    players = (f"players.{player}.{store().identities.uid('players', player)}" for player in stored.names)
    return " ".join([f"games.{stored.id}.{stored.uid}", *players])


def require_true() -> None:
    if request.mimetype != "application/x-www-form-urlencoded":
        return  # An upload is not read before its view has set the limit.
    for subject, number, uid in claimed():
        if store().identities.uid(subject, number) not in (uid, None):
            raise Refusal(
                _("This was entered for a game or a player that other data has replaced. Reload the page.")
            )
