use std::io::{self, Read};

use jiugong::{Board, Encoding, Fault, ReadError, Reader, Size, read_text};
use rand::Rng;

use crate::oracle::*;

const A: &str = "7 1 3/4 0 6/2 5 8";
const B: &str = "0 1 8/6 3 2/5 4 7";
const C: &str = "1 2 3/4 5 6/7 8 0";
const FOUR: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

/// Each entry as `start`, `start>goal`, `!line: cause` or `pause`.
fn described(reader: Reader<impl Read>) -> Vec<String> {
    let describe = |entry: Result<jiugong::Entry, ReadError>| match entry {
        Ok(jiugong::Entry { start, goal: Some(goal), .. }) => format!("{start}>{goal}"),
        Ok(entry) => entry.start.to_string(),
        Err(ReadError::Parse(error)) => format!("!{}: {}", error.line, error.cause),
        Err(_) => "pause".to_owned(),
    };
    reader.map(describe).collect()
}

fn read_from(source: impl Read, size: Option<Size>) -> Vec<String> {
    described(Reader::new(source).size(size))
}

fn read(text: &str) -> Vec<String> {
    described(Reader::of_text(text))
}

/// Every text must read as `expected`; an expected error need only begin the same.
fn assert_all_read_as(texts: &[&str], expected: &[&str]) {
    let agrees =
        |found: &String, expected: &&str| found == expected || expected.starts_with('!') && found.starts_with(expected);
    let is_right =
        |found: &[String]| found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| agrees(a, b));
    let wrong: Vec<String> = texts
        .iter()
        .filter(|text| !is_right(&read(text)))
        .map(|text| format!("{text:?} gave {:?}", read(text)))
        .collect();
    assert!(wrong.is_empty(), "not {expected:?}:\n{}", wrong.join("\n"));
}

#[test]
fn blanks() {
    for blank in [".", "0", "x", "X", "_", "*", "-", "None", "null", "空", "9", "-1", "00", "__", "nil", "b", "E", "o"]
    {
        let texts = [
            format!("7 1 3 4 {blank} 6 2 5 8"),
            format!("7 1 3\n4 {blank} 6\n2 5 8"),
            format!("[[7,1,3],[4,{blank},6],[2,5,8]]"),
            format!("7,1,3\n4,{blank},6\n2,5,8"),
        ];
        assert_all_read_as(&texts.each_ref().map(String::as_str), &[A]);
    }
    assert_all_read_as(
        &[
            "7134.6258",
            "7134x6258",
            "7134-6258",
            "7134空6258",
            "713496258",
            "7,1,3,4,,6,2,5,8",
            "7\t1\t3\n4\t\t6\n2\t5\t8",
            "7 1 3\n4   6\n2 5 8",
            "['7','1','3','4',' ','6','2','5','8']",
            "\"7\",\"1\",\"3\"\n\"4\",\"\",\"6\"\n\"2\",\"5\",\"8\"",
            "7;1;3\n4;;6\n2;5;8",
            "7,1,3;4,,6;2,5,8",
        ],
        &[A],
    );
    assert_all_read_as(
        &[
            ",1,8\n6,3,2\n5,4,7",
            "\t1\t8\n6\t3\t2\n5\t4\t7",
            "  1 8\n6 3 2\n5 4 7",
            ",1,8,6,3,2,5,4,7",
            "|   | 1 | 8 |\n| 6 | 3 | 2 |\n| 5 | 4 | 7 |",
            ",,1,8,\n,6,3,2,\n,5,4,7,",
            "-18632547",
            "- 1 8\n6 3 2\n5 4 7",
            ".18\n632\n547",
            "018\n632\n547",
        ],
        &[B],
    );
    assert_all_read_as(
        &[
            "1,2,3\n4,5,6\n7,8,",
            "1,2,3,\n4,5,6,\n7,8,,",
            "1,2,3,4,5,6,7,8,",
            "1 2 3\n4 5 6\n7 8  ",
            "1 2 3\n4 5 6\n7 8 9",
            "1 2 3\n\n4 5 6\n\n7 8 0",
            "123\n456\n78.",
            "1\t2\t3\n4\t5\t6\n7\t8\t\n",
        ],
        &[C],
    );
}

