import json
from pathlib import Path

import pytest

from scorer.cards import Card, Colour, parse_groups
from scorer.check.plays import addition_to
from scorer.check.verdict import Goal, verdict_on
from scorer.editions import EDITIONS
from scorer.phases import Phase
from scorer.reasons import RuleError

CASES = [json.loads(line) for line in Path(__file__).with_name("phases.jsonl").read_text().splitlines()]


def check(cards, phase, edition="mattel-2018", as_grouped=None, runs_wrap=False):
    played = EDITIONS[edition].with_house_rules(runs_wrap=runs_wrap)
    goal = Goal.of(phase, played) if isinstance(phase, int) else Goal.of(1, played, [Phase.parse(phase)])
    as_grouped = "/" in cards if as_grouped is None else as_grouped
    return verdict_on(parse_groups(cards), goal, as_grouped=as_grouped)


def codes(findings):
    return [finding.reason.code for finding in findings]


def written(groups):
    return " / ".join(" ".join(str(placed.card) for placed in laid.cards) for laid in groups)


def test_every_known_answer_agrees():
    wrong = [c for c in CASES if check(c["cards"], c["phase"], c["edition"]).valid != c["valid"]]
    assert CASES
    assert wrong == []


@pytest.mark.parametrize(
    ("cards", "phase", "code", "values", "offending"),
    [
        ("R4 G5 B6 R8 R9 G10", 4, "run-lacks", {"numbers": (7,), "more": 0}, ""),
        ("R3 G4 B6 W R8 G9", 4, "run-lacks", {"numbers": (5,), "more": 0}, ""),
        ("R3 G4 B5 R6 R7 G8", 4, "run-lacks-end", {"numbers": (2, 9)}, ""),
        ("R5 G5 B5 / R11 G12 B1 Y2", 2, "run-wraps", {}, "B1 Y2"),
        ("5 12 5 1 5 2 3", 2, "run-wraps", {}, "12"),
        ("9 10 11 W 1 2 3 4", 5, "run-wraps", {}, "9 10 11"),
        ("B1 B2 B5 B7 B8 B12 B3 S", 8, "skip-in-phase", {}, "S"),
        ("5 5 5 / R3 G4 B4 Y5 6", 2, "run-duplicate", {"number": 4}, "B4"),
        ("R7 G7 B7 B8 / 2 2 2", 1, "not-in-set", {"number": 7}, "B8"),
        ("G1 G2 G3 G4 G6 G6 G9 R9", 8, "wrong-colour", {"colour": Colour.GREEN}, "R9"),
        ("1 2 3 4 5 6 7 11", 4, "not-in-run", {}, "11"),
        ("7 7 7 2 2 2 9", 1, "fits-no-group", {}, "9"),
        ("7 7 7 / 2 2 2 / 9 9 9", 1, "group-extra", {}, "9 9 9"),
        ("W W W / W W W", 1, "phase-all-wild", {}, "W W W W W W"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 W", 6, "run-too-long", {}, "W"),
        ("2 4 6 7", "even3", "wrong-parity", {"kind": "even"}, "7"),
        ("1 3 5 8", "even-or-odd3", "wrong-parity", {"kind": "odd"}, "8"),
        ("R2 R4 R8 B6", "colour-even-or-odd3", "wrong-colour", {"colour": Colour.RED}, "B6"),
        ("R2 R2 W R6", "colour-set3", "not-in-set", {"number": 2}, "R6"),
        ("9 9 9 W1-6", "set3", "joker-range", {"least": 1, "most": 6}, "W1-6"),
        ("9 9 9 TAKE", "set3", "action-in-phase", {}, "TAKE"),
        ("1 9", 10, "too-few-cards", {"have": 2, "need": 8}, ""),
    ],
)
def test_a_fault_is_named_with_its_cards(cards, phase, code, values, offending):
    (fault,) = check(cards, phase).faults
    assert (fault.reason.code, fault.reason.values) == (code, values)
    assert " ".join(str(placed.card) for placed in fault.offending) == offending


def test_half_a_phase_lacks_its_other_group():
    assert codes(check("R7 G7 B7", 1).faults) == ["group-missing"]


def test_cards_that_make_another_phase_say_which():
    first = check("5 5 5 1 2 3 4", 3).faults[0].reason
    assert (first.code, first.values) == ("other-phase", {"made": (2,), "wanted": 3})


def test_cards_that_are_plainly_another_phase_get_no_list_of_faults():
    assert codes(check("10 10 10 / 6 6 6", 2).faults) == ["other-phase"]


def test_a_wrong_grouping_is_invalid_and_shows_the_one_that_works():
    verdict = check("R7 G7 B8 / R8 G8 B7", 1)
    assert not verdict.valid
    assert written(verdict.faults[-1].reason.values["groups"]) in (
        "R7 G7 B7 / B8 R8 G8",
        "B8 R8 G8 / R7 G7 B7",
    )


def test_a_photos_clusters_are_only_a_hint():
    assert check("R7 G7 B8 / R8 G8 B7", 1, as_grouped=False).valid
    assert written(check("3 3 3 W / 5 6 7 8", 2, as_grouped=False).groups) == "3 3 3 W / 5 6 7 8"


def test_the_verdict_says_where_editions_disagree():
    assert codes(check("7 7 7 7 7 / W W", 9).notes) == ["stricter-elsewhere"]
    strict = check("7 7 7 7 7 / W W", 9, "dix-marches")
    assert (codes(strict.faults), codes(strict.notes)) == (
        ["group-all-wild", "regroup"],
        ["allowed-elsewhere"],
    )
    assert check("7 7 7 7 7 W W", 9).notes == ()


def test_extra_cards_that_attach_get_a_note():
    assert codes(check("7 7 7 7 / 2 2 W", 1).notes) == ["oversize"]


@pytest.mark.parametrize(
    ("run", "stands_for"),
    [
        ("W 1 2 3", [(4,)]),
        ("W 3 4 5", [(2,)]),
        ("6 5 4 W", [(3,)]),
        ("10 11 12 W", [(9,)]),
        ("4 W 3 5", [(2, 6)]),
        ("6 W 3 W 4", [(5,), (2, 7)]),
    ],
)
def test_order_tells_what_a_wild_stands_for_where_it_can(run, stands_for):
    (laid,) = check(run, "run4").groups
    assert list(laid.stands_for.values()) == stands_for


@pytest.mark.parametrize(
    ("cards", "phase", "openings"),
    [
        ("3 4 5 W", "run4", [((2, 7), None, True)]),
        ("4 W 3 5", "run4", [((1, 6), None, True), ((2, 7), None, True)]),
        ("1 2 3 4 5 6 7 8 9 10 11 12", "run9", [((), None, False)]),
        ("7 W 7", "set3", [((7,), None, True)]),
        ("G1 W G5", "colour3", [(tuple(range(1, 13)), Colour.GREEN, True)]),
        ("R1 R2 W", "colour-run3", [((4,), Colour.RED, True)]),
        ("1 W 5", "odd3", [((1, 3, 5, 7, 9, 11), None, True)]),
    ],
)
def test_each_valid_group_says_what_can_be_added(cards, phase, openings):
    (laid,) = check(cards, phase).groups
    assert [(each.numbers, each.colour, each.wild) for each in laid.openings] == openings


def test_a_colour_that_the_edition_lacks_fails_no_phase():
    assert check("P1 P2 P3 P4 P5 P5 P9", 8).valid


def test_a_card_needs_no_colour_outside_the_colour_group():
    assert check("7 7 7 R1 R5 R9", "set3+colour3").valid
    assert not check("7 7 8 / R1 R5 R9", "set3+colour3").valid


@pytest.mark.parametrize(
    ("cards", "phase", "code"),
    [
        ("", 1, "check-no-cards"),
        ("7 " * 25, 1, "check-too-many-cards"),
        ("7 7 7", 11, "check-no-such-phase"),
        ("G1 G2 G3 G4 G5 G6 7", 8, "check-colour-needed"),
        ("7 7 7 / R1 R5 9", "set3+colour3", "check-colour-needed"),
        ("7 7 7 R1 R5 9", "set3+colour3", "check-colour-needed"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cards, phase, code):
    with pytest.raises(RuleError) as refusal:
        check(cards, phase)
    assert refusal.value.reason.code == code


@pytest.mark.parametrize(
    ("run", "places"), [("3 4 W 6 8 9", ((5,),)), ("1 W 3 W 5 7", ((2,), (4,))), ("4 W 3 5", ((2, 6),))]
)
def test_a_failed_run_says_where_its_wilds_went(run, places):
    (note,) = check(run, 4).notes
    assert (note.reason.code, note.reason.values) == ("wilds-went", {"places": places})


def test_where_runs_wrap_the_wilds_and_the_ends_follow():
    (laid,) = check("11 12 W 2", "run4", runs_wrap=True).groups
    assert (laid.complete, laid.stands_for, laid.openings[0].numbers) == (True, {2: (1,)}, (10, 3))
    assert check("10 11 12 2 3 4", 4, runs_wrap=True).faults[0].reason.values["numbers"] == (1,)


@pytest.mark.parametrize(
    ("cards", "valid"), [("9 9 9 W7-12 / 4 5 6 W7-12", True), ("9 9 9 W1-6 / 4 5 6 W7-12", False)]
)
def test_a_joker_keeps_to_its_numbers_and_the_verdict_says_that_its_colours_are_not_checked(cards, valid):
    verdict = check(cards, 3, "ravensburger-master")
    assert (verdict.valid, codes(verdict.notes)) == (valid, ["joker-colours"])


@pytest.mark.parametrize(
    ("cards", "group", "card", "fault", "only_if"),
    [
        ("4 W 6 7", "run4", "8", None, ()),
        ("4 W 6 7", "run4", "5", "wild-swap", ()),
        ("W 5 6 7", "run4", "4", "wild-swap", ()),
        ("4 W 6 7", "run4", "6", "run-duplicate", ()),
        ("4 W 6 7", "run4", "10", "not-in-run", ()),
        ("4 W 6 7", "run4", "S", "skip-in-phase", ()),
        ("4 W 3 5", "run4", "7", None, ((3, 4, 5, 6),)),
        ("9 10 11 12", "run4", "1", "run-wraps", ()),
        ("9 10 11 12", "run4", "W1-6", "joker-range", ()),
        ("1 2 3 4 5 6 7 8 9 10 11 12", "run4", "W", "run-too-long", ()),
        ("7 W 7", "set3", "7", None, ()),
        ("7 W 7", "set3", "8", "not-in-set", ()),
        ("G1 W G5", "colour3", "R2", "wrong-colour", ()),
    ],
)
def test_a_card_is_judged_as_an_addition_to_a_laid_group(cards, group, card, fault, only_if):
    addition = addition_to(check(cards, group).groups[0], Card.parse(card))
    assert (addition.fault and addition.fault.reason.code, addition.only_if) == (fault, only_if)


@pytest.mark.parametrize(
    ("cards", "phase", "faults"),
    [
        ("R5 G5 W B5", "rainbow-set4", []),
        ("R5 G5 R5 B5", "rainbow-set4", ["group-short", "not-rainbow"]),
        ("R5 G5 B5 Y5 W", "rainbow-set4", ["not-rainbow"]),
        ("R5 G5 B5 / 1 2 3 4", "rainbow-set3+run4", []),
        ("5 5 5 5 1 2 3 4", "set4+run4+no-wilds", []),
        ("5 5 5 5 1 2 3 4 W", "set4+run4+no-wilds", ["wild-barred"]),
    ],
)
def test_a_rainbow_set_has_each_colour_once_and_a_phase_may_bar_wilds(cards, phase, faults):
    assert codes(check(cards, phase).faults) == faults
