"""The textbook searches, and surveys of every board of a small size."""

import json
from collections.abc import Iterable
from contextlib import suppress
from os import PathLike
from typing import Any

from . import _engine
from ._cases import cases_of
from ._engine import Board, BoardError
from ._progress import Listener, run
from ._reports import Audit, Census, Comparison, Estimate, Row, Trace, TraceNode, TraceStep
from ._results import result_of, rules_in
from ._types import BoardLike, Boards, File, Heuristic, Image, Lang, Links, Mark, Measure, Metric, Ties

# A function in Python is slow, so a comparison with one is limited in nodes, not in time.
OWN_HEURISTIC_NODES = 1_000_000


def trace(
    start: BoardLike,
    goal: BoardLike | None = None,
    *,
    size: str | None = None,
    repeats: bool = False,
    wall: Mark | None = None,
    blank: Mark | None = None,
    picture: Image | None = None,
    wrap: bool = False,
    diagonal: bool = False,
    link: Links | None = None,
    cost: str | None = None,
    algorithm: str | None = None,
    heuristic: Heuristic | None = None,
    values: File | None = None,
    encoding: str | None = None,
    weight: float | None = None,
    depth_limit: int | None = None,
    order: str | None = None,
    ties: Ties | None = None,
    steps: int = 20,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    lang: Lang = "en",
) -> Trace:
    """The first `steps` expansions of a textbook search, with its open and closed lists.

    The search is A* with the Manhattan distance unless another is named. It goes on past the steps recorded, up to
    a million expansions unless a limit is given.

    >>> found = trace("283164705", goal="snail", heuristic="misplaced")
    >>> [found.nodes[step.node].f for step in found.steps], found.result.length
    ([4.0, 4.0, 5.0, 5.0, 5.0], 5)
    """
    given = dict(locals())
    line, (text, markdown, csv, svg) = _engine.trace(given)
    record = json.loads(line)
    record["nodes"] = [TraceNode(**node) for node in record["nodes"]]
    record["steps"] = [TraceStep(**step) for step in record["steps"]]
    record["result"] = result_of(record["result"], lang, rules_in(given))
    return Trace(**record, _text=text, _markdown=markdown, _csv=csv, _svg=svg)