#[test]
fn layouts() {
    assert_all_read_as(
        &[
            "713/406/258",
            "713;4.6;258",
            "713 406 258",
            "713\n4x6\n258",
            "7 1 3 / 4 0 6 / 2 5 8",
            "7 1 3; 4 0 6; 2 5 8;",
            "7 1 3, 4 0 6, 2 5 8",
            "7,1,3|4,0,6|2,5,8",
            "7;1;3;4;0;6;2;5;8",
            "'713406258'",
            "[7, 1, 3, 4, 0, 6, 2, 5, 8]",
            "((7, 1, 3), (4, 0, 6), (2, 5, 8))",
            "[7 1 3; 4 0 6; 2 5 8]",
            "[7 1 3\n 4 0 6\n 2 5 8]",
            "[[7 1 3]\n [4 0 6]\n [2 5 8]]",
            "[[7. 1. 3.]\n [4. 0. 6.]\n [2. 5. 8.]]",
            "array([[7, 1, 3],\n       [4, 0, 6],\n       [2, 5, 8]], dtype=int32)",
            "start = np.array([7, 1, 3, 4, 0, 6, 2, 5, 8])",
            ">>> board\n[[7, 1, 3], [4, 0, 6], [2, 5, 8]]",
            ">>> b = [[7, 1, 3],\n...      [4, 0, 6],\n...      [2, 5, 8]]",
            "Out[3]: (7, 1, 3, 4, 0, 6, 2, 5, 8)",
            "int a[3][3] = {{7,1,3},{4,0,6},{2,5,8}};",
            "int[][] tiles = new int[][]{{7,1,3},{4,0,6},{2,5,8}};",
            "let b = vec![vec![7,1,3], vec![4,0,6], vec![2,5,8]];",
            "[Some(7), Some(1), Some(3), Some(4), None, Some(6), Some(2), Some(5), Some(8)]",
            "[7, 1, 3]\n[4, 0, 6]\n[2, 5, 8]",
            "[7, 1, 3],\n[4, 0, 6],\n[2, 5, 8],",
            "[\n  [\n    7,\n    1,\n    3\n  ],\n  [\n    4,\n    0,\n    6\n  ],\n  [\n    2,\n    5,\n    8\n  ]\n]",
            "[\n[7,1,3],\n[4,0,6],\n[2,5,8],\n]",
            "[\"713\", \"4.6\", \"258\"]",
            "+---+---+---+\n| 7 | 1 | 3 |\n+---+---+---+\n| 4 |   | 6 |\n+---+---+---+\n| 2 | 5 | 8 |\n+---+---+---+",
            "┌───┬───┬───┐\n│ 7 │ 1 │ 3 │\n├───┼───┼───┤\n│ 4 │   │ 6 │\n├───┼───┼───┤\n│ 2 │ 5 │ 8 │\n└───┴───┴───┘",
            "| 7 | 1 | 3 |\n|:-:|---|---|\n| 4 | _ | 6 |\n| 2 | 5 | 8 |",
            "7 | 1 | 3\n--+---+--\n4 |   | 6\n--+---+--\n2 | 5 | 8",
            "| 7 1 3 |\n| 4 0 6 |\n| 2 5 8 |",
            "7.0,1.0,3.0\n4.0,0.0,6.0\n2.0,5.0,8.0",
            "{\"board\": [[7,1,3],[4,0,6],[2,5,8]]}",
            "[1] 7 1 3 4 0 6 2 5 8",
            "[7] [1] [3]\n[4] [ ] [6]\n[2] [5] [8]",
        ],
        &[A],
    );
    assert_all_read_as(
        &[
            "EDF7BC95602148A3",
            "edf7bc956.2148a3",
            "EDF7/BC95/6021/48A3",
            "EDF7\nBC95\n6021\n48A3",
            "E D F 7\nB C 9 5\n6 0 2 1\n4 8 A 3",
            "14 13 15  7\n11 12  9  5\n 6     2  1\n 4  8 10  3",
            "[14,13,15,7,11,12,9,5,\n 6,16,2,1,4,8,10,3]",
        ],
        &[FOUR],
    );
    assert_all_read_as(
        &[
            "[[4,1,2],[5,0,3]]",
            "412/503",
            "4 1 2\n5 0 3",
            "2 3\n4 1 2\n5 0 3",
            "3x2\n4 1 2 5 0 3",
            "412\n503",
            "[4,1,2,\n 5,0,3]",
        ],
        &["4 1 2/5 0 3"],
    );
}

#[test]
fn surroundings() {
    assert_all_read_as(
        &[
            "3\n7 1 3\n4 0 6\n2 5 8",
            "3 3\n713406258",
            "3x3\n713\n406\n258",
            "Size: 3\n7 1 3 4 0 6 2 5 8",
            "n = 3\n\n7 1 3\n4 0 6\n2 5 8",
            "3,,\n7,1,3\n4,0,6\n2,5,8",
            "# lab 2\n7 1 3 // top\n4 0 6\n2 5 8 # end",
            "Puzzle 12\n713406258",
            "Case 1:\n7 1 3\n4 0 6\n2 5 8",
            "8-puzzle (hard, 14 moves)\n713406258",
            "Date: 2024/01/05\n713406258",
            "Exported 2024-01-05 10:30\n\n713406258",
            "Lab sheet\n=========\n\nSolve this one.\n713406258",
            "A,B,C\n7,1,3\n4,0,6\n2,5,8",
            "id,board\n1,713406258",
            "sep=;\n7;1;3\n4;0;6\n2;5;8",
            "Title,,\n,,\n7,1,3\n4,0,6\n2,5,8\n,,",
            "12 7 1 3 4 0 6 2 5 8",
            "1. 713406258",
            "2) 7 1 3 4 0 6 2 5 8",
            "3: 7 1 3/4 0 6/2 5 8",
            "4 7 1 3/4 0 6/2 5 8",
            "5\t7 1 3 4 0 6 2 5 8",
            "1、713406258",
            "Start: 7 1 3\n4 0 6\n2 5 8",
            "Row 1: 7 1 3\nRow 2: 4 0 6\nRow 3: 2 5 8",
            "初始状态713406258",
            "Examples (from the lab\n713406258",
            "```\n713406258\n```",
            "第1题\n713406258",
            "Test #4\n713406258",
            "Goal:\n713406258",
        ],
        &[A],
    );
    assert_all_read_as(
        &[
            "713406258\n\n018632547",
            "713406258 018632547",
            "7 1 3 4 0 6 2 5 8\n0 1 8 6 3 2 5 4 7",
            "7 1 3\n4 0 6\n2 5 8\n0 1 8\n6 3 2\n5 4 7",
            "3\n7 1 3\n4 0 6\n2 5 8\n3\n0 1 8\n6 3 2\n5 4 7",
            "[[7,1,3,4,0,6,2,5,8],[0,1,8,6,3,2,5,4,7]]",
            "[[[7,1,3],[4,0,6],[2,5,8]],\n [[0,1,8],[6,3,2],[5,4,7]]]",
            "[\"713406258\", \"018632547\"]",
            "1 7 1 3 4 0 6 2 5 8\n2 0 1 8 6 3 2 5 4 7",
            "Board 1\n713\n406\n258\nBoard 2\n018\n632\n547",
            "From start to goal:\n713406258\nFrom start to goal:\n018632547",
            "[[7,1,3],[4,0,6],[2,5,8]] [[0,1,8],[6,3,2],[5,4,7]]",
        ],
        &[A, B],
    );
}

