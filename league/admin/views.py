"""The two bases of the admin's own pages. A `ModelAdmin` lists a row's pages in `object_views`."""

from typing import Any, Generic, TypeVar, cast

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.generic import FormView, View

from league.admin.base import acting_user, admin_url, audit_once, speak_of_row
from league.admin.forms import dress, posted, refusals_on
from league.admin.stale import refuse_if_stale, take_turns
from league.double_submits import ignore_double_submit
from league.errors import LeagueError
from league.models import User
from league.models.users import is_organiser
from league.words import worded
from rules.errors import RulesError

M = TypeVar("M", bound=Model)


def turn_back(request: HttpRequest, refusal: Exception, url: str) -> HttpResponse:
    messages.error(request, str(refusal))
    return redirect(url)


class AdminView(View, Generic[M]):
    """`object` is the row that the address names, if any. It must be one that its admin shows the user."""

    http_method_names = ["get", "head", "post"]
    model_admin: Any = None
    organisers_only = True
    # For a page behind the site's `preview_view`: the field that only a post which saves has.
    saves_with = ""
    object = cast(M, None)

    @property
    def user(self) -> User:
        return acting_user(self.request)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        respond: Any = self._respond
        if self.saves_with and self.saves_with in request.POST:
            respond = ignore_double_submit(respond)
        response: HttpResponseBase = respond(request, **kwargs)
        return response

    def _respond(self, request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if self.organisers_only and not is_organiser(self.user):
            raise PermissionDenied
        if "object_id" in kwargs:
            if request.method == "POST":
                take_turns(self.model_admin.model, kwargs["object_id"])
            self.object = get_object_or_404(self.model_admin.get_queryset(request), pk=kwargs["object_id"])
        speak_of_row(request, self.object)
        try:
            self.check()
            return super().dispatch(request)
        except (LeagueError, RulesError) as error:
            return turn_back(request, error, self.get_back_url())

    def check(self) -> None:
        """Raise if the page is not to be used now. A `LeagueError` sends the user back with its message."""

    def get_parent(self) -> Model | None:
        """The row that the page is shown under, and leads back to."""
        return self.object

    def get_back_url(self) -> str:
        return admin_url(parent) if (parent := self.get_parent()) else reverse("admin:index")

    def get(self, request: HttpRequest) -> HttpResponseBase:
        """For the target of a button, which has nothing to show."""
        return redirect(self.get_back_url())


class AdminFormView(AdminView[M], FormView[Any]):
    """A form whose `save` changes the league. A refusal is shown on the form.

    `title`, `intro` and `success_message` are format strings, which may name `object` and `view`.
    They and `button` are `worded` for the season.
    """

    template_name = "admin/form_page.html"
    form_class: Any = forms.Form
    # The keyword under which the form takes `object`, if it does.
    object_kwarg = ""
    title = intro = success_message = ""
    button = "Save"
    # Off for a form that has its own way to tell that it is out of date.
    refuses_stale = True

    @property
    def data(self) -> Any:
        return posted(self.request)

    def get_form_kwargs(self) -> dict[str, Any]:
        if self.object_kwarg:
            return {"data": self.data, self.object_kwarg: self.object}
        return super().get_form_kwargs()

    def get_title(self) -> str:
        return worded(self.title).format(object=self.object, view=self)

    def get_intro(self) -> str:
        return worded(self.intro).format(object=self.object, view=self)

    def get_success_url(self) -> str:
        return str(self.success_url or self.get_back_url())

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = {
            **self.model_admin.admin_site.each_context(self.request),
            "opts": self.model_admin.opts,
            "original": self.get_parent(),
            "title": self.get_title(),
            "intro": self.get_intro(),
            "button": worded(self.button),
            "back": self.get_back_url(),
        }
        dress(kwargs["form"])
        return super().get_context_data(**page | kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        if self.refuses_stale:
            refuse_if_stale(form)
        with refusals_on(form):
            if form.is_valid():
                return self.form_valid(form)
        return self.form_invalid(form)

    # A form that is not bound is not valid, and so is only shown.
    get = post

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        self.save(form)
        done, parent = worded(self.success_message).format(object=self.object, view=self), self.get_parent()
        audit_once(self.request, parent, f"{parent}: {done}", form.cleaned_data.get("reason", ""))
        messages.success(self.request, done)
        return super().form_valid(form)

    def save(self, form: Any) -> None:
        raise NotImplementedError
