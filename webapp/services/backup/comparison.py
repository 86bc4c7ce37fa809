"""What a backup has that the live data lacks, and who its players are here."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import takewhile
from typing import Any

from scorer.kinds import KINDS
from scorer.names import name_key
from webapp.store import Store, StoredGame, backups
from webapp.store.logs import CREATED, Log, LogRow, renumbered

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
    game = _replayed(log.kind, log.setup, [entry for row in rows for entry in row.data])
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
        if _alike(kind.played(_replayed(ours.kind, setup, [*entries, *later])), their_play):
            when = backup.games.last_change(game)
            keys = (f"merged-{ours.version}-{index}" for index in range(len(later)))
            return seats, [LogRow(key, when, [entry]) for key, entry in zip(keys, later, strict=True)]
    first = (KINDS[one.kind].players(_replayed(one.kind, one.setup, ())) for one in (theirs, ours))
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


def _replayed(kind: str, setup: Any, entries: Iterable[Any]) -> Any:
    return KINDS[kind].replay(KINDS[kind].load(setup), map(KINDS[kind].load_entry, entries))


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
