"""Each player's record, summed from what the replay of each game last gave."""

from dataclasses import dataclass

from webapp._store import Store


@dataclass(frozen=True)
class Record:
    """One player's finished games of one kind."""

    player: int
    name: str
    kind: str
    played: int
    won: int
    points: int
    tokens: int

    @property
    def average(self) -> int:
        return round(self.points / self.played)


def records(store: Store, player: int | None = None) -> list[Record]:
    """Those with the most wins first."""
    query = f"""
        SELECT player_id, name, kind, count(*) AS played, sum(won) AS wins, sum(total), sum(tokens)
        FROM results JOIN games ON games.id = game_id JOIN players ON players.id = player_id
        WHERE finished {"AND player_id = :player" if player else ""}
        GROUP BY player_id, kind ORDER BY wins DESC, played, name_key"""
    return [Record(*row) for row in store.db.execute(query, {"player": player})]
