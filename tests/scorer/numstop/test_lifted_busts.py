"""Corrections that reach other turns, as a screen makes them."""

import random

import pytest

from scorer.numstop import submissions
from scorer.numstop.entries import Amend, Total
from scorer.numstop.replay import turn_at
from scorer.reasons import Query
from tests.scorer.numstop.playing import ANA, entries_of, game_of, totals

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
