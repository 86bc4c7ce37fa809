import io
import json

import pytest
from click.testing import CliRunner
from PIL import Image

from tests.pictures import encoded, image_of
from tests.webapp.views.tenphase.drafting import Drafting, confirm
from tests.webapp.views.tenphase.playing import Table
from tests.webapp.views.tenphase.staged import cluster, stage
from vision.labels import read_labels
from webapp.cli.photos import photos_command


@pytest.fixture
def table(client):
    return Table(client, "Anna", "Ben", "Clara")


def photos(*arguments):
    return CliRunner().invoke(photos_command, list(map(str, arguments)))


def test_a_kept_photo_has_lost_its_location(client):
    tags = Image.Exif()
    tags.get_ifd(0x8825)[1] = "N"
    answer = client.send("/_/photos", photo=(io.BytesIO(encoded(image_of("R7 W"), exif=tags)), "../x.png"))
    with client.get(f"/_/photos/{answer.json['id']}.jpg") as kept:
        assert dict(Image.open(io.BytesIO(kept.data)).getexif()) == {}


def test_export_writes_confirmed_photos_with_what_was_read_and_corrected(table, data, tmp_path):
    photo = stage(table, cluster("R1 R2 R3", 0.25, step=0.25))
    stage(table, cluster("W"))
    sheet = Drafting(table).show(photo, "Ben").change("Ben", 0, "R11").change("Ben", 1, "")
    sheet.do("add", "Ben", card="S").save()
    assert photos("export", tmp_path / "out", "--data", data).exit_code == 0
    line = json.loads((tmp_path / "out" / "labels.jsonl").read_text())
    assert (line["kind"], line["cards"]) == ("hand", ["R11", "R3", "S"])
    assert [(mark["card"], mark["read"], mark["index"]) for mark in line["marks"]] == [
        ("R11", "R1", [0.25, 0.5]),
        (None, "R2", [0.5, 0.5]),
        ("R3", "R3", [0.75, 0.5]),
    ]
    (label,) = read_labels(tmp_path / "out")
    assert Image.open(label.path).size == (800, 600)
    assert "already holds" in photos("export", tmp_path / "out", "--data", data).output


def test_deleting_photos_keeps_the_scores(table, data):
    first, second = stage(table, cluster("W")), stage(table, cluster("S"))
    confirm(table, "Ben", first)
    confirm(table, "Clara", second)
    table.play(Anna="out")
    table.client.send("/_/photos/delete", photo=[first, "../../phase10"])
    assert "1 photo," in table.client.get("/photos").text
    assert "deleted: 1" in photos("delete", "--yes", "--data", data).output
    assert list((data / "photos").iterdir()) == []
    assert Drafting(table, 1).pick("Ben").points == [0, 25, 15]
