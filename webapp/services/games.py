"""Starting a game of any kind, recording its entries, its rematch, and emptying the bin."""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from scorer import Code, RuleError
from scorer.games import EntryT, GameT, Kind
from scorer.kinds import KINDS
from scorer.reasons import Answers
from webapp.services.players import who_is_meant
from webapp.store import Device, Store, StoredGame
from webapp.store.games import renumbered


@dataclass(frozen=True)
class Submission:
    """What a device sends to a game. However often it comes with the same key, it counts once."""

    store: Store
    game_id: int
    key: str
    answers: Answers = field(default_factory=dict)
    device: Device | None = None
    players: Sequence[int] = ()
    """Those whom the device's page had at the table."""

    def record(
        self, kind: Kind[GameT, EntryT], decide: Callable[[GameT], Iterable[EntryT]], **notes: str
    ) -> bool:
        """Log, as one step of undo, what `decide` makes of the game as it is now, if the rules admit it.

        `notes` and the device are stored with each entry, and mean nothing to the rules.
        False if nothing was logged.
        """

        def admitted(stored: StoredGame[GameT]) -> list[object]:
            if stored.kind != kind.id:
                raise RuleError(Code.NO_GAME)
            game, entries = stored.game, self._decided(kind, stored, decide)
            for entry in entries:
                game = kind.admit(game, entry)
            origin = {"device": asdict(self.device)} if self.device else {}
            return [kind.dump_entry(entry) | notes | origin for entry in entries]

        return self.store.games.append(self.game_id, self.key, admitted)

    def _decided(
        self,
        kind: Kind[GameT, EntryT],
        stored: StoredGame[GameT],
        decide: Callable[[GameT], Iterable[EntryT]],
    ) -> list[EntryT]:
        """What has waited on a phone may name a player who has been merged into another since."""
        if not (now := self.store.games.successors(stored, self.players)):
            return list(decide(stored.game))
        then = {new: old for old, new in now.items()}
        setup, entries = renumbered([stored.setup, stored.entries], kind.id, then)
        decided = decide(kind.replay_stored(setup, entries))
        return [kind.load_entry(renumbered(kind.dump_entry(entry), kind.id, now)) for entry in decided]


def seat(store: Store, names: Sequence[str], answers: Answers | None = None) -> dict[int, str]:
    """The players of a new game, by id."""
    return store.players.names(
        [store.players.named(name) for name in who_is_meant(store, names, answers or {})]
    )


def create(
    store: Store, kind: Kind[GameT, Any], game: GameT, key: str | None = None, created: float | None = None
) -> int:
    """Store a game whose player ids are the store's."""
    setup, entries = kind.dump(game)
    return store.games.create(kind.id, setup, key, map(kind.dump_entry, entries), created)


def _rematch_key(store: Store, game_id: int) -> str:
    return f"rematch of {store.identities.uid('games', game_id)}"


def running_rematch(store: Store, game_id: int) -> int | None:
    found = store.games.get(store.games.find(_rematch_key(store, game_id)) or 0)
    return found.id if found and not KINDS[found.kind].outcome(found.game).finished else None


def rematch(store: Store, stored: StoredGame[Any], key: str) -> int:
    """Starts the rematch. All who ask for it meet in one game, while that one lasts."""
    kind, shared_key = KINDS[stored.kind], _rematch_key(store, stored.id)
    with store.writing():
        if running := running_rematch(store, stored.id):
            return running
        store.settings.touch()
        key = key if store.games.find(shared_key) else shared_key
        game_id = create(store, kind, kind.rematch(stored.game), key)
        if table := store.tables.of_game(stored.id):
            store.tables.add_game(table, game_id)
        return game_id


def empty_bin(store: Store, game_ids: Container[int]) -> None:
    """Deletes those of these games that are still in it for good, with their photos and their players."""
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
