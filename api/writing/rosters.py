"""A coach's rosters: a new team, a draft sent again, and a revision of an approved team."""

import json
import zlib
from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import NotFound, PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.serializers.common import texts
from api.writing.base import IF_MATCH, STALE, AccountView, check_seen
from api.writing.bodies import Body
from league.ledger.locks import lock_teams
from league.models import LogLine, Revision, RosterStatus, Season, Team, User, Via
from league.rosters.files import Draft, Reading, draft_of_upload, read_draft
from league.rosters.legality import problems_of
from league.rosters.notes import problem_as_json
from league.rosters.revisions.planning import Plan
from league.rosters.revisions.sending import pending_revision, plan_of, withdraw_revision
from league.rosters.submitting import enter_team, propose, revise_from_file, submit_again
from rules.catalogue.legality import Code
from rules.errors import RosterError
from rules.knights import LONGEST_NAME
from rules.roster_json import MOST_MODELS

WARBAND = "The key of the team's list in the catalogue, or empty if it has none."


@extend_schema_field({"oneOf": [{"type": "object", "additionalProperties": {}}, {"type": "string"}]})
class RosterFile(serializers.Field[Any, Any, Any, Any]):
    """Read as an upload is, so it takes every format that is text."""

    def to_internal_value(self, data: Any) -> Draft:
        if not isinstance(data, dict | str):
            raise ValidationError("Give a roster as an object, or a file's text.")
        try:
            text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
            return draft_of_upload(text.encode())
        except UnicodeEncodeError:
            raise ValidationError("It holds a character that cannot be printed.") from None
        except RosterError as error:
            raise ValidationError(str(error)) from None


class FileBody(Body):
    roster = RosterFile(
        help_text="Roster JSON, ours or a builder's, or the text of a CSV or BattleScribe file."
    )


class RosterBody(FileBody):
    name = serializers.CharField(max_length=LONGEST_NAME, required=False, help_text="In place of the file's.")

    def validate_name(self, name: str) -> str:
        return " ".join(name.split())


class NewRosterBody(RosterBody):
    season = serializers.SlugField(max_length=80)


class RevisionBody(FileBody):
    note = serializers.CharField(max_length=200, allow_blank=True, default="", help_text="For the organiser.")
    preview = serializers.BooleanField(default=False, help_text="Say what would change, and save nothing.")
    matches = serializers.ListField(
        child=serializers.RegexField("^(new|skip|[1-9][0-9]{0,4})$"),
        max_length=MOST_MODELS,
        required=False,
        help_text="Who each model in the file is: a roster number, `new` or `skip`. Left out, it is guessed.",
    )
    leaving = serializers.ListField(
        child=serializers.IntegerField(min_value=1),
        max_length=MOST_MODELS,
        required=False,
        help_text="Who leaves, of those not in the file. Left out, it is those whom its last version held.",
    )


class BrokenRuleSerializer(serializers.Serializer[Any]):
    """A rule of its warband list that a roster breaks. The organiser may approve it as an exception."""

    code = serializers.CharField(help_text=f"One of: {', '.join(Code)}.")
    knight = serializers.CharField(allow_null=True, help_text="His name, or null for the whole warband.")
    message = serializers.CharField()


class RosterSerializer(serializers.Serializer[Team]):
    """A team as its coach sees it, approved or not."""

    id = serializers.IntegerField()
    slug = serializers.SerializerMethodField(help_text="Null until it is approved.")
    name = serializers.CharField()
    season = serializers.SlugField(source="season.slug")
    status = serializers.ChoiceField(RosterStatus.choices)
    returned_because = serializers.CharField(allow_blank=True)
    warband = serializers.CharField(allow_blank=True, help_text=WARBAND)
    problems = serializers.SerializerMethodField()

    def get_slug(self, team: Team) -> str | None:
        return team.slug if team.approved else None

    @extend_schema_field(BrokenRuleSerializer(many=True))
    def get_problems(self, team: Team) -> list[dict[str, Any]]:
        return [problem_as_json(problem) for problem in problems_of(team)]


