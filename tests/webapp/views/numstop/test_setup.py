import pytest
from flask import url_for

from scorer.numstop.entries import Options


def test_the_form_sets_every_option_and_offers_them_again_next_time(table, client):
    game = table(rounds=5, turns=4, turn="card", entry="totals", joker_first="on")
    assert game.position.options == Options(5, 4, one_card_turns=True, quick=True, joker_first=True)
    assert 'name="rounds" value="5"' in client.get("/num-stop/new").text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": ["Ana"], "rounds": 3}, "at least two players"),
        ({"name": list("ABCDEFGHIJKLM"), "rounds": 3}, "12 players at most"),
        ({"name": ["Ana", "Ben"], "rounds": 0}, "1 to 99 rounds"),
        ({"name": ["Ana", "Ben"], "rounds": 3, "turns": 0}, "1 to 999 turns"),
    ],
)
def test_a_game_that_cannot_be_is_refused_and_leaves_nothing_behind(client, store, fields, message):
    assert message in client.send("/_/num-stop", **fields).json["message"]
    assert (store.games.count(), store.players.names()) == (0, {})


def test_everyone_who_taps_rematch_meets_in_one_game_where_the_next_seat_starts(table, store):
    game = table(rounds=1).play("pile-empty")
    assert game.rematch().json == game.rematch().json
    (rematch,) = store.games.recent(5, finished=False)
    assert [result.player for result in rematch.results] == [2, 3, 1]


def test_players_join_leave_come_back_and_change_seats(table):
    game = table().play("Ana R9 bank")
    game.send("settings", do="join", name="Dee", points=4)
    game.send("settings", do="leave", player=1)
    game.send("settings", do="join", name="ana", points=4)
    game.send("settings", do="move-up", player=4)
    game.send("settings", do="give-turn", player=3)
    assert [(seat.player, seat.total) for seat in game.position.present] == [(1, 9), (2, 0), (4, 4), (3, 0)]
    assert game.position.up == 3
    assert game.send("settings", do="join", name="Ben").json["message"] == "Ben is already in the game."


def test_the_table_can_switch_to_quick_mode_and_stop_early(table):
    game = table().play("Ana R9 bank")
    game.send("settings", do="agree", rounds=2, entry="totals")
    game.play("Cai =20").send("settings", do="stop")
    assert "Cai wins! The highest total when the game was stopped: 20." in game.text()


def test_a_finished_game_is_listed_in_the_history_of_all_games(table, client):
    game = table(rounds=1).play("Ana R9 bank, pile-empty")
    with client.application.test_request_context():
        listing = url_for("history.index")
    assert "Num Stop" in client.get(listing).text
    assert client.get(f"/games/{game.id}").location == game.url
