"""The boards in a text, a file or an image."""

import json
from dataclasses import dataclass, field
from os import PathLike

from . import _engine
from ._cases import seen_in, stream_of
from ._engine import Board
from ._types import Image, Lang, Mark


@dataclass(kw_only=True)
class Reading:
    """A board that was read."""

    start: Board
    goal: Board | None = None
    """If the input gives one."""
    id: str | None = None
    doubtful: list[int] = field(default_factory=list)
    """In an image: the cells that a person should check, counted from 0."""
    corners: list[list[float]] | None = None
    """In an image: the board's corners, clockwise from the top left, as shares of its width and height."""


def read(
    boards: str | Image,
    *,
    picture: Image | None = None,
    size: str | None = None,
    repeats: bool = False,
    wall: Mark | None = None,
    blank: Mark | None = None,
    encoding: str | None = None,
    memory: int | str | None = None,
    lang: Lang = "en",
) -> list[Reading]:
    """Reads the boards in a text, a file or an image, and solves nothing.

    An image is a path, the bytes of a PNG, JPEG or WebP file, or an RGB array. `picture` is the finished picture, for a
    puzzle whose tiles are its pieces. Other functions take an image too, but refuse a board that has `doubtful` cells.

    >>> read("start: 7134.6258")[0].start
    Board('7 1 3/4 0 6/2 5 8')
    """
    given = dict(locals())
    if isinstance(boards, str | PathLike) and not _engine.is_image(boards):
        return [Reading(start=start, goal=goal, id=name) for start, goal, name in stream_of(boards, given)]
    readings = []
    for start, goal, line in seen_in(boards, given, strict=False):
        record = json.loads(line)
        readings.append(Reading(start=start, goal=goal, doubtful=record["doubtful"], corners=record["corners"]))
    return readings
