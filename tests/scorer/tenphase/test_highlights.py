from scorer.tenphase import Stop, admit, highlights
from tests.scorer.tenphase.playing import TEN, new, play


def names(players):
    return [player.name for player in players]


def awards(game):
    return {award.feat: (names(award.holders), award.figure) for award in highlights.awards(game)}


def test_the_lead_and_the_changes_of_place_follow_the_rounds():
    game = new(phases=3)
    assert (highlights.leaders(game), highlights.has_new_leader(game)) == ((), False)
    told = []
    for hands in (("out", 5, 10), (TEN, "out", 5)):
        game = play(game, hands)
        climbs = [highlights.climb(game, player) for player in game.players]
        last = [player for player in game.players if highlights.on_last_phase(game, player)]
        told.append((names(highlights.leaders(game)), highlights.has_new_leader(game), climbs, names(last)))
    assert told == [(["Anna"], True, [0, 0, 0], []), (["Ben"], True, [-2, 1, 1], ["Ben", "Clara"])]
    assert not highlights.has_new_leader(play(new(), ("out", 5, 10), ("out", 5, 10)))


def test_with_fixed_rounds_nobody_is_about_to_finish():
    game = play(new(phases=2, fixed_rounds=True), ("out", 5, 5))
    assert not any(highlights.on_last_phase(game, player) for player in game.players)


def test_the_awards_are_what_the_rounds_show():
    heavy = "W W 1 2 3 4 5 6 7 8"
    game = play(new(phases=3), (TEN, "out", 5), ("out", TEN, 5), ("out", heavy, TEN), ("out", TEN, TEN))
    assert awards(game) == {
        "comeback": (["Anna"], 2),
        "most-outs": (["Anna"], 3),
        "on-a-roll": (["Anna"], 3),
    }


def test_no_award_goes_to_many_or_for_nothing():
    assert awards(admit(new(), Stop())) == {}
    assert awards(play(new(4, phases=1), ("out", TEN, TEN, TEN))) == {}


def test_being_stuck_earns_praise_once_the_phase_is_laid():
    stuck = play(new(2), ("out", TEN), ("out", TEN))
    assert "never-gave-up" not in awards(stuck)
    assert awards(play(stuck, ("out", 5)))["never-gave-up"] == (["Ben"], 3)
