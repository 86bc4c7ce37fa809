"""From what a screen sends to entries. It may be behind the game, and the table may have to be asked."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from scorer import games
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.tenphase.admission import admit, ended_with_nobody_out
from scorer.tenphase.advice import questions_about
from scorer.tenphase.edits import consequences
from scorer.tenphase.entries import ClearHand, Close, Declare, Entry, Hand, MarkLaid, PlayerId
from scorer.tenphase.holdings import Held
from scorer.tenphase.state import Game, Line, Question


def fingerprint(line: Line) -> str:
    hand = line.hand
    return games.fingerprint((hand.held.points, hand.held.notation, hand.laid)) if hand else ""


def enter_hands(game: Game, hands: Iterable[Hand], answers: Answers) -> list[Entry]:
    """The answers about player 3 are `seen-3` (a fingerprint), `laid-3`, `alone-3` and `override-3`."""
    entries: list[Entry] = []
    for hand in hands:
        own = _enter_hand(game, hand, answers)
        game, entries = admit(game, *own), entries + own
    return entries


def clear_hand(game: Game, number: int, player: PlayerId, answers: Answers) -> list[Entry]:
    _require_open(game, number)
    _seen_line(game, number, player, answers)
    return [ClearHand(number, player)]


def keep_hand(game: Game, number: int, player: PlayerId, answers: Answers) -> list[Entry]:
    """The table stands by a hand that an edit has put in question."""
    line = _seen_line(game, number, player, answers)
    if not line.hand:
        raise RuleError(Code.STALE)
    return [] if line.hand.override else [replace(line.hand, laid=line.laid, override=True)]


def mark_laid(game: Game, mark: MarkLaid) -> list[Entry]:
    _require_open(game, mark.round)
    line = game.round(mark.round).line(mark.player)
    return [] if line and line.marked == mark.laid else [mark]


def set_laid(game: Game, number: int, laid: Container[PlayerId]) -> list[Entry]:
    """Who laid in a round with no points."""
    lines = game.round(number).lines
    if not any(line.player in laid for line in lines):
        raise RuleError(Code.NOBODY_LAID)
    return [
        MarkLaid(number, one.player, not one.marked) for one in lines if one.marked != (one.player in laid)
    ]


def declare(game: Game, declared: Declare, is_edit: bool) -> list[Entry]:
    if not is_edit:
        _require_open(game, declared.round)
    return [declared]


def close_round(game: Game, close: Close) -> list[Entry]:
    if close.override and ended_with_nobody_out(game, close.round):
        return [close]
    closed_by_another = close.round == len(game.rounds)
    return [] if closed_by_another else [close]


def close_if_ready(game: Game, number: int) -> list[Entry]:
    current = game.current
    due = current and current.number == number and current.ready and not current.past_limit
    return [Close(number)] if due and not game.rules.no_points else []


def confirm_edit(game: Game, entries: Sequence[Entry], answers: Answers) -> None:
    """An edit that changes what later rounds mean is saved only once that has been seen."""
    effects = consequences(game, admit(game, *entries))
    asked = (Reason(Code.IN_ROUND, {"number": one.round, "reason": one.reason}) for one in effects.questions)
    details, state = [*effects.later, *asked], str(len(game.entries))
    if details and answers.get("accept") != state:
        raise Query(
            Reason(Code.EDIT_REACHES_ON), (Reason(Code.ANSWER_SAVE), {"accept": state}), details=details
        )


def _require_open(game: Game, number: int) -> None:
    if game.current is None or game.current.number != number:
        raise RuleError(Code.STALE)


def _seen_line(game: Game, number: int, player: PlayerId, answers: Answers) -> Line:
    line = game.round(number).line(player)
    if not line or fingerprint(line) != answers.get(f"seen-{player}"):
        raise RuleError(Code.STALE)
    return line


def _enter_hand(game: Game, hand: Hand, answers: Answers) -> list[Entry]:
    """Nothing if it is in already."""
    laid = {"1": True, "0": False}.get(answers.get(f"laid-{hand.player}", ""))
    hand = replace(hand, laid=laid, override=bool(answers.get(f"override-{hand.player}")))
    if _floats(game, hand):
        hand = replace(hand, held=Held.of_points(0))
    after = admit(game, hand).round(hand.round).line(hand.player)
    played = game.round(hand.round)
    before = played.line(hand.player)
    if before and before.hand and after:
        questioned = any(question.player == hand.player for question in played.questions)
        if _says_nothing_new(before, after) and not questioned:
            return []
        if answers.get(f"seen-{hand.player}", "") != fingerprint(before):
            raise _conflict(before, after, hand.round, played.closed)
    first: list[Entry] = []
    if answers.get(f"alone-{hand.player}"):
        first = [ClearHand(hand.round, one.player) for one in played.lines if one.out and one is not before]
    if before and before.marked and laid is False:
        first.append(MarkLaid(hand.round, hand.player, laid=False))
    if questions := questions_about(admit(game, *first), hand):
        raise _query(game, hand.player, questions)
    return [*first, hand]


def _floats(game: Game, hand: Hand) -> bool:
    """Whether the player has no cards left although another went out."""
    if not (game.rules.floating and hand.held.out) or hand.round > len(game.rounds) + bool(game.current):
        return False
    played = game.round(hand.round)
    others = (line.hand for line in played.lines if line.hand and line.player != hand.player)
    return not played.tiebreak and any(other.held.out for other in others)


def _says_nothing_new(before: Line, after: Line) -> bool:
    old, new = before.hand, after.hand
    if not old or not new or (old.held.points, before.laid) != (new.held.points, after.laid):
        return False
    return (old.held, old.photo) == (new.held, new.photo) or not (new.held.items or new.held.out)


def _conflict(stored: Line, sent: Line, number: int, closed: bool) -> Query:
    return Query(
        Reason(Code.HAND_CONFLICT, {"points": stored.points, "name": stored.name, "number": number}),
        (Reason(Code.ANSWER_CHANGE, {"points": sent.points}), {f"seen-{stored.player}": fingerprint(stored)}),
        details=[Reason(Code.CONFLICT_CLOSED)] if closed else [],
    )


def _query(game: Game, player: PlayerId, questions: Sequence[Question]) -> Query:
    first, *more = questions
    laid = Reason(Code.ANSWER_LAID), {f"laid-{player}": "1"}
    not_laid = Reason(Code.ANSWER_NOT_LAID), {f"laid-{player}": "0"}
    alone = Reason(Code.ANSWER_ONLY_OUT, {"name": game.player(player).name}), {f"alone-{player}": "1"}
    choices = {
        Code.LAID_UNKNOWN: [laid, not_laid],
        Code.MUST_HAVE_LAID: [laid],
        Code.CANNOT_HAVE_LAID: [not_laid],
        Code.TWO_OUT: [alone],
    }.get(Code(first.reason.code), [])
    if first.overridable:
        choices.append((Reason(Code.ANSWER_ANYWAY), {f"override-{player}": "1"}))
    asked = (
        replace(first.reason, code=Code.ASK_LAID) if first.reason.code == Code.LAID_UNKNOWN else first.reason
    )
    return Query(asked, *choices, details=(question.reason for question in more))
