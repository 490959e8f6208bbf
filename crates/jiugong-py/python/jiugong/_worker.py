"""What a Dask worker does with a work unit."""

import time
from dataclasses import dataclass
from functools import lru_cache

from . import _engine
from ._types import Lang

# Dask pauses a worker at this share of its memory limit, unless it is configured otherwise. Tables are never given
# back, so such a worker would never go on.
USUAL_PAUSE = 0.8
# The process stays below this share of that, where Dask begins to spill and to warn.
MARGIN = 0.875


@dataclass(frozen=True)
class Settings:
    call: str
    """Tells one call's units from another's."""
    tables: str | None
    memory: int | str | None
    lang: Lang


def run_unit(unit: str, settings: Settings) -> tuple[str, float]:
    """The unit's result, and the seconds that it took."""
    from distributed import get_worker

    began = time.monotonic()
    given = {"threads": get_worker().state.nthreads, "tables": settings.tables, "lang": settings.lang}
    return _engine.run_unit(given, unit, memory_for_units(settings)), time.monotonic() - began


@lru_cache
def memory_for_units(settings: Settings) -> int:
    """For all of this process's threads. It is measured at a call's first unit, before the others have taken any."""
    from distributed import get_worker

    worker = get_worker()
    limit = worker.memory_manager.memory_limit
    room = None
    if limit:
        pause = worker.memory_manager.memory_pause_fraction or USUAL_PAUSE
        room = int(MARGIN * pause * limit) - worker.monitor.get_process_memory()
    return _engine.memory_for_units({"memory": settings.memory, "lang": settings.lang}, room)
