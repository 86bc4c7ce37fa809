"""The stored form of a game: JSON values. Every later release must read format 1 as this one does."""

from collections.abc import Iterable, Mapping
from typing import Any

from scorer.codec import Codec
from scorer.numstop import entries
from scorer.numstop.cards import Card, parse_card
from scorer.numstop.entries import Amend, Entry, Options
from scorer.numstop.position import Position
from scorer.numstop.replay import Game
from scorer.reasons import Code, RuleError

FORMAT = 1

_TYPES: dict[str, type[Entry | Amend]] = {
    "draw": entries.Draw,
    "bank": entries.Bank,
    "total": entries.Total,
    "hand-on": entries.HandOn,
    "set-aside": entries.SetAside,
    "infini": entries.Infini,
    "swipe": entries.Swipe,
    "flip": entries.Flip,
    "passe": entries.Passe,
    "malus": entries.Malus,
    "give-turn": entries.GiveTurn,
    "join": entries.Join,
    "leave": entries.Leave,
    "reseat": entries.Reseat,
    "agree": entries.Agree,
    "end-round": entries.EndRound,
    "end-game": entries.EndGame,
    "amend": Amend,
}
_CODEC = Codec(
    "type", _TYPES, {Card: (str, lambda text: parse_card(str(text)))}, Code.NUMSTOP_UNREADABLE_ENTRY
)


def dump_start(start: Position) -> dict[str, Any]:
    players = [seat.player for seat in start.seats]
    return {"format": FORMAT, "options": _CODEC.dump(start.options), "players": players}


def load_start(data: Mapping[str, Any]) -> Position:
    if data.get("format") != FORMAT:
        raise RuleError(Code.NUMSTOP_FORMAT_NEWER)
    return Position.start(_CODEC.load(Options, data["options"]), data["players"])


def load_game(start: Mapping[str, Any], stored: Iterable[Mapping[str, Any]]) -> Game:
    return Game(load_start(start)).replay(map(load_entry, stored))


def dump_entry(entry: Entry | Amend) -> dict[str, Any]:
    return {**_CODEC.dump(entry)}


def load_entry(data: Mapping[str, Any]) -> Entry | Amend:
    entry: Entry | Amend = _CODEC.load(Entry | Amend, data)
    return entry
