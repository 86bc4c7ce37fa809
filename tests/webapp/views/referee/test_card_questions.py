"""The verdict belongs to what is drawn."""

import pytest

from tests.webapp.views.referee.readings import stored_photo
from tests.webapp.views.referee.test_pages import text_of
from tests.webapp.views.tenphase.playing import Table
from vision.reading import UnknownCard

YES, NO = "Yes, that may be added", "No, that may not be added"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        ({"add": "9"}, YES),
        ({"add": "10 W 4"}, YES),
        ({"add": "9 9"}, NO),
        ({"add": "10"}, NO),
        ({"add": "S"}, "A skip is never part of a phase."),
        ({"add": "9", "out": 1}, "The round ended when somebody went out."),
        ({"add": "9", "turn": 0}, "only in one’s own turn"),
        ({"add": "9", "down": 0}, "until one’s own phase is down"),
        ({"add": "9", "last": 1}, "the round ends"),
        ({"add": "5", "cards": "5 W W"}, YES),
        ({"add": "5", "cards": "5 W W", "kind": "run"}, NO),
        ({"add": "9", "cards": "8 W 6 7"}, "Only if the run goes from 5 to 8"),
        ({"add": "4", "cards": "R1 R1 R3 R5 R7 R9 R12"}, "say which colour"),
        ({"add": "4", "cards": "1 5 9"}, "no group of any phase"),
        ({}, "You can add a 4, a 9 or a wild."),
        ({"cards": ""}, "Which group lies on the table?"),
    ],
)
def test_cards_are_judged_with_their_group_and_their_moment(client, drawn, words):
    page = text_of(client, "/check/add", **{"cards": "5 6 7 8"} | drawn)
    assert words in page
    assert (YES in page) == (words in (YES, "the round ends"))


def test_it_knows_the_games_house_rules_its_list_and_who_is_out(client, store):
    store.phase_lists.save("Ours", ["rainbow-set3+run4+no-wilds"])
    table = Table(client, "Anna", "Ben", "Oma", list="Ours", runs_wrap=1, floating=1)
    page = text_of(client, "/check/add", cards="9 10 11 12", add="1", last=1)
    assert (YES in page, "At this table" in page, "We play with floating" in page) == (True, True, True)
    assert "without wilds" in text_of(client, "/check/add", cards="9 10 11 12", add="W")
    assert YES in text_of(client, "/check/add", cards="R5 G5 B5", add="Y5")
    assert "four colours only once" in text_of(client, "/check/add", cards="R5 G5 B5", add="R5")
    table.play(Anna="out")
    assert "The round ended" in text_of(client, "/check/add", cards="9 10 11 12", add="8")


def test_a_decision_leads_unless_another_fault_stands(client):
    client.send("/_/rules/round-ends-at-once/decision", edition="mattel-2018", text="One last turn")
    late = {"cards": "5 6 7 8", "out": 1}
    assert f"At this table One last turn Otherwise {NO}" in text_of(client, "/check/add", add="9", **late)
    assert "One last turn" not in text_of(client, "/check/add", add="12", **late)
    client.send("/_/rules/same-number-sets/decision", edition="mattel-2018", text="Two numbers")
    assert "Two numbers Otherwise Yes" in text_of(client, "/check", cards="7 7 7 7 7 7")
    assert "Two numbers" not in text_of(client, "/check", cards="7 7 7 8 8 8")


@pytest.mark.parametrize("moment", [{"out": 1}, {"turn": 0}, {"down": 1}])
def test_a_good_phase_may_not_be_laid_at_the_wrong_moment(client, moment):
    table = Table(client, "Anna", "Ben")
    page = text_of(client, "/check", player=table.player("Ben"), cards="7 7 7 2 2 2", **moment)
    assert ("may not be laid now" in page, "as laid" in page) == (True, False)


def test_a_card_that_the_camera_cannot_name_holds_the_verdict_back(client, store):
    unknown = UnknownCard((0.5, 0.5), ((0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6)))
    photo = stored_photo(store, "R5 G6 B7 Y8", unknown=(unknown,))
    page = client.get(f"/check/add?add=9&into=cards&photo={photo}", follow_redirects=True).text
    assert ("know a card here" in page, YES in page) == (True, False)
