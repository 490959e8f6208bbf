use crate::program::*;

#[test]
fn each_judge_answers_in_its_format() {
    let tokens = "1 2 3 4 x 6 7 5 8\n\n2 1 3 4 5 6 7 8 x\n\n1 2 3 4 5 6 7 8 x\n";
    let (near, impossible) =
        ("1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n", "2 1 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n");
    for (name, input, output) in [
        ("lanqiao", "12345678.\n1234567.8\n", "1\n"),
        ("luogu-p1379", "123840765\n", "1\n"),
        ("poj1077", "1  2  3  4  x  6  7  5  8 \r\n", "dr\n"),
        ("acwing179", "2 1 3 4 5 6 7 8 x", "unsolvable\n"),
        ("hdu1043", tokens, "dr\nunsolvable\n\n"),
        ("hdu1043", "", ""),
        ("uva652", &format!("3\n\n{tokens}"), "dr\n\nunsolvable\n\n\n"),
        ("acwing845", "1 2 3\n4 x 6\n7 5 8\n", "2\n"),
        // Six moves round a square of four cells, either way.
        ("hdu3567", "2\n1234X8765\n12345678X\n12345678X\n12345678X\n", "Case 1: 6\ndruldr\nCase 2: 0\n\n"),
        ("uva10181", &format!("2\n{near}{impossible}"), "RD\nThis puzzle is not solvable.\n"),
        ("aizu-13b", "1 2 3\n4 5 0\n7 8 6\n", "1\n"),
        ("aizu-13c", near, "2\n"),
        ("leetcode773", "[[1,2,3],[0,4,5]]", "2\n"),
    ] {
        let ran = feed(&["judge", name], input);
        assert_eq!((ran.result(), ran.err.as_str()), ((0, output), ""), "{name}");
    }
    feed(&["judge", "uva652"], "2\n\n1 2 3 4 5 6 7 8 x\n").complains(2, "ends before the board of case 2");
    feed(&["judge", "uva652"], "1 2 3 4 5 6 7 8 x\n").complains(2, "is not the number of cases");
}

#[test]
fn every_judge_accepts_its_own_answers_to_its_generated_input() {
    let scratch = Scratch::new();
    let single = ["lanqiao", "luogu-p1379", "poj1077", "acwing179", "acwing845", "aizu-13b", "aizu-13c", "leetcode773"];
    let several = ["hdu1043", "uva652", "hdu3567", "uva10181"];
    for (name, seed) in
        single.iter().flat_map(|name| (0..6).map(move |seed| (name, seed))).chain(several.iter().map(|name| (name, 1)))
    {
        // Six cases have each kind once.
        let count = if several.contains(name) { "6" } else { "1" };
        let generate =
            || scratch.run(&["judge", name, "--generate", "--count", count, "--seed", &seed.to_string()]).out;
        let input = generate();
        assert!(seed != 1 || input == generate());
        scratch.write("input", &input);
        let output = scratch.feed(&["judge", name], &input).out;
        scratch.feed(&["judge", name, "--verify", "input"], &output).says(0, &["Accepted"]);
        scratch.feed(&["judge", name, "--verify", "input"], &format!("9{output}")).says(1, &["case 1", "Wrong answer"]);
    }
}

#[test]
fn generated_input_has_the_nasty_cases() {
    let answer = |name, kind| feed(&["judge", name], &run(&["judge", name, "--generate", "--kind", kind]).out).out;
    assert_eq!(["solved", "unsolvable", "longest"].map(|kind| answer("acwing845", kind)), ["0\n", "-1\n", "31\n"]);
    assert_eq!(
        ["luogu-p1379", "aizu-13c", "leetcode773"].map(|name| answer(name, "longest")),
        ["30\n", "45\n", "21\n"]
    );
}

#[test]
fn verify_replays_moves() {
    let scratch = Scratch::new();
    scratch.write("square", "1 2 3 4 x 8 7 6 5\n");
    scratch.write("pair", "1\n1234X8765\n12345678X\n");
    scratch.write("near", "1 2 3 4 x 6 7 5 8\n");
    let verify = |name, input, output| scratch.feed(&["judge", name, "--verify", input], output);
    verify("poj1077", "square", "rdlurd \r\n\r\n").says(0, &["Accepted"]);
    verify("hdu3567", "pair", "Case 1: 6\nrdlurd\n").says(1, &["not the alphabetically first"]);
    for (output, fault) in [
        ("ul", "the tile's direction"),
        ("drr", "move 3 takes"),
        ("d", "not at the goal"),
        ("DR", "in the letters udlr"),
        ("", "ends before"),
        ("dr\ndr", "more output"),
    ] {
        verify("poj1077", "near", output).says(1, &[fault]);
    }
    for name in ["poj1077", "hdu1043", "acwing179"] {
        verify(name, "near", "uddr").says(0, &["Accepted"]);
    }
    scratch.write("fifteen", "1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n");
    let [fits, long] = [24, 25].map(|count| "LR".repeat(count) + "R");
    verify("uva10181", "fifteen", &fits).says(0, &["Accepted"]);
    verify("uva10181", "fifteen", &long).says(1, &["51 moves reach the goal, but the judge takes 50"]);
    scratch.feed(&["judge", "uva10181", "--verify", "fifteen", "--allow-longer"], &long).says(0, &["Accepted"]);
}

#[test]
fn luogu_is_never_asked_an_unsolvable_board() {
    for seed in 0..6 {
        let input = run(&["judge", "luogu-p1379", "--generate", "--seed", &seed.to_string()]).out;
        assert!(feed(&["judge", "luogu-p1379"], &input).out.trim().parse::<u8>().is_ok(), "{input}");
    }
    run(&["judge", "luogu-p1379", "--generate", "--kind", "unsolvable"]).complains(2, "never asks");
}
