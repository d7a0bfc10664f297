"""Keeping a decoded picture."""

import hashlib
from typing import TypeVar

from django.db import transaction

from league.models.pictures import Picture, PictureFile
from league.pictures.decoding import Decoded

P = TypeVar("P", bound=Picture)


def digest_of(decoded: Decoded) -> str:
    return hashlib.sha256(decoded.large).hexdigest()[:32]


@transaction.atomic
def store_picture(*, picture: P, decoded: Decoded) -> P:
    """`picture` is unsaved, and says whose it is. Its pixels never change: to replace it, store another."""
    picture.width, picture.height, picture.digest = decoded.width, decoded.height, digest_of(decoded)
    picture.save()
    PictureFile.objects.create(picture=picture, large=decoded.large, small=decoded.small)
    return picture