class SubmittedSerializer(RosterSerializer):
    passed_over = texts(help_text="What the file holds that was not used.")


class ChangeSerializer(serializers.Serializer[Any]):
    who = serializers.CharField()
    what = texts()


class PlanSerializer(serializers.Serializer[Any]):
    changes = ChangeSerializer(many=True)
    misfits = texts(help_text="What no longer fits the team, and is left out.")
    warnings = texts(help_text="For the organiser to weigh.")
    obstacles = texts(help_text="What stops the whole.")
    warband = serializers.CharField(allow_blank=True, help_text=WARBAND)
    problems = BrokenRuleSerializer(many=True, help_text="What the team would break after the changes.")


class RevisionSerializer(PlanSerializer):
    returned = serializers.BooleanField(help_text="Otherwise it waits for approval.")
    returned_because = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True)


class ProposalSerializer(PlanSerializer):
    submitted = serializers.BooleanField(help_text="False for a preview, and if nothing would change.")
    matches = texts(help_text="Who each model in the file was taken to be.")
    leaving = serializers.ListField(child=serializers.IntegerField())
    kept = texts(help_text="Where the league's word stands against the file's.")
    passed_over = texts()


def plan_data(plan: Plan) -> dict[str, Any]:
    return vars(plan) | {
        "changes": [{"who": who, "what": what} for who, what in plan.lines],
        "warband": plan.team["warband"],
        "problems": [problem_as_json(problem) for problem in plan.problems],
    }


def _reading(body: dict[str, Any], team: Team) -> Reading:
    try:
        return read_draft(body["roster"], team.season.catalogue, team.warband, fixed=team.approved)
    except RosterError as error:
        raise ValidationError({"roster": [str(error)]}) from None


def _name_in(body: dict[str, Any], reading: Reading, otherwise: str = "") -> str:
    name: str = body.get("name") or (reading.roster.name if reading.named else otherwise)
    if not name:
        raise ValidationError({"name": ["The file does not name its team, so give the name here."]})
    return name


def _submitted(team: Team, reading: Reading, status: int) -> Response:
    team.refresh_from_db()
    return Response({**RosterSerializer(team).data, "passed_over": reading.passed_over}, status)


def _sent_by(line: LogLine | None, user: User) -> bool:
    return line is not None and (line.by_id, line.via) == (user.pk, Via.API)


def _edited_by_others(team: Team, user: User) -> bool:
    """Whether a draft holds more than this account last sent. Returning it takes one line of the log."""
    return (
        team.with_coach
        and team.knights.exists()
        and not any(_sent_by(line, user) for line in team.log.all()[:2])
    )


def _roster_tag(team: Team) -> str:
    """A house rule changes its problems, and not its version."""
    problems = json.dumps([problem.message for problem in problems_of(team)])
    return f'"{team.version}-{zlib.crc32(problems.encode())}"'


def _read(pending: Revision) -> tuple[Any, str]:
    """With its ETag."""
    state = vars(pending) | {"returned": pending.status == Revision.Status.RETURNED}
    data = RevisionSerializer(state | plan_data(plan_of(pending, pending.team))).data
    return data, f'"{pending.pk}-{zlib.crc32(json.dumps(data).encode())}"'


class NewRosterView(AccountView):
    def read_upload(self, request: Request) -> None:
        self.body = NewRosterBody.read(request)

    @extend_schema(request=NewRosterBody, responses={201: SubmittedSerializer})
    def post(self, request: Request) -> Response:
        """Enter a team of your own in a season, and submit its roster for approval."""
        body = self.body
        season = Season.objects.visible_to(self.user).filter(slug=body["season"]).first()
        if season is None:
            raise ValidationError({"season": ["There is no season with that slug."]})
        reading = _reading(body, Team(season=season))
        team = enter_team(season=season, name=_name_in(body, reading), reading=reading, by=self.user)
        return _submitted(team, reading, 201)


