"""Webhooks, and the log of their messages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils import timezone
from django.utils.timesince import timeuntil

from league.admin.base import LeagueAdmin, Link, RelatedFilter, admin_url, ago
from league.admin.desk.items import DeskItem, Task
from league.admin.forms import refusals_on
from league.admin.views import AdminFormView, AdminView
from league.errors import LeagueError
from league.models import Delivery, Webhook
from league.models.feed import WORTH_SENDING_LATE, EventType
from league.models.users import is_organiser
from league.notify.webhooks.managing import queue_test, replace_secret, save_webhook, try_again
from league.notify.webhooks.sending import in_trouble
from league.notify.webhooks.targets import allowed_addresses, read_target
from rules.engine.commentary import counted

Status = Delivery.Status
NO_LINKS = "Its messages have no full links, because TILTYARD_URL, the site's public address, is not set."
MINUTE = 60


KINDS = ("results", "standings", "deaths", "feuds", "territories", "pairings", "announcements")
DISCORD_HOSTS = (".discord.com", ".discordapp.com")


def refusal_of(url: str) -> str:
    """Why nothing may be sent there, or "". It asks DNS, which can take seconds."""
    try:
        allowed_addresses(read_target(url.strip()))
    except LeagueError as error:
        return str(error)
    return ""


class WebhookForm(forms.ModelForm[Webhook]):
    # The `refusal_of` the posted address, which the admin sets on the class that it makes for a request.
    refusal: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["url"].widget.attrs.update(autocomplete="off", inputmode="url", spellcheck="false")
        season: Any = self.fields["season"]
        season.empty_label = "Every season"
        season.label_from_instance = lambda each: each.name if each.public else f"{each.name} (private)"

    def clean(self) -> None:
        given = self.cleaned_data
        if "url" in given:
            with refusals_on(self, "url"):
                self._check_address()
        if (season := given.get("season")) and not season.public and not given["private_seasons"]:
            self.add_error(
                "private_seasons", f"{season} is private. Tick this to send its news all the same."
            )
        if not any(given[kind] for kind in KINDS):
            self.add_error(None, "Tick at least one kind of news. To stop it for a while, turn it off.")

    def _check_address(self) -> None:
        given = self.cleaned_data
        target = read_target(given["url"])
        if f".{target.host}".endswith(DISCORD_HOSTS) and given.get("format") == Webhook.Format.JSON:
            self.add_error("format", "This address is Discord's, so choose messages in a Discord channel.")
        # One whose server has vanished can still be turned off.
        if self.refusal and (given["active"] or "url" in self.changed_data):
            raise LeagueError(self.refusal)


def _next_try(hook: Webhook) -> str:
    if not hook.active:
        return "The webhook is off."
    if hook.next_try and (hook.next_try - timezone.now()).total_seconds() > MINUTE:
        return f"The next try is in {timeuntil(hook.next_try, depth=1)}."
    return "The next try is within a minute."


class SendTestView(AdminView[Webhook]):
    def post(self, request: HttpRequest) -> HttpResponse:
        return redirect(admin_url(queue_test(hook=self.object)))


class RetryView(AdminView[Webhook | Delivery]):
    def post(self, request: HttpRequest) -> HttpResponse:
        if isinstance(self.object, Delivery):
            try_again(hook=self.object.webhook, delivery=self.object)
        else:
            try_again(hook=self.object)
        messages.success(request, "It will be sent in a few seconds.")
        return redirect(self.get_back_url())


class NewSecretView(AdminFormView[Webhook]):
    title, button = "Replace the secret", "Replace"
    intro = "A program that checks signatures will refuse the messages until it has the new secret."
    success_message = "The secret is replaced."

    def save(self, form: Any) -> None:
        replace_secret(hook=self.object)


def _looking_up_first(view: Callable[..., Any]) -> Callable[..., Any]:
    """The admin checks a form inside a transaction, in which a slow look-up would hold SQLite's lock."""

    @wraps(view)
    def looked_up(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST" and is_organiser(request.user):
            vars(request)["address_refusal"] = refusal_of(request.POST.get("url", ""))
        return view(request, *args, **kwargs)

    return looked_up


@admin.register(Webhook)
class WebhookAdmin(LeagueAdmin):
    organisers_add = organisers_change = organisers_delete = True
    form = WebhookForm
    change_form_template = "admin/webhook_form.html"
    list_display = ("name", "seasons", "sends", "state")
    fieldsets = (
        (None, {"fields": ("name", "url", "format", "active")}),
        ("What to send", {"fields": ("season", "private_seasons", *KINDS)}),
    )
    object_views = {"test": SendTestView, "retry": RetryView, "new_secret": NewSecretView}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Webhook]:
        # Only those that "Try again now" would queue.
        failed = Q(deliveries__status=Status.FAILED, deliveries__event__type__in=WORTH_SENDING_LATE)
        counts = {
            "waiting": Count("deliveries", filter=Q(deliveries__status=Status.WAITING)),
            "failed": Count("deliveries", filter=failed),
        }
        hooks: QuerySet[Webhook] = super().get_queryset(request).annotate(**counts)
        return hooks.select_related("season").order_by("name", "id")

    def get_urls(self) -> list[URLPattern]:
        patterns = super().get_urls()
        for pattern in patterns:
            if pattern.name in ("league_webhook_add", "league_webhook_change"):
                pattern.callback = _looking_up_first(pattern.callback)
        return patterns

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        if request.method == "POST":
            form.refusal = vars(request)["address_refusal"]
        return form

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "season":
            # Without the links that add and delete a season.
            field.widget = field.widget.widget
        return field

    def seasons(self, hook: Webhook) -> str:
        if hook.season is None:
            return "All, private ones too" if hook.private_seasons else "All public ones"
        silent = not hook.season.public and not hook.private_seasons
        return f"{hook.season}, which is private, so nothing is sent" if silent else hook.season.name

    def sends(self, hook: Webhook) -> str:
        return ", ".join(kind for kind in KINDS if getattr(hook, kind)).capitalize()

    def state(self, hook: Webhook) -> str:
        state = "Off" if not hook.active else "Failing" if hook.failures else "On"
        if waiting := vars(hook)["waiting"]:
            state += f", {waiting} waiting"
        if failed := vars(hook)["failed"]:
            state += f", {failed} given up"
        return state

    def page_context(self, request: HttpRequest, obj: Webhook | None) -> dict[str, Any]:
        if obj is None:
            return {"notice": "A webhook posts the league's news to a Discord channel, or sends it to a bot."}
        hook = self.get_queryset(request).get(pk=obj.pk)
        waiting, failed = vars(hook)["waiting"], vars(hook)["failed"]
        log = f"{reverse('admin:league_delivery_changelist')}?webhook__id__exact={hook.pk}"
        notice = [f"{self.state(hook)}. Seasons: {self.seasons(hook)}.", hook.error]
        if hook.active and hook.failures and waiting:
            notice.append(_next_try(hook))
        if not settings.PUBLIC_URL:
            notice.append(NO_LINKS)
        buttons = [Link("Send a test", admin_url(hook, "test"))]
        if failed or (waiting and hook.failures):
            buttons.append(Link("Try again now", admin_url(hook, "retry")))
        return {
            "notice": " ".join(notice),
            "buttons": buttons,
            "pages": [Link("Its messages", log)],
            "secret": hook.format == Webhook.Format.JSON and hook.secret,
            "new_secret": admin_url(hook, "new_secret"),
        }

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        save_webhook(hook=obj, changed=form.changed_data)

    def response_post_save_add(self, request: HttpRequest, obj: Webhook) -> Any:
        """On to its own page, which has the test."""
        return redirect(admin_url(obj))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every message."""
        return [f"{hook}, and the log of its messages" for hook in objs], {}, set(), []

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        return [DeskItem(Task.WEBHOOK, hook.name, hook.error, admin_url(hook)) for hook in in_trouble()]


@admin.register(Delivery)
class DeliveryAdmin(LeagueAdmin):
    change_form_template = "admin/webhook_form.html"
    # To drop one that holds up the rest.
    organisers_delete = True
    list_display = ("message", "webhook", "status", "what_happened", "queued")
    list_filter = ("status", ("webhook", RelatedFilter))
    fields = readonly_fields = ("message", "webhook", "status", "what_happened", "queued", "tried")
    object_views = {"retry": RetryView}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        rows = super().get_queryset(request).select_related("webhook", "event")
        return rows.defer("event__data")

    def message(self, delivery: Delivery) -> str:
        return delivery.event.text

    def what_happened(self, delivery: Delivery) -> str:
        return delivery.outcome or "Not tried yet."

    def queued(self, delivery: Delivery) -> str:
        return ago(delivery.queued_at).capitalize()

    def tried(self, delivery: Delivery) -> str:
        if delivery.tried_at is None:
            return "Never"
        return f"{counted(delivery.tries, 'time')}, last {ago(delivery.tried_at)}"

    def page_context(self, request: HttpRequest, obj: Delivery) -> dict[str, Any]:
        waiting = obj.status == Status.WAITING
        if waiting and obj.event.type == EventType.TEST:
            return {"notice": "The test is on its way. This page will show how it went.", "reload": True}
        button = "Send again" if obj.status == Status.SENT else "Try again now"
        return {
            "notice": _next_try(obj.webhook) if waiting else obj.outcome,
            "buttons": [] if obj.status == Status.SKIPPED else [Link(button, admin_url(obj, "retry"))],
            "pages": [Link("Its webhook", admin_url(obj.webhook))],
        }
