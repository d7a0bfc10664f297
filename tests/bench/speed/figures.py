"""A measurement, its baseline and its target, as one line."""

from dataclasses import dataclass


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Figure:
    """`least` and `most` bound the ratio to the baseline, or with `absolute` the value itself."""

    what: str
    value: float
    unit: str
    against: str
    baseline: float
    least: float | None = None
    most: float | None = None
    absolute: bool = False

    def line(self, *, judged):
        ratio = self.value / self.baseline
        words = (
            f"  {self.what}: {_number(self.value)} {self.unit}; "
            f"{self.against}: {_number(self.baseline)}; ratio {_number(ratio)}"
        )
        if not judged or (self.least is None and self.most is None):
            return words
        figure, unit = (self.value, f" {self.unit}") if self.absolute else (ratio, "")
        if self.least is not None:
            target, met = f"at least {_number(self.least)}", figure >= self.least
        else:
            target, met = f"at most {_number(self.most)}", figure <= self.most
        return f"{words}; target {target}{unit}: {'met' if met else 'MISSED'}"
