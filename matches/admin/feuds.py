from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse

from league.admin.base import LeagueAdmin, Link, admin_url
from league.admin.desk.items import DeskItem, Task, in_care_of
from league.admin.forms import ReasonForm
from league.admin.views import AdminFormView
from league.models import Cause, Feud, Offer, Peace, Team
from league.models.seasons import game_choices
from league.models.users import is_organiser
from matches.admin.history import UndoEntryView
from matches.consequences.feuds import answer_offer, end_feud, make_offer, pending_settlement
from rules.campaign.feuds import Terms
from rules.roster_json import LARGEST_AMOUNT


def spoken_for(request: HttpRequest, feud: Feud) -> QuerySet[Team]:
    """The sides of the feud for which the user may act."""
    return Team.objects.managed_by(request.user).filter(pk__in=(feud.first_id, feud.second_id))


class OfferForm(forms.Form):
    def __init__(self, data: Any, *, teams: QuerySet[Team]) -> None:
        super().__init__(data)
        field = forms.ModelChoiceField(teams, label="On behalf of", empty_label=None)
        if len(teams) == 1:
            field.initial, field.widget = teams[0], forms.HiddenInput()
        self.fields = {"team": field, **self.fields}


class ChallengeForm(OfferForm):
    game = forms.ChoiceField(choices=game_choices, initial="quidditch")


class BloodPriceForm(OfferForm):
    gold = forms.IntegerField(min_value=1, max_value=LARGEST_AMOUNT)


class OfferView(AdminFormView[Feud]):
    organisers_only = False
    button, success_message = "Send", "The offer is sent."

    def get_form(self, form_class: Any = None) -> Any:
        return self.form_class(self.data, teams=spoken_for(self.request, self.object))

    def save(self, form: OfferForm) -> None:
        data = form.cleaned_data
        terms = Terms(data.get("game", ""), data.get("gold", 0))
        offer = make_offer(feud=self.object, team=data["team"], terms=terms, by=self.user)
        if offer.status != Offer.Status.WAITING:
            messages.info(self.request, offer.reply or f"Accepted by {offer.to}.")


class ChallengeView(OfferView):
    form_class, title = ChallengeForm, "Issue a challenge"

    def get_intro(self) -> str:
        intro = "If they accept, the match is due at once."
        intro += " It earns no points, and ends the feud unless someone dies."
        return f"{intro} A joust will be a Joust of War." if self.object.first.season.feuds_to_war else intro


class BloodPriceView(OfferView):
    form_class, title = BloodPriceForm, "Offer a blood price"
    intro = "If they accept, the gold goes from your treasury to theirs, and the feud ends."


class AnswerView(AdminFormView[Feud]):
    organisers_only = False
    title, intro, button = "Answer an offer", "{view.offer}.", "Send"
    success_message = "Your answer is given."

    def check(self) -> None:
        offers = {str(each.pk): each for each in self.object.offers.all()}
        if (offer := offers.get(self.request.GET.get("offer", ""))) is None:
            raise Http404
        self.offer = offer

    def get_form(self, form_class: Any = None) -> forms.Form:
        form, ours = forms.Form(self.data), spoken_for(self.request, self.object)
        choices = [("accepted", "Accept it"), ("declined", "Decline it")] if self.offer.to in ours else []
        if self.offer.by in ours:
            choices.append(("withdrawn", "Withdraw it"))
        form.fields["status"] = forms.ChoiceField(label="Your answer", choices=choices)
        return form

    def save(self, form: forms.Form) -> None:
        answer_offer(offer=self.offer, by=self.user, **form.cleaned_data)


class EndView(AdminFormView[Feud]):
    form_class = ReasonForm
    title, button = "End the feud", "End it"
    intro = "Your word settles every grievance so far. The reason is shown on the league's site."
    success_message = "The feud is ended."

    def save(self, form: ReasonForm) -> None:
        end_feud(feud=self.object, by=self.user, **form.cleaned_data)


class UndoPeaceView(UndoEntryView):
    title, intro = "Undo the peace", "“{view.peace}” will no longer count, and any gold goes back."
    success_message = "The peace is undone."

    def check(self) -> None:
        if not (peaces := self.object.peaces.all()):
            raise Http404
        self.peace: Peace = max(peaces, key=lambda each: each.cause_id)

    def get_cause(self) -> Cause:
        return self.peace.cause


@admin.register(Feud)
class FeudAdmin(LeagueAdmin):
    team_paths = ("first", "second")
    change_form_template = "admin/feud_form.html"
    list_display = ("between", "state", "killings")
    search_fields = ("first__name", "second__name")
    object_views = {
        "challenge": ChallengeView,
        "price": BloodPriceView,
        "answer": AnswerView,
        "end": EndView,
        "reopen": UndoPeaceView,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Feud]:
        feuds: Any = super().get_queryset(request)
        told: QuerySet[Feud] = feuds.real().with_history()
        return told

    def get_fields(self, request: HttpRequest, obj: Feud | None = None) -> tuple[str, ...]:
        return ()

    def between(self, feud: Feud) -> str:
        return str(feud)

    def state(self, feud: Feud) -> str:
        return "Open" if feud.is_open else "At peace"

    def killings(self, feud: Feud) -> int:
        return len(feud.grievances.all())

    def desk_items(self, request: HttpRequest) -> Iterator[DeskItem]:
        offers = Offer.objects.waiting().filter(to__in=in_care_of(request.user))
        for offer in offers.select_related("by", "to", "feud"):
            url = f"{admin_url(offer.feud, 'answer')}?offer={offer.pk}"
            yield DeskItem(Task.ANSWER_OFFER, str(offer), f"To end the feud with {offer.to}", url)

    def view_on_site(self, feud: Feud) -> str:
        return f"{reverse('feuds')}?team={feud.first.slug}#feud-{feud.pk}"

    def page_context(self, request: HttpRequest, obj: Feud) -> dict[str, Any]:
        context = {"feud": obj, "offers": obj.offers.current().select_related("by"), "links": []}
        if not obj.is_open:
            undo = [Link("Undo the peace", admin_url(obj, "reopen"))] if is_organiser(request.user) else []
            return {**context, "notice": f"{obj} are at peace.", "links": undo}
        ours = spoken_for(request, obj)
        links = [
            Link(
                ("Answer" if offer.to in ours else "Withdraw")
                + (" the challenge" if offer.game else " the offer"),
                f"{admin_url(obj, 'answer')}?offer={offer.pk}",
            )
            for offer in obj.offers.waiting()
        ]
        settlement = pending_settlement(obj)
        links.append(
            Link("The settlement match", admin_url(settlement))
            if settlement
            else Link("Issue a challenge", admin_url(obj, "challenge"))
        )
        links.append(Link("Offer a blood price", admin_url(obj, "price")))
        if is_organiser(request.user):
            links.append(Link("End the feud", admin_url(obj, "end")))
        notice = f"{obj} are at feud. Each fixture between them is a grudge match."
        return {**context, "notice": notice, "links": links}
