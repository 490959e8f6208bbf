"""Results of the laboratory. `print` shows each as the command does."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from . import _engine
from ._results import Brief, Result
from ._types import Lang, Measure, Status


@dataclass(repr=False, kw_only=True)
class Report(Brief):
    _text: str = field(compare=False)

    def __str__(self) -> str:
        return self._text.rstrip()


@dataclass(kw_only=True)
class TraceNode:
    """A board that a search has generated. `parent` is a place in the trace's `nodes`."""

    board: list[int | Any]
    parent: int | None
    move: str | None
    g: int
    h: float
    f: float
    fate: str
    """"opened", "improved", "duplicate", "cut-off" or "unrecorded"."""


@dataclass(kw_only=True)
class TraceStep:
    """One expansion, and the lists after it. All are places in the trace's `nodes`."""

    node: int
    children: list[int]
    open: list[int]
    closed: list[int]
    bound: float | None


@dataclass(repr=False, kw_only=True)
class Trace(Report):
    """The first steps of a textbook search. A notebook draws its tree."""

    algorithm: str
    heuristic: str | None
    weight: float | None
    depth_limit: int | None = None
    nodes: list[TraceNode]
    steps: list[TraceStep]
    solution: list[int]
    """The nodes from the start to the goal, if the search reaches it."""
    meeting: list[int] | None = None
    """The two nodes at which the trees of a bidirectional search meet."""
    result: Result
    _markdown: str = field(default="", compare=False)
    _csv: str = field(default="", compare=False)
    _svg: str = field(compare=False)

    _main = ("algorithm", "heuristic", "steps", "result")

    def markdown(self) -> str:
        """The table of open and closed lists."""
        return self._markdown

    def csv(self) -> str:
        """The same table, for a spreadsheet."""
        return self._csv

    def svg(self) -> str:
        """The search tree."""
        return self._svg

    _repr_svg_ = svg


@dataclass(kw_only=True)
class Row:
    """One method's work, as means over the boards that it `solved`."""

    algorithm: str
    heuristic: str | None
    weight: float | None
    status: Status
    limit: str | None
    boards: int
    solved: int
    length: float | None
    expanded: int
    generated: int
    stored: int
    branching_factor: float | None
    seconds: float
    cost: float | None = None
    depth_limit: int | None = None
    distance: int | None = None
    """In a comparison by distance, the length of these boards' shortest solutions."""


class Comparison(list[Row]):
    """A list with a row for each method. `pandas.DataFrame(comparison)` takes it, and a notebook shows its table."""

    def __init__(self, rows: Iterable[Row] = (), *, measure: Measure = "generated", lang: Lang = "en") -> None:
        super().__init__(rows)
        self._measure, self._lang = measure, lang

    def _report(self, format: str, measure: Measure | None = None) -> tuple[str, list[list[str]]]:
        given = {"format": format, "measure": measure or self._measure, "lang": self._lang}
        return _engine.report(given, json.dumps([asdict(row) for row in self]))

    def markdown(self) -> str:
        return self._report("markdown")[0]

    def csv(self) -> str:
        return self._report("csv")[0]

    def svg(self, measure: Measure | None = None) -> str:
        """A chart with a bar for each method, or in a comparison by distance, a curve."""
        return self._report("svg", measure)[0]

    @property
    def rows(self) -> list[Row]:
        return list(self)

    def __repr__(self) -> str:
        return self._report("text")[0].rstrip()

    def _repr_html_(self) -> str:
        from html import escape

        def row(cells: list[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        rows = (row(cells, "td" if index else "th") for index, cells in enumerate(self._report("text")[1]))
        return f"<table>{''.join(rows)}</table>"


@dataclass(repr=False, kw_only=True)
class Estimate(Brief):
    """A heuristic's value for one board. Only a board that is not `solvable` can be without one."""

    size: str
    start: list[int | Any]
    goal: list[int | Any]
    heuristic: str
    solvable: bool
    value: float | None
    id: str | None = None
    names: list[str] | None = None
    admissible: bool | None = None
    """Under other rules: whether the heuristic is sure never to be too high."""

    _main = ("id", "heuristic", "value")


@dataclass(repr=False, kw_only=True)
class Audit(Report):
    """A heuristic against the true distance of every board, or of a sample."""

    size: str
    goal: list[int | Any]
    heuristic: str
    boards: int
    sampled: bool = False
    """If so, `admissible` and `consistent` are certain only where they are false."""
    missing: int
    admissible: bool
    """Whether it is never too high."""
    overestimates: int
    consistent: bool
    """Whether it is admissible, and no move lowers it by more than it costs."""
    inconsistencies: int
    exact: int
    mean_value: float
    mean_distance: float
    worst_overestimate: dict[str, Any] | None
    worst_inconsistency: dict[str, Any] | None
    names: list[str] | None = None

    _main = ("heuristic", "admissible", "consistent", "mean_value", "mean_distance")


@dataclass(repr=False, kw_only=True)
class Census(Report):
    """How many boards lie at each distance from a goal."""

    size: str
    goal: list[int]
    metric: str
    boards: int
    mean: float
    counts: list[int]
    farthest: list[list[int]]

    _main = ("size", "boards", "mean", "counts")
