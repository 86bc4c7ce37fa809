"""Each rule of the published booklet, in its order. Our readings of its gaps are in test_readings.py."""

import pytest

from tests.scorer.numstop.playing import ANA, BEN, CAI, cards, play, refusal, totals


def test_nobody_is_dealt_cards():
    assert [cards(play(), player) for player in (ANA, BEN, CAI)] == ["", "", ""]


def test_a_sequence_needs_no_numerical_order():
    assert totals(play("Ana R9 B2 G7 Y1 bank")) == [19, 0, 0]


def test_players_take_turns_in_order():
    assert play("Ana R1 bank, Ben R2 bank").up == CAI
    assert play("Ana R1 bank, Ben R2 bank, Cai R3 bank").up == ANA
    assert refusal("Ana R1, Ben R2") == "not-your-turn"


def test_several_special_cards_may_be_played_before_drawing():
    assert totals(play("Ana joker quantique num-x R3 bank")) == [26, 0, 0]


@pytest.mark.parametrize("one_card_turns", [False, True])
def test_special_cards_may_be_played_after_drawing(one_card_turns):
    position = play("Ana R3 joker swipe", one_card_turns=one_card_turns)
    assert (cards(position, ANA), position.clockwise) == ("red3 joker", False)


def test_special_cards_last_for_the_current_sequence_only():
    later = "Ana R3 joker num-x quantique bank, Ben bank, Cai bank"
    assert totals(play(f"{later}, Ana R1 bank")) == [27, 0, 0]
    assert play(f"{later}, Ana shadow1").closed.bust


@pytest.mark.parametrize(("drawn", "points"), [("R3 B3", 6), ("R1 R2 R3", 6), ("R3 shadow4", 7)])
def test_quantique_protects_against_every_stop_condition(drawn, points):
    assert totals(play(f"Ana quantique {drawn} bank")) == [points, 0, 0]


def test_quantique_protects_once():
    assert play("Ana quantique R3 B3 G3").closed.bust.code == "numstop-bust-value"


@pytest.mark.parametrize("action", ["malus:Ana:1:1", "flip:Ana", "passe:Ana"])
def test_quantique_protects_against_one_action_card(action):
    position = play(f"Ana R3 quantique hand-on, Ben B5 {action}")
    assert (cards(position, ANA), cards(position, BEN)) == ("red3", "blue5")
    assert (position.up, position.seat(ANA).turns_to_miss) == (BEN, 0)


def test_infini_continues_the_sequence_of_a_player_who_stopped():
    assert totals(play("Ana R3 B5 bank, Ben infini G2 bank")) == [0, 10, 0]


def test_malus_makes_an_opponent_remove_cards_and_draw():
    malus = "Ana R3 B5 G7 hand-on, Ben malus:Ana:2:1"
    assert (cards(play(malus), ANA), play(malus).up) == ("red3", ANA)
    assert refusal(f"{malus}, Ana bank") == "malus-draws"
    assert play(f"{malus}, Ana Y9").up == BEN


def test_malus_may_be_played_on_oneself():
    assert totals(play("Ana R3 B5 malus:Ana:1:1 G1 bank")) == [4, 0, 0]


def test_passe_ton_tour_makes_an_opponent_miss_their_next_turn():
    assert play("Ana passe:Ben bank").up == CAI
    assert play("Ana passe:Ben bank, Cai bank, Ana bank").up == BEN
    assert refusal("Ana passe:Ana") == "needs-opponent"


def test_flip_swaps_your_sequence_with_another_players():
    position = play("Ana R3 B5 hand-on, Ben G1 flip:Ana")
    assert (cards(position, ANA), cards(position, BEN)) == ("green1", "red3 blue5")
    assert refusal("Ana flip:Ana") == "needs-opponent"


def test_swipe_reverses_the_direction_of_play():
    assert play("Ana swipe bank").up == CAI
    assert play("Ana swipe bank, Cai swipe bank").up == ANA


def test_a_drawn_card_joins_the_sequence():
    assert cards(play("Ana R3 B5"), ANA) == "red3 blue5"


def test_a_player_may_go_on_drawing_in_a_later_turn():
    position = play("Ana R3, Ben B4, Cai G5, Ana Y6, Ben bank, Cai bank, Ana bank", one_card_turns=True)
    assert totals(position) == [9, 4, 5]


def test_a_shadow_ends_the_turn_at_once():
    position = play("Ana R3 shadow4")
    assert (position.closed.bust.code, position.up) == ("numstop-bust-shadow", BEN)


