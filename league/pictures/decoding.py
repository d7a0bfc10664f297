"""Turning an upload into two plain JPEGs. It needs no Django, so `read_picture` can run it apart."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from threading import Lock

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from league.errors import LeagueError
from league.sheets.resource_limits import TooHeavyError, run_within

# The longer side that is kept, in pixels.
THUMBNAIL, PORTRAIT, SCENE, MAP = 400, 1000, 1600, 2400
LARGEST_MB = 30
MOST_MEGAPIXELS = 65
MOST_SECONDS, MOST_MEMORY = 15, 512 * 1024 * 1024
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF")
QUALITY = 82

NOT_A_PICTURE = "is not a picture that Tiltyard can read. Choose a JPEG, HEIC, PNG, WebP, AVIF or GIF file."
DAMAGED = "is damaged or cut short. Copy it again, or choose another picture."
TOO_HEAVY = "takes too much time or memory to open. Choose a smaller copy of it."

# A large picture takes half the memory of a small server.
_one_at_a_time = Lock()


class PictureError(LeagueError):
    """Its message follows the file's name."""


@dataclass(frozen=True)
class Decoded:
    """Upright, in sRGB, and with nothing of the upload but its pixels."""

    large: bytes
    small: bytes
    width: int
    height: int


def read_picture(content: bytes, longest: int) -> Decoded:
    """Call this outside any transaction."""
    try:
        with _one_at_a_time:
            return run_within(MOST_SECONDS, MOST_MEMORY, partial(decode, content, longest))
    except TooHeavyError:
        raise PictureError(TOO_HEAVY) from None


def decode(content: bytes, longest: int) -> Decoded:
    # Only the process that decodes loads this, which is large.
    from pillow_heif import register_heif_opener

    register_heif_opener(decode_threads=1, depth_images=False, aux_images=False)
    # Pillow's own limit would not say how large the picture is.
    Image.MAX_IMAGE_PIXELS = None
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=FORMATS)
        _check_size(*image.size)
        if image.format == "HEIF" and _is_cut_short(content):
            raise PictureError(DAMAGED)
        profile = image.info.get("icc_profile")
        image = _in_srgb(ImageOps.exif_transpose(_shrunk(image, longest)), profile)
    except UnidentifiedImageError:
        raise PictureError(DAMAGED if _begins_as_a_picture(content) else NOT_A_PICTURE) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise PictureError(DAMAGED) from None
    large, size = _jpeg(image), image.size
    image.thumbnail((THUMBNAIL, THUMBNAIL), Image.Resampling.LANCZOS)
    return Decoded(large, _jpeg(image), *size)


def _begins_as_a_picture(content: bytes) -> bool:
    return any(accept and accept(content[:16]) is True for _, accept in map(Image.OPEN.__getitem__, FORMATS))


def _is_cut_short(heif: bytes) -> bool:
    """A phone saves tiles, and the decoder leaves any that are missing blank without a word."""
    start = 0
    while start < len(heif):
        size, kind = int.from_bytes(heif[start : start + 4]), heif[start + 4 : start + 8]
        if size == 1:
            size = int.from_bytes(heif[start + 8 : start + 16])
        if size < 8 or start + size > len(heif):
            # A size of 0 runs to the end, and some phones add data of their own after the last box.
            return size >= 8 and kind == b"mdat"
        start += size
    return False


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise PictureError(
            f"is {width:,} by {height:,} pixels, which is over the limit of {MOST_MEGAPIXELS} megapixels. "
            "Choose a smaller copy of it."
        )


def _shrunk(image: Image.Image, longest: int) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would turn all but the darkest of sixteen bits of grey to white.
        image = image.point(lambda value: value / 256).convert("L")
    elif image.mode in ("1", "P") or "transparency" in image.info:
        image = image.convert("LA" if image.mode in ("1", "L") else "RGBA")
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS, reducing_gap=1.5)
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A phone's colours would look dull if its profile were only dropped. What is transparent is white."""
    alpha = image.getchannel("A") if image.mode in ("LA", "RGBA") else None
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        # A profile that is broken, or is for other channels, is ignored as a browser would.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB") or colours
    # A new image has none of the old one's metadata.
    plain = Image.new("RGB", image.size, "white")
    plain.paste(colours, mask=alpha)
    return plain


def _jpeg(image: Image.Image) -> bytes:
    written = BytesIO()
    image.save(written, "JPEG", quality=QUALITY, optimize=True, progressive=True)
    return written.getvalue()
