from tests.webapp.views.history.test_history import text
from tests.webapp.views.history.test_people import played
from webapp.store.statistics import ALL_GAMES, Scope, record_book, records


def test_the_record_book_keeps_the_best_and_the_end_of_a_game_says_when_one_falls(client, store):
    def book(scope=ALL_GAMES):
        return [
            (one.category, one.length, one.figure, one.player, one.game) for one in record_book(store, scope)
        ]

    played(client, "Ann,Bob|110,0|0,110|0,110", "2023-01-01", phases=2)
    played(client, "Ann,Bob|0,5|0,110", "2024-01-01", phases=2)
    played(client, "Ann,Bob|5,0", "2024-02-01", phases=1)
    played(client, "Ann,Bob|110,0|110,0", "2024-03-01", phases=2)  # Only equals them.
    assert book() == [
        ("lowest-total", 2, 0, 1, 2),
        ("fewest-rounds", 2, 2, 1, 2),
        ("lowest-total", 1, 0, 2, 3),
        ("fewest-rounds", 1, 1, 2, 3),
        ("comeback", 0, 1, 1, 1),
        ("streak", 0, 2, 1, 2),
    ]
    assert "Biggest comeback from 1 phase behind Ann Jan 1, 2023" in text(client, "/players")
    for page in ("/games/2/sheet", "/games/2/board"):
        assert "for Ann! Lowest winning total: 0 points. Before: 110 points. Fewest" in text(client, page)
    assert all("new record" not in text(client, f"/games/{game}/sheet") for game in (1, 3, 4))
    assert book(Scope(2023))[0] == ("lowest-total", 2, 110, 1, 1)
    client.send("/_/games/2/undo", last=store.games.get(2).last)
    assert book()[0] == ("lowest-total", 2, 0, 2, 4)
    client.send("/_/games/4/delete")
    assert book()[0] == ("lowest-total", 2, 110, 1, 1)


def test_a_game_that_was_cut_short_sets_no_record(client, store):
    played(client, "Ann,Bob|0,5", phases=10)
    client.send("/_/games/1/stop", stopped="1")
    assert (len(records(store)), record_book(store)) == (2, [])
