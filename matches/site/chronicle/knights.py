"""What the chronicle says of knights: their deeds, wounds and deaths, and the feuds that follow."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.models import Deed, Feud, Injury, Peace
from matches.site.chronicle.phrases import WOUNDS
from matches.site.chronicle.quill import Quill, fill, fixture_url
from matches.site.chronicle.reading import Happenings
from rules.engine.commentary import counted
from rules.registry import DEEDS

MOST_DEEDS, MOST_DEATHS, MOST_WOUNDS, MOST_FEUDS = 3, 8, 4, 4


def deeds(round: Happenings, quill: Quill) -> Iterator[SafeString]:
    """The best of each kind before the second best of any."""
    feats: dict[str, dict[tuple[int, int | None], list[Deed]]] = {
        kind.key: defaultdict(list) for kind in DEEDS.values() if kind.once
    }
    for deed in round.deeds:
        if deed.kind in feats:
            feats[deed.kind][deed.knight_id, deed.cause.fixture_id].append(deed)
    ranked = (sorted(kind.values(), key=len, reverse=True) for kind in feats.values())
    # By what is said, so that a round of slams does not give one sentence three times.
    best: dict[tuple[str, int, int | None], list[Deed]] = {}
    for feat in filter(None, chain(*zip_longest(*ranked))):
        kind = DEEDS[feat[0].kind]
        phrase = kind.often if len(feat) > 1 else kind.once
        best.setdefault((phrase, len(feat), feat[0].against_id if "{victim}" in phrase else None), feat)
    if len(best) > 1:
        yield quill.say("deeds")
    for (phrase, count, _), (deed, *_) in list(best.items())[:MOST_DEEDS]:
        yield fill(
            "{knight} " + phrase + ".",
            fixture_url(deed.cause.fixture_id),
            knight=quill.knight(deed.knight),
            victim=quill.knight(deed.against) if deed.against else "a foe",
            count=count,
        )


def deaths(round: Happenings) -> list[Injury]:
    return [injury for injury in round.injuries if injury.fate == "dead"]


def _wound_kind(injury: Injury) -> str:
    if injury.fate == "retired":
        return "retired"
    if injury.result in WOUNDS and (injury.changes or injury.condition):
        return "maimed"
    return "captured" if injury.result == "captured" else ""


def blood(round: Happenings, quill: Quill) -> Iterator[SafeString]:
    dead = deaths(round)
    for death in dead[:MOST_DEATHS]:
        yield quill.say(
            "killed" if death.by else "died",
            fixture_url(death.cause.fixture_id),
            knight=quill.knight(death.knight),
            by=quill.knight(death.by) if death.by else "",
        )
    if dead[MOST_DEATHS:]:
        yield quill.say("more_deaths", count=len(dead) - MOST_DEATHS)
    buried = {death.knight_id for death in dead}
    hurt = [each for each in round.injuries if _wound_kind(each) and each.knight_id not in buried]
    hurt.sort(key=lambda injury: not injury.fate)
    for injury in hurt[:MOST_WOUNDS]:
        yield quill.say(
            _wound_kind(injury),
            fixture_url(injury.cause.fixture_id),
            knight=quill.knight(injury.knight),
            wound=WOUNDS.get(injury.result),
            by=format_html(", the work of {}", quill.knight(injury.by)) if injury.by else "",
        )
    if untold := {each.knight_id for each in hurt} - {each.knight_id for each in hurt[:MOST_WOUNDS]}:
        yield quill.say("more_wounds", count=len(untold))


def _url(feud: Feud, quill: Quill) -> str:
    hidden = feud.first_id in quill.hidden or feud.second_id in quill.hidden
    return "" if hidden else reverse("feud", args=[feud.pk])


def feuds(round: Happenings, quill: Quill) -> Iterator[SafeString]:
    # For each feud, whether its first killing of the round began it.
    begun: dict[Feud, bool] = {}
    for killing, began in round.killings:
        begun.setdefault(killing.feud, began)
    for feud, began in list(begun.items())[:MOST_FEUDS]:
        yield quill.say(
            "feud_begun" if began else "feud_deepened", _url(feud, quill), teams=quill.teams(feud.teams)
        )
    if len(begun) > MOST_FEUDS:
        yield quill.say("more_feuds", feuds=counted(len(begun) - MOST_FEUDS, "feud"))


def peaces(round: Happenings, quill: Quill) -> Iterator[SafeString]:
    for peace, ended in round.peaces[:MOST_FEUDS]:
        feud = peace.feud
        outcome = quill.say("feud_ended" if ended else "feud_lives", _url(feud, quill))
        if peace.kind == Peace.Kind.BLOOD_PRICE and peace.payer:
            payer, payee = quill.team(peace.payer), quill.team(feud.enemy_of(peace.payer))
            yield quill.say("blood_price", payer=payer, payee=payee, gold=peace.gold, outcome=outcome)
        else:
            yield quill.say(f"peace_by_{peace.kind}", teams=quill.teams(feud.teams), outcome=outcome)
    if untold := round.peaces[MOST_FEUDS:]:
        yield quill.say("more_peaces", feuds=counted(len(untold), "feud"))
