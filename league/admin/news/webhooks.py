"""Webhooks, and the log of their messages."""

from collections.abc import Callable
from datetime import datetime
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
from django.utils.timesince import timesince, timeuntil

from league.admin.base import DeskItem, LeagueAdmin, Link, OrganiserAdmin, RelatedFilter, admin_url, posted
from league.admin.news.webhook_forms import KINDS, WebhookForm, refusal_of
from league.errors import LeagueError
from league.models import Delivery, Webhook
from league.models.feed import WORTH_SENDING_LATE, EventType
from league.models.users import is_organiser
from league.notify.webhooks.managing import queue_test, replace_secret, save_webhook, try_again
from league.notify.webhooks.sending import in_trouble
from rules.engine.commentary import counted

Status = Delivery.Status
NO_LINKS = "Its messages have no full links, because TILTYARD_URL, the site's public address, is not set."
MINUTE = 60


def _ago(moment: datetime) -> str:
    recent = (timezone.now() - moment).total_seconds() < MINUTE
    return "Just now" if recent else f"{timesince(moment, depth=1)} ago"


def _next_try(hook: Webhook) -> str:
    if not hook.active:
        return "The webhook is off."
    if hook.next_try and (hook.next_try - timezone.now()).total_seconds() > MINUTE:
        return f"The next try is in {timeuntil(hook.next_try, depth=1)}."
    return "The next try is within a minute."


def _retry(request: HttpRequest, hook: Webhook, delivery: Delivery | None = None) -> HttpResponse:
    if request.method == "POST":
        try:
            try_again(hook=hook, delivery=delivery)
            messages.success(request, "It will be sent in a few seconds.")
        except LeagueError as error:
            messages.error(request, str(error))
    return redirect(admin_url(delivery or hook))


def _looking_up_first(view: Callable[..., Any]) -> Callable[..., Any]:
    """The admin checks a form inside a transaction, in which a slow look-up would hold SQLite's lock."""

    @wraps(view)
    def looked_up(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST" and is_organiser(request.user):
            vars(request)["address_refusal"] = refusal_of(request.POST.get("url", ""))
        return view(request, *args, **kwargs)

    return looked_up


@admin.register(Webhook)
class WebhookAdmin(OrganiserAdmin):
    place_in_menu, icon = 95, "webhook"
    organiser_pages = ("test", "retry", "new_secret")
    form = WebhookForm
    change_form_template = "admin/webhook_form.html"
    list_display = ("name", "seasons", "sends", "state")
    fieldsets = (
        (None, {"fields": ("name", "url", "format", "active")}),
        ("What to send", {"fields": ("season", "private_seasons", *KINDS)}),
    )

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
        return hook.season.name + ", which is private, so nothing is sent" * silent

    def sends(self, hook: Webhook) -> str:
        return ", ".join(kind for kind in KINDS if getattr(hook, kind)).capitalize()

    def state(self, hook: Webhook) -> str:
        state = "Off" if not hook.active else "Failing" if hook.failures else "On"
        waiting, failed = vars(hook)["waiting"], vars(hook)["failed"]
        return state + f", {waiting} waiting" * bool(waiting) + f", {failed} given up" * bool(failed)

    def page_context(self, request: HttpRequest, obj: Webhook | None) -> dict[str, Any]:
        if obj is None:
            return {"notice": "A webhook posts the league's news to a Discord channel, or sends it to a bot."}
        hook = self.get_queryset(request).get(pk=obj.pk)
        waiting, failed = vars(hook)["waiting"], vars(hook)["failed"]
        log = f"{reverse('admin:league_delivery_changelist')}?webhook__id__exact={hook.pk}"
        notice = [f"{self.state(hook)}. Seasons: {self.seasons(hook)}.", hook.error]
        notice += [_next_try(hook)] * bool(hook.active and hook.failures and waiting) + [NO_LINKS] * (
            not settings.PUBLIC_URL
        )
        return {
            "notice": " ".join(notice),
            "buttons": [Link("Send a test", admin_url(hook, "test"))]
            + [Link("Try again now", admin_url(hook, "retry"))] * bool(failed or (waiting and hook.failures)),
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

    def test(self, request: HttpRequest, hook: Webhook) -> HttpResponse:
        return redirect(admin_url(queue_test(hook=hook) if request.method == "POST" else hook))

    def retry(self, request: HttpRequest, hook: Webhook) -> HttpResponse:
        return _retry(request, hook)

    def new_secret(self, request: HttpRequest, hook: Webhook) -> HttpResponse:
        return self.form_page(
            request,
            hook,
            title="Replace the secret",
            intro="A program that checks signatures will refuse the messages until it has the new secret.",
            form=forms.Form(posted(request)),
            button="Replace",
            act=lambda data: replace_secret(hook=hook),
            done="The secret is replaced.",
        )

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        return [
            DeskItem("Webhooks waiting to be put right", hook.name, hook.error, admin_url(hook))
            for hook in in_trouble()
        ]


@admin.register(Delivery)
class DeliveryAdmin(LeagueAdmin):
    place_in_menu, icon = 96, "outbox"
    organiser_pages = ("retry",)
    change_form_template = "admin/webhook_form.html"
    list_display = ("message", "webhook", "status", "what_happened", "queued")
    list_filter = ("status", ("webhook", RelatedFilter))
    fields = readonly_fields = ("message", "webhook", "status", "what_happened", "queued", "tried")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        rows = super().get_queryset(request).select_related("webhook", "event")
        return rows.defer("event__data")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """To drop one that holds up the rest."""
        return is_organiser(request.user)

    def message(self, delivery: Delivery) -> str:
        return delivery.event.text

    def what_happened(self, delivery: Delivery) -> str:
        return delivery.outcome or "Not tried yet."

    def queued(self, delivery: Delivery) -> str:
        return _ago(delivery.queued_at)

    def tried(self, delivery: Delivery) -> str:
        if delivery.tried_at is None:
            return "Never"
        return f"{counted(delivery.tries, 'time')}, last {_ago(delivery.tried_at).lower()}"

    def page_context(self, request: HttpRequest, obj: Delivery) -> dict[str, Any]:
        waiting = obj.status == Status.WAITING
        if waiting and obj.event.type == EventType.TEST:
            return {"notice": "The test is on its way. This page will show how it went.", "reload": True}
        button = "Send again" if obj.status == Status.SENT else "Try again now"
        return {
            "notice": _next_try(obj.webhook) if waiting else obj.outcome,
            "buttons": [Link(button, admin_url(obj, "retry"))] * (obj.status != Status.SKIPPED),
            "pages": [Link("Its webhook", admin_url(obj.webhook))],
        }

    def retry(self, request: HttpRequest, delivery: Delivery) -> HttpResponse:
        return _retry(request, delivery.webhook, delivery)
