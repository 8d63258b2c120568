"""The lines of the benchmarks' table."""

from typing import NamedTuple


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


def faster(work: str, ours: float, peers: dict[str, float], target: float) -> Row:
    """How many times as fast we are as the fastest peer."""
    ratio = min(peers.values()) / ours
    others = ", ".join(f"{name} {duration(taken)}" for name, taken in peers.items())
    return Row(
        work, f"{duration(ours)}; {others}", f"{ratio:.3g}×", f"≥ {target}×", ratio >= target
    )


def within(work: str, taken: float, base: float, target: float) -> Row:
    """How many times as long one thing takes as another."""
    ratio = taken / base
    measured = f"{duration(taken)} against {duration(base)}"
    return Row(work, measured, f"{ratio:.3g}×", f"≤ {target}×", ratio <= target)


def under(work: str, amount: float, target: float, unit: str = "MB") -> Row:
    return Row(work, "", f"{amount:.3g} {unit}", f"< {target} {unit}", amount < target)
