"""Whose turn it is, who plays, and the end of a round or of the game."""

from dataclasses import replace

from scorer.numstop.cards import RAINBOW, Card, Number
from scorer.numstop.entries import MAX_POINTS, Join, Options, PlayerId
from scorer.numstop.position import MAX_PLAYERS, MIN_PLAYERS, Cause, Go, Position, Seat
from scorer.numstop.sequence import Sequence
from scorer.reasons import Code, RuleError


def seats_after(position: Position, player: PlayerId) -> list[Seat]:
    """Those present, once round the table in the direction of play, ending with `player`."""
    seats = position.seats if position.clockwise else position.seats[::-1]
    start = [seat.player for seat in seats].index(player) + 1
    return [seat for seat in seats[start:] + seats[:start] if seat.present]


def has_turns_left(position: Position, seat: Seat) -> bool:
    return position.options.turns is None or seat.turns < position.options.turns


def start_turn_after(position: Position, player: PlayerId) -> Position:
    while waiting := [seat for seat in seats_after(position, player) if has_turns_left(position, seat)]:
        seat = waiting[0]
        if not seat.turns_to_miss:
            return replace(position, goes=(Go(seat.player),))
        missed = replace(seat, turns=seat.turns + 1, turns_to_miss=seat.turns_to_miss - 1)
        position = position.with_seat(missed).noting(Code.NUMSTOP_MISSES_TURN, player=seat.player)
        player = seat.player
    return replace(position, goes=())


def give_turn(position: Position, player: PlayerId) -> Position:
    if not has_turns_left(position, position.seat(player)):
        raise RuleError(Code.NUMSTOP_NO_TURNS_LEFT, player=player)
    return replace(position, goes=(Go(player),))


def with_go(position: Position, go: Go) -> Position:
    return replace(position, goes=(*position.goes[:-1], go))


def interrupt(position: Position, go: Go) -> Position:
    return replace(position, goes=(*position.goes, go))


def count_draw(position: Position, card: Card | None = None) -> Position:
    """The player who is up has drawn `card`, or a special card that acts at once."""
    go = position.goes[-1]
    is_number = isinstance(card, Number)
    owed = max(go.draws_owed - 1, int(isinstance(card, Number) and card.suit == RAINBOW))
    if go.cause is Cause.MALUS:
        over = not owed
    else:
        over = go.over or (position.options.one_card_turns and is_number and not owed)
    return with_go(position, replace(go, draws_owed=owed, has_drawn=True, over=over))


def end_goes(position: Position, player: PlayerId) -> Position:
    goes = tuple(replace(go, over=True) if go.player == player else go for go in position.goes)
    return replace(position, goes=goes)


def move_on(position: Position) -> Position:
    """Drop the goes that are over; after a turn, start the next one."""
    while (go := position.go) and go.over:
        position = replace(position, goes=position.goes[:-1])
        if go.cause is Cause.TURN:
            seat = next(seat for seat in position.seats if seat.player == go.player)
            position = start_turn_after(position.with_seat(replace(seat, turns=seat.turns + 1)), go.player)
    return position


def join(position: Position, entry: Join) -> Position:
    if not 0 <= entry.points <= MAX_POINTS:
        raise RuleError(Code.NUMSTOP_POINTS_RANGE, most=MAX_POINTS)
    if len(position.present) >= MAX_PLAYERS:
        raise RuleError(Code.NUMSTOP_TOO_MANY_PLAYERS, most=MAX_PLAYERS)
    seat = next((seat for seat in position.seats if seat.player == entry.player), None)
    if seat is None:
        seat = Seat(entry.player, banked=(0,) * position.round)
        seats = (*position.seats, seat)
    elif seat.present:
        raise RuleError(Code.NUMSTOP_ALREADY_PLAYING, player=entry.player)
    else:
        seats = position.seats
    turns_gone = max(seat.turns, min(other.turns for other in position.present))
    seat = replace(seat, present=True, head_start=seat.head_start + entry.points, turns=turns_gone)
    return replace(position, seats=seats).with_seat(seat)


def leave(position: Position, player: PlayerId) -> Position:
    seat = position.seat(player)
    if len(position.present) <= MIN_PLAYERS:
        raise RuleError(Code.NUMSTOP_TOO_FEW_PLAYERS)
    position = position.with_seat(replace(seat, present=False, sequence=Sequence(), turns_to_miss=0))
    if position.closed and position.closed.player == player:
        position = replace(position, closed=None)
    return move_on(end_goes(position, player))


def reseat(position: Position, order: tuple[PlayerId, ...]) -> Position:
    if sorted(order) != sorted(seat.player for seat in position.present):
        raise RuleError(Code.NUMSTOP_SEATS_DIFFER)
    absent = (seat for seat in position.seats if not seat.present)
    return replace(position, seats=(*map(position.seat, order), *absent))


def agree(position: Position, options: Options) -> Position:
    if options.rounds < position.round:
        raise RuleError(Code.NUMSTOP_ROUND_REACHED, round=position.round)
    position = replace(position, options=options)
    if position.go is None:
        return start_turn_after(position, seats_after(position, position.starter)[-2].player)
    return position


def end_round(position: Position) -> Position:
    if position.round >= position.options.rounds:
        return _finish(position)
    position = replace(_clear_table(position), clockwise=True, round=position.round + 1)
    starter = seats_after(position, position.starter)[0].player
    seats = tuple(replace(seat, banked=(*seat.banked, 0), turns=0) for seat in position.seats)
    return replace(position, seats=seats, starter=starter, goes=(Go(starter),))


def end_game(position: Position) -> Position:
    return replace(_finish(position), cut_short=True)


def _finish(position: Position) -> Position:
    return replace(_clear_table(position), finished=True)


def _clear_table(position: Position) -> Position:
    for seat in position.seats:
        if seat.sequence.cards:
            position = position.noting(Code.NUMSTOP_LEFT_OPEN, player=seat.player)
    seats = tuple(replace(seat, sequence=Sequence(), turns_to_miss=0) for seat in position.seats)
    return replace(position, seats=seats, goes=(), closed=None)
