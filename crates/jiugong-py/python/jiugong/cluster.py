"""Proves shortest solutions on a Dask cluster. It needs the extra `cluster`, and jiugong on the scheduler
and on every worker.

The calling process only keeps account, and needs no tables. Each of the workers' threads searches a part of the tree at
a time. Workers may die or join at any point.
"""

import json
import logging
import math
import time
import uuid
from collections.abc import Iterator
from contextlib import closing
from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _engine
from ._cases import Case, cases_of
from ._dispatcher import Dispatcher
from ._progress import Listener, Progress, Watcher
from ._results import Result, result_of
from ._types import BoardLike, Boards, Lang, Mark
from ._worker import Settings

if TYPE_CHECKING:
    from collections.abc import Generator

    from distributed import Client

__all__ = ["solve", "solve_many"]

_SAVE_SECONDS = 15
# After so long without a result, the scheduler is asked whether anybody is at work.
_SILENT_SECONDS = 3

_NO_WORKERS = (
    "jiugong: the cluster has no workers; the search will go on when one joins",
    "jiugong：集群中没有工作进程；有工作进程加入后，搜索会继续",
)
_ALL_PAUSED = (
    "jiugong: Dask has paused every worker; the search is waiting for one that is below its memory_limit",
    "jiugong：Dask 已暂停所有工作进程；搜索在等待未超出 memory_limit 的工作进程",
)
_NOT_SAVED = ("jiugong: the checkpoint was not saved: {}", "jiugong：检查点未能保存：{}")


def solve(
    start: BoardLike,
    goal: BoardLike | None = None,
    *,
    client: "Client",
    size: str | None = None,
    wall: Mark | None = None,
    blank: Mark | None = None,
    tables: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Result:
    """As `jiugong.solve` with `optimal=True`, on the workers of a `dask.distributed.Client`.

    `checkpoint` is the ordinary one, so a search can move between one machine and a cluster. `memory` is for each
    worker process, as far as its `memory_limit` allows. The result's `seconds` are summed over the workers. While
    there are no workers the call waits, and says so on the logger "jiugong".
    """
    given = {**locals(), "pairs": False}
    with closing(_results(_engine.Driver({**given, "cases": [(start, None, None)]}), 1, given)) as results:
        return next(results)


def solve_many(
    boards: Boards,
    goal: BoardLike | None = None,
    *,
    client: "Client",
    size: str | None = None,
    pairs: bool = False,
    wall: Mark | None = None,
    blank: Mark | None = None,
    encoding: str | None = None,
    tables: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Iterator[Result]:
    """As `solve`, for boards as `jiugong.solve_many` takes them. It yields their results in order.

    All boards are read first. An easy one is one worker's job, and a hard one is shared by all. `time_limit` is for
    the whole batch. A board that meets a limit has the status "limit", and does not stop the others.
    """
    given = dict(locals())
    cases: list[Case] = list(cases_of(boards, given))
    return _results(_engine.Driver({**given, "cases": cases}), len(cases), given)


def _results(driver: _engine.Driver, count: int, given: dict[str, Any]) -> "Generator[Result]":
    run = _Run(driver, given)
    try:
        for board in range(count):
            result = run.wait_for(board)
            # The caller need not ask again after the last.
            if board == count - 1:
                run.stop()
            yield result
    finally:
        run.stop()
        # The only work that a lost checkpoint can cost is that on unfinished boards.
        if not all(driver.is_done(board) for board in range(count)):
            driver.save()


class _Run:
    """One call: its time limit, its checkpoint, and what the caller hears meanwhile."""

    def __init__(self, driver: _engine.Driver, given: dict[str, Any]) -> None:
        self.driver = driver
        self.client: Client = given["client"]
        self.lang: Lang = given["lang"]
        self.watcher = Watcher(given)
        settings = Settings(uuid.uuid4().hex, given["tables"], given["memory"], self.lang)
        self.dispatcher = Dispatcher(driver, self.client, settings)
        now = time.monotonic()
        self.deadline = math.inf if given["time_limit"] is None else now + given["time_limit"]
        self.saved_at = now
        self.heard_at = now
        # The troubles that have been logged, and have not ended since.
        self.troubles: set[str] = set()

    def wait_for(self, board: int) -> Result:
        while not self.driver.is_done(board):
            if time.monotonic() >= self.deadline:
                self.dispatcher.receive_the_rest()
                break
            record = json.loads(self.driver.record(board))
            self.watcher.tell(Progress("proving", lower_bound=record["lower_bound"], expanded=record["expanded"]))
            if self.dispatcher.advance():
                self.heard_at = time.monotonic()
                self.troubles.discard("no workers")
            elif time.monotonic() - self.heard_at >= _SILENT_SECONDS:
                self.look_for_workers()
            if time.monotonic() - self.saved_at >= _SAVE_SECONDS:
                self.save()
        if board in self.dispatcher.errors:
            raise self.dispatcher.errors[board]
        return result_of(json.loads(self.driver.record(board)), self.lang, {})

    def look_for_workers(self) -> None:
        self.heard_at = time.monotonic()
        statuses = {worker.get("status") for worker in self.client.scheduler_info(n_workers=-1)["workers"].values()}
        if not statuses:
            self.log("no workers", _NO_WORKERS[self.lang != "en"])
        elif statuses == {"paused"}:
            self.log("no workers", _ALL_PAUSED[self.lang != "en"])

    def save(self) -> None:
        """A full disk ends no search, and loses no answer."""
        try:
            self.driver.save()
            self.troubles.discard("not saved")
        except OSError as error:
            self.log("not saved", _NOT_SAVED[self.lang != "en"].format(error))
        self.saved_at = time.monotonic()

    def log(self, trouble: str, message: str) -> None:
        if trouble not in self.troubles:
            self.troubles.add(trouble)
            self.watcher.show("")
            logging.getLogger("jiugong").warning(message)

    def stop(self) -> None:
        self.watcher.show("")
        self.dispatcher.release(list(self.dispatcher.out))
        self.save()
