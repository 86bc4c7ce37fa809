"""Games from elsewhere: a score sheet after its preview, or final scores as they are typed.

Each is stored under the day on which it was played, and once unless the table insists.
"""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from scorer.names import clean_name, name_key
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.sheets import Sheet
from scorer.sheets.rule_lines import Origin, left_open, read_time, require_past
from scorer.tenphase import FinalScore, Game, Rules, Stop, admit, from_final_scores
from scorer.tenphase.kind import TEN_PHASE
from webapp.services.players import who_is_meant
from webapp.store import Store

_FIRST_EXPORTS = re.compile(r"phase10-([0-9-]{10})-game-")
"""Release 0.1.0 put a game's date only in the name of its file."""


@dataclass(frozen=True)
class Upload:
    """A sheet, and what the table says about it. `rules` hold where the sheet names none.

    Besides those of a `Sheet`, the answers are `day`, `who-NAME`, `stop` and `again`.
    """

    data: bytes
    file_name: str
    rules: Mapping[str, object]
    answers: Answers


@dataclass(frozen=True)
class Candidate:
    game: Game
    origin: Origin
    twin: int | None
    """The stored game that is the same."""


@dataclass
class Preview:
    """As much as could be read."""

    sheet: Sheet | None = None
    people: dict[str, str] = field(default_factory=dict)
    """For each name on the sheet, the name under which it is stored."""
    candidates: list[Candidate] = field(default_factory=list)
    problem: RuleError | None = None


def preview(store: Store, upload: Upload) -> Preview:
    """Reads the sheet and stores nothing. A new player has a negative id."""
    shown, new = Preview(), dict[str, int]()

    def identify(name: str) -> int:
        return store.players.find(name) or new.setdefault(name_key(name), -len(new) - 1)

    try:
        shown.sheet = Sheet(upload.data, upload.answers)
        shown.candidates = list(_candidates(store, upload, shown.sheet, identify, shown.people))
    except RuleError as error:
        shown.problem = error
    return shown


def add_sheet(store: Store, upload: Upload, key: str) -> list[int]:
    """Stores the sheet's games, and returns their ids."""
    shown = preview(store, upload)  # A refusal must not wait for the write lock, or hold it.
    if shown.problem or not shown.sheet:
        raise shown.problem or RuleError(Code.SHEET_EMPTY)
    with store.writing():
        candidates = list(_candidates(store, upload, shown.sheet, store.players.named, {}))
        keys = [f"{key}-{index}" for index in range(len(candidates))]
        added = [*filter(None, map(store.games.find, keys))] or [
            _store(store, one, own_key)
            for one, own_key in zip(candidates, keys, strict=True)
            if not one.twin or upload.answers.get("again")
        ]
        if not added:
            raise RuleError(Code.GAME_KNOWN)
        return added


def add_final_scores(
    store: Store, scores: Sequence[tuple[str, FinalScore]], answers: Answers, key: str
) -> int:
    """Stores a game of typed scores. `answers` has the `day`, and the answers to this function's queries."""
    origin = Origin(began=read_time(answers["day"]) if answers.get("day") else time.time())
    require_past(origin.began or 0)
    with store.writing():
        if sent_before := store.games.find(key):
            return sent_before
        names = who_is_meant(store, [name for name, _ in scores], answers)
        seats = [
            (name, replace(score, player=store.players.named(name)))
            for name, (_, score) in zip(names, scores, strict=True)
        ]
        game = from_final_scores(Rules(), seats)
        if _twin(store, game, origin) and not answers.get("again"):
            raise Query(Reason(Code.GAME_KNOWN), (Reason(Code.ANSWER_ANYWAY), {"again": "1"}))
        return _store(store, Candidate(game, origin, None), key)


def _candidates(
    store: Store, upload: Upload, sheet: Sheet, number: Callable[[str], int], people: dict[str, str]
) -> Iterator[Candidate]:
    """Fills `people` as it meets them, so that they can be shown beside a refusal."""

    def identify(name: str) -> int:
        meant = clean_name(upload.answers.get(f"who-{name}") or name)
        meant = store.players.names([known := store.players.find(meant) or 0]).get(known, meant)
        taken = not sheet.has_final_scores and name_key(meant) in map(name_key, people.values())
        people[name] = meant
        if taken:
            raise RuleError(Code.NAME_TWICE, name=meant)
        return number(meant)

    found = sheet.games(identify, **left_open(sheet.rule_lines, upload.rules))
    chosen_day = read_time(upload.answers["day"]) if upload.answers.get("day") else None
    for one in found:
        game, origin = one.game, one.origin
        if chosen_day and not (origin.began and found[1:]):
            origin = Origin(origin.uid, chosen_day)
        origin = replace(origin, began=origin.began or _day_in_name(upload.file_name))
        require_past(origin.began or 0)
        twin = _twin(store, game, origin)
        stops = upload.answers.get("stop") and game.current and game.rounds
        yield Candidate(admit(game, Stop()) if stops else game, origin, twin)


def _day_in_name(file_name: str) -> float | None:
    found = _FIRST_EXPORTS.match(file_name)
    with suppress(RuleError):
        return read_time(found[1]) if found else None
    return None


def _store(store: Store, candidate: Candidate, key: str) -> int:
    origin, now = candidate.origin, time.time()
    began = min(origin.began or now, now)
    ended = min(max(origin.ended or began, began), now)
    store.settings.touch()  # The home page follows only the newest change by itself.
    setup, entries = TEN_PHASE.dump(candidate.game)
    uid = None if store.identities.number("games", origin.uid or "") else origin.uid
    rows = map(TEN_PHASE.dump_entry, entries)
    return store.games.create(TEN_PHASE.id, setup, key, rows, began, updated=ended, uid=uid)


def _twin(store: Store, game: Game, origin: Origin) -> int | None:
    """By its identity, by the points of every round, or else by the final scores and the day."""
    if same := store.games.get(store.identities.number("games", origin.uid or "") or 0):
        return same.id
    totals = {player.id: player.total for player in game.players}
    for other in filter(None, map(store.games.get, store.games.with_totals(TEN_PHASE.id, totals))):
        if game.final_scores or other.game.final_scores:
            if date.fromtimestamp(origin.began or other.created) == date.fromtimestamp(other.created):
                return other.id
        elif _points(other.game) == _points(game):
            return other.id
    return None


def _points(game: Game) -> list[dict[int, int]]:
    return [
        {line.player: line.hand.held.points for line in played.lines if line.hand} for played in game.rounds
    ]
