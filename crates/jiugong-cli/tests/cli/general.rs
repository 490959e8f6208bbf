//! Walls, equal tiles, several blanks, partial goals, stages, and moves counted as slides.

use serde_json::{Value, json};

use crate::program::*;

const RING: &str = "4 1 2/7 = 3/8 0 6";
const TWO_BLANKS: &str = "1 0 2/0 3 4";

fn record(arguments: &[&str]) -> Value {
    run(&[arguments, &["--format", "json"]].concat()).records().remove(0)
}

fn total(stages: &Value, field: &str) -> Value {
    stages.as_array().unwrap().iter().map(|stage| stage[field].as_u64().unwrap()).sum::<u64>().into()
}

#[test]
fn marks_hold_for_the_start_and_the_goal() {
    let flags = ["--wall", "#", "--blank", "o", "--format", "length"];
    let ran = feed(&[&["solve", "--goal", "123/4#5/67o"], &flags[..]].concat(), "4 1 2\n6 # 3\n7 o 5\n");
    assert_eq!(ran.result(), (0, "7\n"));
    assert_eq!(run(&["solve", "-1 2 3/4 0 5", "--wall", "-1", "--format", "length"]).result(), (0, "1\n"));
    run(&["solve", "4 1 2/6 X 3/7 0 5"]).complains(2, "name it with --wall or --blank");
    run(&["solve", "1234.6758", "--wall", "x", "--blank", "x"]).complains(2, "--blank: ");
}

#[test]
fn a_line_that_may_be_a_rule_is_quoted_once() {
    let ran = feed(&["solve", "--format", "length"], &"Case 1\nFixed: 7\n1234.6758\n".repeat(3));
    assert_eq!((ran.result(), ran.err.lines().count()), ((0, "2\n2\n2\n"), 1));
    ran.complains(0, "line 2: \"Fixed: 7\" was skipped");
}

#[test]
fn a_batch_may_mix_all_kinds_and_its_records_read_back() {
    let boards =
        format!("1234.6758\n{RING}\n2 1 3/4 = 6/7 8 0\n{TWO_BLANKS}\n1 1/1 1\n7134.6258 -> 1 2 3/? ? ?/? ? ?\n");
    let lengths = ["solve", "--repeats", "--format", "length"];
    assert_eq!(feed(&lengths, &boards).result(), (2, "2\n7\n-1\n7\ninvalid\n8\n"));
    for format in ["json", "csv"] {
        let records = feed(&["solve", "--repeats", "--format", format], &boards.replace("1 1/1 1\n", "")).out;
        assert_eq!(feed(&lengths, &records).result(), (1, "2\n7\n-1\n7\n8\n"), "{records}");
    }
}

#[test]
fn only_one_blank_has_letters() {
    let (one, two) = (record(&["solve", RING]), record(&["solve", TWO_BLANKS, "--repeats"]));
    assert_eq!((&one["moves"], &one["slides"][0], &one["start"][4]), (&json!("LUURRDD"), &json!([6, 7]), &json!("=")));
    assert!(two["moves"].is_null());
    let pairs = run(&["solve", TWO_BLANKS, "--repeats", "--format", "moves"]).out;
    for moves in [pairs, two["slides"].to_string()] {
        run(&["check", TWO_BLANKS, &moves, "--repeats"]).says(0, &["This is a shortest solution."]);
        run(&["hint", TWO_BLANKS, "--plan", &moves, "--repeats"]).says(0, &["Moves remaining: 7, exact"]);
    }
    run(&["check", RING, &one["slides"].to_string()]).says(0, &["Solved."]);
    run(&["check", RING, "LRU"]).says(1, &["move 3 is illegal"]);
}

#[test]
fn what_takes_no_general_board_says_so() {
    run(&["solve", TWO_BLANKS]).complains(2, "--repeats");
    run(&["census", "--size", "3x2", "--goal", "fringe"]).complains(2, "only an ordinary board");
    for flags in [&["--checkpoint", "saved"][..], &["--tables", "small"]] {
        run(&[&["solve", RING], flags].concat()).complains(2, &format!("{} is for ordinary boards", flags[0]));
    }
    run(&["solve", "2 1 3/4 = 6/7 8 0", "--lang", "zh"]).says(1, &["只能绕圈移动"]);
}

