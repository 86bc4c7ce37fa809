import pytest

from tests.webapp.views.tenphase.playing import Table


@pytest.fixture
def table(client):
    table = Table(client, "Anna", "Ben", "Clara", edition="dix-marches", stake=10, forfeit=15, phases=3)
    table.play(Anna="out", Ben=30, Clara=150)
    return table


def post(table, action, **fields):
    answer = table.client.send(f"/_{table.url}/rounds/{table.game.current.number}/{action}", **fields)
    assert answer.status_code == 200, answer.json


def test_a_latecomer_is_offered_the_last_place(table):
    assert 'placeholder="150"' in table.page("/players")
    post(table, "join", name="Dirk")
    post(table, "join", name="Eva", completed=1, total=40)
    assert (table.totals["Dirk"], table.totals["Eva"]) == ((150, 0), (40, 1))


def test_the_round_closes_when_the_only_missing_player_leaves_and_they_can_come_back(table):
    table.play(Anna="out", Clara=5)
    post(table, "leave", player=table.player("Ben"))
    assert table.game.current.number == 3
    assert 'name="seat-0" value="Ben"' in table.page("/players")
    post(table, "join", name="Ben", **{"seat-0": "Ben"})
    assert table.totals["Ben"] == (30, 1)


def test_seats_and_the_dealer_can_change(table):
    post(table, "seats", up=table.player("Clara"))
    post(table, "seats", dealer=table.player("Anna"))
    assert "Anna deals, Clara starts" in table.page()


def test_a_new_name_shows_at_once(table):
    table.client.send(f"/_/players/{table.player('Ben')}/name", name="Benno")
    assert table.totals["Benno"] == (30, 1)


def test_stopping_early_says_why_the_leader_won(table):
    table.client.send(f"/_{table.url}/stop")
    assert "Anna wins!" in table.page()
    assert "stopped early" in table.page()


def test_a_leaver_is_told_of_the_forfeit_and_an_undone_game_pays_back(table):
    assert "pays the forfeit of 15 tokens" in table.page("/players")
    post(table, "leave", player=table.player("Clara"))
    table.play(Anna="out", Ben=5)
    table.play(Anna="out", Ben=5)
    assert list(table.store.games.tokens().values()) == [25, -10, -15]
    assert "balance 25" in table.page()
    table.undo()
    assert not any(table.store.games.tokens().values())


def choices(table, name, **fields):
    path = f"/_{table.url}/rounds/{table.game.current.number}/join"
    return {
        one["label"]: one["fields"] for one in table.client.send(path, name=name, **fields).json["choices"]
    }


def test_a_latecomer_with_a_known_name_is_asked_about(table):
    Table(table.client, "Dirk", "Oma")
    offered = choices(table, "dirk")
    assert list(offered) == ["Dirk, who has played with Oma", "Somebody else, as “dirk 2”"]
    post(table, "join", name="dirk", **offered["Somebody else, as “dirk 2”"])
    post(table, "join", name="Eva")
    assert list(table.totals)[3:] == ["dirk 2", "Eva"]


def test_values_that_are_typed_for_a_leaver_are_not_dropped_in_silence(table):
    post(table, "leave", player=table.player("Ben"))
    assert next(iter(choices(table, "Ben", total=999))) == "Ben comes back, to their own phase and points"


def test_a_leaver_whose_hand_is_in_is_shown_as_leaving_and_leaves_once(table):
    table.play(Ben=5)
    for _ in range(2):
        post(table, "leave", player=table.player("Ben"))
    assert "is leaving" in table.page() and "leaves after this round" in table.page("/players")
    table.undo()
    table.play(Anna="out", Clara=5)
    assert table.game.player(table.player("Ben")).left is None


def test_the_last_but_one_is_told_that_leaving_ends_the_game(table):
    assert "ends the game" not in table.page("/players")
    post(table, "leave", player=table.player("Ben"))
    assert table.page("/players").count("ends the game") == 2
