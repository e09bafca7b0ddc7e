"""Times contenders in turn, and reduces their rounds to paired ratios."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import Callable, Optional

# One run of a contender.  It gives its cost for one row, in its group's unit.
Trial = Callable[[], float]


class Session:
    """One psql, so that a timing holds no connection or process start."""

    def __init__(self) -> None:
        self._setup = ""
        self._psql = subprocess.Popen(
            ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def run(self, sql: str) -> str:
        assert self._psql.stdin and self._psql.stdout
        self._psql.stdin.write(f"{sql};\n\\echo --done\n")
        self._psql.stdin.flush()
        output = ""
        while (line := self._psql.stdout.readline()) != "--done\n":
            if not line:
                sys.exit(f"this failed: {sql}")
            output += line
        return output.strip()

    def set_up(self, sql: str) -> None:
        """Groups that follow each other with one setup share it."""
        if sql != self._setup:
            self.run(sql)
        self._setup = sql

    def seconds(self, sql: str) -> float:
        start = time.perf_counter()
        self.run(sql)
        return time.perf_counter() - start


@dataclass(frozen=True)
class Match:
    """Ours against theirs, and the least ratio of their cost to ours aimed for."""

    ours: str
    theirs: Optional[str] = None
    target: Optional[float] = None


@dataclass(frozen=True)
class Group:
    """Contenders that do the same work, and so are run side by side."""

    name: str
    trials: dict[str, Trial]
    matches: list[Match]
    rounds: int
    unit: str = "ns"
    setup: str = ""


@dataclass(frozen=True)
class Result:
    group: Group
    match: Match
    our_cost: float
    their_cost: Optional[float]
    quartiles: list[float]  # of the ratios; empty if there is no rival

    @property
    def verdict(self) -> str:
        """A target of 1 means "no slower", which a spread around 1 bears out."""
        target = self.match.target
        if target is None:
            return ""
        low, median, high = self.quartiles
        if target == 1 and low <= 1 <= high:
            return "level"
        return "met" if median >= target else "MISSED"


def measure(group: Group, session: Session, rounds: int) -> list[Result]:
    """Runs each round in a turned order, so that drift favours no one."""
    costs: dict[str, list[float]] = {name: [] for name in group.trials}
    order = list(group.trials)
    print(group.name, end=" ", file=sys.stderr, flush=True)
    session.set_up(group.setup)
    for _ in range(rounds):
        for name in order:
            costs[name].append(group.trials[name]())
        order.reverse()
        print(".", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)

    results = []
    for match in group.matches:
        ours = costs[match.ours]
        if match.theirs is None:
            results.append(Result(group, match, statistics.median(ours), None, []))
        elif theirs := costs.get(match.theirs):
            ratios = [their / our for our, their in zip(ours, theirs)]
            results.append(
                Result(
                    group,
                    match,
                    statistics.median(ours),
                    statistics.median(theirs),
                    statistics.quantiles(ratios, method="inclusive"),
                )
            )
    return results
