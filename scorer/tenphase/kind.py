"""The ten-phase game behind the protocol of all games: its stored form, its outcome and its briefing."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import takewhile
from typing import Any

from scorer.cards import Card
from scorer.codec import Codec
from scorer.editions import EDITIONS, Edition
from scorer.games import Attempt, Briefing, Kind, Outcome, Result, Seated
from scorer.phases import Phase
from scorer.reasons import Code, Reason
from scorer.tenphase.entries import Entry, FinalScore, Join, Rename
from scorer.tenphase.hands import Held
from scorer.tenphase.highlights import goal_was_changed, marks
from scorer.tenphase.players import rematch_seats
from scorer.tenphase.replay import play_on, replay
from scorer.tenphase.rules import Rules
from scorer.tenphase.state import Game
from scorer.tenphase.validation import admit, start


def _load_held(data: Any) -> Held:
    return Held.parse(data) if isinstance(data, str) else Held.of_points(Codec().load(int, data))


CODEC = Codec(
    {
        Held: (lambda held: held.notation or held.points, _load_held),
        Phase: (str, Phase.parse),
        Card: (str, Card.parse),
    },
    version_key="v",
    entries=Entry,
    tag="kind",
)
"""For entries, rules and handicaps."""


class TenPhase(Kind[Game, Entry]):
    id = "ten-phase"
    title = "Phase 10"
    editions = {edition.id: edition.title for edition in EDITIONS.values()}  # noqa: RUF012
    own_ideas = frozenset()
    codec = CODEC
    player_keys = frozenset({"player", "order", "dealer"})

    def dump(self, game: Game) -> tuple[Any, Sequence[Entry]]:
        """The first seats and final scores belong to the setup, so they cannot be undone."""
        first = takewhile(lambda one: isinstance(one, Join | FinalScore), game.entries)
        seats = [CODEC.dump(seat) for seat in first]
        return {"rules": CODEC.dump(game.rules), "seats": seats}, game.entries[len(seats) :]

    def load(self, setup: Any) -> Game:
        return replay(CODEC.load(Rules, setup["rules"]), map(self.load_entry, setup["seats"]))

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
        return _brief(game or EDITIONS[edition])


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


_ESSENTIALS = frozenset(
    """
    turn-steps draw-source dealer stock-empty whole-phase one-phase-per-round colour-irrelevant run-no-wrap
    no-extra-groups wild-limit wild-no-swap wild-discard skip-target skip-placement skip-no-pickup skip-repeat
    skip-not-in-phase hit-needs-phase hit-must-fit out-without-discard card-points advance-without-out
    win-without-out tie-break
    """.split()  # noqa: SIM905
)


def _brief(table: Game | Edition) -> Briefing:
    game = table if isinstance(table, Game) else None
    rules = table.in_force if isinstance(table, Game) else Rules(table)
    printed_tokens = rules.edition.tokens and not game
    optional = {
        "phase-order": rules.edition.free_order,
        "save-card": rules.edition.saved_card,
        "play-on": printed_tokens,
        "tokens": rules.plays_for_tokens or printed_tokens,
        "leaving-forfeit": rules.plays_for_tokens or printed_tokens,
    }
    return Briefing(
        _own(rules),
        _ESSENTIALS | {ruling for ruling, applies in optional.items() if applies},
        repeats=frozenset({"tie-replay", "phase-list", "wild-at-edge"}),
        phases=_phases(rules),
        list_name=rules.own_list.name if rules.own_list else "",
        seats=_seats(game) if game else (),
        edition=rules.edition,
    )


def _seats(game: Game) -> tuple[Seated, ...]:
    laid = {line.player for line in game.current.lines if line.marked or line.laid} if game.current else ()
    seated = (player for player in game.players if player.left is None)
    easier = {one.id: _phases(game.rules_for(one.id)) for one in game.players if one.handicap.own_list}
    return tuple(
        Seated(one.id, one.name, one.phase, one.id in laid, easier.get(one.id, {})) for one in seated
    )


def _phases(rules: Rules) -> dict[int, Phase]:
    return {number: rules.phase(number) for number in rules.track}


def _own(rules: Rules) -> dict[str, Reason]:
    own, edition = {}, rules.edition
    if edition.points != edition.printed.points:
        own["card-points"] = Reason(Code.OWN_POINTS, asdict(edition.points))
    if edition.runs_wrap != edition.printed.runs_wrap:
        own["run-no-wrap"] = own["wild-at-edge"] = Reason(Code.OWN_RUNS_WRAP)
    if edition.free_order != edition.printed.free_order:
        own["phase-order"] = Reason(Code.OWN_ANY_ORDER)
    if rules.own_list:
        own["phase-list"] = Reason(Code.OWN_LIST, {"name": rules.own_list.name})
    if rules.floating:
        own["out-without-discard"] = Reason(Code.OWN_FLOATING)
    if rules.fixed_rounds:
        own["advance-without-out"] = Reason(Code.OWN_FIXED_ROUNDS)
        own["win-without-out"] = Reason(Code.OWN_LAST_ROUND, {"last": rules.goal})
        own["tie-break"] = own["tie-replay"] = Reason(Code.OWN_LOWEST_TOTAL)
    elif rules.phases:
        own["variants"] = Reason(Code.OWN_PHASES, {"count": rules.goal})
    if rules.mercy:
        own["advance-without-out"] = Reason(Code.OWN_MERCY, {"count": rules.mercy})
    if rules.no_points:
        own["card-points"] = own["tie-break"] = own["tie-replay"] = Reason(Code.OWN_NO_POINTS)
    if edition.ordinary_cards:
        own["deck-contents"] = Reason(Code.OWN_ORDINARY_CARDS)
    if rules.finishers > 1:
        own["play-on"] = Reason(Code.OWN_FINISHERS, {"count": rules.finishers})
    if rules.plays_for_tokens:
        own["tokens"] = Reason(Code.OWN_STAKE, {"count": rules.stake})
        own["leaving-forfeit"] = Reason(Code.OWN_FORFEIT, {"count": rules.forfeit})
    return own
