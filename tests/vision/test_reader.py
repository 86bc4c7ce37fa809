"""The shipped model, on pictures from the scene generator."""

import shutil
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageFilter

from scorer.cards import format_cards, parse_cards
from tests.pictures import FELT, encoded, image_of, picture_of
from vision import Reader
from vision.errors import ReaderUnavailableError
from vision.evaluation import grade
from vision.geometry import Frame
from vision.labels import read_labels
from vision.photo import Photo
from vision.reading import Problem
from vision.recognition.networks import SHIPPED_MODEL
from vision.training.scenes.clutter import card_back, phase_list, scatter_decoys
from vision.training.scenes.lettering import flat
from vision.training.scenes.ordinary_decks import OrdinaryDeck
from vision.training.scenes.scene import Plan, View, draw

HAND = "R7 R7 B12 G6 Y9 W S"
SAMPLES = Path(__file__).parents[2] / "datasets" / "samples"


@pytest.fixture(scope="module")
def reader():
    return Reader()


def names(cards):
    return format_cards(seen.card for seen in cards)


def test_a_hand_is_read_in_order_with_its_points(reader):
    reading = reader.read(Photo(picture_of(HAND)))
    assert (names(reading.cards), reading.points, reading.sure) == (HAND, 70, True)


def test_each_mark_lies_on_its_own_card(reader):
    for seen in reader.read(Photo(picture_of("R1 / B2"))).cards:
        xs, ys = zip(*seen.outline, strict=True)
        assert min(xs) < seen.index[0] < max(xs)
        assert min(ys) < seen.index[1] < max(ys)
        assert (seen.index[1] < 0.5) == (seen.card.number == 1)


@pytest.mark.parametrize("seed", range(3))
def test_ordinary_playing_cards_are_read_with_no_option(reader, seed):
    deck, hand = OrdinaryDeck(Random(seed)), "R1 Y7 G10 B11 B12 W S"
    cards = [(deck.face(card), Frame(150 * place, 1)) for place, card in enumerate(parse_cards(hand))]
    scene = draw(Random(1), Plan(cards, View(400, 1600, aspect=4 / 3), ground=FELT))
    reading = reader.read(encoded(Image.fromarray(scene.picture.pixels)))
    assert (names(reading.cards), reading.new_deck) == (hand, False)


def test_a_card_that_fills_a_table_photo_is_found(reader):
    image = image_of("G9")
    close = image.crop((0, image.height * 0.1, image.width, image.height * 0.9)).resize((2000, 2130))
    assert names(reader.read(encoded(close), table=True).cards) == "G9"


def test_wilds_and_skips_side_by_side_all_count(reader):
    assert names(reader.read(Photo(picture_of("W W W S S"))).cards) == "W W W S S"


@pytest.mark.parametrize("degrees", [35, 90, 180, 250])
def test_a_turned_photo_reads_alike(reader, degrees):
    turned = image_of(HAND).rotate(degrees, Image.Resampling.BILINEAR, expand=True)
    assert sorted(names(reader.read(Photo(encoded(turned))).cards).split()) == sorted(HAND.split())


@pytest.mark.parametrize(
    ("mode", "file_format", "options"),
    [
        ("RGB", "JPEG", {"progressive": True}),
        ("CMYK", "JPEG", {}),
        ("RGBA", "PNG", {}),
        ("RGB", "WEBP", {}),
        ("RGB", "AVIF", {"speed": 10}),
        ("RGB", "HEIF", {"enc_params": {"preset": "ultrafast"}}),
    ],
)
def test_every_format_reads_alike(reader, mode, file_format, options):
    data = encoded(image_of(HAND).convert(mode), file_format, **options)
    assert names(reader.read(Photo(data)).cards) == HAND


def test_a_mirrored_picture_that_says_so_reads_alike(reader):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 5
    data = encoded(image_of(HAND).transpose(Image.Transpose.TRANSPOSE), exif=exif)
    assert names(reader.read(Photo(data)).cards) == HAND


