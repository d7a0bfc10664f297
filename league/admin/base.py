"""What every model's admin shares: who may see what, the refusal of stale saves, and the audit line."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.admin import RelatedOnlyFieldListFilter
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.views import View
from unfold.admin import ModelAdmin

from league import audit
from league.admin.stale import digest, refuse_if_stale, take_turns
from league.errors import LeagueError
from league.models import Season, Team, User
from league.models.users import is_organiser
from league.words import speak_of

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


@dataclass(frozen=True)
class Link:
    text: str
    url: str


def acting_user(request: HttpRequest) -> User:
    """The admin site has already turned away anyone who is not signed in."""
    return cast(User, request.user)


def admin_url(row: Model, page: str = "change") -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=[row.pk])


def link_to_share(request: HttpRequest, path: str) -> dict[str, Any]:
    """For `accounts/share.html`. The Host header may stand in, since only its sender sees this page."""
    link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    return {"share": link, "only_here": urlsplit(link).hostname in THIS_COMPUTER}


def ago(moment: datetime) -> str:
    recent = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if recent else f"{timesince(moment, depth=1)} ago"


def audit_once(request: HttpRequest, row: Any, what: str, why: str = "") -> None:
    """For a change that has not written a line of its own."""
    if not audit.route().lines:
        team = row if isinstance(row, Team) else getattr(row, "team", None)
        season_id = row.pk if isinstance(row, Season) else getattr(row, "season_id", None)
        audit.note(what, by=acting_user(request), why=why, team=team, season_id=season_id)


def speak_of_row(request: HttpRequest, row: Any) -> None:
    """Word the page for the row's season. A page for a new row may name its season with `?season=`."""
    if row is None and (wanted := request.GET.get("season")):
        row = next((each for each in Season.objects.visible_to(request.user) if str(each.pk) == wanted), None)
    while isinstance(row, Model):
        if season_id := row.pk if isinstance(row, Season) else getattr(row, "season_id", None):
            speak_of(season_id)
            return
        owners = (getattr(row, name, None) for name in ("round", "team", "knight"))
        row = next((each for each in owners if isinstance(each, Model)), None)


class RelatedFilter(RelatedOnlyFieldListFilter):
    """Offers only what the user's own rows point at."""

    def has_output(self) -> bool:
        # Django drops a filter with one choice, and would then ignore a link that names another.
        return bool(self.lookup_val) or super().has_output()


class LeagueAdmin(ModelAdmin):
    """Read-only unless a subclass says otherwise. A coach sees only the rows of his or her own teams.

    `team_paths` lead from a row to its teams; without any, the model is for organisers alone.
    `object_views` are a row's further pages, each under the name that `admin_url` takes.
    """

    team_paths: Sequence[str] = ()
    object_views: Mapping[str, type[View]] = {}
    organisers_add = organisers_change = organisers_delete = False
    change_form_template = "admin/league_form.html"
    change_form_before_template = "admin/opened.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        if is_organiser(request.user):
            return rows
        theirs = Q(pk__in=[])
        for team_path in self.team_paths:
            theirs |= Q(**{f"{team_path}__in": Team.objects.managed_by(request.user)})
        return rows.filter(pk__in=self.model.objects.filter(theirs).values("pk"))

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        row = super().get_object(request, object_id, from_field)
        speak_of_row(request, row)
        return row

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        speak_of_row(request, None)
        return super().add_view(request, *args, **kwargs)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_organiser(request.user) or (request.user.is_active and bool(self.team_paths))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.organisers_add and is_organiser(request.user)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.organisers_change and is_organiser(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.organisers_delete and is_organiser(request.user)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter a list by any of its model's fields, and so let a secret be guessed."""
        filters = [each if isinstance(each, str) else each[0] for each in self.list_filter]
        return lookup.removesuffix("__exact").removesuffix("__isnull").removesuffix("__id") in filters

    def page_context(self, request: HttpRequest, obj: Any) -> dict[str, Any]:
        """More for a row's page: `links`, a `notice`, or what its own template needs."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], **kwargs: Any
    ) -> HttpResponse:
        context.update(show_save_and_add_another=False, show_save_and_continue=False)
        context.update(self.page_context(request, kwargs.get("obj")))
        response: HttpResponse = super().render_change_form(request, context, **kwargs)
        return response

    def stamp_of(self, obj: Any) -> str:
        """Differs when the rows that are edited on its page do. They cannot be merged, as fields can."""
        rows = (inline.model.objects.filter(**{str(self.opts.model_name): obj}) for inline in self.inlines)
        return digest([list(each.values()) for each in rows])

    def watched(self, request: HttpRequest, obj: Any) -> dict[str, object]:
        """What a save of its page relies on, apart from its fields. See `refuse_if_stale`."""
        return {}

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        form_class: Any = super().get_form(request, obj, **kwargs)
        if obj is None:
            return form_class
        model_admin = self

        class EditForm(form_class):
            def __init__(self, *args: Any, **kwargs: Any) -> None:
                super().__init__(*args, **kwargs)
                stamp = model_admin.stamp_of(obj)
                self.stamp = self.data.get("stamp", stamp)
                if self.stamp == stamp:
                    self.watched = model_admin.watched(request, obj)
                    refuse_if_stale(self)
                else:
                    refusal = f"{obj} has changed since you opened it, so nothing was saved. Open it again."
                    self.add_error(None, refusal)

        return EditForm

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Only the fields that were edited, so that what is written meanwhile to the others stays."""
        obj.save(update_fields=form.changed_data if change else None)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, ...]:
        """Whoever may delete a row may delete what goes with it, though that has no delete page."""
        rows, counts, _, protected = super().get_deleted_objects(objs, request)
        return rows, counts, set(), protected

    def changeform_view(self, request: HttpRequest, object_id: Any = None, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST" and object_id:
            take_turns(self.model, object_id)
        try:
            return super().changeform_view(request, object_id, *args, **kwargs)
        except LeagueError as error:
            messages.error(request, f"Nothing was saved. {error}")
            return redirect(request.get_full_path())

    def view(self, view_class: type[View]) -> Any:
        """For `get_urls`: one of `league.admin.views`, behind the site's sign-in and its other guards."""
        if getattr(view_class, "opens_own_transaction", False):
            return self.admin_site.preview_view(view_class.as_view(model_admin=self))
        return self.admin_site.admin_view(view_class.as_view(model_admin=self))

    def render(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        page = self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, template, page | context)

    def get_urls(self) -> list[URLPattern]:
        model = f"{self.opts.app_label}_{self.opts.model_name}"
        own = [
            path(f"<int:object_id>/{page}/", self.view(view), name=f"{model}_{page}")
            for page, view in self.object_views.items()
        ]
        return [*own, *super().get_urls()]

    def desk_items(self, request: HttpRequest) -> Iterable[Any]:
        """A `DeskItem` for each thing among this admin's rows that the user should see to, or know."""
        return ()

    def log_addition(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        audit_once(request, obj, f"Added the {self.opts.verbose_name} {obj}")
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        entry = super().log_change(request, obj, message)
        audit_once(request, obj, f"The {self.opts.verbose_name} {obj}: {entry.get_change_message()}")
        return entry

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            audit.note(f"Deleted the {self.opts.verbose_name} {row}", by=acting_user(request))
        return super().log_deletions(request, queryset)
