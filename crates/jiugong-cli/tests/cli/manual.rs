//! The output that the laboratory's page shows is what the program prints.

use crate::program::*;

#[test]
fn the_walk_through_is_real() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/laboratory.md")).unwrap();
    let examples: Vec<&str> =
        page.split("```console\n$ jiugong ").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 6);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap();
        // A limit in nodes keeps a slow machine from meeting the one in time.
        let steady = command.starts_with("compare").then_some("--node-limit=1000000");
        let printed = run(&command.split(' ').chain(steady).collect::<Vec<_>>()).out;
        let mut rest = printed.as_str();
        for piece in shown.split("...").map(str::trim) {
            rest = rest.split_once(piece).unwrap_or_else(|| panic!("{command} does not print {piece:?}:\n{printed}")).1;
        }
    }
}
