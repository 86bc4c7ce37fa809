"""`phase10 read`, `teach` and `evaluate`, and `train`, whose models they use."""

import json
from pathlib import Path

import pytest
from PIL import Image

from tests.pictures import picture_of
from vision.recognition.networks import SHIPPED_MODEL

SAMPLES = Path(__file__).parents[3] / "datasets" / "samples"
OLD_MODEL = Path(__file__).parents[2] / "vision" / "model-0.1.0"


@pytest.fixture
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hand.jpg").write_bytes(picture_of("R7 R7 B12 W"))
    (tmp_path / "bare.png").write_bytes(picture_of(""))
    labels = [{"file": "hand.jpg", "cards": ["R7", "R7", "B12", "W"]}, {"file": "bare.png", "cards": ["S"]}]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    return tmp_path


def test_read_gives_a_line_for_each_photo_and_fails_only_after_the_last(phase10, photos):
    result = phase10("read", "--json", "labels.jsonl", "gone.jpg", "hand.jpg", "bare.png")
    text, gone, hand, bare = map(json.loads, result.stdout.splitlines())
    assert text == {"file": "labels.jsonl", "error": "not a JPEG, PNG, WebP, AVIF or HEIC picture"}
    assert gone == {"file": "gone.jpg", "error": "no such file or directory"}
    assert (hand["groups"], hand["points"], hand["sure"]) == ([["R7", "R7", "B12", "W"]], 45, True)
    assert hand["ms"] > 0
    assert (bare["cards"], bare["points"]) == ([], None)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


def test_read_speaks_to_people_and_overwrites_no_marked_photo(phase10, photos):
    result = phase10("read", "--annotate", "marked", "hand.jpg", "hand.jpg")
    assert result.stdout.splitlines() == ["hand.jpg: R7 R7 B12 W = 45 points"] * 2
    assert Image.open(photos / "marked" / "hand-read-2.jpg").size == Image.open(photos / "hand.jpg").size


def test_a_taught_card_is_no_longer_unknown(phase10, photos):
    def read(*options):
        answer = json.loads(phase10("read", "--json", *options, SAMPLES / "strange-1.jpg").stdout)
        return [answer[key] for key in ("cards", "doubtful", "unknown", "points", "sure")]

    assert read() == [["R3", "B10"], [], 1, 15, False]
    assert phase10("teach", "--deck", "ours", SAMPLES / "strange-wild.jpg", "w").returncode == 0
    assert read("--deck", "ours") == [["R3", "W", "B10"], [], 0, 40, True]


@pytest.mark.parametrize(
    ("deck", "photo", "card", "cause"),
    [
        ("ours", "hand.jpg", "W", "shows 4 cards"),
        ("ours", "bare.png", "W", "no card"),
        ("ours", "hand.jpg", "R13", "'R13' is not a card"),
        ("labels.jsonl", "hand.jpg", "W", "not a file from `phase10 teach`"),
    ],
)
def test_a_refused_lesson_names_the_cause_and_changes_no_file(phase10, photos, deck, photo, card, cause):
    before = {file: file.read_bytes() for file in photos.iterdir()}
    result = phase10("teach", "--deck", deck, photo, card)
    assert result.returncode == 2
    assert cause in result.stderr
    assert {file: file.read_bytes() for file in photos.iterdir()} == before


def test_a_model_of_an_earlier_release_names_the_command_that_carries_it_forward(phase10, photos):
    refused = phase10("read", "--model", OLD_MODEL, "hand.jpg")
    assert refused.returncode == 2
    assert f"phase10 train --from {OLD_MODEL}" in refused.stderr


def test_evaluate_grades_a_folder_and_lists_the_misses(phase10, photos):
    result = phase10("evaluate", ".", "--json", "--misses")
    assert json.loads(result.stdout)["all"] == {"n": 2, "exact": 0.5, "points": 0.5, "sure": 0.5, "silent": 0}
    assert result.stderr == "bare.png has S, read as no cards\n"


@pytest.mark.training
def test_training_goes_on_from_the_first_release_and_resumes_but_never_overwrites(phase10, photos):
    assert phase10("train", "--out", "on", "--from", OLD_MODEL, "--steps", 1).returncode == 0
    refused = phase10("train", "--out", "on")
    assert (refused.returncode, "--resume" in refused.stderr) == (2, True)
    checkpoint = (photos / "on" / "checkpoint.pt").read_bytes()
    resumed = phase10("train", "--out", "on", "--steps", 2, "--rate", 0.0005, "--resume")
    assert "Trained for 2 steps" in resumed.stdout
    assert (photos / "on" / "checkpoint.pt").read_bytes() != checkpoint
    # A run that had started afresh would read nothing.
    assert "= 45 points" in phase10("read", "--model", "on", "hand.jpg").stdout


@pytest.mark.training
def test_training_goes_on_from_the_second_release(phase10, photos):
    old = OLD_MODEL.with_name("model-0.2.0")
    assert phase10("train", "--out", "on", "--from", old, "--steps", 1).returncode == 0
    assert "= 45 points" in phase10("read", "--model", "on", "hand.jpg").stdout


@pytest.mark.training
def test_training_leaves_the_networks_that_are_not_named_as_they_are(phase10, photos):
    import torch

    assert phase10("train", "--out", "on", "--only", "slivers", "--steps", 1).returncode == 0
    before, after = (torch.load(folder / "weights.pt") for folder in (SHIPPED_MODEL, photos / "on"))
    changed = [
        name for name in before if not all(map(torch.equal, before[name].values(), after[name].values()))
    ]
    assert changed == ["slivers"]


@pytest.mark.training
def test_training_refuses_to_start_from_weights_that_lack_a_network(phase10, photos):
    import torch

    torch.save({"detector": torch.load(SHIPPED_MODEL / "weights.pt")["detector"]}, "weights.pt")
    refused = phase10("train", "--out", "on", "--from", ".", "--steps", 1)
    assert (refused.returncode, "was made for other networks" in refused.stderr) == (2, True)


@pytest.mark.training
def test_fine_tuning_on_photos_changes_the_shipped_model_and_keeps_what_it_knew(phase10, photos):
    assert phase10("train", "--out", "ours", "--photos", ".", "--steps", 2).returncode == 0
    name = "weights.pt"
    assert (photos / "ours" / name).read_bytes() != (SHIPPED_MODEL / name).read_bytes()
    assert "= 45 points" in phase10("read", "--model", "ours", "hand.jpg").stdout
