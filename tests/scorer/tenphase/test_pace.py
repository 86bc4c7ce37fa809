from itertools import accumulate

from scorer.tenphase import FinishBy, SetGoal, admit
from scorer.tenphase.pace import pace_of
from scripts.check_pace import errors
from tests.scorer.tenphase.playing import TEN, new, play

FOUR_ROUNDS = play(new(), *[("out", TEN, 5), (TEN, "out", 5)] * 2)


def pace(minutes, game=FOUR_ROUNDS, since=0, finish_in=None, **more):
    times = [0, *accumulate(60 * one for one in minutes)]
    now = times[-1] + 60 * since
    return pace_of(
        game if finish_in is None else admit(game, FinishBy(now + 60 * finish_in)), times, now, **more
    )


def test_nothing_is_said_without_grounds():
    two = play(new(), ("out", 5, 5), ("out", 5, 5))
    assert pace([8, 8], two).left is None
    assert pace([0.2] * 4).left is None
    assert pace([8, 8], two, earlier=[0, 480, 960]).left > 0


def test_pauses_do_not_count():
    steady, with_supper = pace([8] * 4), pace([8, 75, 8, 8])
    assert (with_supper.played, with_supper.left) == (steady.played, steady.left) == (32 * 60, steady.left)
    assert pace([8] * 4, since=7 * 24 * 60).played == 40 * 60


def test_a_time_to_finish_brings_a_goal_that_fits_and_then_the_last_round():
    calls = [pace([8] * 4, finish_in=minutes) for minutes in (200, 35, 10, 2)]
    assert [one.call for one in calls] == ["on-time", "too-long", "last-round", "time-up"]
    shorter = admit(FOUR_ROUNDS, SetGoal(5, calls[1].goal))
    assert pace([8] * 4, shorter, finish_in=35).call == "on-time"
    assert admit(FOUR_ROUNDS, FinishBy(0)).current.number == 5


def test_the_estimate_is_near_in_simulated_games():
    found = errors(games=12)
    assert found["median error, share"] < 0.3
