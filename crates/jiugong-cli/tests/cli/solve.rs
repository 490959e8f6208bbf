use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::program::*;

#[test]
fn the_exercise_prints_only_the_number_and_writes_nothing() {
    let scratch = Scratch::new();
    for (input, output) in [
        ("12345678.\n123.46758\n", "3\n"),
        ("13524678.\r\n46758123.", "22\n"),
        ("12345678.\n12345678.\n", "0\n"),
        ("12345678.\n21345678.\n", "-1\n"),
        ("8672543.1\n12345678.\n", "31\n"),
    ] {
        let ran = scratch.feed(&[], input);
        assert_eq!((ran.result(), ran.err.as_str()), ((0, output), ""));
    }
    assert!(!scratch.path("cache").exists());
    scratch.feed(&[], "12345678.\n").complains(2, "the goal is missing");
    scratch.feed(&[], "12345678.\n12345677.\n").complains(2, "line 2: tile 7 appears twice; 8 is missing");
}

#[test]
fn text_shows_start_goal_length_proof_and_moves() {
    run(&["solve", "1234.6758"]).says(
        0,
        &[
            "Start:\n  1 2 3\n  4 . 6\n  7 5 8\nGoal (standard):\n  1 2 3\n",
            "Length: 2, proven shortest",
            "Moves (direction of the blank): DR",
        ],
    );
    run(&["solve", "1234.6758", "--notation", "tile"]).says(0, &["Moves (direction of the tile): UL"]);
    run(&["solve", "1234.6758", "--lang", "zh"]).says(0, &["步数：2，已证明最短"]);
    run(&["solve", "134802765"]).says(
        1,
        &["Unsolvable: start and goal differ in parity", "1 3 4 8 2 7 6 5 has 0+1+1+4+0+2+1+0 = 9", "--goal snail"],
    );
}

#[test]
fn every_format_keeps_a_line_a_case() {
    let batch = "1234.6758\n1234.6757\n21345678.\n";
    assert_eq!(feed(&["solve", "--format", "length"], batch).result(), (2, "2\ninvalid\n-1\n"));
    assert_eq!(
        feed(&["solve", "--format", "moves", "--notation", "numbers"], batch).result(),
        (2, "5 8\ninvalid\nunsolvable\n")
    );
    let ran = feed(&["solve", "--format", "json"], batch);
    ran.complains(2, "standard input, line 2: tile 7 appears twice; 8 is missing");
    let records = ran.records();
    for (field, value) in [
        ("size", json!("3x3")),
        ("start", json!([1, 2, 3, 4, 0, 6, 7, 5, 8])),
        ("status", json!("optimal")),
        ("length", json!(2)),
        ("lower_bound", json!(2)),
        ("moves", json!("DR")),
        ("tiles", json!([5, 8])),
    ] {
        assert_eq!(records[0][field], value);
    }
    assert_eq!(records[0]["iterations"][0]["expanded"], records[0]["expanded"]);
    assert_eq!((&records[1]["status"], &records[2]["status"]), (&json!("invalid"), &json!("unsolvable")));
    let csv = feed(&["solve", "--format", "csv"], batch).out;
    let rows: Vec<csv::StringRecord> = csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.iter().map(|row| &row[3]).collect::<Vec<_>>(), ["optimal", "invalid", "unsolvable"]);
}

#[test]
fn a_file_name_stays_text_in_csv() {
    run(&["solve", "=SUM(1).txt", "--format", "csv"]).says(2, &[",'=SUM(1).txt: there is no such file"]);
}

#[test]
fn inputs_are_boards_files_or_standard_input() {
    let scratch = Scratch::new();
    scratch.write("start.txt", "3\n1 3 5\n2 4 6\n7 8 0\n");
    scratch.write("goal.txt", "Goal:\n46758123.\n");
    let lengths =
        |arguments: &[&str]| scratch.feed(&[&["solve", "--format", "length"], arguments].concat(), "1234567.8");
    assert_eq!(lengths(&["start.txt", "--goal", "goal.txt"]).result(), (0, "22\n"));
    assert_eq!(lengths(&["start.txt", "goal.txt", "--pairs"]).result(), (0, "22\n"));
    assert_eq!(lengths(&["-18632547", "-", "[[4,1,2],[5,0,3]]"]).result(), (0, "16\n1\n5\n"));
    assert_eq!(lengths(&["1", "2", "3/4", "0", "5"]).result(), (0, "1\n"));
    lengths(&["start.txt", "-"]).complains(1, "add --pairs");
    lengths(&["strat.txt"]).complains(2, "strat.txt: there is no such file");
    lengths(&["boards"]).complains(2, "boards: there is no such file");
    lengths(&["."]).complains(2, "this is a folder");
    lengths(&["1234567.7"]).complains(2, "argument \"1234567.7\": tile 7 appears twice");
    lengths(&["start.txt", "--goal", "spiral"]).complains(2, "the named goals are");
    lengths(&["start.txt", "--goal", "1 2/3 0"])
        .complains(2, "start.txt, line 1: the board is 3x3, but the goal is 2x2");
    lengths(&["start.txt", "--pairs"]).complains(2, "no goal follows");
    scratch.run(&["solve"]).complains(2, "there is no board");
}

