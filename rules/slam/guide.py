"""The slam, as people are asked to speak, drink and judge in it."""

from typing import Any

from rules.campaign.d20 import scores
from rules.campaign.sobriety import SAVE_ON, save_bonus
from rules.engine.commentary import Cast
from rules.engine.guide import Clock, Guide, Move, Odds, Question, faces_of, in_one_step
from rules.engine.plain import JsonObject
from rules.engine.prompts import Choice, Roll
from rules.errors import IllegalAnswerError
from rules.knights import Tale
from rules.slam import verse
from rules.slam.play import JUDGE_QUESTIONS
from rules.slam.state import Poet, Tavern

RULINGS = {
    "stands": "The verse stands",
    "stumbled": "Out: stumbled",
    "hesitated": "Out: hesitated",
    "short": "Out: short of eight lines",
    "no_deed": "Out: no deed",
    "no_insult": "Out: no insult",
    "repeated": "Out: told that deed before",
    "drank": "Drank it",
    "passed_out": "Out: passed out",
    "yielded": "Out: yielded",
}


def _in_words(deed: Tale) -> str:
    words = deed.text or deed.kind.replace("_", " ")
    return words[:1].upper() + words[1:]


def _horn(tavern: Tavern, drinker: Poet) -> tuple[Odds, ...]:
    """S6 and S8."""
    if tavern.real_mead:
        return ()
    fails = faces_of(SAVE_ON - 1 - save_bonus(drinker.knight), 20)
    return (Odds("Loses a point of SV" if drinker.sobriety else "Passes out", fails),)


def _poet(tavern: Tavern, poet: Poet, cast: Cast, *, drinks: bool) -> Move:
    sobriety = "" if tavern.real_mead else f", at SV {poet.sobriety}"
    return Move(cast[poet.id] + sobriety, poet.id, _horn(tavern, poet) if drinks else (), knight=poet.id)


def _verse(tavern: Tavern, speaker: Poet, cue: verse.Cue, cast: Cast) -> Question:
    believed = Odds("The lie is believed", faces_of(scores(speaker.knight).CHA, 20))
    deeds = [Move(_in_words(deed), index) for index, deed in enumerate(cue.deeds)]
    return Question(
        f"{cast[speaker.id]}: eight lines, with a deed of your own and an insult to {cast[cue.target]}.",
        [*deeds, Move("An invention", verse.INVENTION, (believed,))],
        detail={
            "verse": {"lines": verse.LINES, "most_characters": verse.MOST_CHARACTERS, "aloud": cue.aloud}
        },
        private={"untold": list(cue.untold)},
    )


def _ask(tavern: Tavern, choice: Choice, cast: Cast) -> Question:
    poet = tavern.poets[choice.who or ""]
    if choice.question == "verse":
        return _verse(tavern, poet, choice.about, cast)
    if choice.question in JUDGE_QUESTIONS:
        matter = "verse" if choice.question == "verse ruling" else "horn"
        rulings = [Move(RULINGS[each], each) for each in choice.options]
        return Question(f"Rule on the {matter} of {cast[poet.id]}.", rulings)
    drinks = choice.question == "drinker"
    return Question(
        f"To whom does {cast[poet.id]} speak, and offer the horn?" if drinks else "Who speaks next?",
        [_poet(tavern, tavern.poets[each], cast, drinks=drinks) for each in choice.options],
    )


def _explain(tavern: Tavern, choice: Choice, cast: Cast, answer: Any) -> Move:
    moves = _ask(tavern, choice, cast).moves
    if choice.question != "verse":
        return next(move for move in moves if move.answer == answer)
    deed = next((move for move in moves if move.answer == answer["deed"]), Move("No deed"))
    # The words are the poet's to find, so a suggestion names only the deed.
    return Move(deed.label, {"text": "", "deed": answer["deed"]}, deed.odds)


def _roll(tavern: Tavern, roll: Roll, cast: Cast) -> Question | None:
    if not roll.who:
        return None
    if roll.question == "straight face":
        # A mistyped die could show a lie, so the scorekeeper is asked to check it.
        return Question(
            f"{cast[roll.who]} keeps a straight face. Every poet rolls, honest or not.",
            detail={"check": True},
        )
    if roll.question == "save against poison":
        drinker = tavern.poets[roll.who]
        needed = SAVE_ON - save_bonus(drinker.knight)
        return Question(f"{cast[roll.who]} drinks, and saves on {needed}+.", odds=_horn(tavern, drinker))
    return None


def _stamp(answer: Any, began: float, seconds: float) -> JsonObject:
    """The times are the server's, and a person cannot ask for a bot's d20 in place of the clock."""
    if not isinstance(answer, dict) or answer.keys() != verse.SIMULATED_KEYS:
        raise IllegalAnswerError("A verse has “text” and “deed”, and nothing else.")
    return verse.timed_verse(answer["text"], answer["deed"], seconds=seconds, began=began)


def _clock(choice: Choice) -> Clock | None:
    if choice.question != "verse":
        return None
    return Clock(choice.about.limit, choice.about.begin_within, _stamp, {"text": "", "deed": None})


GUIDE = Guide(
    ask=in_one_step(_ask),
    explain=_explain,
    roll=_roll,
    phases={"horns": "Choosing who speaks and who drinks"},
    phase_of=lambda tavern, prompt: "horns" if prompt.question in ("speaker", "drinker") else "",
    secret=("verse",),
    judged=JUDGE_QUESTIONS,
    revealing=("caught", "lie_revealed"),
    clock=_clock,
)
