//! One-thread node counts for named tables. They change only when the search does: a change that is
//! meant to alter the search updates them, and any other change that does has a fault.

use jiugong::{Board, Goal};

use crate::oracle::*;

fn signature(shape: &str, steps: usize, tables: &str) -> (usize, u64, u64) {
    let goal = Goal::BlankFirst.board(size(shape));
    let mut scrambler = jiugong::Scrambler::new(&goal, 1);
    let helper = with_tables("small");
    let boards: Vec<Board> = (0..10).map(|_| scrambler.at_distance(steps, &helper).unwrap()).collect();
    solve_all(&with_tables(tables), &boards, &goal).iter().fold((0, 0, 0), |(length, expanded, generated), outcome| {
        let solution = outcome.solution().unwrap();
        let stats = solution.stats();
        assert_eq!(stats.iterations.iter().map(|iteration| iteration.expanded).sum::<u64>(), stats.expanded);
        assert_eq!(stats.iterations.last().unwrap().bound, solution.length());
        (length + solution.length(), expanded + stats.expanded, generated + stats.generated)
    })
}

#[test]
fn node_counts_are_pinned() {
    let found = [
        signature("3x3", 26, "none"),
        signature("4x4", 48, "small"),
        signature("4x4", 48, "medium"),
        signature("5x5", 50, "small"),
    ];
    assert_eq!(
        found,
        [(260, 51_304, 84_974), (480, 1_971_219, 4_040_782), (480, 171_458, 349_049), (500, 1_370_443, 3_178_136)]
    );
}
