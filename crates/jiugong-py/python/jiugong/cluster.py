"""Proves shortest solutions on a Dask cluster. It needs the extra `cluster`, and jiugong on every worker.

The calling process only keeps account, and needs no tables. Each of the workers' threads searches a part of the tree at
a time. Workers may die or join at any point.
"""

import json
import queue
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, suppress
from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _engine
from ._cases import Case, cases_of
from ._progress import Listener, Progress, Watcher
from ._results import Result
from ._types import BoardLike, Boards, Lang

if TYPE_CHECKING:
    from collections.abc import Generator

    from distributed import Client, Future

__all__ = ["solve", "solve_many"]

_SAVE_SECONDS = 15
_POLL_SECONDS = 0.5
# Dask itself runs a unit again if its worker dies, and gives up after a few deaths. It is then sent anew this often.
_MOST_RESENDS = 3


def solve(
    start: BoardLike,
    goal: BoardLike | None = None,
    *,
    client: "Client",
    size: str | None = None,
    tables: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    progress: Listener = False,
    lang: Lang = "en",
) -> Result:
    """As `jiugong.solve` with `optimal=True`, on the workers of a `dask.distributed.Client`.

    `checkpoint` is the ordinary one, so a search can move between one machine and a cluster. `memory` is for each
    worker process. The result's `seconds` are summed over the workers.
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
    the whole batch.
    """
    given = dict(locals())
    cases: list[Case] = list(cases_of(boards, given))
    return _results(_engine.Driver({**given, "cases": cases}), len(cases), given)


def _results(driver: _engine.Driver, count: int, given: dict[str, Any]) -> "Generator[Result]":
    watcher, dispatcher = Watcher(given), _Dispatcher(driver, given)
    began = saved = time.monotonic()

    def has_time() -> bool:
        return given["time_limit"] is None or time.monotonic() - began < given["time_limit"]

    try:
        for board in range(count):
            while (record := json.loads(driver.record(board)))["status"] == "limit" and has_time():
                watcher.tell(Progress("proving", lower_bound=record["lower_bound"], expanded=record["expanded"]))
                dispatcher.advance()
                if time.monotonic() - saved >= _SAVE_SECONDS:
                    # A full disk need not end the run: the last save raises if the trouble lasts.
                    with suppress(OSError):
                        driver.save()
                    saved = time.monotonic()
            if board == count - 1:
                driver.save()
            yield Result(**record, lang=given["lang"])
    finally:
        watcher.show("")
        dispatcher.release()
        driver.save()


def _run_unit(unit: str, tables: str | None, memory: int | str | None, lang: Lang) -> str:
    return _engine.run_unit({"threads": 1, "tables": tables, "memory": memory, "lang": lang}, unit)


class _Dispatcher:
    """Keeps every worker thread supplied with a unit."""

    def __init__(self, driver: _engine.Driver, given: dict[str, Any]) -> None:
        self.driver = driver
        self.client: Client = given["client"]
        self.settings = (given["tables"], given["memory"], given["lang"])
        # Each future's unit, and how often that has been sent before.
        self.out: dict[Future[str], tuple[str, int]] = {}
        self.ended: queue.SimpleQueue[Future[str]] = queue.SimpleQueue()
        self.workers, self.counted = 1, -float("inf")

    def advance(self) -> None:
        """Sends what can be sent, and merges a result if one comes soon."""
        if time.monotonic() - self.counted >= _POLL_SECONDS:
            self.workers, self.counted = max(1, sum(self.client.nthreads().values())), time.monotonic()
        while len(self.out) < self.workers and (unit := self.driver.split(self.workers)):
            self.send(unit, 0)
        with suppress(queue.Empty):
            self.receive(self.ended.get(timeout=_POLL_SECONDS))

    def send(self, unit: str, sent: int) -> None:
        future = self.client.submit(_run_unit, unit, *self.settings, key=f"jiugong-{uuid.uuid4().hex}")
        self.out[future] = (unit, sent)
        future.add_done_callback(self.ended.put)

    def receive(self, future: "Future[str]") -> None:
        from distributed import KilledWorker

        unit, sent = self.out.pop(future)
        try:
            self.driver.merge(future.result())
        except KilledWorker:
            if sent == _MOST_RESENDS:
                raise
            self.send(unit, sent + 1)

    def release(self) -> None:
        for future in self.out:
            future.release()
        self.out.clear()