#[test]
fn goals() {
    assert_all_read_as(
        &[
            "713406258\nGoal:\n018632547",
            "Start state\n7 1 3\n4 0 6\n2 5 8\nTarget state\n0 1 8\n6 3 2\n5 4 7",
            "初始：713406258\n目标：018632547",
            "起点\n713406258\n终点\n018632547",
            "start = [7,1,3,4,0,6,2,5,8]\ngoal_state = [0,1,8,6,3,2,5,4,7]",
            "# start\n713406258\n# goal\n018632547",
            "Goal: 018632547\nStart: 713406258",
            "713406258\nGOAL\n3\n018632547",
            "{\"size\":\"3x3\",\"start\":[7,1,3,4,0,6,2,5,8],\"goal\":[0,1,8,6,3,2,5,4,7],\"tiles\":[1]}",
            "{\n 'start': '713406258',\n 'goal': '018632547'\n}",
        ],
        &[&format!("{A}>{B}")],
    );
    assert_all_read_as(
        &["713406258 # the goal is far\n018632547", "713406258\nThe end of the sheet has one more\n018632547"],
        &[A, B],
    );
}

#[test]
fn forms_from_public_files() {
    assert_all_read_as(
        &[
            "03\n07 01 03\n04 00 06\n02 05 08",
            "03 03\n713406258",
            "3\n 7\t1  3 \n 4  0  6 \n 2  5\t8",
            "7134b6258",
            "'(7 1 3 4 e 6 2 5 8)",
            "new int[]{6, 0, 2, 3, -1, 5, 1, 4, 7}",
            "6 0 2\n3 _ 5\n1 4 7",
            "| 6 | 0 | 2 |\n| 3 |   | 5 |\n| 1 | 4 | 7 |",
            "7-1-3\n4-_-6\n2-5-8",
            "7 - 1 - 3\n4 - 0 - 6\n2 - 5 - 8",
            "7-1-3-4-0-6-2-5-8",
            "713-406-258",
            "puzzle([7,1,3,4,0,6,2,5,8]).",
            "3x3:7,1,3,4,0,6,2,5,8",
            "final int[][] board = {{7,1,3},{4,0,6},{2,5,8}};",
            "7134.6258 moves: 14",
            "name,board,length\nfirst,\"7,1,3,4,0,6,2,5,8\",14",
            "t0,t1,t2,t3,t4,t5,t6,t7,t8,length\n7,1,3,4,0,6,2,5,8,7",
            "{\"id\":\"#3 [hard\",\"start_time\":12,\"start\":713406258,\"goal\":null}",
        ],
        &[A],
    );
    assert_all_read_as(&["3x2:4,1,2,5,0,3", "{\"tiles\":[4,1,2,5,0,3],\"rows\":2,\"cols\":3}"], &["4 1 2/5 0 3"]);
    assert_all_read_as(&["3x2\n4 1 2 5 0 3\n1 2 3 4 5 0"], &["4 1 2/5 0 3", "1 2 3/4 5 0"]);
    assert_all_read_as(
        &[
            "7134.6258 .18632547",
            "7 1 3    0 1 8\n4 0 6    6 3 2\n2 5 8    5 4 7",
            "Input: 713406258\nOutput:\nLDRU\n018632547",
            "Input: 713406258\nOutput: 14\n018632547",
            "[\"7,1,3,4,0,6,2,5,8\", \"0,1,8,6,3,2,5,4,7\"]",
        ],
        &[A, B],
    );
    assert_all_read_as(&["12345678. 7134.6258"], &[C, A]);
}

