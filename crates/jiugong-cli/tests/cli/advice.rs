//! `hint`, `review`, and `solve` with `--all`, `--metric` and boards past proof.

use serde_json::json;

use crate::program::*;

fn scrambled(size: &str) -> String {
    run(&["scramble", "--size", size, "--seed", "1"]).out.trim().to_owned()
}

#[test]
fn a_hint_names_the_tile_and_every_best_move() {
    run(&["hint", "1234.6758"]).says(0, &["Next: slide 5 up (blank D)", "Moves remaining: 2, exact"]);
    run(&["hint", "0 3/2 1", "--lang", "zh"]).says(0, &["下一步：2 向上", "同样好的走法：3 向左"]);
    let hint = &run(&["hint", "0 3/2 1", "--plan", "DRULDR", "--format", "json"]).records()[0];
    let fields = ["plan", "remaining", "exact", "best", "best_tiles"].map(|field| hint[field].clone());
    assert_eq!(fields, [json!("DRULDR"), json!(6), json!(true), json!(["D", "R"]), json!([2, 3])]);
    run(&["hint", "12345678."]).says(0, &["solved"]);
    run(&["hint", "21345678."]).says(1, &["Unsolvable"]);
    run(&["hint", "1234.6758", "--plan", "DL"]).complains(2, "--plan: the plan does not end at the goal");
    run(&["hint", "1234.6758", "--plan", "DD"]).complains(2, "--plan: move 2 takes the blank off the board");
}

#[test]
fn a_large_board_gets_a_labelled_solution() {
    let board = scrambled("12x7");
    let ran = run(&["solve", &board, "--time-limit", "0", "--format", "json"]);
    let record = &ran.records()[0];
    assert_eq!((ran.code, &record["status"]), (0, &json!("solved")));
    let moves = record["moves"].as_str().unwrap();
    run(&["check", &board, moves, "--time-limit", "0"]).says(0, &["Solved."]);
    let hint = &run(&["hint", &board, "--plan", moves, "--time-limit", "0", "--format", "json"]).records()[0];
    assert_eq!((&hint["plan"], &hint["exact"], &hint["best"]), (&record["moves"], &json!(false), &json!([moves[..1]])));
    run(&["solve", &board, "--optimal", "--time-limit", "0.05"])
        .says(3, &["Stopped: the time limit", "not proven shortest", "Moves ("]);
}

#[test]
fn a_hard_5x5_without_tables_is_answered_and_suggests_them() {
    run(&["solve", &scrambled("5x5"), "--format", "length"]).complains(0, "tables build --size 5x5");
}

#[test]
fn all_solutions_in_each_format_and_under_a_cap() {
    let all = |more: &[&str]| run(&[&["solve", "0 3/2 1", "1 2/3 0", "2 1/3 0", "--all"], more].concat());
    assert_eq!(all(&["--format", "moves"]).result(), (1, "DRULDR\nRDLURD\n\n\nunsolvable\n"));
    assert_eq!(all(&["--format", "length"]).result(), (1, "6\n0\n-1\n"));
    assert_eq!(all(&["--format", "csv"]).out.lines().count(), 5);
    all(&[]).says(1, &["DRULDR\nRDLURD\nSolutions: 2"]);
    let stopped = run(&["solve", FIFTEEN, "--all", "--node-limit", "10", "--format", "json"]);
    assert_eq!((stopped.code, &stopped.records()[0]["complete"]), (3, &json!(false)));
    let capped = all(&["--format", "json", "--max-solutions", "1"]);
    capped.complains(1, "--max-solutions");
    let fields = |index: usize| ["solutions", "complete"].map(|field| capped.records()[index][field].clone());
    assert_eq!([fields(0), fields(1)], [[json!(["DRULDR"]), json!(false)], [json!([""]), json!(true)]]);
}

#[test]
fn the_multi_tile_metric_counts_slides() {
    let record = &run(&["solve", "123456.78", "--metric", "mtm", "--format", "json"]).records()[0];
    assert_eq!((&record["length"], &record["moves"], &record["status"]), (&json!(1), &json!("RR"), &json!("optimal")));
    run(&["solve", "123456.78", "--metric", "mtm", "--algorithm", "bfs"]).complains(2, "single-tile moves");
}

#[test]
fn a_review_infers_the_scramble_and_the_notation() {
    let record = &run(&["review", "--moves", "DUL2", "--format", "json"]).records()[0];
    assert_eq!((&record["start"], &record["played"]), (&json!([1, 2, 3, 4, 5, 6, 0, 7, 8]), &json!("UDRR")));
    assert_eq!(
        (&record["lost"], &record["mistakes"][0]["move"], &record["mistakes"][0]["better"]),
        (&json!(2), &json!(1), &json!("R"))
    );
    run(&["review", "123456.78", "--moves", "DUL2"])
        .says(0, &["4 down (D)", "7 left (L)", "Moves lost: 2; mistakes: 1"]);
    run(&["review", "--moves", "LU", "--goal", "snail"]).says(0, &["1 2 3\n  8 . 4", "Moves lost: 0"]);
    run(&["review", "--moves", "DUL2", "--format", "csv"]).says(0, &[",D,4,L,7,"]);
    run(&["review", "123456.78", "--moves", "R' R'"]).complains(2, "prime");
    run(&["review", "123456.78", "--moves", "['R', 'R']"]).says(0, &["Moves lost: 0"]);
    run(&["review", "123456.78", "--moves", "U"]).says(1, &["do not reach the goal; 3 more would"]);
    run(&["review", "123456.78", "--moves", "UL"]).complains(2, "move 2 takes the blank off the board");

    let ran = feed(&["review", "--moves", "-", "--size", "3x3", "--format", "csv"], "UDRR\nRRR\n\nLRRR\nUDR\n");
    ran.complains(2, "--moves, line 2: these moves cannot end at the 3x3 goal");
    assert_eq!(
        ran.out.lines().skip(1).collect::<Vec<_>>(),
        ["1,1,1 2 3/4 5 6/0 7 8,U,4,R,7,2,2", "2,1,1 2 3/4 5 6/7 0 8,U,5,R,8,1,2"]
    );
}
