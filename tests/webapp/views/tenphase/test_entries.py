import re

import pytest

from tests.webapp.views.tenphase.drafting import Drafting
from tests.webapp.views.tenphase.playing import Table

TEN_CARDS = "1 2 3 4 5 6 7 8 9 10"


@pytest.fixture
def table(client):
    return Table(client, "Anna", "Ben", "Clara")


def choice(answer, label):
    assert answer.status_code == 409
    return next(one["fields"] for one in answer.json["choices"] if one["label"] == label)


def test_the_last_hand_closes_the_round_and_everyone_who_laid_advances(table):
    table.play(Anna="out", Ben="W W", Clara=TEN_CARDS)
    assert table.totals == {"Anna": (0, 1), "Ben": (50, 1), "Clara": (55, 0)}
    assert "Round 1 is scored" in table.page()
    assert "Ben deals, Clara starts" in table.page()


def test_undo_reopens_the_round_with_every_hand_still_in(table):
    table.play(Anna="out", Ben=30, Clara=5)
    table.undo()
    assert [line.points for line in table.game.current.lines] == [0, 30, 5]
    assert "Close the round" in table.page()
    for _ in range(2):
        assert table.client.send(f"/_{table.url}/rounds/1/close").status_code == 200
    assert table.game.current.number == 2


def test_a_missing_player_is_named_and_never_scored_as_0(table):
    table.play(Anna="out", Ben=30)
    assert "Still missing: Clara" in table.page()
    assert "Clara" in table.client.send(f"/_{table.url}/rounds/1/close").json["message"]
    assert "blank" in table.enter("Clara", " ").json["message"]


def test_a_total_that_leaves_it_open_asks_with_no_default(table):
    asked = table.enter("Ben", 60)
    assert asked.json["message"] == "Did Ben lay phase 1?"
    assert [one["label"] for one in asked.json["choices"]] == ["Laid", "Not laid"]
    table.enter("Ben", 60, **choice(asked, "Not laid"))
    assert table.game.current.line(table.player("Ben")).laid is False


def test_a_player_marked_as_laid_is_not_asked_again(table):
    table.client.send(f"/_{table.hand_url('Ben')}/laid", laid=1)
    table.play(Anna="out", Ben=60, Clara=5)
    assert table.totals["Ben"] == (60, 1)


@pytest.mark.parametrize(
    ("held", "reason"),
    [("1 2 3 4 5 6 7", "7 cards"), (33, "33 points"), ("out", "Only one player"), ("R7 R7 R7", "red 7")],
)
def test_a_hand_that_cannot_be_is_questioned_and_can_be_overridden(table, held, reason):
    table.play(Anna="out", Clara=5)
    asked = table.enter("Ben", held)
    assert reason in asked.json["message"]
    assert table.game.current.line(table.player("Ben")).hand is None
    assert table.enter("Ben", held, laid=1, **choice(asked, "Count it anyway")).status_code == 200
    assert table.game.current.number == 2


def test_the_wrong_player_out_is_mended_in_one_answer(table):
    table.play(Anna="out")
    table.enter("Ben", "out", **choice(table.enter("Ben", "out"), "Only Ben went out"))
    assert [line.name for line in table.game.current.missing] == ["Anna", "Clara"]


@pytest.mark.slow
def test_a_round_with_nobody_out_waits_for_the_table(table):
    table.play(Anna=5, Ben=5, Clara=5)
    assert "Nobody went out" in table.page()
    table.client.send(f"/_{table.url}/rounds/1/close", override=1)
    assert table.game.current.number == 2


def test_a_retry_and_the_same_hand_from_two_devices_count_once(table):
    for key in ("first", "first", "second"):
        assert table.enter("Ben", 30, key=key).status_code == 200
    assert table.store.games.version(table.id) == 1


def test_another_hand_for_the_same_player_shows_the_conflict(table):
    table.play(Ben=30)
    conflict = table.enter("Ben", 35)
    assert "already entered 30 points for Ben" in conflict.json["message"]
    table.enter("Ben", 35, **choice(conflict, "Change it to 35"))
    assert table.game.current.line(table.player("Ben")).points == 35


