"""What the chronicle says of knights: their deeds, wounds and deaths, and the feuds that follow."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.models import Deed, Feud, Injury, Peace
from matches.site.chronicle.narrator import Narrator, fill, fixture_url
from matches.site.chronicle.phrases import WOUNDS
from matches.site.chronicle.reading import Happenings
from rules.engine.commentary import counted
from rules.registry import DEEDS

MOST_DEEDS, MOST_DEATHS, MOST_WOUNDS, MOST_FEUDS = 3, 8, 4, 4


def deeds(round: Happenings, narrator: Narrator) -> Iterator[SafeString]:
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
        yield narrator.say("deeds")
    for (phrase, count, _), (deed, *_) in list(best.items())[:MOST_DEEDS]:
        yield fill(
            "{knight} " + phrase + ".",
            fixture_url(deed.cause.fixture_id),
            knight=narrator.knight(deed.knight),
            victim=narrator.knight(deed.against) if deed.against else "a foe",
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


def blood(round: Happenings, narrator: Narrator) -> Iterator[SafeString]:
    dead = deaths(round)
    for death in dead[:MOST_DEATHS]:
        yield narrator.say(
            "killed" if death.by else "died",
            fixture_url(death.cause.fixture_id),
            knight=narrator.knight(death.knight),
            by=narrator.knight(death.by) if death.by else "",
        )
    if dead[MOST_DEATHS:]:
        yield narrator.say("more_deaths", count=len(dead) - MOST_DEATHS)
    buried = {death.knight_id for death in dead}
    hurt = [each for each in round.injuries if _wound_kind(each) and each.knight_id not in buried]
    hurt.sort(key=lambda injury: not injury.fate)
    for injury in hurt[:MOST_WOUNDS]:
        yield narrator.say(
            _wound_kind(injury),
            fixture_url(injury.cause.fixture_id),
            knight=narrator.knight(injury.knight),
            wound=WOUNDS.get(injury.result),
            by=format_html(", the work of {}", narrator.knight(injury.by)) if injury.by else "",
        )
    if untold := {each.knight_id for each in hurt} - {each.knight_id for each in hurt[:MOST_WOUNDS]}:
        yield narrator.say("more_wounds", count=len(untold))


def _url(feud: Feud, narrator: Narrator) -> str:
    hidden = feud.first_id in narrator.hidden or feud.second_id in narrator.hidden
    return "" if hidden else reverse("feud", args=[feud.pk])


def feuds(round: Happenings, narrator: Narrator) -> Iterator[SafeString]:
    # For each feud, whether its first killing of the round began it.
    begun: dict[Feud, bool] = {}
    for killing, began in round.killings:
        begun.setdefault(killing.feud, began)
    for feud, began in list(begun.items())[:MOST_FEUDS]:
        yield narrator.say(
            "feud_begun" if began else "feud_deepened", _url(feud, narrator), teams=narrator.teams(feud.teams)
        )
    if len(begun) > MOST_FEUDS:
        yield narrator.say("more_feuds", feuds=counted(len(begun) - MOST_FEUDS, "feud"))


def peaces(round: Happenings, narrator: Narrator) -> Iterator[SafeString]:
    for peace, ended in round.peaces[:MOST_FEUDS]:
        feud = peace.feud
        outcome = narrator.say("feud_ended" if ended else "feud_lives", _url(feud, narrator))
        if peace.kind == Peace.Kind.BLOOD_PRICE and peace.payer:
            payer, payee = narrator.team(peace.payer), narrator.team(feud.enemy_of(peace.payer))
            yield narrator.say("blood_price", payer=payer, payee=payee, gold=peace.gold, outcome=outcome)
        else:
            yield narrator.say(f"peace_by_{peace.kind}", teams=narrator.teams(feud.teams), outcome=outcome)
    if untold := round.peaces[MOST_FEUDS:]:
        yield narrator.say("more_peaces", feuds=counted(len(untold), "feud"))
