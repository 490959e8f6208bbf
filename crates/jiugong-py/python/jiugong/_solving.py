"""Solving one board, many, or an array."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import wraps
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar, cast

from . import _engine
from ._cases import Case, cases_of
from ._engine import BoardError
from ._progress import Listener, Progress, Watcher, run
from ._results import Result, result_of, rules_in
from ._types import BoardLike, Boards, File, Heuristic, Image, Lang, Links, Mark, Metric, Stages, Ties

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

# A batch is solved in chunks, which grow while they take less than this many seconds.
CHUNK_SECONDS = 0.5
FIRST_CHUNK, LARGEST_CHUNK = 32, 4096

Solve = TypeVar("Solve", bound=Callable[..., Result])


def quick_without_options(solve: Solve) -> Solve:
    """Filling in thirty defaults and handing them over takes longer than solving a 3x3 board."""

    @wraps(solve)
    def quick(start: BoardLike, goal: BoardLike | None = None, **options: Any) -> Result:
        if options:
            return solve(start, goal, **options)
        return result_of(_engine.solve({"start": start, "goal": goal}), "en", {})

    return cast(Solve, quick)


@quick_without_options
def solve(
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
    stages: Stages | None = None,
    optimal: bool = False,
    within: float | None = None,
    metric: Metric = "stm",
    algorithm: str | None = None,
    heuristic: Heuristic | None = None,
    values: File | None = None,
    encoding: str | None = None,
    weight: float | None = None,
    depth_limit: int | None = None,
    order: str | None = None,
    ties: Ties | None = None,
    tables: str | None = None,
    checkpoint: File | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    all: bool = False,
    max_solutions: int = 100_000,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Result:
    """Finds the fewest moves from `start` to the goal, or says why there is no way.

    Nearly any 4x4, and boards of up to 12 cells are solved shortest. Any other gets two seconds, unless `optimal`
    insists on a proof, or `within` on a solution that is at most so many times the shortest. With `metric="mtm"`, a
    slide of several tiles in one line counts one. `all` lists every shortest solution. `checkpoint` names a file in
    which a long search is saved, and from which it is resumed.

    >>> solve([[1, 2, 3], [4, 0, 6], [7, 5, 8]])
    Result(status='optimal', length=2, lower_bound=2, moves='DR')
    >>> solve("21345678.").status
    'unsolvable'

    "=" is a wall, "?" in a goal is a free cell, and `repeats` allows equal tiles and several blanks. `wall` and `blank`
    name other marks for those, such as "#". `stages` solves as a person does, by "rows" or by "fringe".

    >>> solve("4 1 2/7 = 3/8 0 6", goal="first-row").length
    6
    >>> [stage["name"] for stage in solve("8672543.1", stages="rows").stages]
    ['row 1', 'column 1', 'the rest']

    `wrap`, `diagonal` and `link` add neighbours. With a `cost`, optimal means cheapest. Tiles may be letters, and of a
    list of goals any will do.

    >>> solve("1 2 3/4 5 6/0 8 7", wrap=True, cost="tile,wrap=2").cost
    14
    >>> solve("A B/. C", goal=["A B/C .", "B C/A ."]).boards()[-1]
    Board('A B/C 0')

    `algorithm`, `heuristic`, `values`, `weight` or `depth_limit` runs a textbook search in place of the engine. A
    heuristic is a name, a sum such as "manhattan+2*misplaced", or any function of a board's cells and the goal's, two
    flat tuples with 0 for the blank. `values` names a file with a board and then its value on each line. Since your
    own values may be too high, the search proves nothing about its solution.

    >>> def misplaced(cells, goal):
    ...     return sum(tile != 0 and tile != wanted for tile, wanted in zip(cells, goal))
    >>> solve("7134.6258", algorithm="astar", heuristic=misplaced)
    Result(status='solved', length=14, lower_bound=8, moves='LDRULURDDLURDR')
    """
    # Each keyword becomes the request's field of the same name, in the Rust module `_engine`.
    given = dict(locals())
    return result_of(run(_engine.solve, given), lang, rules_in(given))


def solve_many(
    boards: Boards,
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
    stages: Stages | None = None,
    optimal: bool = False,
    within: float | None = None,
    metric: Metric = "stm",
    algorithm: str | None = None,
    heuristic: Heuristic | None = None,
    values: File | None = None,
    encoding: str | None = None,
    weight: float | None = None,
    depth_limit: int | None = None,
    order: str | None = None,
    ties: Ties | None = None,
    tables: str | None = None,
    checkpoint: File | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Iterator[Result]:
    """Solves boards on all cores, and yields each result at once, in order. The keywords are those of `solve`.

    `boards` is any iterable of boards, a text that holds many, or the `pathlib.Path` of a file. With `pairs`, they
    alternate: a start, then its goal. A malformed board raises `BoardError` after the results before it. A file is
    UTF-8, or what its byte-order mark says, unless `encoding` names another, such as "gb18030".

    >>> [result.length for result in solve_many(["1234.6758", "21345678.", "8672543.1"])]
    [2, None, 31]
    """
    given = dict(locals())
    return results(cases_of(boards, given), given)


def results(cases: Iterator[Case], given: dict[str, Any]) -> Iterator[Result]:
    rules = rules_in(given)
    # A checkpoint belongs to the whole list of boards.
    watcher, done, count = Watcher(given), 0, FIRST_CHUNK if given["checkpoint"] is None else None
    try:
        while True:
            chunk: list[Case] = []
            unread: Exception | None = None
            try:
                chunk.extend(islice(cases, count))
            except BoardError as error:
                unread = error
            if not chunk or (unread and count is None):
                break
            began = time.monotonic()
            with closing(watcher.call(_engine.Batch, {**given, "cases": chunk})) as batch:
                while records := batch.take():
                    done += len(records)
                    watcher.tell(Progress("solving", boards=done))
                    yield from (result_of(json.loads(record), given["lang"], rules) for record in records)
            if count and time.monotonic() - began < CHUNK_SECONDS:
                count = min(2 * count, LARGEST_CHUNK)
            if malformed := batch.malformed:
                raise type(malformed)(f"boards[{done * (1 + bool(given['pairs']))}]: {malformed}")
            if unread:
                break
        if unread:
            raise unread
    finally:
        watcher.show("")


def distances(
    boards: "ArrayLike",
    goal: BoardLike | None = None,
    *,
    metric: Metric = "stm",
    tables: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> "NDArray[numpy.int32]":
    """The length of a shortest solution for each board of an array, or -1 where there is none. It needs NumPy.

    The array has the shape (n, height, width), with 0 for the blank; a list of `Board` will do too. Every length is
    proven. If a board meets a limit, the others are still solved, and then `LimitError` is raised. Its `distances` is
    the array, with -2 for each board that was not finished. A `KeyboardInterrupt` has that too.

    >>> distances([[[1, 2], [0, 3]], [[2, 1], [3, 0]]]).tolist()
    [1, -1]
    """
    given = dict(locals())
    import numpy

    array = numpy.asarray(boards)
    if array.ndim != 3:
        raise BoardError(f"the array has the shape {array.shape}, but must have the shape (n, height, width)")
    with numpy.errstate(invalid="ignore"):
        cells = array.astype(numpy.uint32, order="C") if array.dtype.kind in "iuf" else None
    if cells is None or not numpy.array_equal(cells, array):
        raise BoardError("the array must hold whole numbers that are 0 or more, with 0 for the blank")
    packed, error = run(_engine.distances, given, cells.tobytes(), array.shape[2], array.shape[1])
    lengths = numpy.frombuffer(packed, numpy.int32)
    if error:
        vars(error)["distances"] = lengths
        raise error
    return lengths