#[test]
fn goals_from_public_files() {
    assert_all_read_as(
        &[
            "input_grid = [[7,1,3],[4,0,6],[2,5,8]]\noutput_grid = [[0,1,8],[6,3,2],[5,4,7]]",
            "begin: 713406258\nend: 018632547",
            "713406258\nFinal configuration\n018632547",
            "7 1 3 4 0 6 2 5 8 // from\n0 1 8 6 3 2 5 4 7 // to",
            "7 1 3 # start\n4 0 6\n2 5 8\n0 1 8\n6 3 2\n5 4 7 # goal",
            "7 1 3/4 0 6/2 5 8\n0 1 8/6 3 2/5 4 7 # the goal",
            "start([7,1,3,4,0,6,2,5,8]).\ngoal([0,1,8,6,3,2,5,4,7]).",
            "start: 713406258 goal: 018632547",
            "from 7 1 3 4 0 6 2 5 8 to 0 1 8 6 3 2 5 4 7",
            "solve(start=[7,1,3,4,0,6,2,5,8], goal=[0,1,8,6,3,2,5,4,7])",
            "{\n  start: [7,1,3,4,0,6,2,5,8],\n  goal: [0,1,8,6,3,2,5,4,7],\n}",
            "713406258 -> 018632547",
            "713406258→018632547",
            "7 1 3       0 1 8\n4 0 6  -->  6 3 2\n2 5 8       5 4 7",
            "7 1 3    0 1 8\n4 0 6 => 6 3 2\n2 5 8    5 4 7",
            "7,1,3   0,1,8\n4,0,6 -> 6,3,2\n2,5,8   5,4,7",
            "[7, 1, 3]    [0, 1, 8]\n[4, 0, 6] -> [6, 3, 2]\n[2, 5, 8]    [5, 4, 7]",
            "Start    Goal\n7 1 3    0 1 8\n4 0 6    6 3 2\n2 5 8    5 4 7",
            "Goal   Start\n0 1 8    7 1 3\n6 3 2    4 0 6\n5 4 7    2 5 8",
            "Input   Output\n7 1 3    0 1 8\n4 0 6    6 3 2\n2 5 8    5 4 7",
            "start: 713406258    goal: 018632547",
            "goal: 018632547    start: 713406258",
            "713406258    goal: 018632547",
            "Start\tGoal\n7 1 3\t0 1 8\n4 0 6\t6 3 2\n2 5 8\t5 4 7",
            "3 3\nstarting positions for each tile:\n4 1 6 2 3 7 5 0 8\ngoal positions:\n0 1 5 4 7 6 3 8 2",
            "3 3\nstarting positions for each tile:\n4\n1\n6\n2\n3\n7\n5\n0\n8\ngoal positions:\n0\n1\n5\n4\n7\n6\n3\n8\n2",
            "start,goal\n713406258,018632547",
            "{\"start\":\"713406258\",\"goal\":{\"tiles\":[0,1,8,6,3,2,5,4,7]}}",
            "goal;id;start\r\n\r\n018632547;5;7 1 3/4 0 6/2 5 8",
            "编号,初始状态,目标状态\n1,713406258,018632547",
            "| start | end |\n|---|---|\n| 713406258 | 018632547 |",
            "size,start,goal,status,length,reason\n3x3,7 1 3/4 0 6/2 5 8,0 1 8/6 3 2/5 4 7,optimal,2,\"odd (1, so\"",
            "{\"start\":\"713406258\",\"target\":[[0,1,8],[6,3,2],[5,4,7]]}",
        ],
        &[&format!("{A}>{B}")],
    );
    assert_all_read_as(
        &[
            "{\"start\":\"713406258\",\"goal\":123456780}",
            "{\"start\":\"713406258\",\"goal\":\"standard\"}",
            "713406258\ngoal: standard",
        ],
        &[&format!("{A}>{C}")],
    );
}

#[test]
fn what_could_be_a_board_or_a_tile_is_never_dropped_or_invented() {
    assert_all_read_as(
        &[
            "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15",
            "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15",
            "1 2 3 4\n5 6 7 8\n10 11 12\n9 13 14 15",
            "1,2,3,4,,6,7,5,0",
            "7 8 ?\n1 2 3\n4 5 0",
            "Row 1: 7 1 3\nRow 2: 4 0 6\nRow 3: 2 5 5",
            "713406258\nGoal: 01863254",
            "1:2:3:4:5:6:7:8:0",
            "1 2 3 4 5 6 7 8 0 = 5",
            "99999999999\n1 2\n3 0",
            "{\"start\":\"713406258\",\"goal\":18632547}",
            "{\"start\":\"713406258\",\"wanted\":\"018632547\"}",
            "start,goal\n713406258,018632547,123456780",
            "start,other\n713406258,018632547",
            "3 3\nstarting positions for each tile:\n4 1 6 2 3 7 5 0\ngoal positions:\n0 1 5 4 7 6 3 8 2",
        ],
        &["!"],
    );
    assert_all_read_as(&["713406258\nGoal: 018632547\nGoal: 123456780"], &[&format!("{A}>{B}"), "!3: no start goes"]);
    assert_all_read_as(&["Puzzle: 12345678\n\n018632547"], &["!1:", B]);
}

