"""The store, as a request reaches it."""

from pathlib import Path

from flask import abort, current_app, g

from webapp._core.areas import kinds
from webapp._store import Store, StoredGame


def connect(folder: Path) -> Store:
    return Store(folder, {kind.id: kind.outcome for kind in kinds().values()})


def store() -> Store:
    if "store" not in g:
        g.store = connect(current_app.config["DATA"])
    opened: Store = g.store
    return opened


def close_store(_error: BaseException | None) -> None:
    if opened := g.pop("store", None):
        opened.close()


def game_or_404(game_id: int, kind: str | None = None) -> StoredGame:
    game = store().games.get(game_id)
    if game is None or kind not in (None, game.kind):
        abort(404)
    return game
