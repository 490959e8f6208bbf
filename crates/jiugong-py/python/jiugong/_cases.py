"""Many boards, each with its goal and its id, or None for either."""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any, cast

from ._engine import Board, BoardError, BoardStream, is_image, read_image
from ._types import BoardLike, Boards

Case = tuple[BoardLike, BoardLike | None, str | None]


def stream_of(text: str | PathLike[str], given: dict[str, Any]) -> BoardStream:
    names = ("size", "repeats", "wall", "blank", "encoding", "lang")
    return BoardStream(text, {name: given.get(name) for name in names})


def seen_in(image: Any, given: dict[str, Any], strict: bool) -> list[tuple[Board, Board | None, str]]:
    """Each board with any goal, and its record."""
    how = {name: given.get(name) for name in ("picture", "size", "memory", "lang")}
    return read_image(image, {**how, "strict": strict})


def each_of(boards: Iterable[BoardLike], given: dict[str, Any]) -> Iterator[Case]:
    for board in boards:
        if is_image(board):
            yield from ((start, goal, None) for start, goal, _ in seen_in(board, given, strict=True))
        else:
            yield board, None, None


def cases_of(boards: Boards | Board, given: dict[str, Any]) -> Iterator[Case]:
    if isinstance(boards, Board) or is_image(boards):
        cases = each_of([cast("BoardLike", boards)], given)
    elif isinstance(boards, str | PathLike):
        cases = iter(stream_of(boards, given))
    else:
        cases = each_of(boards, given)
    for start, goal, name in cases:
        if given["pairs"] and goal is None:
            goal, own_goal, _ = next(cases, (None, None, None))
            if goal is None or own_goal is not None:
                raise BoardError(f"no goal follows {start!s}" if given["lang"] == "en" else f"{start!s} 后面没有目标")
        yield start, goal, name