#[test]
fn ids_come_from_an_index_or_a_field() {
    let text = "12 7 1 3 4 0 6 2 5 8\n2) 713406258\n3: 713406258\n{\"id\":\"a\",\"board\":713406258}\n713406258\nid,board\nb,713406258";
    let ids: Vec<_> = Reader::new(text.as_bytes()).map(|entry| entry.unwrap().id.unwrap_or_default()).collect();
    assert_eq!(ids, ["12", "2", "3", "a", "", "b"]);
}

#[test]
fn a_list_of_any_length_is_read_in_little_memory() {
    let within = |text: &str| -> Vec<_> {
        Reader::new(text.as_bytes()).memory(8 << 20).map(|entry| entry.map_err(|error| error.to_string())).collect()
    };
    for element in ["[7,1,3,4,0,6,2,5,8]", "[[7,1,3],\n [4,0,6],\n [2,5,8]]", "\"7134.6258\"", "{\"board\": 713406258}"]
    {
        let entries = within(&format!("[{}]", vec![element; 100_000].join(",")));
        assert!(
            entries.len() == 100_000 && entries.iter().all(|entry| entry.as_ref().unwrap().start == board(A)),
            "{element}"
        );
        assert_eq!(entries[99_999].as_ref().unwrap().line, 1 + 99_999 * element.matches('\n').count());
    }
    let ones = within(&format!("[{}[1]]\n713406258", "[1],".repeat(500_000)));
    assert!(ones.len() < 10_000 && ones.iter().position(Result::is_ok) == Some(ones.len() - 1), "{:?}", &ones[..3]);
    let column: Vec<String> = (0..250_000).map(|row| format!("[{},{}]", 2 * row, 2 * row + 1)).collect();
    assert!(within(&format!("[{}]", column.join(",")))[0].as_ref().unwrap_err().contains("memory"));
}

#[test]
fn a_grid_comes_before_its_rows() {
    assert_all_read_as(
        &["01 02 03 04\n05 06 07 08\n09 10 11 00\n13 14 15 12", "1 2 3 4\n5 6 7 8\n9 10 11 16\n13 14 15 12"],
        &["1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12"],
    );
    assert_all_read_as(&["1 2 3 0\n0 1 2 3", "1230\n0123"], &["1 2/3 0", "0 1/2 3"]);
    assert_all_read_as(&["4x6\n713\n258", "4 0 6\n7 1 3\n2 5 8"], &["4 0 6/7 1 3/2 5 8"]);
    assert_all_read_as(&["2 1\n3 0", "21\n30"], &["2 1/3 0"]);
    assert_all_read_as(&["0 1 2\n3 4 5\n6 7 8\n9 10 11"], &["0 1 2/3 4 5/6 7 8/9 10 11"]);
    assert_all_read_as(&["4 1 2\n5 0 3\n\n7 8 6\n1 2 3\n4 5 0"], &["4 1 2/5 0 3", "7 8 6/1 2 3/4 5 0"]);
}

