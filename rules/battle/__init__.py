"""The battle, simulated between two or more whole teams (C26, C27, W20 to W22)."""

from rules.battle.commentary import COMMENTARY
from rules.battle.play import play
from rules.battle.state import Field
from rules.engine.feats import DeedKind, Leaderboard
from rules.engine.game import Game, Places, random_bot
from rules.roster_json import MOST_MODELS

MOST_SIDES = 16

GAME = Game(
    key="battle",
    name="Battle",
    revision=3,
    full_game=True,
    post_battle=True,
    length_unit="rounds",
    most_sides=lambda options: MOST_SIDES,
    # There is a place for the whole of the largest roster, so nobody is picked over another.
    places=lambda options, sides: Places(("warrior",) * MOST_MODELS, 1),
    aptitude=lambda knight, position: 0,
    start=Field,
    play=play,
    # The dice settle everything, so the default bot has nothing to do better.
    bots={"default": random_bot},
    commentary=COMMENTARY,
    deeds=(
        DeedKind(
            "takedown",
            "Foes put out of action",
            "put {victim} out of action",
            once="put {victim} [out of action]",
            often="put {count} foes [out of action]",
        ),
    ),
    leaderboards=(
        Leaderboard(
            "takedowns", "Takedowns", "Enemies put out of action by a hero in a battle", deed="takedown"
        ),
    ),
    openings=(
        "The warbands went into the ruins with steel drawn.",
        "There were no heralds this round, only warbands and narrow streets.",
    ),
    demo_rounds={7: {}},
    demo_venue="the Chandlers' Quarter",
)
