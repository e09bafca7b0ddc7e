"""Runs contenders in turn, and reduces their rounds to paired ratios."""

import statistics
import sys
from dataclasses import dataclass
from typing import Optional

from server import V7, Server, Trial

# Our contender, and theirs if there is a rival.
Match = tuple[str, Optional[str]]


@dataclass(frozen=True)
class Group:
    """Contenders that do the same work, and so are run side by side."""

    name: str
    trials: dict[str, Trial]
    matches: list[Match]
    rounds: int = 5
    unit: str = "ns"
    setup: str = ""
    worst_only: bool = False


@dataclass(frozen=True)
class Result:
    """The costs are those of the round whose ratio is the median."""

    group: Group
    ours: str
    theirs: Optional[str]
    our_cost: float
    their_cost: float
    lowest: float
    highest: float

    @property
    def ratio(self) -> float:
        return self.their_cost / self.our_cost


def summarize(
    group: Group, ours: str, theirs: Optional[str], costs: dict[str, list[float]]
) -> Result:
    pairs = list(
        zip(costs[ours], costs[theirs] if theirs else [1.0] * len(costs[ours]))
    )
    ratios = [their / our for our, their in pairs]
    middle = pairs[ratios.index(statistics.median_low(ratios))]
    return Result(group, ours, theirs, *middle, min(ratios), max(ratios))


def measure(group: Group, server: Server, rounds: int) -> list[Result]:
    """Runs each round in a turned order, so that drift favours no one."""
    matches = [m for m in group.matches if server.has_v7 or V7 not in (m[1] or "")]
    order = [name for name in group.trials if any(name in m for m in matches)]
    costs: dict[str, list[float]] = {name: [] for name in order}
    if not matches:
        return []

    print(group.name, end=" ", file=sys.stderr, flush=True)
    server.set_up(group.setup)
    for _ in range(rounds):
        for name in order:
            costs[name].append(group.trials[name]())
        order.reverse()
        print(".", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)

    results = [summarize(group, ours, theirs, costs) for ours, theirs in matches]
    return [min(results, key=lambda r: r.ratio)] if group.worst_only else results
