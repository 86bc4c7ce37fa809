import csv
import io
import random
import zipfile
from datetime import date
from itertools import accumulate
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import Query, RuleError, read_sheet
from scorer.sheets import Sheet, headings
from tests.scorer.sheets.test_rounds import outcome, refusal
from webapp.messages import say

PADS = Path(__file__).with_name("pads")
FAULTS = Path(__file__).with_name("faults")
THREE = [("Ann", 20, 3), ("Bob", 95, 2), ("Cy", 125, 2)]
TWO = [("Ann", 0, 1), ("Bob", 60, 0)]
KNOWN = {
    "column-per-player.csv": THREE,
    "column-per-player-de.csv": THREE,
    "points-slash-phase.csv": THREE,
    "score-and-phase-columns.csv": THREE,
    "row-per-player.csv": THREE,
    "heading-score.csv": TWO,
    "heading-hand.csv": TWO,
    "completed-true-false.csv": TWO,
    "phase-tells-laid.csv": [("Ann", 0, 2), ("Bob", 65, 1)],
}
KEPT = {
    "no round column": "Ann,Bob,Cy|0,15,110|20,0,5|0,80,10",
    "totals with no label": "Ann,Bob,Cy|---,---,---|0,15,110|20,0,5|0,80,10|-,-,-|20,95,125",
    "totals first": ",Ann,Bob,Cy|Total,20,95,125|Round 1,0,15,110|Round 2,20,0,5|Round 3,0,80,10",
    "subtotals": "#,Ann,Bob,Cy|1.,0,15,110|2.,20,0,5|,20,15,115|3.,0,80,10|Σ,20,95,125|Place,1,2,3",
    "running totals": "Round,Ann,Bob,Cy|1,0,15,110|2,20,15,115|3,20,95,125",
    "newest first": "Manche,Ann,Bob,Cy|3,0,80,10|2,20,0,5|1,0,15,110",
    "a title in the corner": "Phase 10,Ann,Bob,Cy|1,-,15,110|2,20,out,5|3,–,80,10",
    "Player in the corner": "Player,Ann,Bob,Cy|1st,0,15,110|2nd,20,0,5|3rd,0,80,10",
    "unused lines": "Rd,Ann,Bob,Cy,Player 4,Notes|1,0,15,110|2,20,0,5,,at 9|3,0,80,10|4|5,0,0,0"
    "|Total,20,95,125,",
    "phases in brackets": "Ann,Bob,Cy|0 (1),15 (1),110 (1)|20 (2),0 (2),5 (1)|0 (3),80 (3),10 (2)",
    "a phase beside each": "Ann,Phase,Bob,Phase,Cy,Phase|0,1,15,1,110,1|20,2,0,2,5,1|0,3,80,3,10,2",
    "two header rows": ",Ann,,Bob,,Cy|Round,Score,Total,Score,Total,Score,Total|1,0,0,15,15,110,110"
    "|2,20,20,0,15,5,115|3,0,20,80,95,10,125",
    "a total beside each": "Ann,Ann total,Bob,Bob total,Cy,Time|0,0,15,15,110,10|20,20,0,15,5,12"
    "|0,20,80,95,10,9",
    "the field first": "Punkte (Ann),Punkte (Bob),Punkte (Cy),Minuten|0,15,110,9|20,0,5,12|0,80,10,7",
    "bare rounds across": ",1,2,3,Summe,Platz|Ann,0,20,0,20,1|Bob,15,0,80,95,2|Cy,110,5,10,125,3",
    "phases across": "Name,R1,R1 phase,R2,R2 phase,R3,R3 phase|Ann,0,1,20,2,0,3|Bob,15,1,0,2,80,3"
    "|Cy,110,1,5,1,10,2",
    "a row of phases": ",1,2,3|Ann,0,20,0|Phase,1,2,3|Bob,15,0,80|Phase,1,2,3|Cy,110,5,10|Phase,1,1,2",
    "hands with no round": "Player name,Penalty points|Ann,0|Bob,15|Cy,110|Ann,20|Bob,0|Cy,5"
    "|Ann,0|Bob,80|Cy,10",
    "hands and totals": "Round no.,Who,Score,Total|1,Ann,0|,Bob,15|,Cy,110|2,Ann,20|,Bob,0|,Cy,5"
    "|3,Ann,0|,Bob,80|,Cy,10|Total,Ann,20|,Bob,95|,Cy,125",
}
OPEN = "Round,Ann,Bob|1,0,60|2,55,0|3,0,50"


def typed(pad):
    return pad.replace("|", "\n").encode()


