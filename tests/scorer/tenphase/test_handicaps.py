import pytest

from scorer import EDITIONS, Handicap, Rules, admit, read_sheet, start, write_sheet
from scorer.phases import READY_LISTS, PhaseList, parse_phases
from scorer.tenphase import Only, SetStart
from scorer.tenphase.kind import TEN_PHASE
from scorer.tenphase.validation import questions_about
from tests.scorer.tenphase.playing import (
    ANNA,
    BEN,
    CLARA,
    NAMES,
    TEN,
    codes,
    each,
    hand,
    open_totals,
    play,
    refused,
    winners,
)

CHILD = Handicap(own_list=PhaseList("children", READY_LISTS["children"]))
SIX_LEFT = "1 2 3 4 5 6"
ROUND = b"round,player,cards\n1,Anna,out\n1,Ben,1 2 3 4 5 6\n"


def family(**options):
    return start(Rules(**options), NAMES[:3], {BEN: CHILD, CLARA: Handicap(head_start=2)})


def test_who_laid_follows_from_each_players_own_phase():
    game = family()
    assert [str(game.rules_for(one.id).phase(one.phase)) for one in game.players] == [
        "set3+set3",
        "set2+set2",
        "set4+run4",
    ]
    assert codes(questions_about(game, hand(1, ANNA, SIX_LEFT))) == ["card-count"]
    assert max(open_totals(game, 1, BEN)) > max(open_totals(game, 1, ANNA))
    game = play(game, ["out", SIX_LEFT, TEN])
    assert (each(game, "completed"), each(game, "total"), game.questions) == ([1, 1, 2], [0, 30, 50], ())


def test_a_head_start_wins_sooner_the_records_are_told_and_a_rematch_keeps_each_handicap():
    game = play(family(phases=3), ["out", "5", "5"])
    assert winners(game) == ["Clara"]
    outcome = TEN_PHASE.outcome(game)
    assert [result.handicap for result in outcome.results] == [False, True, True]
    assert [(one.number, str(one.phase)) for one in outcome.attempts[1:]] == [
        (1, "set2+set2"),
        (3, "set4+run4"),
    ]
    again = TEN_PHASE.rematch(game)
    assert [(one.name, one.phase, one.handicap) for one in again.players] == [
        ("Ben", 1, CHILD),
        ("Clara", 3, Handicap(2)),
        ("Anna", 1, Handicap()),
    ]


def test_an_own_list_changes_neither_the_numbers_in_play_nor_how_many():
    short = Handicap(own_list=PhaseList("Two", parse_phases("run3 run4")))
    rules = short.applied_to(Rules(only=Only.EVEN))
    assert (rules.track, str(rules.phase(2)), str(rules.phase(4))) == ((2, 4, 6, 8, 10), "run4", "run7")
    assert CHILD.applied_to(Rules(own_list=short.own_list)).goal == 2


def test_a_head_start_that_cannot_be_is_refused():
    with refused("head-start-range"):
        family(phases=2)
    with refused("head-start-fixed-rounds"):
        family(fixed_rounds=True)
    with refused("unknown-player"):
        start(Rules(), NAMES[:2], {CLARA: CHILD})


@pytest.mark.parametrize("edition", ["mattel-2018", "masters-2001"])
def test_handicaps_and_their_correction_are_stored_and_exported(edition):
    game = admit(family(edition=EDITIONS[edition]), SetStart(1, CLARA, 1, 0))
    assert (each(game, "handicap"), each(game, "completed")) == ([Handicap(), CHILD, Handicap(1)], [0, 0, 1])
    setup, entries = TEN_PHASE.dump(game)
    assert TEN_PHASE.replay(TEN_PHASE.load(setup), entries) == game
    assert read_sheet(write_sheet(game, ";")).players == game.players


def test_a_typed_sheet_names_the_childrens_list_and_a_head_start_in_few_lines():
    lines = b"rule,handicap,ben\nrule,Easier list,Children\nrule,handicap,Anna\nrule,head start,3\n"
    assert each(read_sheet(lines + ROUND), "completed") == [4, 1]


@pytest.mark.parametrize(
    ("lines", "row", "cause"),
    [
        (b"rule,head-start,2\n", 1, "sheet-handicap-whose"),
        (b"rule,handicap,Mia\nrule,head-start,2\n", 1, "sheet-handicap-stranger"),
        (b"rule,handicap,Ben\nrule,head-start,10\n", 2, "head-start-range"),
        (b"rule,handicap,Ben\nrule,easier-list,Ours\n", 2, "list-length"),
    ],
)
def test_a_faulty_handicap_is_refused_with_its_row(lines, row, cause):
    with refused("sheet-row") as caught:
        read_sheet(lines + ROUND)
    values = caught.value.reason.values
    assert (values["row"], values["cause"].code) == (row, cause)
