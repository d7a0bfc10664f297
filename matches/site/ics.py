"""Writing a calendar as iCalendar."""

import hashlib
import re
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from icalendar import Calendar, Event, Timezone, TimezoneStandard, vText

from league.http_caching import revalidated
from league.links import absolute_url
from matches.site.calendars import CalendarEvent

REFRESH = timedelta(hours=1)
CONTROLS = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]+")


def calendar_response(
    request: HttpRequest, *, name: str, slug: str, held: list[CalendarEvent]
) -> HttpResponse:
    """The ETag is weak, because DTSTAMP is the time of writing.

    Of two copies of an event with one SEQUENCE a calendar keeps the later stamp, so a new venue gets through.
    """
    site = absolute_url(request, "")
    headers = {
        "ETag": f'W/"{hashlib.sha256(repr((name, site, held)).encode()).hexdigest()[:32]}"',
        "Content-Disposition": content_disposition_header(False, f"{slug}.ics"),
    }
    response = revalidated(
        request, HttpResponse(content_type="text/calendar; charset=utf-8", headers=headers)
    )
    if response.status_code == 200:
        response.content = _calendar(name, held, site).to_ical()
    return response


class Literal(vText):
    """The library takes a backslash and an N, in text that is not yet escaped, for a line break."""

    def to_ical(self) -> bytes:
        return b"\\\\".join(vText(part).to_ical() for part in self.split("\\"))


def _line(text: str) -> vText:
    return Literal(CONTROLS.sub(" ", text))


def _calendar(name: str, held: list[CalendarEvent], site: str) -> Calendar:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Tiltyard//Fixtures//EN")
    calendar.add("method", "PUBLISH")
    # The standard's properties, and the older ones that most calendars read instead.
    calendar.add("name", _line(name))
    calendar.add("x-wr-calname", _line(name))
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", "PT1H")
    for entry in held:
        calendar.add_component(_event(entry, site))
    if not held:
        calendar.add_component(_utc())
    return calendar


def _utc() -> Timezone:
    """RFC 5545 wants at least one component in a calendar, and this one shows nothing in a diary."""
    always = TimezoneStandard()
    always.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001
    always.add("tzoffsetfrom", timedelta(0))
    always.add("tzoffsetto", timedelta(0))
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone


def _event(entry: CalendarEvent, site: str) -> Event:
    event, url = Event(), site + entry.path
    event.add("uid", entry.uid)
    event.add("dtstamp", timezone.now())
    event.add("sequence", entry.revision)
    event.add("summary", _line(entry.title))
    event.add("dtstart", entry.start)
    if entry.end:
        event.add("dtend", entry.end)
    event.add("description", Literal("\n".join([*map(_line, entry.lines), url])))
    event.add("url", url)
    if entry.venue:
        event.add("location", _line(entry.venue))
    event.add("status", "CANCELLED" if entry.called_off else "CONFIRMED")
    event.add("transp", "OPAQUE" if entry.takes_time else "TRANSPARENT")
    return event
