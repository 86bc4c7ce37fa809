"""A game as a sheet that reads back as the same game."""

import csv
import io
from collections.abc import Iterator, Mapping

from scorer.sheets.cells import write_held, write_name
from scorer.sheets.rounds import Event, flaws
from scorer.sheets.rule_lines import Origin, write_handicaps, write_origin, write_rules
from scorer.tenphase import Game, PlayerId
from scorer.tenphase.entries import Log, RoundEntries

_COLUMNS = ("round", "player", "cards", "points", "laid", "phase", "event", "completed")
_LAID = {True: "yes", False: "no", None: ""}

_Cells = Mapping[str, object]


def write_sheet(game: Game, delimiter: str = ",", origin: Origin | None = None) -> bytes:
    """The game as CSV, in UTF-8 with a byte order mark, without which Excel garbles accents."""
    log = Log(game.entries)
    names = {player: write_name(name) for player, name in log.names.items()}
    text = io.StringIO()
    lines = csv.writer(text, delimiter=delimiter)
    lines.writerows(write_rules(game.rules, as_entered=any(flaws(game))))
    lines.writerows(write_handicaps(game))
    lines.writerows(write_origin(origin or Origin()))
    if game.final_scores:
        lines.writerows(_final_scores(game, names))
        return text.getvalue().encode("utf-8-sig")
    table = csv.DictWriter(text, _COLUMNS, delimiter=delimiter)
    table.writeheader()
    seated: set[PlayerId] = set()
    for number in range(1, max(log.rounds, default=0) + 1):
        entered, awaited = log.rounds[number], bool(log.rounds[number + 1].joins)
        awaited = awaited or any(_changes(log.rounds[number + 1], names))
        rows = (
            *_joins(game, number, entered, names, seated),
            *_changes(entered, names),
            *_rows(entered, names, awaited),
        )
        table.writerows({"round": number, **cells} for cells in rows)
        seated |= entered.joins.keys()
    if log.stopped:
        table.writerow({"event": Event.STOP})
    return text.getvalue().encode("utf-8-sig")


def _final_scores(game: Game, names: Mapping[PlayerId, str]) -> Iterator[tuple[object, ...]]:
    yield "player", "total", "completed", "winner"
    for score in game.final_scores:
        yield names[score.player], score.total, score.completed, _LAID[score.won or None]


def _joins(
    game: Game, number: int, entered: RoundEntries, names: Mapping[PlayerId, str], seated: set[PlayerId]
) -> Iterator[_Cells]:
    from_scratch = not any(join.total or join.completed or join.phase for join in entered.joins.values())
    if number == 1 and from_scratch and list(entered.joins) == [one for one in names if one in entered.hands]:
        return
    for player, stated in entered.joins.items():
        join = game.caught_up.get((number, player), stated)
        start = {"points": join.total, "completed": join.completed, "phase": join.phase}
        yield {"player": names[player], "event": Event.JOIN, **({} if player in seated else start)}
        if join.missed:
            yield {"player": names[player], "event": Event.MISSED, "points": join.missed}


def _changes(entered: RoundEntries, names: Mapping[PlayerId, str]) -> Iterator[_Cells]:
    if entered.goal is not None:
        yield {"event": f"{Event.GOAL} {entered.goal}"}
    if entered.mercy is not None:
        yield {"event": f"{Event.MERCY} {entered.mercy}"}
    for player, name in names.items():
        if player in entered.lists:
            own = entered.lists[player]
            listed = f" {own.name}: {' '.join(map(str, own.phases))}" if own else ""
            yield {"player": name, "event": f"{Event.LIST}{listed}"}
        if player in entered.moves:
            yield {"player": name, "event": f"{Event.MOVES_ON} {entered.moves[player]}"}


def _rows(entered: RoundEntries, names: Mapping[PlayerId, str], awaited: bool) -> Iterator[_Cells]:
    """`awaited`: the next round has a row, so this one needs a row."""
    for player, name in names.items():
        if hand := entered.hands.get(player):
            yield {
                "player": name,
                "cards": write_held(hand.held),
                "points": hand.held.points,
                "laid": _LAID[hand.laid],
                "phase": entered.declared.get(player),
                "event": Event.OVERRIDE if hand.override else Event.HAND,
            }
        elif player in entered.declared:
            yield {"player": name, "phase": entered.declared[player], "event": Event.DECLARES}
    for event, players in (
        (Event.SEAT, entered.order),
        (Event.DEALS, [player for player in names if player == entered.dealer]),
        (Event.MARKED, [player for player in names if player in entered.marked]),
        (Event.LEAVE, [player for player in names if player in entered.leaves]),
    ):
        yield from ({"player": names[player], "event": event} for player in players)
    if entered.close is None and (entered.hands or awaited):
        yield {"event": Event.OPEN}
    elif entered.close and entered.close.override:
        yield {"event": Event.NOBODY_OUT}
    elif entered.close and not entered.hands:
        yield {"event": Event.CLOSED}
