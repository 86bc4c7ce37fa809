from scorer.tenphase import Close, Leave, Status, Stop, admit
from scorer.tenphase.players import late_join
from tests.scorer.tenphase.playing import ANNA, BEN, CLARA, TEN, each, hand, new, play, refused, winners


def tied(**options):
    return play(new(phases=2, **options), ("out", "12", TEN), ("4 7", "out", "1"))


def test_laying_the_last_phase_wins_without_going_out():
    game = play(new(2, phases=2), ("out", TEN), ("W W", "out"))
    assert (winners(game), game.why.code, game.cut_short) == (["Anna"], "won-first", False)


def test_among_finishers_the_lowest_total_wins():
    game = play(new(phases=2), ("W", "out", TEN), ("out", "1", TEN))
    assert (game.why.code, game.why.values["rivals"]) == ("won-lowest-total", ("Anna",))
    assert each(game, "place") == [2, 1, 3]


def test_only_the_tied_replay_the_last_phase():
    game = tied()
    assert (game.status, game.winners) == (Status.TIEBREAK, ())
    assert [(line.name, line.phase) for line in game.current.lines] == [("Anna", 2), ("Ben", 2)]
    with refused("not-in-round"):
        admit(game, hand(3, CLARA, "out"))
    with refused("join-in-tiebreak"):
        admit(game, late_join(game, "Dirk"))


def test_the_replay_needs_only_who_went_out_and_changes_no_figure():
    for hands in (("W W", "out"), (None, "out")):
        game = play(tied(), hands)
        assert (winners(game), game.why.code) == (["Ben"], "won-replay")
        assert (each(game, "total"), each(game, "completed")) == ([10, 10, 55], [2, 2, 1])
        assert each(game, "place") == [2, 1, 3]


def test_the_tied_player_who_stays_wins():
    game = admit(tied(), Leave(3, BEN))
    assert (winners(game), game.why.code, game.status) == (["Anna"], "won-by-default", Status.FINISHED)


def test_a_tie_for_first_is_replayed_before_playing_on_for_places():
    game = play(new(4, phases=2, finishers=3), ("out", "1", TEN, TEN), ("1", "out", "1", "1"), ("out", None))
    assert (winners(game), [line.name for line in game.current.lines]) == (["Anna"], ["Clara", "Dirk"])


def test_stopping_early_ranks_by_phases_then_total():
    game = admit(play(new(), (TEN, "W W W", "out")), hand(2, ANNA, "W"), Stop())
    assert (each(game, "place"), game.why.code, game.cut_short) == ([3, 2, 1], "won-stopped", True)
    assert each(game, "total") == [50, 75, 0]
    assert admit(game, Stop(stopped=False)).current.line(ANNA).points == 25


def test_the_last_one_left_wins():
    game = admit(play(new(2), ("out", TEN)), Leave(2, ANNA))
    assert (winners(game), game.why.code, game.cut_short) == (["Ben"], "won-last-left", True)


def test_nothing_is_played_after_the_end():
    game = play(new(2, phases=1), ("out", TEN))
    for entry in (hand(2, ANNA, "out"), Close(2), Leave(2, BEN), Stop()):
        with refused("game-over"):
            admit(game, entry)
