"""Num Stop behind the protocol of all games: its stored form, its outcome and its briefing."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorer.codec import Codec
from scorer.games import Briefing, Kind, Outcome, Result
from scorer.numstop.cards import Card, parse_card
from scorer.numstop.entries import Amend, Entry, Options, PlayerId
from scorer.numstop.position import Position
from scorer.numstop.replay import Game
from scorer.reasons import Code, Reason

_SETUPS = Codec(version_key="format")


@dataclass(frozen=True)
class _Setup:
    options: Options
    players: tuple[PlayerId, ...]


class NumStop(Kind[Game, Entry | Amend]):
    id = "num-stop"
    title = "Num Stop"
    editions = {id: title}  # noqa: RUF012
    own_ideas = frozenset({"num-stop", "quantique"})
    codec = Codec({Card: (str, lambda text: parse_card(str(text)))}, entries=Entry | Amend, tag="type")
    player_keys = frozenset({"player", "players", "order", "target"})

    def dump(self, game: Game) -> tuple[Any, Sequence[Entry]]:
        setup = _Setup(game.start.options, tuple(seat.player for seat in game.start.seats))
        return _SETUPS.dump(setup), [step.entry for step in game.steps]

    def load(self, setup: Any) -> Game:
        agreed = _SETUPS.load(_Setup, setup)
        return Game(Position.start(agreed.options, agreed.players))

    def admit(self, game: Game, entry: Entry | Amend) -> Game:
        return game.enter(entry)

    def replay(self, game: Game, entries: Iterable[Entry | Amend]) -> Game:
        return game.replay(entries)

    def players(self, game: Game) -> Iterable[int]:
        return [seat.player for seat in game.position.seats]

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
        entries = (self.dump_entry(step.entry) for step in game.steps)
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
