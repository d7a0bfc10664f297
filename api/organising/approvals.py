"""Approving or returning a new roster, or changes to an approved one."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.organising.base import OrganiserView, digest_of, refuse_unseen
from api.serializers import TeamNameSerializer
from api.serializers.common import texts
from api.writing.base import Conflict
from api.writing.bodies import Body
from api.writing.rosters import PlanSerializer, RosterSerializer, plan_data
from league.ledger.locks import lock_teams
from league.models import Revision, RosterStatus, Team
from league.rosters import approval
from league.rosters.exports import roster_of
from league.rosters.legality import problems_of
from league.rosters.notes import notes_on
from league.rosters.revisions import sending
from matches.admin.teams import calendar_on_joining
from rules.catalogue.legality import Problem
from rules.roster_json import as_json

SEEN = "Send it back with your verdict."
SETTLED = OpenApiResponse(description="It no longer waits for approval.")


class SeenBody(Body):
    seen = serializers.CharField(max_length=100, help_text="From the reply that you read.")


class ApprovalBody(SeenBody):
    exceptions = serializers.BooleanField(default=False, help_text="Let its `problems` pass, for good.")


class RosterApprovalBody(ApprovalBody):
    raise_limits = serializers.BooleanField(
        default=False, help_text="Give a team that has played before limits of its own, if it is `over`."
    )


class RevisionApprovalBody(ApprovalBody):
    regardless = serializers.BooleanField(default=False, help_text="The file shows no `outstanding` game.")


class ReturnBody(SeenBody):
    reason = serializers.CharField(max_length=2000, help_text="For the coach.")


class RosterReviewSerializer(RosterSerializer):
    coach = serializers.CharField(allow_null=True)
    roster = serializers.DictField(help_text="As a roster file.")
    notes = texts(help_text="To weigh, such as the gold, wyrdstone or stash that it brings.")
    over = texts(help_text="The limits that a team with no list breaks.")
    calendar = texts(help_text="The fixtures that it would get, if it joins after the draw.")
    becomes = TeamNameSerializer(allow_null=True, help_text="The imported team whose roster it would become.")
    seen = serializers.CharField(help_text=SEEN)


class RevisionSummarySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    team = TeamNameSerializer()
    status = serializers.CharField(help_text="`waiting`, `returned` or `approved`.")
    note = serializers.CharField(allow_blank=True)


class RevisionReviewSerializer(RevisionSummarySerializer, PlanSerializer):
    outstanding = serializers.CharField(allow_blank=True, help_text="A game that the changes must wait for.")
    seen = serializers.CharField(help_text=SEEN)


def _refuse_problems(problems: Sequence[Problem], body: dict[str, Any]) -> None:
    if problems and not body["exceptions"]:
        told = " ".join(problem.message for problem in problems)
        raise ValidationError({"exceptions": [f"It breaks its list. Send true to let this pass: {told}"]})


def _review(team: Team) -> dict[str, Any]:
    """All that its page in the admin shows an organiser. `seen` differs if any of that does."""
    shown = {
        **RosterSerializer(team).data,
        "coach": str(team.coach) if team.coach else None,
        "roster": as_json(roster_of(team)),
        "notes": notes_on(team, list(team.knights.all())),
        "over": [breach.message for breach in approval.limits_broken(team)],
        "calendar": calendar_on_joining(team),
        "becomes": (kept := approval.place_kept_for(team.name, team.season))
        and TeamNameSerializer(kept).data,
    }
    return shown | {"seen": digest_of(team.stamp, shown)}


class Rosters(OrganiserView):
    def unapproved(self, id: int) -> Team:
        team = Team.objects.select_related("season").filter(pk=id).first()
        if team is None:
            raise NotFound("There is no roster with that id.")
        if team.approved:
            raise Conflict(f"{team} has been approved already.")
        return team

    def as_seen(self, id: int, body: type[Body]) -> tuple[Team, dict[str, Any]]:
        """It is locked first, or an edit could slip in behind the check."""
        self.unapproved(id)
        lock_teams([id])
        team, given = self.unapproved(id), body.read(self.request)
        if team.coach_id and team.status != RosterStatus.SUBMITTED:
            raise Conflict(f"{team} is with its coach, and does not wait for approval.")
        refuse_unseen(given["seen"], _review(team)["seen"])
        return team, given

    def respond(self, team: Team) -> Response:
        team.refresh_from_db()
        return Response(RosterSerializer(team).data)


class RosterReviewView(Rosters):
    @extend_schema(responses={200: RosterReviewSerializer, 409: SETTLED})
    def get(self, request: Request, id: int) -> Response:
        """An unapproved roster, with all that you should know before approving it."""
        return Response(_review(self.unapproved(id)))


class ApproveRosterView(Rosters):
    @extend_schema(request=RosterApprovalBody, responses=RosterSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Lock the roster, and put its team in the table."""
        team, body = self.as_seen(id, RosterApprovalBody)
        _refuse_problems(problems := problems_of(team), body)
        if body["raise_limits"]:
            if team.warband or not team.veteran:
                raise ValidationError(
                    {"raise_limits": ["It is for a team with no list that has played before."]}
                )
            approval.raise_limits(team=team, by=self.user)
        keys = [problem.key for problem in problems]
        return self.respond(approval.approve_roster(team=team, by=self.user, exceptions=keys))


class ReturnRosterView(Rosters):
    @extend_schema(request=ReturnBody, responses=RosterSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Return the roster to its coach."""
        team, body = self.as_seen(id, ReturnBody)
        approval.return_roster(team=team, reason=body["reason"], by=self.user)
        return self.respond(team)


class Revisions(OrganiserView):
    def pending(self, id: int) -> Revision:
        revision = Revision.objects.select_related("team__season").filter(pk=id).first()
        if revision is None:
            raise NotFound("There is no revision with that id.")
        if not Revision.objects.pending().filter(pk=id).exists():
            raise Conflict("These changes have been approved, withdrawn or replaced.")
        return revision


class RevisionReviewView(Revisions):
    @extend_schema(responses={200: RevisionReviewSerializer, 409: SETTLED})
    def get(self, request: Request, id: int) -> Response:
        """Changes to an approved roster, shown against the team as it is now."""
        revision = self.pending(id)
        plan = sending.plan_of(revision, revision.team)
        shown = vars(revision) | plan_data(plan) | {"team": revision.team, "seen": plan.stamp}
        return Response(RevisionReviewSerializer(shown).data)


class ApproveRevisionView(Revisions):
    @extend_schema(request=RevisionApprovalBody, responses=RevisionSummarySerializer)
    def post(self, request: Request, id: int) -> Response:
        """Apply the changes. They can be undone from the audit log."""
        revision, body = self.pending(id), RevisionApprovalBody.read(request)
        plan = sending.plan_of(revision, revision.team)
        refuse_unseen(body["seen"], plan.stamp)
        _refuse_problems(plan.problems, body)
        sending.approve_revision(
            revision=revision, seen=body["seen"], regardless=body["regardless"], by=self.user
        )
        revision.refresh_from_db()
        return Response(RevisionSummarySerializer(revision).data)


class ReturnRevisionView(Revisions):
    @extend_schema(request=ReturnBody, responses=RevisionSummarySerializer)
    def post(self, request: Request, id: int) -> Response:
        """Return the changes to their coach."""
        revision, body = self.pending(id), ReturnBody.read(request)
        refuse_unseen(body["seen"], sending.plan_of(revision, revision.team).stamp)
        sending.return_revision(revision=revision, reason=body["reason"], by=self.user)
        revision.refresh_from_db()
        return Response(RevisionSummarySerializer(revision).data)
