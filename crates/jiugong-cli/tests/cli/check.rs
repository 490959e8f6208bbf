use serde_json::json;

use crate::program::*;

#[test]
fn right_moves_in_each_notation() {
    for moves in [&["DR"][..], &["UL", "--notation", "tile"], &["5 8", "--notation", "numbers"], &["5", "8"]] {
        run(&[&["check", "1234.6758"], moves].concat()).says(0, &["Solved.", "This is a shortest solution."]);
    }
    run(&["check", "1234.6758", "UDDR"]).says(0, &["has 2 moves, so this has 2 too many"]);
    run(&["check", "12345678.", ""]).says(0, &["Solved."]);
    feed(&["check", "1234.6758", "-"], "d\nr\n").says(0, &["Solved."]);
}

#[test]
fn wrong_moves_are_explained() {
    run(&["check", "1234.6758", "D"]).says(1, &["end here:\n  1 2 3\n  4 5 6\n  7 . 8"]);
    run(&["check", "1234.6758", "DRRL"]).says(1, &["move 3 (R) is illegal"]);
    run(&["check", "1234.6758", "5 1 8"]).says(1, &["move 2 is illegal, since tile 1 is not next to the blank"]);
    run(&["check", "1234.6758", "UL"]).says(1, &["use --notation tile"]);
    run(&["check", "1234.6758", "DR", "--notation", "tile"]).says(1, &["use --notation blank"]);
    run(&["check", "21345678.", "U"]).says(1, &["No moves can solve this board"]);
    run(&["check", "1234.6758", "DQ"]).complains(2, "at character 2");
}

#[test]
fn json_has_the_verdict() {
    let record = run(&["check", "1234.6758", "DRR", "--format", "json"]).records().remove(0);
    let fields = ["solved", "length", "shortest", "illegal_move"].map(|field| record[field].clone());
    assert_eq!(fields, [json!(false), json!(3), json!(2), json!(3)]);
}
