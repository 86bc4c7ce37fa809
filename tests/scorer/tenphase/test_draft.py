"""The round sheet: whose row a showing goes to, what is asked, and what saving enters."""

import json
from dataclasses import asdict
from itertools import count
from random import Random

import pytest

from scorer import Colour, RuleError
from scorer.tenphase import Close, MarkLaid, admit
from scorer.tenphase.draft import Draft, DraftCard, Sheet, Showing, deck_inks
from scorer.tenphase.preview import entries_to_save, preview_of
from scorer.tenphase.submissions import fingerprint
from tests.scorer.tenphase.playing import ANNA, BEN, CLARA, DIRK, codes, enter, hand, new, play, refused

FOUR, SIX = "R1 B2 G3 Y4", "R5 B10 G11 Y12 W S"
TEN = f"{FOUR} {SIX}"
OPEN = enter(new(4), "out", None, None, None)
NUMBERS = count()


def showing(text, **more):
    """`R1|R11` is a 1 that may be an 11, `R1|` may be no card, `|R1` is not counted, and `?` is unknown."""
    name, cards = f"photo-{next(NUMBERS)}", []
    for place, word in enumerate(text.split()):
        card, *others = word.split("|")
        odds = {card: 0.6 if others else 0.99} | {other: 0.39 / len(others) for other in others}
        cards.append(
            DraftCard(f"{name}.{place}", *((None, name, place) if card == "?" else (card, name, place, odds)))
        )
    return Showing(name, cards, name, **more)


def after(*texts, game=OPEN, **options):
    sheet = Sheet(game, 1, Draft(), **options)
    for text in texts:
        sheet.show(showing(text), sheet.draft.turn)
    return sheet


def hands(sheet):
    """Of all but the first player."""
    return [" ".join(card.card or "?" for card in row.cards) for row in preview_of(sheet).rows[1:]]


def latest(sheet):
    return sheet.showing(sheet.draft.latest)


def row(sheet, player=BEN):
    return preview_of(sheet).rows[player - 1]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ((FOUR, SIX, "R7"), [TEN, "R7", ""]),
        ((SIX, FOUR), [f"{SIX} {FOUR}", "", ""]),
        (("R1 B2 G3 Y4 R5", "B10 G11 Y12 W S"), [TEN, "", ""]),
        ((FOUR, TEN), [TEN, "", ""]),
        (("R1 B3 G12", "R1 B3 G12 W"), ["R1 B3 G12 W", "", ""]),
        (("R1 B3 G12", "R7", "R11 B3 G12"), ["R11 B3 G12", "R7", ""]),
        (("R7", "R7 W"), ["R7 W", "", ""]),
        (("R7", "B8", FOUR, SIX), ["R7", "B8", TEN]),
        ((TEN, "R1 B2 G3"), [TEN, "", ""]),
        ((TEN, TEN.removesuffix(" S")), [TEN, "", ""]),
        (("W", TEN), ["W", TEN, ""]),
        (("W S", "W R3"), ["W S", "W R3", ""]),
        (("R7", "B8", "R7"), ["R7", "B8", "R7"]),
        (("R7", "B8", "G9", "Y1"), ["R7", "B8", "G9"]),
    ],
    ids=[
        *("four and six", "six and four", "five and five", "laid beside", "a hidden wild", "an earlier hand"),
        *("one card more", "the last player's parts", "a glimpse", "one card hidden", "a wild in common"),
        *("half in common", "twins", "one too many"),
    ],
)
def test_the_rules_find_the_row_for_each_showing(shown, expected):
    assert hands(after(*shown)) == expected


def test_parts_that_each_make_a_hand_stay_apart():
    assert hands(after(FOUR, SIX, game=admit(OPEN, MarkLaid(1, BEN)))) == [FOUR, SIX, ""]


def test_the_camera_goes_round_from_whoever_went_out_and_a_phone_stops_at_its_owner():
    assert after("R7", game=enter(new(4), None, None, "out", None)).draft.turn == ANNA
    phone = after("R7", owner=CLARA)
    assert (hands(phone), phone.draft.turn) == (["", "R7", ""], None)


def test_a_correction_that_was_somebody_elses_hand_gives_the_earlier_cards_back():
    sheet = after("R7 B8", "R7 B8 G1")
    sheet.give(latest(sheet), CLARA)
    assert (hands(sheet), sheet.draft.turn) == (["R7 B8", "R7 B8 G1", ""], DIRK)


def test_a_showing_is_given_away_joined_or_dropped():
    sheet = after("R7", "B8")
    sheet.give(latest(sheet), BEN)
    assert hands(sheet) == ["B8", "R7", ""]
    sheet.show(showing("W S"))
    sheet.join(latest(sheet))
    assert (sorted(hands(sheet)), sheet.draft.turn) == (["", "B8 W S", "R7"], DIRK)
    sheet.drop(BEN, latest(sheet).id)
    assert hands(sheet) == ["B8", "R7", ""]


def test_a_row_that_is_opened_while_the_next_player_holds_up_cards_keeps_its_own():
    sheet = after("R7")
    sheet.pick(BEN)
    sheet.show(showing("B8 W"), CLARA)
    assert hands(sheet) == ["R7", "B8 W", ""]


def test_the_reader_does_not_undo_a_correction_unless_the_row_is_picked():
    sheet = after("R1 B3 G12")
    sheet.set_card(BEN, row(sheet).cards[0].id, "R11")
    sheet.show(showing("R1 B3 G12"))
    assert hands(sheet) == ["R11 B3 G12", "", ""]
    sheet.pick(BEN)
    sheet.show(showing("Y5"))
    assert hands(sheet) == ["Y5", "", ""]


