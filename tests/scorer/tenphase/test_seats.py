from dataclasses import replace

from scorer.tenphase import Close, Leave, Rename, Seat, admit
from scorer.tenphase.players import late_join
from tests.scorer.tenphase.playing import ANNA, BEN, CLARA, DIRK, TEN, each, enter, new, play, refused


def deal(game):
    return game.current.dealer, game.current.starter


def test_the_deal_passes_left_and_skips_those_who_left():
    game = play(new(), ("out", "1", "1"))
    assert deal(game) == (BEN, CLARA)
    assert deal(admit(game, Leave(2, BEN))) == (CLARA, ANNA)


def test_new_seats_change_no_earlier_round():
    game = admit(play(new(), ("out", "1", "1")), Seat(2, (ANNA, CLARA, BEN)))
    assert deal(game) == (CLARA, BEN)
    assert [line.name for line in game.rounds[0].lines] == ["Anna", "Ben", "Clara"]


def test_the_table_can_name_the_dealer():
    game = admit(new(), Seat(1, dealer=CLARA))
    assert (deal(game), deal(play(game, ("out", "1", "1")))) == ((CLARA, ANNA), (ANNA, BEN))


def test_a_latecomer_is_offered_the_last_placed_players_phase_and_total():
    game = play(new(), ("out", "W", "1"))
    offer = late_join(game, "Dirk")
    assert (offer.player, offer.completed, offer.total) == (DIRK, 1, 25)
    dirk = admit(game, replace(offer, completed=4, total=100)).player(DIRK)
    assert (dirk.phase, dirk.total, dirk.joined) == (5, 100, 2)
    with refused("phase-not-in-game"):
        admit(game, replace(offer, completed=10))


def test_a_hand_that_was_entered_before_leaving_counts():
    game = admit(enter(new(), "out", "W", "1"), Leave(1, ANNA), Close(1))
    assert (each(game, "left"), each(game, "completed")) == ([1, None, None], [1, 1, 1])


def test_a_player_can_come_back_where_they_were():
    game = play(admit(play(new(), ("out", "W", TEN)), Leave(2, BEN)), ("out", "1"))
    ben = admit(game, late_join(game, "ben")).player(BEN)
    assert (ben.left, ben.phase, ben.total, ben.forfeits) == (None, 2, 25, False)


def test_a_new_name_shows_in_every_round_and_must_be_free():
    game = admit(play(new(), ("out", "W", "1")), Rename(BEN, "  Opa  Ben "))
    assert game.rounds[0].line(BEN).name == "Opa Ben"
    for entry in (Rename(BEN, "ANNA"), late_join(game, "clara")):
        with refused("name-taken"):
            admit(game, entry)