class RosterView(AccountView):
    def _team(self, id: int) -> Team:
        if team := Team.objects.managed_by(self.user).filter(pk=id).first():
            return team
        raise NotFound("You have no roster with that id.")

    def read_upload(self, request: Request, id: int) -> None:
        self._team(id)
        self.body = RosterBody.read(request)

    @extend_schema(responses=RosterSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Whether your roster has been approved, or why it was returned."""
        team = self._team(id)
        return Response(RosterSerializer(team).data, headers={"ETag": _roster_tag(team)})

    @extend_schema(
        request=RosterBody, parameters=[IF_MATCH], responses={200: SubmittedSerializer, 412: STALE}
    )
    def put(self, request: Request, id: int) -> Response:
        """Replace a draft or a returned roster, and submit it."""
        team, body = self._team(id), self.body
        reading = _reading(body, team)
        for locked in lock_teams([team.pk]):
            check_seen(request, _roster_tag(locked), others_work=_edited_by_others(locked, self.user))
        submit_again(team=team, name=_name_in(body, reading, team.name), reading=reading, by=self.user)
        return _submitted(team, reading, 200)


@extend_schema(tags=["rosters"])
class RevisionView(AccountView):
    def _team(self, slug: str) -> Team:
        team = Team.objects.visible_to(self.user).filter(slug=slug).first()
        if team is None:
            raise NotFound("There is no team with that slug.")
        if not Team.objects.managed_by(self.user).filter(pk=team.pk).exists():
            raise PermissionDenied(f"You do not coach {team}.")
        return team

    def _pending(self, slug: str) -> Revision:
        if pending := pending_revision(team := self._team(slug)):
            return pending
        raise NotFound(f"No changes to {team} are waiting.")

    def read_upload(self, request: Request, slug: str) -> None:
        if request.method == "POST":
            self._team(slug)
            self.body = RevisionBody.read(request)

    def _check_seen(self, team: Team) -> None:
        lock_teams([team.pk])
        if pending := pending_revision(team):
            own = _sent_by(team.log.filter(at__lte=pending.at).first(), self.user)
            check_seen(self.request, _read(pending)[1], others_work=not own)
        else:
            check_seen(self.request, None, others_work=False)

    @extend_schema(responses=RevisionSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The changes to your team that wait for approval, or were returned."""
        data, etag = _read(self._pending(slug))
        return Response(data, headers={"ETag": etag})

    @extend_schema(
        request=RevisionBody,
        parameters=[IF_MATCH],
        responses={
            200: OpenApiResponse(ProposalSerializer, "A preview, or the file changes nothing."),
            201: OpenApiResponse(ProposalSerializer, "The changes wait for approval."),
            412: STALE,
        },
    )
    def post(self, request: Request, slug: str) -> Response:
        """Send your approved team's roster as it is now. It takes the place of any changes that wait."""
        team, body = self._team(slug), self.body
        reading = _reading(body, team)
        given: dict[str, Any] = {
            "reading": reading,
            "matches": body.get("matches"),
            "leaving": body.get("leaving"),
        }
        if body["preview"]:
            proposal = propose(team, **given)
        else:
            self._check_seen(team)
            proposal = revise_from_file(team=team, note=body["note"], by=self.user, **given)
        submitted = bool(proposal.plan.lines) and not body["preview"]
        told = plan_data(proposal.plan) | {"submitted": submitted, "matches": proposal.matches}
        told |= {"kept": proposal.merged.kept, "passed_over": reading.passed_over}
        return Response(ProposalSerializer(told).data, 201 if submitted else 200)

    @extend_schema(parameters=[IF_MATCH], responses={204: None, 412: STALE})
    def delete(self, request: Request, slug: str) -> Response:
        """Withdraw the changes."""
        pending = self._pending(slug)
        self._check_seen(pending.team)
        withdraw_revision(revision=pending, by=self.user)
        return Response(status=204)
