import html
import re

import pytest

from scorer.rulings.book import LANGUAGES, book
from tests.pictures import picture_of
from tests.webapp.views.numstop import tables as num_stop
from tests.webapp.views.referee.readings import reading_of, stored_photo
from tests.webapp.views.tenphase.playing import Table


def text_of(client, path, language="en", **query):
    answer = client.get(path, query_string=query, headers={"Accept-Language": language})
    assert answer.status_code == 200
    main = re.search(r"<main>.*</main>", answer.text, re.DOTALL)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())


def test_a_check_uses_the_players_current_phase_and_name(client):
    table = Table(client, "Anna", "Ben")
    table.play(Anna="out", Ben="W 9")
    page = text_of(client, "/check", game=table.id, player=table.player("Ben"), cards="7 7 7 2 2 2")
    assert "These cards make phase 1, but Ben is on phase 2." in page
    assert "as laid" not in page


def test_with_an_easier_list_at_the_table_typed_cards_wait_until_it_is_said_whose_they_are(client):
    question = "can I lay 7 7 4 4 9 9 for phase 1"
    assert "No: these cards do not make phase 1." in text_of(client, "/rules", q=question)
    Table(client, "Anna", "Lotte", handicap=["", "list:ready-made/children"])
    page = text_of(client, "/rules", q=question)
    assert ("No: " in page, "Judge these cards" in page) == (False, True)


def test_the_cheat_sheet_has_a_childs_easier_list(client):
    table = Table(client, "Anna", "Lotte", handicap=["", "list:ready-made/children"])
    sheet = text_of(client, "/cheat-sheet", game=table.id)
    assert "Lotte: 1. pair + pair 2. " in sheet
    assert "Anna" not in sheet


def test_only_a_check_of_the_players_own_phase_can_mark_them_as_laid(client):
    table = Table(client, "Anna", "Ben")
    ben = {"game": table.id, "player": table.player("Ben")}
    assert "Mark Ben as laid" in text_of(client, "/check", cards="7 7 7 2 2 2", **ben)
    other_phase = text_of(client, "/check", cards="1 2 3 4 5 6 7", phase=4, **ben)
    assert "Yes, this is phase 4" in other_phase
    assert "as laid" not in other_phase


def test_the_running_games_edition_applies_until_another_is_chosen(client):
    Table(client, "Anna", "Ben", edition="dix-marches")
    cards = {"phase": 1, "cards": "7 7 7 / W W W"}
    assert "No, this is not phase 1" in text_of(client, "/check", **cards)
    assert "Yes, this is phase 1" in text_of(client, "/check", edition="mattel-2018", **cards)


def test_a_tables_own_list_is_checked_and_printed(client, store):
    store.phase_lists.save("Ours", ["colour-run3+even2", "odd4"])
    table = Table(client, "Anna", "Ben", list="Ours")
    page = text_of(client, "/check", game=table.id, player=table.player("Anna"), cards="R1 R2 W B4 G8")
    assert "You can add a 4 in red or a wild." in page
    assert "4 odd cards" in text_of(client, "/cheat-sheet", game=table.id)


def test_no_verdict_is_given_while_a_doubt_could_change_it(client, store):
    page = text_of(client, "/check", photo=stored_photo(store, "R7 G7 B7 / R6|R9 G9 B9"))
    assert "which card is this?" in page
    assert "this is not" not in page


def test_a_photo_of_too_many_cards_is_judged_once_the_others_are_left_out(client, store):
    photo = stored_photo(store, "R7 G7 B7 R9 G9 B9 / " + "W " * 19)
    assert "That is 25 cards" in text_of(client, "/check", photo=photo)
    assert "Yes, this is phase 1" in text_of(client, "/check", photo=photo, cards="_ " * 6 + "- " * 19)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/check?game=99", 404),
        ("/check?photo=gone", 404),
        ("/check?edition=num-stop", 404),
        ("/check?phase=x", 400),
        ("/check?phase=11", 409),
        ("/check?cards=R13", 409),
        ("/check/add?cards=R13", 409),
        ("/check/add?photo=gone", 404),
        ("/check/add?turn=x", 400),
        ("/rules?edition=uno", 409),
        ("/rules?q=" + "w" * 501, 409),
        ("/rules/no-such-ruling", 404),
    ],
)
def test_a_bad_address_gets_a_message(client, path, status):
    assert client.get(path).status_code == status


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_ruling_has_a_page(client, language):
    for ruling in book(language).rulings.values():
        assert " ".join(ruling.question.split()) in text_of(
            client, f"/rules/{ruling.id}", language, edition="masters-2001"
        )


def test_the_skip_is_shown_step_by_step_with_the_tables_names(client):
    table = Table(client, "Zoë", "<b>Max</b>", "Oma", edition="mattel-2021")
    page = text_of(client, "/rules/skip-placement", game=table.id)
    assert "Mattel 2021 Yours" in page
    assert "Zoë puts the skip in front of Oma." in page
    assert "The skip is on top, so <b>Max</b> must use the draw pile." in page


