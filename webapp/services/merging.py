"""Adds a backup's games to the live ones: all of them, or none. Nothing that is here is taken away."""

import secrets
import shutil
from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import takewhile
from pathlib import Path
from typing import IO, Any

from scorer.kinds import KINDS
from scorer.names import name_key
from webapp.services.backups import ONE_AT_A_TIME, SCRATCH, BackupError, unpack
from webapp.store import DATABASE, Store, StoredGame, backups
from webapp.store.games import CREATED, Log, LogRow, renumbered

_TELLING_ROUNDS = 3
"""So many rounds with the same points are the same game, whatever the players are called."""


@dataclass(frozen=True)
class Namesake:
    theirs: int
    ours: int
    name: str
    free_name: str
    """For the backup's player, if that is somebody else."""


@dataclass(frozen=True)
class Addition:
    """A new game, or the rows by which one has gone on. Its players have the backup's numbers."""

    log: Log
    continues: int | None = None
    seats: Mapping[int, int] = field(default_factory=dict)
    """The numbers here of those who sit in that game."""


@dataclass
class Comparison:
    """Games and players go by their numbers in the backup, except in `apart`."""

    additions: dict[int, Addition] = field(default_factory=dict)
    apart: list[int] = field(default_factory=list)
    games: dict[int, int] = field(default_factory=dict)
    """The numbers here of the games that both have."""
    known: dict[int, int] = field(default_factory=dict)
    """The numbers here of those who sit in such a game. So nobody is asked about twice."""
    namesakes: list[Namesake] = field(default_factory=list)
    free_names: dict[int, str] = field(default_factory=dict)
    """For each of the other players, a name that nobody has here."""


def compare(store: Store, backup: Store) -> Comparison:
    found = Comparison(games=_shared_games(store, backup))
    names, their_names = store.players.names(), backup.players.names()
    for game in backup.games.ids():
        log, ours = backup.games.log(game), found.games.get(game)
        counts = backup.games.version(game) is not None
        if not ours:
            if counts:
                found.additions[game] = Addition(log)
            continue
        seats, rows = _by_logs(log, store.games.log(ours)) or _by_play(backup, game, store, ours)
        for theirs, player in seats.items():
            # One whom the backup has merged is two people here, and then the name decides.
            if theirs not in found.known or name_key(their_names[theirs]) == name_key(names[player]):
                found.known[theirs] = player
        if counts and store.games.version(ours) is not None:
            if rows is None:
                found.apart.append(ours)
            elif rows:
                found.additions[game] = Addition(replace(log, rows=tuple(rows)), ours, seats)
    _find_namesakes(store, backup, found)
    return found


def _shared_games(store: Store, backup: Store) -> dict[int, int]:
    """By their identity, or as the same sheet that was imported in both places."""
    ours, theirs = store.games.ids(), backup.games.ids()
    numbers = {uid: game for game, uid in ours.items()}
    shared = {game: numbers[uid] for game, uid in theirs.items() if uid in numbers}
    sheets = {game: sheet for game in theirs if game not in shared and (sheet := _sheet(backup, game))}
    unmatched, twins = set(ours) - set(shared.values()) if sheets else (), defaultdict(list)
    for game in sorted(unmatched):
        twins[_sheet(store, game)].append(game)
    return shared | {game: twins[sheet].pop(0) for game, sheet in sheets.items() if twins[sheet]}


def _sheet(store: Store, game_id: int) -> Hashable:
    """What an imported game was when it came. None for one that began at this table."""
    log = store.games.log(game_id)
    kind, rows = KINDS[log.kind], list(takewhile(lambda row: row.key.startswith(CREATED), log.rows))
    game = kind.replay_stored(log.setup, [entry for row in rows for entry in row.data])
    outcome, played = kind.outcome(game), kind.played(game)
    if not (rows or outcome.finished):
        return None
    names = () if outcome.round >= _TELLING_ROUNDS else map(name_key, store.players.names(played).values())
    return log.kind, *played.values(), *names, outcome.round or date.fromtimestamp(log.created)


_Relation = tuple[dict[int, int], Sequence[LogRow] | None]
"""Who is who, and the rows by which their game is ahead. None if it went on in both places."""


def _by_logs(theirs: Log, ours: Log) -> _Relation | None:
    """If one log is the beginning of the other."""
    shared = min(len(theirs.rows), len(ours.rows))
    one, other = (replace(log, rows=log.rows[:shared]) for log in (theirs, ours))
    seats = dict(zip(one.players(), other.players(), strict=False))
    one = one.renumbered(seats)
    return (seats, theirs.rows[shared:]) if (one.setup, one.rows) == (other.setup, other.rows) else None


def _by_play(backup: Store, game: int, store: Store, here: int) -> _Relation:
    """A game that came as a score sheet has another log. It is behind if the other once stood like it."""
    theirs, ours = backup.games.get(game, binned=True), store.games.get(here, binned=True)
    assert theirs and ours
    kind = KINDS[ours.kind]
    their_play, our_play = KINDS[theirs.kind].played(theirs.game), kind.played(ours.game)
    seats = dict(zip(their_play, our_play, strict=False))
    if _alike(their_play, our_play) or (not theirs.last_undo and _passed(ours, their_play) is not None):
        return seats, ()
    if not ours.last_undo and (passed := _passed(theirs, our_play)) is not None:
        later = theirs.entries[passed:]
        as_theirs = {player: -player for player in ours.names} | {own: other for other, own in seats.items()}
        setup, entries = renumbered([ours.setup, ours.entries], ours.kind, as_theirs)
        if _alike(kind.played(kind.replay_stored(setup, [*entries, *later])), their_play):
            when = backup.games.last_change(game)
            keys = (f"merged-{ours.version}-{index}" for index in range(len(later)))
            return seats, [LogRow(key, when, [entry]) for key, entry in zip(keys, later, strict=True)]
    first = (KINDS[one.kind].players(KINDS[one.kind].load(one.setup)) for one in (theirs, ours))
    return dict(zip(*first, strict=False)) if theirs.created == ours.created else {}, None


def _passed(stored: StoredGame[Any], played: Mapping[int, Hashable]) -> int | None:
    """After how many entries the game first stood so."""
    kind = KINDS[stored.kind]

    def states() -> Iterator[Any]:
        yield (game := kind.load(stored.setup))
        for entry in stored.entries:
            yield (game := kind.replay(game, [kind.load_entry(entry)]))

    return next((count for count, game in enumerate(states()) if _alike(kind.played(game), played)), None)


def _alike(one: Mapping[int, Hashable], other: Mapping[int, Hashable]) -> bool:
    return list(one.values()) == list(other.values())


def _find_namesakes(store: Store, backup: Store, found: Comparison) -> None:
    arriving = {player for one in found.additions.values() for player in one.log.players()}
    arriving |= backups.other_players(store, backup)
    names, seated = backup.players.names(sorted(arriving - found.known.keys())), set(found.known.values())
    for theirs, name in names.items():
        others = [own for player, own in names.items() if player != theirs]
        free = found.free_names[theirs] = store.players.free_name(name, [*others, *found.free_names.values()])
        same_name = store.players.find(name)
        if ours := same_name if same_name and same_name not in seated else store.mergers.find(name):
            found.namesakes.append(Namesake(theirs, ours, name, free))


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
    """The players whom the table must be asked about before `merge`."""
    with ONE_AT_A_TIME, _opened(store, ticket) as backup:
        return compare(store, backup).namesakes


def merge(store: Store, ticket: str, strangers: Container[int] = ()) -> Merged:
    """Adds the waiting backup. `strangers` are its players who only share a name with somebody here."""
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
