"""What each entry does to a position: turns, seats and rounds, then drawing, banking and special cards."""

from dataclasses import replace

from scorer.games import require_players
from scorer.numstop.cards import LASTING, LOST_TO_SHADOW, RAINBOW, Card, Number, Sequence, Special, Typed
from scorer.numstop.entries import (
    MAX_MALUS,
    MAX_POINTS,
    Agree,
    Bank,
    Draw,
    EndGame,
    EndRound,
    Entry,
    Flip,
    GiveTurn,
    HandOn,
    Infini,
    Join,
    Leave,
    Malus,
    Move,
    Options,
    Passe,
    PlayerId,
    Reseat,
    SetAside,
    Swipe,
    Total,
)
from scorer.numstop.position import Cause, Closed, Go, Position, Seat
from scorer.reasons import Code, RuleError


def play(position: Position, entry: Entry) -> Position:
    """The position after `entry`, or a `RuleError` that says why the rules forbid it."""
    if position.finished:
        raise RuleError(Code.NUMSTOP_GAME_OVER)
    position = replace(position, events=())
    if isinstance(entry, Move):
        return make_move(position, entry)
    position = replace(position, before_handing_on=None)
    match entry:
        case GiveTurn():
            return give_turn(position, entry.player)
        case Join():
            return join(position, entry)
        case Leave():
            return leave(position, entry.player)
        case Reseat():
            return reseat(position, entry.order)
        case Agree():
            return agree(position, entry.options)
        case EndRound():
            return end_round(position)
        case EndGame():
            return end_game(position)


# Turns, seats and rounds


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
    """Notes that the player who is up has drawn `card`, or a special card that acts at once."""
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
        raise RuleError(Code.POINTS_RANGE, most=MAX_POINTS)
    require_players(len(position.present) + 1)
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
    require_players(len(position.present) - 1)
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


# A player's moves


def make_move(position: Position, move: Move) -> Position:
    position.seat(move.player)
    earlier, position = position.before_handing_on, replace(position, before_handing_on=None)
    if earlier and earlier.up == move.player != position.up and _may_follow_the_draw(move):
        position = replace(earlier, events=())
    acted = _act(position, move)
    moved_on = move_on(acted)
    return replace(moved_on, before_handing_on=acted) if _ends_one_card_turn(acted) else moved_on


def takeable(position: Position) -> Closed | None:
    """The sequence that an Infini would take now."""
    closed = position.closed
    return closed if closed and closed.bust in (None, LOST_TO_SHADOW) else None


def _may_follow_the_draw(move: Move) -> bool:
    if isinstance(move, Draw):
        return isinstance(move.card, Special)
    return isinstance(move, Swipe | Flip | Passe | Malus)


def _ends_one_card_turn(position: Position) -> bool:
    """The go is over although its sequence is still open."""
    go = position.goes[-1]
    return position.options.one_card_turns and go.over and go.cause is not Cause.MALUS and not position.closed


def _act(position: Position, move: Move) -> Position:
    if isinstance(move, Infini):
        return _infini(position, move.player)
    position = _with_turn(position, move)
    match move:
        case Draw():
            return _draw(position, move)
        case Bank():
            _require_no_draws_owed(position)
            return _bank(position, move.player, position.worth(position.seat(move.player).sequence))
        case Total():
            typed = Sequence((Typed(move.points),) if move.points else ())
            return _bank(position.with_sequence(move.player, typed), move.player, move.points)
        case HandOn():
            _require_no_draws_owed(position)
            if not position.goes[-1].has_drawn:
                raise RuleError(Code.NUMSTOP_DRAW_OR_BANK, player=move.player)
            position = replace(position, closed=None)
            return with_go(position, replace(position.goes[-1], over=True))
        case SetAside():
            return count_draw(position)
        case Swipe():
            return replace(count_draw(position), clockwise=not position.clockwise)
        case _:
            return _attack(count_draw(position), move)


