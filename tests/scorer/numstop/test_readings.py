"""What we apply where the booklet is silent or contradicts itself, and what a table decides."""

import pytest

from scorer import RuleError
from scorer.numstop.cards import Danger
from scorer.numstop.entries import Agree, Join, Options, Reseat
from scorer.numstop.position import Position
from tests.scorer.numstop.playing import ANA, BEN, CAI, DEE, cards, game_of, play, refusal, totals


def test_rainbow_and_shadow_have_no_colour():
    assert totals(play("Ana R1 R2 rainbow3 R4 bank")) == [10, 0, 0]
    assert totals(play("Ana rainbow1 rainbow2 rainbow3 R4 bank")) == [10, 0, 0]
    assert totals(play("Ana quantique R1 R2 shadow3 R4 bank")) == [10, 0, 0]


def test_a_rainbow_can_bust_on_its_value():
    assert play("Ana R7 rainbow7").closed.bust.code == "numstop-bust-value"


@pytest.mark.parametrize("drawn", ["R5 joker B5", "R1 R2 num-x R3", "R5 swipe B5"])
def test_special_cards_do_not_separate_their_neighbours(drawn):
    assert play(f"Ana {drawn}").closed.bust


def test_a_special_card_is_the_draw_that_a_rainbow_asks_for():
    assert totals(play("Ana rainbow7 set-aside bank")) == [7, 0, 0]


def test_num_x_doubles_before_the_joker_adds_unless_the_table_says_otherwise():
    assert totals(play("Ana R5 joker num-x bank"))[0] == 30
    assert totals(play("Ana R5 joker num-x bank", joker_first=True))[0] == 50


def test_each_joker_num_x_and_quantique_counts():
    assert totals(play("Ana joker joker num-x num-x quantique quantique R1 B1 G1 bank"))[0] == 52


def test_a_sequence_knows_what_would_bust_it_next():
    assert play("Ana R1 R2 joker").seat(ANA).sequence.danger == Danger(2, "red")
    assert play("Ana R1 B2").seat(ANA).sequence.danger == Danger(2, None)


@pytest.mark.parametrize("drawn", ["R5 B5", "R1 R2 R3"])
def test_infini_cannot_save_a_bust_by_value_or_colour(drawn):
    assert refusal(f"Ana {drawn}, Ben infini") == "bust-for-good"


def test_whoever_takes_over_with_infini_can_lose_it_all():
    assert totals(play("Ana R3 B5 bank, Ben infini G5")) == [0, 0, 0]


def test_play_resumes_where_it_was_after_an_infini_out_of_turn():
    position = play("Ana R3 bank, Cai infini bank")
    assert (totals(position), position.up) == ([0, 0, 3], BEN)


def test_infini_can_take_the_last_sequence_of_the_round():
    position = play("Ana bank, Ben bank, Cai R9 bank, Ana infini bank", turns=1)
    assert (totals(position), position.up) == ([9, 0, 0], None)


def test_a_draw_forced_by_malus_can_bust():
    position = play("Ana R3 hand-on, Ben malus:Ana:0:2, Ana B3")
    assert (position.closed.player, cards(position, ANA), position.up) == (ANA, "", BEN)


def test_malus_removes_no_more_than_there_is():
    assert cards(play("Ana R3 malus:Ana:5:0"), ANA) == ""
    assert refusal("Ana malus:Ben:0:0") == "malus-range"


def test_a_missed_turn_is_one_of_the_agreed_turns():
    assert play("Ana passe:Ben bank, Cai bank", turns=1).up is None


def test_handing_on_needs_a_draw():
    assert refusal("Ana hand-on") == "draw-or-bank"


def test_the_next_seat_starts_a_new_round_clockwise_with_no_turn_to_miss():
    assert play("Ana swipe passe:Cai, pile-empty, Ben bank").up == CAI


def test_equal_totals_share_the_win():
    assert play("Ana R3 bank, Ben R1 bank, Cai B3 bank, pile-empty", rounds=1).winners == (ANA, CAI)


def test_a_game_stopped_early_goes_to_the_highest_total():
    position = play("Ana R3 bank, Ben R9, stop")
    assert (position.winners, position.cut_short) == ((ANA,), True)


def test_quick_mode_takes_a_total_from_anyone():
    position = play("Ana =12, Cai =30, Cai =0", quick=True)
    assert (totals(position), position.up) == ([12, 0, 30], ANA)
    assert refusal("Ana =-1", quick=True) == "points-range"


def test_infini_takes_back_the_last_total_in_quick_mode():
    assert totals(play("Ana =12, Cai infini =20", quick=True)) == [0, 0, 20]


def test_a_latecomer_starts_at_the_points_that_the_table_gives():
    position = game_of("Ana R3 bank, pile-empty").enter(Join(DEE, 10)).position
    assert (totals(position), position.seat(DEE).banked) == ([3, 0, 0, 10], (0, 0))
    assert refusal("Ben joins") == "already-playing"


def test_someone_who_leaves_is_passed_over_and_cannot_win():
    assert play("Ana R3 bank, Ben leaves").up == CAI
    assert play("Ana R9 bank leaves, Ben R1 bank, stop").winners == (BEN,)
    assert refusal("Ana leaves, Ben leaves") == "too-few-players"


def test_someone_who_comes_back_keeps_their_total():
    assert play("Ana R9 bank leaves joins").seat(ANA).total == 9


def test_turns_follow_a_new_seating():
    game = game_of().enter(Reseat((ANA, CAI, BEN)))
    assert [seat.player for seat in game.position.seats] == [ANA, CAI, BEN]
    with pytest.raises(RuleError, match="seats-differ"):
        game.enter(Reseat((ANA, BEN)))


def test_agreeing_on_more_turns_lets_the_round_go_on():
    game = game_of("Ana bank, Ben bank, Cai bank", turns=1)
    assert game.enter(Agree(Options(turns=2))).position.up == ANA


def test_a_game_needs_two_different_players():
    with pytest.raises(RuleError, match="too-few-players"):
        Position.start(Options(), [ANA])
    with pytest.raises(RuleError, match="already-playing"):
        Position.start(Options(), [ANA, ANA])


def test_a_sequence_worth_more_than_a_score_can_hold_is_refused():
    assert refusal(f"Ana R1 {'num-x ' * 64} bank") == "points-range"
