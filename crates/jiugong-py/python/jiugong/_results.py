"""Results about one board. Each has the fields of the command's JSON record, with None for those that do not apply."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from . import _engine
from ._engine import Board
from ._types import Lang, Status

LONGEST_SHOWN = 60


class Brief:
    """Its `repr` has only the main fields, so that a notebook's cell stays short."""

    _main: ClassVar[tuple[str, ...]]

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in self._main)
        fields = (f"{name}={shortened(value)}" for name, value in values if value is not None)
        return f"{type(self).__name__}({', '.join(fields)})"


def shortened(value: Any) -> str:
    if isinstance(value, list) and len(repr(value[:LONGEST_SHOWN])) > LONGEST_SHOWN:
        return f"<{len(value)} items>"
    return repr(value[:LONGEST_SHOWN] + "..." if isinstance(value, str) and len(value) > LONGEST_SHOWN else value)


def rules_in(given: dict[str, Any]) -> dict[str, Any]:
    return {name: given[name] for name in ("wrap", "diagonal", "link", "cost") if given.get(name)}


@dataclass(repr=False, kw_only=True)
class Search(Brief):
    """What every search of one board reports."""

    size: str
    start: list[int | Any]
    goal: list[int | Any]
    """A wall is "=", and a free cell is "?". Of several goals, it is the one reached."""
    status: Status
    """"optimal" is proven shortest and "solved" is not. Under "limit" there may still be a solution."""
    id: str | None = None
    """What a file or a text of many boards calls this one."""
    names: list[str] | None = None
    """The tiles' letters, for tile 1 first."""
    cost: int | None = None
    """Of the solution, under costs. "optimal" and `lower_bound` then speak of it."""
    lower_bound: int | None = None
    """No solution is shorter."""
    slides: list[list[int]] | None = None
    """For a general board: the tile's cell and the blank's, for each move."""
    limit: str | None = None
    """"time", "nodes", "memory" or "depth"."""
    expanded: int | None = None
    generated: int | None = None
    stored: int | None = None
    """The most nodes that a textbook search held at once."""
    seconds: float | None = None
    iterations: list[dict[str, int]] | None = None
    reason: str | None = None
    """Why the board is unsolvable. The next five fields are also for that."""
    barrier: dict[str, Any] | None = None
    reachable_goal: str | None = None
    swap: list[int] | None = None
    inversions: list[int] | None = None
    blank_rows: list[int] | None = None


@dataclass(repr=False, kw_only=True)
class Result(Search):
    """A board's solution, or why it has none. A notebook draws it step by step.

    >>> from jiugong import solve
    >>> solve("1234.6758").boards()
    [Board('1 2 3/4 0 6/7 5 8'), Board('1 2 3/4 5 6/7 0 8'), Board('1 2 3/4 5 6/7 8 0')]
    """

    length: int | None = None
    moves: str | None = None
    """The directions of the blank: U, D, L and R. With several blanks, diagonals or links, there are only `slides`."""
    tiles: list[int] | None = None
    """The tile that each move slides."""
    stages: list[dict[str, Any]] | None = None
    """Each has its `name`, the `rows` and `columns` that it finishes, and its `length`. In a review it also has
    the moves `lost` in it, and its own `shortest` length, or else `best_known` and `lower_bound`."""
    solutions: list[str] | None = None
    """With `all`: every shortest solution, as far as the list is `complete`."""
    complete: bool | None = None
    lang: Lang = field(default="en", compare=False)
    rules: dict[str, Any] = field(default_factory=dict, compare=False)
    """The keywords `wrap`, `diagonal`, `link` and `cost`, where they were given."""

    _main: ClassVar[tuple[str, ...]] = (
        "status",
        "length",
        "cost",
        "lower_bound",
        "moves",
        "limit",
        "solutions",
        "swap",
    )

    def boards(self) -> list[Board]:
        """The start, and the board after each move."""
        cells = self._named(self.start)
        boards = [Board(cells, self.size, repeats=True)]
        if self.slides is None:
            for move in self.moves or "":
                boards.append(boards[-1].after(move))
        for tile, blank in self.slides or []:
            cells[tile], cells[blank] = cells[blank], cells[tile]
            boards.append(Board(cells, self.size, repeats=True))
        return boards

    def _named(self, cells: list[Any]) -> list[Any]:
        names = dict(enumerate(self.names or [], 1))
        return [names.get(cell, cell) for cell in cells]

    def svg(self) -> str:
        """The solution as a strip of boards."""
        return self._picture(None).decode()

    def gif(self, speed: float = 3) -> bytes:
        """The solution as an animation, at `speed` moves a second."""
        return self._picture(speed)

    def _picture(self, speed: float | None) -> bytes:
        if self.tiles is None:
            raise ValueError(f"there is no solution to draw; the status is {self.status}")
        boards = {"start": self._named(self.start), "goal": self._named(self.goal), "size": self.size}
        given = boards | self.rules | {"lang": self.lang, "speed": speed}
        moves = str(self.slides) if self.moves is None else self.moves
        return _engine.solution_picture(given | {"repeats": True}, moves, self.length or 0, self.lower_bound or 0)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.tiles is not None and (len(self.tiles) + 1) * len(self.start) <= 10_000 else None


def result_of(record: dict[str, Any], lang: Lang, rules: dict[str, Any]) -> Result:
    """Takes the record over, since the constructor would take longer than solving a 3x3 board. The fields that it lacks
    are the class's defaults."""
    record["lang"] = lang
    record["rules"] = rules
    result = object.__new__(Result)
    result.__dict__ = record
    return result


@dataclass(repr=False, kw_only=True)
class Hint(Search):
    """The next move."""

    best: list[str]
    """Every first move of a shortest solution, or only the plan's where the hint is not `exact`."""
    best_tiles: list[int]
    exact: bool
    plan: str | None = None
    """A whole solution, of `remaining` moves."""
    remaining: int | None = None

    _main = ("status", "best", "best_tiles", "remaining", "exact")


@dataclass(repr=False, kw_only=True)
class Check(Brief):
    """Whether some moves solve a board."""

    solved: bool
    length: int
    """Of the moves given."""
    cost: int | None = None
    """Of the legal ones, under costs. `shortest`, `lower_bound` and `best_known` are then costs too."""
    names: list[str] | None = None
    opposite_solves: bool
    """Whether the letters solve the board only with their opposite meaning."""
    end: list[int | Any]
    """The board after the last legal move."""
    solvable: bool | None = None
    """Only a general board can leave this open."""
    shortest: int | None = None
    lower_bound: int | None = None
    best_known: int | None = None
    illegal_move: int | None = None
    """Counted from 1."""

    _main = ("solved", "length", "shortest", "illegal_move")


@dataclass(kw_only=True)
class Mistake:
    """A move, counted from 1, that lost ground. With the `better` one, `remaining` moves would have done."""

    move: int
    played: str
    tile: int
    better: str | None
    better_tile: int | None
    remaining: int
    lost: int
    board: list[int | Any] | None = field(default=None, repr=False)
    """Before the move, for boards of up to 100 cells."""


@dataclass(repr=False, kw_only=True)
class Review(Result):
    """Played moves, set against the best known solution of their board."""

    played: str
    played_length: int
    solved: bool
    unfinished: int
    """The moves still needed."""
    exact: bool
    lost: int
    mistakes: list[Mistake]

    _main = ("solved", "played_length", "length", "lost", "exact", "mistakes")
