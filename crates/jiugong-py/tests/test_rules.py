"""Costs, other neighbours, several goals and letters."""

import pickle

import jiugong
import pytest


def test_every_job_takes_the_rules():
    rules = {"diagonal": True, "link": ["0-5=2"], "cost": "tile,diagonal=2"}
    start = jiugong.scramble("3x2", seed=1, distance=5, **rules)[0]
    result = jiugong.solve(start, **rules)
    assert result.status == "optimal" and result.moves is None
    assert result.boards()[-1] == jiugong.Board("1 2 3/4 5 0")
    assert f"Cost: {result.cost}" in result.svg() and result.gif().startswith(b"GIF")
    assert jiugong.check(start, result.slides, **rules).cost == result.cost
    assert jiugong.hint(start, **rules).cost == result.cost
    assert jiugong.trace(start, order="UDLR", ties="oldest", **rules).result.cost == result.cost
    assert jiugong.compare(start, algorithm="astar", heuristic="manhattan", **rules)[0].cost == result.cost
    assert jiugong.estimate(start, **rules)[0].value <= result.cost
    assert jiugong.audit("3x2", **rules).consistent
    assert next(jiugong.solve_many([start], **rules)).cost == result.cost


def test_a_list_of_goals_is_told_from_a_list_of_rows():
    assert jiugong.solve("1.2345678", ["012", "345", "678"]).length == 1
    for goals in (["standard", "blank-first"], [[1, 2, 3, 4, 5, 6, 7, 8, 0], list(range(9))]):
        assert jiugong.solve("1.2345678", goals, repeats=True).goal == list(range(9))


def test_letters_come_back():
    result = jiugong.solve([["春", "眠"], [None, "晓"]], [["春", "眠"], ["晓", None]])
    assert (result.names, result.length) == (["春", "晓", "眠"], 1)
    assert str(pickle.loads(pickle.dumps(result.boards()[-1]))) == "春 眠/晓 0"
    assert ">晓<" in result.svg()


def test_a_function_sees_walls_and_free_cells():
    seen = set()
    jiugong.solve("4 1 2/7 = 3/8 0 6", "first-row", heuristic=lambda cells, goal: seen.update(cells, goal) or 0)
    assert {"=", "?"} <= seen


def test_a_rule_that_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="cell 9"):
        jiugong.solve("1234.6758", link="0-9")
