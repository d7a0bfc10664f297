"""Pictures to upload."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from league.models.pictures import Picture
from league.pictures.decoding import PORTRAIT, decode
from league.pictures.storing import PictureChange, store_picture
from league.pictures.tales import tell_tale

RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(image, kind="JPEG", **options):
    register_heif_opener()
    image.save(written := BytesIO(), kind, **options)
    return written.getvalue()


def photo(kind="JPEG", size=(160, 120), colour=RED, **options):
    """From a phone on its side, which knows where it is. Upright, it is blue below."""
    image = Image.new("RGB", size, colour)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Telltale"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N", ExifTags.GPS.GPSLatitude: (51, 30, 0)}
    return saved(image, kind, exif=exif.tobytes(), xmp=b"<x>Telltale</x>", **options)


def upload(content=None, name="photo.jpg"):
    return SimpleUploadedFile(name, photo() if content is None else content)


def decoded(colour=RED):
    return decode(photo(colour=colour), PORTRAIT)


def picture(**fields):
    return store_picture(picture=Picture(**fields), decoded=decoded())


def tale(subject, text="", caption=""):
    """With a face."""
    by = getattr(subject, "team", subject).coach
    tell_tale(subject=subject, text=text, face=PictureChange(decoded(), caption), by=by)
    return type(subject).objects.get(pk=subject.pk).tale
