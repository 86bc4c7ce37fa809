import pytest

from scorer import RuleError
from scorer.numstop.entries import Amend, Total
from scorer.numstop.replay import rounds_of, turns_of
from scorer.numstop.submissions import consequences
from tests.scorer.numstop.playing import ANA, BEN, CAI, entries_of, game_of, totals


def amend(game, index, count, text):
    return game.enter(Amend(index, count, tuple(entries_of(text))))


def test_a_corrected_card_changes_the_total_and_the_winner():
    game = game_of("Ana R3 bank, Ben R5 bank, pile-empty", rounds=1)
    changed = consequences(game, amend(game, 0, 1, "Ana R8"))
    assert (changed.totals, changed.winners, changed.unfit) == ({ANA: (3, 8)}, (ANA,), ())


def test_a_correction_that_busts_keeps_the_rest_of_the_turn_but_does_not_count_it():
    game = game_of("Ana R3 B4 G5 bank, Ben R5 bank")
    busted = amend(game, 1, 1, "Ana B3")
    assert totals(busted.position) == [0, 5, 0]
    assert [step.unfit.code for step in consequences(game, busted).unfit] == ["numstop-sequence-ended"] * 2
    assert amend(busted, 1, 1, "Ana B4").position == game.position


def test_a_correction_that_lifts_a_bust_leaves_later_turns_standing():
    game = game_of("Ana R3 B3, Ben R5 bank")
    lifted = amend(game, 1, 1, "Ana B4")
    assert (totals(lifted.position), lifted.position.up) == ([0, 5, 0], CAI)
    assert consequences(game, lifted).left_open == (ANA,)
    assert totals(amend(lifted, 2, 0, "Ana bank").position) == [7, 5, 0]


def test_removing_the_last_end_of_round_reopens_the_game():
    game = game_of("Ana R3 bank, pile-empty", rounds=1)
    assert consequences(game, amend(game, 2, 1, "")).reopened


def test_a_correction_that_the_rules_forbid_is_refused():
    game = game_of("Ana rainbow3 B4 bank")
    with pytest.raises(RuleError, match="rainbow-draw"):
        amend(game, 1, 1, "Ana bank")
    with pytest.raises(RuleError, match="no-such-entry"):
        amend(game, 3, 1, "")


def test_the_history_groups_moves_into_turns_and_rounds():
    game = game_of("Ana R3 passe:Ben passe:Cai bank, Ana R1 bank, Ben R2, pile-empty, Ben R4")
    told = [(turn.player, list(turn.indices)) for turn in turns_of(game)]
    assert told == [(ANA, [0, 1, 2, 3]), (ANA, [4, 5]), (BEN, [6]), (None, [7]), (BEN, [8])]
    assert {number: len(turns) for number, turns in rounds_of(game).items()} == {1: 4, 2: 1}


def test_a_turn_that_opens_with_a_special_card_is_one_turn():
    assert len(turns_of(game_of("Ana R3 bank, Ben joker swipe R1 bank"))) == 2


def test_typed_points_replace_the_cards_of_a_turn_but_not_its_swipe():
    game = game_of("Ana R3 swipe B3")
    fixed = game.enter(turns_of(game)[0].replaced_by(Total(ANA, 9))).position
    assert (totals(fixed), fixed.up) == ([9, 0, 0], CAI)