def standings(sheet, **options):
    return [(player.name, player.total, player.completed) for player in read_sheet(sheet, **options).players]


def workbook(**tabs):
    book = openpyxl.Workbook()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def cells(sheet):
    return list(csv.reader(sheet.decode().replace(";", ",").splitlines()))


def saved(rows, delimiter, encoding):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


SHEETS = {name: ((PADS / name).read_bytes(), answer) for name, answer in KNOWN.items()}
SHEETS |= {name: (typed(pad), THREE) for name, pad in KEPT.items()}


@pytest.mark.parametrize("name", SHEETS)
def test_a_pad_gives_its_answer_however_it_was_saved(name):
    sheet, answer = SHEETS[name]
    framed = [["Game night", "Friday"], [], *(["", *row] for row in cells(sheet)), [], ["Played at Oma’s"]]
    for file in (
        sheet,
        saved(framed, ";", "utf-8-sig"),
        saved(cells(sheet), "\t", "utf-16"),
        workbook(a=framed),
    ):
        assert standings(file) == answer


@pytest.mark.parametrize(
    ("pad", "says"),
    [
        ("Round,Player,Laid|1,Ann,yes", "Row 1: The column “points” is missing"),
        ("Game night|Round,Person,Score|1,Ann,0|1,Bob,5", "Row 2: The column “player” is missing"),
        ("Round,Player,Foo,Bar|1,Ann,0,5|1,Bob,5,0", "Row 1: The column “points” is missing"),
        ("Total,R1,R2|10,0,10|5,5,0", "Row 1: The column “player” is missing"),
        ("Round,Ann,Bob", "The sheet holds no game"),
        ("Round,Ann,Bob|1,0,5|2,10,0|Total,10,15", "Row 4: The total of Bob is given as 15"),
        ("Name,Total,R1,R2|Ann,5,0,10|Bob,5,5,0", "Row 2: The total of Ann is given as 5"),
        ("Round,Ann,Bob,Cy|1,0/1,5/1,25-Jan|2,0/2,5/2,15-Feb", "Row 2: “25-Jan” is no score"),
        ("Round,Ann,Bob,Cy|1,0,5,5|2,,0,5", "Row 3: There is no entry for Ann"),
        ("Round,Ann,Bob|1,0,5|3,5,0", "Row 3: Round 2 is missing"),
        ("Round,Ann,Bob|1,0,5|2,5,0,10", "Row 3: There are more cells than columns"),
        ("Round,Ann,Bob,Ann|1,0,5,5", "Row 1: "),
        ("Round,Ann,Bob|1,0/1,5/1|2,0/2,5/1", "Row 3: Bob is on phase 2 here, not on 1"),
        ("Name,1,2|Ann,0,10|Bob,5,5", "Row 2, round 2: Nobody"),
        ("Name,1,2|Ann,0,0|Bob,5,60", "Row 3, round 2: The hand (60 points) does not tell"),
    ],
)
def test_a_refusal_names_the_row_and_what_is_wrong(pad, says):
    assert say(refusal(typed(pad))).startswith(says)


def test_a_first_choice_of_heading_outranks_a_second():
    sheet = "Game,Round,Hand,Player,Score,Points|7,1,out,Ann,100,0|7,1,W W 10,Bob,40,110"
    assert standings(typed(sheet)) == [("Ann", 0, 1), ("Bob", 110, 0)]


@pytest.mark.parametrize(
    ("choices", "completed"), [((0, 1, 0), [2, 3]), ((1, 0, 1), [3, 1]), ((0, 2), [2, 2])]
)
def test_each_open_hand_is_asked_about_until_the_table_says_that_none_was_laid(choices, completed):
    answers = {}
    for row, choice in enumerate(choices, 2):
        with pytest.raises(Query) as asked:
            read_sheet(typed(OPEN), answers=answers)
        assert asked.value.reason.values["row"] == row
        answers |= asked.value.choices[choice][1]
    assert [done for *_, done in standings(typed(OPEN), answers=answers)] == completed


def test_a_cell_can_say_who_laid():
    assert standings(typed("Ann,Bob|0,60 ✓|55/no,0|0,70/3/ja")) == [("Ann", 55, 2), ("Bob", 130, 3)]


def test_in_free_order_only_a_phase_that_comes_again_tells():
    pad, masters = "Ann,Bob|0/1,60/1|0/2,5/4", {"edition": "masters-2001"}
    assert standings(typed(f"{pad}|0/3,5/1"), **masters)[1] == ("Bob", 70, 2)
    with pytest.raises(Query):
        read_sheet(typed(pad), **masters)


