"""Many boards, each with its goal or None."""

from collections.abc import Iterator
from os import PathLike
from typing import Any

from ._engine import Board, BoardError, BoardStream
from ._types import BoardLike, Boards

Case = tuple[BoardLike, BoardLike | None]


def cases_of(boards: Boards | Board, given: dict[str, Any]) -> Iterator[Case]:
    if isinstance(boards, str | PathLike):
        cases: Iterator[Case] = iter(BoardStream(boards, given["size"], given["lang"]))
    else:
        cases = ((board, None) for board in ([boards] if isinstance(boards, Board) else boards))
    for start, goal in cases:
        if given["pairs"] and goal is None:
            goal, own_goal = next(cases, (None, None))
            if goal is None or own_goal is not None:
                raise BoardError(f"no goal follows {start}" if given["lang"] == "en" else f"{start} 后面没有目标")
        yield start, goal
