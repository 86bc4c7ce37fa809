import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from tests.pictures import encoded, grey_jpeg
from vision.photo import MAX_BYTES, Photo, PhotoError

pytestmark = pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")

QUARTERS = Image.fromarray(
    np.array([[(200, 30, 30), (30, 160, 60)], [(30, 60, 200), (240, 220, 40)]], np.uint8)
).resize((128, 96), Image.Resampling.NEAREST)
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")


def looks_like(photo, image):
    seen = photo.pixels(1000).astype(float)
    return photo.size == image.size and np.abs(seen - np.asarray(image)).mean() < 6


def refusal(data):
    with pytest.raises(PhotoError) as caught:
        Photo(data).pixels(1000)
    return caught.value.code


@pytest.mark.parametrize("file_format", FORMATS)
def test_every_format_decodes_alike(file_format):
    assert looks_like(Photo(encoded(QUARTERS, file_format)), QUARTERS)


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_upright(file_format, orientation):
    tagged = QUARTERS.copy()
    tagged.getexif()[ExifTags.Base.Orientation] = orientation
    data = encoded(QUARTERS, file_format, exif=tagged.getexif().tobytes())
    assert looks_like(Photo(data), ImageOps.exif_transpose(tagged))


def test_progressive_and_cmyk_jpegs_decode_alike():
    assert looks_like(Photo(encoded(QUARTERS, progressive=True)), QUARTERS)
    assert looks_like(Photo(encoded(QUARTERS.convert("CMYK"))), QUARTERS)


def test_a_jpeg_with_a_second_picture_or_a_video_behind_it_decodes_alike():
    assert looks_like(Photo(encoded(QUARTERS, "MPO", save_all=True, append_images=[QUARTERS])), QUARTERS)
    assert looks_like(Photo(encoded(QUARTERS) + b"\0\0\0\x18ftypmp42" + bytes(5000)), QUARTERS)


def test_what_is_transparent_becomes_grey():
    clear = QUARTERS.convert("RGBA")
    clear.putalpha(0)
    assert Photo(encoded(clear, "PNG")).pixels(1000)[5, 5].tolist() == [128, 128, 128]


def test_sixteen_bit_grey_keeps_its_shade():
    grey = Image.fromarray(np.full((8, 8), 100 * 256, np.uint16))
    assert Photo(encoded(grey, "PNG")).pixels(1000)[5, 5].tolist() == [100, 100, 100]


def test_a_large_picture_is_shrunk_no_further_than_asked():
    large = QUARTERS.resize((4000, 3000))
    assert Photo(encoded(large)).pixels(1000).shape == (750, 1000, 3)
    assert Photo(encoded(large)).pixels(1200).shape == (1500, 2000, 3)


def test_the_stored_copy_is_upright_and_has_no_position():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    stored = Image.open(io.BytesIO(Photo(encoded(QUARTERS, exif=exif, comment="at home")).jpeg(64)))
    assert stored.size == (48, 64)
    assert not stored.getexif()
    assert "comment" not in stored.info


def test_what_is_no_picture_is_refused_with_its_cause():
    assert refusal(b"") == "empty"
    assert refusal(b"round,player\n") == "not-a-picture"
    assert refusal(encoded(QUARTERS, "TIFF")) == "not-a-picture"
    assert refusal(bytes(MAX_BYTES + 1)) == "too-large"


@pytest.mark.parametrize("size", [(9248, 6936), (12000, 9000), (16320, 12240), (16384, 12288)])
def test_the_largest_jpegs_of_phones_are_read_at_an_eighth(size):
    photo = Photo(grey_jpeg(*size))
    image = Image.fromarray(photo.pixels(1000))
    assert (photo.size, image.getextrema()) == (size, ((128, 128),) * 3)
    assert 1000 <= image.width <= size[0] // 8


def test_a_jpeg_beyond_the_usual_limit_is_never_decoded_whole():
    assert Photo(grey_jpeg(9608, 7000)).pixels(9608).shape == (3500, 4804, 3)


def test_a_jpeg_that_is_larger_still_or_does_not_decode_cheaply_is_refused():
    assert refusal(grey_jpeg(16384, 12400)) == "too-many-pixels"
    progressive = grey_jpeg(12000, 9000).replace(b"\xff\xc0", b"\xff\xc2", 1)
    assert refusal(progressive) == "too-many-pixels"


@pytest.mark.parametrize("side", [9000, 60000])
def test_too_many_pixels_are_refused_from_the_header(side):
    png = encoded(QUARTERS, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    assert refusal(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]) == "too-many-pixels"


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("kept", [0.1, 0.6, 0.95])
def test_a_cut_off_file_is_refused(file_format, kept):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8))
    data = encoded(noise, file_format)
    # Pillow cannot tell these two from any other file once the part that describes the picture is gone.
    may_lose_header = file_format in ("AVIF", "HEIF") and kept < 0.9
    causes = ("damaged", "not-a-picture") if may_lose_header else ("damaged",)
    assert refusal(data[: int(len(data) * kept)]) in causes


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_damaged_file_gives_a_picture_or_a_clear_error(file_format):
    whole = encoded(QUARTERS, file_format)

    @settings(max_examples=60, derandomize=True, deadline=None, database=None)
    @given(st.dictionaries(st.integers(0, len(whole) - 1), st.integers(0, 255), min_size=1, max_size=6))
    def check(damage):
        data = bytes(damage.get(position, byte) for position, byte in enumerate(whole))
        try:
            outcome = Image.fromarray(Photo(data).pixels(100)).mode
        except PhotoError as error:
            outcome = error.code
        assert outcome in ("RGB", "damaged", "not-a-picture", "too-many-pixels")

    check()
