"""Sheets with a row for each hand: their rounds, who laid, and exports."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import RuleError
from scorer.sheets import MAX_SHEET_BYTES, MAX_SHEET_ROWS, read_sheet, write_sheet
from scorer.tenphase import Only, Rules, Status, admit, start
from tests.scorer.tenphase.playing import BEN, TEN, each, hand, new, play
from tests.scorer.tenphase.random_games import histories
from webapp.messages import say

HEADER = "round,player,cards,points,laid,phase,event\n"
CLEAN = """round,player,cards,points,laid,phase
1,Zoë,out,,,
1,Ben,W 9,,,
2,Zoë,12,,,
2,Ben,,60,no,
1,Cy,4,,,
2,Cy,out,,,
"""
SAVED = {
    "semicolons": CLEAN.replace(",", ";").encode(),
    "excel hint": ("sep=;\r\n" + CLEAN.replace(",", ";")).encode(),
    "tabs in utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r").encode(),
    "capitals": CLEAN.upper()
    .replace("1,ZOË", "1,Zoë")
    .replace("1,BEN", "1,Ben")
    .replace("1,CY", "1,Cy")
    .encode(),
    "spaces": CLEAN.replace(",", " ,\xa0").encode(),
    "spaces round quotes": CLEAN.replace("W 9", ' "W, 9" ').encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,,,,\n").encode(),
    "endless empty rows": (CLEAN + ",,,,,\r\n" * 100_000).encode(),
    "title": f"Game night; Friday, at Oma’s\n\n{CLEAN}".encode(),
    "copied from a chat": f"```csv\n{CLEAN}```\n".encode(),
    "margin and notes": "".join(f",{line},note\n" for line in CLEAN.splitlines()).encode(),
    "decimals": CLEAN.replace("60", "60.0").replace("12", "12.0").replace("\n2", "\n2.00E+00").encode(),
    "short rows": CLEAN.replace(",,,\n", "\n").encode(),
    "round written once": CLEAN.replace("1,Ben", ",Ben").replace("2,Ben", ",Ben").encode(),
    "sorted by player": "\n".join(CLEAN.splitlines()[row] for row in (0, 3, 1, 4, 2, 6, 5)).encode(),
    "german": CLEAN.replace("round,player,cards", "Runde,Spieler,Karten").replace("no", "FALSCH").encode(),
    "full stops": CLEAN.replace("out", "Out.").replace("W 9", "W 9.").encode(),
    "wide letters": CLEAN.replace("out", "\uff4f\uff55\uff54").encode(),
    "loose accent": CLEAN.replace("2,Zoë", "2,Zoe\u0308").encode(),
}


def refusal(data):
    with pytest.raises(RuleError) as caught:
        read_sheet(data if isinstance(data, bytes) else data.encode())
    return caught.value.reason


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_reads_alike_however_it_was_saved(way):
    game = read_sheet(SAVED[way])
    assert [(player.name, player.total, player.completed) for player in game.players] == [
        ("Zoë", 10, 2),
        ("Ben", 90, 1),
        ("Cy", 5, 2),
    ]


@pytest.mark.parametrize(
    ("rows", "row", "code"),
    [
        ("1,Ben,R13", 3, "unknown-card"),
        ("1,Ben,,ten", 3, "sheet-number"),
        ("1,Ben,,1.000", 3, "sheet-number"),
        ("1,Ben,,-5", 3, "sheet-number"),
        ("1,Ben,,60,perhaps", 3, "sheet-yes-no"),
        ("1,Ben,4,7", 3, "sheet-points-differ"),
        ("1,Ben,4,,,,,7", 3, "sheet-extra-cell"),
        ("1,Ben,4,,,3", 3, "sheet-phase"),
        ("1,Ben,4,,,,dance", 3, "sheet-event"),
        ("1,Ben,4,,,,leave", 3, "sheet-event-with-hand"),
        ('1,Ben,"4\n2,Anna,out', 3, "sheet-quote"),
        ("1,,4", 3, "name-empty"),
        (f"1,{'n' * 41},4", 3, "name-too-long"),
        ("1,Ben,4\n\n1,ben,5", 5, "sheet-hand-twice"),
        ("1,Ben,4\n2,Anna,out\n2,Benn,4", 5, "sheet-stranger"),
        ("1,Ben,4\n2,Anna,out", 4, "hands-missing"),
        ("1,Ben,4\n3,Anna,out", 4, "sheet-round-missing"),
        ("1,Ben,4\n1,,,,,,open\n2,Anna,out", 5, "sheet-round-missing"),
        ("1,Ben,4\n999999999,Anna,out", 4, "too-many-rounds"),
        ("1,Ben,4\nrule,stak,5", 4, "sheet-rule"),
        ("1,Ben,4\nrule,version,2", 4, "data-newer"),
        ("\n".join(f"1,P{n},4" for n in range(12)), 14, "too-many-players"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_row_and_the_cause(rows, row, code):
    reason = refusal(f"{HEADER}1,Anna,out\n{rows}\n")
    assert (reason.values["row"], reason.values["cause"].code) == (row, code)
    assert say(reason).startswith(f"Row {row}: ")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "sheet-empty"),
        (HEADER, "sheet-empty"),
        ("1,Anna,out\n1,Ben,4", "sheet-no-header"),
        (b"PK\x03\x04...", "sheet-workbook"),
        (CLEAN.encode("utf-16")[:-1], "sheet-not-text"),
        (f"{HEADER}1,Anna,out", "too-few-players"),
        pytest.param(b" " * (MAX_SHEET_BYTES + 1), "sheet-too-large", id="large"),
        pytest.param(HEADER + "1,Anna,out\n" * MAX_SHEET_ROWS, "sheet-too-long", id="long"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused(data, code):
    assert refusal(data).code == code


def test_a_cell_with_more_than_out_is_quoted_whole():
    assert say(refusal(f"{HEADER}1,Anna,out first\n1,Ben,4")) == "Row 2: “out first” is not a card."


def test_stating_laid_overrides_an_impossible_count():
    game = read_sheet(f"{HEADER}1,Anna,out\n1,Ben,1 2 3 4 5 6 7,,yes\n".encode())
    assert (each(game, "completed"), game.questions) == ([1, 1], ())


def test_a_written_sheet_can_join_leave_and_stop():
    rows = "1,Anna,out\n1,Ben,low high\n2,Cy,,40,,3,join\n2,Ben,,,,,leave\n2,Anna,4\n2,Cy,out\n,,,,,,stop"
    game = read_sheet(f"{HEADER}{rows}".encode())
    assert (each(game, "total"), each(game, "completed")) == ([5, 15, 40], [2, 1, 3])
    assert (game.status, each(game, "left")) == (Status.FINISHED, [None, 2, None])


def test_a_rule_line_with_a_colon_is_not_taken_for_a_title():
    assert read_sheet(f"Rule:,edition,dix-marches\n{CLEAN}".encode()).rules.edition.id == "dix-marches"


def test_chosen_options_outrank_the_sheets_own():
    game = read_sheet(f"rule,only,odd\nRule,Phases,2\n{CLEAN}".encode(), phases=4)
    assert (game.rules.only, game.rules.phases) == (Only.ODD, 4)


def test_names_round_trip_and_stay_text_in_a_spreadsheet():
    names = ['Zoë, "Z"', "=1+1", "@SUM(1)", "+1", "-1", "007"]
    sheet = write_sheet(start(Rules(), names))
    cells = [cell for row in csv.reader(io.StringIO(sheet.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "00"))]
    assert each(read_sheet(sheet), "name") == names


def test_an_export_asks_to_be_taken_as_entered_only_where_an_edit_left_questions():
    game = play(new(2), ("out", TEN), ("out", "1 2 3 4"))
    assert b"as-entered" not in write_sheet(game)
    assert b"as-entered" in write_sheet(admit(game, hand(1, BEN, "1")))


def outcome(data):
    try:
        return read_sheet(data).status
    except RuleError as error:
        assert error.reason.code not in say(error.reason)
        return say(error.reason)


seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
WORDS = ["", "0", "1", "2", "11", "60", "out", "yes", "no", "W", "join", "leave", "open", "seat", '"', "rule"]


@seeded
@given(st.binary() | st.text().map(lambda text: (HEADER + text).encode()))
def test_any_bytes_give_a_game_or_a_clear_error(data):
    assert outcome(data)


@pytest.mark.slow
@seeded
@given(
    st.sampled_from([("masters-2001", "own-list"), ("mattel-2018", "fixed"), ("dix-marches", "places")]),
    st.lists(st.tuples(st.integers(0, 60), st.integers(0, 7), st.sampled_from(WORDS)), max_size=4),
    st.booleans(),
)
def test_any_changed_cells_give_a_game_or_a_clear_error(case, changes, as_entered):
    text = write_sheet(histories(*case)[0][-1]).decode("utf-8-sig") + "rule,as-entered,yes\n" * as_entered
    rows = [line.split(",") for line in text.splitlines()]
    for row, column, word in changes:
        cells = rows[row % len(rows)]
        cells[column % len(cells)] = word
    assert outcome("\n".join(map(",".join, rows)).encode())


def sheet(ann, bob, heading="Completed"):
    """Ann goes out in each round, and Bob has 60 points, which do not tell whether he laid."""
    cells = enumerate(zip(ann.split(","), bob.split(","), strict=True), 1)
    rows = "".join(f"{number},Ann,0,{hers}\n{number},Bob,60,{his}\n" for number, (hers, his) in cells)
    return f"Round,Player,Points,{heading}\n{rows}".encode()


def cause(data):
    with pytest.raises(RuleError) as caught:
        read_sheet(data)
    return caught.value.reason.values["row"], caught.value.reason.values["cause"].code


def test_a_row_that_says_no_does_not_advance_whatever_its_points():
    game = read_sheet(b"Round,Player,Points,Completed\n1,Ann,0,yes\n1,Bob,45,no\n")
    assert (each(game, "total"), each(game, "completed")) == ([0, 45], [1, 0])


@pytest.mark.parametrize(
    ("ann", "bob"),
    [("yes,yes,yes", "yes,yes,no"), ("TRUE,,", "TRUE,FALSE,TRUE"), ("1,1,1", "1,1,0"), ("1,2,3", "0,1,2")],
)
@pytest.mark.parametrize("heading", ["Completed", "Phase completed?", "Geschafft"])
def test_the_column_may_say_yes_and_no_or_count_the_phases(ann, bob, heading):
    assert each(read_sheet(sheet(ann, bob, heading)), "completed") == [3, 2]


@pytest.mark.parametrize(
    ("data", "refusal"),
    [
        (sheet("1,2", "1,1"), (5, "laid-unknown")),
        (sheet("1,2", "no,2"), (5, "laid-unknown")),
        (sheet("yes", "maybe"), (3, "sheet-yes-no")),
        (sheet("no", "no"), (2, "out-not-laid")),
        (b"round,player,points,laid,completed\n1,Ann,0,,\n1,Bob,60,yes,no", (3, "sheet-laid-differs")),
    ],
)
def test_what_the_column_leaves_open_or_contradicts_is_questioned(data, refusal):
    assert cause(data) == refusal
