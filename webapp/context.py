"""The store and the reader, as a request reaches them."""

from contextlib import suppress
from typing import Any

from flask import abort, current_app, g

from scorer import RuleError
from scorer.games import Kind
from scorer.kinds import KINDS
from webapp.services.reader import ReaderQueue
from webapp.store import Store, StoredGame


def store() -> Store:
    """Requests hand their connections on: opening one costs more than a whole poll."""
    if "store" not in g:
        try:
            g.store = current_app.extensions["idle stores"].pop()
        except IndexError:
            g.store = Store(current_app.config["DATA"])
    opened: Store = g.store
    return opened


def release_store(_error: BaseException | None) -> None:
    if opened := g.pop("store", None):
        current_app.extensions["idle stores"].append(opened)


def reader() -> ReaderQueue:
    queue: ReaderQueue = current_app.extensions["reader"]
    return queue


def game_or_404(game_id: int, kind: Kind[Any, Any] | None = None) -> StoredGame[Any]:
    """From here on, the request draws and names cards as this game's deck has them."""
    game = store().games.get(game_id)
    if game is None or (kind and kind.id != game.kind):
        abort(404)
    g.ordinary_cards = KINDS[game.kind].has_ordinary_cards(game.game)
    return game


def last_game(**filters: object) -> StoredGame[Any] | None:
    """For a page of no one game, which a damaged game must not shut."""
    for row in store().games.recent(1, 0, **filters):
        with suppress(RuleError):
            return game_or_404(row.id)
    return None
