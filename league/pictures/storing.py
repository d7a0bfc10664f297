"""Keeping, replacing and removing pictures."""

import hashlib
from dataclasses import dataclass
from typing import TypeVar

from django.db import transaction

from league import audit
from league.models import User
from league.models.pictures import Picture, PictureFile
from league.models.seasons import outdate_standings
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


@dataclass(frozen=True)
class PictureChange:
    """For a place that holds one picture. Without `new` or `remove`, the old one stays."""

    new: Decoded | None = None
    caption: str = ""
    remove: bool = False


@transaction.atomic
def change_picture(
    *, old: Picture | None, change: PictureChange, by: User, **owner: object
) -> Picture | None:
    """Returns the picture that is then in the place. `owner` has the fields that say whose a new one is."""
    if old and (change.new or change.remove):
        Picture.objects.filter(pk=old.pk).delete()
        old = None
    if change.new:
        return store_picture(picture=Picture(caption=change.caption, by=by, **owner), decoded=change.new)
    if old:
        Picture.objects.filter(pk=old.pk).update(caption=change.caption)
    return old


@transaction.atomic
def remove_picture(*, picture: Picture, by: User) -> None:
    what = f"Removed a picture that {picture.by or 'somebody'} had added"
    audit.note(what, by=by, season_id=picture.season_id, team=picture.team)
    picture.delete()
    outdate_standings(filter(None, [picture.season_id]))