def test_a_workbook_with_several_games_asks_which():
    book = workbook(
        May=cells(typed(KEPT["no round column"])), Notes=[["Oma cheats"]], June=[["A", "B"], [0, 5]]
    )
    assert say(refusal(book)).endswith("These hold a game: May, June.")
    assert standings(book, answers={"tab": "May"}) == THREE


def test_a_workbook_that_cannot_be_trusted_is_refused():
    book = workbook(a=[["Ann", "Bob"], ["0/1", "5/1"], ["0/2", date(2026, 2, 25)]])
    assert say(refusal(book)).startswith("Row 3: “2026-02-25")
    assert refusal(book[:-99]).code == "sheet-workbook"
    with zipfile.ZipFile(file := io.BytesIO(book), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", " " * 5_000_000)
    with pytest.raises(RuleError, match="sheet-too-large"):
        read_sheet(file.getvalue())


WORDS = [
    "",
    "0",
    "1",
    "2",
    "60",
    "5/0",
    "²",
    "Ann",
    "ann",
    "Total",
    "Phase",
    "Score",
    "Round",
    "Name",
    "R1",
    "#",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    st.sampled_from(list(SHEETS)),
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), st.sampled_from(WORDS)), max_size=6),
)
def test_any_changed_cells_give_a_game_or_a_clear_error(name, changes):
    rows = cells(SHEETS[name][0])
    for row, column, word in changes:
        own = rows[row % len(rows)]
        own[column % len(own)] = word
    assert outcome(saved(rows, ",", "utf-8"))


def notes(data, **answers):
    sheet = Sheet(data, answers)
    sheet.games()
    return [say(note) for note in sheet.notes()]


@pytest.mark.parametrize(
    ("file", "answer"),
    [
        ("initials-as-headings.csv", [("Ann", 20, 3), ("NR", 165, 2), ("Cy", 120, 2)]),
        ("cyrillic-1251.csv", [("Ольга", 20, 3), ("Дмитрий", 135, 2), ("Наталья", 125, 2)]),
        ("polish-1250.csv", [("Łukasz", 20, 3), ("Małgorzata", 135, 2), ("Paweł", 125, 2)]),
        ("mac-roman.csv", [("Jürgen", 20, 3), ("Zoë", 135, 2), ("Bärbel", 125, 2)]),
        ("phase-grid.csv", [("Ann", 20, 3), ("Bob", 135, 2), ("Cy", 125, 2)]),
        ("final-scores.csv", [("Ann", 185, 10), ("Bob", 340, 8), ("Cy", 410, 7)]),
        ("list-of-25.csv", TWO),
    ],
)
def test_an_awkward_file_gives_its_answer(file, answer):
    assert standings(FAULTS / file) == answer


def test_a_blank_beside_a_zero_is_a_missing_hand():
    assert say(refusal((FAULTS / "missing-hand-beside-zero.csv").read_bytes())).startswith(
        "Row 3: There is no entry for Ann"
    )


def test_all_that_is_left_out_is_noted():
    pad = "Friday|Round,Dealer,Ann,Bob|1,Ann,0,5|,,0,5|2,Bob,5,0|3,Ann,0,0|Total,,5,5|Oma cheats"
    assert notes(typed(pad)) == [
        "Row 1 (“Friday”) is left out: it comes before the table.",
        "Row 4 (“0, 5”) is left out: it adds up other cells.",
        "Row 6 (“3, Ann, 0, 0”) is left out: nobody has a point in it.",
        "Row 8 (“Oma cheats”) is left out: it holds no scores.",
        "Column 2 (“Dealer”) is left out: it holds no scores.",
    ]
    assert notes(typed("Name,Age,1,2|Ann,70,0,5|Bob,9,5,0")) == [
        "Column 2 (“Age, 70, 9”) is left out: it holds no scores."
    ]
    assert notes(SHEETS["column-per-player.csv"][0]) == []


