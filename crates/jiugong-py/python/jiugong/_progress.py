"""How far long work has come."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

WORDS = {
    "tables": ("building tables: {done:.0%}", "正在构建数据表：{done:.0%}"),
    "proving": (
        "at least {lower_bound} moves; {expanded:,} nodes",
        "至少 {lower_bound} 步；已扩展 {expanded:,} 个节点",
    ),
    "shortening": ("{length} moves so far, at least {lower_bound}", "目前 {length} 步，至少 {lower_bound} 步"),
    "comparing": ("comparing: {done:.0%}", "正在比较：{done:.0%}"),
    "solving": ("{boards:,} boards solved", "已解出 {boards:,} 个局面"),
    "counting": ("distance {distance}: {boards:,} boards so far", "距离 {distance}：已有 {boards:,} 个局面"),
}


@dataclass(frozen=True)
class Progress:
    """News of long work. `done` goes from 0 to 1, and each stage has only some of the fields."""

    stage: str
    """"tables", "proving", "shortening", "comparing", "solving" or "counting"."""
    done: float | None = None
    lower_bound: int | None = None
    length: int | None = None
    moves: str | None = None
    """The best solution so far, unless it is very long."""
    expanded: int | None = None
    boards: int | None = None
    distance: int | None = None


Listener: TypeAlias = bool | Callable[[Progress], object]


class Watcher:
    """Hands progress to the caller's function, or shows it on one line of stderr that it wipes at the end."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.listener: Listener = given["progress"]
        self.is_chinese = given["lang"] != "en"
        self.width = 0

    def tell(self, progress: Progress) -> None:
        if callable(self.listener):
            self.listener(progress)
        elif self.listener:
            self.show(WORDS[progress.stage][self.is_chinese].format(**vars(progress)))

    def show(self, text: str) -> None:
        if text or self.width:
            print(f"\r{' ' * self.width}\r{text}", end="", file=sys.stderr, flush=True)
        # A Chinese character takes two columns.
        self.width = len(text) * (1 + self.is_chinese)

    def call(self, job: Callable[..., T], given: dict[str, Any], *more: object) -> T:
        hear = (lambda news: self.tell(Progress(**json.loads(news)))) if self.listener else None
        return job({**given, "progress": hear}, *more)


def run(job: Callable[..., T], given: dict[str, Any], *more: object) -> T:
    """Calls a job of the engine with a function's arguments."""
    if not given["progress"]:
        return job(given, *more)
    watcher = Watcher(given)
    try:
        return watcher.call(job, given, *more)
    finally:
        watcher.show("")
