"""Replays a sheet's rounds, asks who laid where they leave it open, and checks them against its totals."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from scorer.names import name_key
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.sheets.cells import number_in, read_name, refusal
from scorer.sheets.files import RuleLine
from scorer.sheets.rule_lines import with_handicaps
from scorer.sheets.table import Scores
from scorer.sheets.transcript import Transcript, flaws
from scorer.tenphase import Game, Hand, Join, PlayerId, Question, Rules, replay
from scorer.tenphase.hands import MISFITS

_NONE_LAID = "none-laid"


def replay_scores(
    rules: Rules,
    scores: Scores,
    rule_lines: Sequence[RuleLine],
    identify: Callable[[str], PlayerId] | None,
    answers: Answers,
    as_entered: bool,
) -> Game:
    transcript = Transcript(rules, scores.rows, identify, as_entered)
    game = replay(rules, with_handicaps(transcript.entries, rule_lines, rules))
    if as_entered:
        return game
    game = _with_stated_overrides(_with_answers(game, answers))
    found = (*_wrong_phases(game, transcript), *flaws(game))
    first = min(found, key=lambda flaw: flaw.round, default=None)
    if first and not _is_about_laying(first):
        reason = _at_its_row(first, transcript, scores)
        raise RuleError(reason.code, **reason.values)
    if not any(flaw.reason.code == Code.HANDS_MISSING for flaw in found):
        _check_totals(game, scores)
    if first:
        raise _query(game, first, _at_its_row(first, transcript, scores))
    return game


def _at_its_row(flaw: Question, transcript: Transcript, scores: Scores) -> Reason:
    values = {"row": transcript.row_of(flaw.round, flaw.player), "round": flaw.round, "cause": flaw.reason}
    return Reason(Code.SHEET_ROW_AND_ROUND if scores.rounds_across else Code.SHEET_ROW, values)


def _is_about_laying(flaw: Question) -> bool:
    return flaw.reason.code in (Code.LAID_UNKNOWN, *MISFITS)


def _answer_key(game: Game, number: int, player: PlayerId | None) -> str:
    """By name, since the ids may differ from one call to the next."""
    return f"laid-{number}-{game.names[player or 0]}"


def _query(game: Game, flaw: Question, reason: Reason) -> Query:
    key = _answer_key(game, flaw.round, flaw.player)
    choices = [(Reason(Code.ANSWER_LAID), {key: "1"}), (Reason(Code.ANSWER_NOT_LAID), {key: "0"})]
    unknown = [one for one in flaws(game) if one.reason.code == Code.LAID_UNKNOWN]
    if flaw in unknown and unknown[1:]:
        choices.append((Reason(Code.ANSWER_NONE_LAID), {_NONE_LAID: "1"}))
    return Query(reason, *choices, details=[Reason(Code.SHEET_STATE_LAID)])


def _with_answers(game: Game, answers: Answers) -> Game:
    hands = [(entry.round, entry.player) for entry in game.entries if isinstance(entry, Hand)]
    given = {hand: answers[key] == "1" for hand in hands if (key := _answer_key(game, *hand)) in answers}
    game = _with_laid(game, given)
    unknown = [
        (flaw.round, flaw.player or 0) for flaw in flaws(game) if flaw.reason.code == Code.LAID_UNKNOWN
    ]
    return _with_laid(game, dict.fromkeys(unknown, False)) if _NONE_LAID in answers else game


def _with_laid(game: Game, laid: dict[tuple[int, PlayerId], bool]) -> Game:
    entries = (
        replace(entry, laid=laid.get((entry.round, entry.player), entry.laid))
        if isinstance(entry, Hand)
        else entry
        for entry in game.entries
    )
    return replay(game.rules, entries) if laid else game


def _with_stated_overrides(game: Game) -> Game:
    """To state `laid` is a sheet's way to stand by a hand that does not fit its phase."""
    misfits = {(flaw.round, flaw.player) for flaw in flaws(game) if flaw.reason.code in MISFITS}
    entries = (
        replace(entry, override=True)
        if isinstance(entry, Hand) and entry.laid is not None and (entry.round, entry.player) in misfits
        else entry
        for entry in game.entries
    )
    return replay(game.rules, entries) if misfits else game


def _wrong_phases(game: Game, transcript: Transcript) -> Iterator[Question]:
    """Most often a sheet of an edition with free order, read as another edition."""
    for played in game.rounds:
        for line in played.lines:
            stated = transcript.stated_phases.get((played.number, line.player), line.phase)
            if stated != line.phase:
                values = {"name": line.name, "phase": line.phase, "stated": stated}
                yield Question(Reason(Code.SHEET_PHASE, values), played.number, line.player)


def _check_totals(game: Game, scores: Scores) -> None:
    """A total that differs shows a mistyped cell, a slip of the pencil, or a pad that was misread."""
    sums: Counter[PlayerId] = Counter()
    for entry in game.entries:
        if isinstance(entry, Hand | Join):
            sums[entry.player] += entry.held.points if isinstance(entry, Hand) else entry.total
    players = {name_key(player.name): player for player in game.players}
    for row in scores.totals:
        player, stated = row.player and players.get(name_key(read_name(row.player))), number_in(row.points)
        if player and stated not in (None, player.total, sums[player.id]):
            values = {"name": player.name, "total": stated, "counted": sums[player.id]}
            raise refusal(row.number, Reason(Code.SHEET_TOTAL_DIFFERS, values))
