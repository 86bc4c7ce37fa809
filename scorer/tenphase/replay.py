"""Replays a game round by round from its rules and entries. What no longer fits is kept and questioned."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from scorer.games import require_players
from scorer.names import name_key
from scorer.reasons import Code, Reason, RuleError
from scorer.tenphase.entries import (
    ClearJoin,
    Entry,
    FinalScore,
    FinishBy,
    Hand,
    Join,
    Log,
    PlayerId,
    Rename,
    RoundEntries,
    SetStart,
    Stop,
)
from scorer.tenphase.hands import infer_laid, likeliest_laid, why_impossible
from scorer.tenphase.rules import Rules
from scorer.tenphase.standings import Table, Tally, pay_out, places_of, why_won
from scorer.tenphase.state import Game, Line, Player, Question, Round, Status


@dataclass(frozen=True)
class Bookmark:
    """The replay as the open round began. Whoever goes on from here works on copies."""

    table: Table
    rounds: tuple[Round, ...]
    log: Log


def replay(rules: Rules, entries: Iterable[Entry]) -> Game:
    """The game after all these entries."""
    counted = tuple(_counted(rules, entry) for entry in entries)
    log = Log(counted)
    if log.final_scores:
        return _rank_final_scores(rules, counted, log.names, log.final_scores)
    return _game(rules, counted, Table(rules), (), log)


def play_on(game: Game, entries: Iterable[Entry]) -> Game:
    """As `replay` with more entries. The closed rounds are not played again unless an entry reaches them."""
    new, mark = tuple(_counted(game.rules, entry) for entry in entries), game.bookmark
    if isinstance(mark, Bookmark) and all(
        not isinstance(one, Join | SetStart | ClearJoin | Rename | Stop | FinalScore | FinishBy)
        and one.round > len(mark.rounds)
        for one in new
    ):
        log = mark.log.onward(len(mark.rounds) + 1, new)
        return _game(game.rules, game.entries + new, mark.table.copy(), mark.rounds, log)
    return replay(game.rules, game.entries + new)


def _counted(rules: Rules, entry: Entry) -> Entry:
    if isinstance(entry, Hand) and (held := entry.held.counted_by(rules.edition.points)) != entry.held:
        return replace(entry, held=held)
    return entry


def _game(
    rules: Rules, entries: tuple[Entry, ...], table: Table, earlier: tuple[Round, ...], log: Log
) -> Game:
    rounds, current, bookmark = _play(table, [*earlier], log)
    waiting = log.rounds[current.number + 1].joins if current else {}
    for join in waiting.values():
        table.join(join, log.names[join.player])
    players = _players(table, current, waiting, log.rounds[current.number].leaves if current else ())
    decided = bool(rounds) and (current is None or table.has_winner)
    winners = tuple(player for player in players if decided and player.place == 1)
    coming = table.copy()
    if current:
        coming.amend(current.number + 1, log.rounds[current.number + 1], foreseen=True)
    last = current.number if current else len(rounds)
    surplus = (
        read_surplus(number, entered, log.names)
        for number, entered in sorted(log.rounds.items())
        if number > last and entered.hands
    )
    return Game(
        rules,
        entries,
        names=log.names,
        status=Status.FINISHED if current is None else Status.TIEBREAK if table.tied else Status.PLAYING,
        players=players,
        rounds=tuple(rounds),
        current=current,
        surplus=tuple(surplus),
        winners=winners,
        why=why_won(table, [table.seats[player.id] for player in winners]) if winners else None,
        cut_short=current is None and not (table.over and (table.has_winner or table.rounds_are_up)),
        bookmark=bookmark,
        caught_up=table.caught_up,
        changed_rules=table.rules if table.rules != rules else None,
        changes=coming.changes,
    )


def _play(table: Table, rounds: list[Round], log: Log) -> tuple[list[Round], Round | None, Bookmark | None]:
    """The closed rounds, and the open one unless the game is over."""
    for number in count(len(rounds) + 1):
        entered = log.rounds[number]
        bookmark = None if entered.close else Bookmark(table.copy(), tuple(rounds), log.onward(number))
        for join in entered.joins.values():
            table.join(join, log.names[join.player])
        table.reorder(entered.order)
        halted = log.stopped and not entered.close
        table.leave(entered.leaves if halted else entered.leaves - entered.hands.keys(), number)
        if table.over or halted:
            break
        table.amend(number, entered)
        played = read_round(table, number, entered, log.names)
        if not played.closed:
            return rounds, played, bookmark
        table.score(played)
        rounds.append(replace(played, places=places_of(table)))
        if not table.over:
            table.leave(entered.leaves, number)
        if table.over:
            break
    return rounds, None, None


def _players(
    table: Table, current: Round | None, waiting: Container[PlayerId], leaving: Container[PlayerId]
) -> tuple[Player, ...]:
    places = places_of(table)
    tokens = pay_out(table, places) if current is None and table.rules.plays_for_tokens else {}
    phases = {line.player: line.phase for line in current.lines} if current else {}
    return tuple(
        Player(
            seat.id,
            seat.name,
            seat.total,
            done=tuple(seat.done),
            phase=phases.get(seat.id),
            open_phases=() if seat.finished else table.open_phases(seat),
            place=places[seat.id],
            tokens=tokens.get(seat.id),
            joined=seat.joined,
            finished=seat.finished,
            left=seat.left,
            forfeits=seat.forfeits,
            waits=seat.id in waiting and seat.id not in phases and not seat.finished,
            handicap=seat.handicap,
            leaves=seat.id in leaving and seat.id in phases,
            missed=seat.missed,
            helped=seat.helped or bool(seat.handicap),
            tries=seat.tries,
        )
        for seat in table.seats.values()
    )


def from_final_scores(rules: Rules, scores: Sequence[tuple[str, FinalScore]]) -> Game:
    """A finished game with no rounds, from each seat's name and score, or a `RuleError`."""
    require_players(len(scores))
    joins: list[Join] = []
    for name, score in scores:
        if any(one.player == score.player or name_key(one.name) == name_key(name) for one in joins):
            raise RuleError(Code.NAME_TWICE, name=name)
        if not 0 <= (score.completed or 0) <= rules.goal:
            raise RuleError(Code.PHASE_NOT_IN_GAME, phase=score.completed)
        joins.append(Join(score.player, name))
    return replay(rules, (*joins, *(score for _, score in scores)))


