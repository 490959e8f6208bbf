"""Solves sliding-tile puzzles to any goal: the 8-, 15- and 24-puzzle in the fewest moves, and any size in few.

>>> import jiugong
>>> jiugong.solve("13524678.", goal="46758123.").length
22

A board is text in any form that the reader takes, a nested or flat list, a NumPy array or a `Board`. It may
also be a screenshot or a photo; see `read`. These keywords mean the same wherever a function has them:

goal
    "standard" (blank last, the default), "blank-first", "snail", or any board.
size
    Such as "4x3", with the width first, where a board does not show its shape.
time_limit, node_limit
    Seconds, and nodes expanded, for each board.
threads, memory
    All cores and "1G" by default. Memory is a number of bytes, or text such as "512M".
progress
    True to show long work on stderr, or a function that is called with a `Progress`.
lang
    "en" or "zh", for errors, text and pictures.

`jiugong.cluster` shares the hardest proofs among the workers of a Dask cluster.
"""

from . import cluster as cluster
from ._engine import VERSION as __version__
from ._engine import Board, BoardError, LimitError, MovesError
from ._laboratory import audit, census, compare, estimate, trace
from ._play import check, hint, review, scramble
from ._progress import Progress
from ._reading import Reading, read
from ._reports import Audit, Census, Comparison, Estimate, Row, Trace, TraceNode, TraceStep
from ._results import Check, Hint, Mistake, Result, Review
from ._solving import distances, solve, solve_many

__all__ = [
    "Audit",
    "Board",
    "BoardError",
    "Census",
    "Check",
    "Comparison",
    "Estimate",
    "Hint",
    "LimitError",
    "Mistake",
    "MovesError",
    "Progress",
    "Reading",
    "Result",
    "Review",
    "Row",
    "Trace",
    "TraceNode",
    "TraceStep",
    "__version__",
    "audit",
    "census",
    "check",
    "compare",
    "distances",
    "estimate",
    "hint",
    "read",
    "review",
    "scramble",
    "solve",
    "solve_many",
    "trace",
]
