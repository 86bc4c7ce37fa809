from scorer.tenphase import Status, admit
from scorer.tenphase.submissions import consequences
from tests.scorer.tenphase.playing import ANNA, BEN, TEN, codes, each, hand, new, play, winners


def edited(game, *entries):
    after = admit(game, *entries)
    return after, consequences(game, after)


def test_an_edit_of_points_alone_changes_only_the_total():
    after, changes = edited(play(new(2), ("out", "1"), ("out", "1")), hand(1, BEN, "W"))
    assert each(after, "total") == [0, 30]
    assert changes.later == changes.questions == ()


def test_an_edit_tells_that_later_rounds_were_played_on_another_phase():
    game = play(new(2), ("out", TEN), ("out", "1 2 3 4"))
    after, changes = edited(game, hand(1, BEN, "1"))
    assert [dict(reason.values) for reason in changes.later] == [
        {"name": "Ben", "round": 2, "before": 1, "after": 2}
    ]
    assert codes(changes.questions) == codes(after.questions) == ["card-count"]
    assert after.player(BEN).completed == 2


def test_a_total_that_an_edit_makes_ambiguous_keeps_its_meaning():
    game = play(new(2), ("out", "1"), ("out", 80))
    after, changes = edited(game, hand(1, BEN, TEN))
    assert (codes(changes.questions), after.rounds[1].line(BEN).laid) == (["laid-unknown"], False)


def test_an_earlier_winner_keeps_the_later_rounds():
    game = play(new(2, phases=2), ("out", TEN), (TEN, "out"), ("out", TEN))
    after, changes = edited(game, hand(1, BEN, "1"))
    assert codes(changes.later) == ["edit-phase", "edit-ends", "edit-winner", "edit-uncounted"]
    assert (winners(after), [played.number for played in after.surplus]) == (["Ben"], [3])
    back, changes = edited(after, hand(1, BEN, TEN))
    assert (back.players, codes(changes.later)[-1]) == (game.players, "edit-counted")


def test_an_edit_can_make_or_unmake_a_tie():
    game = play(new(2, phases=2), ("out", "1"), ("12", "out"))
    after, changes = edited(game, hand(2, ANNA, "1"))
    assert (after.status, codes(changes.later)) == (Status.TIEBREAK, ["edit-reopens", "edit-tiebreak"])
    assert "edit-no-tiebreak" in codes(consequences(after, game).later)


def test_a_tie_break_that_becomes_an_ordinary_round_names_who_is_missing():
    game = play(new(phases=2), ("out", "1", TEN), ("1", "out", TEN), ("out", "1"))
    after, changes = edited(game, hand(1, BEN, TEN), hand(2, ANNA, TEN))
    assert changes.questions[-1].reason.values == {"names": ("Clara",)}
    assert each(after, "total")[2] == 100
