"""A game from its rules and entries. Any entries give a game: what no longer fits is kept and questioned."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import count

from scorer.tenphase import final_scores, ranking
from scorer.tenphase.entries import (
    ClearJoin,
    Entry,
    FinalScore,
    FinishBy,
    Hand,
    Join,
    PlayerId,
    Rename,
    SetStart,
    Stop,
)
from scorer.tenphase.ledger import Ledger
from scorer.tenphase.roster import Table
from scorer.tenphase.rounds import read_round, read_surplus
from scorer.tenphase.rules import Rules
from scorer.tenphase.state import Game, Player, Round, Status
from scorer.tenphase.tokens import pay_out


@dataclass(frozen=True)
class Bookmark:
    """The replay as the open round began. Whoever goes on from here works on copies."""

    table: Table
    rounds: tuple[Round, ...]
    ledger: Ledger


def replay(rules: Rules, entries: Iterable[Entry]) -> Game:
    """The game after all these entries."""
    counted = tuple(_counted(rules, entry) for entry in entries)
    ledger = Ledger(counted)
    if ledger.final_scores:
        return final_scores.rank(rules, counted, ledger.names, ledger.final_scores)
    return _game(rules, counted, Table(rules), (), ledger)


def play_on(game: Game, entries: Iterable[Entry]) -> Game:
    """As `replay` with more entries. The closed rounds are not played again unless an entry reaches them."""
    new, mark = tuple(_counted(game.rules, entry) for entry in entries), game.bookmark
    if mark and all(
        not isinstance(one, Join | SetStart | ClearJoin | Rename | Stop | FinalScore | FinishBy)
        and one.round > len(mark.rounds)
        for one in new
    ):
        ledger = mark.ledger.onward(len(mark.rounds) + 1, new)
        return _game(game.rules, game.entries + new, mark.table.copy(), mark.rounds, ledger)
    return replay(game.rules, game.entries + new)


def _counted(rules: Rules, entry: Entry) -> Entry:
    if isinstance(entry, Hand) and (held := entry.held.counted_by(rules.edition.points)) != entry.held:
        return replace(entry, held=held)
    return entry


def _game(
    rules: Rules, entries: tuple[Entry, ...], table: Table, earlier: tuple[Round, ...], ledger: Ledger
) -> Game:
    rounds, current, bookmark = _play(table, [*earlier], ledger)
    waiting = ledger.pages[current.number + 1].joins if current else {}
    for join in waiting.values():
        table.join(join, ledger.names[join.player])
    players = _players(table, current, waiting, ledger.pages[current.number].leaves if current else ())
    decided = bool(rounds) and (current is None or table.has_winner)
    winners = tuple(player for player in players if decided and player.place == 1)
    coming = table.copy()
    if current:
        coming.amend(current.number + 1, ledger.pages[current.number + 1], foreseen=True)
    last = current.number if current else len(rounds)
    surplus = (
        read_surplus(number, page, ledger.names)
        for number, page in sorted(ledger.pages.items())
        if number > last and page.hands
    )
    return Game(
        rules,
        entries,
        names=ledger.names,
        status=Status.FINISHED if current is None else Status.TIEBREAK if table.tied else Status.PLAYING,
        players=players,
        rounds=tuple(rounds),
        current=current,
        surplus=tuple(surplus),
        winners=winners,
        why=ranking.why(table, [table.seats[player.id] for player in winners]) if winners else None,
        cut_short=current is None and not (table.over and (table.has_winner or table.rounds_are_up)),
        bookmark=bookmark,
        caught_up=table.caught_up,
        changed_rules=table.rules if table.rules != rules else None,
        changes=coming.changes,
    )


def _play(
    table: Table, rounds: list[Round], ledger: Ledger
) -> tuple[list[Round], Round | None, Bookmark | None]:
    """The closed rounds, and the open one unless the game is over."""
    for number in count(len(rounds) + 1):
        page = ledger.pages[number]
        bookmark = None if page.close else Bookmark(table.copy(), tuple(rounds), ledger.onward(number))
        for join in page.joins.values():
            table.join(join, ledger.names[join.player])
        table.reorder(page.order)
        halted = ledger.stopped and not page.close
        table.leave(page.leaves if halted else page.leaves - page.hands.keys(), number)
        if table.over or halted:
            break
        table.amend(number, page)
        played = read_round(table, number, page, ledger.names)
        if not played.closed:
            return rounds, played, bookmark
        table.score(played)
        rounds.append(replace(played, places=ranking.places(table)))
        if not table.over:
            table.leave(page.leaves, number)
        if table.over:
            break
    return rounds, None, None


def _players(
    table: Table, current: Round | None, waiting: Container[PlayerId], leaving: Container[PlayerId]
) -> tuple[Player, ...]:
    places = ranking.places(table)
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
