"""Hexball: seven-a-side rugby on hexes, against a match clock (H1 to H32)."""

from rules.campaign.terms import explained
from rules.engine.feats import DeedKind, Leaderboard
from rules.engine.game import Game, Places
from rules.engine.options import Option
from rules.hexball.bot import BOTS, aptitude
from rules.hexball.bot.style import ORDERS
from rules.hexball.commentary import COMMENTARY
from rules.hexball.guide import GUIDE
from rules.hexball.play import play
from rules.hexball.state import TEAM, Pitch

GAME = Game(
    key="hexball",
    name="Hexball",
    revision=1,
    full_game=True,
    length_unit="turns",
    options=(
        Option("width", 31, "Board width", range(25, 42, 2), "In hexes, with a margin of five on each side."),
        Option(
            "length", 61, "Board length", range(51, 82, 2), "In hexes, with a margin of five at each end."
        ),
        Option("profiles", True, "Profiles", help="M, WS, BS and S change the dice."),
        Option("injuries", True, "Injuries", help="A dirty tackle can put a knight out of action."),
    ),
    orders=ORDERS,
    places=lambda options, sides: Places(("player",) * TEAM, TEAM),
    aptitude=aptitude,
    start=Pitch,
    play=play,
    bots=BOTS,
    commentary=COMMENTARY,
    guide=GUIDE,
    how_to_play=(
        "It is rugby on hexes, seven a side, and lasts 80 minutes on the game's own clock.",
        "The side with the initiative picks a kind of turn, and runs, passes or kicks. The other reacts.",
        "Most rolls are a handful of D6, more for a longer distance. Each six is a hex of error.",
        "Run at the carrier to tackle him. A tackle, a catch or a loose ball can win you the initiative.",
        "A try scores 5 and a field goal 2. The most points win.",
    ),
    terms=explained("M", "WS", "BS", "S", "D6")
    | {
        "margin": "The margin of error: the number of sixes in a roll. Fewer is better.",
        "initiative": "The right to act, while the other side only reacts.",
        "try": "Carrying the ball over the other side's line.",
        "field goal": "Kicking the ball between the posts.",
    },
    deeds=(
        DeedKind(
            "try",
            "Tries",
            "scored a try at hexball",
            once="went over for [a try]",
            often="ran in [{count} tries]",
            leaderboard="tries",
        ),
        DeedKind(
            "field_goal",
            "Field goals",
            "kicked a field goal at hexball",
            once="kicked [a field goal]",
            often="kicked [{count} field goals]",
            leaderboard="field_goals",
        ),
    ),
    leaderboards=(
        Leaderboard("tries", "Tries", "Scored at hexball", event="try", by="player"),
        Leaderboard("field_goals", "Field goals", "Kicked at hexball", event="field_goal", by="player"),
    ),
    openings=(
        "A pitch was paced out between the craters for hexball.",
        "The round was given to hexball, and the surgeons laid out their things.",
    ),
    demo_rounds={4: {}},
    demo_venue="Crater Meadow",
)
