from random import Random

import numpy as np
import pytest
from PIL import Image

from scorer.cards import NUMBERS, SKIP, WILD, Card
from tests.pictures import DECK, scene_of
from vision.geometry import Frame
from vision.recognition.networks import Slot
from vision.training.inputs import TrainingInputError
from vision.training.scenes.canvas import Finish
from vision.training.scenes.conditions import CONDITIONS, UNSEEN_STYLE, hand_scene
from vision.training.scenes.invented_decks import pick_style
from vision.training.scenes.plans import Material, training_scene
from vision.training.scenes.printed_decks import printed_decks
from vision.training.scenes.scene import Plan, draw


def test_one_seed_draws_one_scene():
    first, again, other = (training_scene(Random(seed), Material()) for seed in (1, 1, 2))
    assert np.array_equal(first.picture.pixels, again.picture.pixels)
    assert first.marks == again.marks != other.marks


def test_a_covered_mark_is_known_to_be_hidden():
    lower = [mark for mark in scene_of("R1 B2", step=130).marks if mark.card.number == 1]
    shown = {(mark.slot, mark.pose.down.imag > 0): mark.visible for mark in lower}
    assert shown[Slot.LEFT, True] == 1
    assert shown[Slot.LEFT, False] == shown[Slot.CENTRE, True] == 0


def test_a_mark_under_a_bright_reflection_is_known_to_be_hidden():
    plan = Plan([(DECK.face(Card.parse("B1")), Frame(0, 1))], finish=Finish(gloss=1.3))
    scenes = [draw(Random(seed), plan) for seed in range(40)]
    white = [scene for scene in scenes if not any(mark.visible for mark in scene.marks)]
    assert 0 < len(white) < 10
    assert all([corner.is_nameless for corner in scene.corners] == [True] * 4 for scene in white)


def test_a_mark_lies_where_its_numeral_is_drawn():
    scene = scene_of("B1")
    centre = next(mark for mark in scene.marks if mark.slot is Slot.CENTRE)
    x, y = int(centre.place.real), int(centre.place.imag)
    red, _, blue = scene.picture.pixels[y - 25 : y + 25, x - 25 : x + 25].reshape(-1, 3).T.astype(int)
    assert (blue - red > 60).mean() > 0.2


def test_the_style_to_measure_on_is_never_trained_on():
    rng = Random(0)
    assert UNSEEN_STYLE not in {pick_style(rng) for _ in range(2000)}


@pytest.mark.parametrize("name", CONDITIONS)
def test_each_condition_labels_the_cards_that_it_draws(name):
    scene, _, cards = hand_scene(Random(0), Material(), CONDITIONS[name], 300)
    assert list({mark.owner: mark.card for mark in scene.marks}.values()) == cards


def test_a_folder_of_faces_is_a_deck_once_it_is_whole_and_described(tmp_path):
    for card in (*(Card.parse(f"R{number}") for number in NUMBERS), WILD, SKIP):
        Image.fromarray(DECK.face(card).pixels).save(tmp_path / f"{card}.jpg".lower())
    with pytest.raises(TrainingInputError, match="no picture of BACK"):
        printed_decks(tmp_path)
    Image.fromarray(DECK.back().pixels).save(tmp_path / "back.png")
    with pytest.raises(TrainingInputError, match=r"deck\.toml"):
        printed_decks(tmp_path)
    (tmp_path / "deck.toml").write_text("indices = [[60, 70, 90, 80]]")
    (deck,) = printed_decks(tmp_path)
    assert [mark.centre for mark in deck.face(WILD).marks] == [60 + 70j, 300 + 490j]
