"""The examples in the docstrings and the docs run, and what they claim is true."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import jiugong
import pytest

ROOT = Path(__file__).parents[3]


def test_docstrings():
    names = [module.name for module in pkgutil.iter_modules(jiugong.__path__, "jiugong.")]
    tests = [
        test for name in ["jiugong", *names] for test in doctest.DocTestFinder().find(importlib.import_module(name))
    ]
    runner = doctest.DocTestRunner()
    for test in tests:
        runner.run(test)
    with_examples = {test.name.rsplit(".", 1)[-1] for test in tests if test.examples}
    assert runner.failures == 0
    assert with_examples >= {name for name in jiugong.__all__ if name.islower() and name[0] != "_"} | {"Board"}


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md", "docs/python.md"])
def test_pages(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)), {})
    assert re.search("[UDLR]{22}", capsys.readouterr().out)
    assert (tmp_path / "heuristics.png").exists() == page.startswith("docs")
