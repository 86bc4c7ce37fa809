"""Seeded games in every edition and variant, with edits, mistakes and people coming and going."""

import random
from dataclasses import replace
from functools import cache
from itertools import product

from scorer import Card, Colour, RuleError
from scorer.cards import Key
from scorer.editions import EDITIONS
from scorer.phases import Phase, PhaseList
from scorer.tenphase import (
    OUT,
    ClearHand,
    Close,
    Declare,
    Hand,
    Held,
    Leave,
    MarkLaid,
    MoveOn,
    Only,
    Rename,
    Rules,
    Seat,
    SetGoal,
    SetList,
    SetMercy,
    Stop,
    admit,
    start,
)
from scorer.tenphase.players import late_join

OWN = PhaseList("=Oma’s, list", tuple(map(Phase.parse, ["set2", "even5+odd5", "colour-run4+set2+set2"])))
VARIANTS = {
    "plain": {},
    "agreed": {"phases": 2},
    "fixed": {"fixed_rounds": True, "phases": 4},
    "even": {"only": Only.EVEN},
    "odd": {"only": Only.ODD, "phases": 3},
    "floating": {"floating": True, "phases": 3},
    "own-list": {"own_list": OWN},
    "places": {"finishers": 3, "phases": 2},
}
CASES = [
    (edition, variant)
    for edition, variant in product(EDITIONS, VARIANTS)
    if variant == "plain"
    or edition not in ("mattel-2021", "fundex-classic", "ravensburger-classic")  # Scored as the others.
    if not (variant == "fixed" and EDITIONS[edition].free_order)
]
NAMES = ['Zoë, "Z"', "=1+1", "'t Hart", "007", "rule", "# Ben", "Anna;B", "-", "李", "round", "@x", "'"]
DECK = [Card(n, ink) for n in range(1, 13) for ink in list(Colour)[:4]] + [Card("W"), Card("S"), Card(7)]
SEEDS = 4


@cache
def histories(edition, variant):
    """For each seed, the game after every entry."""
    return [_history(random.Random(f"{edition} {variant} {seed}"), edition, variant) for seed in range(SEEDS)]


def _history(rng, edition, variant):
    rules = Rules(EDITIONS[edition], stake=rng.randint(1, 25), forfeit=rng.randint(0, 9), **VARIANTS[variant])
    games = [start(rules, rng.sample(NAMES, rng.randint(2, 5)))]
    mistakes = 0
    while len(games) < 130 and mistakes < 40:
        game = games[-1]
        try:
            orderly = game.current and rng.random() < 0.85
            games.append(admit(game, _next_step(rng, game) if orderly else _surprise(rng, game)))
            mistakes += 0 if game.current else 8
        except RuleError:
            mistakes += 1
    return games


def _next_step(rng, game):
    current = game.current
    if current.ready:
        return Close(current.number)
    asked = [current.line(question.player) for question in current.questions if question.player]
    line = rng.choice([*current.missing, *asked] or current.lines)
    if line.phase is None:
        return Declare(current.number, line.player, rng.choice(game.player(line.player).open_phases))
    if not current.out:
        return Hand(current.number, line.player, OUT)
    return _hand(rng, game, current.number, line)


def _hand(rng, game, number, line):
    most = game.rules.edition.hand_size - game.rules.phase(line.phase or 1).size
    laid = most > 0 and rng.random() < 0.7
    cards = rng.choices(DECK, k=rng.randint(1, min(most, 2)) if laid else 10)
    held = Held.of_cards(cards)
    return rng.choice(
        [
            Hand(number, line.player, held),
            Hand(number, line.player, Held.of_points(held.points), laid),
            Hand(number, line.player, Held.of_cards(rng.choices(list(Key), k=len(cards)))),
            Hand(number, line.player, Held.of_points(0 if game.rules.floating else held.points)),
        ]
    )


def _surprise(rng, game):
    played = game.round(rng.randint(1, len(game.rounds) + 1))
    now = len(game.rounds) + 1
    ids = [player.id for player in game.players]
    player = rng.choice(ids)
    edit = _hand(rng, game, played.number, rng.choice(played.lines))
    odd = Hand(played.number, player, Held.of_points(rng.randint(0, 130)), rng.choice([True, False, None]))
    join = late_join(game, rng.choice(NAMES)) if game.current else Stop(False)
    return rng.choice(
        [
            *[edit, edit, edit, odd, replace(odd, override=True), join, join],
            Hand(played.number, player, OUT),
            ClearHand(played.number, player),
            MarkLaid(played.number, player, rng.random() < 0.7),
            Declare(played.number, player, rng.randint(1, 10)),
            Leave(now, player),
            Rename(player, rng.choice(NAMES)),
            Seat(now, tuple(rng.sample(ids, len(ids)))),
            Seat(now, dealer=player),
            Close(now, override=True),
            Stop(rng.random() < 0.3),
            SetGoal(now + rng.randint(0, 1), rng.randint(1, 5)),
            SetMercy(now + rng.randint(0, 1), rng.randint(0, 2)),
            SetList(now + rng.randint(0, 1), player, rng.choice([OWN, None])),
            MoveOn(now + rng.randint(0, 1), player),
        ]
    )
