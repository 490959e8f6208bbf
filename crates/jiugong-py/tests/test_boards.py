import copy
import pickle

import jiugong
import numpy
import pytest
from jiugong import Board, BoardError

ROWS = [[4, 1, 2], [5, 0, 3]]


@pytest.mark.parametrize(
    "given",
    [
        "412/5.3",
        ROWS,
        tuple(map(tuple, ROWS)),
        numpy.array(ROWS),
        numpy.array(ROWS, float),
        list(numpy.array(ROWS)),
        [[4, 1, 2], [5, None, 3]],
        [list("412"), list("5x3")],
        ["412", "503"],
        [list(row) for row in numpy.array(ROWS)],
        Board(ROWS),
    ],
)
def test_every_form_is_the_same_board(given):
    assert (Board(given).size, Board(given).cells) == ("3x2", (4, 1, 2, 5, 0, 3))
    assert jiugong.solve(given).length == 5


def test_a_shape_comes_from_rows_or_from_size():
    assert [Board(rows).size for rows in ([[1, 2, 3, 0]], [[1], [2], [3], [0]], [1, 2, 3, 0], range(9))] == [
        "4x1",
        "1x4",
        "2x2",
        "3x3",
    ]
    assert Board([4, 1, 2, 5, 0, 3], "2x3").rows == ((4, 1), (2, 5), (0, 3))
    assert jiugong.solve(ROWS, goal=[4, 1, 2, 0, 5, 3]).moves == "L"


@pytest.mark.parametrize("board", [Board(ROWS), Board([[1], [0]]), Board([[1, 0, 2]]), jiugong.scramble("40x50")[0]])
def test_a_board_is_a_value(board):
    twins = [
        pickle.loads(pickle.dumps(board)),
        copy.deepcopy(board),
        Board(str(board)),
        eval(repr(board)),
        Board(numpy.array(board)),
    ]
    assert {board, *twins} == {board}
    assert all(near != board and board in near.neighbours().values() for near in board.neighbours().values())


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("12345677.", "^tile 7 appears twice; 8 is missing; .* add repeats"),
        ("\n1 2 3\n4 5 5\n7 8 0", "^line 2: tile 5"),
        ([[1, 2, 3], [4, 0]], "row 2 has 2 cells"),
        ([4, 1, 2, 5, 0, 3], "give size WxH"),
        ([[1, 2], [3, 0.5]], "0.5"),
        ([], "board"),
        ("", "there is no board"),
        ("1234.6758 12345678.", "several boards"),
        ([ROWS, ROWS], "board"),
        ([[1, 2], [True, 0]], '"true" is not a tile'),
    ],
)
def test_a_malformed_board_names_its_cause(given, cause):
    with pytest.raises(BoardError, match=cause):
        jiugong.solve(given)


@pytest.mark.parametrize(
    ("keywords", "kind", "cause"),
    [
        ({"goal": "spiral"}, BoardError, "^goal: .*named goals"),
        ({"goal": "12/30"}, BoardError, "3x3, but the goal is 2x2"),
        ({"goal": 7}, TypeError, "not int"),
        ({"size": "3"}, ValueError, "^size: "),
        ({"time_limit": -1}, ValueError, "^time_limit: "),
        ({"time_limit": "soon"}, TypeError, "^time_limit: "),
        ({"node_limit": -1}, ValueError, "^node_limit: "),
        ({"algorithm": "dijkstra"}, ValueError, "one of bfs"),
        ({"algorithm": "bfs", "weight": 2}, ValueError, "^weight is for astar"),
        ({"memory": "lots"}, ValueError, "^memory: "),
        ({"threads": 0}, ValueError, "^threads: "),
        ({"tables": "huge"}, ValueError, "^tables: "),
        ({"goal": "12345677.", "lang": "zh"}, BoardError, "重复出现了滑块 7"),
    ],
)
def test_a_bad_argument_is_named(keywords, kind, cause):
    with pytest.raises(kind, match=cause) as caught:
        jiugong.solve("1234.6758", **keywords)
    assert type(pickle.loads(pickle.dumps(caught.value))) is type(caught.value)


def test_marks_hold_wherever_a_board_is_read():
    start, goal, marks = "4 1 2\n6 # 3\n7 o 5", [[1, 2, 3], [4, "#", 5], [6, 7, "o"]], {"wall": "#", "blank": "o"}
    assert jiugong.Board(start, **marks) == jiugong.Board("412/6=3/705")
    assert jiugong.solve(start, goal, **marks).length == jiugong.hint(start, goal, **marks).remaining == 7
    for boards in (start, [start]):
        assert [result.length for result in jiugong.solve_many(boards, goal, **marks)] == [7]
    assert jiugong.estimate([[1, 2], [9, 3]], blank=9)[0].value == 1
    with pytest.raises(jiugong.BoardError, match="name it with wall"):
        jiugong.solve(start.replace("o", "0"))


def test_a_skipped_line_that_may_be_a_rule_is_a_warning():
    for call in (jiugong.Board, jiugong.solve, lambda text: list(jiugong.solve_many(text))):
        with pytest.warns(UserWarning, match='"Fixed: 7" was skipped'):
            call("Fixed: 7\n1234.6758")