@pytest.mark.parametrize(
    ("sheet", "winners"),
    [
        ("Name,Total|Ann,185|Bob,90", [["Bob"]]),
        ("Name,Score,Phases|Ann,185,10|Bob,90,9", [["Ann"]]),
        ("Name,Score,Phase,Winner|Ann,185,10,|Bob,90,9,x", [["Bob"]]),
        ("Platz,Name,Punkte|1.,Ann,185|2.,Bob,90|,Summe,275", [["Ann"]]),
        ("Ann,Bob,Cy|90,90,200", [["Ann", "Bob"]]),
        (",Ann,Bob|Total,185,90|Phase,10,9", [["Ann"]]),
        ("Game,Ann,Bob,Cy|1,185,90,|2,100,300,200|Total,285,390,200", [["Bob"], ["Ann"]]),
        ("Datum,Ann,Bob,Sieger|2.11.2025,185,90,Ann & Bob|9.11.2025,50,90,", [["Ann", "Bob"], ["Ann"]]),
        ("Date,Game,Ann,Bob|2025-01-01,Uno,5,90|2025-01-01,Phase 10,95,90", [["Bob"]]),
        ("Date,Player,Score|1 Feb 2025,Ann,50|,Bob,90|8 Feb 2025,Cy,90|,Bob,55", [["Ann"], ["Bob"]]),
    ],
)
def test_a_named_winner_stands_and_else_the_phases_and_the_lowest_total_decide(sheet, winners):
    assert [[one.name for one in found.game.winners] for found in Sheet(typed(sheet)).games()] == winners


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        ("Ann,Bob,Cy|,15,110|20,,5", "Row 2: Nobody has 0 points. Is each row a round or a whole game?"),
        ("Date,Ann,Bob|2025-01-05,185,90|2025-01-06,0,90", "Row 2: Nobody has 0 points."),
        ("Round,Ann,Bob,Sum|1,0,15,15", "Is “Sum” a player"),
        ("Date,Ann,Bob|01/02/2024,50,90", "Row 2: Does “01/02/2024” begin with the day"),
        ("Date,Ann,Bob|March,50,90", "Row 2: “March” is not a date"),
        ("Date,Ann,Bob|2999-01-01,50,90", "Row 2: The date 2999-01-01 lies in the future"),
        ("Ann,Bob,Winner|50,90,Cy", "Row 2: The winner “Cy” is not among"),
        ("Game,Ann,Bob|1,50,90|2,90,50", "The sheet holds 2 games"),
        ("Round,Ann,,Cy|1,0,5,10", "Row 2: “5” belongs to no player"),
        ("Ann,Bob|0,5|Bob,Ann|0,10", "Row 3: “Bob” is no score"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_cause(sheet, says):
    assert say(refusal(typed(sheet))).startswith(says)


def test_one_clear_date_tells_the_order_of_all():
    games = Sheet(typed("Date,Ann,Bob|01/02/2024,50,90|01/13/2024,90,50|45970,90,55")).games()
    assert [date.fromtimestamp(one.origin.began).day for one in games] == [2, 13, 9]


HEADING_WORDS = sorted({*headings._RANKED, "total", "sum", "summe", "σ", "out", "aus", "yes", "r1"})


def random_pad(rng):
    """A game's standings, and its pad in any of the layouts."""
    names = [word.title() for word in rng.sample(HEADING_WORDS, rng.randint(1, 2))] + ["Ann", "Bob", "Cy"]
    names = names[: rng.randint(2, 5)]
    rng.shuffle(names)
    rounds = [[rng.choice((5, 10, 15, 20, 25, 110, 120)) for _ in names] for _ in range(rng.randint(1, 4))]
    for points in rounds:
        points[rng.randrange(len(names))] = 0
    columns = list(zip(*rounds, strict=True))
    answer = [
        (name, sum(own), sum(one < 50 for one in own)) for name, own in zip(names, columns, strict=True)
    ]
    layout = rng.choice(("pad", "bare", "running", "turned", "hands"))
    if layout == "hands":
        hands = ([at, *pair] for at, own in enumerate(rounds, 1) for pair in zip(names, own, strict=True))
        return answer, [["Round", "Player", "Points"], *hands]
    if layout == "running":
        rounds = list(zip(*map(accumulate, columns), strict=True))
    rows = [
        [rng.choice(("Round", "", "Nr")), *names],
        *([f"Round {at}" if layout == "turned" else at, *own] for at, own in enumerate(rounds, 1)),
    ]
    if layout == "running" or (rounds[1:] and rng.random() < 0.5):
        rows.append(["Total", *(total for _, total, _ in answer)])
    if layout == "turned":
        return answer, list(zip(*[["Name", *names], *rows[1:]], strict=True))
    return answer, [row[1:] for row in rows] if layout == "bare" else rows


@pytest.mark.slow
def test_a_random_pad_with_heading_words_for_names_is_read_whole_or_gets_a_question():
    rng, asked = random.Random(23), 0
    for _ in range(500):
        answer, rows = random_pad(rng)
        try:
            assert standings(saved(rows, rng.choice(",;\t"), "utf-8")) == answer, rows
        except Query:
            asked += 1
        except RuleError as error:
            pytest.fail(f"{rows}: {say(error.reason)}")
    assert asked < 10
