import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from django.forms import ValidationError
from PIL import Image, ImageCms

from league.admin.pictures import PictureField
from league.pictures.decoding import PORTRAIT, PictureError, decode
from tests.photos import BLUE, RED, photo, saved, upload


def opened(content):
    return Image.open(BytesIO(content))


def colour_of(content):
    return opened(decode(content, PORTRAIT).large).getpixel((4, 4))


def near(colour):
    return pytest.approx(colour, abs=6)


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG", "WEBP", "AVIF"])
def test_a_sideways_photo_is_made_small_and_upright_and_tells_nothing(kind):
    result = decode(photo(kind, comment=b"Telltale"), 80)
    assert (result.width, result.height) == (60, 80)
    for content in (result.large, result.small):
        image = opened(content)
        assert (image.format, image.size) == ("JPEG", (60, 80))
        assert (image.getpixel((30, 10)), image.getpixel((30, 70))) == (near(RED), near(BLUE))
        assert [name for name, _ in image.applist] == ["APP0"]
        assert b"Telltale" not in content


@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
def test_the_colours_of_a_profile_are_kept_though_it_is_not(kind):
    usual = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = usual.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")
    assert colour_of(photo(kind, icc_profile=swapped)) == near((30, 200, 30))
    assert colour_of(photo(kind, icc_profile=b"no profile")) == near(RED)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (90, 255), "PNG", (90, 90, 90)),
        ("I;16", 128 * 256, "PNG", (128, 128, 128)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("P", RED, "GIF", RED),
        ("L", 90, "JPEG", (90, 90, 90)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
    ],
)
def test_other_kinds_of_pixel_keep_their_look(mode, colour, kind, shown):
    assert colour_of(saved(Image.new(mode, (16, 16), colour), kind)) == near(shown)


def bomb():
    """A PNG whose header claims 2.5 billion pixels."""
    content = bytearray(saved(Image.new("1", (8, 8)), "PNG"))
    content[16:24] = struct.pack(">II", 50_000, 50_000)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


def test_what_is_no_whole_picture_of_a_sane_size_is_refused_by_its_cause():
    refusals = {
        b"%PDF-1.7": "not a picture",
        b'<svg xmlns="http://www.w3.org/2000/svg"/>': "not a picture",
        bomb(): "50,000 by 50,000 pixels",
    }
    for kind in ("JPEG", "PNG", "HEIF", "WEBP"):
        whole = saved(Image.frombytes("L", (96, 96), Random(1).randbytes(96 * 96)), kind)
        refusals |= {whole[:end]: "damaged or cut short" for end in (40, len(whole) // 2, -200)}
    tiled = saved(Image.effect_mandelbrot((256, 256), (-2, -1, 1, 1), 50), "HEIF", tile_size=64)
    refusals[tiled[:-900]] = "damaged or cut short"
    assert decode(tiled + b"a maker's own data", PORTRAIT).width == 256
    for content, cause in refusals.items():
        with pytest.raises(PictureError, match=cause):
            decode(content, PORTRAIT)


@pytest.mark.slow
def test_the_field_reads_in_another_process_and_names_the_file_that_it_refuses():
    field = PictureField(longest=80, most=2)
    assert [each.height for each in field.clean([upload(photo("HEIF"))])] == [80]
    for uploads, refusal in [
        ([upload(b"Dear Sir", "letter.jpg")], "“letter.jpg” is not a picture"),
        ([upload(b"")], "is empty"),
        ([upload(bytes(30 * 2**20 + 1))], "over the limit of 30 MB"),
        ([upload()] * 3, "no more than 2"),
        ([], "Choose a picture"),
    ]:
        with pytest.raises(ValidationError, match=refusal):
            field.clean(uploads)
