"""Results are the command's records, and the command comes with the package."""

import dataclasses
import itertools
import json
import pickle
import shlex
import subprocess
import sysconfig
import urllib.request
from pathlib import Path
from xml.dom.minidom import parseString

import jiugong
import numpy
import pandas
import pytest

COMMAND = str(Path(sysconfig.get_path("scripts")) / "jiugong")
VARYING = {"seconds", "expanded", "generated", "iterations", "lang", "rules", "_text", "_svg", "_markdown", "_csv"}


def printed(call):
    done = subprocess.run([COMMAND, *shlex.split(call)], capture_output=True, text=True, check=False)
    return done.stdout.splitlines()


def steady(value):
    if isinstance(value, dict):
        return {name: steady(each) for name, each in value.items() if name not in VARYING and each is not None}
    return [steady(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("call", "job"),
    [
        ("solve 1234.6758", lambda: [jiugong.solve("1234.6758")]),
        (
            "solve 21345678. 123456.78 --metric mtm",
            lambda: list(jiugong.solve_many(["21345678.", "123456.78"], metric="mtm")),
        ),
        ("solve 03/21 --all", lambda: [jiugong.solve("03/21", all=True)]),
        ("solve 03/21 --all --max-solutions 1", lambda: [jiugong.solve("03/21", all=True, max_solutions=1)]),
        (
            "solve 8672543.1 --algorithm bfs --node-limit 9",
            lambda: [jiugong.solve("8672543.1", algorithm="bfs", node_limit=9)],
        ),
        ("hint 1234.6758 --plan UL --notation tile", lambda: [jiugong.hint("1234.6758", plan="UL", notation="tile")]),
        ("check 1234.6758 DDR", lambda: [jiugong.check("1234.6758", list("DDR"))]),
        ("review --moves DUL2 --notation tile", lambda: [jiugong.review(moves="DUL2", notation="tile")]),
        (
            "trace 7134.6258 --algorithm idastar --steps 9",
            lambda: [jiugong.trace("7134.6258", algorithm="idastar", steps=9)],
        ),
        ("compare 1234.6758 --weight 2", lambda: jiugong.compare([[1, 2, 3], [4, 0, 6], [7, 5, 8]], weight=2)),
        ("audit --size 3x2 --heuristic inversions", lambda: [jiugong.audit("3x2", "inversions")]),
        ("census --size 3x2 --goal snail", lambda: [jiugong.census("3x2", goal="snail")]),
    ],
)
def test_a_result_has_the_fields_of_the_record(call, job):
    results = pickle.loads(pickle.dumps(job()))
    assert steady(list(map(dataclasses.asdict, results))) == steady(
        list(map(json.loads, printed(f"{call} --format json")))
    )
    assert all(len(repr(result)) < 300 for result in results)


def test_a_seed_gives_the_commands_boards():
    assert list(map(str, jiugong.scramble("4x3", count=3, seed=7))) == printed("scramble --size 4x3 --count 3 --seed 7")
    easy = jiugong.scramble("4x4", seed=7, difficulty="easy")
    assert list(map(str, easy)) == printed("scramble --size 4x4 --seed 7 --difficulty easy")


def test_the_command_serves_the_page():
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert b"<html" in urllib.request.urlopen(address).read()
            assert json.load(urllib.request.urlopen(f"{address}api/v1/solve", b'{"start": "1234.6758"}'))["length"] == 2
        finally:
            server.terminate()


def test_a_batch_streams_and_names_its_malformed_board(tmp_path):
    assert [result.length for result in itertools.islice(jiugong.solve_many(itertools.repeat("1234.6758")), 99)] == [
        2
    ] * 99
    (path := tmp_path / "boards.txt").write_text("1234.6758\n" * 40 + "12345677.\n")
    for boards, place in [
        (path, "boards.txt, line 41"),
        (path.read_text(), "line 41"),
        (path.read_text().split(), r"boards\[40\]"),
    ]:
        found = []
        with pytest.raises(jiugong.BoardError, match=f"{place}: tile 7"):
            found.extend(jiugong.solve_many(boards))
        assert len(found) == 40
    with pytest.raises(FileNotFoundError):
        list(jiugong.solve_many(tmp_path / "none.txt"))


def test_a_file_is_read_in_the_encoding_that_is_named(tmp_path):
    (path := tmp_path / "boards.txt").write_text("初始状态：13524678.\n目标状态：46758123.\n", encoding="gb18030")
    assert [result.length for result in jiugong.solve_many(path, encoding="gb18030")] == [22]
    with pytest.raises(jiugong.BoardError, match="encoding gb18030"):
        list(jiugong.solve_many(path))


def test_goals_in_a_batch():
    for boards, pairs in [("start,goal\n13524678.,46758123.", False), (["13524678.", "46758123."], True)]:
        assert [result.length for result in jiugong.solve_many(boards, pairs=pairs)] == [22]
    with pytest.raises(jiugong.BoardError, match="no goal follows"):
        list(jiugong.solve_many(["13524678."], pairs=True))


def test_a_checkpoint_is_resumed(tmp_path, hard):
    def search():
        return jiugong.solve(hard, optimal=True, node_limit=1000, tables="none", checkpoint=tmp_path / "saved")

    assert [search().expanded, search().expanded] == [1000, 2000]


def test_distances_agree_with_the_census_and_with_solve():
    boards = numpy.array(list(itertools.permutations(range(6)))).reshape(-1, 2, 3)
    lengths = jiugong.distances(boards, goal="snail")
    assert numpy.bincount(lengths + 1).tolist() == [360, *jiugong.census("3x2", goal="snail").counts]
    turned = boards.transpose(0, 2, 1).astype(float)
    assert jiugong.distances(turned).tolist() == [
        -1 if each.length is None else each.length for each in jiugong.solve_many(turned)
    ]
    assert jiugong.distances(boards[:0]).shape == (0,)


def test_distances_refuses_what_it_cannot_prove(hard):
    for boards, cause in [
        ([[1, 2], [3, 0]], "shape"),
        ([[[1, 2], [3, 0.5]]], "whole"),
        ([[[1, 2], [3, 2**32]]], "whole"),
        ([[[1, 2], [3, 0]], [[1, 1], [3, 0]]], r"boards\[1\]: tile 1"),
    ]:
        with pytest.raises(jiugong.BoardError, match=cause):
            jiugong.distances(boards)
    with pytest.raises(jiugong.LimitError, match="time limit"):
        jiugong.distances([jiugong.Board(hard)], time_limit=0.01)


def test_moves_that_cannot_be_followed():
    for job in (
        lambda: jiugong.check("1234.6758", "DQ"),
        lambda: jiugong.hint("1234.6758", plan="D"),
        lambda: jiugong.review("1234.6758", "UU"),
        lambda: jiugong.Board("1234.6758").after("UU"),
    ):
        with pytest.raises(jiugong.MovesError):
            job()


def test_compare_tells_one_board_from_many():
    one = [1, 2, 3, 4, 0, 6, 7, 5, 8]
    forms = [
        one,
        numpy.array(one),
        numpy.reshape(one, (3, 3)),
        [one, one],
        numpy.reshape(one * 2, (2, 3, 3)),
        iter(["1234.6758"] * 2),
    ]
    assert [jiugong.compare(boards, algorithm="bfs")[0].boards for boards in forms] == [1, 1, 1, 2, 2, 2]
    with pytest.raises(ValueError, match=r"boards\[1\]: this board cannot reach"):
        jiugong.compare(["1234.6758", "21345678."])


def test_what_a_notebook_shows():
    def tiles(drawn):
        return len(
            [rect for rect in parseString(drawn._repr_svg_()).getElementsByTagName("rect") if rect.getAttribute("x")]
        )

    found = jiugong.trace("1234.6758")
    assert list(map(tiles, [jiugong.Board("1234.6758"), found.result, found])) == [8, 3 * 8, len(found.nodes) * 8]
    assert jiugong.solve("21345678.")._repr_svg_() is None and found.result.gif().startswith(b"GIF8")

    rows = jiugong.compare("1234.6758", algorithm="astar", heuristic=[lambda cells, goal: 0, "manhattan"])
    assert parseString(rows._repr_html_()).getElementsByTagName("td")[1].firstChild.data == "<lambda>"
    assert pandas.DataFrame(rows).set_index("heuristic").length.to_dict() == {"<lambda>": 2, "manhattan": 2}


def test_general_boards():
    ring = jiugong.solve([[4, 1, 2], [7, "=", 3], [8, 0, 6]])
    assert (ring.length, ring.slides[0], ring.boards()[-1].rows[1]) == (7, [6, 7], (4, "=", 6))
    assert jiugong.solve("2 1 3/4 = 6/7 8 0").barrier["kind"] == "ring"

    board = jiugong.Board("1 0 2/0 3 4", repeats=True)
    found = jiugong.solve(board)
    assert found.moves is None and str(found.boards()[-1]) == "1 2 3/4 0 0" and found.svg().startswith("<svg")
    assert jiugong.check(board, found.slides).solved and jiugong.hint(board).best[0] in board.neighbours()
    assert eval(repr(board), vars(jiugong)) == board
    with pytest.raises(jiugong.BoardError, match="repeats"):
        jiugong.solve(str(board))
    assert jiugong.trace(board).result.length == found.length

    goal = "1 1 1/2 = 2/? ? 0"
    boards = jiugong.scramble(goal=goal, repeats=True, count=3, seed=1, distance=5)
    assert [each.length for each in jiugong.solve_many(boards, goal, repeats=True)] == [5] * 3


def test_slides_and_stages():
    assert jiugong.hint("123456.78", metric="mtm").best == ["RR"]
    staged = jiugong.solve("8672543.1", stages="rows")
    review = jiugong.review("8672543.1", staged.moves, stages="rows")
    assert [each["length"] for each in review.stages] == [each["length"] for each in staged.stages]


@pytest.mark.parametrize("board", ["8672543.1", "21345678.", "4 1 2/7 = 3/8 0 6", "2 1 3/4 = 6/7 8 0", "A B/. C"])
def test_a_single_result_is_that_of_a_batch_and_of_the_constructor(board):
    # With named tables, the counts of nodes are the same in every run.
    tables = None if "=" in board or "A" in board else "small"
    alone = jiugong.solve(board, tables=tables, threads=1)
    (in_batch,) = jiugong.solve_many([board], tables=tables, threads=1)
    assert dataclasses.replace(alone, seconds=None) == dataclasses.replace(in_batch, seconds=None)
    assert jiugong.Result(**dataclasses.asdict(alone)) == alone


@pytest.mark.parametrize("boards", [["8672543.1"], ["21345678."], ["13524678.", "46758123."], ["1 2/3 0", "snail"]])
def test_a_call_without_options_has_the_defaults(boards):
    plain = {"seconds": None, "expanded": None, "generated": None, "iterations": None, "moves": None, "tiles": None}
    quick = dataclasses.asdict(jiugong.solve(*boards))
    assert quick | plain == dataclasses.asdict(jiugong.solve(*boards, lang="en")) | plain
