"""Words for the events of Quidditch."""

from collections.abc import Sequence

from rules.campaign.commentary import INJURY_NARRATORS
from rules.engine.commentary import Cast, Commentary, counted, listed, show_dice
from rules.engine.plain import JsonObject
from rules.engine.result import side_of

WORDS = {
    "flying": {
        "title": "Quidditch",
        "quarry": "Snidget",
        "bludger": "Bludger",
        "strikes": "hurtles at",
        "off_course": "is blown off course, and will lose a turn",
        "hanging": "is left hanging by one hand",
        "felled": "is knocked clean off the broom",
        "climbed": "spends the turn climbing back on the broom",
        "hangs_on": "flies on by one hand",
        "climbs": "climbs steeply",
    },
    "low": {
        "title": "Low-lying Quidditch",
        "quarry": "field-mouse",
        "bludger": "billy-goat",
        "strikes": "charges",
        "off_course": "is butted off course, and will lose a turn",
        "hanging": "is dragged along by the horns",
        "felled": "is caught on the horns",
        "climbed": "spends the turn getting free of the horns",
        "hangs_on": "plays on, still dragged by the horns",
        "climbs": "sets off on a long run",
    },
}
TACKLES = {
    "miss": "a miss, which costs a turn.",
    "loose": "exactly enough to knock the Quaffle away from both.",
    "steal": "and steals the Quaffle.",
    "vicious": "a vicious tackle, and the Quaffle is stolen!",
}
WOUNDS = {
    "bludger": "is bruised",
    "tackle": "is mauled",
    "fall": "hits the ground",
    "high_fall": "falls from on high",
    "goring": "is gored",
}
FLIGHTS = {
    "escapes": "escapes",
    "grass": "hides in the grass",
    "crowd": "hides in the crowd",
    "flees": "flees the pitch, and will be harder to catch from now on",
    "gaining": "is losing ground",
    "grab": "is within reach",
}


def word(cast: Cast, key: str) -> str:
    return WORDS[cast.setup.options["variant"]][key]


def piece_name(cast: Cast, piece: str) -> str:
    name, _, number = piece.partition("_")
    return f"{word(cast, name)} {number}" if number else cast[piece]


def place_name(cast: Cast, cell: Sequence[str]) -> str:
    end, _, part = cell[0].partition("_")
    team = cast.teams[0 if end == "west" else 1]
    return f"the {'Goal' if part == 'goal' else 'Rear'} zone of {team}, {cell[1].title()} lane"


def _scores(event: JsonObject, cast: Cast) -> str:
    return ", ".join(f"{team} {score}" for team, score in zip(cast.teams, event["scores"], strict=True))


def _plus(roll: int, bonus: int) -> str:
    return f"[{roll}]{bonus:+d}".replace("-", "−") if bonus else f"[{roll}]"


def _attack(event: JsonObject) -> str:
    attack = event["attack"]
    return f"{_plus(attack['roll'], attack['bonus'])} against AC {attack['armour_class']}"


def _check(event: JsonObject) -> str:
    check = event["check"]
    return f"[{check['roll']}] against {check['ability']} {check['score']}".replace("-", "−")


def _bids(bids: list[JsonObject], cast: Cast) -> str:
    return ", ".join(
        f"{piece_name(cast, b['piece'])} {_plus(b['roll'], b['total'] - b['roll'])}" for b in bids
    )


def _begun(event: JsonObject, cast: Cast) -> str:
    sentences = [f"{word(cast, 'title')}: {cast.teams[0]} against {cast.teams[1]}."]
    for side, team in enumerate(cast.teams):
        by_position: dict[str, list[str]] = {}
        for starter in event["players"]:
            if side_of(starter["player"]) == side:
                by_position.setdefault(starter["position"].title(), []).append(cast[starter["player"]])
        groups = (
            f"{title}{'s' if len(names) > 1 else ''} {listed(names)}" for title, names in by_position.items()
        )
        sentences.append(f"For {team}: {'; '.join(groups)}.")
    return " ".join(sentences)