#[test]
fn errors_give_line_and_cause_and_never_a_board() {
    for (text, error) in [
        ("1 2 3 4 5 5 7 8 0", "!1: tile 5 appears twice; 6 is missing"),
        ("\n1234..678", "!2: the blank appears twice; 5 is missing"),
        ("1 2 3 4 5 6 7 80 0", "!1: tile 80 is too high"),
        ("1 2 3\n4 5\n6 7 8 0", "!"),
        ("1 2 3\n4 5 6\n7 8", "!3: row 3 has 2 cells, but others have 3; write the blank as 0"),
        ("1 2 3\n4 5 6\n7 8 8", "!1: tile 8 appears twice"),
        ("1 2 3\n4 5 0\n7 8 8", "!1: tile 8 appears twice"),
        ("123\n456\n788", "!1: tile 8 appears twice"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 11\n13 14 15 0", "!1: tile 11 appears twice; 12 is missing"),
        ("1 2 3 4\n5 6 7 8\n9 10 eleven 12\n13 14 15 0", "!3: \"eleven\" is not a tile"),
        ("1 2 3\n4 5 6\n7 8 oh", "!3: \"oh\" is not a tile"),
        ("1 2 3\n4 5 6\n! 8 0", "!3: \"!\" is not a tile"),
        ("l 2 3\n4 5 6\n7 8 0", "!"),
        ("six 8 7\n1 2 3\n4 5 0", "!1: row 1 has 2 cells"),
        (",1,3\n4,,6\n2,5,8", "!1: row 1 has 2 cells"),
        ("4 1 2 5 0 3", "!1: 6 cells in a row do not show the board's shape"),
        ("0 1 2 3 4 5 6 7 8 9", "!1: 10 cells in a row do not show"),
        ("[[1,2,3,4,5,6,7,8,0]]", "!1: this may be one row or one flat board"),
        ("12345678", "!1: 8 cells"),
        ("7713406258", "!1: 10 cells"),
        ("7134!6258", "!1: \"7134!6258\" is not a tile"),
        ("4\n6 4 3\n8 1 5\n2 7 0", "!1: the size line says 4x4, but the board after it is 3x3"),
        ("3\n6 4 3 5\n8 1 5\n2 7 0", "!2: row 1 has 4 cells"),
        ("3\n6 4 3 zz\n8 1 5\n2 7 0", "!2: \"zz\" is not a tile"),
        ("# nothing\n3", "!2: no board follows this size line"),
        ("99999\n1 2\n3 0", "!1: as a size line this says 99999x99999, but a board may have at most"),
        ("hello", "!1: \"hello\" is not a board"),
        ("[[1,2,3],[4,5,6],[7,8,0]", "!1: a closing ] is missing"),
        ("[[1,2,3],[4,5,6],7,8,0]", "!1: \"7\" stands outside the rows"),
        ("1 2 3 4 5 6 7 8 0.5", "!1: \"0.5\" is not a tile"),
        ("1 2 3 4 5 6 7 -8 0", "!1: \"-8\" is not a tile"),
        ("1 2 3 4 5 6 7 8 99999999999", "!1: \"99999999999\" is not a tile"),
        ("PK\u{3}\u{4}\0\0", "!1: this is not text"),
        (&"[".repeat(100_000), "!1: lists may be nested at most 8 deep"),
    ] {
        assert_all_read_as(&[text], &[error]);
    }
}

#[test]
fn a_bad_board_does_not_take_its_neighbours() {
    assert_all_read_as(
        &[
            "713406258\n713406257\n018632547",
            "713406258\n71340625\n018632547",
            "713406258\n7134!6258\n018632547",
            "7 1 3 4 0 6 2 5 8\n7 1 3 4 0 6 2 5\n0 1 8 6 3 2 5 4 7",
            "7 1 3 4 0 6 2 5 8\n7 1 3 4 0 6 2 5 80\n0 1 8 6 3 2 5 4 7",
            "7 1 3 4 0 6 2 5 8\n7 1 3 4 zero 6 2 5 8\n0 1 8 6 3 2 5 4 7",
            "7 1 3 4 0 6 2 5 8\n1 2 3\n0 1 8 6 3 2 5 4 7",
            "[[7,1,3],[4,0,6],[2,5,8]]\n[[7,1,3],[4,0,6],[2,5,8]\n[[0,1,8],[6,3,2],[5,4,7]]",
            "7 1 3\n4 0 6\n2 5 8\n\n1 2 3\n4 5\n6 7 0\n\n0 1 8\n6 3 2\n5 4 7",
            "7 1 3\n4 0 6\n2 5 8\n1 1 1\n4 5 6\n7 8 0\n0 1 8\n6 3 2\n5 4 7",
            "[[7,1,3,4,0,6,2,5,8],[1,1],[0,1,8,6,3,2,5,4,7]]",
        ],
        &[A, "!", B],
    );
    assert_all_read_as(&["713406258\nthe rest"], &[A, "!2: \"the rest\" is not a board"]);
}

#[test]
fn a_size_settles_flat_boards_and_checks_grids() {
    let sized = |text: &str, shape| read_from(text.as_bytes(), Some(size(shape)));
    assert_eq!(sized("4 1 2 5 0 3\n412503\n7 4 1 2 5 0 3\n4 1\n2 5\n0 3", "2x3"), ["4 1/2 5/0 3"; 4]);
    assert_eq!(sized("2\n0\n1\n\n2 0 1", "1x3"), ["2/0/1"; 2]);
    assert_eq!(sized("4 1 2/5 0 3", "2x3"), ["!1: this board is 3x2, not 2x3 (width comes first)"]);
}

/// Hands over a few bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// Pauses after each of its pieces.
struct Hesitant<'a> {
    piece: &'a [u8],
    later: std::vec::IntoIter<&'a [u8]>,
}

