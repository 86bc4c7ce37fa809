"""Scores one round from its entries, and finds what must be asked before it closes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scorer.reasons import Code, Reason
from scorer.tenphase.entries import PlayerId, RoundEntries
from scorer.tenphase.hands import infer_laid, likeliest_laid, why_impossible
from scorer.tenphase.rules import Rules
from scorer.tenphase.standings import Table, Tally
from scorer.tenphase.state import Line, Question, Round


def read_round(table: Table, number: int, entered: RoundEntries, names: Mapping[PlayerId, str]) -> Round:
    seats = table.playing
    playing = [seat.id for seat in seats]
    tiebreak = bool(table.tied)
    outs = _who_went_out(entered, playing, table.rules.floating, tiebreak)
    lines = [_line(table, seat, entered, seat.id in outs) for seat in seats]
    needs_no_hands = table.rules.no_points or (tiebreak and outs)
    missing = () if needs_no_hands else tuple(line for line in lines if line.hand is None)
    asked = [
        *(() if tiebreak else _about_players(table, number, entered, lines)),
        *(
            about_laying(number, lines)
            if table.rules.no_points
            else about_going_out(number, entered, lines, complete=not missing)
        ),
        *about_copies(table.rules, number, lines),
    ]
    if entered.close and missing:
        reason = Reason(Code.HANDS_MISSING, {"names": tuple(line.name for line in missing)})
        asked.append(Question(reason, number, overridable=False))
    if entered.close:
        lines = [_decided(table, line) for line in lines]
    dealer = entered.dealer if entered.dealer in playing else table.left_of(table.last_dealer)
    return Round(
        number,
        tuple(lines if tiebreak else map(_scored, lines)),
        closed=entered.close is not None,
        tiebreak=tiebreak,
        dealer=dealer,
        starter=table.left_of(dealer),
        questions=tuple(asked),
        missing=missing,
        uncounted=tuple(line for line in _bare_lines(entered, names) if line.player not in playing),
    )


def read_surplus(number: int, entered: RoundEntries, names: Mapping[PlayerId, str]) -> Round:
    return Round(number, tuple(_bare_lines(entered, names)), closed=entered.close is not None)


def _bare_lines(entered: RoundEntries, names: Mapping[PlayerId, str]) -> Iterator[Line]:
    for player, name in names.items():
        if hand := entered.hands.get(player):
            yield Line(player, name, None, hand, out=hand.held.out, laid=hand.laid)


def _who_went_out(
    entered: RoundEntries, playing: list[PlayerId], floating: bool, tiebreak: bool
) -> list[PlayerId]:
    """A total of 0 means out, except that a floating player has no cards either."""
    empty = [
        player for player in playing if player in entered.hands and not entered.hands[player].held.points
    ]
    if not floating:
        return empty
    stated = [player for player in empty if entered.hands[player].held.out]
    return stated if stated and tiebreak else (stated or empty)[:1]


def _line(table: Table, seat: Tally, entered: RoundEntries, out: bool) -> Line:
    phase = table.phase_of(seat, entered.declared.get(seat.id))
    hand = entered.hands.get(seat.id)
    marked = seat.id in entered.marked
    needs = table.rules_for(seat.id).phase(phase) if phase else None
    has_laid: bool | None = None
    if hand and hand.laid is not None:
        has_laid = hand.laid
    elif marked or out:
        has_laid = True
    elif table.rules.no_points and entered.close:
        has_laid = False
    elif hand and needs:
        has_laid = infer_laid(table.rules.edition, hand.held, needs)
    return Line(seat.id, seat.name, phase, hand, out, has_laid, marked, seat.total, len(seat.done), needs)


def _about_players(table: Table, number: int, entered: RoundEntries, lines: list[Line]) -> Iterator[Question]:
    for line in lines:
        declared = entered.declared.get(line.player)
        if table.rules.edition.free_order and declared in table.seats[line.player].done:
            reason = Reason(Code.PHASE_DONE, {"name": line.name, "phase": declared})
            yield Question(reason, number, line.player, overridable=False)
        else:
            yield from about_hand(table.rules_for(line.player), number, line)


def _decided(table: Table, line: Line) -> Line:
    if line.hand and line.laid is None:
        return replace(line, laid=likeliest_laid(table.rules.edition, line.hand.held))
    return line


def _scored(line: Line) -> Line:
    advances = bool(line.laid and line.phase)
    return replace(line, total=line.total + (line.points or 0), completed=line.completed + advances)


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
        None if hand.override else why_impossible(rules.edition, hand.held, rules.phase(line.phase), stated)
    )
    if reason:
        yield _question(reason.code, number, line, **reason.values)
    elif line.laid is None:
        yield _question(Code.LAID_UNKNOWN, number, line, points=hand.held.points)


def about_going_out(
    number: int, entered: RoundEntries, lines: Sequence[Line], complete: bool
) -> Iterator[Question]:
    outs = [line for line in lines if line.out]
    if len(outs) > 1 and not _overridden(outs):
        for line in outs:
            yield _question(Code.TWO_OUT, number, line, names=tuple(out.name for out in outs))
    if complete and not outs and not (entered.close and entered.close.override):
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