def _rank_final_scores(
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
            place=1 if one.won else 1 + sum(other < keys[one.player] for other in keys.values()),
            tokens=0 if rules.plays_for_tokens else None,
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
        winners=winners,
        why=Reason(Code.WON_FINAL_SCORES, {"names": tuple(player.name for player in winners)}),
    )


# One round: its lines, and what must be asked before it closes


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
    """The questions in a round with no points. Whoever went out has laid, so somebody has."""
    for line in lines:
        if line.marked and line.phase is None:
            yield _question(Code.PHASE_NEEDED, number, line)
    if not any(line.marked for line in lines):
        yield Question(Reason(Code.NOBODY_LAID), number, overridable=False)


def about_copies(rules: Rules, number: int, lines: Sequence[Line]) -> Iterator[Question]:
    """Warns of more copies of a card than the deck has. It holds nothing up, since tables mix decks."""
    counts = Counter(card for line in lines if line.hand for card in line.hand.held.cards)
    for card, copies in counts.items():
        most = rules.edition.copies_of(card)
        if copies <= most:
            continue
        holders = [line for line in lines if line.hand and card in line.hand.held.cards]
        if not _overridden(holders):
            for line in holders:
                values = {"name": line.name, "card": card, "count": copies, "most": most}
                yield Question(Reason(Code.TOO_MANY_COPIES, values), number, line.player, blocking=False)


def _overridden(lines: Sequence[Line]) -> bool:
    return any(line.hand and line.hand.override for line in lines)


def _question(code: Code, number: int, line: Line, /, **values: object) -> Question:
    reason = Reason(code, {"name": line.name, "phase": line.phase, **values})
    return Question(reason, number, line.player, overridable=code not in _NEED_AN_ANSWER)