def _with_turn(position: Position, move: Move) -> Position:
    """Quick mode does not see every card, so it takes a total from whoever has one."""
    if position.up == move.player:
        return position
    if position.up is None:
        raise RuleError(Code.NUMSTOP_TURNS_PLAYED)
    if position.options.quick and isinstance(move, Total):
        return give_turn(position, move.player)
    raise RuleError(Code.NUMSTOP_NOT_YOUR_TURN, player=move.player, up=position.up)


def _require_no_draws_owed(position: Position) -> None:
    go = position.goes[-1]
    if go.cause is Cause.MALUS:
        raise RuleError(Code.NUMSTOP_MALUS_DRAWS, player=go.player, count=go.draws_owed)
    if go.draws_owed:
        raise RuleError(Code.NUMSTOP_RAINBOW_DRAW, player=go.player)


def _draw(position: Position, move: Draw) -> Position:
    card, player = move.card, move.player
    if isinstance(card, Number):
        position = replace(position, closed=None)
    elif card not in LASTING:
        raise RuleError(Code.NUMSTOP_UNKNOWN_CARD, text=str(card))
    drawn = position.seat(player).sequence.draw(card)
    if drawn.bust:
        position = position.noting(Code.NUMSTOP_BUST, player=player, why=drawn.bust)
        return _close(position, Closed(player, drawn.sequence, bust=drawn.bust))
    if drawn.cancelled:
        position = position.noting(Code.NUMSTOP_BUST_CANCELLED, player=player, why=drawn.cancelled)
    return count_draw(position.with_sequence(player, drawn.sequence), card)


def _bank(position: Position, player: PlayerId, points: int) -> Position:
    if not 0 <= points <= MAX_POINTS:
        raise RuleError(Code.POINTS_RANGE, most=MAX_POINTS)
    seat = position.seat(player)
    position = position.with_seat(seat.credited(points)).noting(
        Code.NUMSTOP_BANKED, player=player, points=points
    )
    return _close(position, Closed(player, seat.sequence, points))


def _close(position: Position, closed: Closed) -> Position:
    position = replace(position.with_sequence(closed.player, Sequence()), closed=closed)
    return end_goes(position, closed.player)


def _infini(position: Position, player: PlayerId) -> Position:
    closed = position.closed
    if closed is None:
        raise RuleError(Code.NUMSTOP_NOTHING_TO_TAKE)
    if not takeable(position):
        raise RuleError(Code.NUMSTOP_BUST_FOR_GOOD, player=closed.player)
    if closed.player == player:
        raise RuleError(Code.NUMSTOP_OWN_SEQUENCE, player=player)
    position = position.with_seat(position.seat(closed.player).credited(-closed.points))
    position = position.with_sequence(player, position.seat(player).sequence.plus(*closed.sequence.cards))
    position = replace(position, closed=None)
    position = position.noting(
        Code.NUMSTOP_TAKEN_OVER, player=player, target=closed.player, points=closed.points
    )
    if position.up != player:
        position = interrupt(position, Go(player, Cause.INFINI))
    return count_draw(position)


def _attack(position: Position, move: Flip | Passe | Malus) -> Position:
    target = position.seat(move.target)
    if isinstance(move, Malus):
        counts = (move.remove, move.draw)
        if min(counts) < 0 or not 1 <= max(counts) <= MAX_MALUS:
            raise RuleError(Code.NUMSTOP_MALUS_RANGE, most=MAX_MALUS)
    elif move.target == move.player:
        raise RuleError(Code.NUMSTOP_NEEDS_OPPONENT)
    if move.target != move.player and target.sequence.protected:
        position = position.with_sequence(move.target, target.sequence.without_quantique())
        return position.noting(Code.NUMSTOP_ACTION_CANCELLED, player=move.target)
    match move:
        case Flip():
            own = position.seat(move.player).sequence
            return position.with_sequence(move.player, target.sequence).with_sequence(move.target, own)
        case Passe():
            return position.with_seat(replace(target, turns_to_miss=target.turns_to_miss + 1))
        case Malus():
            position = position.with_sequence(move.target, target.sequence.without_last(move.remove))
            if move.draw:
                return interrupt(position, Go(move.target, Cause.MALUS, draws_owed=move.draw))
            return position
