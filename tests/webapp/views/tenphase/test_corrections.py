import html
import re

import pytest

from tests.webapp.views.tenphase.drafting import Drafting
from tests.webapp.views.tenphase.playing import Table
from webapp.store.statistics import records


@pytest.fixture
def table(client):
    return Table(client, "Anna", "Ben", "Clara")


def press(table, path, label, **typed):
    """Send the form of this page, or of this round, that has a button with this label, as a browser does."""
    page = Drafting(table, path, fix="1").html if isinstance(path, int) else table.page(path)
    for action, form in re.findall(r'<form[^>]* action="([^"]+)"(.*?)</form>', page, re.S):
        if button := next(
            (one for one in re.findall(r"<button.*?</button>", form, re.S) if label in one), None
        ):
            inputs = re.findall(r'<input type="hidden"[^>]*>|<input [^>]*checked>', form)
            pairs = re.findall(r'name="([^"]+)" value="([^"]*)"', " ".join([*inputs, button]))
            fields = {name: html.unescape(value) for name, value in pairs} | typed
            answer = table.client.send(html.unescape(action), **fields)
            while answer.json.get("choices"):
                fields |= answer.json["choices"][-1]["fields"]
                answer = table.client.send(html.unescape(action), **fields)
            assert answer.status_code == 200, answer.json
            return
    pytest.fail(f"{path} has no button {label}")


def fixing(table, number, name):
    return Drafting(table, number, fix="1").pick(name)


def test_a_stray_tap_on_laid_that_decided_the_game_can_be_fixed(client):
    table = Table(client, "Anna", "Ben", phases=2)
    table.play(Anna=105, Ben="out")
    press(table, "/board", "Laid: Ben")
    table.play(Anna="out", Ben=60)
    assert "Ben wins!" in table.page()
    fixing(table, 2, "Ben").press("Not laid", "Ben").save_whatever_is_asked()
    assert (table.totals["Ben"], table.game.current.number) == ((60, 1), 3)
    assert not table.game.rounds[1].line(table.player("Ben")).marked
    fixing(table, 2, "Ben").press("Laid", "Ben").save_whatever_is_asked()
    assert table.totals["Ben"] == (60, 2)


def test_changing_who_laid_keeps_the_cards(table):
    table.play(Anna="out", Ben="W 1-9 R12", Clara=5)
    fixing(table, 1, "Ben").press("Not laid", "Ben").save_whatever_is_asked()
    line = table.game.rounds[0].line(table.player("Ben"))
    assert (line.hand.held.notation, line.laid, table.game.questions) == ("W 1-9 R12", False, ())


def test_a_fix_counts_for_somebody_who_left_and_came_back(table):
    table.play(Anna="out", Ben=150, Clara=5)
    table.client.send(f"/_{table.url}/rounds/2/leave", player=table.player("Ben"))
    press(table, "/players", "Ben comes back")
    table.play(Anna="out", Clara=5)
    fixing(table, 1, "Ben").type("Ben", 15).save_whatever_is_asked()
    assert (table.totals["Ben"], table.game.player(table.player("Ben")).phase) == ((15, 1), 2)


def test_a_latecomer_waits_for_the_next_deal_and_her_start_can_be_fixed(table):
    table.play(Anna="out")
    press(table, "/players", "Add the player", name="Dora", completed=2, total=400)
    assert "Plays from round 2" in table.page()
    table.play(Ben=5, Clara=5)
    table.play(Anna="out", Ben=5, Clara=5, Dora=5)
    press(table, 2, "Save the change", completed=1, total=40)
    assert table.totals["Dora"] == (45, 2)


def test_a_latecomer_who_holds_cards_after_all_is_dealt_in(table):
    press(table, "/players", "Add the player", name="Dora")
    press(table, "/board", "Plays now: Dora")
    table.play(Anna="out", Ben=5, Clara=5, Dora=15)
    assert table.totals["Dora"] == (15, 1)


def test_under_fixed_rounds_the_form_offers_the_phase_of_the_round_and_takes_another(client):
    table = Table(client, "Anna", "Ben", fixed_rounds=1)
    table.play(Anna="out", Ben=150)
    press(table, "/players", "Add the player", name="Cy", completed="", plays="now")
    press(table, "/players", "Add the player", name="Dora", completed=0, plays="now")
    assert [player.phase for player in table.game.players] == [2, 2, 2, 1]


def test_with_floating_no_cards_left_is_taken_from_a_second_player(client):
    table = Table(client, "Anna", "Ben", "Clara", floating=1)
    table.play(Ben="out")
    Drafting(table).pick("Anna").press("No cards left", "Anna").save()
    table.play(Clara=5)
    assert (table.game.rounds[0].out.name, table.totals["Anna"]) == ("Ben", (0, 1))
    assert not any(line.hand.override for line in table.game.rounds[0].lines)


def test_a_round_that_a_fix_leaves_with_nobody_out_can_be_accepted(table):
    table.play(Anna="out", Ben=5, Clara=5)
    fixing(table, 1, "Anna").type("Anna", 10).save_whatever_is_asked()
    assert "Nobody went out" in table.page()
    press(table, 1, "Count it anyway")
    assert (table.game.questions, table.totals["Anna"]) == ((), (10, 1))


def test_a_game_that_is_stopped_before_any_round_counts_in_no_record_and_can_go_on(table):
    table.client.send(f"/_{table.url}/stop")
    assert "nobody wins" in table.page()
    assert (records(table.store), [one.won for one in table.store.games.recent(1)[0].results]) == (
        [],
        [0] * 3,
    )
    press(table, "/board", "Play on after all")
    assert table.game.current.number == 1


def test_each_undo_says_what_it_took_back_and_redo_brings_it_all_again(table):
    press(table, "/board", "Laid: Ben")
    table.play(Anna="out", Ben=60)
    table.enter("Clara", 55, laid=0)
    press(table, "/players", "Add the player", name="Dora")
    before, said = table.game, []
    while table.store.games.get(table.id).last:
        table.undo()
        said += re.findall(r"Taken back: (.*)\. <", table.page())
    assert said == [
        "Dora joins for round 3",
        "closing round 1",
        "55 points (not laid) for Clara in round 1",
        "60 points for Ben in round 1",
        "“Out” for Anna in round 1",
        "“Laid” for Ben in round 1",
    ]
    for _ in said:
        press(table, "/board", "Redo")
    assert (table.game, "Taken back" in table.page()) == (before, False)


def test_every_page_shows_while_somebody_waits_and_after_the_table_stops(table):
    table.play(Anna="out", Ben=5, Clara=5)
    press(table, "/players", "Add the player", name="Dora")
    dora = table.player("Dora")
    pages = [f"{table.url}/{page}" for page in ("board", "sheet", "players")]
    pages += [f"/check?game={table.id}&player={dora}", f"/players/{dora}"]
    assert [table.client.get(page).status_code for page in pages] == [200] * len(pages)
    table.client.send(f"/_{table.url}/stop")
    assert "Dora" not in table.page("/sheet")
