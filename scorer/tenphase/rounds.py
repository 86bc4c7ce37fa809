"""One page of the ledger, read as a round at the table as it stands."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from scorer.reasons import Code, Reason
from scorer.tenphase import inference, questions
from scorer.tenphase.entries import PlayerId
from scorer.tenphase.ledger import Page
from scorer.tenphase.roster import Table, Tally
from scorer.tenphase.state import Line, Question, Round


def read_round(table: Table, number: int, page: Page, names: Mapping[PlayerId, str]) -> Round:
    seats = table.playing
    playing = [seat.id for seat in seats]
    tiebreak = bool(table.tied)
    outs = _who_went_out(page, playing, table.rules.floating, tiebreak)
    lines = [_line(table, seat, page, seat.id in outs) for seat in seats]
    needs_no_hands = table.rules.no_points or (tiebreak and outs)
    missing = () if needs_no_hands else tuple(line for line in lines if line.hand is None)
    asked = [
        *(() if tiebreak else _about_players(table, number, page, lines)),
        *(
            questions.about_laying(number, lines)
            if table.rules.no_points
            else questions.about_going_out(number, page, lines, complete=not missing)
        ),
        *questions.about_copies(table.rules, number, lines),
    ]
    if page.close and missing:
        reason = Reason(Code.HANDS_MISSING, {"names": tuple(line.name for line in missing)})
        asked.append(Question(reason, number, overridable=False))
    if page.close:
        lines = [_decided(table, line) for line in lines]
    dealer = page.dealer if page.dealer in playing else table.left_of(table.last_dealer)
    return Round(
        number,
        tuple(lines if tiebreak else map(_scored, lines)),
        closed=page.close is not None,
        tiebreak=tiebreak,
        dealer=dealer,
        starter=table.left_of(dealer),
        questions=tuple(asked),
        missing=missing,
        uncounted=tuple(line for line in _bare_lines(page, names) if line.player not in playing),
    )


def read_surplus(number: int, page: Page, names: Mapping[PlayerId, str]) -> Round:
    return Round(number, tuple(_bare_lines(page, names)), closed=page.close is not None)


def _bare_lines(page: Page, names: Mapping[PlayerId, str]) -> Iterator[Line]:
    for player, name in names.items():
        if hand := page.hands.get(player):
            yield Line(player, name, None, hand, out=hand.held.out, laid=hand.laid)


def _who_went_out(page: Page, playing: list[PlayerId], floating: bool, tiebreak: bool) -> list[PlayerId]:
    """A total of 0 means out, except that a floating player has no cards either."""
    empty = [player for player in playing if player in page.hands and not page.hands[player].held.points]
    if not floating:
        return empty
    stated = [player for player in empty if page.hands[player].held.out]
    return stated if stated and tiebreak else (stated or empty)[:1]


def _line(table: Table, seat: Tally, page: Page, out: bool) -> Line:
    phase = table.phase_of(seat, page.declared.get(seat.id))
    hand = page.hands.get(seat.id)
    marked = seat.id in page.marked
    needs = table.rules_for(seat.id).phase(phase) if phase else None
    has_laid: bool | None = None
    if hand and hand.laid is not None:
        has_laid = hand.laid
    elif marked or out:
        has_laid = True
    elif table.rules.no_points and page.close:
        has_laid = False
    elif hand and needs:
        has_laid = inference.follows(table.rules.edition, hand.held, needs)
    return Line(seat.id, seat.name, phase, hand, out, has_laid, marked, seat.total, len(seat.done), needs)


def _about_players(table: Table, number: int, page: Page, lines: list[Line]) -> Iterator[Question]:
    for line in lines:
        declared = page.declared.get(line.player)
        if table.rules.edition.free_order and declared in table.seats[line.player].done:
            reason = Reason(Code.PHASE_DONE, {"name": line.name, "phase": declared})
            yield Question(reason, number, line.player, overridable=False)
        else:
            yield from questions.about_hand(table.rules_for(line.player), number, line)


def _decided(table: Table, line: Line) -> Line:
    if line.hand and line.laid is None:
        return replace(line, laid=inference.likeliest(table.rules.edition, line.hand.held))
    return line


def _scored(line: Line) -> Line:
    advances = bool(line.laid and line.phase)
    return replace(line, total=line.total + (line.points or 0), completed=line.completed + advances)
