"""Many boards, each with its goal and its id, or None for either."""

from collections.abc import Iterator
from os import PathLike
from typing import Any

from ._engine import Board, BoardError, BoardStream
from ._types import BoardLike, Boards

Case = tuple[BoardLike, BoardLike | None, str | None]


def cases_of(boards: Boards | Board, given: dict[str, Any]) -> Iterator[Case]:
    if isinstance(boards, str | PathLike):
        how = {name: given.get(name) for name in ("size", "repeats", "wall", "blank", "encoding", "lang")}
        cases: Iterator[Case] = iter(BoardStream(boards, how))
    else:
        cases = ((board, None, None) for board in ([boards] if isinstance(boards, Board) else boards))
    for start, goal, name in cases:
        if given["pairs"] and goal is None:
            goal, own_goal, _ = next(cases, (None, None, None))
            if goal is None or own_goal is not None:
                raise BoardError(f"no goal follows {start}" if given["lang"] == "en" else f"{start} 后面没有目标")
        yield start, goal, name
