"""A game as a sheet that reads back as the same game."""

import csv
import io
from collections.abc import Iterator, Mapping

from scorer.sheets.cells import write_held, write_name
from scorer.sheets.origin import Origin, write_origin
from scorer.sheets.rule_lines import write_handicaps, write_rules
from scorer.sheets.transcript import Event, flaws
from scorer.tenphase import Game, PlayerId
from scorer.tenphase.ledger import Ledger, Page

_COLUMNS = ("round", "player", "cards", "points", "laid", "phase", "event", "completed")
_LAID = {True: "yes", False: "no", None: ""}

_Cells = Mapping[str, object]


def write_sheet(game: Game, delimiter: str = ",", origin: Origin | None = None) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents."""
    ledger = Ledger(game.entries)
    names = {player: write_name(name) for player, name in ledger.names.items()}
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(write_rules(game.rules, as_entered=any(flaws(game))))
    csv.writer(text, delimiter=delimiter).writerows(write_handicaps(game))
    csv.writer(text, delimiter=delimiter).writerows(write_origin(origin or Origin()))
    if game.final_scores:
        csv.writer(text, delimiter=delimiter).writerows(_final_scores(game, names))
        return text.getvalue().encode("utf-8-sig")
    table = csv.DictWriter(text, _COLUMNS, delimiter=delimiter)
    table.writeheader()
    seated: set[PlayerId] = set()
    for number in range(1, max(ledger.pages, default=0) + 1):
        page, awaited = ledger.pages[number], bool(ledger.pages[number + 1].joins)
        awaited = awaited or any(_changes(ledger.pages[number + 1], names))
        rows = (
            *_joins(game, number, page, names, seated),
            *_changes(page, names),
            *_rows(page, names, awaited),
        )
        table.writerows({"round": number, **cells} for cells in rows)
        seated |= page.joins.keys()
    if ledger.stopped:
        table.writerow({"event": Event.STOP})
    return text.getvalue().encode("utf-8-sig")


def _final_scores(game: Game, names: Mapping[PlayerId, str]) -> Iterator[tuple[object, ...]]:
    yield "player", "total", "completed", "winner"
    for score in game.final_scores:
        yield names[score.player], score.total, score.completed, _LAID[score.won or None]


def _joins(
    game: Game, number: int, page: Page, names: Mapping[PlayerId, str], seated: set[PlayerId]
) -> Iterator[_Cells]:
    from_scratch = not any(join.total or join.completed or join.phase for join in page.joins.values())
    if number == 1 and from_scratch and list(page.joins) == [one for one in names if one in page.hands]:
        return
    for player, entered in page.joins.items():
        join = game.caught_up.get((number, player), entered)
        start = {"points": join.total, "completed": join.completed, "phase": join.phase}
        yield {"player": names[player], "event": Event.JOIN, **({} if player in seated else start)}
        if join.missed:
            yield {"player": names[player], "event": Event.MISSED, "points": join.missed}


def _changes(page: Page, names: Mapping[PlayerId, str]) -> Iterator[_Cells]:
    if page.goal is not None:
        yield {"event": f"{Event.GOAL} {page.goal}"}
    if page.mercy is not None:
        yield {"event": f"{Event.MERCY} {page.mercy}"}
    for player, name in names.items():
        if player in page.lists:
            own = page.lists[player]
            listed = f" {own.name}: {' '.join(map(str, own.phases))}" if own else ""
            yield {"player": name, "event": f"{Event.LIST}{listed}"}
        if player in page.moves:
            yield {"player": name, "event": f"{Event.MOVES_ON} {page.moves[player]}"}


def _rows(page: Page, names: Mapping[PlayerId, str], awaited: bool) -> Iterator[_Cells]:
    """`awaited`: the next round has a row, so this one needs a row."""
    for player, name in names.items():
        if hand := page.hands.get(player):
            yield {
                "player": name,
                "cards": write_held(hand.held),
                "points": hand.held.points,
                "laid": _LAID[hand.laid],
                "phase": page.declared.get(player),
                "event": Event.OVERRIDE if hand.override else Event.HAND,
            }
        elif player in page.declared:
            yield {"player": name, "phase": page.declared[player], "event": Event.DECLARES}
    for event, players in (
        (Event.SEAT, page.order),
        (Event.DEALS, [player for player in names if player == page.dealer]),
        (Event.MARKED, [player for player in names if player in page.marked]),
        (Event.LEAVE, [player for player in names if player in page.leaves]),
    ):
        yield from ({"player": names[player], "event": event} for player in players)
    if page.close is None and (page.hands or awaited):
        yield {"event": Event.OPEN}
    elif page.close and page.close.override:
        yield {"event": Event.NOBODY_OUT}
    elif page.close and not page.hands:
        yield {"event": Event.CLOSED}
