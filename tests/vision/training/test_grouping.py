import shutil

import pytest

from tests.pictures import picture_of
from vision import Reader
from vision.recognition.networks import SHIPPED_MODEL
from vision.training.scenes.plans import Material


@pytest.mark.training
def test_grouping_learned_on_a_few_scenes_reads_a_plain_hand(tmp_path):
    from vision.training.grouping import train_grouping

    for network in SHIPPED_MODEL.glob("*.onnx"):
        shutil.copy(network, tmp_path)
    train_grouping(tmp_path, Material(), scenes=45)
    assert (tmp_path / "grouping.onnx").read_bytes() != (SHIPPED_MODEL / "grouping.onnx").read_bytes()
    assert " ".join(map(str, Reader(tmp_path).read(picture_of("R7 / W")).cards)) == "R7 W"
