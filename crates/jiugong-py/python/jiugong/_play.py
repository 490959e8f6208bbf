"""Hints, checks, reviews and scrambles."""

import json

from . import _engine
from ._engine import Board
from ._progress import Listener, run
from ._results import Check, Hint, Mistake, Review
from ._types import BoardLike, Difficulty, Image, Lang, Links, Mark, Metric, Moves, Notation, Stages


def hint(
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
    metric: Metric = "stm",
    plan: Moves | None = None,
    notation: Notation | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Hint:
    """Which tile to slide next, and how many moves remain.

    Recent plans are remembered, and one gives way only to a shorter one, so following hints always reaches the goal.
    `plan` is a solution that you have already.

    >>> hint("1234.6758")
    Hint(status='optimal', best=['D'], best_tiles=[5], remaining=2, exact=True)
    """
    return Hint(**json.loads(run(_engine.hint, locals())))


def check(
    start: BoardLike,
    moves: Moves,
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
    metric: Metric = "stm",
    notation: Notation | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Check:
    """Replays moves: do they solve the board, and how far from shortest are they?

    Letters name the blank's direction and numbers the tiles that slide, unless `notation` says otherwise.

    >>> check("1234.6758", "LRDR")
    Check(solved=True, length=4, shortest=2)
    >>> check("1234.6758", [5, 8]).solved
    True
    """
    return Check(**json.loads(run(_engine.check, locals())))


def review(
    start: BoardLike | None = None,
    moves: Moves | None = None,
    goal: BoardLike | None = None,
    *,
    size: str | None = None,
    repeats: bool = False,
    wall: Mark | None = None,
    blank: Mark | None = None,
    picture: Image | None = None,
    metric: Metric = "stm",
    stages: Stages | None = None,
    notation: Notation | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Review:
    """Where a played solution lost moves, and what was better there.

    Without a `start`, the board is found by undoing the moves from the goal. The result's `stages` split the solve
    into its rows or fringes, with the moves lost in each.

    >>> review("1234.6758", "LRDR").mistakes
    [Mistake(move=1, played='L', tile=4, better='D', better_tile=5, remaining=2, lost=2)]
    """
    record = json.loads(run(_engine.review, locals()))
    return Review(**record | {"mistakes": [Mistake(**mistake) for mistake in record["mistakes"]]}, lang=lang)


def scramble(
    size: str | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    distance: int | None = None,
    difficulty: Difficulty | None = None,
    goal: BoardLike | None = None,
    repeats: bool = False,
    wall: Mark | None = None,
    blank: Mark | None = None,
    wrap: bool = False,
    diagonal: bool = False,
    link: Links | None = None,
    cost: str | None = None,
    time_limit: float = 30,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> list[Board]:
    """A list of `count` random solvable boards. A `seed` gives the same ones as it gives the command, in every release.

    With `distance`, each board's shortest solution has exactly that many moves. A `difficulty` picks a distance
    that suits the size.

    >>> from jiugong import solve
    >>> [solve(board).length for board in scramble("4x4", count=2, seed=7, distance=30)]
    [30, 30]
    """
    return run(_engine.scramble, locals())
