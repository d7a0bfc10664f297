"""The sidebar. Each user is shown the lists that they may see."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst

from league.models.users import is_organiser
from league.words import played_in_sight, speaking_of

# Each group's models, with their icons. The first group has no title, and is always open.
MENU = {
    "": {
        "league.Notice": "notifications",
        "league.Season": "calendar_month",
        "league.Team": "shield",
        "league.Knight": "swords",
        "matches.Fixture": "sports_score",
    },
    "Calendar": {
        "league.Announcement": "campaign",
        "matches.Stage": "account_tree",
        "matches.Round": "event_repeat",
        "matches.Tourney": "trophy",
    },
    "Campaign": {
        "matches.LiveMatch": "swords",
        "matches.PostBattle": "checklist",
        "league.ClubWarband": "menu_book",
        "league.ClubScenario": "map",
        "league.Picture": "photo_library",
        "league.Feud": "bloodtype",
        "league.Captivity": "lock",
        "matches.Trade": "swap_horiz",
        "league.Injury": "healing",
        "league.Drink": "sports_bar",
        "league.LedgerEntry": "paid",
    },
    "Points and imports": {
        "matches.Bonus": "exposure",
        "matches.Import": "upload_file",
        "matches.GamePoints": "scoreboard",
    },
    "People and log": {
        "league.LogLine": "history",
        "league.Invitation": "person_add",
        "league.User": "person",
        "league.CoachToken": "key",
        "league.SeasonToken": "visibility",
        "league.Webhook": "webhook",
        "league.Delivery": "outbox",
        "league.Backups": "backup",
    },
}
# A coach has these in the first group, and the rest under "More".
FIRST_FOR_COACHES = ("league.Team", "league.Knight", "matches.Fixture")


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    desk = reverse("admin:index")
    groups: dict[str, list[dict[str, Any]]] = {
        "": [{"title": "Desk", "icon": "home", "link": desk, "active": request.path == desk}]
    }
    games = played_in_sight()
    for title, icons in MENU.items():
        for label, icon in icons.items():
            model = apps.get_model(label)
            if not admin.site.get_model_admin(model).has_view_permission(request):
                continue
            if label == "league.Drink" and not games.drinking:
                continue
            if not is_organiser(request.user):
                title = "" if label in FIRST_FOR_COACHES else "More"
            link = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            with speaking_of(games):
                item = {"title": capfirst(str(model._meta.verbose_name_plural)), "icon": icon, "link": link}
            groups.setdefault(title, []).append(item)
    groups[""].append({"title": "League site", "icon": "trophy", "link": "/", "active": False})
    groups[""].append({"title": "Manual", "icon": "help", "link": reverse("manual"), "active": False})
    return [{"title": title, "collapsible": bool(title), "items": items} for title, items in groups.items()]
