import pytest

from scorer.phases import READY_LISTS, PhaseList
from scorer.sheets import read_sheet, write_sheet
from scorer.tenphase import Close, Join, MarkLaid, MoveOn, SetGoal, SetList, SetMercy, admit
from scorer.tenphase.kind import TEN_PHASE
from tests.scorer.tenphase.playing import (
    ANNA,
    BEN,
    CLARA,
    TEN,
    codes,
    each,
    enter,
    hand,
    new,
    play,
    refused,
    winners,
)

EASY = PhaseList("For: children", READY_LISTS["children"])
BEN_IS_STUCK = ("out", TEN, 5)


def test_a_shorter_goal_ends_the_game_sooner_and_sets_no_record():
    game = admit(play(new(), BEN_IS_STUCK, BEN_IS_STUCK), SetGoal(3, 3))
    assert (game.rules.goal, game.in_force.track, codes(game.changes)) == (10, (1, 2, 3), ["own-phases"])
    over = play(game, BEN_IS_STUCK)
    outcome = TEN_PHASE.outcome(over)
    assert (winners(over), outcome.results[0].handicap, outcome.marks) == (["Anna"], True, ())
    assert TEN_PHASE.rematch(over).in_force.goal == 10


def test_a_longer_goal_plays_on():
    game = play(admit(play(new(phases=2), BEN_IS_STUCK), SetGoal(2, 4)), BEN_IS_STUCK)
    assert each(game, "phase") == [3, 1, 3]


def test_no_change_ends_a_game():
    game = play(new(), BEN_IS_STUCK, BEN_IS_STUCK)
    with refused("goal-range"):
        admit(game, SetGoal(3, 2))
    reached_meanwhile = play(admit(game, SetGoal(4, 3)), BEN_IS_STUCK)
    assert (reached_meanwhile.current.number, reached_meanwhile.in_force.goal) == (4, 4)
    with refused("move-past-last"):
        admit(reached_meanwhile, MoveOn(4, ANNA))


def test_a_round_that_is_being_scored_keeps_its_rules():
    game = enter(new(), "out", None, None)
    with refused("change-too-late"):
        admit(game, MoveOn(1, BEN))
    game = admit(game, MoveOn(2, BEN))
    assert (game.player(BEN).phase, [change.round for change in game.changes]) == (1, [2])
    assert each(play(game, (None, TEN, TEN)), "phase") == [2, 2, 1]


def test_an_easier_list_holds_from_its_round_and_can_be_taken_away():
    game = play(admit(play(new(), BEN_IS_STUCK), SetList(2, BEN, EASY)), ("out", "1 2 3 4 5 6", 5))
    game = admit(game, SetList(3, BEN))
    needs = [str(played.line(BEN).needs) for played in (*game.rounds, game.current)]
    assert (needs, each(game, "helped")) == (["set3+set3", "set2+set2", "set3+run4"], [False, True, False])


def test_a_latecomer_can_have_an_easier_list_before_playing():
    game = admit(new(2), Join(3, "Clara", 2), SetList(2, CLARA, EASY))
    assert str(play(game, ("out", 5)).current.line(CLARA).needs) == "set2+set2"


def test_mercy_moves_a_player_on_but_never_past_the_last_phase():
    game = play(new(phases=5, mercy=2), ("out", TEN, TEN), ("out", TEN, 5))
    assert (each(game, "phase"), codes(game.changes)) == ([3, 2, 2], ["change-by-mercy"])
    assert each(admit(game, hand(1, BEN, 5)), "helped") == [False, False, False]
    last = play(new(2, phases=2, mercy=1), ("out", TEN))
    assert each(play(admit(last, SetGoal(2, 2)), ("out", TEN)), "completed") == [2, 1]


def test_mercy_that_is_agreed_late_helps_at_once():
    game = admit(play(new(), BEN_IS_STUCK, BEN_IS_STUCK), SetMercy(3, 2))
    assert game.player(BEN).phase == 2


@pytest.mark.parametrize("rule", [{"mercy": 2}, {"no_points": True}])
def test_fixed_rounds_take_neither_house_rule(rule):
    with pytest.raises(ValueError, match="fixed-rounds"):
        new(fixed_rounds=True, **rule)


def test_with_no_points_a_round_is_who_laid_and_finishers_share_the_win():
    game = new(phases=2, no_points=True)
    with refused("nobody-laid"):
        admit(game, Close(1))
    with refused("no-points"):
        admit(game, hand(1, ANNA, "out"))
    for number in (1, 2):
        game = admit(game, MarkLaid(number, ANNA), MarkLaid(number, CLARA), Close(number))
    assert (winners(game), game.why.code) == (["Anna", "Clara"], "won-together")
    assert {mark.category for mark in TEN_PHASE.outcome(game).marks} == {"fewest-rounds"}
    assert winners(read_sheet(write_sheet(game))) == ["Anna", "Clara"]


def test_changes_are_exported_and_imported():
    game = admit(
        play(new(), BEN_IS_STUCK), SetList(2, BEN, EASY), SetGoal(3, 4), MoveOn(3, CLARA), SetMercy(2, 3)
    )
    for shown in (game, play(game, BEN_IS_STUCK, BEN_IS_STUCK)):
        again = read_sheet(write_sheet(shown))
        assert (again.changes, again.players, again.in_force) == (
            shown.changes,
            shown.players,
            shown.in_force,
        )
