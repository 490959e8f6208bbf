//! The tables and figures of a lab report.

use serde_json::{Value, json};

use crate::program::*;

fn column(ran: &Ran, field: &str) -> Value {
    ran.records().iter().map(|record| record[field].clone()).collect()
}

/// Every 3x2 board with its true distance.
fn with_perfect_values() -> Scratch {
    let (scratch, boards) = (Scratch::new(), run(&["audit", "--size", "3x2", "--list"]).out);
    let lengths = feed(&["solve", "--size", "3x2", "--format", "length"], &boards).out;
    scratch.write(
        "mine.txt",
        boards.lines().zip(lengths.lines()).flat_map(|it| [it.0, " ", it.1, "\n"]).collect::<String>(),
    );
    scratch
}

#[test]
fn a_file_of_values_is_run_as_a_heuristic() {
    let (scratch, board) = (with_perfect_values(), "4 5 0/1 2 3");
    let with = |command, flags: &[&str]| {
        scratch.run(&[&[command, board, "--values", "mine.txt", "--format", "json"], flags].concat())
    };
    let solved = &with("solve", &[]).records()[0];
    assert_eq!((&solved["length"], &solved["expanded"], &solved["status"]), (&json!(21), &json!(21), &json!("solved")));
    assert_eq!(with("trace", &[]).records()[0]["nodes"][0]["h"], 21);
    assert_eq!(column(&with("estimate", &[]), "value")[0].as_f64(), Some(21.0));
    let rows = with("compare", &["--algorithm", "astar", "--heuristic", "manhattan"]);
    assert_eq!(column(&rows, "heuristic"), json!(["manhattan", "mine.txt"]));

    scratch.write("mine.txt", format!("{board} 3\n"));
    with("solve", &[]).complains(2, "mine.txt");
}

#[test]
fn a_sum_of_heuristics_is_estimated_and_ids_come_back() {
    let boards = "7. 1234.6758\n{\"id\":\"=two\",\"start\":\"7134.6258\"}\n";
    let ran = feed(&["estimate", "--heuristic", "manhattan+0.5*misplaced", "--format", "json"], boards);
    let values: Vec<_> = ran.records().iter().map(|record| record["value"].as_f64()).collect();
    assert_eq!((values, column(&ran, "id")), (vec![Some(3.0), Some(10.5)], json!(["7", "=two"])));
    assert_eq!(column(&feed(&["solve", "--format", "json"], boards), "id"), json!(["7", "=two"]));
    feed(&["solve", "--format", "csv"], boards).says(0, &[",id\n", ",7\n", ",'=two\n"]);
    run(&["estimate", "1234.6758", "--heuristic", "manhattan+"]).complains(2, "or a sum such as");
}

#[test]
fn csv_keeps_an_id_that_comes_after_many_boards_without_one() {
    let boards = "1234.6758\n".repeat(300) + "{\"id\":\"late\",\"start\":\"7134.6258\"}\n";
    feed(&["solve", "--format", "csv"], &boards).says(0, &[",id\n", ",late\n"]);
}

#[test]
fn compare_groups_boards_by_their_true_distance() {
    let flags = ["compare", "--by-distance", "--algorithm", "astar", "--heuristic", "manhattan", "--format", "json"];
    let given = feed(&flags, "7134.6258\n1234.6758\n12.453786\n");
    assert_eq!((column(&given, "distance"), column(&given, "boards")), (json!([2, 14]), json!([2, 1])));

    let scratch = Scratch::new();
    let draw = |seed| {
        scratch
            .run(&[&flags[..], &["--distance", "12,20", "--count", "5", "--seed", seed, "--svg", "chart.svg"]].concat())
    };
    assert_eq!(column(&draw("1"), "generated"), column(&draw("1"), "generated"));
    assert_ne!(column(&draw("1"), "generated"), column(&draw("2"), "generated"));
    let chart = std::fs::read_to_string(scratch.path("chart.svg")).unwrap();
    assert!(chart.contains("log scale") && chart.contains("A* (Manhattan distance)"), "{chart}");
}

#[test]
fn a_trace_is_a_table_and_a_tree() {
    let trace =
        |format| run(&["trace", "283164705", "--goal", "snail", "--heuristic", "misplaced", "--format", format]);
    trace("markdown").says(0, &["| step | node |", "| #3(f=4) #2(f=6) #1(f=6) ", "| #0 #3 #6 #7 #9 |"]);
    assert_eq!(trace("csv").out.lines().count(), 8);
    assert_eq!(trace("svg").out.matches(" f=").count(), 12);
}

#[test]
fn the_table_of_a_longer_search_counts_the_steps_left_out_and_ends_at_the_goal() {
    let table = run(&["trace", "283164705", "--goal", "snail", "--steps", "2", "--format", "csv"]).out;
    let ending: Vec<&str> = table.lines().skip(4).collect();
    assert_eq!(ending, [",,,,,,3 more steps are not shown,,", "6,#9,1 2 3/8 0 4/7 6 5,5,0,5,the goal,,"]);
}

#[test]
fn a_depth_limit_is_named_when_it_is_met() {
    let search = |limit| run(&["solve", "283164705", "--goal", "snail", "--algorithm", "dfs", "--depth-limit", limit]);
    search("5").says(0, &["Length: 5"]);
    search("4").says(3, &["depth limit was reached", "no fewer than 5"]);
}

#[test]
fn within_holds_its_promise() {
    let found = &run(&["solve", FIFTEEN, "--within", "1.25", "--format", "json"]).records()[0];
    let [length, bound] = ["length", "lower_bound"].map(|field| found[field].as_u64().unwrap());
    assert!(bound <= 52 && 4 * length <= 5 * bound, "{found}");
    run(&["solve", FIFTEEN, "--within", "0.5"]).complains(2, "from 1 to");
}

#[test]
fn large_boards_are_audited_on_a_sample() {
    let audit =
        |heuristic| run(&["audit", "--size", "4x3", "--sample", "5", "--heuristic", heuristic, "--format", "json"]);
    for (heuristic, is_admissible) in [("gaschnig", true), ("nilsson", false)] {
        let found = &audit(heuristic).records()[0];
        assert_eq!((&found["sampled"], &found["admissible"]), (&json!(true), &json!(is_admissible)));
    }
}
