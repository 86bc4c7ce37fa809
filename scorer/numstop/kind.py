"""Num Stop behind the protocol of all games, with its stored form. Later releases must read format 1."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from scorer.codec import Codec
from scorer.games import Briefing, Kind, Outcome, Result
from scorer.numstop import entries
from scorer.numstop.cards import Card, parse_card
from scorer.numstop.entries import Amend, Entry, Options
from scorer.numstop.position import Position
from scorer.numstop.replay import Game
from scorer.reasons import Code, Reason, RuleError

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


class NumStop(Kind[Game, Entry | Amend]):
    id = "num-stop"
    title = "Num Stop"
    editions = {id: title}  # noqa: RUF012
    own_ideas = frozenset({"num-stop", "quantique"})
    player_keys = frozenset({"player", "players", "order", "target"})

    def dump(self, game: Game) -> tuple[Any, Sequence[Entry]]:
        return dump_start(game.start), [step.entry for step in game.steps]

    def load(self, setup: Any) -> Game:
        return Game(load_start(setup))

    def dump_entry(self, entry: Entry | Amend) -> dict[str, Any]:
        return dump_entry(entry)

    def load_entry(self, data: Any) -> Entry | Amend:
        return load_entry(data)

    def admit(self, game: Game, entry: Entry | Amend) -> Game:
        return game.enter(entry)

    def replay(self, game: Game, entries: Iterable[Entry | Amend]) -> Game:
        return game.replay(entries)

    def players(self, game: Game) -> Iterable[int]:
        return [seat.player for seat in game.position.seats]

    def named(self, game: Game, names: Mapping[int, str]) -> Game:
        """It knows no names."""
        return game

    def outcome(self, game: Game) -> Outcome:
        position = game.position
        results = tuple(
            Result(
                seat.player,
                seat.total,
                place=position.place(seat) if position.winners and seat.present else None,
                won=seat.player in position.winners,
            )
            for seat in position.seats
        )
        return Outcome(self.title, position.finished, 0 if position.abandoned else position.round, results)

    def played(self, game: Game) -> Mapping[int, Hashable]:
        entries = (dump_entry(step.entry) for step in game.steps)
        moves = repr([[one for one in entry.items() if one[0] not in self.player_keys] for entry in entries])
        return {seat.player: (seat.total, moves) for seat in game.position.seats}

    def rematch(self, game: Game) -> Game:
        first, *others = (seat.player for seat in game.position.present)
        return Game(Position.start(game.position.options, [*others, first]))

    def edition(self, game: Game) -> str:
        return self.id

    def briefing(self, edition: str, game: Game | None) -> Briefing:
        options, own = game.position.options if game else Options(), {}
        if options.joker_first:
            own["numstop-joker-order"] = Reason(Code.OWN_JOKER_FIRST)
        if options.one_card_turns:
            own["numstop-turn"] = Reason(Code.OWN_ONE_CARD_TURNS)
        return Briefing(own)


NUM_STOP = NumStop()