def test_a_shadow_stays_on_the_table_until_the_next_player_draws():
    assert play("Ana R3 shadow4").closed.player == ANA
    assert refusal("Ana R3 shadow4, Ben G1 infini") == "nothing-to-take"


def test_any_other_player_may_take_over_a_shadow_with_infini():
    assert play("Ana R3 shadow4, Cai infini").up == CAI
    assert refusal("Ana R3 shadow4 infini") == "own-sequence"


def test_a_shadow_that_is_taken_over_counts_its_face_value():
    assert totals(play("Ana R3 shadow4, Ben infini bank")) == [0, 7, 0]


def test_a_shadow_that_nobody_takes_over_scores_nothing():
    position = play("Ana R3 shadow4, Ben G1 bank")
    assert (totals(position), cards(position, ANA)) == ([0, 1, 0], "")


def test_three_cards_of_one_colour_in_a_row_bust():
    position = play("Ana R1 R2 R3")
    assert (position.closed.bust.code, position.up, totals(position)) == ("numstop-bust-colour", BEN, [0] * 3)
    assert totals(play("Ana R1 R2 B4 R3 bank")) == [10, 0, 0]


def test_two_cards_of_one_value_in_a_row_bust():
    position = play("Ana R5 B5")
    assert (position.closed.bust.code, position.up, totals(position)) == ("numstop-bust-value", BEN, [0] * 3)
    assert totals(play("Ana R5 G1 B5 bank")) == [11, 0, 0]


def test_stop_conditions_do_not_reach_into_other_sequences():
    assert totals(play("Ana R4 R5 bank, Ben R5 bank, Cai bank, Ana R5 bank")) == [14, 5, 0]


def test_a_player_may_stop_at_any_time_before_drawing():
    assert [refusal(f"Ana {drawn} bank") for drawn in ("", "R1", "R1 B2 G3")] == [None] * 3


def test_stopping_adds_the_sequence_to_the_score():
    assert totals(play("Ana R3 bank, Ben bank, Cai bank, Ana B4 bank")) == [7, 0, 0]


@pytest.mark.parametrize("action", ["malus:Ana:2:0", "flip:Ana"])
def test_only_infini_can_touch_a_banked_sequence(action):
    assert totals(play(f"Ana R3 B5 bank, Ben {action} bank")) == [8, 0, 0]


def test_a_rainbow_forces_another_draw():
    assert refusal("Ana rainbow7 bank") == "rainbow-draw"
    assert refusal("Ana rainbow7 hand-on") == "rainbow-draw"
    assert play("Ana rainbow7", one_card_turns=True).up == ANA
    assert play("Ana rainbow7 R1", one_card_turns=True).up == BEN


def test_a_normal_card_scores_its_face_value():
    assert totals(play("Ana R12 bank")) == [12, 0, 0]


def test_a_rainbow_scores_its_face_value():
    assert totals(play("Ana rainbow7 R1 bank")) == [8, 0, 0]


def test_a_joker_adds_twenty_if_the_sequence_is_won():
    assert totals(play("Ana R3 joker bank, Ben R3 joker B3")) == [23, 0, 0]


def test_num_x_doubles_the_sequence_if_it_is_won():
    assert totals(play("Ana R3 num-x B4 bank, Ben R3 num-x B3")) == [14, 0, 0]


def test_only_banked_sequences_score():
    assert totals(play("Ana R3 bank, Ben R9 hand-on, Cai R8, pile-empty")) == [3, 0, 0]


def test_a_round_ends_when_the_pile_is_empty():
    position = play("Ana R3, pile-empty")
    assert (position.round, cards(position, ANA)) == (2, "")


def test_a_round_ends_when_the_agreed_turns_are_played():
    played = "Ana R1 bank, Ben R2 bank, Cai R3 bank"
    assert play(played, turns=1).up is None
    assert refusal(f"{played}, Ana R4", turns=1) == "turns-played"


def test_each_player_adds_up_their_banked_sequences():
    first = "Ana R3 bank, Ben bank, Cai bank, Ana R4 bank, pile-empty"
    seat = play(f"{first}, Ben bank, Cai bank, Ana R5 bank").seat(ANA)
    assert (seat.banked, seat.total) == ((7, 5), 12)


def test_the_highest_total_wins_after_the_agreed_rounds():
    first = "Ana R3 bank, Ben R2 bank, pile-empty"
    assert play(first, rounds=2).winners == ()
    assert play(f"{first}, Ben R9 bank, pile-empty", rounds=2).winners == (BEN,)
    assert refusal(f"{first}, pile-empty, Cai R1", rounds=2) == "game-over"