def test_a_stale_screen_changes_neither_its_own_round_nor_the_next(table):
    table.play(Anna="out", Ben=30, Clara=5)
    before = table.game
    assert "That round is closed." in table.enter("Ben", 10, number=1).json["details"]
    assert table.client.send(f"/_{table.hand_url('Ben', 1)}/laid", laid=1).status_code == 409
    assert table.enter("Ben", 10, number=3).status_code == 409
    assert table.game == before


def test_an_edit_shows_what_it_does_to_later_rounds_before_it_is_saved(table):
    table.play(Anna="out", Ben=30, Clara=5)
    table.play(Anna="out", Ben=10, Clara=5)
    seen = choice(table.enter("Ben", TEN_CARDS, number=1), "Change it to 55")
    asked = table.enter("Ben", TEN_CARDS, number=1, **seen)
    assert asked.json["details"] == ["In round 2, Ben is now on phase 1 instead of phase 2."]
    assert table.totals["Ben"] == (40, 2)
    table.enter("Ben", TEN_CARDS, number=1, **seen, **choice(asked, "Save the change"))
    assert table.totals["Ben"] == (65, 1)


def test_a_later_hand_that_an_edit_puts_in_question_can_be_kept_as_it_is(table):
    table.play(Anna="out", Ben=TEN_CARDS, Clara=5)
    table.play(Anna="out", Ben="1 2 3 4", Clara=5)
    seen = choice(table.enter("Ben", 20, number=1), "Change it to 20")
    asked = table.enter("Ben", 20, number=1, **seen)
    assert asked.json["details"][-1].startswith("Round 2: Ben has 4 cards.")
    table.enter("Ben", 20, number=1, **seen, **choice(asked, "Save the change"))
    assert "Ben has 4 cards" in table.page()
    assert "last entry for Ben in round 1?" in table.page()

    keep = f"/_{table.hand_url('Ben', 2)}/keep"
    field, shown = re.search(
        r'name="(seen-\d+)" value="(\w+)">Count it anyway', Drafting(table, 2).html
    ).groups()
    assert table.client.send(keep, **{field: "another hand"}).status_code == 409
    assert table.client.send(keep, **{field: shown}).status_code == 200
    assert "Ben has 4 cards" not in table.page()
    assert table.totals["Ben"] == (40, 2)


def test_the_board_says_what_to_do_next(table):
    table.play(Ben=30)
    assert "tap whoever went out." in table.page()
    table.play(Anna="out")
    assert "Now enter the cards that the others still hold." in table.page()
    table.play(Clara=5)
    assert f'href="{table.url}/players#stop"' in table.page()
    assert 'id="stop"' in table.page("/players")


def test_the_winning_round_can_be_undone(client):
    table = Table(client, "Anna", "Ben", phases=1)
    table.play(Anna="out", Ben=TEN_CARDS)
    assert "Anna wins!" in table.page()
    assert "first to lay the last phase" in table.page()
    table.undo()
    assert "wins!" not in table.page()
    assert table.store.games.count(finished=True) == 0


@pytest.mark.parametrize(
    "fields", [{"points": "x"}, {"points": "-5"}, {"points": "9" * 40}, {"cards": "R13"}]
)
def test_nonsense_is_refused_in_words(table, fields):
    answer = table.client.send(f"/_{table.hand_url('Ben')}/hand", **fields)
    assert answer.status_code in (400, 409)
    assert answer.json["message"].endswith(".")
    assert table.store.games.version(table.id) == 0


@pytest.mark.slow
def test_six_players_play_thirty_rounds(client):
    names = ["Anna", "Ben", "Clara", "Dirk", "Eva", "Finn"]
    table = Table(client, *names)
    for number in range(30):
        table.play(**{name: "out" if seat == number % 6 else 150 for seat, name in enumerate(names)})
    assert table.totals == dict.fromkeys(names, (3750, 5))
    assert "Round 31" in table.page()
