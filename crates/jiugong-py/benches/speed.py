"""The package's speed, as ratios within one run: `python speed.py [COMMAND]`.

COMMAND is the `jiugong` to set `distances` against. Where `slidingpuzzle` is installed, `solve` is set against that.
"""

import importlib
import importlib.util
import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import jiugong
import numpy


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def one_call(name: str, boards: list[str]) -> float:
    """The seconds that a call takes, once the process has the tables that pay."""

    def each() -> None:
        for board in boards:
            jiugong.solve(board)

    first, *later = (seconds(each) / len(boards) for _ in range(10))
    usual = statistics.median(later)
    print(f"solve, {name}: {usual * 1e6:.1f} us a call; {first * 1e6:.1f} us over the first {len(boards)}")
    return usual


def single_calls() -> None:
    boards = [str(board) for board in jiugong.scramble("3x3", count=2000, seed=1)]
    ours = one_call("random 3x3", boards)
    one_call("4x4 of 20 moves", [str(board) for board in jiugong.scramble("4x4", distance=20, count=2000, seed=1)])
    if importlib.util.find_spec("slidingpuzzle"):
        peer = importlib.import_module("slidingpuzzle")
        arrays = [peer.from_iter(3, 3, jiugong.Board(board).cells) for board in boards[:100]]
        theirs = seconds(lambda: [peer.search(array) for array in arrays]) / len(arrays)
        print(f"slidingpuzzle: {theirs * 1e3:.0f} ms a call, {theirs / ours:.0f} times as long")


def every_board(command: str) -> None:
    boards = numpy.array(list(itertools.permutations(range(9)))).reshape(-1, 3, 3)
    boards = boards[jiugong.distances(boards) >= 0]
    with tempfile.TemporaryDirectory() as folder:
        numpy.savetxt(f"{folder}/boards", boards.reshape(-1, 9), "%d", "")
        batch = [command, "solve", f"{folder}/boards", "--format", "length"]
        pairs = [
            (seconds(lambda: jiugong.distances(boards)), seconds(lambda: subprocess.check_output(batch)))
            for _ in range(9)
        ]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"distances: {ours:.3f} s for {len(boards)} boards; the command: {theirs:.3f} s, {theirs / ours:.2f} times as long"
    )


if __name__ == "__main__":
    single_calls()
    every_board(sys.argv[1] if sys.argv[1:] else "jiugong")
