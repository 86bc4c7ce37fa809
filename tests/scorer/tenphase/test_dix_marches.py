"""One test for each rule that Dix Marches publishes, then our readings of what it leaves open."""

import pytest

from scorer import Card, Colour, parse_cards, penalty
from scorer.cards import parse_groups
from scorer.check.verdict import Goal, verdict_on
from scorer.editions import DIX_MARCHES, SkipPlace
from scorer.tenphase import Leave, Status, admit, replay
from scorer.tenphase.validation import questions_about
from tests.scorer.tenphase.playing import ANNA, BEN, CLARA, DIRK, TEN, codes, each, hand, play, winners
from tests.scorer.tenphase.playing import new as new_game


def new(players=4, **options):
    return new_game(players, "dix-marches", **options)


def valid(cards, phase):
    return verdict_on(parse_groups(cards), Goal.of(phase, DIX_MARCHES), as_grouped="/" in cards).valid


def test_the_deck_has_108_cards():
    numbers = [Card(number, ink) for number in range(1, 13) for ink in list(Colour)[:4]]
    assert [DIX_MARCHES.copies_of(card) for card in parse_cards("R1 W S")] == [2, 8, 4]
    assert sum(map(DIX_MARCHES.copies_of, [*numbers, *parse_cards("W S")])) == 108


def test_each_player_is_dealt_ten_cards_and_discards_one_for_each_drawn():
    assert questions_about(new(), hand(1, BEN, TEN)) == ()
    assert codes(questions_about(new(), hand(1, BEN, f"{TEN} 1"))) == ["card-count"]


def test_a_phase_is_laid_whole_and_at_once():
    assert not valid("7 7 7", 1)
    assert codes(questions_about(new(), hand(1, BEN, "1 2 3 4 5 6 7"))) == ["card-count"]


def test_a_brelan_is_cards_of_one_number():
    assert valid("R7 B7 G7 / R2 R2 Y2", 1)
    assert not valid("R7 B7 G8 / R2 R2 Y2", 1)


def test_a_suite_is_consecutive_numbers_of_any_colours():
    assert valid("R1 B2 G3 Y4 R5 B6 G7", 4)
    assert not valid("R1 B2 G3 Y4 R5 B6 G8", 4)


def test_a_couleur_is_one_colour_with_any_numbers():
    assert valid("R1 R1 R4 R7 R9 R11 R12", 8)
    assert not valid("R1 R1 R4 R7 R9 R11 B12", 8)


def test_the_joker_stands_for_any_card_but_each_group_needs_a_number_card():
    assert valid("7 W W / 2 W W", 1)
    assert not valid("7 7 7 / W W W", 1)


def test_the_passe_is_played_onto_the_discard_pile_and_is_no_part_of_a_phase():
    assert DIX_MARCHES.skip_place is SkipPlace.DISCARD_PILE
    assert not valid("7 7 S / 2 2 2", 1)


def test_the_ten_phases_are_played_in_order():
    game = play(new(2), *[("out", TEN)] * 10)
    assert " ".join(str(game.rules.phase(played.line(ANNA).phase)) for played in game.rounds) == (
        "set3+set3 set3+run4 set4+run4 run7 run8 run9 set4+set4 colour7 set5+set2 set5+set3"
    )


def test_after_laying_cards_can_be_added_to_the_table():
    assert each(play(new(2), ("out", "1")), "completed") == [1, 1]


def test_the_round_ends_when_someone_has_no_cards():
    assert codes(admit(new(2), hand(1, ANNA, "1"), hand(1, BEN, "1")).current.questions) == ["nobody-out"]


def test_who_laid_moves_on_and_the_others_try_again():
    assert each(play(new(3), ("out", "1 2", TEN)), "phase") == [2, 2, 1]


def test_the_first_to_finish_phase_ten_wins():
    game = play(new(2), *[("out", TEN)] * 9)
    assert (winners(game), winners(play(game, ("W", "out")))) == ([], ["Anna"])


def test_among_those_who_finish_in_one_round_the_fewest_points_come_first():
    assert each(play(new(phases=1), ("W", "1", "out", TEN)), "place") == [3, 2, 1, 4]


def test_cards_count_five_ten_fifteen_and_twenty_five():
    assert [penalty([card]) for card in parse_cards("1 9 10 12 S W")] == [5, 5, 10, 10, 15, 25]


def test_points_add_up_over_the_rounds():
    assert each(play(new(2), ("out", "W"), ("out", "S")), "total") == [0, 40]


def test_the_table_may_play_on_until_three_have_finished():
    game = play(new(5, phases=1, finishers=3), (TEN, TEN, "out", TEN, TEN))
    assert (game.status, winners(game), game.current.line(CLARA)) == (Status.PLAYING, ["Clara"], None)
    game = play(game, (TEN, "out", TEN, TEN), ("out", TEN, f"W {TEN[2:]}"))
    assert (game.status, each(game, "place")) == (Status.FINISHED, [3, 2, 1, 4, 5])


def test_what_the_first_win_the_last_lose():
    assert each(play(new(phases=1, stake=10), ("out", "1", "12", "W")), "tokens") == [10, 3, -3, -10]


def test_leaving_after_round_two_has_begun_costs_the_forfeit_and_not_the_loss_as_well():
    game = admit(play(new(phases=2, stake=10, forfeit=4), ("out", "1", "12", "W")), Leave(2, DIRK))
    assert each(play(game, ("out", "1", "1")), "tokens") == [14, 0, -10, -4]


def test_leaving_before_round_two_is_free():
    game = admit(new(phases=1, stake=10, forfeit=4), Leave(1, DIRK))
    assert each(play(game, ("out", "1", "W")), "tokens") == [10, 0, -10, 0]


def test_leaving_once_there_is_a_winner_is_free():
    game = play(new(phases=1, finishers=3, stake=10, forfeit=4), ("out", TEN, TEN, TEN))
    assert each(play(admit(game, Leave(2, DIRK)), ("out", TEN)), "tokens") == [10, 0, -10, 0]


def test_playing_on_ends_when_all_but_one_have_finished():
    game = play(new(3, phases=1, finishers=3), ("out", TEN, TEN), (TEN, "out"))
    assert (game.status, game.cut_short, each(game, "place")) == (Status.FINISHED, False, [1, 3, 2])


def test_a_finisher_keeps_the_place_whatever_later_finishers_score():
    game = play(new(phases=1, finishers=3), (TEN, "W W W W", "out", TEN), ("out", TEN))
    assert (each(game, "total"), each(game, "place")) == ([50, 100, 0, 100], [3, 2, 1, 4])


def test_equal_finishers_share_the_place_and_split_its_tokens():
    game = play(new(3, phases=2, stake=10), ("out", "1", TEN), ("1", "out", TEN))
    assert (game.why.code, each(game, "place"), each(game, "tokens")) == (
        "won-shared",
        [1, 1, 3],
        [5, 5, -10],
    )


@pytest.mark.parametrize(("stake", "tokens"), [(1, [1, 1, 0, -1, -1]), (7, [7, 4, 0, -4, -7])])
def test_tokens_are_rounded_by_largest_remainder(stake, tokens):
    assert each(play(new(5, phases=1, stake=stake), ("out", "1", "12", "S", "W")), "tokens") == tokens


def test_an_undone_game_pays_back():
    game = play(new(2, phases=1, stake=10), ("out", TEN))
    assert each(replay(game.rules, game.entries[:-1]), "tokens") == [None, None]
