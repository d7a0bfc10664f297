"""Quidditch, as people are asked to play it."""

from rules.engine.guide import Guide, in_one_step
from rules.engine.prompts import Choice
from rules.quidditch.guide.choices import ask
from rules.quidditch.guide.dice import word_roll

PHASES = {
    "setup": "Setting up",
    "lost_balls": "Going for lost balls",
    "hoops": "Picking hoops and free shots",
    "pursuit": "Whether to pursue",
    "mishaps": "Hanging on, and naming a new Seeker",
}
PHASE_OF = {
    "starting lane": "setup",
    "first carrier": "setup",
    "lost ball": "lost_balls",
    "hoop": "hoops",
    "free shot": "hoops",
    "snidget": "pursuit",
    "hanging": "mishaps",
    "new seeker": "mishaps",
}

GUIDE = Guide(
    ask=in_one_step(ask),
    roll=word_roll,
    phases=PHASES,
    phase_of=lambda pitch, prompt: PHASE_OF.get(prompt.question, "") if isinstance(prompt, Choice) else "",
    secret=("hoop",),
)
