"""Unknown cards and teaching, with the shipped model."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

from tests.pictures import picture_of
from vision import Deck, Lesson, LessonError, Reader
from vision.deck import close_up
from vision.photo import Photo

SAMPLES = Path(__file__).parents[2] / "datasets" / "samples"
FIRST, SECOND, ALONE = (SAMPLES / f"strange-{name}.jpg" for name in ("1", "2", "wild"))


@pytest.fixture(scope="module")
def reader():
    return Reader()


def names(reading):
    return " ".join(map(str, reading.cards))


def test_a_strange_card_is_unknown_and_not_scored(reader):
    reading = reader.read(FIRST)
    assert (names(reading), reading.points, reading.sure) == ("R3 B10", 15, False)
    assert [unknown.group for unknown in reading.unknown] == [0]
    assert reading.new_deck


def test_a_strange_card_alone_is_still_a_card(reader):
    reading = reader.read(ALONE)
    assert (reading.cards, reading.points, len(reading.unknown)) == ((), None, 1)


def test_a_card_that_shows_only_an_edge_is_unknown(reader):
    reading = reader.read(picture_of("G4 R7 B12", hidden=0))
    assert (names(reading), reading.sure) == ("R7 B12", False)
    assert [unknown.spots for unknown in reading.unknown] == [()]


def test_a_card_taught_alone_is_known_in_a_fan(reader):
    reading = reader.read(SECOND, deck=Deck((reader.lesson(ALONE, "W"),)))
    assert (names(reading), reading.unknown, reading.sure) == ("W G8 Y2 R11", (), True)


def test_a_card_named_in_one_hand_is_known_in_the_next(reader):
    kept = Photo(Photo.from_file(FIRST).jpeg(600))
    lesson = Lesson.cut(kept, reader.read(FIRST).unknown[0], reader.lesson(ALONE, "S").card)
    assert names(reader.read(SECOND, deck=Deck((lesson,)))) == "S G8 Y2 R11"


def test_a_lesson_leaves_other_strange_cards_unknown(reader):
    reading = reader.read(picture_of("R7 ? B2"), deck=Deck((reader.lesson(ALONE, "W"),)))
    assert (names(reading), len(reading.unknown)) == ("R7 B2", 1)


def test_the_newer_of_two_lessons_counts(reader):
    deck = Deck((reader.lesson(ALONE, "S"), reader.lesson(ALONE, "W")))
    assert names(reader.read(SECOND, deck=deck)) == "W G8 Y2 R11"


@pytest.mark.parametrize("wrong", ["W", "R1", "B7"])
def test_a_wrong_lesson_never_outvotes_a_clear_reading(reader, wrong):
    reading = reader.read(picture_of("R7 G7 B12"), deck=Deck((reader.lesson(picture_of("R7"), wrong),)))
    assert names(reading) == "R7 G7 B12"
    assert [(str(seen), str(seen.alternatives[0].card)) for seen in reading.doubtful] == [("R7", wrong)]


@pytest.mark.parametrize(("cards", "code"), [("", "no-card"), ("R1 B2", "several-cards")])
def test_a_lesson_needs_a_photo_of_one_card(reader, cards, code):
    with pytest.raises(LessonError) as refusal:
        reader.lesson(picture_of(cards), "W")
    assert refusal.value.code == code


def test_a_close_up_shows_the_card_upright(reader):
    photo = Photo(picture_of("B1"))
    image = Image.open(io.BytesIO(close_up(photo, reader.read(photo).cards[0])))
    red, _, blue = image.getpixel((image.width // 2, image.height // 7))
    assert image.height > image.width
    assert blue > red + 60


def test_a_deck_is_the_same_after_saving_and_one_picture_is_one_lesson(reader, tmp_path):
    deck = Deck().with_lesson(reader.lesson(ALONE, "S")).with_lesson(reader.lesson(ALONE, "W"))
    deck.save(tmp_path / "deck.json")
    assert Deck.load(tmp_path / "deck.json") == deck
    assert [str(lesson.card) for lesson in deck.lessons] == ["W"]


def test_a_deck_file_of_release_0_2_0_still_teaches(reader):
    deck = Deck.load(Path(__file__).with_name("deck-0.2.0.json"))
    assert names(reader.read(SECOND, deck=deck)) == "W G8 Y2 R11"


@pytest.mark.parametrize(
    "change", [{"card": "R13"}, {"spots": []}, {"spots": [[0, 0, 0, 0, False]]}, {"picture": "AAAA"}]
)
def test_a_damaged_lesson_is_refused(reader, change):
    with pytest.raises(LessonError, match="damaged"):
        Lesson.from_json(json.dumps(reader.lesson(ALONE, "W").fields() | change))
