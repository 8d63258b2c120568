"""The lines of the benchmarks' table."""

from typing import NamedTuple

from rig import Median


class Row(NamedTuple):
    work: str
    measured: str
    result: str
    target: str
    is_met: bool

    def __str__(self) -> str:
        result = self.result if self.is_met else f"**{self.result}, missed**"
        return f"| {self.work} | {self.measured} | {result} | {self.target} |"


def duration(seconds: float) -> str:
    for unit, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def _times(larger: float, smaller: float) -> str:
    """The ratio of two medians, with the lowest and highest ratio of any one round."""
    text = f"{larger / smaller:.3g}×"
    if isinstance(larger, Median) and isinstance(smaller, Median):
        rounds = [one / other for one, other in zip(larger.samples, smaller.samples, strict=True)]
        text += f" ({min(rounds):.3g} to {max(rounds):.3g})"
    return text


def faster(work: str, ours: float, peers: dict[str, float], target: float) -> Row:
    """How many times as fast we are as the fastest peer."""
    fastest = min(peers.values())
    others = ", ".join(f"{name} {duration(taken)}" for name, taken in peers.items())
    measured = f"{duration(ours)}; {others}"
    return Row(work, measured, _times(fastest, ours), f"≥ {target}×", fastest / ours >= target)


def within(work: str, taken: float, base: float, target: float) -> Row:
    """How many times as long one thing takes as another."""
    measured = f"{duration(taken)} against {duration(base)}"
    return Row(work, measured, _times(taken, base), f"≤ {target}×", taken / base <= target)


def rate_against(work: str, measured: str, rate: float, base: float, target: float) -> Row:
    return Row(work, measured, _times(rate, base), f"≥ {target}×", rate / base >= target)


def soon(work: str, taken: Median, target: float) -> Row:
    """A time on the user's clock, with the shortest and the longest of its rounds."""
    spread = f"{duration(min(taken.samples))} to {duration(max(taken.samples))}"
    return Row(work, "", f"{duration(taken)} ({spread})", f"≤ {target} s", taken <= target)


def under(work: str, amount: float, target: float, unit: str = "MB") -> Row:
    return Row(work, "", f"{amount:.3g} {unit}", f"< {target} {unit}", amount < target)
