"""What the scoreboard tells, through the app's routes."""

import html
import re
from itertools import pairwise
from xml.etree import ElementTree

from scorer.games import MAX_PLAYERS
from tests.webapp.views.tenphase.playing import Table
from webapp.views.emblems import deal_emblems
from webapp.views.tenphase import chart


def colours(page):
    return {name: style for style, name in re.findall(r'--bright: (#\w+)[^>]* data-player="(.*?)"', page)}


def spoken(table):
    return " ".join(map(html.unescape, re.findall(r'data-(?:result|outlook)="(.*?)"', table.page()))).strip()


def test_a_child_is_shown_and_told_their_own_phase(client):
    table = Table(client, "Anna", "Ben", "Clara", handicap=["", "list:ready-made/children", "ahead:2"])
    assert spoken(table).endswith(
        "Anna needs: set of 3 and set of 3. Ben needs: pair and pair. Clara needs: set of 4 and run of 4."
    )
    board, own = table.page(), table.page(f"/players/{table.player('Ben')}")
    assert [board.count(words) for words in (">pair + pair<", "Easier list", "Head start")] == [1, 1, 1]
    assert "pair + pair" in own and "easier list “For children”" in own


def test_a_player_keeps_a_colour_from_game_to_game_and_shares_it_with_nobody(client):
    first, second = Table(client, "Anna", "Ben", "Clara"), Table(client, "Clara", "Anna", "Ben")
    assert colours(first.page()) == colours(second.page())
    assert len(set(colours(first.page()).values())) == 3
    assert len(set(deal_emblems(range(1, 200, 12)[:MAX_PLAYERS]).values())) == MAX_PLAYERS


def test_the_voice_has_the_result_the_dealer_and_who_needs_what(client):
    table = Table(client, "Anna", "Ben", "Clara", phases=2)
    assert (
        spoken(table) == "Round 1. Anna deals, Ben starts. Anna, Ben, and Clara need: set of 3 and set of 3."
    )
    table.play(Ben="out")
    assert spoken(table) == ""
    table.play(Anna=200, Clara=5)
    assert spoken(table) == (
        "Anna, 200 points. Ben went out. Clara, 5 points. Ben takes the lead. "
        "Round 2. Ben deals, Clara starts. "
        "Anna needs: set of 3 and set of 3. Ben and Clara need: set of 3 and run of 4. "
        "On the last phase: Ben and Clara."
    )
    table.play(Ben="out", Anna=5, Clara=200)
    assert spoken(table) == "Ben wins! Ben was the first to lay the last phase."


def test_the_picture_keeps_names_as_text_and_the_race_keeps_its_emblems_apart(client):
    names = ['<b>&"Z', *(f"Player {number}" for number in range(1, MAX_PLAYERS))]
    table = Table(client, *names, phases=1)
    table.play(**{names[0]: "out"}, **dict.fromkeys(names[1:], 200))
    drawing = ElementTree.fromstring(client.get(f"/_{table.url}/picture.svg").data)
    assert {'<b>&"Z wins!', *names} <= set(drawing.itertext())
    heights = sorted(one.emblem[1] for one in chart.race(table.game).series)
    assert heights[0] > 0 and heights[-1] < chart.HEIGHT
    assert min(below - above for above, below in pairwise(heights)) > 20


def test_only_a_player_of_the_game_has_a_game_so_far(client):
    table = Table(client, "Anna", "Ben")
    assert "No round has been scored yet." in table.page(f"/players/{table.player('Ben')}")
    assert client.get(f"{table.url}/players/99").status_code == 404
