"""`phase10 watch`, as a real process, since OpenCV and FFmpeg write to its stderr by themselves."""

import json
import subprocess

import pytest

from tests.filming import RATE, act, film_of
from tests.processes import PHASE10
from vision.training.scenes.films import save


def phase10(*arguments, folder):
    return subprocess.run([*PHASE10, *arguments], cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("films")
    frames = film_of("R7 R7 B12 W", act("G3 S", seconds=4))
    save(frames, RATE, folder / "two hands.mp4")
    save(frames, RATE, folder / "whole.avi")
    whole = (folder / "whole.avi").read_bytes()
    (folder / "cut.avi").write_bytes(whole[: len(whole) * 3 // 4])
    (folder / "notes.mp4").write_text("no film")
    return folder


def test_each_hand_gets_a_line(folder):
    result = phase10("watch", "--json", "two hands.mp4", folder=folder)
    first, second = map(json.loads, result.stdout.splitlines())
    assert {key: first[key] for key in ("cards", "doubtful", "unknown", "points", "sure")} == {
        "cards": ["R7", "R7", "B12", "W"],
        "doubtful": [],
        "unknown": 0,
        "points": 45,
        "sure": True,
    }
    assert 0.8 < first["at"] < 3.2 < second["at"] < 8
    assert (second["points"], result.returncode, result.stderr) == (20, 0, "")


def test_a_film_that_ends_early_gives_its_hands_and_then_an_error(folder):
    result = phase10("watch", "cut.avi", folder=folder)
    assert [line.partition(" s: ")[2] for line in result.stdout.splitlines()] == [
        "R7 R7 B12 W = 45 points",
        "G3 S = 20 points",
    ]
    [error] = result.stderr.splitlines()
    assert error.startswith("phase10: cut.avi: the video is cut off or damaged after ")
    assert result.returncode == 2


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("gone.mp4", "no such file"),
        ("notes.mp4", "not a video, or cut off or damaged"),
        ("63", "no such camera, or it is in use or not allowed"),
    ],
)
def test_a_source_that_cannot_be_opened_is_named_with_the_cause(folder, source, cause):
    result = phase10("watch", source, folder=folder)
    assert (result.returncode, result.stdout, result.stderr) == (2, "", f"phase10: {source}: {cause}\n")
