"""The forms in which a game on the table is told."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from league.models import Knight, Team
from matches.lineups.battle_report import MOST_AWARDED, BattleReport, Fall, Part
from matches.models import Fixture, SideOutcome
from matches.models.reports import LONGEST_STORY
from matches.post_battle.casualties import rulings_on
from matches.post_battle.scene import eligible_knights, fit_to_play
from matches.post_battle.simulated import battle_report_of
from matches.reports.versions import Filing
from rules.campaign.commentary import named
from rules.campaign.injuries import CHART, FURTHER_DIE, settled
from rules.engine.commentary import listed
from rules.knights import LONGEST_NAME
from rules.registry import GAMES
from rules.roster_json import LARGEST_AMOUNT

PLAYED, ABSENT, MISHAP = "played", "absent", "mishap"
# Each knight's list names every enemy, so a form for a great event leaves out first those, and then him.
MOST_SIDES_WITH_FALLS, MOST_SIDES_WITH_KNIGHTS = 16, 64
# The injuries that an organiser can name in an amendment: those that need no other team or further result.
RULED_INJURIES = {
    named(settled(row.harm, face, ())): (row.harm.result, face)
    for row in CHART
    if row.harm.result not in ("multiple_injuries", "sold_to_the_pits", "captured", "bitter_enmity")
    for face in range(1, FURTHER_DIE.get(row.harm.result, 1) + 1)
}


@dataclass
class SideFields:
    team: Team
    main: list[str] = field(default_factory=list)
    knights: list[str] = field(default_factory=list)
    more: dict[str, list[str]] = field(default_factory=dict)


class ReportForm(forms.Form):
    """One select a knight says whether he played, and who put him out."""

    stamp = forms.CharField(widget=forms.HiddenInput)
    scenario = forms.CharField(max_length=LONGEST_NAME, required=False)
    story = forms.CharField(
        max_length=LONGEST_STORY,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Shown on the league's site.",
    )

    def __init__(self, data: Any, *, fixture: Fixture, teams: Sequence[Team], amending: bool = False) -> None:
        super().__init__(data, initial={"stamp": fixture.stamp, "scenario": fixture.round.scenario})
        self.game, self.amending, self.eve = fixture.round.rules, amending, fixture.eve
        self.old = battle_report_of(fixture, teams) if fixture.pk else BattleReport((Part(),) * len(teams))
        if hasattr(fixture, "imported_row"):
            self.initial["scenario"] = fixture.imported_row.scenario
        if report := fixture.pk and fixture.reports.live().first():
            self.initial.update(scenario=report.scenario, story=report.story)
        with_knights = len(teams) <= MOST_SIDES_WITH_KNIGHTS and not self.old.history
        self.rosters = eligible_knights(fixture, teams) if with_knights else [[] for _ in teams]
        self.layout = [SideFields(team) for team in teams]
        self.fought, self.rulings = self.old, rulings_on(fixture, teams) if amending else {}
        # A version in which a side conceded names nobody, so the knights start as they were last told.
        for version in (
            fixture.reports.filter(attempt=fixture.attempt).exclude(status="void") if fixture.pk else ()
        ):
            if (battle_report := BattleReport.from_json(version.battle_report)).fighting:
                self.fought = battle_report
        for side, part in enumerate(self.old.parts):
            self._add_side(side, part)
            for knight in self.rosters[side]:
                self._add_knight(side, self.fought.parts[side], knight)

    def _add(self, place: list[str], name: str, added: forms.Field, initial: Any) -> None:
        place.append(name)
        self.fields[name], self.initial[name] = added, initial

    def _add_side(self, side: int, part: Part) -> None:
        main, battle = self.layout[side].main, self.game.post_battle and not self.old.history
        claims = [
            ("", "—" if battle else "By the score"),
            ("win", "Won"),
            ("loss", "Lost"),
            ("draw", "Drew"),
            ("forfeit", "Conceded, and did not play"),
        ]
        # A claim that the scores would give anyway is left to them, so that mending a score is enough.
        by_score = BattleReport(
            tuple(Part(p.claim * (p.claim == "forfeit"), p.score) for p in self.old.parts), self.old.history
        )
        plain = (
            not battle
            and part.score is not None
            and by_score.outcomes(self.game) == self.old.outcomes(self.game)
        )
        claim = forms.ChoiceField(label="Result", choices=claims, required=False)
        self._add(main, f"claim_{side}", claim, "" if plain else part.claim)
        if not battle or not all(self.rosters):
            score = forms.IntegerField(label="Score", min_value=0, max_value=LARGEST_AMOUNT, required=False)
            self._add(main, f"score_{side}", score, part.score)

    def _fates(self, side: int) -> list[Any]:
        choices: list[Any] = [
            (PLAYED, "Fought" if self.game.post_battle else "Played"),
            (ABSENT, "Did not take part"),
        ]
        if len(self.rosters) > MOST_SIDES_WITH_FALLS:
            return choices
        for other, knights in enumerate(self.rosters):
            if other != side:
                team = self.layout[other].team
                hands = [(f"{other}.{knight.number}", f"Out: by {knight.label}") for knight in knights]
                choices.append((f"Put out by {team}", [*hands, (f"{other}.", f"Out: by someone of {team}")]))
        return [*choices, (MISHAP, "Out: by mishap")]

    def _add_knight(self, side: int, part: Part, knight: Knight) -> None:
        number, layout = knight.number or 0, self.layout[side]
        fall = next((fall for fall in part.falls if fall.knight == number), None)
        fit = fit_to_play(knight, self.eve)
        untold = not any(each.fielded for each in self.fought.parts)
        if fall:
            initial = MISHAP if fall.side is None else f"{fall.side}.{fall.culprit or ''}"
        else:
            initial = (
                PLAYED if number in part.fielded or (untold and fit and self.game.post_battle) else ABSENT
            )
        label = knight.label + " (has a game to miss)" * bool(knight.misses and untold)
        fate = forms.ChoiceField(label=label, choices=self._fates(side), required=False)
        self._add(layout.knights, f"knight_{side}_{number}", fate, initial)
        if self.game.post_battle:
            award = forms.IntegerField(
                label=knight.label, min_value=0, max_value=MOST_AWARDED, required=False
            )
            self._add(
                layout.more.setdefault("XP from the scenario", []),
                f"xp_{side}_{number}",
                award,
                dict(part.awards).get(number),
            )
        if self.game.drinking:
            left = forms.IntegerField(label=knight.label, min_value=-1, required=False)
            self._add(
                layout.more.setdefault("SV left (−1 for passed out)", []),
                f"sv_{side}_{number}",
                left,
                dict(part.drinks).get(number),
            )
        if self.amending:
            ruled = next(
                (name for name, dice in RULED_INJURIES.items() if dice == self.rulings.get((side, number))),
                "",
            )
            injuries = [("", "As rolled"), *((name, name) for name in RULED_INJURIES)]
            injury = forms.ChoiceField(label=knight.label, choices=injuries, required=False)
            self._add(
                layout.more.setdefault("Overrule an injury", []), f"injury_{side}_{number}", injury, ruled
            )

    def clean(self) -> None:
        """A result that could be a slip needs a tick, which is named for that result and serves no other."""
        super().clean()
        if self.errors or not (doubt := self._doubt()):
            return
        name = "_".join(("meant", *self.filing.battle_report.outcomes(self.game)))
        self.fields[name] = forms.BooleanField(label=f"Yes, {doubt}", required=False)
        if not self.data.get(name):
            self.add_error(name, f"As it stands, {doubt}. Change a side's result above, or tick this.")

    def _doubt(self) -> str:
        """Sides may share a win, or all lose (C26). It also comes of changing one side and not another."""
        battle_report = self.filing.battle_report
        outcomes, winners = battle_report.outcomes(self.game), battle_report.winners(self.game)
        told_before = any(part.claim or part.score is not None for part in self.old.parts)
        if len(battle_report.present) < 2 or (told_before and outcomes == self.old.outcomes(self.game)):
            return ""
        if not winners and SideOutcome.DRAW not in outcomes:
            return "every side lost"
        earlier = set(self.old.winners(self.game)) if told_before else set()
        added_to = bool(earlier) and earlier < set(winners)
        if len(winners) > 1 and (winners == battle_report.present or added_to):
            return f"{listed([self.layout[side].team.name for side in winners])} share the win"
        return ""

    @property
    def closing_fields(self) -> list[forms.BoundField]:
        """Those that belong to no side, with any that a page has added."""
        placed = {
            name
            for each in self.layout
            for names in (each.main, each.knights, *each.more.values())
            for name in names
        }
        return [bound for bound in self if bound.name not in placed]

    @property
    def sides(self) -> list[dict[str, Any]]:
        def bound(names: Sequence[str]) -> list[forms.BoundField]:
            return [self[name] for name in names]

        return [
            {
                "team": each.team,
                "main": bound(each.main),
                "knights": bound(each.knights),
                "more": [
                    (title, bound(names), any(self[name].value() or self[name].errors for name in names))
                    for title, names in each.more.items()
                ],
            }
            for each in self.layout
        ]

    def _given(self, kind: str, side: int) -> list[tuple[int, Any]]:
        values = (
            (k.number or 0, self.cleaned_data.get(f"{kind}_{side}_{k.number}")) for k in self.rosters[side]
        )
        return [(number, value) for number, value in values if value not in (None, "", ABSENT)]

    @property
    def filing(self) -> Filing:
        data = self.cleaned_data
        claims = [data[f"claim_{side}"] for side in range(len(self.rosters))]
        fought = sum(claim != SideOutcome.FORFEIT for claim in claims) > 1
        parts = []
        injuries: dict[tuple[int, int], tuple[str, int]] = {}
        for side, claim in enumerate(claims):
            if not fought or claim == SideOutcome.FORFEIT:
                parts.append(Part(claim))
                continue
            deaths_or_feuds = self._given("knight", side)
            parts.append(
                Part(
                    claim=claim,
                    score=data.get(f"score_{side}"),
                    fielded=tuple(number for number, _ in deaths_or_feuds),
                    falls=tuple(_fall(number, fate) for number, fate in deaths_or_feuds if fate != PLAYED),
                    awards=tuple(award for award in self._given("xp", side) if award[1]),
                    drinks=tuple(self._given("sv", side)),
                    feats=self.fought.parts[side].feats,
                )
            )
            injuries |= {(side, number): RULED_INJURIES[name] for number, name in self._given("injury", side)}
        return Filing(BattleReport(tuple(parts), self.old.history), data["scenario"], data["story"], injuries)


def _fall(number: int, fate: str) -> Fall:
    if fate == MISHAP:
        return Fall(number)
    side, _, culprit = fate.partition(".")
    return Fall(number, int(side), int(culprit) if culprit else None)


class SidesForm(forms.Form):
    """Who played whom, at what."""

    def __init__(self, data: Any, *, own: Team, any_period: bool = False) -> None:
        super().__init__(data)
        self.own, season = own, own.season
        rivals: QuerySet[Team] = season.teams.filter(entries__season=season, entries__left=False).exclude(
            pk=own.pk
        )
        self.fields["against"] = forms.ModelMultipleChoiceField(
            rivals,
            to_field_name="slug",
            label="Who else played",
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one team."},
        )
        games = [(key, GAMES[key].name) for key in season.table_games]
        self.fields["game"] = forms.ChoiceField(choices=games, initial="battle")
        begun = season.rounds.periods().filter(starts_at__lte=timezone.now()).reverse()
        if any_period and begun:
            choices = [(round.number, str(round)) for round in begun]
            self.fields["period"] = forms.TypedChoiceField(
                choices=choices, coerce=int, required=False, empty_value=None
            )

    @property
    def period(self) -> int | None:
        return self.cleaned_data.get("period")

    @property
    def teams(self) -> list[Team]:
        return [self.own, *self.cleaned_data["against"]]


class AnswerForm(forms.Form):
    """`report` is the version that was read."""

    report = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(max_length=200, required=False)
