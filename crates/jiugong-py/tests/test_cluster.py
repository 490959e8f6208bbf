import json
import os
import signal
import subprocess
import sys

import jiugong
import jiugong.cluster
import pytest
from distributed import Client, LocalCluster

# With the medium tables, its proof takes several times the expansions after which a board is split.
LONG = "15 11 13 12/14 10 8 9/7 2 5 1/3 6 4 0"
LENGTH = 80
SETTINGS = {"goal": "blank-first", "tables": "medium"}


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_batch_comes_back_in_order(client):
    boards = ["1234.6758", "21345678.", "12345678.", *jiugong.scramble("4x4", count=3, seed=1, distance=30)]
    results = list(jiugong.cluster.solve_many(boards, client=client))
    assert [result.length for result in results] == [2, None, 0, 30, 30, 30]
    assert {result.status for result in results} == {"optimal", "unsolvable"}
    assert jiugong.cluster.solve("13524678.", goal="46758123.", client=client).length == 22


def test_workers_are_killed_midway_and_the_search_moves_between_machine_and_cluster(client, tmp_path):
    path = tmp_path / "progress.jgc"
    begun = jiugong.solve(LONG, checkpoint=path, node_limit=100_000, **SETTINGS)
    assert begun.status == "limit"
    killed = []

    def interfere(progress):
        if progress.lower_bound >= LENGTH - 4 and not killed:
            killed.extend(client.run(os.getpid).values())
            for process in killed:
                os.kill(process, signal.SIGKILL)
        if progress.lower_bound >= LENGTH - 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        jiugong.cluster.solve(LONG, client=client, checkpoint=path, progress=interfere, **SETTINGS)
    assert len(killed) == 2
    assert jiugong.solve(LONG, checkpoint=path, node_limit=100_000, **SETTINGS).lower_bound == LENGTH - 2
    result = jiugong.cluster.solve(LONG, client=client, checkpoint=path, **SETTINGS)
    assert (result.status, result.length) == ("optimal", LENGTH)
    assert jiugong.Board(LONG).after(result.moves).cells == tuple(range(16))
    command = [sys.executable, "-m", "jiugong", "solve", LONG, "--goal", "blank-first", "--checkpoint", path]
    command += ["--format", "json"]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["expanded"] == result.expanded


def test_a_time_limit_ends_the_call(client, hard):
    result = jiugong.cluster.solve(hard, client=client, time_limit=0)
    assert (result.status, result.limit) == ("limit", "time")


def test_mistakes_are_raised_in_the_caller(client, hard):
    with pytest.raises(jiugong.BoardError):
        jiugong.cluster.solve("1 2 3/4 5 5/7 8 0", client=client)
    with pytest.raises(ValueError, match="memory"):
        jiugong.cluster.solve(hard, client=client, memory="plenty")
    with pytest.raises(jiugong.LimitError):
        jiugong.cluster.solve(hard, client=client, tables="large", memory="100M")
