import json
from pathlib import Path

import pytest

from tests.pictures import picture_of


def test_a_valid_phase_has_its_groups_and_no_reasons(phase10):
    status, out, _ = phase10("check", "--phase", 2, "--cards", "r5,g5 b5 y5 R6 G7 B8", "--json")
    answer = json.loads(out)
    assert (status, answer["valid"], answer["sure"], answer["reasons"]) == (0, True, True, [])
    assert answer["groups"] == [["R5", "G5", "B5"], ["Y5", "R6", "G7", "B8"]]


@pytest.mark.parametrize(
    ("phase", "cards", "reason"),
    [
        (4, "4 5 6 8 9 10", "The run lacks a 7."),
        (4, "2 3 4 5 6 7", "The run lacks a 1 or an 8."),
        (2, "5 5 5 / 11 12 1 2", "Runs do not wrap from 12 to 1."),
        (1, "7 7 7 2 2 2 S", "A skip is never part of a phase."),
        (3, "5 5 5 1 2 3 4", "These cards make phase 2, not phase 3."),
        (1, "7 7 / 7 2 2 2", "Grouped another way, the cards make the phase: 7 7 7 / 2 2 2"),
    ],
)
def test_an_invalid_phase_says_why_and_exits_with_1(phase10, phase, cards, reason):
    status, out, _ = phase10("check", "--phase", phase, "--cards", cards, "--json")
    assert (status, json.loads(out)["valid"]) == (1, False)
    assert reason in json.loads(out)["reasons"]


def test_the_edition_decides_about_a_group_of_wilds(phase10):
    arguments = ("check", "--phase", 1, "--cards", "7 7 7 / W W W")
    status, out, _ = phase10(*arguments)
    assert status == 0
    assert "in Dix Marches each group needs a number card" in out
    assert phase10(*arguments, "--edition", "Dix-Marches")[0] == 1


def test_people_are_told_what_a_wild_stands_for_and_what_can_be_added(phase10):
    _, out, _ = phase10("check", "--phase", 2, "--cards", "9 9 9 / W 1 2 3")
    assert "Run of 4: W=4 1 2 3. You can add a 5 or a wild." in out


def test_a_photo_passes_as_its_own_phase_only(phase10, tmp_path):
    photo = tmp_path / "phase.jpg"
    photo.write_bytes(picture_of("R7 G7 W / B2 Y2 R2"))
    assert [phase10("check", "--phase", phase, photo)[0] for phase in (1, 2)] == [0, 1]


def test_an_unknown_card_allows_no_verdict_until_it_is_taught(phase10, tmp_path):
    samples, deck = Path(__file__).parents[3] / "datasets" / "samples", tmp_path / "our.deck"
    wild, check = samples / "strange-wild.jpg", ("check", "--phase", 1, samples / "strange-1.jpg", "--json")
    status, out, _ = phase10(*check)
    assert (status, *map(json.loads(out).get, ("valid", "sure", "unknown", "reasons"))) == (
        1,
        None,
        False,
        1,
        [],
    )
    assert phase10("check", "--phase", 1, wild)[1].startswith("No verdict on phase 1.")
    phase10("teach", "--deck", deck, wild, "W")
    answer = json.loads(phase10(*check, "--deck", deck)[1])
    assert (answer["valid"], answer["unknown"]) == (False, 0)


def test_only_a_joker_that_fits_is_offered_for_a_group(phase10):
    _, out, _ = phase10(
        "check", "--edition", "ravensburger-master", "--phase", 3, "--cards", "4 4 4 4 7 8 9 10"
    )
    assert "You can add a 4 or a joker 1–6." in out
    assert "a joker 1–6 or a joker 7–12." in out.splitlines()[-1]