#[test]
fn what_is_printed_is_read_back() {
    for size in ["3x3", "2x4", "1x5", "6x1", "10x11"] {
        let scramble = ["scramble", "--size", size, "--seed", "1", "--count", "3", "--distance", "4"];
        for format in ["text", "json"] {
            let boards = run(&[scramble.as_slice(), &["--format", format]].concat()).out;
            let text = feed(&["solve"], &boards).out;
            let grids: Vec<&str> = text.lines().filter(|line| line.starts_with([' ', 'S', 'G'])).collect();
            for printed in [feed(&["solve", "--format", "json"], &boards).out, grids.join("\n"), boards] {
                assert_eq!(feed(&["solve", "--format", "length"], &printed).result(), (0, "4\n4\n4\n"), "{printed}");
            }
        }
    }
}

#[test]
fn a_difficulty_is_a_distance_that_suits_the_size() {
    for (size, distances) in [("2x2", [2, 4, 6]), ("3x3", [8, 16, 27]), ("4x4", [14, 29, 48]), ("9x9", [30, 60, 100])] {
        for (difficulty, distance) in ["easy", "medium", "hard"].into_iter().zip(distances) {
            let draw = |flag, value: &str| run(&["scramble", "--size", size, "--seed", "1", flag, value]).out;
            let board = draw("--difficulty", difficulty);
            assert!(!board.is_empty() && board == draw("--distance", &distance.to_string()), "{size} {difficulty}");
        }
    }
    assert_eq!(run(&["scramble", "--size", "1x3", "--difficulty", "hard"]).code, 0);
    run(&["scramble", "--size", "3x3", "--difficulty", "easy", "--distance", "3"]).complains(2, "not both");
}

#[test]
fn scramble_says_when_there_is_no_such_board() {
    run(&["scramble", "--size", "3x3", "--distance", "32"]).complains(2, "no board is more than 31 moves");
    run(&["scramble", "--size", "4x4", "--distance", "80", "--time-limit", "0.05"])
        .complains(3, "no board at that distance was found");
    run(&["scramble"]).complains(2, "give --size");
}

#[test]
fn a_limit_exits_3_with_the_bound() {
    let ran = run(&["solve", FIFTEEN, "--optimal", "--node-limit", "100", "--format", "json"]);
    let record = &ran.records()[0];
    assert_eq!(
        (ran.code, &record["status"], &record["limit"], &record["expanded"]),
        (3, &json!("limit"), &json!("nodes"), &json!(100))
    );
    assert!((36..=52).contains(&record["lower_bound"].as_u64().unwrap()));
    run(&["solve", FIFTEEN, "--tables", "large", "--memory", "64M"]).complains(3, "raise --memory");
    for (flag, value) in [
        ("--time-limit", "-1"),
        ("--time-limit", "nan"),
        ("--memory", "lots"),
        ("--threads", "0"),
        ("--size", "3"),
        ("--tables", "1-9"),
    ] {
        run(&["solve", FIFTEEN, flag, value]).complains(2, flag);
    }
}

#[test]
fn a_long_batch_keeps_its_order() {
    let boards = run(&["scramble", "--size", "3x3", "--count", "10000", "--seed", "1"]).out;
    let lengths = |threads| feed(&["solve", "--format", "length", "--threads", threads], &boards).out;
    assert_eq!(lengths("1").lines().count(), 10_000);
    assert_eq!(lengths("1"), lengths("3"));
}

#[cfg(unix)]
#[test]
fn each_answer_comes_before_the_next_board_is_sent() {
    let scratch = Scratch::new();
    let mut child = scratch.spawn(&["solve", "--format", "length"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, length) in [("1234.6758", "2"), ("1 2 3 4 5 6 7 0 8", "1"), ("1 2 3\n4 5 6\n0 7 8", "2")] {
        writeln!(child.stdin.as_mut().unwrap(), "{board}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), length);
    }
    assert_eq!(finish(child).code, 0);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let scratch = Scratch::new();
    let mut child = scratch.spawn(&["scramble", "--size", "4x4", "--count", "99999999999"]);
    drop(child.stdout.take());
    let ran = finish(child);
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
}

#[test]
fn an_answer_does_not_wait_for_a_later_board() {
    let scratch = Scratch::new();
    let many_easy = format!("{}\n", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n".repeat(9));
    let farthest = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n".repeat(2);
    for (boards, early) in [(format!("1234567.8\n{HARD}\n"), 1), (many_easy + &farthest, 9)] {
        scratch.write("boards", boards);
        let mut child = scratch.spawn(&[
            "solve",
            "boards",
            "--optimal",
            "--tables",
            "none",
            "--threads",
            "2",
            "--format",
            "length",
        ]);
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.take(early).map(Result::unwrap).collect::<Vec<_>>(), vec!["1"; early]);
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn the_bare_formats_count_what_is_not_proven() {
    for format in ["length", "moves"] {
        let ran = run(&["solve", "1234567.8", HARD, HARD, "--node-limit", "100", "--format", format]);
        assert_eq!((ran.code, ran.err.matches("not proven shortest: 2 of 3").count()), (0, 1), "{ran:?}");
        assert_eq!(run(&["solve", "1234567.8", "--format", format]).err, "");
    }
}
