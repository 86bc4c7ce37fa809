"""Games as a table would tell them. Players have the ids 1, 2, ... in the order of NAMES."""

from contextlib import contextmanager

import pytest

from scorer import RuleError
from scorer.editions import edition_named
from scorer.tenphase import Close, Hand, Held, Rules, admit, start
from scorer.tenphase.validation import questions_about

NAMES = ("Anna", "Ben", "Clara", "Dirk", "Émile", "Frieda", "Gus")
ANNA, BEN, CLARA, DIRK = 1, 2, 3, 4
TEN = "1 2 3 4 5 6 7 8 9 9"
"""Not laid, 50 points."""


def new(players=3, edition="mattel-2018", **options):
    return start(Rules(edition_named(edition), **options), NAMES[:players])


def hand(number, player, held, **more):
    return Hand(number, player, Held.of_points(held) if isinstance(held, int) else Held.parse(held), **more)


def enter(game, *hands):
    """One hand for each who plays the open round, in seat order; None leaves one out."""
    pairs = zip(game.current.lines, hands, strict=True)
    return admit(
        game, *(hand(game.current.number, line.player, held) for line, held in pairs if held is not None)
    )


def play(game, *rounds):
    for hands in rounds:
        game = admit(enter(game, *hands), Close(game.current.number))
    return game


def open_totals(game, number, player):
    """The totals for which the table is asked whether the player laid."""
    asked = {points: questions_about(game, hand(number, player, points)) for points in range(1, 260)}
    return tuple(points for points in asked if codes(asked[points]) == ["laid-unknown"])


def each(game, field):
    return [getattr(player, field) for player in game.players]


def winners(game):
    return [player.name for player in game.winners]


def codes(items):
    return [getattr(item, "reason", item).code for item in items]


@contextmanager
def refused(code):
    with pytest.raises(RuleError) as caught:
        yield caught
    assert caught.value.reason.code == code
