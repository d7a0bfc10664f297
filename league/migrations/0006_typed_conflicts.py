"""A conflict was stored as its sentence. An open one is now stored as its kind, and an accepted one as its key."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations, models

# By how its sentence ends, but for a number.
KINDS = {
    " gold": "overdrawn",
    " than was found": "oversold",
    ", which it never held": "not_in_stash",
    ", without having held it": "not_carried",
    " It stays paid": "needless_blood_price",
    " XP": "unearned_advance",
    " has played, though the hiring was undone": "unhired_played",
    ", though the hiring was undone": "unhired_traded",
    ", after leaving the roster in round": "played_after_leaving",
    ", while a captive": "played_as_captive",
    ", with a game to miss": "played_injured",
}


def kind_of(sentence: str) -> str:
    return next(kind for end, kind in KINDS.items() if sentence.rstrip("0123456789. ").endswith(end))


def possible(apps: Any, team: Any) -> Iterator[tuple[str, int, int, str]]:
    """The sentence, knight, position and item of each conflict that the team's rows could give."""

    def standing(model: str, **match: Any) -> list[Any]:
        rows = apps.get_model("league", model).objects.filter(cause__void=False, **match)
        return list(rows.select_related("cause").order_by("cause__position"))

    yield f"The treasury is overdrawn by {-team.gold} gold.", 0, 0, ""
    yield f"{-team.shards} more wyrdstone has been sold than was found.", 0, 0, ""
    for row in standing("Kit", team=team, knight=None):
        yield f"The stash gave up {row.item}, which it never held.", 0, row.cause.position, row.item
    for row in standing("Peace", payer=team):
        paid = f"{team.name} paid a blood price of {row.gold} gold"
        yield f"{paid}, for a killing that is undone. It stays paid.", 0, row.cause.position, ""
    for knight in team.knights.all():
        pk, label = knight.pk, knight.name
        if knight.role == "henchman" and knight.number:
            label += f" #{knight.number}"
        yield f"{label} has played, though the hiring was undone.", pk, 0, ""
        for row in standing("Advance", knight=knight)[-1:]:
            unearned = f"{label} has an unearned advance, which needs {knight.advanced_to} XP."
            yield unearned, pk, row.cause.position, ""
        for row in standing("Kit", knight=knight):
            at = (pk, row.cause.position, row.item)
            yield f"{label} gave up {row.item}, without having held it.", *at
            yield f"{label} gave or took {row.item}, though the hiring was undone.", *at
        harms = standing("Injury", knight=knight) + standing("Change", knight=knight)
        reasons = ["while a captive", "with a game to miss"]
        if left := [(harm.cause.position, harm.cause.round) for harm in harms if harm.fate]:
            reasons.append(f"after leaving the roster in round {min(left)[1]}")
        for row in standing("Appearance", knight=knight):
            for why in reasons:
                yield f"{label} played in round {row.cause.round}, {why}.", pk, row.cause.position, ""


def type_conflicts(apps: Any, schema_editor: object) -> None:
    teams = apps.get_model("league", "Team").objects
    for team in list(teams.exclude(conflicts=[], conflicts_accepted=[])):
        debts, accepted = {"overdrawn": -team.gold, "oversold": -team.shards}, {}
        for sentence, knight, position, item in possible(apps, team):
            if sentence in team.conflicts_accepted:
                kind = kind_of(sentence)
                accepted[f"{kind}:{knight}:{position}:{item}"] = debts.get(kind, 0)
        team.conflicts, team.conflicts_accepted = sorted(set(map(kind_of, team.conflicts))), accepted
        team.save(update_fields=["conflicts", "conflicts_accepted"])
    teams.filter(conflicts_accepted=[]).update(conflicts_accepted={})


class Migration(migrations.Migration):
    # The second gives the first release's causes their positions.
    dependencies = [("league", "0005_plain_names"), ("matches", "0003_fill_order_of_play")]

    operations = [
        migrations.AlterField("team", "conflicts_accepted", models.JSONField(default=dict, editable=False)),
        migrations.RunPython(type_conflicts),
    ]
