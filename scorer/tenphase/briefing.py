"""A table's rules, as the referee needs them."""

from dataclasses import asdict

from scorer.editions import Edition
from scorer.games import Briefing, Seated
from scorer.phases import Phase
from scorer.reasons import Code, Reason
from scorer.tenphase.rules import Rules
from scorer.tenphase.state import Game

_ESSENTIALS = frozenset(
    """
    turn-steps draw-source dealer stock-empty whole-phase one-phase-per-round colour-irrelevant run-no-wrap
    no-extra-groups wild-limit wild-no-swap wild-discard skip-target skip-placement skip-no-pickup skip-repeat
    skip-not-in-phase hit-needs-phase hit-must-fit out-without-discard card-points advance-without-out
    win-without-out tie-break
    """.split()  # noqa: SIM905
)


def brief(table: Game | Edition) -> Briefing:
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
