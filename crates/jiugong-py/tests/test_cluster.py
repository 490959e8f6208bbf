import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import dask
import jiugong
import jiugong.cluster
import pytest
from distributed import Client, LocalCluster

# With the medium tables, its proof takes several times the expansions after which a board is split.
LONG = "15 11 13 12/14 10 8 9/7 2 5 1/3 6 4 0"
LENGTH = 80
SETTINGS = {"goal": "blank-first", "tables": "medium"}
FIFTEEN = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"


@contextmanager
def local_cluster(**options):
    loopback = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(threads_per_worker=1, scheduler_kwargs={"dashboard": False}, **loopback, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def client():
    with local_cluster(n_workers=2, memory_limit="500MB") as client:
        yield client


class Seen(Exception):
    """Ends a search that has shown what a test is waiting for."""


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


def test_a_board_that_a_worker_refuses_raises_after_the_results_before_it(client):
    results = jiugong.cluster.solve_many(["8672543.1", FIFTEEN], client=client, tables="1-4/5-8")
    assert next(results).length == 31
    with pytest.raises(ValueError, match="9"):
        next(results)


@pytest.mark.parametrize("memory", [None, "4G", "100M"])
def test_tables_past_the_memory_or_the_workers_limit_stop_only_their_board(client, memory):
    boards = ["8672543.1", FIFTEEN, "1234.6758"]
    results = jiugong.cluster.solve_many(boards, client=client, tables="large", memory=memory)
    assert [(result.status, result.limit) for result in results] == [
        ("optimal", None),
        ("limit", "memory"),
        ("optimal", None),
    ]


def test_answers_come_at_once_and_outlast_the_time_limit(client, hard, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(jiugong.cluster, "time", clock)
    boards = ["1234.6758", hard, "8672543.1", "123456.78"]
    results = jiugong.cluster.solve_many(boards, client=client, tables="small", time_limit=1)
    assert next(results).length == 2
    # The time runs out while the caller is busy, and the workers have finished.
    while any(future.status == "pending" for future in list(client.futures.values())):
        time.sleep(0.05)
    clock.monotonic = lambda: 2
    assert [result.limit or result.length for result in results] == ["time", 31, 2]


def test_a_checkpoint_that_cannot_be_saved_loses_no_answer(client, tmp_path, caplog):
    (tmp_path / "folder").mkdir()

    def remove_folder(progress):
        shutil.rmtree(tmp_path / "folder", ignore_errors=True)

    path = tmp_path / "folder/progress.jgc"
    assert jiugong.cluster.solve("8672543.1", client=client, checkpoint=path, progress=remove_folder).length == 31
    assert caplog.text.count("the checkpoint was not saved") == 1


def test_an_adaptive_cluster_grows(hard):
    def stop_when_grown(progress):
        if len(client.nthreads()) == 2:
            raise Seen

    with local_cluster(n_workers=1, processes=False) as client:
        client.cluster.adapt(minimum=1, maximum=2, interval="100ms")
        with pytest.raises(Seen):
            jiugong.cluster.solve(hard, client=client, tables="small", progress=stop_when_grown, time_limit=120)


def test_the_caller_hears_that_the_workers_have_gone_and_adapt_replaces_them(caplog, monkeypatch):
    def adapt_when_told(progress):
        if "has no workers" in caplog.text and not adaptive:
            adaptive.append(client.cluster.adapt(minimum=1, maximum=1, interval="100ms"))

    adaptive = []
    monkeypatch.setattr(jiugong.cluster, "_SILENT_SECONDS", 0)
    soon_replaced = dask.config.set({"distributed.deploy.lost-worker-timeout": "100ms"})
    with soon_replaced, local_cluster(n_workers=1, processes=False, lifetime="2s") as client:
        while client.nthreads():
            time.sleep(0.05)
        assert jiugong.cluster.solve("1234.6758", client=client, progress=adapt_when_told, time_limit=120).length == 2
    assert caplog.text.count("has no workers") == 1


def test_the_caller_hears_that_every_worker_is_paused(caplog, monkeypatch):
    def stop_when_told(progress):
        if "已暂停所有工作进程" in caplog.text:
            raise Seen

    monkeypatch.setattr(jiugong.cluster, "_SILENT_SECONDS", 0)
    with local_cluster(n_workers=1, processes=False, memory_limit="1MB") as client:
        while all(worker["status"] != "paused" for worker in client.scheduler_info()["workers"].values()):
            time.sleep(0.05)
        with pytest.raises(Seen):
            jiugong.cluster.solve("1234.6758", client=client, progress=stop_when_told, time_limit=120, lang="zh")
