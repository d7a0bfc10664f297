"""A game's options and standing orders: their types, their defaults and the reading of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.errors import SetupError

Value = bool | int | str
Options = Mapping[str, Any]

TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


@dataclass(frozen=True)
class Option:
    """The default gives the type. `choices` lists the words, or is the range of the numbers.

    `phrases` describe the choices that would read badly before the label.
    """

    name: str
    default: Value
    label: str
    choices: Sequence[str] | range = ()
    help: str = ""
    phrases: tuple[tuple[str, str], ...] = ()

    def describe(self, value: Value) -> str:
        """A value in a few words, such as "Empire style" or "no knocks"."""
        if isinstance(value, bool):
            return self.label if value else f"no {self.label.lower()}"
        if isinstance(value, int):
            return f"{self.label.lower()} {value}"
        return dict(self.phrases).get(value, f"{value.replace('_', ' ').capitalize()} {self.label.lower()}")

    def read(self, given: Any) -> Value:
        text = str(given).strip().lower()
        if isinstance(self.default, bool):
            if text in TRUTH:
                return TRUTH[text]
            expected = "true or false"
        elif isinstance(self.choices, range):
            if text.isdecimal() and len(text) < 10 and int(text) in self.choices:
                return int(text)
            steps = f", in steps of {self.choices.step}" if self.choices.step > 1 else ""
            expected = f"a whole number from {self.choices[0]} to {self.choices[-1]}{steps}"
        else:
            if text in self.choices:
                return text
            expected = "one of " + ", ".join(self.choices)
        raise SetupError(f"{self.name} must be {expected}, not “{given}”.")


def read_options(known: Sequence[Option], given: Options) -> dict[str, Value]:
    """Every known option, as given or by default."""
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            offer = f"The options are {', '.join(names)}." if names else "This game has none."
            raise SetupError(f"There is no option “{name}”. {offer}")
    return {option.name: option.read(given.get(option.name, option.default)) for option in known}
