"""Seeded random play, with every kind of entry, allowed or not."""

import random

from scorer import RuleError
from scorer.numstop import entries as e
from scorer.numstop.cards import Number, Special
from scorer.numstop.position import Position
from scorer.numstop.replay import Game

PLAYERS = (1, 2, 3, 4)
_SUITS = ("red", "red", "blue", "green", "pink", "", "rainbow", "shadow")


def random_options(rng):
    return e.Options(rng.randint(1, 4), rng.choice([None, None, 1, 3]), *(rng.random() < 0.3 for _ in "abc"))


def random_entry(rng, game):
    anyone = rng.choice(PLAYERS)
    player = game.position.up if game.position.up and rng.random() < 0.85 else anyone
    if rng.random() < 0.4:
        return e.Draw(player, Number(rng.randint(1, 5), rng.choice(_SUITS)))
    if game.steps and rng.random() < 0.1:
        index = rng.randrange(len(game.steps))
        instead = [(), (e.Draw(game.steps[index].before.up or anyone, Number(rng.randint(1, 5))),)]
        return e.Amend(index, rng.randint(0, 2), rng.choice(instead))
    present = [seat.player for seat in game.position.present]
    moves = [
        e.Draw(player, rng.choice(list(Special))),
        e.Draw(player, Special.QUANTIQUE),
        e.Bank(player),
        e.Bank(player),
        e.Total(player, rng.randint(-2, 40)),
        e.HandOn(player),
        e.SetAside(player),
        e.Infini(anyone),
        e.Swipe(player),
        e.Flip(player, anyone),
        e.Passe(player, anyone),
        e.Malus(player, anyone, rng.randint(0, 2), rng.randint(0, 2)),
    ]
    decisions = [
        e.GiveTurn(anyone),
        e.Join(anyone, rng.randint(0, 9)),
        e.Leave(anyone),
        e.Reseat(tuple(rng.sample(present, len(present)))),
        e.Agree(random_options(rng)),
        e.EndRound() if rng.random() < 0.8 else e.EndGame(),
    ]
    return rng.choice(moves if rng.random() < 0.8 else decisions)


def random_game(seed, tries=70):
    """The game before each try, the entry tried, and the game after it, or None if it was refused."""
    rng = random.Random(seed)
    game = Game(Position.start(random_options(rng), [1, 2, 3]))
    for _ in range(tries):
        entry = random_entry(rng, game)
        try:
            after = game.enter(entry)
        except RuleError:
            after = None
        yield game, entry, after
        game = after or game
