"""The ten-phase game behind the protocol of all games."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from scorer.editions import EDITIONS
from scorer.games import Attempt, Briefing, Kind, Outcome, Result
from scorer.tenphase.admission import admit, start
from scorer.tenphase.advice import rematch_seats
from scorer.tenphase.briefing import brief
from scorer.tenphase.entries import Entry, FinalScore, Join, Rename
from scorer.tenphase.game import play_on, replay
from scorer.tenphase.highlights import goal_was_changed, marks
from scorer.tenphase.state import Game
from scorer.tenphase.storage import entry_from_json, entry_to_json, rules_from_json, rules_to_json


class TenPhase(Kind[Game, Entry]):
    id = "ten-phase"
    title = "Phase 10"
    editions = {edition.id: edition.title for edition in EDITIONS.values()}  # noqa: RUF012
    own_ideas = frozenset()
    player_keys = frozenset({"player", "order", "dealer"})

    def dump(self, game: Game) -> tuple[Any, Sequence[Entry]]:
        """The first seats and final scores belong to the setup, so they cannot be undone."""
        first = takewhile(lambda one: isinstance(one, Join | FinalScore), game.entries)
        seats = [entry_to_json(seat) for seat in first]
        return {"rules": rules_to_json(game.rules), "seats": seats}, game.entries[len(seats) :]

    def load(self, setup: Any) -> Game:
        return replay(rules_from_json(setup["rules"]), map(entry_from_json, setup["seats"]))

    def dump_entry(self, entry: Entry) -> dict[str, Any]:
        return entry_to_json(entry)

    def load_entry(self, data: Any) -> Entry:
        return entry_from_json(data)

    def admit(self, game: Game, entry: Entry) -> Game:
        return admit(game, entry)

    def replay(self, game: Game, entries: Iterable[Entry]) -> Game:
        return play_on(game, entries)

    def players(self, game: Game) -> Iterable[int]:
        return game.names

    def named(self, game: Game, names: Mapping[int, str]) -> Game:
        if names.items() <= game.names.items():
            return game
        entries = (
            replace(one, name=names.get(one.player, one.name)) if isinstance(one, Join | Rename) else one
            for one in game.entries
        )
        return replay(game.rules, entries)

    def outcome(self, game: Game) -> Outcome:
        over = game.current is None
        results = tuple(
            Result(
                player.id,
                player.total,
                player.completed,
                place=player.place if over and (game.rounds or game.winners) else None,
                won=over and player in game.winners,
                tokens=player.tokens or 0,
                handicap=player.helped or goal_was_changed(game),
            )
            for player in game.players
        )
        number = game.current.number if game.current else len(game.rounds)
        details = (_attempts(game), tuple(marks(game))) if over else ((), ())
        return Outcome(game.rules.edition.title, over, number, results, *details)

    def played(self, game: Game) -> Mapping[int, Hashable]:
        hands: dict[int, list[Hashable]] = {}
        for one in filter(None, (*game.rounds, game.current)):
            for line in one.lines:
                hands.setdefault(line.player, []).append((one.number, line.phase, line.points, one.closed))
        ends = {
            one.id: (one.total, one.completed, one.left, one.leaves, None if game.current else one.place)
            for one in game.players
        }
        return {player: (*hands.get(player, ()), ends[player]) for player in (*hands, *ends)}

    def rematch(self, game: Game) -> Game:
        seats = rematch_seats(game)
        return start(game.rules, seats, {one.id: one.handicap for one in game.players if one.id in seats})

    def edition(self, game: Game) -> str:
        return game.rules.edition.id

    def has_ordinary_cards(self, game: Game) -> bool:
        return game.rules.edition.ordinary_cards

    def briefing(self, edition: str, game: Game | None) -> Briefing:
        return brief(game or EDITIONS[edition])


def _attempts(game: Game) -> tuple[Attempt, ...]:
    lines = [line for played in game.rounds if not played.tiebreak for line in played.lines]
    spent = Counter((line.player, line.phase) for line in lines if line.phase)
    laid = {(line.player, line.phase) for line in lines if line.laid}
    needs = {(line.player, line.phase): line.needs for line in lines if line.needs}
    return tuple(
        Attempt(player, number, needs[player, number], rounds, (player, number) in laid)
        for (player, number), rounds in spent.items()
    )


TEN_PHASE = TenPhase()
