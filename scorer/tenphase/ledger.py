"""The entries sorted into one page a round, where only the last word on each matter stands."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from scorer.phases import PhaseList
from scorer.tenphase.entries import (
    ClearHand,
    ClearJoin,
    Close,
    Declare,
    Entry,
    FinalScore,
    FinishBy,
    Hand,
    Join,
    Leave,
    MarkLaid,
    MoveOn,
    PlayerId,
    Rename,
    Seat,
    SetGoal,
    SetList,
    SetMercy,
    SetStart,
    Stop,
)


@dataclass
class Page:
    joins: dict[PlayerId, Join] = field(default_factory=dict)
    leaves: set[PlayerId] = field(default_factory=set)
    order: tuple[PlayerId, ...] = ()
    dealer: PlayerId | None = None
    declared: dict[PlayerId, int] = field(default_factory=dict)
    marked: set[PlayerId] = field(default_factory=set)
    hands: dict[PlayerId, Hand] = field(default_factory=dict)
    close: Close | None = None
    goal: int | None = None
    mercy: int | None = None
    lists: dict[PlayerId, PhaseList | None] = field(default_factory=dict)
    moves: dict[PlayerId, int] = field(default_factory=dict)

    def copy(self) -> "Page":
        parts: dict[str, Any] = {
            name: part.copy() for name, part in vars(self).items() if isinstance(part, dict | set)
        }
        return replace(self, **parts)


class Ledger:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.names: dict[PlayerId, str] = {}
        self.pages: defaultdict[int, Page] = defaultdict(Page)
        self.stopped = False
        self.final_scores: dict[PlayerId, FinalScore] = {}
        for entry in entries:
            self._enter(entry)

    def onward(self, number: int, entries: Iterable[Entry] = ()) -> "Ledger":
        """A copy that has the pages from this round on, and these entries too."""
        ledger = Ledger(())
        ledger.names, ledger.stopped = dict(self.names), self.stopped
        ledger.pages.update({at: page.copy() for at, page in self.pages.items() if at >= number})
        for entry in entries:
            ledger._enter(entry)
        return ledger

    def _enter(self, entry: Entry) -> None:
        if isinstance(entry, FinishBy):
            return
        if isinstance(entry, Stop):
            self.stopped = entry.stopped
            return
        if isinstance(entry, FinalScore):
            self.final_scores[entry.player] = entry
            return
        if isinstance(entry, Rename):
            if entry.player in self.names:
                self.names[entry.player] = entry.name
            return
        page = self.pages[entry.round]
        match entry:
            case Hand():
                page.hands[entry.player] = entry
            case Close():
                page.close = entry
            case ClearHand():
                page.hands.pop(entry.player, None)
            case Declare():
                page.declared[entry.player] = entry.phase
            case MarkLaid(laid=True):
                page.marked.add(entry.player)
            case MarkLaid():
                page.marked.discard(entry.player)
            case Join():
                self.names[entry.player] = entry.name
                page.joins[entry.player] = entry
                page.leaves.discard(entry.player)
            case SetStart() if entry.player in page.joins:
                page.joins[entry.player] = entry.applied_to(page.joins[entry.player])
            case ClearJoin():
                page.joins.pop(entry.player, None)
                if not any(entry.player in other.joins for other in self.pages.values()):
                    self.names.pop(entry.player, None)
            case SetGoal():
                page.goal = entry.phases
            case SetMercy():
                page.mercy = entry.rounds
            case SetList():
                page.lists[entry.player] = entry.own_list
            case MoveOn():
                page.moves[entry.player] = entry.phases
            case Leave():
                page.leaves.add(entry.player)
            case Seat():
                page.order = entry.order or page.order
                page.dealer = page.dealer if entry.dealer is None else entry.dealer
