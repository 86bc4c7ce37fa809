import itertools
import json
from dataclasses import replace

import pytest

from scorer.sheets import read_sheet, write_sheet
from scorer.tenphase import Hand, Rules, Status, replay
from scorer.tenphase.entries import Log
from scorer.tenphase.kind import CODEC, TEN_PHASE
from scorer.tenphase.submissions import consequences
from tests.scorer.tenphase.random_games import CASES, histories

pytestmark = pytest.mark.slow

every_case = pytest.mark.parametrize(("edition", "variant"), CASES)


def state(game):
    return replace(game, entries=())


@every_case
def test_undo_restores_the_game_from_what_was_stored(edition, variant):
    for games in histories(edition, variant):
        rules = CODEC.load(Rules, json.loads(json.dumps(CODEC.dump(games[-1].rules))))
        stored = [
            TEN_PHASE.load_entry(json.loads(json.dumps(TEN_PHASE.dump_entry(one))))
            for one in games[-1].entries
        ]
        for undone in range(0, len(games), 19):
            assert replay(rules, stored[: len(stored) - undone]) == games[-1 - undone]


@every_case
def test_export_then_import_is_the_same_game(edition, variant):
    for games in histories(edition, variant):
        for step, game in enumerate(games[::-17]):
            ids = {name: player for player, name in Log(game.entries).names.items()}
            assert state(read_sheet(write_sheet(game, ",;"[step % 2]), ids.get)) == state(game)


@every_case
def test_tokens_sum_to_zero(edition, variant):
    finished = [game for games in histories(edition, variant) for game in games if game.current is None]
    for game in finished:
        assert sum(player.tokens for player in game.players) == 0
        assert all(player.tokens >= 0 for player in game.winners)


@every_case
def test_taking_an_edit_back_by_another_edit_restores_every_later_round(edition, variant):
    for games in histories(edition, variant):
        for before, after in itertools.pairwise(games):
            edit = after.entries[-1]
            if isinstance(edit, Hand) and (old := before.round(edit.round).line(edit.player).hand):
                restored = replay(after.rules, (*after.entries, old))
                assert state(restored) == state(before)
                assert consequences(before, restored).later == ()


def test_the_random_games_reach_every_kind_of_ending():
    games = [game for case in CASES for history in histories(*case) for game in history]
    assert {game.status for game in games} == set(Status)
    assert {game.why.code for game in games if game.why} >= {
        *("won-first", "won-lowest-total", "won-replay", "won-fixed-rounds", "won-stopped", "won-last-left")
    }
    assert any(game.surplus for game in games)
    assert any(player.forfeits and player.tokens for game in games for player in game.players)


@every_case
def test_playing_on_gives_what_a_replay_from_the_start_gives(edition, variant):
    for games in histories(edition, variant):
        assert all(replay(game.rules, game.entries) == game for game in games[::-5])
