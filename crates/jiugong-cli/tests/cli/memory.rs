//! Work that `--memory` has no room for is refused, and the advice is true.

use crate::program::*;

#[test]
fn what_does_not_fit_is_refused_and_more_memory_helps() {
    let scratch = Scratch::new();
    scratch.write("boards", "713406258\n".repeat(20_000));
    scratch.write("moves", "LR".repeat(20_000) + "R");
    scratch.write("wide", (1..100_000).map(|tile| tile.to_string() + " ").collect::<String>() + "0/");
    for call in [
        "solve boards --checkpoint saved --format length",
        "review 123456708 --moves moves --format json",
        "check 123456708 L300000",
        "solve wide --format length",
        "trace 8672543.1 --steps 1000 --format json",
    ] {
        let with = |memory| scratch.run(&call.split(' ').chain(["--memory", memory]).collect::<Vec<_>>());
        with("32M").complains(3, "raise --memory");
        assert!(with("300M").code < 2, "{call}");
    }
}

#[test]
fn a_heuristic_that_does_not_fit_stops_its_search() {
    let search =
        |memory| run(&["solve", HARD, "--heuristic=walking-distance", "--node-limit=9", "--format=json", memory]);
    assert_eq!(
        ["--memory=40M", "--memory=200M"].map(|memory| search(memory).records()[0]["limit"].clone()),
        ["memory", "nodes"]
    );
}
