//! A long search as users get it: a hard 5x5 board, on tables of the built-in catalogue.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::automaton;
use crate::limits::{Counts, Iteration};
use crate::optimal::Snapshot;
use crate::optimal::frontier::{Frontier, Slice, Unit};
use crate::optimal::search::Search;
use crate::optimal::single_tile::kernel::Stack;
use crate::optimal::single_tile::masked::MaskedTree;
use crate::optimal::single_tile::tree::Tree;
use crate::pdb::{self, Additive, Catalogue, Chooser, MAX_VIEWS, MaskMemory, PatternDb, SearchTables, Tier};
use crate::puzzle::{Board, Goal, Metric, Move};
use crate::store::{TableSet, TablesInUse};

/// One of Korf and Felner's fifty boards, and its published length.
const START: &str = "10 3 24 12 0 / 7 8 11 14 21 / 22 23 2 1 9 / 17 18 6 20 4 / 13 15 5 19 16";
const SHORTEST: usize = 96;
/// Each table takes a second or two to build, and the whole catalogue has 35.
const MAX_TABLES: usize = 10;
/// The store's is deeper, but takes longer to learn than this test takes to search.
const AUTOMATON_DEPTH: usize = 10;

/// Builds the tables of the catalogue's earliest views.
fn some_tables(goal: &Board) -> Vec<Arc<PatternDb>> {
    let mut patterns = BTreeSet::new();
    for view in Tier::Large.views(goal.size(), goal.blank()) {
        let mut with_view = patterns.clone();
        with_view.extend(Additive::patterns(goal.size(), goal.blank(), &[view]));
        if with_view.len() <= MAX_TABLES {
            patterns = with_view;
        }
    }
    patterns.into_iter().map(|pattern| Arc::new(pdb::build(pattern, 2, &|_| true).unwrap())).collect()
}

/// Every view of the built-in catalogue that reads only these tables.
fn catalogue(goal: &Board, tables: &[Arc<PatternDb>]) -> Arc<Catalogue> {
    let size = goal.size();
    let mut views = Tier::Large.views(size, goal.blank());
    views.retain(|view| {
        let needed = Additive::patterns(size, goal.blank(), std::slice::from_ref(view));
        needed.into_iter().all(|pattern| tables.iter().any(|table| table.pattern() == pattern))
    });
    let candidates = Additive::new(size, goal.blank(), &views, tables);
    let automaton = Arc::new(automaton(size, AUTOMATON_DEPTH));
    let first_views = Arc::new(SearchTables::new(candidates.only(0..MAX_VIEWS), automaton).unwrap());
    Arc::new(Catalogue { candidates, first_views })
}

fn assert_shortest(start: &Board, goal: &Board, moves: &[Move]) {
    assert_eq!(moves.len(), SHORTEST);
    assert_eq!(start.after(moves).as_ref(), Ok(goal));
}

/// IDA* on a `MaskedTree`, which cannot fall back on the ranked kernel as a `Search` can.
fn search_masked_tree(start: &Board, goal: &Board, catalogue: &Catalogue) -> Counts {
    let chosen = Chooser::new(catalogue, [start, goal]).choose(SHORTEST as u32, 1).heuristic;
    assert!(chosen.views.len() > MAX_VIEWS, "more views than the ranked kernel can read");
    let memory = MaskMemory::for_tree(0, 0);
    let tree = MaskedTree::new(&chosen, &catalogue.first_views, [start, goal], memory.cache, memory.transpositions());
    let tree = Arc::new(tree.unwrap());
    let mut counts = Counts::default();
    let mut bound = tree.estimate();
    loop {
        let mut stack = Stack::new(&tree, bound, 0, &[Unit::default()]);
        if let Slice::Found(moves) = stack.advance(u64::MAX, 1, &mut counts) {
            assert_shortest(start, goal, &moves);
            return counts;
        }
        bound += 2;
    }
}

/// The whole proof, with its choice of direction and its probes. A catalogue gives it the masked kernel.
fn search(start: &Board, goal: &Board, forward: TableSet, backward: TableSet) -> Counts {
    let wants_masks = matches!(forward, TableSet::Catalogue(_));
    let tables = TablesInUse { name: "large", forward: Some(forward), backward: Some(backward), spare_bytes: 0 };
    let mut search = Search::new(start, goal, Metric::SingleTile, &tables, Snapshot::default());
    assert_eq!(search.memory().bytes() > 0, wants_masks);
    let moves = search.advance(u64::MAX, 1).unwrap();
    assert_shortest(start, goal, &moves);
    Iteration::total(search.iterations())
}

/// The counts are for one thread. Like those of `tests/library/signature.rs`, they change only when the search does.
#[test]
fn both_kernels_prove_a_hard_5x5_board_with_pinned_node_counts() {
    let start: Board = START.parse().unwrap();
    let goal = Goal::BlankFirst.board(start.size());
    let tables = some_tables(&goal);
    let forward = catalogue(&goal, &tables);
    let backward = catalogue(&start, &tables);

    let fixed = |catalogue: &Catalogue| TableSet::SingleTile(Arc::clone(&catalogue.first_views));
    let ranked = search(&start, &goal, fixed(&forward), fixed(&backward));
    let masked_tree = search_masked_tree(&start, &goal, &forward);
    let masked = search(&start, &goal, TableSet::Catalogue(forward), TableSet::Catalogue(backward));

    assert_eq!(ranked, Counts { expanded: 13_919_193, generated: 29_286_341 });
    assert_eq!(masked_tree, Counts { expanded: 44_536_693, generated: 94_914_635 });
    assert_eq!(masked, Counts { expanded: 40_921_566, generated: 86_694_669 });
}
