"""What is worth telling of a game: who leads, who has moved, and the awards at its end."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from scorer.games import Category, Mark
from scorer.reasons import Code
from scorer.tenphase.entries import Join, PlayerId, SetStart
from scorer.tenphase.state import Game, Line, Player

_MOST_HOLDERS = 2


class Feat(StrEnum):
    COMEBACK = "comeback"
    """Places climbed, from the worst after any round to the final one."""
    MOST_OUTS = "most-outs"
    NEVER_GAVE_UP = "never-gave-up"
    """The tries that it took to lay one phase."""
    ON_A_ROLL = "on-a-roll"
    """Phases laid in rounds that follow each other."""


@dataclass(frozen=True)
class Award:
    feat: Feat
    holders: tuple[Player, ...]
    figure: int


def leaders(game: Game) -> tuple[Player, ...]:
    """Those in first place, once a round is scored."""
    return tuple(player for player in game.players if player.place == 1 and game.rounds)


def has_new_leader(game: Game) -> bool:
    """Whether the last round has put somebody in front, alone, who was not so before."""
    now = [player.id for player in leaders(game)]
    return len(now) == 1 and now != [player for player, place in _places_before(game).items() if place == 1]


def climb(game: Game, player: Player) -> int:
    """The places won in the last round, or lost if negative."""
    return _places_before(game).get(player.id, player.place) - player.place


def on_last_phase(game: Game, player: Player) -> bool:
    """Whether laying in the open round would finish this player's phases. Fixed rounds end by count alone."""
    plays = game.current and game.current.line(player.id)
    return bool(plays) and not game.rules.fixed_rounds and player.completed == game.in_force.goal - 1


def awards(game: Game) -> Iterator[Award]:
    """The feats that stand out: large enough, and shared neither by many nor by all."""
    feats: dict[Feat, tuple[Callable[[Game, Player], int], int]] = {
        Feat.COMEBACK: (_comeback, 1),
        Feat.MOST_OUTS: (_outs, 2),
        Feat.NEVER_GAVE_UP: (_most_tries, 3),
        Feat.ON_A_ROLL: (_longest_roll, 3),
    }
    for feat, (measure, least) in feats.items():
        figures = {player: measure(game, player) for player in game.players}
        best = max(figures.values())
        holders = tuple(player for player, figure in figures.items() if figure == best)
        if best >= least and len(holders) <= min(_MOST_HOLDERS, len(figures) - 1):
            yield Award(feat, holders, best)


def goal_was_changed(game: Game) -> bool:
    return any(change.reason.code == Code.OWN_PHASES for change in game.changes)


def marks(game: Game) -> Iterator[Mark]:
    """What the winners of a finished game offer to the record book. Only a whole game on equal terms can."""
    goal = game.rules.goal
    for winner in game.winners:
        if winner.helped or winner.joined > 1 or goal_was_changed(game):
            continue
        kept = next((one for one in game.final_scores if one.player == winner.id), None)
        if game.rules.fixed_rounds:
            if not game.cut_short:
                yield Mark(winner.id, Category.LOWEST_TOTAL_FIXED_ROUNDS, winner.total, goal)
        elif kept and kept.completed in (None, goal):
            yield Mark(winner.id, Category.LOWEST_TOTAL, winner.total, goal)
        elif winner.finished and not any(one.completed or one.total for one in _joins(game, winner)):
            if not game.rules.no_points:
                yield Mark(winner.id, Category.LOWEST_TOTAL, winner.total, goal)
            yield Mark(winner.id, Category.FEWEST_ROUNDS, winner.finished, goal)
            if behind := _most_behind(game, winner):
                yield Mark(winner.id, Category.COMEBACK, behind)


def _joins(game: Game, player: Player) -> Iterator[Join | SetStart]:
    return (one for one in game.entries if isinstance(one, Join | SetStart) and one.player == player.id)


def _most_behind(game: Game, player: Player) -> int:
    """In phases, after any round."""
    return max(
        max(line.completed for line in played.lines) - own.completed
        for played in game.rounds
        if (own := played.line(player.id))
    )


def _places_before(game: Game) -> Mapping[PlayerId, int]:
    return game.rounds[-2].places if len(game.rounds) > 1 else {}


def _lines(game: Game, player: Player) -> list[Line]:
    return [line for played in game.rounds if not played.tiebreak and (line := played.line(player.id))]


def _comeback(game: Game, player: Player) -> int:
    places = (played.places[player.id] for played in game.rounds if played.line(player.id))
    return max(places, default=player.place) - player.place


def _outs(game: Game, player: Player) -> int:
    return sum(line.out for line in _lines(game, player))


def _most_tries(game: Game, player: Player) -> int:
    spells = ([*spell] for _, spell in groupby(_lines(game, player), lambda line: line.phase))
    return max((len(spell) for spell in spells if spell[-1].laid), default=0)


def _longest_roll(game: Game, player: Player) -> int:
    spells = groupby(_lines(game, player), lambda line: line.laid)
    return max((len([*spell]) for laid, spell in spells if laid), default=0)
