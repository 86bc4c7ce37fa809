"""Places, and why the winner won."""

from scorer.reasons import Code, Reason
from scorer.tenphase.entries import PlayerId
from scorer.tenphase.roster import Table, Tally


def places(table: Table) -> dict[PlayerId, int]:
    keys = {seat.id: _rank(seat, table.rules.fixed_rounds) for seat in table.seats.values()}
    return {player: 1 + sum(other < key for other in keys.values()) for player, key in keys.items()}


def _rank(seat: Tally, by_total: bool) -> tuple[int, ...]:
    if seat.finished and seat.left is None:
        return (0, seat.finished, seat.total, not seat.won_replay)
    return (1 if seat.left is None else 2, 0 if by_total else -len(seat.done), seat.total)


def why(table: Table, winners: list[Tally]) -> Reason:
    first = winners[0]
    rivals = [seat for seat in table.finishers if seat.finished == first.finished and seat not in winners]
    if first.won_replay:
        code, rivals = Code.WON_REPLAY, [seat for seat in rivals if seat.total == first.total]
    elif table.rounds_are_up:
        code = Code.WON_FIXED_ROUNDS
    elif table.over and not table.has_winner:
        code = Code.WON_LAST_LEFT
    elif not table.has_winner and table.rules.no_points:
        code = Code.WON_MOST_PHASES
    elif not table.has_winner:
        code = Code.WON_STOPPED_FIXED_ROUNDS if table.rules.fixed_rounds else Code.WON_STOPPED
    elif len(winners) > 1:
        code = Code.WON_TOGETHER if table.rules.no_points else Code.WON_SHARED
    elif gone := [seat for seat in table.seats.values() if seat.left and seat.finished]:
        code, rivals = Code.WON_BY_DEFAULT, gone
    else:
        code = Code.WON_LOWEST_TOTAL if rivals else Code.WON_FIRST
    values = {
        "names": tuple(seat.name for seat in winners),
        "rivals": tuple(seat.name for seat in rivals),
        "total": first.total,
        "completed": len(first.done),
        "rounds": table.rounds_played,
    }
    return Reason(code, values)