def _held(event: JsonObject, cast: Cast) -> str:
    words = {
        "start": "starts with the Quaffle",
        "shot": "has the Quaffle",
        "scramble": "comes away with the Quaffle",
        "found": "picks up the Quaffle",
    }.get(event["how"])
    return f"{cast[event['player']]} {words}." if words else ""


def _scramble(event: JsonObject, cast: Cast) -> str:
    return f"A scramble: {_bids(event['bids'], cast)}." + ("" if event["winner"] else " A tie for the best!")


def _pass(event: JsonObject, cast: Cast) -> str:
    end = "safely caught" if event["attack"]["hit"] else "and it goes astray"
    return f"{cast[event['player']]} passes to {cast[event['receiver']]}: {_attack(event)}, {end}."


def _tackle(event: JsonObject, cast: Cast) -> str:
    end = TACKLES[event["result"]]
    return f"{cast[event['player']]} tackles {cast[event['carrier']]}: {_attack(event)}, {end}"


def _shot(event: JsonObject, cast: Cast) -> str:
    shoots = f"{cast[event['player']]} {'takes a free shot' if event['free'] else 'shoots'}"
    read = event["keeper"] and event["aim"] == event["guard"]
    if event["keeper"] is None:
        aim = "at the unguarded hoops"
    else:
        guard = "is waiting there" if read else f"guards the {event['guard']}"
        aim = f"at the {event['aim']} hoop, and {cast[event['keeper']]} {guard}"
    end = "it is through" if event["attack"]["hit"] else "saved" if read else "wide"
    return f"{shoots} {aim}: {_attack(event)}, {end}."


def _foul(event: JsonObject, cast: Cast) -> str:
    cheat, victim = cast[event["player"]], cast[event["victim"]]
    seen, loser = ("unseen", victim) if event["check"]["passed"] else ("caught in the act", cheat)
    return f"{cheat} fouls {victim}: {_check(event)}, {seen}. {loser} will lose a turn."


def _beat(event: JsonObject, cast: Cast) -> str:
    bludger = piece_name(cast, event["bludger"])
    if event["target"]:
        swing, hit = f"aims {bludger} at {cast[event['target']]}", "and away it goes"
    else:
        swing, hit = f"swings at {bludger}", "and beats it back"
    return (
        f"{cast[event['player']]} {swing}: {_attack(event)}, {hit if event['attack']['hit'] else 'a miss'}."
    )


def _bludger_attack(event: JsonObject, cast: Cast) -> str:
    bludger, target = piece_name(cast, event["bludger"]).capitalize(), cast[event["target"]]
    opening = f"{bludger} {word(cast, 'strikes')} {target}: {_attack(event)}"
    if event["effect"] is None:
        return f"{opening}, a miss."
    if event["effect"] == "bruised":
        return f"{opening}, a hit."
    return f"{opening}, a hit. On [{event['roll']}], {target} {word(cast, event['effect'])}."


def _hung_on(event: JsonObject, cast: Cast) -> str:
    end = "and holds on" if event["check"]["passed"] else "and slips"
    return f"{cast[event['player']]} {word(cast, 'hangs_on')}: {_check(event)}, {end}."


def _hurt(event: JsonObject, cast: Cast) -> str:
    dice = show_dice(event["dice"]) + (" doubled" if event["how"] == "high_fall" else "")
    left = counted(event["hit_points"], "hit point")
    told = f"{cast[event['player']]} {WOUNDS[event['how']]}: {dice} for {event['damage']}, leaving {left}."
    remounts = event["how"] in ("fall", "high_fall") and event["hit_points"]
    return f"{told} Remounting will take a turn." if remounts else told


