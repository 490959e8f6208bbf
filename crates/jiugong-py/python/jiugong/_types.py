"""The kinds of value that the functions take."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsFloat, TypeAlias

from ._engine import Board


class Array(Protocol):
    def tolist(self) -> Any: ...


class Pixels(Protocol):
    @property
    def __array_interface__(self) -> Any: ...


Image: TypeAlias = str | PathLike[str] | bytes | bytearray | Pixels
BoardLike: TypeAlias = str | Board | Sequence[Any] | Array | Image
Boards: TypeAlias = str | PathLike[str] | Iterable[BoardLike]
Mark: TypeAlias = str | int
Moves: TypeAlias = str | Iterable[str] | Iterable[int] | Iterable[Sequence[int]]
Heuristic: TypeAlias = str | Callable[[tuple[int, ...], tuple[int, ...]], SupportsFloat]
Links: TypeAlias = str | Sequence[str]
Ties: TypeAlias = Literal["lowest-h", "oldest", "newest"]
Metric: TypeAlias = Literal["stm", "mtm"]
Stages: TypeAlias = Literal["rows", "fringe"]
Notation: TypeAlias = Literal["blank", "tile", "numbers"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
Lang: TypeAlias = Literal["en", "zh"]
Status: TypeAlias = Literal["optimal", "solved", "unsolvable", "limit"]
File: TypeAlias = str | PathLike[str]
Measure: TypeAlias = Literal["expanded", "generated", "stored", "length"]