@pytest.mark.slow
def test_fifty_megapixels_read_alike(reader):
    huge = image_of(HAND).resize((8192, 6144), Image.Resampling.NEAREST)
    assert names(reader.read(Photo(encoded(huge))).cards) == HAND


def test_small_cards_in_a_wide_picture_are_found(reader):
    wide = Image.new("RGB", (3600, 2700), (90, 70, 50))
    wide.paste(image_of("R3 B10 W"), (2200, 300))
    assert names(reader.read(Photo(encoded(wide))).cards) == "R3 B10 W"


def test_a_table_gives_each_cluster(reader):
    groups = ["R1 R2 R3", "W", "B12 B12", "G5 Y5 S G11", "Y8"]
    reading = reader.read(Photo(picture_of(" / ".join(groups))), table=True)
    assert sorted(map(names, reading.groups)) == sorted(groups)


@pytest.mark.parametrize(
    "pixels", [phase_list(Random(1)), card_back(Random(1)), np.zeros((1, 1, 3), np.uint8)]
)
def test_a_picture_with_no_playing_card_has_no_points(reader, pixels):
    reading = reader.read(Photo(encoded(Image.fromarray(pixels))))
    assert (reading.cards, reading.points, reading.sure) == ((), None, False)


@pytest.mark.parametrize("seed", range(6))
def test_numbers_on_other_things_are_no_cards(reader, seed):
    pixels = flat(900, 700, (120, 90, 60))
    assert scatter_decoys(Random(seed), pixels, 0.5)
    reading = reader.read(encoded(Image.fromarray(pixels)))
    assert (reading.cards, reading.unknown) == ((), ())


@pytest.mark.parametrize("gains", [(0.55, 0.8, 1), (1, 0.8, 0.5), (0.7, 1, 0.75)])
def test_colours_hold_in_cool_warm_and_green_light(reader, gains):
    tinted = Image.fromarray((np.asarray(image_of(HAND)) * gains).astype(np.uint8))
    assert names(reader.read(encoded(tinted)).cards) == HAND


def test_a_black_picture_is_called_too_dark(reader):
    reading = reader.read(Photo(encoded(image_of(HAND).point(lambda value: value // 60))))
    assert Problem.TOO_DARK in reading.problems


def test_a_smeared_picture_is_called_blurred(reader):
    reading = reader.read(Photo(encoded(image_of(HAND).filter(ImageFilter.GaussianBlur(11)))))
    assert Problem.BLURRED in reading.problems


def test_a_hand_that_runs_out_of_the_picture_is_called_cut_off(reader):
    image = image_of(HAND)
    reading = reader.read(Photo(encoded(image.crop((0, 0, image.width * 0.6, image.height)))))
    assert Problem.CUT_OFF in reading.problems
    assert not reading.sure


def test_the_sample_pictures_read_as_labelled(reader):
    for label in read_labels(SAMPLES):
        reading = reader.read(Photo.from_file(label.path), label.is_table)
        assert all(part.exact for part in grade(label, reading)), label.path


def test_a_missing_or_damaged_model_is_named(tmp_path):
    with pytest.raises(ReaderUnavailableError, match=r"has no detector\.onnx"):
        Reader(tmp_path)
    shutil.copy(SHIPPED_MODEL / "detector.onnx", tmp_path)
    (tmp_path / "classifier.onnx").write_bytes(b"cut off")
    with pytest.raises(ReaderUnavailableError, match="damaged"):
        Reader(tmp_path)


def test_the_models_and_their_weights_stay_within_12_mb():
    files = [*SHIPPED_MODEL.glob("*.onnx"), SHIPPED_MODEL / "weights.pt"]
    assert sum(file.stat().st_size for file in files) <= 12_000_000


@pytest.mark.parametrize("hand", ["R10 B3 G5", "Y4 G11 B7", "B6 R12 Y8"])
def test_half_of_a_number_is_no_sure_1(reader, hand):
    reading = reader.read(picture_of(hand, step=62))
    assert names(reading.cards) == hand or not reading.sure