def test_a_decision_shows_first_for_its_edition_until_it_is_withdrawn(client):
    url, ours = "/_/rules/stock-empty/decision?edition=mattel-2018", "The round ends <now> & 'counts'"
    assert client.send(url, text=ours).status_code == 200
    page = text_of(client, "/rules", q="no cards left to draw")
    assert page.index(ours) < page.index("Usual custom")
    assert ours in text_of(client, "/cheat-sheet")
    assert ours not in text_of(client, "/rules/stock-empty", edition="mattel-2021")
    assert client.send(url, text="x" * 301).status_code == 422
    assert ours in text_of(client, "/rules/stock-empty")
    client.send(url.replace("/decision", "/withdraw"), text=ours)
    assert ours not in text_of(client, "/rules/stock-empty")


def test_a_table_can_overrule_what_its_sheet_states_and_is_not_cited_as_the_publisher(client):
    client.send("/_/rules/wild-no-swap/decision?edition=mattel-2018", text="We swap")
    page = text_of(client, "/rules/wild-no-swap")
    assert "At this table We swap Otherwise No. A laid wild stays" in page
    assert page.index("Otherwise") < page.index("Stated in")
    assert "No: " not in text_of(client, "/rules", q="can I put a 5 on 4 W 6 7")


@pytest.mark.parametrize(
    ("edition", "line"),
    [
        ("mattel-2018", "has no turn"),
        ("mattel-2021", "in front of its target"),
        ("masters-2001", "save one card"),
        ("dix-marches", "Tokens move by rank"),
        ("num-stop", "A Joker adds 20"),
    ],
)
def test_each_edition_has_its_own_cheat_sheet(client, edition, line):
    assert line in text_of(client, "/cheat-sheet", edition=edition)


def test_the_games_variants_go_before_the_printed_rules(client):
    table = Table(client, "Anna", "Ben", floating=1, only="even")
    sheet = text_of(client, "/cheat-sheet", game=table.id)
    assert "you must discard to go out" in sheet
    assert "whether you added your last card" not in sheet
    assert ("run of 7" in sheet, "run of 8" in sheet) == (True, False)
    assert "you must discard to go out" in text_of(client, "/rules/out-without-discard", game=table.id)


def test_a_box_that_we_do_not_know_is_named_as_such(client):
    assert "not one that we know" in text_of(client, "/box", code="other", name="plain", maker="other")
    assert "That is Phase 10 Flip, which this app does not cover" in text_of(client, "/box", name="flip")


def test_a_dispute_follows_the_games_house_rules(client):
    question = "can I put a 1 after 9 10 11 12"
    assert "No: a run does not go on from 12 to 1." in text_of(client, "/rules", q=question)
    Table(client, "Anna", "Ben", runs_wrap=1)
    page = text_of(client, "/rules", q=question)
    assert "Yes: 1 follows 12" in page
    assert page.index("At this table") < page.index("Our reading")


def test_an_answer_stands_under_its_own_question(client):
    page = text_of(client, "/rules", q="do I have to discard to go out")
    assert re.search(r"May I go out without discarding\?[\d ]+Yes. You are out", page)


def test_the_first_screen_offers_a_dozen_quarrels_and_every_ruling_by_its_moment(client):
    common, by_moment = text_of(client, "/rules").split("When did it happen?")
    rulings = [ruling for ruling in book("en").rulings.values() if "mattel-2018" in ruling.answers]
    assert sum(ruling.question in common for ruling in rulings) == 12
    assert all(ruling.question in by_moment for ruling in rulings)


def test_a_game_of_num_stop_gets_its_own_rulings_and_options(client, store):
    game = num_stop.Table(client, store, joker_first=1).id
    assert "A Joker adds 20 and Num-X doubles" in text_of(client, "/rules", q="what is a joker worth")
    sheet = text_of(client, "/cheat-sheet", game=game)
    assert ("20 first, and then double" in sheet, "Double first" in sheet) == (True, False)
    assert "Yes, this is phase 1" in text_of(client, "/check", cards="7 7 7 2 2 2")


def test_the_photo_of_a_hand_that_is_still_in_play_is_judged_but_never_stored(client, store):
    hand = store.photos.add(picture_of(""), (1200, 900), "own-hand", reading_of("R7 G7 B7 R2 G2 B2 R9"), None)
    page = client.get(f"/check?hand=1&photo={hand}").text
    assert "Yes, with these 6 cards" in page
    picture = client.get(re.search(rf'src="([^"]*{hand}[^"]*)"', page)[1])
    assert (picture.data, picture.headers["Cache-Control"]) == (picture_of(""), "no-store")
    client.send(f"/_/photos/{hand}/places/0", card="R1")
    assert (store.photos.usage(), store.lessons.all(), list(store.folder.rglob("*.jpg"))) == ((0, 0), {}, [])