def test_a_photo_with_no_cards_is_bad_input_and_no_invalid_phase(phase10, tmp_path):
    photo = tmp_path / "table.jpg"
    photo.write_bytes(picture_of(""))
    assert phase10("check", "--phase", 1, photo) == (2, "", f"phase10: {photo}: no cards found\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("check", "--phase", 1), "either a photo or --cards"),
        (("check", "--phase", 11, "--cards", "7"), "no phase 11"),
        (("check", "--phase", 1, "--cards", "R13"), "R13"),
        (("check", "--phase", 1, "--cards", "7 - _"), "is not a card"),
        (("check", "--phase", 1, "--cards", " / "), "no cards"),
        (("check", "--phase", 1, "--cards", "7 " * 25), "25 cards"),
        (("check", "--phase", 8, "--cards", "R1 R2 R3 R4 R5 R6 7"), "which colour the 7 is"),
        (("check", "--phase", 1, "--cards", "7", "--edition", "uno"), "not an edition"),
        (("check", "--phase", 1, "missing.jpg"), "missing.jpg: no such file"),
        (("check", "--phase", 1, __file__), "picture"),
        (("rule", " "), "empty"),
        (("rule", "wild " * 200), "500 characters"),
        (("rule", "wild", "--edition", "uno"), "not an edition"),
        (("rule", "wild", "--lang", "es"), "es"),
        (("rule", "wild", "--jsno"), "--jsno"),
    ],
)
def test_bad_input_exits_with_2_and_one_line_that_names_the_cause(phase10, arguments, cause):
    status, out, err = phase10(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_ruling_is_given_for_the_edition_and_in_the_language_asked_for(phase10):
    status, out, _ = phase10(
        "rule", "where do skips go", "--edition", "mattel-2021", "--lang", "de", "--json"
    )
    best = json.loads(out)[0]
    assert (status, best["id"], best["basis"]) == (0, "skip-placement", "stated")
    assert "vor die gewählte Person" in best["answer"]
    assert "HHR41" in best["source"]


def test_only_a_plain_question_about_named_cards_has_a_verdict(phase10):
    questions = ("can I put a 9 after 5 6 7 8", "can I put a 10 after 5 6 7 8", "can I swap a wild")
    verdicts = [json.loads(phase10("rule", question, "--json")[1])[0]["verdict"] for question in questions]
    assert verdicts == ["yes", "no", None]


def test_with_no_language_the_answer_follows_the_question(phase10):
    assert "Oui. Un Joker peut être défaussé" in phase10("rule", "je peux jeter un joker ?")[1]
    assert "Yes. A wild may be discarded" in phase10("rule", "-discard", "wild")[1]


def test_an_unrelated_question_gets_no_ruling_and_the_topics(phase10):
    assert phase10("rule", "cheap flights to Rome", "--json") == (0, "[]\n", "")
    assert phase10("rule", "best pasta recipe")[1].startswith("No ruling on that. The topics are: The deal,")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("--needs", "Set 3 + even-or-odd4", "--cards", "7 7 W 1 3 9 11"), 0, "1 3 9 11"),
        (("--needs", "run4", "--cards", "11 12 1 2"), 1, "Runs do not wrap"),
        (("--needs", "run4", "--cards", "11 12 1 2", "--runs-wrap"), 0, "a 10, a 3 or a wild"),
        (("--needs", "rum4", "--cards", "1 2 3 4"), 2, "rum4"),
        (("--needs", "run4", "--phase", 1, "--cards", "1 2 3 4"), 2, "either --phase or --needs"),
        (("--hand", "--phase", 3, "--cards", "7 7 7 7 1 2 3 4 9 12"), 0, "Run of 4: 1 2 3 4"),
        (("--hand", "--phase", 1, "--cards", "7 7 2 2 2 1 3 4 9 12"), 1, "one more card: a 7 or a wild."),
    ],
)
def test_any_phase_and_a_whole_hand_can_be_checked(phase10, arguments, status, words):
    answer = phase10("check", *arguments)
    assert answer[0] == status
    assert words in answer[1] + answer[2]


def test_what_a_hand_lacks_is_in_the_json(phase10):
    answer = json.loads(phase10("check", "--hand", "--needs", "set3", "--cards", "7 7 2", "--json")[1])
    assert (answer["valid"], answer["lacking"], answer["completed_by"]) == (False, 1, ["7", "W"])
