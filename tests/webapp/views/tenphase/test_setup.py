import pytest

from scorer.tenphase import Only
from tests.webapp.views.tenphase.drafting import Drafting
from tests.webapp.views.tenphase.playing import Table


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": ["Anna", " "]}, "at least two"),
        ({"name": ["Anna", "anna "]}, "Two players are called"),
        ({"name": ["Anna", "B" * 41]}, "40 letters"),
        ({"name": ["Anna", "Ben"], "edition": "masters-2001", "fixed_rounds": "on"}, "Fixed rounds"),
        ({"name": ["Anna", "Ben"], "only": "even", "phases": "6"}, "from 1 to 5"),
        ({"name": ["Anna", "Ben"], "points-wild": "0"}, "from 1 to 100 points"),
    ],
)
def test_a_game_that_cannot_be_is_refused_and_leaves_nothing(client, store, fields, words):
    assert words in client.send("/_/games", **fields).json["message"]
    assert (store.games.count(), store.players.names()) == (0, {})


def test_variants_reach_the_rules(client):
    rules = Table(client, "Anna", "Ben", only="odd", phases=3, floating="on", fixed_rounds="on").game.rules
    assert (rules.only, rules.track, rules.floating, rules.fixed_rounds) == (Only.ODD, (1, 3, 5), True, True)


def test_house_rules_and_our_own_lists_reach_the_rules(client):
    fields = {"points-wild": 50, "points-low": "", "runs_wrap": "on", "any_order": "on"}
    table = Table(client, "Anna", "Ben", list="ready-made/surprise", **fields)
    rules = table.game.rules
    assert (rules.edition.points.wild, rules.edition.points.low) == (50, 5)
    assert (rules.edition.runs_wrap, rules.edition.free_order) == (True, True)
    assert (rules.own_list.name, [phase.size for phase in rules.phase_list[::9]]) == ("Surprise us", [5, 9])
    assert Table(client, "Anna", "Ben", list="ready-made/short").game.rules.goal == 5
    assert client.get("/phase-lists?like=ready-made/hard").status_code == 200


def test_names_stay_text(client):
    table = Table(client, "<b>Zoë</b>", "'\"%(x)s{{7*7}}", phases=1)
    pages = [table.page(), table.page("/players"), Drafting(table).show("W").html]
    table.play(**{"<b>Zoë</b>": "out", "'\"%(x)s{{7*7}}": 5})
    for page in [*pages, table.page(), client.get("/home").text, client.get("/new").text]:
        assert "&lt;b&gt;Zoë" in page
        assert "<b>Zoë" not in page


def test_the_scoreboard_is_the_home_screen_until_there_are_several_games(client):
    first = Table(client, "Anna", "Ben")
    assert client.get("/", follow_redirects=True).request.path == f"{first.url}/board"
    second = Table(client, "Clara", "Dirk")
    assert client.get("/").location == "/home"
    client.post("/_/device", data={"player": second.player("Dirk")})
    assert client.get("/", follow_redirects=True).request.path == f"{second.url}/board"


def test_a_rematch_asked_for_twice_is_one_game_with_the_same_rules_and_the_next_dealer(client, store):
    table = Table(client, "Anna", "Ben", phases=1, edition="mattel-2021")
    table.play(Anna="out", Ben=5)
    (url,) = {client.send(f"/_{table.url}/rematch").json["next"] for _ in range(2)}
    assert "Ben deals, Anna starts" in client.get(url).text
    assert store.games.get(2).setup["rules"] == store.games.get(1).setup["rules"]


def test_masters_players_declare_any_open_phase(client):
    table = Table(client, "Anna", "Ben", edition="masters-2001")
    assert "Still to choose a phase: Anna and Ben" in table.page()
    assert "Choose phase" in Drafting(table).text("Anna")
    for name, phase in (("Anna", 7), ("Ben", 2)):
        client.send(f"/_{table.hand_url(name)}/phase", phase=phase)
    table.play(Anna="out", Ben=5)
    assert [player.done for player in table.game.players] == [(7,), (2,)]
    assert "already completed" in client.send(f"/_{table.hand_url('Anna')}/phase", phase=7).json["message"]


def test_an_own_list_is_judged_saved_and_kept_by_its_games(client, store):
    assert "11 cards" in client.send("/_/phase-lists", name="Ours", phase=["set5+run6"]).json["message"]
    client.send("/_/phase-lists", name="Ours", phase=["even4+colour-run4", "set2"])
    assert "already a list" in client.send("/_/phase-lists", name="ours", phase=["set3"]).json["message"]
    table = Table(client, "Anna", "Ben", list="Ours")
    client.send("/_/phase-lists/delete", was="Ours")
    assert store.phase_lists.all() == {}
    assert "4 even cards + one-colour run of 4" in table.page()
    assert "at most 2" in table.enter("Ben", "1 2 3").json["message"]
