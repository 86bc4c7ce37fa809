"""Any correction gives the same game as entering it rightly at first."""

import json
import random
from functools import cache

import pytest

from scorer.sheets import read_sheet, write_sheet
from scorer.tenphase import Join, Leave, MarkLaid, replay
from scorer.tenphase.kind import TEN_PHASE
from tests.scorer.tenphase.random_games import CASES
from tests.scorer.tenphase.stories import true_story, with_slips

pytestmark = pytest.mark.slow

SEEDS = 3


@cache
def pairs(edition, variant):
    seeds = [f"{edition} {variant} {seed}" for seed in range(SEEDS)]
    stories = [true_story(random.Random(seed), edition, variant) for seed in seeds]
    return [(right, *with_slips(seed, story)) for seed, (story, right) in zip(seeds, stories, strict=True)]


def shown(game):
    rounds = [
        (
            one.dealer,
            [(ln.player, ln.phase, ln.points, ln.out, ln.laid, ln.marked, ln.total) for ln in one.lines],
        )
        for one in (*game.rounds, *filter(None, [game.current]))
    ]
    return (
        game.players,
        game.winners,
        game.why,
        game.status,
        game.cut_short,
        game.questions,
        len(game.surplus),
        rounds,
    )


@pytest.mark.parametrize(("edition", "variant"), CASES)
def test_a_corrected_game_is_the_game_entered_rightly_also_when_stored_or_exported(edition, variant):
    for right, corrected, _ in pairs(edition, variant):
        assert shown(corrected) == shown(right)
        stored = [
            TEN_PHASE.load_entry(json.loads(json.dumps(TEN_PHASE.dump_entry(one))))
            for one in corrected.entries
        ]
        assert replay(right.rules, stored) == corrected
        ids = {name: player for player, name in right.names.items()}
        assert shown(read_sheet(write_sheet(corrected), ids.get)) == shown(right)


def test_the_stories_have_joins_leaves_returns_marks_and_every_kind_of_slip():
    told = [pair for case in CASES for pair in pairs(*case)]
    assert set().union(*(kinds for _, _, kinds in told)) >= {"hand", "stray mark", "start"}
    assert {type(entry) for right, _, _ in told for entry in right.entries} >= {Join, Leave, MarkLaid}
    joins = [[entry.player for entry in right.entries if isinstance(entry, Join)] for right, _, _ in told]
    assert sum(len(set(players)) < len(players) for players in joins) > len(told) / 10
