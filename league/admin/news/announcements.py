from datetime import date
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from league.admin.base import LeagueAdmin, RelatedFilter
from league.models import Announcement, Event
from league.models.feed import EventType
from league.models.seasons import outdate_standings
from league.notify.feed import announce, withdraw


@admin.register(Announcement)
class AnnouncementAdmin(LeagueAdmin):
    organisers_add = organisers_change = organisers_delete = True
    fields = ("season", "title", "text")
    list_display = ("title", "season", "day")
    list_filter = (("season", RelatedFilter),)
    list_select_related = ("season",)

    def get_readonly_fields(self, request: HttpRequest, obj: Announcement | None = None) -> tuple[str, ...]:
        return ("season",) if obj else ()

    @admin.display(description="Posted", ordering="at")
    def day(self, announcement: Announcement) -> date:
        return announcement.at.astimezone(announcement.season.zone).date()

    def view_on_site(self, announcement: Announcement) -> str:
        return reverse("season-announcements", args=[announcement.season.slug])

    def save_model(self, request: HttpRequest, obj: Announcement, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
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
        outdate_standings([obj.season_id])
