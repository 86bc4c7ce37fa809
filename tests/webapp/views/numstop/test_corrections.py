from tests.webapp.views.numstop.tables import hidden_fields
from webapp.store.statistics import records


def test_the_history_gives_each_round_and_each_turn(table):
    text = table().play("Ana R3 bank, Ben shadow2, pile-empty, Ben B4 bank").text("/history")
    assert "Round Ana Ben Cai 1 3 0 0 2 0 4 0 Total 3 4 0" in text
    assert text.index("Ben banks 4.") < text.index("a Shadow was drawn") < text.index("Ana banks 3.")


def test_a_correction_shows_what_it_changes_before_it_is_saved_and_can_be_undone(table):
    game = table(rounds=1).play("Ana R3 bank, Ben R5 bank, pile-empty")
    asked = game.correct(0, type="draw", card="R8").json
    assert asked["details"] == ["Ana has 8 instead of 3.", "The win goes to Ana."]
    assert game.totals == [3, 5, 0]
    game.correct(0, type="draw", card="R8", **asked["choices"][0]["fields"])
    assert game.totals == [8, 5, 0]
    game.undo()
    assert game.totals == [3, 5, 0]


def test_a_card_can_be_put_in_or_taken_out(table):
    game = table().play("Ana R3 B4 bank")
    game.correct(0, type="draw", card="G1", how="before", agreed=1)
    game.correct(2, type="draw", card="joker", how="after", agreed=1)
    game.correct(1, type="remove", agreed=1)
    assert game.totals == [25, 0, 0]


def test_entries_that_no_longer_fit_are_named_and_kept(table):
    game = table().play("Ana R3 B4 G5 bank")
    details = game.correct(1, type="draw", card="B3").json["details"]
    assert "2 later entries no longer fit. They are kept, but do not count." in details
    game.correct(1, type="draw", card="B3", agreed=1)
    assert "5 green does not count Stop does not count" in game.text("/history")


def test_a_total_can_be_retyped_given_to_another_player_or_removed(table):
    game = table(entry="totals").play("Ana =12, Ben =7, Cai =1")
    game.correct(0, type="total", points=21, agreed=1)
    game.correct(1, type="total", points=7, player=3, agreed=1)
    assert game.totals == [21, 0, 8]
    game.correct(0, type="remove-all", agreed=1)
    assert game.totals == [0, 0, 8]


def test_a_correction_that_the_rules_forbid_is_refused(table):
    game = table().play("Ana rainbow3 B4 bank")
    assert game.correct(1, type="bank", agreed=1).json["message"] == "After a Rainbow, Ana must draw again."


def test_play_may_go_on_during_a_correction_but_the_turn_itself_must_not_move(table, client):
    game = table().play("Ana R3 B4 bank")
    opened = hidden_fields(client.get(f"/_{game.url}/turns/0").text)
    game.play("Ben R1")
    statuses = [game.send("turns/0", **opened, step=0, type="remove", agreed=1).status_code for _ in range(2)]
    assert (statuses, game.totals) == ([200, 409], [4, 0, 0])


def test_correcting_a_bust_asks_how_the_turn_ended(table):
    game = table().play("Ana R5 B5, Ben R1 bank, Cai R2 bank, Ana G12 Y11 B4 bank")
    asked = game.correct(1, type="draw", card="B6").json
    assert asked["message"] == "The turn of Ana no longer has an end. How did it end?"
    assert asked["choices"][1]["label"] == "Stopped, and banked 11"
    game.correct(1, type="draw", card="B6", **asked["choices"][1]["fields"])
    assert all(f"Ana banks {points}." in game.text("/history") for points in (11, 27))


def test_undo_says_what_it_took_back_until_it_is_redone(table, client):
    game = table().play("Ana R3 B4")
    game.undo()
    assert all("Taken back: blue 4 (Ana). Redo" in game.text(page) for page in ("", "/history"))
    client.send(f"/_/games/{game.id}/undo", last=game.stored.last_undo)
    assert "Taken back" not in game.text()
    assert game.play("Ana bank").totals == [7, 0, 0]


def test_a_game_that_is_stopped_before_anybody_scored_has_no_winner_and_no_record(table, store):
    game = table().play("Ana R3")
    game.send("settings", do="stop")
    assert "nobody wins" in game.text()
    assert (game.position.winners, records(store)) == ((), [])
