"""Corrections of earlier turns, and what the table is asked about them."""

import random

import pytest

from scorer import RuleError
from scorer.numstop import submissions
from scorer.numstop.entries import Amend, Total
from scorer.numstop.replay import rounds_of, turn_at, turns_of
from scorer.numstop.submissions import consequences
from scorer.reasons import Query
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


BUST = "Ana R5 B5, Ben R1 bank, Cai R2 bank, Ana G12 Y11 B4 bank"


def correct(game, index, text, count=1, **answers):
    amend = Amend(index, count, tuple(entries_of(text)))
    return game.replay(submissions.correct(game, turn_at(game, index), amend, answers))


def retype(game, index, points):
    return game.enter(turn_at(game, index).replaced_by(Total(ANA, points)))


def test_a_stored_correction_of_a_bust_does_not_run_into_the_next_turn():
    assert totals(game_of(BUST).replay([Amend(1, 1, tuple(entries_of("Ana B6")))]).position) == [27, 1, 2]


def test_the_table_is_asked_how_a_turn_ended_that_is_no_longer_a_bust():
    with pytest.raises(Query) as asked:
        correct(game_of(BUST), 1, "Ana B6")
    games = [correct(game_of(BUST), 1, "Ana B6", **answers) for _, answers in asked.value.choices]
    rightly = [game_of(BUST.replace("B5", f"B6 {ending}")) for ending in ("=0", "bank", "hand-on")]
    assert games == rightly
    assert [totals(game.position)[0] for game in games] == [27, 38, 38]


def test_the_turn_ends_also_where_the_same_player_was_next():
    game = game_of("Ana passe:Ben passe:Cai R5 B5, Ana G7 bank")
    assert totals(correct(game, 3, "Ana B6", agreed="1").position) == [7, 0, 0]


def test_a_bust_that_is_corrected_at_once_lets_the_player_go_on():
    assert correct(game_of("Ana R5 B5"), 1, "Ana B6", agreed="1") == game_of("Ana R5 B6")


def test_a_shadow_that_was_none_leaves_the_cards_to_the_infini_that_took_them():
    game = correct(game_of("Ana R5 shadow4, Ben infini bank"), 1, "Ana B6", agreed="1")
    assert totals(game.position) == [0, 11, 0]


@pytest.mark.parametrize(
    ("text", "points", "expected"),
    [
        ("Ana R3 B5 bank, Ben infini R2 bank", 9, [0, 11, 0]),
        ("Ana R3 B5 bank, Ben infini R2 bank", 2, [0, 4, 0]),
        ("Ana R3 B5 bank, Cai infini num-x bank", 1200, [0, 0, 2400]),
        ("Ana R3 shadow5, Ben infini R2 bank", 0, [0, 10, 0]),
        ("Ana R3 B5 flip:Ben G1 bank, Ben R2 bank", 4, [4, 10, 0]),
    ],
)
def test_retyping_a_turn_leaves_others_what_they_took_from_it(text, points, expected):
    assert totals(retype(game_of(text), 0, points).position) == expected


@pytest.mark.parametrize("seed", range(20))
def test_any_mistapped_last_card_once_corrected_gives_the_game_entered_rightly(seed):
    rng = random.Random(seed)
    turns = []
    for name in ("Ana", "Ben", "Cai") * 3:
        values = rng.sample(range(1, 13), rng.randint(2, 4))
        turns.append([name, *(f"{ink}{value}" for ink, value in zip("RBGY", values, strict=False)), "bank"])
    wrong = rng.randrange(len(turns) - 1)
    name, *cards, last, _ = turns[wrong]
    slip = rng.choice([["shadow3"], [cards[-1]], ["P13", "bank"]])
    told = [*turns[:wrong], [name, *cards, *slip], *turns[wrong + 1 :]]
    index = sum(len(turn) - 1 for turn in turns[:wrong]) + len(cards)
    game = game_of(" ".join(map(" ".join, told)))
    corrected = correct(game, index, f"{name} {last}", ending="bank", agreed="1")
    assert corrected == game_of(" ".join(map(" ".join, turns)))
