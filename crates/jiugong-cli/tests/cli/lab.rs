use std::fmt::Write;

use serde_json::json;

use crate::program::*;

#[test]
fn solve_runs_a_textbook_method() {
    run(&["solve", "7134.6258", "--algorithm", "bfs"])
        .says(0, &["Method: bfs", "Length: 14, proven shortest", "stored at most"]);
    run(&["solve", "8672543.1", "--algorithm", "greedy"]).says(0, &["not proven shortest"]);
    run(&["solve", FIFTEEN, "--algorithm", "bfs", "--memory", "20M"]).complains(3, "raise --memory, or try");
    run(&["solve", FIFTEEN, "--weight", "2", "--optimal"]).complains(2, "cannot give");
    run(&["solve", FIFTEEN, "--algorithm", "bfs", "--heuristic", "manhattan"]).complains(2, "uses no heuristic");
}

#[test]
fn an_unsolvable_pair_is_worked_through() {
    let swapped = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";
    run(&["solve", swapped])
        .says(1, &["the blank is in row 4", "It is odd (1 + 4 = 5) for the start and even (0 + 4 = 4) for the goal."]);
    run(&["solve", "21345678.", "--lang", "zh"]).says(1, &["逆序数 1+0+0+0+0+0+0+0 = 1"]);
}

#[test]
fn compare_gives_a_row_a_method() {
    let rows = run(&["compare", "7134.6258", "--node-limit", "2000", "--format", "json"]).records();
    assert_eq!(rows.len(), 24);
    assert_eq!((&rows[0]["status"], &rows[0]["expanded"]), (&json!("limit"), &json!(2000)));
    assert_eq!((&rows[1]["status"], &rows[1]["length"]), (&json!("optimal"), &json!(14)));
    let factor = rows[1]["branching_factor"].as_f64().unwrap();
    assert!(
        ((1..=14).map(|depth| factor.powi(depth)).sum::<f64>() / rows[1]["generated"].as_f64().unwrap() - 1.0).abs()
            < 0.01
    );

    let table = |format| {
        feed(
            &["compare", "--algorithm", "astar", "--heuristic", "manhattan", "--node-limit", "99", "--format", format],
            "1234.6758\n1234567.8\n",
        )
    };
    table("csv").says(0, &["algorithm,heuristic,length,proven,", "\nastar,manhattan,1.5,yes,"]);
    table("markdown").says(0, &["| algorithm | heuristic | length |", "| --------- | --------- | -----: |"]);
    run(&["compare", "21345678."]).complains(1, "Unsolvable");
}

#[test]
fn trace_shows_the_lists() {
    let trace = |more: &[&str]| run(&[&["trace", "1234.6758"], more].concat());
    trace(&[]).says(
        0,
        &[
            "Step 1: expand #0 (g=0 h=2 f=2)",
            "Open (4): #1(f=2) #4(f=4) #3(f=4) #2(f=4)",
            "Closed (2): #0 #1",
            "The goal is #6",
        ],
    );
    trace(&["--steps", "1", "--lang", "zh"]).says(0, &["OPEN 表（4）", "其后还有 1 步"]);
    trace(&["--format", "dot"]).says(0, &["digraph search {", "n1 -> n6 [label=\" R\", color="]);
    let record = trace(&["--format", "json"]).records().remove(0);
    assert_eq!(
        (&record["solution"], &record["steps"][0]["open"], &record["result"]["length"]),
        (&json!([0, 1, 6]), &json!([1, 4, 3, 2]), &json!(2))
    );
}

#[test]
fn census_counts() {
    assert_eq!(
        run(&["census", "--size", "2x2", "--format", "json"]).records()[0]["counts"],
        json!([1, 2, 2, 2, 2, 2, 1])
    );
    run(&["census", "--size", "3x3"])
        .says(0, &["181440 boards", "21.972", "at 31 moves (2 in all)", "8 6 7/2 5 4/3 0 1", "####"]);
    run(&["census", "--size", "4x4"]).complains(2, "the most is 12 cells");
}

#[test]
fn a_student_audits_a_file_of_values() {
    let scratch = Scratch::new();
    // Misplaced tiles, with the blank counted by mistake.
    let mut values = "board,value\n".to_owned();
    for line in scratch.run(&["audit", "--size", "3x2", "--list"]).out.lines() {
        let misplaced =
            line.split(' ').zip(["1", "2", "3", "4", "5", "0"]).filter(|(tile, wanted)| tile != wanted).count();
        writeln!(values, "{line},{misplaced}").unwrap();
    }
    let audit = |values: &str| scratch.feed(&["audit", "--size", "3x2", "--values", "-"], values);
    audit(&values).says(0, &["on 360 boards", "Admissible: no", "gets 2, but needs 1 moves", "Consistent: no"]);
    audit("[1, 2, 3, 4, 0, 5] 0.5\n").says(0, &["359 boards have no value", "Admissible: yes"]);
    audit("123450 0\n123455 1\n").complains(2, "line 2: before the value, tile 5 appears twice");
    audit("213450 0\n").complains(2, "no board that can reach");
}
