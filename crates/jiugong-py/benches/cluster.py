"""Two Dask workers of one thread each, beside two threads of one process: `python cluster.py FILE`.

FILE holds hard boards for the blank-first goal. Their tables should be cached.
"""

import statistics
import sys
import time
from pathlib import Path

import jiugong
from distributed import Client, LocalCluster, get_task_stream


def main() -> None:
    boards = Path(sys.argv[1])
    began = time.perf_counter()
    lengths = [result.length for result in jiugong.solve_many(boards, "blank-first", optimal=True, threads=2)]
    threads = time.perf_counter() - began
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client, get_task_stream(client) as tasks:
        began = time.perf_counter()
        results = list(jiugong.cluster.solve_many(boards, "blank-first", client=client))
        workers = time.perf_counter() - began
    assert [result.length for result in results] == lengths
    print(f"threads {threads:.1f} s, workers {workers:.1f} s: {threads / workers:.0%} of the threads' speed")
    units = [step["stop"] - step["start"] for task in tasks.data for step in task["startstops"]]
    print(f"{len(units)} units: median {statistics.median(units):.2f} s, longest {max(units):.1f} s")
    print(f"the workers waited {(2 * workers - sum(units)) / len(units) * 1000:.0f} ms for each")


if __name__ == "__main__":
    main()
