import copy
import json

import pytest

from scorer import RuleError
from scorer.numstop.kind import NUM_STOP
from tests.scorer.numstop.playing import totals
from tests.scorer.numstop.random_games import random_game

pytestmark = pytest.mark.slow

SEEDS = range(30)


def test_undo_restores_any_position():
    for seed in SEEDS:
        accepted = [(before, entry) for before, entry, after in random_game(seed) if after]
        start = NUM_STOP.dump(accepted[0][0])[0]
        stored = json.loads(json.dumps([NUM_STOP.dump_entry(entry) for _, entry in accepted]))
        for before, _ in reversed(accepted):
            stored.pop()
            assert NUM_STOP.replay_stored(start, stored) == before, seed


def test_a_forbidden_move_gives_a_reason_and_changes_nothing():
    codes = set()
    for seed in SEEDS:
        for game, entry, after in random_game(seed):
            if after is None:
                untouched = copy.deepcopy(game.position), len(game.steps)
                with pytest.raises(RuleError) as refused:
                    game.enter(entry)
                codes.add(refused.value.reason.code)
                assert (game.position, len(game.steps)) == untouched, seed
    assert len(codes) >= 12


def test_totals_are_what_was_banked_less_what_infini_took_back():
    signs = {"numstop-banked": ("player", 1), "numstop-taken-over": ("target", -1)}
    for seed in SEEDS:
        *_, (game, _, _) = random_game(seed)
        expected = {seat.player: seat.head_start for seat in game.position.seats}
        for event in (event for step in game.steps for event in step.events if event.code in signs):
            whose, sign = signs[event.code]
            expected[event.values[whose]] += sign * event.values["points"]
        assert totals(game.position) == list(expected.values()), seed
        assert min(totals(game.position)) >= 0, seed


def test_whoever_is_up_is_in_the_game():
    for seed in SEEDS:
        for game, _, _ in random_game(seed):
            assert game.position.up in (None, *(seat.player for seat in game.position.present)), seed


FORMAT_1_START = """{"format": 1, "players": [1, 2, 3],
    "options": {"rounds": 2, "turns": null, "one_card_turns": false, "quick": false, "joker_first": false}}"""
FORMAT_1_ENTRIES = """[
    {"type": "draw", "player": 1, "card": "red3"}, {"type": "draw", "player": 1, "card": "joker"},
    {"type": "hand-on", "player": 1}, {"type": "flip", "player": 2, "target": 1},
    {"type": "passe", "player": 2, "target": 3}, {"type": "swipe", "player": 2},
    {"type": "malus", "player": 2, "target": 1, "remove": 0, "draw": 1}, {"type": "set-aside", "player": 1},
    {"type": "bank", "player": 2}, {"type": "infini", "player": 1}, {"type": "bank", "player": 1},
    {"type": "join", "player": 4, "points": 5}, {"type": "leave", "player": 3},
    {"type": "reseat", "order": [4, 2, 1]}, {"type": "end-round"}, {"type": "give-turn", "player": 2},
    {"type": "agree", "options": {"rounds": 3, "turns": 2, "quick": true}},
    {"type": "total", "player": 2, "points": 9}, {"type": "end-game"},
    {"type": "amend", "index": 0, "count": 1, "entries": [{"type": "draw", "player": 1, "card": "blue4"}]}]"""


def test_a_game_stored_in_format_1_opens_whole():
    game = NUM_STOP.replay_stored(json.loads(FORMAT_1_START), json.loads(FORMAT_1_ENTRIES))
    assert [(seat.player, seat.total) for seat in game.position.ranking] == [(1, 24), (2, 9), (4, 5), (3, 0)]
    assert not any(step.unfit for step in game.steps)


def test_a_newer_format_or_an_unknown_entry_is_refused():
    with pytest.raises(RuleError, match="data-newer"):
        NUM_STOP.load({"format": 2})
    with pytest.raises(RuleError, match="data-damaged"):
        NUM_STOP.load_entry({"type": "juggle"})