@pytest.mark.parametrize(
    ("cards", "asked"),
    [
        ("G6|G9|B6 W", 0),
        ("R1|R11 W", 1),
        ("R1| W", 1),
        ("R1 |R2 ?", 2),
        (f"{TEN} |R2 ?", 0),
        (f"{TEN}| |R2", 2),
    ],
)
def test_only_doubts_about_the_points_or_the_phase_are_asked(cards, asked):
    sheet = after(cards)
    assert (len(row(sheet).doubts), sheet.draft.turn) == (asked, CLARA)


def test_an_unknown_card_must_be_named_and_a_doubt_must_have_been_seen():
    with refused("card-unnamed"):
        entries_to_save(after("R1 ?"), {})
    sheet = after("R1|R11")
    with refused("card-in-doubt") as asked:
        entries_to_save(sheet, {})
    assert [entry.held.points for entry in entries_to_save(sheet, asked.value.choices[0][1])] == [5]


def test_each_row_shows_the_phase_that_follows_and_the_last_hand_closes_the_round():
    sheet = after("W", TEN)
    sheet.type_total(DIRK, "60")
    assert [one.next_phase for one in preview_of(sheet).rows] == [2, 2, 1, None]
    sheet.answer(DIRK, row(sheet, DIRK).objection.choices[0][1])
    assert entries_to_save(sheet, {})[-1] == Close(1)
    sheet.type_total(DIRK, "65")
    assert codes([row(sheet, DIRK).objection]) == ["ask-laid"]


@pytest.mark.parametrize("camera_first", [True, False])
@pytest.mark.parametrize(("choice", "points"), [(0, 90), (1, 20)])
def test_a_hand_from_another_device_is_asked_about_whichever_came_first(camera_first, choice, points):
    draft, game = Draft(), admit(OPEN, hand(1, BEN, 90, laid=False))
    Sheet(OPEN if camera_first else game, 1, draft).show(showing("R1 S"), BEN)
    sheet = Sheet(game, 1, draft)
    sheet.has_seen(BEN, fingerprint(game.current.line(BEN)))
    with refused("hand-conflict"):
        entries_to_save(sheet, {})
    sheet.answer(BEN, row(sheet).objection.choices[choice][1])
    assert admit(game, *entries_to_save(sheet, {})).current.line(BEN).points == points


def test_a_hand_that_was_seen_is_changed_unless_it_has_changed_again():
    game = admit(OPEN, hand(1, BEN, 30))
    sheet = Sheet(game, 1, Draft())
    sheet.has_seen(BEN, fingerprint(game.current.line(BEN)))
    sheet.type_total(BEN, "35")
    assert [entry.held.points for entry in entries_to_save(sheet, {})] == [35]
    with refused("hand-conflict"):
        entries_to_save(Sheet(admit(game, hand(1, BEN, 40)), 1, sheet.draft), {})


def test_the_wrong_player_out_is_mended_in_one_answer():
    sheet = after()
    sheet.set_out(BEN)
    sheet.answer(BEN, row(sheet).objection.choices[0][1])
    sheet.type_total(ANNA, "15")
    assert [line.points for line in admit(OPEN, *entries_to_save(sheet, {})).current.lines] == [
        15,
        0,
        None,
        None,
    ]


@pytest.mark.slow
def test_whatever_is_done_the_sheet_saves_what_it_shows():
    chance, saved = Random(20), 0
    for _ in range(150):
        game, draft = OPEN, Draft()
        for _ in range(12):
            draft = Draft.from_json(json.loads(json.dumps(asdict(draft))))
            sheet, player = Sheet(game, 1, draft), chance.randint(1, 4)
            one = chance.choice([*draft.showings, None])
            cards = chance.choice([FOUR, SIX, "R7", "R7 W", "B8 G9"])
            if chance.random() < 0.1:
                game = admit(game, hand(1, chance.randint(2, 4), chance.choice([15, "Y9"])))
                continue
            sheet.has_seen(player, fingerprint(game.current.line(player)))
            deeds = [
                *[("show", showing(cards), draft.turn)] * 4,
                *[("pick", player), ("clear", player), ("erase", player), ("mark_saved",)],
                *[("type_total", player, "20"), ("add_card", player, "1-9")],
                ("lay_table", [showing(cards, heap=True, player=player), showing("Y2 Y3", heap=True)]),
                *([("give", one, player), ("join", one), ("drop", one.player, one.id)] if one else []),
                *([("tap_heap", one), ("split", one, [0])] if one and one.heap else []),
            ]
            name, *arguments = chance.choice(deeds)
            getattr(sheet, name)(*arguments)
            preview_of(sheet)
        sheet = Sheet(game, 1, draft)
        try:
            lines = admit(game, *entries_to_save(sheet, {})).round(1).lines
        except RuleError:
            assert any(one.is_questioned for one in preview_of(sheet).rows)
        else:
            assert [line.points for line in lines] == [one.line.points for one in preview_of(sheet).rows]
            saved += 1
    assert saved > 40


def test_the_inks_are_learned_from_saved_hands_and_not_from_the_edition():
    game = play(new(), ("out", "P1 P2 O1 O2", "G1 G2 B1 B2"))
    assert deck_inks(new()) == set()
    assert deck_inks(game) == {Colour.PURPLE, Colour.ORANGE, Colour.GREEN, Colour.BLUE}
