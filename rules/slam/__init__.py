"""The drunk poetry slam: a drinking contest in verse (S1 to S13)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind, Leaderboard
from rules.engine.game import Game, Places
from rules.engine.options import Option, Options
from rules.slam.bot import aptitude, default_bot
from rules.slam.commentary import COMMENTARY
from rules.slam.guide import GUIDE
from rules.slam.play import play
from rules.slam.state import Tavern

MOST_SIDES = 64
MODES = (("duel", "duel"), ("free_for_all", "free-for-all"), ("tag", "tag teams"))


def _places(options: Options, sides: int) -> Places:
    poets = 2 if options["mode"] == "tag" else 1
    return Places(("poet",) * poets, poets)


def _cannot_simulate(options: Options) -> str | None:
    if options["real_mead"]:
        return "A slam with real mead needs people and a judge at a table, so it cannot be simulated."
    return None


GAME = Game(
    key="slam",
    name="Drunk poetry slam",
    revision=1,
    full_game=False,
    xp_for_winning=True,
    length_unit="verses",
    options=(
        Option("mode", "duel", "Mode", tuple(dict(MODES)), phrases=MODES),
        Option("real_mead", False, "Real mead", help="For the table only: a judge records who goes out."),
    ),
    most_sides=lambda options: MOST_SIDES if options["mode"] == "free_for_all" else 2,
    places=_places,
    aptitude=aptitude,
    start=Tavern,
    play=play,
    bots={"default": default_bot},
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "Take turns to speak a verse of eight lines, with a deed of your own and an insult to your rival.",
        "Tell each deed only once. You may invent one, but a d20 over your CHA catches you out.",
        "After each verse the rival drinks a horn, and rolls high on a d20 or loses 1 SV.",
        "You have 30 seconds to compose for each point of SV.",
        "You are out if you stumble, run short or late, are caught lying, or pass out. The last one in wins.",
    ),
    terms=explained("SV", "T", "CON", "CHA", "d20") | {"horn": "One drink of mead."},
    cannot_simulate=_cannot_simulate,
    # Ruling: in a round of real mead, the fixtures that nobody sits down to are drunk by the dice.
    overrides=lambda occasion: {"real_mead": False} if occasion.simulated else {},
    tells_tales=True,
    drinking=True,
    uses_d20=True,
    deeds=(
        DeedKind(
            "outdrinking",
            "Rivals outdrunk",
            "drank {victim} under the table",
            once="drank {victim} [under the table]",
            often="drank {count} rivals [under the table]",
        ),
        DeedKind("slam", "Slams won", "won a poetry slam", once="[won a slam]", often="[won {count} slams]"),
        DeedKind("horn", "Horns of mead", "drank a horn of mead", leaderboard="horns"),
    ),
    leaderboards=(Leaderboard("horns", "Horns", "Horns of mead drunk in a poetry slam", event="horn"),),
    openings=(
        "The mead was tapped, and the knights were called on for verse.",
        "Arms were left at the door this round, and the fighting was done in rhyme.",
    ),
    # It is only ever won by one to nothing.
    score_is_news=False,
    demo_rounds={3: {}, 8: {"mode": "tag"}},
    demo_venue="the Drowned Rat",
)
