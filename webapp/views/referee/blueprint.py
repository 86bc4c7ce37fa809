"""The referee's blueprint, and whose rules apply on its pages: a game's, a table's, or an edition's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from flask import Blueprint, g, request, url_for

from scorer.check.verdict import Finding
from scorer.editions import DEFAULT_EDITION
from scorer.games import Briefing, Kind
from scorer.kinds import KIND_OF_EDITION, KINDS
from scorer.rulings.book import TITLES, ruled_edition
from scorer.tenphase import Game, start
from scorer.tenphase.kind import TEN_PHASE
from webapp.context import game_or_404, last_game, store
from webapp.messages import say
from webapp.store import StoredGame
from webapp.views.answers import int_field, local_url

blueprint = Blueprint("referee", __name__)


@dataclass(frozen=True)
class Table:
    edition: str
    played: StoredGame[Any] | None = None
    """The game that the people are at, also while they look at another edition."""
    usual: tuple[str | None, Game] | None = None
    """Between games: the uid of their saved table, if they have one, and a game as they play it."""

    @cached_property
    def stored(self) -> StoredGame[Any] | None:
        """The game whose rules apply."""
        return self.played if self.played and _edition_of(self.played) == self.edition else None

    @property
    def game(self) -> Any:
        """Whose rules apply, whether it is being played or not."""
        if self.usual and self.usual[1].rules.edition.id == self.edition:
            return self.usual[1]
        return self.stored and self.stored.game

    def looking_at(self, edition: str) -> "Table":
        return replace(self, edition=edition)

    @property
    def title(self) -> str:
        return TITLES[self.edition]

    @cached_property
    def briefing(self) -> Briefing:
        return KIND_OF_EDITION[self.edition].briefing(self.edition, self.game)

    @cached_property
    def decisions(self) -> dict[str, str]:
        return store().decisions.of(self.edition, self.saved)

    @cached_property
    def saved(self) -> str | None:
        """The uid of the saved table that the game belongs to."""
        return store().tables.of_game(self.played.id) if self.played else self.usual and self.usual[0]

    @cached_property
    def own(self) -> dict[str, str]:
        """All that goes before the printed rules here, by the id of the ruling that it replaces."""
        chosen = {ruling: say(reason) for ruling, reason in self.briefing.own.items()}
        both = {
            ruling: f"{text} {chosen[ruling]}" for ruling, text in self.decisions.items() if ruling in chosen
        }
        return self.decisions | chosen | both

    def decided(self, faults: Sequence[Finding], allowed_by: Iterable[str]) -> list[str]:
        """The decided rulings that could turn a verdict round. One fault that stands keeps a no."""
        rulings = dict.fromkeys([fault.ruling for fault in faults] or allowed_by)
        decided = [ruling for ruling in rulings if ruling in self.decisions]
        return decided if not faults or len(decided) == len(rulings) else []

    @property
    def home(self) -> str:
        return url_for("home.game", game_id=self.played.id) if self.played else url_for("home.home")

    @property
    def fields(self) -> dict[str, Any]:
        """What names this table in an address."""
        fields: dict[str, Any] = {"game": self.played.id} if self.played else {}
        fields |= {"table": self.saved or "last"} if self.usual else {}
        return fields if self.game else {**fields, "edition": self.edition}

    def url(self, view: str, **values: Any) -> str:
        """Of another of the referee's pages, for the same table."""
        return url_for(f"referee.{view}", **self.fields, **values)


@blueprint.app_template_global()
def came_from() -> str | None:
    """The page that Back returns to, with all that was typed or tapped there."""
    return local_url(request.values.get("back"), "") or None


def this_table(kind: Kind[Any, Any] | None = None) -> Table:
    """The game, table or edition that the request names; else the game or table that played last."""
    edition = request.values.get("edition") and ruled_edition(request.values["edition"])
    if request.values.get("game"):
        stored = game_or_404(int_field("game"), None if edition else kind)
        return Table(edition or _edition_of(stored), stored)
    if "table" not in request.values:
        if edition:
            return Table(edition)
        if running := last_game(kind=kind and kind.id, finished=False):
            return Table(_edition_of(running), running)
    usual = _usual(request.values.get("table", ""))
    own = usual[1].rules.edition if usual else DEFAULT_EDITION
    g.ordinary_cards = own.ordinary_cards
    return Table(edition or own.id, usual=usual)


def _usual(uid: str) -> tuple[str | None, Game] | None:
    last, tables = last_game(kind=TEN_PHASE.id), store().tables
    table = tables.get(uid) or tables.get((last and tables.of_game(last.id)) or "")
    if table and len(table.seats) > 1:  # Merging two players may have left it one seat.
        return table.uid, start(table.rules, {seat.player: seat.name for seat in table.seats})
    return (None, last.game) if last else None


def _edition_of(stored: StoredGame[Any]) -> str:
    return KINDS[stored.kind].edition(stored.game)
