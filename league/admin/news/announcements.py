from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from league.admin.base import LeagueAdmin, RelatedFilter, acting_user
from league.admin.forms import dress
from league.admin.pictures import OnePictureFields, PictureField, ask_for_files_again, decode_ahead, thumbnail
from league.models import Announcement, Event
from league.models.feed import EventType
from league.models.seasons import outdate_standings
from league.models.users import is_organiser
from league.notify.feed import announce, withdraw
from league.pictures.decoding import SCENE
from league.pictures.storing import change_picture


class AnnouncementForm(OnePictureFields, forms.ModelForm[Announcement]):
    photo = PictureField(longest=SCENE, label="Picture", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.show(self.instance.picture)
        if self.old:
            self.fields["photo"].help_text = thumbnail(self.old)
        dress(self)


def _decoding_ahead(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def respond(request: HttpRequest, **kwargs: Any) -> Any:
        if is_organiser(request.user):
            decode_ahead(request, AnnouncementForm)
        return view(request, **kwargs)

    return respond


@admin.register(Announcement)
class AnnouncementAdmin(LeagueAdmin):
    organisers_add = organisers_change = organisers_delete = True
    form = AnnouncementForm
    list_display = ("title", "season", "day")
    list_filter = (("season", RelatedFilter),)
    list_select_related = ("season",)

    def get_fields(self, request: HttpRequest, obj: Announcement | None = None) -> tuple[str, ...]:
        return ("season", "title", "text", "photo", "caption", *(["remove"] if obj and obj.picture else []))

    def watched(self, request: HttpRequest, obj: Announcement) -> dict[str, object]:
        return {"The picture has been changed.": obj.picture_id}

    def get_urls(self) -> list[URLPattern]:
        urls = super().get_urls()
        for each in urls:
            if each.name in ("league_announcement_add", "league_announcement_change"):
                each.callback = _decoding_ahead(each.callback)
        return urls

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], **kwargs: Any
    ) -> HttpResponse:
        ask_for_files_again(context["adminform"].form)
        return super().render_change_form(request, context, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Announcement | None = None) -> tuple[str, ...]:
        return ("season",) if obj else ()

    @admin.display(description="Posted", ordering="at")
    def day(self, announcement: Announcement) -> date:
        return announcement.at.astimezone(announcement.season.zone).date()

    def view_on_site(self, announcement: Announcement) -> str:
        return reverse("season-announcements", args=[announcement.season.slug])

    def save_model(self, request: HttpRequest, obj: Announcement, form: Any, change: bool) -> None:
        by = acting_user(request)
        obj.picture = change_picture(old=form.old, change=form.picture_change, by=by, season=obj.season)
        obj.save()
        if not change:
            data = {"title": obj.title, "text": obj.text}
            event = Event(
                type=EventType.ANNOUNCEMENT,
                season=obj.season,
                about=obj.pk,
                text=obj.title,
                path=self.view_on_site(obj),
                data=data,
            )
            announce([event])
        outdate_standings([obj.season_id])

    def delete_model(self, request: HttpRequest, obj: Announcement) -> None:
        withdraw(Event.objects.filter(type=EventType.ANNOUNCEMENT, about=obj.pk), "It was deleted.")
        obj.delete()
        if obj.picture:
            obj.picture.delete()
        outdate_standings([obj.season_id])