#[test]
fn scrambles_for_a_general_goal_can_be_solved() {
    for goal in ["1 2 3/4 = 6/7 8 9/10 11 0", "1 1 1/2 2 2/0 ? 0", "fringe"] {
        let puzzle = ["--goal", goal, "--repeats", "--size", if goal.contains('=') { "3x4" } else { "3x3" }];
        let boards = run(&[&["scramble", "--count", "5", "--seed", "1", "--distance", "6"], &puzzle[..]].concat()).out;
        assert_eq!(feed(&[&["solve", "--format", "length"], &puzzle[..]].concat(), &boards).out, "6\n".repeat(5));
    }
}

#[test]
fn pictures_show_walls_and_every_blank() {
    let scratch = Scratch::new();
    let ran = scratch.run(&["solve", "0 7 0/7 = 100", "--repeats", "--steps", "--svg", "a.svg", "--gif", "a.gif"]);
    ran.says(0, &["Step 1 of", "  ="]);
    let strip = std::fs::read_to_string(scratch.path("a.svg")).unwrap();
    assert!(strip.contains("#80786c") && strip.contains("&gt;") && scratch.path("a.gif").is_file(), "{strip}");
}

#[test]
fn stages_are_named_and_a_review_finds_them_again() {
    let staged = record(&["solve", FIFTEEN, "--stages", "fringe"]);
    assert_eq!(
        (&staged["stages"][1]["name"], total(&staged["stages"], "length")),
        (&json!("row 2 and column 2"), staged["length"].clone())
    );
    run(&["solve", "8672543.1", "--stages", "rows"]).says(0, &["Stage 1, row 1 (", "Stage 3, the rest ("]);
    let moves = record(&["solve", "8672543.1", "--stages", "rows"])["moves"].clone();
    let review = record(&["review", "8672543.1", "--moves", moves.as_str().unwrap()]);
    assert_eq!(
        [total(&review["stages"], "lost"), total(&review["stages"], "length")],
        [review["lost"].clone(), review["played_length"].clone()]
    );
}

#[test]
fn a_shortest_solution_in_slides_has_no_mistakes() {
    let solved = record(&["solve", "8672543.1", "--metric", "mtm"]);
    let (moves, length) = (solved["moves"].as_str().unwrap(), &solved["length"]);
    let review = record(&["review", "8672543.1", "--moves", moves, "--metric", "mtm"]);
    assert_eq!((&review["lost"], &review["played_length"], &review["exact"]), (&json!(0), length, &json!(true)));
    let check = record(&["check", "8672543.1", moves, "--metric", "mtm"]);
    assert_eq!((&check["length"], &check["shortest"]), (length, length));
    run(&["hint", "123456.78", "--metric", "mtm"])
        .says(0, &["Next: slide 7 8 left (blank RR)", "Moves remaining: 1, exact"]);
}

#[test]
fn a_general_board_is_listed_and_reviewed() {
    let listed = record(&["solve", "1 0 0/2 3 4", "--goal", "0 1 4/2 3 0", "--repeats", "--all"]);
    assert_eq!((&listed["solutions"], &listed["complete"]), (&json!(["0>1 5>2", "5>2 0>1"]), &json!(true)));

    let review = record(&["review", "412/7=3/806", "--moves", "RLLUURRDD"]);
    assert_eq!((&review["lost"], &review["exact"], &review["solved"]), (&json!(2), &json!(true), &json!(true)));
    assert_eq!((&review["mistakes"][0]["better"], &review["mistakes"][0]["board"][4]), (&json!("L"), &json!("=")));
    let undone = record(&["review", "--goal", "123/4=6/780", "--moves", "RLLUURRDD"]);
    assert_eq!(undone["start"], review["start"]);

    let blanks = ["review", "1 0 0/2 3 4", "--goal", "0 1 4/2 3 0", "--repeats", "--moves", "4>1 1>4 0>1 5>2"];
    assert_eq!(record(&blanks)["mistakes"][0]["played"], json!("4>1"));
}

#[test]
fn a_review_gives_each_stage_its_own_shortest_length() {
    let staged = record(&["solve", "8672543.1", "--stages", "rows"]);
    let first_row = record(&["solve", "8672543.1", "--goal", "first-row"]);
    let moves = format!("UD{}", staged["moves"].as_str().unwrap());
    let review = record(&["review", "8672543.1", "--moves", &moves, "--stages", "rows"]);
    let first = &review["stages"][0];
    assert_eq!(first["shortest"], first_row["length"]);
    assert_eq!(first["length"].as_u64(), first["shortest"].as_u64().map(|shortest| shortest + 2));
}