fn hesitant<'a, P: AsRef<[u8]> + ?Sized + 'a>(pieces: impl IntoIterator<Item = &'a P>) -> Hesitant<'a> {
    let mut pieces = pieces.into_iter().map(AsRef::as_ref).collect::<Vec<_>>();
    pieces.push(&[]);
    Hesitant { piece: pieces.remove(0), later: pieces.into_iter() }
}

impl Read for Hesitant<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.is_empty()
            && let Some(next) = self.later.next()
        {
            self.piece = next;
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.piece.read(buffer)
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn gb18030(text: &str) -> Vec<u8> {
    encoding_rs::GB18030.encode(text).0.into_owned()
}

#[test]
fn any_encoding_and_line_ending_in_pieces_of_any_length() {
    let chinese = Encoding::from_label("GB18030");
    assert!(chinese.is_some() && Encoding::from_label("klingon").is_none());
    for ending in ["\n", "\r\n", "\r"] {
        let text =
            ["起点", "【７，１，３】", "【4，空，6】", "【2、5、8】", "", "目标：0\u{3000}1 8；6 3 2；5 4 7", "1 1"]
                .join(ending);
        let marked = format!("\u{FEFF}{text}");
        for (bytes, encoding) in [
            (text.clone().into_bytes(), None),
            (marked.clone().into_bytes(), None),
            (utf16(&marked, u16::to_le_bytes), None),
            (utf16(&marked, u16::to_be_bytes), None),
            (utf16(&text, u16::to_le_bytes), Encoding::from_label("utf-16le")),
            (gb18030(&text), chinese),
            // A byte-order mark overrides the name.
            (marked.clone().into_bytes(), chinese),
            (utf16(&marked, u16::to_le_bytes), chinese),
        ] {
            for step in [1, 2, 3, 1000] {
                let found = described(Reader::with_encoding(Trickle(&bytes, step), encoding));
                assert!(found.len() == 2 && found[0] == format!("{A}>{B}") && found[1].starts_with("!7:"), "{found:?}");
                let mut paused = described(Reader::with_encoding(hesitant(bytes.chunks(step)), encoding));
                paused.retain(|entry| entry != "pause");
                assert_eq!(paused, found);
                assert_eq!(read_text(hesitant(bytes.chunks(step)), encoding).unwrap(), text);
            }
        }
    }
    let latin = b"R\xE4tsel\n7 1 3\n4 0 6\n2 5 8\n\x1A".as_slice();
    assert_eq!(described(Reader::with_encoding(latin, Encoding::from_label("latin1"))), [A]);
}

#[test]
fn bytes_that_are_not_valid_end_the_reading_at_their_line() {
    let refusal = |line: usize| format!("!{line}: {}", Fault::NotDecodable);
    for (text, others, line) in [
        ("初始状态\n713406258\n目标状态\n018632547\n", 0, 1),
        ("Start:\n713406258\n目标状态\n018632547\n", 0, 3),
        ("713406258 # 目标状态\n018632547\n", 0, 1),
        ("[[7,1,3],\r\n[4,空,6],\r\n[2,5,8]]\r\n", 0, 2),
        ("713406258\n\n# 目标状态\n018632547\n", 1, 3),
        ("start,goal,note\n713406258,018632547,\n713406258,018632547,目标状态\n", 1, 3),
        ("1 2 zz\n目标状态\n018632547\n", 1, 2),
    ] {
        let bytes = gb18030(text);
        let found = read_from(&bytes[..], None);
        assert_eq!(found[others..], [refusal(line)], "{text}");
        let error = read_text(&bytes[..], None).unwrap_err();
        assert!(matches!(error, ReadError::Parse(error) if error.line == line && error.fault == Fault::NotDecodable));
    }
    let chinese = Encoding::from_label("gb18030");
    for bytes in [b"713406258\n# \xFF\n018632547\n".as_slice(), b"713406258\n# \xC4"] {
        assert_eq!(described(Reader::with_encoding(bytes, chinese)), [A, &refusal(2)]);
        assert_eq!(described(Reader::with_encoding(hesitant([bytes]), chinese)).last(), Some(&refusal(2)));
        assert!(read_text(bytes, chinese).is_err());
    }
    assert_eq!(read("713406258\n\u{FFFD}\n018632547"), [A, &refusal(2)]);
    assert!(read_from(&utf16("713406258", u16::to_le_bytes)[..], None)[0].starts_with("!1: this is not text"));
}

#[test]
fn a_long_line_is_never_cut_inside_a_character() {
    assert_eq!(read(&format!("#{}\n713406258", "长".repeat(50_000))), [A]);
}

#[test]
fn a_quoted_cell_stays_one_cell() {
    let pair = format!("{A}>{B}");
    for note in ["two\nlines", "a, b", "say \"\"hi,\n\"\" twice", "odd (1,\n\n# so\n123456780\n", "\n"] {
        let text = format!("id,note,start,goal\n1,\"{note}\",713406258,018632547\n2,plain,{C},{B}\n");
        assert_all_read_as(&[&text, &text.replace('\n', "\r\n")], &[&pair, &format!("{C}>{B}")]);
    }
    assert_all_read_as(
        &[
            "start,goal\n\"7 1 3\n4 0 6\n2 5 8\",\"0,1,8\n6,3,2\n5,4,7\"\n",
            "start, goal\n\"7,1,3,4,0,6,2,5,8\", \"0,1,8,6,3,2,5,4,7\"",
            "start,goal\n[7,1,3,4,0,6,2,5,8],[\"018\",\"632\",\"547\"]",
            "note\tstart\tgoal\n\"two\nlines\"\t713406258\t018632547",
            "note,start,goal\n5\" wide,713406258,018632547",
        ],
        &[&pair],
    );
    assert_all_read_as(
        &["note,board\n\"open,713406258\nplain,018632547\n", "note,board\n\"open,713406258\n\"shut\",018632547\n"],
        &["!2: a closing \" is missing"],
    );
    assert_all_read_as(&["\"A title\n713406258\n018632547"], &[A, B]);
}

#[test]
fn a_whole_board_is_handed_over_when_the_source_pauses() {
    let pieces = [
        "713406258\n",
        "0 1 8 6 3 2 5 4 7\n",
        "1 2 3\n",
        "4 5 6\n",
        "7 8 0\n",
        "Start: 713406258\n",
        "Goal: 018632547\n",
    ];
    let pair = format!("{A}>{B}");
    assert_eq!(
        read_from(hesitant(pieces), None),
        [A, "pause", B, "pause", "pause", "pause", C, "pause", "pause", &pair, "pause"]
    );
}

/// Up to its first error, a text with pauses in it reads as it does without, but for a board that was answered too soon.
#[test]
fn a_pause_can_cause_an_error_but_no_other_reading() {
    for text in [
        "713406258\ngoal: 018632547\n123456780\ngoal: 713406258\n",
        "0 1 2\n3 4 5\n6 7 8\n9 10 11\n713406258\n",
        "Goal: 018632547\n713406258\n7 1 3\n4 0 6\n2 5 8\n\n# goal\n123456780\n",
        "2\n# 3 3\n713\n4 6\n258\nEND\nFixed: 7\n018 632 547 # 1\nEND\n",
        "start,goal\n713406258,018632547\n[[7,1,3],\n[4,0,6],\n[2,5,8]]\n",
    ] {
        for cut in 1..text.len() {
            let mut found = read_from(hesitant([&text[..cut], &text[cut..]]), None);
            found.retain(|entry| entry != "pause");
            let mut expected = read(text);
            if let Some(late) = found.iter().position(|entry| entry.contains("during a pause")) {
                found.drain(late - 1..=late);
                expected.remove(late - 1);
            }
            assert_eq!(found, expected, "{text:?} at {cut}");
        }
    }
    let late = read_from(hesitant(["713406258\n", "goal: 018632547\n"]), None);
    assert!(late[0] == A && late.iter().any(|entry| entry.starts_with("!1: the board here was answered")), "{late:?}");
}

/// Two spaces in front keep a line off the shortcut.
#[test]
fn the_shortcut_agrees_with_the_full_rules() {
    let mut random = random(1);
    for _ in 0..10_000 {
        let size = Size::new(random.random_range(2..5), random.random_range(2..5)).unwrap();
        let mut line = shuffled(size, &mut random).to_string();
        if random.random_bool(0.3) {
            line.retain(|character| character.is_ascii_digit());
        }
        if random.random_bool(0.5) {
            let at = random.random_range(0..line.len());
            line.replace_range(at..=at, [".", "0", "9", " ", "/", "", "00", "x"][random.random_range(0..8)]);
        }
        assert_eq!(line.parse::<Board>().ok(), format!("  {line}").parse().ok(), "{line}");
    }
}

/// Where text comes a byte at a time, no whole line is at hand to be taken straight from the buffer.
#[test]
fn lines_taken_from_the_buffer_read_as_others_do() {
    let mut random = random(2);
    let lines = [
        "7134.6258",
        "1 2/3 0",
        "1 2 3/4 5 0",
        "",
        "Goal:",
        "# goal",
        "3",
        "2x3",
        "1 2 3",
        "[1,2,",
        "id,start",
        "# 4 0",
        "END",
    ];
    for _ in 0..2000 {
        let ending = ["\n", "\r\n", "\r"][random.random_range(0..3)];
        let chosen = [0; 6].map(|_| lines[random.random_range(0..lines.len())]);
        let text: String = chosen.iter().flat_map(|line| [line, ending]).collect();
        assert_eq!(read(&text), read_from(Trickle(text.as_bytes(), 1), None), "{text:?}");
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    assert_eq!(read_from(io::repeat(b'1'), None), ["!1: a line may be at most 64 MiB long"]);
    assert_eq!(read(&"1 ".repeat(4_000_003)), ["!1: a board may have at most 4000000 cells"]);
}

#[test]
fn a_long_faulty_run_is_one_error() {
    let spaced: Vec<String> = (1..50_000).map(|row| format!("{} {}\n", 2 * row + 7, 2 * row + 8)).collect();
    assert_all_read_as(&[&spaced.join("\n"), &format!("[1,{}", "\n".repeat(200_000))], &["!1:"]);
}

fn written(board: &Board, style: usize) -> String {
    let rows = |between: &str| {
        board
            .tiles()
            .chunks(board.size().width())
            .map(|row| row.iter().map(u32::to_string).collect::<Vec<_>>().join(between))
            .collect::<Vec<_>>()
    };
    match style {
        0 => board.to_string(),
        1 => format!("[[{}]]", rows(", ").join("],\n [")),
        2 => format!("{}\n", rows(" ").join("\n")),
        3 => format!("Board:\n{}", rows(",").join("\r\n")),
        _ => format!("{}\n{}", board.size(), rows("\t").join("\n")),
    }
}

#[test]
fn boards_of_any_size_read_back_in_any_company() {
    let mut random = random(1);
    for _ in 0..3000 {
        let mut boards = Vec::new();
        let mut text = String::new();
        for _ in 0..3 {
            let style = random.random_range(0..5);
            let least = if style == 0 { 1 } else { 2 };
            let Ok(size) = Size::new(random.random_range(least..12), random.random_range(least..12)) else { continue };
            let board = if random.random_bool(0.2) {
                jiugong::Goal::BlankFirst.board(size)
            } else {
                shuffled(size, &mut random)
            };
            text = text + &written(&board, style) + "\n\n";
            boards.push(board.to_string());
        }
        assert_eq!(read(&text), boards, "{text}");
    }
    let large = shuffled(size("1000x1000"), &mut random);
    assert!((0..5).all(|style| board(&written(&large, style)) == large));
}
