"""Num Stop behind the protocol of all games."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from scorer.games import Briefing, Kind, Outcome, Result
from scorer.numstop import storage
from scorer.numstop.entries import Amend, Entry, Options
from scorer.numstop.position import Position
from scorer.numstop.replay import Game
from scorer.reasons import Code, Reason


class NumStop(Kind[Game, Entry | Amend]):
    id = "num-stop"
    title = "Num Stop"
    editions = {id: title}  # noqa: RUF012
    own_ideas = frozenset({"num-stop", "quantique"})
    player_keys = frozenset({"player", "players", "order", "target"})

    def dump(self, game: Game) -> tuple[Any, Sequence[Entry]]:
        return storage.dump_start(game.start), [step.entry for step in game.steps]

    def load(self, setup: Any) -> Game:
        return Game(storage.load_start(setup))

    def dump_entry(self, entry: Entry | Amend) -> dict[str, Any]:
        return storage.dump_entry(entry)

    def load_entry(self, data: Any) -> Entry | Amend:
        return storage.load_entry(data)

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
        entries = (storage.dump_entry(step.entry) for step in game.steps)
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
