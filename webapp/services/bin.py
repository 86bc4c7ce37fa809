"""A game leaves the bin for good only when the host empties it. Its photos and its players go with it."""

from collections.abc import Container
from contextlib import suppress

from webapp.store import Store


def empty(store: Store, game_ids: Container[int]) -> None:
    """Those of these games that are still in it."""
    photos = []
    with store.freeing():
        for game in store.games.binned():
            if game.id in game_ids:
                photos += store.photos.ids(game.id)
                store.games.purge(game.id)
        store.settings.touch()
    store.photos.delete(*photos)
    _forget_players(store)
    store.scrub()


def _forget_players(store: Store) -> None:
    """A log can name one who is in no result, since a redo may seat them again."""
    unused = store.players.without_results()
    for game in store.games.ids() if unused else ():
        with suppress(LookupError, ValueError):  # A damaged game must not keep the bin full.
            unused -= set(store.games.log(game).players())
    with store.freeing():
        store.players.delete(unused)
