from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from league.admin.base import DeskItem, LeagueAdmin, Link, acting_user, admin_url, posted
from league.admin.desk.page import in_care_of
from league.admin.forms import ReasonForm
from league.models import Feud, Offer, Team
from league.models.seasons import game_choices
from league.models.users import is_organiser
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


@admin.register(Feud)
class FeudAdmin(LeagueAdmin):
    place_in_menu, icon = 45, "bloodtype"
    team_paths = ("first", "second")
    pages, organiser_pages = ("challenge", "price", "answer"), ("end", "reopen")
    change_form_template = "admin/feud_form.html"
    list_display = ("between", "state", "killings")
    search_fields = ("first__name", "second__name")
    fieldsets = ()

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

    def desk_items(self, request: HttpRequest) -> list[DeskItem]:
        return [
            DeskItem(
                "Waiting for your answer",
                str(offer),
                f"To end the feud with {offer.to}",
                f"{admin_url(offer.feud, 'answer')}?offer={offer.pk}",
            )
            for offer in Offer.objects.waiting()
            .filter(to__in=in_care_of(request.user))
            .select_related("by", "to", "feud")
        ]

    def view_on_site(self, feud: Feud) -> str:
        return f"{reverse('feuds')}?team={feud.first.slug}#feud-{feud.pk}"

    def page_context(self, request: HttpRequest, obj: Feud) -> dict[str, Any]:
        context = {"feud": obj, "offers": obj.offers.current().select_related("by"), "links": []}
        if not obj.is_open:
            undo = [Link("Undo the peace", admin_url(obj, "reopen"))] * is_organiser(request.user)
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
        links += [Link("End the feud", admin_url(obj, "end"))] * is_organiser(request.user)
        notice = f"{obj} are at feud. Each fixture between them is a grudge match."
        return {**context, "notice": notice, "links": links}

    def challenge(self, request: HttpRequest, feud: Feud) -> HttpResponse:
        intro = "If they accept, the match is due at once."
        intro += " It earns no points, and ends the feud unless someone dies."
        intro += " A joust will be a Joust of War." * feud.first.season.feuds_to_war
        form = ChallengeForm(posted(request), teams=spoken_for(request, feud))
        return self._offer_page(request, feud, "Issue a challenge", intro, form)

    def price(self, request: HttpRequest, feud: Feud) -> HttpResponse:
        intro = "If they accept, the gold goes from your treasury to theirs, and the feud ends."
        form = BloodPriceForm(posted(request), teams=spoken_for(request, feud))
        return self._offer_page(request, feud, "Offer a blood price", intro, form)

    def _offer_page(
        self, request: HttpRequest, feud: Feud, title: str, intro: str, form: OfferForm
    ) -> HttpResponse:
        def act(data: dict[str, Any]) -> None:
            terms = Terms(data.get("game", ""), data.get("gold", 0))
            offer = make_offer(feud=feud, team=data["team"], terms=terms, by=acting_user(request))
            if offer.status != Offer.Status.WAITING:
                messages.info(request, offer.reply or f"Accepted by {offer.to}.")

        return self.form_page(
            request,
            feud,
            title=title,
            intro=intro,
            form=form,
            button="Send",
            act=act,
            done="The offer is sent.",
        )

    def answer(self, request: HttpRequest, feud: Feud) -> HttpResponse:
        offer = next((each for each in feud.offers.all() if str(each.pk) == request.GET.get("offer")), None)
        if offer is None:
            raise Http404
        ours = spoken_for(request, feud)
        choices = [("accepted", "Accept it"), ("declined", "Decline it")] * (offer.to in ours)
        choices += [("withdrawn", "Withdraw it")] * (offer.by in ours)
        form = forms.Form(posted(request))
        form.fields["status"] = forms.ChoiceField(label="Your answer", choices=choices)
        return self.form_page(
            request,
            feud,
            title="Answer an offer",
            intro=f"{offer}.",
            form=form,
            button="Send",
            act=lambda data: answer_offer(offer=offer, by=acting_user(request), **data),
            done="Your answer is given.",
        )

    def end(self, request: HttpRequest, feud: Feud) -> HttpResponse:
        return self.form_page(
            request,
            feud,
            title="End the feud",
            intro="Your word settles every grievance so far. The reason is shown on the league's site.",
            form=ReasonForm(posted(request)),
            button="End it",
            act=lambda data: end_feud(feud=feud, by=acting_user(request), **data),
            done="The feud is ended.",
        )

    def reopen(self, request: HttpRequest, feud: Feud) -> HttpResponse:
        peace = max(feud.peaces.all(), key=lambda each: each.cause_id, default=None)
        if peace is None:
            raise Http404
        return self.undo_page(
            request,
            feud,
            peace.cause,
            title="Undo the peace",
            intro=f"“{peace}” will no longer count, and any gold goes back.",
            done="The peace is undone.",
        )
