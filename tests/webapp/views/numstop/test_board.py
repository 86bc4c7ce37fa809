import random

import pytest

from scorer import RuleError
from scorer.numstop.kind import NUM_STOP
from tests.scorer.numstop.random_games import random_entry


def test_the_screen_shows_each_open_sequence_its_worth_and_what_busts_it(table):
    text = table().play("Ana R3 R5 hand-on, Ben B4 joker num-x").text()
    assert "worth 8 Busts on: any 5 red Shadow" in text
    assert "Ben’s turn worth 28" in text
    assert "4 × 2 + 20 = 28" in text


@pytest.mark.parametrize(
    ("language", "call"),
    [
        ("en", "Bust! Ana scores nothing: red three times in a row."),
        ("de", "Geplatzt! Ana bekommt nichts: dreimal Rot hintereinander."),
        ("fr", "Perdu ! Ana ne marque rien : trois fois rouge de suite."),
    ],
)
def test_the_screen_calls_the_bust_and_says_why(table, language, call):
    assert call in table().play("Ana R1 R2 R3").text(language=language)


def test_the_screen_shows_whose_turn_it_is_and_the_direction(table):
    text = table().play("Ana swipe passe:Ben R1 bank").text()
    assert all(part in text for part in ("anticlockwise", "Cai’s turn", "Ben misses 1 turn"))


def test_the_links_of_the_screen_lead_somewhere(table, client):
    page = client.get(table().play("Ana shadow1").url).text
    links = {part.split('"')[0].replace("&amp;", "&") for part in page.split("<main>")[1].split('href="')[1:]}
    ours = [link for link in links if link.startswith("/")]
    assert any("numstop-shadow" in link for link in ours)
    assert {client.get(link, follow_redirects=True).status_code for link in ours} == {200}


@pytest.mark.parametrize(
    ("played", "move", "reason"),
    [
        ("Ana rainbow7", "Ana bank", "After a Rainbow, Ana must draw again."),
        ("Ana R1", "Ben R2", "It is Ana’s turn, not Ben’s."),
        ("Ana R1 B1", "Ben infini", "Infini cannot save a sequence that bust on a value or a colour."),
        ("pile-empty pile-empty", "Ana R1", "The game is over."),
    ],
)
def test_a_forbidden_move_is_refused_with_the_reason_and_changes_nothing(table, played, move, reason):
    game = table().play(played)
    before = game.stored
    answer = game.attempt(move)
    assert (answer.status_code, answer.json["message"], game.stored) == (409, reason, before)


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"type": "juggle"}, 400),
        ({"type": "end-game"}, 400),
        ({"type": "amend", "index": 0, "count": 0, "entries": "x"}, 400),
        ({"type": "total", "points": "many"}, 400),
        ({"type": "total", "points": "9" * 30}, 409),
        ({"type": "draw", "card": "R1000"}, 409),
        ({"type": "draw", "card": "flip"}, 409),
        ({"type": "flip", "target": "9" * 30}, 409),
    ],
)
def test_a_malformed_move_stores_nothing(table, fields, status):
    game = table()
    assert (game.send("move", **game.seen(), **fields).status_code, game.stored.version) == (status, 0)


def test_a_retry_counts_once(table):
    game = table()
    seen = game.seen()
    assert [game.attempt("Ana R3", seen, key="same").status_code for _ in range(2)] == [200, 200]
    assert len(game.stored.entries) == 1


def test_two_screens_that_tap_the_same_card_do_not_bust_the_player(table):
    game = table()
    tablet, phone = game.seen(), game.seen()
    assert [game.attempt("Ana R3", seen).status_code for seen in (tablet, phone)] == [200, 409]


def test_one_screen_may_tap_faster_than_it_refreshes_until_someone_undoes(table):
    game = table()
    seen = game.seen()
    assert [game.attempt(f"Ana {card}", seen).status_code for card in ("R3", "B4", "G5")] == [200] * 3
    game.undo()
    assert game.attempt("Ana bank", seen).status_code == 409


def test_a_stale_screen_cannot_write_into_the_next_round_or_end_it(table):
    game = table(entry="totals")
    seen = game.seen()
    game.play("pile-empty")
    assert [game.attempt(move, seen).status_code for move in ("Ben =5", "pile-empty")] == [409, 409]


def test_quick_mode_keeps_totals_that_cross_and_questions_a_second_one_for_a_player(table):
    game = table(entry="totals")
    seen = game.seen()
    assert [game.attempt(move, seen).status_code for move in ("Cai =5", "Ana =12")] == [200, 200]
    asked = game.attempt("Ana =12", seen).json
    assert (asked["message"], game.totals) == ("12 has just been entered for Ana.", [12, 0, 5])
    game.attempt("Ana =12", seen, **asked["choices"][0]["fields"])
    assert game.totals == [24, 0, 5]


def test_the_pad_gains_keys_for_cards_that_it_lacked(table, client):
    page = client.get(table().play("Ana pink15").url).text
    assert 'data-suit="pink"' in page
    assert 'data-value="15"' in page


def test_the_winner_screen_says_why_and_undo_reopens_the_game(table, store):
    game = table(rounds=1).play("Ana R3 bank, Ben R9 bank, pile-empty")
    assert "Ben wins! The highest total after 1 round: 9." in game.text()
    (row,) = store.games.recent(5, finished=True)
    assert [(one.total, one.place, one.won) for one in row.results] == [(3, 2, 0), (9, 1, 1), (0, 3, 0)]
    game.undo()
    assert "Cai’s turn" in game.text()
    assert store.games.count(finished=True) == 0


@pytest.mark.slow
def test_equal_totals_are_shown_as_a_shared_win(table):
    assert "Ana and Ben share the win" in table(rounds=1).play("Ana R3 bank, Ben B3 bank, pile-empty").text()


def test_names_stay_text(table, client):
    game = table(names=["<i>Zoë</i>", "100% Ben"]).play("Ana R1 B1")
    for page in ("", "/history", "/settings"):
        assert "<i>Zoë" not in client.get(game.url + page).text
    assert "Bust! <i>Zoë</i> scores nothing" in game.text()


@pytest.mark.slow
def test_every_page_shows_whatever_position_random_play_reaches(table, store, client):
    store_players = [store.players.named(name) for name in ("Ana", "Ben", "Cai", "Dee")]
    assert store_players == [1, 2, 3, 4]
    for seed in range(6):
        rng, game = random.Random(seed), table(turn="card" if seed % 2 else "sequence")
        for tap in range(40):
            replayed = NUM_STOP.replay_stored(game.stored.setup, game.stored.entries)
            entry = random_entry(rng, replayed)
            try:
                replayed.enter(entry)
            except RuleError:
                continue
            store.games.append(game.id, str(tap), lambda _, entry=entry: [NUM_STOP.dump_entry(entry)])
            assert client.get(game.url).status_code == 200
            assert client.get(f"/_{game.url}/turns/{tap // 2}", follow_redirects=True).status_code == 200
        assert "Round 1" in game.text("/history")
        assert "Delete the game" in game.text("/settings")