def compare(
    boards: BoardLike | Boards | None = None,
    goal: BoardLike | None = None,
    *,
    size: str | None = None,
    pairs: bool = False,
    repeats: bool = False,
    wall: Mark | None = None,
    blank: Mark | None = None,
    picture: Image | None = None,
    wrap: bool = False,
    diagonal: bool = False,
    link: Links | None = None,
    cost: str | None = None,
    algorithm: str | Iterable[str] | None = None,
    heuristic: Heuristic | Iterable[Heuristic] | None = None,
    values: File | Iterable[File] | None = None,
    encoding: str | None = None,
    weight: float | Iterable[float] | None = None,
    depth_limit: int | None = None,
    order: str | None = None,
    ties: Ties | None = None,
    by_distance: bool = False,
    distance: int | Iterable[int] | None = None,
    count: int | None = None,
    seed: int | None = None,
    measure: Measure = "generated",
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Comparison:
    """Runs each algorithm with each heuristic on one board or many, and tabulates their work.

    `algorithm` and `heuristic` are one or several, and the usual ones by default. `values` adds files of values,
    `weight` A* with those weights, and `depth_limit` depth-first search. Unless a limit is given, a method gets a
    quarter of a second a board, or a million nodes if a heuristic is a function. Once it meets a limit, it is not tried
    on later boards.

    >>> rows = compare("7134.6258", algorithm="astar", heuristic=["misplaced", "manhattan"])
    >>> [(row.heuristic, row.length) for row in rows], rows[0].expanded > rows[1].expanded
    ([('misplaced', 14), ('manhattan', 14)], True)

    `by_distance` gives a row for each method and true distance, and its table and chart show the `measure`. Without
    boards it draws `count` (100) at each `distance` (2, 4, ..., 24), from the `seed` (1).

    >>> rows = compare(by_distance=True, algorithm="astar", heuristic="manhattan", distance=[2, 4], count=5)
    >>> [(row.distance, row.boards, row.expanded) for row in rows]
    [(2, 5, 2), (4, 5, 4)]
    """
    given = dict(locals())
    given |= {name: listed(given[name]) for name in ("algorithm", "heuristic", "values", "weight", "distance")}
    if time_limit is None and node_limit is None and any(map(callable, given["heuristic"])):
        given["node_limit"] = OWN_HEURISTIC_NODES
    if boards is not None:
        given["cases"] = list(cases_of(one_or_many(boards, given), given))
    return Comparison((Row(**row) for row in json.loads(run(_engine.compare, given))), measure=measure, lang=lang)


def estimate(
    boards: BoardLike | Boards,
    goal: BoardLike | None = None,
    *,
    size: str | None = None,
    pairs: bool = False,
    repeats: bool = False,
    wall: Mark | None = None,
    blank: Mark | None = None,
    picture: Image | None = None,
    wrap: bool = False,
    diagonal: bool = False,
    link: Links | None = None,
    cost: str | None = None,
    heuristic: Heuristic | None = None,
    values: File | None = None,
    encoding: str | None = None,
    lang: Lang = "en",
) -> list[Estimate]:
    """A heuristic's value for one board or many, always as a list. The default is the Manhattan distance.

    >>> [each.value for each in estimate(["1234.6758", "8672543.1"], heuristic="misplaced")]
    [2, 7]
    """
    given = dict(locals())
    given["cases"] = list(cases_of(one_or_many(boards, given), given))
    return [Estimate(**json.loads(line)) for line in _engine.estimate(given)]


def listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def one_or_many(boards: Any, given: dict[str, Any]) -> Any:
    """Numbers are one board, and so are rows of numbers unless they make none and the first is a whole board."""
    if isinstance(boards, str | PathLike | Board) or _engine.is_image(boards):
        return boards
    items: Any = list(boards)
    if not items or isinstance(items[0], str | Board) or _engine.is_image(items[0]):
        return items
    if any(isinstance(cell, Iterable) for cell in listed(items[0])):
        return items
    candidates: list[Any] = [items, items[0]] if isinstance(items[0], Iterable) else []
    for one in candidates:
        with suppress(BoardError):
            Board(one, given["size"], wall=given["wall"], blank=given["blank"])
            return [items] if one is items else items
    return [items]


def audit(
    size: str | None = None,
    heuristic: Heuristic | None = None,
    *,
    goal: BoardLike | None = None,
    repeats: bool = False,
    wall: Mark | None = None,
    blank: Mark | None = None,
    wrap: bool = False,
    diagonal: bool = False,
    link: Links | None = None,
    cost: str | None = None,
    values: File | None = None,
    encoding: str | None = None,
    sample: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Audit:
    """Tests a heuristic against the true distance on every board of a size of up to 10 cells.

    Past that, or if `sample` is given, it takes so many random boards (100) and those on a shortest solution of each.
    A file of `values` is then tested on its own boards. The default heuristic is the Manhattan distance.

    >>> def counts_the_blank(cells, goal):
    ...     return sum(tile != wanted for tile, wanted in zip(cells, goal))
    >>> audit("3x2", counts_the_blank).admissible
    False
    """
    line, text = run(_engine.audit, locals())
    return Audit(**json.loads(line), _text=text)


def census(
    size: str | None = None,
    *,
    goal: BoardLike | None = None,
    wall: Mark | None = None,
    blank: Mark | None = None,
    metric: Metric = "stm",
    progress: Listener = False,
    lang: Lang = "en",
) -> Census:
    """Counts the boards at each distance from the goal, for sizes of up to 12 cells.

    >>> census("2x2").counts
    [1, 2, 2, 2, 2, 2, 1]
    """
    line, text = run(_engine.census, locals())
    return Census(**json.loads(line), _text=text)
