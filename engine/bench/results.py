"""The three kinds of result, each a row of its own Markdown table."""

from dataclasses import dataclass
from typing import Optional

MS, SECOND = 1e6, 1e9


def rounded(number):
    return f"{float(f'{number:.3g}'):g}" if number < 1000 else f"{number:,.0f}"


def duration(ns):
    scale, unit = next((pair for pair in ((SECOND, "s"), (MS, "ms"), (1e3, "µs")) if ns >= pair[0]), (1, "ns"))
    return f"{rounded(ns / scale)} {unit}"


def verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


@dataclass
class Race:
    """Pronk beside a peer. `peer_ns` is None where the peer did not run."""

    HEADINGS = ("Work", "Pronk", "Peer", "Peer's time", "Pronk is faster by", "Target", "Checksums: Pronk; peer")

    work: str
    ns: float
    checksum: str
    target: float
    peer: str
    peer_ns: Optional[float] = None
    peer_checksum: str = ""

    def cells(self):
        start = [self.work, duration(self.ns), self.peer]
        if self.peer_ns is None:
            return start + ["not run", "", f"{self.target}×", self.checksum]
        ratio = self.peer_ns / self.ns
        target = verdict(f"{self.target}×", ratio >= self.target)
        return start + [duration(self.peer_ns), f"{ratio:.2f}×", target, f"{self.checksum}; {self.peer_checksum}"]


@dataclass
class Growth:
    """A large case beside a small one."""

    HEADINGS = ("Work", "Cost", "Against", "Its cost", "Ratio", "Target")

    work: str
    ns: float
    against: str
    against_ns: float
    most: float

    def cells(self):
        ratio = self.ns / self.against_ns
        target = verdict(f"at most {self.most}", ratio <= self.most)
        return [self.work, duration(self.ns), self.against, duration(self.against_ns), f"{ratio:.2f}", target]


@dataclass
class Cost:
    """One use of a feature: its time in nanoseconds, or a number of `unit`."""

    HEADINGS = ("Feature", "Case", "Cost", "Target")

    feature: str
    case: str
    value: float
    under: Optional[float] = None
    unit: str = ""

    def show(self, value):
        return f"{rounded(value)} {self.unit}" if self.unit else duration(value)

    def cells(self):
        target = "" if self.under is None else verdict(f"under {self.show(self.under)}", self.value < self.under)
        return [self.feature, self.case, self.show(self.value), target]


def table(headings, rows):
    widths = [max(map(len, column)) for column in zip(headings, *rows)]
    lines = [headings, ["-" * width for width in widths], *rows]
    return "".join("| " + " | ".join(map(str.ljust, line, widths)) + " |\n" for line in lines)


def tables(results):
    rows = {kind: [result.cells() for result in results if isinstance(result, kind)] for kind in (Race, Growth, Cost)}
    return "\n".join(table(kind.HEADINGS, cells) for kind, cells in rows.items() if cells)
