"""A game of which only the final scores were kept. It is finished, and has no rounds."""

from collections.abc import Mapping, Sequence

from scorer.names import name_key
from scorer.reasons import Code, Reason, RuleError
from scorer.tenphase.entries import Entry, FinalScore, Join, PlayerId
from scorer.tenphase.rules import LEAST_PLAYERS, MAX_PLAYERS, Rules
from scorer.tenphase.state import Game, Player, Status


def from_final_scores(rules: Rules, scores: Sequence[tuple[str, FinalScore]]) -> Game:
    """A new game from each seat's name and score, or a `RuleError`."""
    if len(scores) < LEAST_PLAYERS:
        raise RuleError(Code.TOO_FEW_PLAYERS, least=LEAST_PLAYERS)
    if len(scores) > MAX_PLAYERS:
        raise RuleError(Code.TOO_MANY_PLAYERS, most=MAX_PLAYERS)
    joins: list[Join] = []
    for name, score in scores:
        if any(one.player == score.player or name_key(one.name) == name_key(name) for one in joins):
            raise RuleError(Code.NAME_TWICE, name=name)
        if not 0 <= (score.completed or 0) <= rules.goal:
            raise RuleError(Code.PHASE_NOT_IN_GAME, phase=score.completed)
        joins.append(Join(score.player, name))
    finals = {score.player: score for _, score in scores}
    return rank(rules, (*joins, *finals.values()), {join.player: join.name for join in joins}, finals)


def rank(
    rules: Rules,
    entries: tuple[Entry, ...],
    names: Mapping[PlayerId, str],
    scores: Mapping[PlayerId, FinalScore],
) -> Game:
    """A named winner stands. Then the phases decide, and then the lowest total."""
    keys = {
        one.player: (not one.won, 0 if rules.fixed_rounds else -(one.completed or 0), one.total)
        for one in scores.values()
    }
    players = tuple(
        Player(
            one.player,
            names[one.player],
            one.total,
            done=rules.track[: one.completed or 0],
            phase=None,
            open_phases=(),
            place=1 if one.won else 1 + sum(other < keys[one.player] for other in keys.values()),
            tokens=0 if rules.plays_for_tokens else None,
            joined=1,
            finished=None,
            left=None,
            forfeits=False,
        )
        for one in scores.values()
    )
    winners = tuple(player for player in players if player.place == 1)
    return Game(
        rules,
        entries,
        names=names,
        status=Status.FINISHED,
        players=players,
        rounds=(),
        current=None,
        surplus=(),
        winners=winners,
        why=Reason(Code.WON_FINAL_SCORES, {"names": tuple(player.name for player in winners)}),
        cut_short=False,
        bookmark=None,
    )