def _left(event: JsonObject, cast: Cast) -> str:
    end = "is carried off, out of action" if event["out_of_action"] else "can take no more, and retires"
    cause = f" That was the work of {cast[event['by']]}." if event["by"] else ""
    return f"{cast[event['player']]} {end}.{cause}"


def _search(event: JsonObject, cast: Cast) -> str:
    if not event["glimpsed"]:
        return ""
    return f"{cast[event['seeker']]} rolls [{event['roll']}] and glimpses the {word(cast, 'quarry')}!"


def _pursuit(event: JsonObject, cast: Cast) -> str:
    flight = FLIGHTS.get(event["result"]) or word(cast, event["result"])
    roll = _plus(event["roll"], event["bonus"])
    opening = f"{cast[event['seeker']]} pursues: {roll}, the {word(cast, 'quarry')} {flight}."
    if event["check"] is None:
        return opening
    if event["result"] == "grab":
        end = "got it!" if event["check"]["passed"] else "it slips through the fingers."
    else:
        end = "still on its tail." if event["check"]["passed"] else "it is gone."
    return f"{opening} {_check(event)}: {end}"


def _catch(event: JsonObject, cast: Cast) -> str:
    return f"{cast[event['seeker']]} catches the {word(cast, 'quarry')}! {_scores(event, cast)}."


def _ended(event: JsonObject, cast: Cast) -> str:
    return {
        "time": f"Time is called after {counted(event['rounds'], 'round')}, with no catch.",
        "nobody_left": "One side has nobody left, and the game is over.",
    }.get(event["why"], "")


def _custom(event: JsonObject, cast: Cast) -> str:
    seeker, quarry = cast[event["seeker"]], word(cast, "quarry")
    return {
        "bites": f"As custom asks of a winner, {seeker} bites off the {quarry}'s head.",
        "offers": f"As custom asks of a loser, {seeker} offers the {quarry} to {cast[event['rival']]}.",
        "frees": f"Custom has no word for a draw, so {seeker} lets the {quarry} go.",
    }[event["act"]]


COMMENTARY = Commentary(
    narrators={
        **INJURY_NARRATORS,
        # A lost turn is told with its cause.
        **dict.fromkeys(("placed", "moved", "stalled", "turn_lost"), lambda event, cast: ""),
        "game_begun": _begun,
        "round_begun": lambda event, cast: f"Round {event['number']}",
        "initiative": lambda event, cast: f"The order of play: {_bids(event['order'], cast)}.",
        "quaffle_held": _held,
        "quaffle_lost": lambda event, cast: f"The Quaffle is loose in {place_name(cast, event['cell'])}.",
        "scramble": _scramble,
        "pass": _pass,
        "tackle": _tackle,
        "shot": _shot,
        "goal": lambda event, cast: f"{cast[event['player']]} scores! {_scores(event, cast)}.",
        "foul": _foul,
        "beat": _beat,
        "bludger_attack": _bludger_attack,
        "climbed": lambda event, cast: f"{cast[event['player']]} {word(cast, 'climbed')}.",
        "hung_on": _hung_on,
        "hurt": _hurt,
        "player_left": _left,
        "seeker_named": lambda event, cast: (
            f"{cast[event['player']]}, until now a {event['was'].title()}, takes over as Seeker."
        ),
        "search": _search,
        "pursuit_begun": lambda event, cast: (
            f"{cast[event['seeker']]} {'joins the chase' if event['joined'] else 'gives chase'}."
        ),
        "pursuit": _pursuit,
        "pursuit_ended": lambda event, cast: (
            f"{cast[event['seeker']]} breaks off the chase." if event["why"] == "gave_up" else ""
        ),
        "catch": _catch,
        "game_ended": _ended,
        "custom": _custom,
    },
    styles={
        "round_begun": "heading",
        **dict.fromkeys(("goal", "catch", "player_left", "injury_roll"), "highlight"),
        **dict.fromkeys(("initiative", "scramble", "beat"), "aside"),
    },
)
