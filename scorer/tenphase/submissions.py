"""Turns what a device sends into entries. It asks first about a conflict, or an edit that reaches on."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scorer import games
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from scorer.tenphase.entries import ClearHand, Close, Declare, Entry, Hand, MarkLaid, PlayerId
from scorer.tenphase.hands import Held
from scorer.tenphase.state import Game, Line, Question
from scorer.tenphase.validation import admit, ended_with_nobody_out, questions_about


def fingerprint(line: Line) -> str:
    hand = line.hand
    return games.fingerprint((hand.held.points, hand.held.notation, hand.laid)) if hand else ""


def enter_hands(game: Game, hands: Iterable[Hand], answers: Answers) -> list[Entry]:
    """The entries for these hands. Answers about player 3 are `seen-3`, `laid-3`, `alone-3`, `override-3`."""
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
    """Confirms a hand that an edit has put in question."""
    line = _seen_line(game, number, player, answers)
    if not line.hand:
        raise RuleError(Code.STALE)
    return [] if line.hand.override else [replace(line.hand, laid=line.laid, override=True)]


def mark_laid(game: Game, mark: MarkLaid) -> list[Entry]:
    _require_open(game, mark.round)
    line = game.round(mark.round).line(mark.player)
    return [] if line and line.marked == mark.laid else [mark]


def set_laid(game: Game, number: int, laid: Container[PlayerId]) -> list[Entry]:
    """Marks who laid in a round with no points."""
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
    """Asks before an edit that changes what later rounds mean."""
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
    }.get(first.reason.code, [])
    if first.overridable:
        choices.append((Reason(Code.ANSWER_ANYWAY), {f"override-{player}": "1"}))
    asked = (
        replace(first.reason, code=Code.ASK_LAID) if first.reason.code == Code.LAID_UNKNOWN else first.reason
    )
    return Query(asked, *choices, details=(question.reason for question in more))


@dataclass(frozen=True)
class Consequences:
    """What an edit does beyond its own round."""

    later: tuple[Reason, ...]
    """How the meaning of later rounds or the end changes. Empty for a harmless edit."""
    questions: tuple[Question, ...]
    """The new ones."""


def consequences(before: Game, after: Game) -> Consequences:
    known = _questions(before)
    return Consequences(
        later=(*_phase_changes(before, after), *_end_changes(before, after)),
        questions=tuple(question for question in _questions(after) if question not in known),
    )


def _questions(game: Game) -> tuple[Question, ...]:
    return game.questions + (game.current.questions if game.current else ())


def _phase_changes(before: Game, after: Game) -> Iterator[Reason]:
    """For each player, the first round that is now played on another phase."""
    told = set()
    for old, new in zip((*before.rounds, before.current), (*after.rounds, after.current), strict=False):
        if old is None or new is None:
            return
        for was in old.lines:
            line = new.line(was.player)
            if line and line.phase and was.phase and line.phase != was.phase and was.player not in told:
                told.add(was.player)
                values = {"name": line.name, "round": new.number, "before": was.phase, "after": line.phase}
                yield Reason(Code.EDIT_PHASE, values)


def _end_changes(before: Game, after: Game) -> Iterator[Reason]:
    if after.current is None and (before.current or len(after.rounds) != len(before.rounds)):
        yield Reason(Code.EDIT_ENDS, {"round": len(after.rounds)})
    if after.current and before.current is None:
        yield Reason(Code.EDIT_REOPENS, {"round": after.current.number})
    for number in sorted(_tiebreaks(after) - _tiebreaks(before))[:1]:
        yield Reason(Code.EDIT_TIEBREAK, {"round": number})
    for number in sorted(_tiebreaks(before) - _tiebreaks(after))[:1]:
        yield Reason(Code.EDIT_NO_TIEBREAK, {"round": number})
    if after.winners and {player.id for player in after.winners} != {player.id for player in before.winners}:
        yield Reason(Code.EDIT_WINNER, {"names": tuple(player.name for player in after.winners)})
    if dropped := _uncounted(after) - _uncounted(before):
        yield Reason(Code.EDIT_UNCOUNTED, {"rounds": tuple(sorted({number for number, _ in dropped}))})
    if revived := {number for number, _ in _uncounted(before) - _uncounted(after)}:
        yield Reason(Code.EDIT_COUNTED, {"rounds": tuple(sorted(revived))})


def _tiebreaks(game: Game) -> set[int]:
    return {played.number for played in (*game.rounds, game.current) if played and played.tiebreak}


def _uncounted(game: Game) -> set[tuple[int, int]]:
    counted = (played for played in (*game.rounds, game.current) if played)
    hands = {(played.number, line.player) for played in counted for line in played.uncounted}
    return hands | {(played.number, line.player) for played in game.surplus for line in played.lines}
