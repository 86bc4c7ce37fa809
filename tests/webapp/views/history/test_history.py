import html
import random
import re
from collections import Counter, defaultdict

import pytest

from scorer.sheets import read_sheet, write_sheet
from scorer.tenphase.kind import TEN_PHASE
from tests.scorer.tenphase.random_games import CASES, histories
from tests.webapp.filling import add_game, add_num_stop
from tests.webapp.views.tenphase.playing import Table
from webapp.services.games import create
from webapp.store.statistics import records
from webapp.views.tenphase import chart


def text(client, page, language="en"):
    answer = client.get(page, headers={"Accept-Language": language})
    assert answer.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def tallies(store):
    return {(one.name, one.kind): (one.played, one.won, one.average, one.tokens) for one in records(store)}


def test_an_empty_history_says_so(client):
    assert "No games yet" in text(client, "/history")
    assert "once a game is finished" in text(client, "/players")
    assert client.get("/players/1").status_code == client.get("/games/1/sheet").status_code == 404


def test_records_keep_the_two_games_apart_and_count_only_finished_ones(client, store):
    add_num_stop(client, store)
    add_game(store, "tie-replayed.csv", phases=2, stake=10)
    add_game(store, "lowest-total-beats-going-out.csv", phases=2, stake=3)
    add_game(store, "worked-example.csv")
    assert tallies(store) == {
        ("Ben", "ten-phase"): (2, 2, 8, 13),
        ("Anna", "ten-phase"): (2, 0, 30, -3),
        ("Clara", "ten-phase"): (1, 0, 55, -10),
        ("Ana", "num-stop"): (1, 1, 8, 0),
        ("Ben", "num-stop"): (1, 0, 2, 0),
    }
    assert "Ben 2 2 100% 1.0 8 +13" in text(client, "/players")
    page = text(client, f"/players/{store.players.find('Ben')}")
    assert "Num Stop Wins 0 Games 1 Win rate 0% Average place 2.0 Average points 2" in page


def test_records_with_equal_wins_go_by_average_place(client, store):
    table = Table(client, "Anna", "Ben", "Clara", phases=1)
    table.play(Anna=30, Ben=10, Clara="out")
    assert [one.name for one in records(store)] == ["Clara", "Ben", "Anna"]


def test_an_undone_or_deleted_game_pays_back(client, store):
    games = [add_game(store, "tie-replayed.csv", phases=2, stake=stake) for stake in (10, 3, 1)]
    client.send(f"/_/games/{games[0]}/undo", last=store.games.get(games[0]).last)
    assert tallies(store)["Ben", "ten-phase"] == (2, 2, 10, 4)
    client.send(f"/_/games/{games[1]}/delete")
    assert tallies(store)["Ben", "ten-phase"] == (1, 1, 10, 1)


def test_records_equal_a_fresh_replay_after_any_mix_of_changes(store):
    rng = random.Random(3)
    finished = [history[-1] for case in CASES[::5] for history in histories(*case) if not history[-1].current]
    games = [
        create(store, TEN_PHASE, read_sheet(write_sheet(game), store.players.named)) for game in finished
    ]
    for step, game_id in enumerate(rng.sample(games, len(games) // 2)):
        stored = store.games.get(game_id)
        if step % 3 == 0:
            store.games.delete(game_id)
        elif stored.last:
            store.games.undo(game_id, "undo", stored.last)
            if step % 3 == 1:
                store.games.append(game_id, "redo", lambda _, entry=stored.entries[-1]: [entry])
    expected = defaultdict(Counter)
    for game in (stored.game for stored in map(store.games.get, games) if stored):
        for player in () if game.current or not game.rounds else game.players:
            expected[player.id].update(
                played=1, won=player in game.winners, points=player.total, tokens=player.tokens
            )
    assert len(expected) > 5
    assert {one.player: (one.played, one.won, one.points, one.tokens) for one in records(store)} == {
        player: tuple(sums.values()) for player, sums in expected.items()
    }


def test_older_games_are_on_further_pages(client, store):
    for _ in range(21):
        add_game(store, "worked-example.csv")
    first, second = (text(client, f"/history?page={page}") for page in (1, 2))
    assert (first.count("Dirk 65"), second.count("Dirk 65")) == (20, 1)
    assert ("Older games" in first, "Older games" in second) == (True, False)


def test_the_sheet_shows_each_round_and_why_the_winner_won(client, store):
    page = f"/games/{add_game(store, 'tie-replayed.csv', phases=2)}/sheet"
    assert "Phase 1: not laid 1 50 Total 50" in text(client, page)
    assert "went out first in the tie-break" in text(client, page)
    assert "im Stechen" in text(client, page, "de")


@pytest.mark.parametrize(
    "case", [("masters-2001", "places"), ("mattel-2018", "agreed"), ("dix-marches", "fixed")]
)
def test_any_game_has_a_sheet_and_a_chart_within_its_frame(client, store, case):
    for played in (game for games in histories(*case) for game in games[::-45]):
        game_id = create(store, TEN_PHASE, read_sheet(write_sheet(played), store.players.named))
        assert f"Total {played.players[0].total}" in text(client, f"/games/{game_id}/sheet")
        game = store.games.get(game_id).game
        points = [
            point
            for draw in (chart.phases, chart.points)
            for one in draw(game).series
            for point in one.points
        ]
        assert all(0 <= x <= chart.WIDTH and 0 <= y <= chart.HEIGHT for x, y in points)
