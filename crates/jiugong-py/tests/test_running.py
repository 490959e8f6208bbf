"""Threads, processes, Ctrl-C, progress and the tables."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import jiugong
import pytest

FARTHEST_4X4 = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


@pytest.mark.parametrize(
    "job",
    [
        lambda hard: jiugong.solve(hard, optimal=True, tables="small"),
        # A board this small is solved on the caller's thread.
        lambda hard: jiugong.solve(FARTHEST_4X4, tables="none"),
        lambda hard: jiugong.solve(FARTHEST_4X4, tables="1-8/9-15"),
        lambda hard: jiugong.solve(hard, algorithm="idastar"),
        lambda hard: jiugong.solve(hard, algorithm="idastar", heuristic=lambda cells, goal: 0),
        lambda hard: list(jiugong.solve_many([hard] * 9, optimal=True, tables="small")),
        lambda hard: jiugong.distances([jiugong.Board(hard)], tables="small"),
        lambda hard: jiugong.compare(hard, time_limit=1000),
    ],
)
def test_ctrl_c_ends_endless_work(job, hard):
    # The timer needs the GIL, so this also shows that the search has released it.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        job(hard)
    assert jiugong.solve("1234.6758").length == 2


@pytest.mark.parametrize("way", ["threads", *multiprocessing.get_all_start_methods()])
def test_pools_give_the_same_lengths(way):
    boards = jiugong.scramble("4x4", count=8, seed=3, distance=30)
    with ThreadPoolExecutor(4) if way == "threads" else multiprocessing.get_context(way).Pool(2) as pool:
        assert [result.length for result in pool.map(jiugong.solve, boards)] == [30] * 8


def test_tables_stay_loaded_and_are_the_commands():
    board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"

    def command(action):
        return subprocess.check_output([sys.executable, "-m", "jiugong", "tables", action, "--size", "4x4"], text=True)

    assert jiugong.solve(board, tables="medium").length == 52
    assert "4x4-tiles" in command("remove")
    assert jiugong.solve(board, tables="medium").length == 52
    assert "4x4-tiles" not in command("list")


def test_progress_is_heard_shown_or_silent(hard, capsys):
    def enough(progress):
        if progress.stage == "proving" and progress.expanded > 0:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        jiugong.solve(hard, optimal=True, tables="small", progress=enough)
    for progress in (False, True):
        assert len(list(jiugong.solve_many(["1234.6758"] * 3, progress=progress))) == 3
        assert ("3 boards solved" in capsys.readouterr().err) == progress


def test_a_result_does_not_wait_for_a_later_board(hard):
    results = jiugong.solve_many(["1234567.8", hard], optimal=True, tables="none")
    assert next(results).length == 1
    results.close()


def test_finished_labels_outlast_a_limit(hard):
    near = jiugong.Board([*range(1, 24), 0, 24])
    with pytest.raises(jiugong.LimitError, match="time limit") as raised:
        jiugong.distances([near, jiugong.Board(hard), near], time_limit=0.01)
    assert raised.value.distances.tolist() == [1, -2, 1]
