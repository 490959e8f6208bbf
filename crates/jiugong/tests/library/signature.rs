//! One-thread node counts for named tables. They change only when the search does: a change that is
//! meant to alter the search updates them, and any other change that does has a fault.
//!
//! Those of the masked kernel are pinned in `src/optimal/single_tile/tests/real_tables.rs`.

use jiugong::{Board, Goal};

use crate::oracle::*;

/// Sums over a few boards.
#[derive(Debug, Default, PartialEq, Eq)]
struct Signature {
    length: usize,
    expanded: u64,
    generated: u64,
}

/// Solves ten boards that are `distance` moves from the goal.
fn signature(shape: &str, distance: usize, tables: &str) -> Signature {
    let goal = Goal::BlankFirst.board(size(shape));
    let mut scrambler = jiugong::Scrambler::new(&goal, 1);
    let helper = with_tables("small");
    let boards: Vec<Board> = (0..10).map(|_| scrambler.at_distance(distance, &helper).unwrap()).collect();
    let mut total = Signature::default();
    for outcome in solve_all(&with_tables(tables), &boards, &goal) {
        let solution = outcome.solution().unwrap();
        let stats = solution.stats();
        assert_eq!(stats.iterations.iter().map(|iteration| iteration.expanded).sum::<u64>(), stats.expanded);
        assert_eq!(stats.iterations.last().unwrap().bound, solution.length());
        total.length += solution.length();
        total.expanded += stats.expanded;
        total.generated += stats.generated;
    }
    total
}

#[test]
fn node_counts_are_pinned() {
    let found = [
        signature("3x3", 26, "none"),
        signature("4x4", 48, "small"),
        signature("4x4", 48, "medium"),
        signature("5x5", 50, "small"),
    ];
    let pinned = [
        Signature { length: 260, expanded: 51_304, generated: 84_974 },
        Signature { length: 480, expanded: 1_971_219, generated: 4_040_782 },
        Signature { length: 480, expanded: 171_458, generated: 349_049 },
        Signature { length: 500, expanded: 1_370_443, generated: 3_178_136 },
    ];
    assert_eq!(found, pinned);
}
