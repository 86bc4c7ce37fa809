"""Adds a backup's games to the live ones: all of them, or none. Nothing that is here is taken away."""

import secrets
import shutil
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from webapp.services.backup.archive import BackupError, unpack
from webapp.services.backup.comparison import Addition, Comparison, Namesake, compare
from webapp.services.backup.restoration import ONE_AT_A_TIME, SCRATCH
from webapp.store import DATABASE, Store, StoredGame, backups

_WAITING = f"{SCRATCH}waiting-"


@dataclass(frozen=True)
class Merged:
    added: int
    continued: int
    apart: list[StoredGame[object]]
    """Played on in both places, and left as they are here."""
    photos_left_out: int


def receive(store: Store, file: IO[bytes]) -> str:
    """Checks a backup, which then waits under the returned ticket. It takes the place of any earlier one."""
    ticket = secrets.token_hex(12)
    with ONE_AT_A_TIME:
        _drop_waiting(store)
        try:
            unpack(file, store.folder / f"{_WAITING}{ticket}")
        except BaseException:
            _drop_waiting(store)
            raise
    return ticket


def waiting(folder: Path) -> str | None:
    """The ticket of the backup that waits for an answer."""
    return next((one.name.removeprefix(_WAITING) for one in folder.glob(f"{_WAITING}*")), None)


def cancel(store: Store, ticket: str) -> None:
    with ONE_AT_A_TIME:
        if ticket == waiting(store.folder):
            _drop_waiting(store)


def namesakes(store: Store, ticket: str) -> list[Namesake]:
    """What must be asked before `merge`."""
    with ONE_AT_A_TIME, _opened(store, ticket) as backup:
        return compare(store, backup).namesakes


def merge(store: Store, ticket: str, strangers: Container[int] = ()) -> Merged:
    """`strangers` are the backup's players who only share their name with somebody here."""
    with ONE_AT_A_TIME:
        with _opened(store, ticket) as backup:
            # Comparing takes long, so entries wait for it only if one came in meanwhile.
            seen, found = (store.games.mark(), store.settings.epoch), compare(store, backup)
            with store.photos.changing(), store.writing():
                if seen != (store.games.mark(), store.settings.epoch):
                    found = compare(store, backup)
                left_out = _take_all(store, backup, found, strangers)
        _drop_waiting(store)
    continued = sum(bool(one.continues) for one in found.additions.values())
    apart = list(filter(None, map(store.games.get, found.apart)))
    return Merged(len(found.additions) - continued, continued, apart, left_out)


def _drop_waiting(store: Store) -> None:
    for folder in store.folder.glob(f"{_WAITING}*"):
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _opened(store: Store, ticket: str) -> Iterator[Store]:
    folder = store.folder / f"{_WAITING}{ticket}"
    if not (ticket.isalnum() and (folder / DATABASE).exists()):
        raise BackupError("gone")
    with Store(folder) as backup:
        yield backup


def _take_all(store: Store, backup: Store, found: Comparison, strangers: Container[int]) -> int:
    """Returns how many photos did not fit."""
    players = found.known | {one.theirs: one.ours for one in found.namesakes if one.theirs not in strangers}
    for theirs, name in found.free_names.items():
        players[theirs] = players.get(theirs) or store.players.named(name)
    games, seats = dict(found.games), {}
    for theirs, one in found.additions.items():
        seats[theirs] = _seat(store, backup, one, players)
        games[theirs] = store.games.adopt(one.log.renumbered(seats[theirs]), one.continues)
    backups.add_other_rows(store, backup, {"games": games, "players": players})
    store.settings.touch()
    return _take_photos(store, backup, games, seats)


def _seat(store: Store, backup: Store, game: Addition, players: Mapping[int, int]) -> dict[int, int]:
    """Two who sit in one game there are two people, even if they have been merged here."""
    seats = dict(game.seats)
    for theirs, name in backup.players.names(game.log.players()).items():
        if theirs not in seats:
            is_taken = players[theirs] in seats.values()
            seats[theirs] = (
                store.players.named(store.players.free_name(name)) if is_taken else players[theirs]
            )
    return seats


def _take_photos(
    store: Store, backup: Store, games: Mapping[int, int], seats: Mapping[int, Mapping[int, int]]
) -> int:
    """The newest first, for as long as there is room."""
    left_out = 0
    for photo in backup.photos.confirmed():
        file = backup.photos.path(photo)
        if photo.game_id is None or photo.game_id not in seats or not file.is_file():
            continue
        if store.photos.get(photo.id) or not store.photos.is_full:
            confirmations = tuple(one.renumbered(seats[photo.game_id]) for one in photo.confirmations)
            arriving = replace(photo, game_id=games[photo.game_id], confirmations=confirmations)
            store.photos.adopt(arriving, file.read_bytes())
        else:
            left_out += 1
    return left_out
