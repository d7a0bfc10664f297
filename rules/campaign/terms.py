"""The abbreviations that several games use, each explained for a newcomer."""

TERMS = {
    "M": "Movement: how fast a knight is. A plain human has 4.",
    "WS": "Weapon Skill: how well a knight fights hand to hand. A plain human has 3.",
    "BS": "Ballistic Skill: how well a knight shoots and throws. A plain human has 3.",
    "S": "Strength: how hard a knight hits. A plain human has 3.",
    "T": "Toughness: how much a knight can take. A plain human has 3.",
    "I": "Initiative: how quick and deft a knight is. A plain human has 3.",
    "JV": "Joust Value: WS + S, less 1 without a warhorse. Mighty Blow and Unstoppable Charge add 1 each.",
    "SV": "Sobriety Value: how much more a knight can drink. T + 1 when sober, and out below 0.",
    "DEX": "Dexterity, a d20 score: twice Initiative, plus 4.",
    "CON": "Constitution, a d20 score: twice Toughness, plus 4.",
    "WIS": "Wisdom, a d20 score: twice Leadership, less 4.",
    "CHA": "Charisma, a d20 score: twice Leadership, less 4.",
    "D6": "An ordinary six-sided die.",
    "2D6": "Two ordinary dice, added together.",
    "d20": "A twenty-sided die.",
}


def explained(*terms: str) -> dict[str, str]:
    return {term: TERMS[term] for term in terms}
