"""What is asked about a round before it closes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorer.reasons import Code, Reason
from scorer.tenphase import inference
from scorer.tenphase.ledger import Page
from scorer.tenphase.rules import Rules
from scorer.tenphase.state import Line, Question

_NEED_AN_ANSWER = (Code.PHASE_NEEDED, Code.LAID_UNKNOWN)


def about_hand(rules: Rules, number: int, line: Line) -> Iterator[Question]:
    hand = line.hand
    if hand is None:
        return
    if line.phase is None:
        yield _question(Code.PHASE_NEEDED, number, line)
        return
    stated = True if hand.laid is None and line.marked else hand.laid
    reason = (
        None if hand.override else inference.doubt(rules.edition, hand.held, rules.phase(line.phase), stated)
    )
    if reason:
        yield _question(reason.code, number, line, **reason.values)
    elif line.laid is None:
        yield _question(Code.LAID_UNKNOWN, number, line, points=hand.held.points)


def about_going_out(number: int, page: Page, lines: Sequence[Line], complete: bool) -> Iterator[Question]:
    outs = [line for line in lines if line.out]
    if len(outs) > 1 and not _overridden(outs):
        for line in outs:
            yield _question(Code.TWO_OUT, number, line, names=tuple(out.name for out in outs))
    if complete and not outs and not (page.close and page.close.override):
        yield Question(Reason(Code.NOBODY_OUT), number)


def about_laying(number: int, lines: Sequence[Line]) -> Iterator[Question]:
    """With no points. Whoever went out has laid, so somebody has."""
    for line in lines:
        if line.marked and line.phase is None:
            yield _question(Code.PHASE_NEEDED, number, line)
    if not any(line.marked for line in lines):
        yield Question(Reason(Code.NOBODY_LAID), number, overridable=False)


def about_copies(rules: Rules, number: int, lines: Sequence[Line]) -> Iterator[Question]:
    """Only a warning, since tables mix decks."""
    counts = Counter(card for line in lines if line.hand for card in line.hand.held.cards)
    for card, count in counts.items():
        most = rules.edition.copies_of(card)
        if count <= most:
            continue
        holders = [line for line in lines if line.hand and card in line.hand.held.cards]
        if not _overridden(holders):
            for line in holders:
                values = {"name": line.name, "card": card, "count": count, "most": most}
                yield Question(Reason(Code.TOO_MANY_COPIES, values), number, line.player, blocking=False)


def _overridden(lines: Sequence[Line]) -> bool:
    return any(line.hand and line.hand.override for line in lines)


def _question(code: str, number: int, line: Line, /, **values: object) -> Question:
    reason = Reason(code, {"name": line.name, "phase": line.phase, **values})
    return Question(reason, number, line.player, overridable=code not in _NEED_AN_ANSWER)
