import math
import time

import jiugong
import pytest

JOBS = [
    lambda heuristic: jiugong.solve("8672543.1", heuristic=heuristic),
    lambda heuristic: jiugong.trace("8672543.1", heuristic=heuristic),
    lambda heuristic: jiugong.compare("8672543.1", algorithm=["astar", "idastar"], heuristic=[heuristic, "manhattan"]),
    lambda heuristic: jiugong.audit("3x3", heuristic),
    lambda heuristic: list(jiugong.solve_many(["8672543.1"] * 3, heuristic=heuristic)),
]


def manhattan(cells, goal):
    homes = [(cell, goal.index(tile)) for cell, tile in enumerate(cells) if tile]
    return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in homes)


@pytest.mark.parametrize("algorithm", ["greedy", "astar", "idastar"])
def test_a_function_searches_as_its_built_in_twin_does(algorithm):
    for heuristic, name in (
        (manhattan, "manhattan"),
        (lambda cells, goal: manhattan(cells, goal) * 0.75, "0.75*manhattan"),
    ):
        own, twin = (
            jiugong.solve("13524678.", "46758123.", algorithm=algorithm, heuristic=each) for each in (heuristic, name)
        )
        assert (own.moves, own.expanded) == (twin.moves, twin.expanded)


def test_only_what_is_proven_is_called_optimal():
    boards = jiugong.scramble("3x3", count=30, seed=1)
    found = list(jiugong.solve_many(boards, heuristic=lambda cells, goal: 5 * manhattan(cells, goal)))
    truths = [result.length for result in jiugong.solve_many(boards)]
    assert any(result.length > truth for result, truth in zip(found, truths, strict=True))
    for result, truth in zip(found, truths, strict=True):
        assert result.lower_bound <= truth and (result.status == "solved" or result.length == truth)
    with pytest.raises(ValueError, match="asks for a proof"):
        jiugong.solve("1234.6758", heuristic=manhattan, optimal=True)


@pytest.mark.parametrize("job", JOBS)
def test_an_exception_arrives_intact_and_ends_the_calls(job):
    error, calls = LookupError("mine"), []

    def failing(cells, goal):
        calls.append(cells)
        if len(calls) == 50:
            raise error
        return 0

    with pytest.raises(LookupError) as caught:
        job(failing)
    assert caught.value is error and caught.traceback[-1].name == "failing" and len(calls) == 50


@pytest.mark.parametrize(
    ("value", "kind"), [(None, TypeError), ("3", TypeError), (-1, ValueError), (math.nan, ValueError)]
)
def test_a_value_that_is_no_distance_is_refused(value, kind):
    with pytest.raises(kind, match="must give a number"):
        jiugong.solve("1234.6758", heuristic=lambda cells, goal: value)


@pytest.mark.parametrize("algorithm", ["greedy", "astar", "idastar"])
def test_an_endless_value_does_no_harm(algorithm):
    assert jiugong.solve("1234.6758", algorithm=algorithm, heuristic=lambda cells, goal: math.inf).length >= 2


def test_a_slow_heuristic_meets_its_time_limit_early():
    found = jiugong.solve("8672543.1", heuristic=lambda cells, goal: time.sleep(0.01) or 0, time_limit=0.01)
    assert found.limit == "time" and found.expanded < 50


def test_a_heuristic_may_call_the_solver():
    assert jiugong.solve("8672543.1", heuristic=lambda cells, goal: jiugong.solve(cells, goal).length).expanded == 31


def test_a_report_is_made_from_a_function():
    heuristics = [manhattan, "manhattan"]
    rows = jiugong.compare(by_distance=True, algorithm="astar", heuristic=heuristics, distance=[6, 12], count=4)
    assert [(row.distance, row.boards) for row in rows] == [(6, 4), (6, 4), (12, 4), (12, 4)]
    assert rows[2].generated == rows[3].generated
    assert "|       12 |      4 |" in rows.markdown() and rows.svg().startswith("<svg")
    found = jiugong.trace("1234.6758", heuristic=manhattan)
    assert "#1(f=2)" in found.markdown() and found.csv().startswith("step,") and found.svg().startswith("<svg")
    assert [each.value for each in jiugong.estimate(["7134.6258"], heuristic=manhattan)] == [8]


def test_a_file_of_values_and_its_ids(tmp_path):
    values = tmp_path / "mine.txt"
    values.write_text("1 2/0 3 0.5\n1 2/3 0 0\n0 2/1 3 2\n")
    assert jiugong.solve("1 2/0 3", values=values).length == 1
    assert [(each.id, each.value) for each in jiugong.estimate("7. 1 2/0 3", values=values)] == [("7", 0.5)]
    assert [each.id for each in jiugong.solve_many("7. 1 2/0 3\n1 2/3 0\n")] == ["7", None]
