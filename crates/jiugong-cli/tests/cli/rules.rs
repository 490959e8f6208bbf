//! Costs, other neighbours, several goals, letters, and the order of a textbook search.

use serde_json::{Value, json};

use crate::program::*;

fn record(arguments: &[&str]) -> Value {
    let ran = run(&[arguments, &["--format", "json"]].concat());
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
}

#[test]
fn optimal_means_cheapest() {
    let flags = ["7134.6258", "--cost", "tile,4=30"];
    let cheapest = record(&[&["solve"], &flags[..]].concat());
    assert_eq!((&cheapest["status"], &cheapest["lower_bound"]), (&json!("optimal"), &cheapest["cost"]));
    let uniform = record(&[&["solve", "--heuristic", "zero"], &flags[..]].concat());
    assert_eq!((&uniform["status"], &uniform["cost"]), (&json!("optimal"), &cheapest["cost"]));
    let checked = record(&[&["check"], &flags[..], &[cheapest["moves"].as_str().unwrap()]].concat());
    assert_eq!((&checked["cost"], &checked["shortest"]), (&cheapest["cost"], &cheapest["cost"]));
    run(&[&["solve", "--format", "cost"], &flags[..]].concat()).says(0, &[&cheapest["cost"].to_string()]);
    run(&[&["solve", "--format", "csv"], &flags[..]].concat()).says(0, &["error,cost\n"]);
    run(&[&["hint"], &flags[..]].concat()).says(0, &["proven cheapest"]);
    run(&[&["compare", "--algorithm", "astar"], &flags[..]].concat()).says(0, &["length  cost"]);
}

#[test]
fn a_method_that_the_rules_weaken_says_so() {
    let ran = run(&["solve", "7134.6258", "--cost", "tile", "--algorithm", "bfs"]);
    assert!(ran.err.contains("ignores costs") && ran.out.contains("not proven cheapest"), "{ran:?}");
    assert!(run(&["estimate", "7134.6258", "--wrap", "--heuristic", "euclidean"]).err.contains("may be too high"));
    run(&["solve", "7134.6258", "--wrap", "--heuristic", "linear-conflict", "--optimal"])
        .complains(2, "may be too high");
    run(&["trace", "412/7=3/806", "--heuristic", "linear-conflict"]).complains(2, "has no meaning");
    let compared = run(&["compare", "412/7=3/806", "--algorithm", "astar"]);
    assert!(compared.out.contains("manhattan") && !compared.out.contains("linear-conflict"), "{compared:?}");
    assert_eq!(
        record(&["audit", "--size", "3x2", "--diagonal", "--heuristic", "euclidean"])["admissible"],
        json!(false)
    );
    assert_eq!(record(&["audit", "--size", "3x2", "--diagonal", "--cost", "tile"])["consistent"], json!(true));
}

#[test]
fn moves_are_letters_where_letters_can_say_them() {
    let wrapped = record(&["solve", "123/456/087", "--wrap"]);
    assert_eq!((&wrapped["moves"], &wrapped["slides"]), (&json!("L"), &json!([[8, 6]])));
    run(&["check", "123/456/087", "L", "--wrap"]).says(0, &["Solved."]);
    run(&["check", "123/456/087", "L"]).says(1, &["move 1 (L) is illegal"]);
    let diagonal = record(&["solve", "123/406/785", "--diagonal"]);
    assert_eq!((&diagonal["moves"], &diagonal["slides"]), (&Value::Null, &json!([[8, 4]])));
    for moves in ["8>4", "5", "[[8,4]]"] {
        run(&["check", "123/406/785", moves, "--diagonal"]).says(0, &["Solved."]);
    }
    run(&["hint", "023/456/781", "--link", "0-8"]).says(0, &["1 to cell 0 (8>0)"]);
}

#[test]
fn the_record_has_the_goal_that_was_reached() {
    let solved = record(&["solve", "1.2345678", "--goal", "standard", "--goal", "blank-first"]);
    assert_eq!((&solved["goal"][0], &solved["length"]), (&json!(0), &json!(1)));
    run(&["solve", "21345678.", "--goal", "standard", "--goal", "blank-first"]).says(1, &["no goal can be reached"]);
    run(&["solve", "1.2345678", "--goal", "standard", "--goal", "snail", "--all"]).complains(2, "one goal");
}

#[test]
fn letters_come_back_as_themselves() {
    let scratch = Scratch::new();
    let svg = scratch.path("steps.svg").display().to_string();
    let gif = scratch.path("steps.gif").display().to_string();
    let arguments =
        ["solve", "春眠不/空晓处", "--goal", "春眠不/晓处空", "--notation", "numbers", "--svg", &svg, "--gif", &gif];
    run(&arguments).says(0, &["  春 眠 不\n   . 晓 处", ": 晓 处\n"]);
    assert!(std::fs::read_to_string(&svg).unwrap().contains(">晓</text>"));
    assert!(std::fs::read(&gif).unwrap().starts_with(b"GIF"));
    let solved = record(&["solve", "b a/_ c", "--goal", "b a/c _"]);
    assert_eq!((&solved["names"], &solved["start"]), (&json!(["a", "b", "c"]), &json!([2, 1, 0, 3])));
    run(&["solve", &solved.to_string(), "--format", "csv"]).says(0, &["b a/0 c,b a/c 0"]);
    run(&["trace", "b a/_ c", "--goal", "b a/c _"]).says(0, &["R: b a/c 0"]);
    run(&["solve", "GRR/GGR/B_B"]).complains(2, "move one by one");
    run(&["solve", "board.csv"]).complains(2, "no such file");
}

#[test]
fn the_order_and_the_ties_are_the_users() {
    let children = |flags: &[&str]| {
        let trace = record(&[&["trace", "7134.6258", "--steps", "2"], flags].concat());
        let moves = (1..5).map(|node| trace["nodes"][node]["move"].as_str().unwrap().to_owned());
        (moves.collect::<String>(), trace["steps"][1]["node"].as_u64().unwrap())
    };
    assert_eq!(children(&["--heuristic", "zero"]), ("DLRU".to_owned(), 4));
    assert_eq!(children(&["--heuristic", "zero", "--order", "UDLR", "--ties", "oldest"]), ("UDLR".to_owned(), 1));
    run(&["solve", "7134.6258", "--order", "UUDL"]).complains(2, "each once");
    run(&["solve", "7134.6258", "--algorithm", "bfs", "--ties", "oldest"]).complains(2, "--ties");
}
