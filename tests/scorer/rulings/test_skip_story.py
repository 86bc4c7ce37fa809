from scorer.editions import MATTEL_2018, MATTEL_2021
from scorer.rulings.book import Part, skip_story


def draws(edition, seats):
    """For each player who draws: the seat, whether the discard may be taken, whether the target is safe."""
    steps = skip_story(edition, seats)
    return [
        (step.seat, not step.skip_on_pile, step.target_is_safe) for step in steps if step.part is Part.DRAWS
    ]


def test_in_2018_the_player_after_the_skipper_must_use_the_draw_pile():
    assert draws(MATTEL_2018, 4) == [(1, False, True), (3, True, True)]


def test_in_2021_the_player_after_the_target_must_use_the_draw_pile():
    assert draws(MATTEL_2021, 4) == [(1, True, True), (3, False, False)]
    assert draws(MATTEL_2021, 3) == [(1, True, True), (0, False, False)]


def test_with_two_players_the_skipper_finds_the_skip_on_top_in_both():
    assert draws(MATTEL_2018, 2) == [(0, False, True)]
    assert draws(MATTEL_2021, 2) == [(0, False, False)]
