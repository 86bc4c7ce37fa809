import pytest

from scorer.cards import Key
from scorer.tenphase import Close, Held, MarkLaid, admit
from scorer.tenphase.validation import questions_about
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
    open_totals,
    play,
    refused,
)


def on_phase(number):
    return play(new(2), *[("out", "1")] * (number - 1))


@pytest.mark.parametrize(
    ("phase", "held", "laid"),
    [
        (1, "1 2 3 4", True),
        (1, TEN, False),
        (1, 45, True),
        (1, 105, False),
        (6, "W", True),
        (6, 25, True),
        (6, 50, False),
        (4, 80, False),
    ],
)
def test_the_hand_tells_who_laid(phase, held, laid):
    game = enter(on_phase(phase), "out", held)
    assert (game.current.line(BEN).laid, game.current.ready) == (laid, True)


@pytest.mark.parametrize(
    ("phase", "held", "stated", "code"),
    [
        (1, "1 2 3 4 5 6 7", None, "card-count"),
        (1, f"{TEN} 10", None, "card-count"),
        (1, 33, True, "not-in-fives"),
        (6, 30, None, "points-fit-neither"),
        (6, 20, None, "points-fit-neither"),
        (1, 255, None, "points-fit-neither"),
        (1, 120, True, "cannot-have-laid"),
        (1, 45, False, "must-have-laid"),
    ],
)
def test_a_hand_that_cannot_be_is_questioned_and_can_be_overridden(phase, held, stated, code):
    game = enter(on_phase(phase), "out", None)
    assert codes(questions_about(game, hand(phase, BEN, held, laid=stated))) == [code]
    with refused(code):
        admit(game, hand(phase, BEN, held, laid=stated), Close(phase))
    game = admit(game, hand(phase, BEN, held, laid=True, override=True), Close(phase))
    assert each(game, "completed") == [phase, phase]


def test_a_total_between_the_bounds_is_asked_about_with_no_default():
    game = enter(new(2), "out", None)
    assert open_totals(game, 1, BEN) == tuple(range(50, 101, 5))
    (question,) = questions_about(game, hand(1, BEN, 60, override=True))
    assert (question.reason.code, question.overridable) == ("laid-unknown", False)
    assert open_totals(on_phase(6), 6, BEN) == ()


def test_a_player_marked_as_laid_is_not_asked():
    game = admit(new(2), MarkLaid(1, BEN))
    assert open_totals(game, 1, BEN) == ()
    assert each(play(game, ("out", 60)), "completed") == [1, 1]
    assert codes(questions_about(game, hand(1, BEN, TEN))) == ["cannot-have-laid"]
    assert questions_about(admit(game, MarkLaid(1, BEN, laid=False)), hand(1, BEN, TEN)) == ()


def test_the_four_keys_give_the_points_and_the_count():
    held = Held.of_cards([Key.LOW, Key.HIGH, Key.SKIP, Key.WILD])
    assert (held.points, held.count) == (55, 4)
    assert Held.parse(held.notation) == held
    assert enter(new(2), "out", held.notation).current.line(BEN).laid


def test_two_players_out_is_questioned():
    game = enter(new(), "out", 0, "5")
    with refused("two-out"):
        admit(game, Close(1))
    assert admit(game, hand(1, BEN, "out", override=True), Close(1)).rounds


def test_nobody_out_is_questioned():
    game = enter(new(2), "5", "6")
    with refused("nobody-out"):
        admit(game, Close(1))
    assert each(admit(game, Close(1, override=True)), "total") == [5, 5]


def test_a_third_red_seven_is_a_warning_across_hands():
    game = enter(new(), "out", "R7 R7", None)
    assert codes(questions_about(game, hand(1, CLARA, "R7"))) == ["too-many-copies"]
    assert admit(game, hand(1, CLARA, "R7")).current.ready
    assert admit(game, hand(1, CLARA, "R7", override=True)).current.questions == ()


def test_a_colour_that_the_edition_lacks_refuses_no_hand():
    assert questions_about(new(), hand(1, ANNA, "P3 O4")) == ()


def test_going_out_without_laying_is_refused():
    with refused("out-not-laid"):
        hand(1, ANNA, "out", laid=False)
