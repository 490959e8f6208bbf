//! Long searches, on catalogues of patterns that are small enough to build in a moment.

use std::sync::Arc;

use super::automaton;
use crate::limits::{Counts, Iteration};
use crate::optimal::frontier::{Frontier, Slice, Unit};
use crate::optimal::search::Search;
use crate::optimal::single_tile::kernel::Stack;
use crate::optimal::single_tile::masked::MaskedTree;
use crate::optimal::single_tile::tree::{Node, Tree};
use crate::optimal::{Snapshot, schedule};
use crate::pdb::{
    self, Additive, Catalogue, Chooser, MASKED_PATTERNS, Partition, SearchTables, cut_from_scans, distinct,
};
use crate::puzzle::{Board, Goal, Metric, Move, Symmetry};
use crate::store::{TableSet, TablesInUse};
use crate::sys::lanes::Instructions;
use crate::{Scrambler, Solver};

const CACHE: u64 = 64 << 20;

pub(crate) fn catalogue(goal: &Board, tiles: &[usize]) -> Arc<Catalogue> {
    let size = goal.size();
    let home = goal.blank();
    let cuts = |turn: Symmetry| {
        let before = (0..size.cells()).find(|&cell| turn.apply(cell) == home).unwrap();
        tiles.iter().flat_map(move |&most| cut_from_scans(size, before, most)).map(move |cut| cut.turned(turn))
    };
    let views: Vec<Partition> = distinct(Symmetry::all(size).flat_map(cuts), usize::MAX);
    let build = |pattern| Arc::new(pdb::build(pattern, 1, &|_| true).unwrap());
    let tables: Vec<_> = Additive::patterns(size, home, &views).into_iter().map(build).collect();
    let candidates = Additive::new(size, home, &views, &tables);
    let first_views = Arc::new(SearchTables::new(candidates.only(0..2), Arc::new(automaton(size, 6))).unwrap());
    Arc::new(Catalogue { candidates, first_views })
}

fn tree(catalogue: &Catalogue, ends: [&Board; 2], transposition_bytes: u64) -> (Additive, Arc<MaskedTree>) {
    let chooser = Chooser::new(catalogue, ends);
    let chosen = chooser.choose(chooser.estimate() + 10, 1).heuristic;
    let tree = MaskedTree::new(&chosen, &catalogue.first_views, ends, CACHE, transposition_bytes).unwrap();
    (chosen, Arc::new(tree))
}

fn whole_pass(tree: &Arc<MaskedTree>, bound: u32, threads: usize) -> (Slice, u64) {
    let mut counts = Counts::default();
    let slice = Stack::new(tree, bound, 0, &[Unit::default()]).advance(u64::MAX, threads, &mut counts);
    (slice, counts.expanded)
}

/// Patterns of up to six tiles, of several sizes in one search, and under every turn.
fn cases() -> impl Iterator<Item = (Board, Board, Arc<Catalogue>)> {
    let cases: [(_, _, &[usize]); 3] =
        [("4x3", Goal::Snail, &[6, 4]), ("4x4", Goal::Standard, &[4, 3]), ("5x5", Goal::BlankFirst, &[3])];
    cases.into_iter().map(|(size, goal, tiles)| {
        let goal = goal.board(size.parse().unwrap());
        (Scrambler::new(&goal, 1).uniform(), goal.clone(), catalogue(&goal, tiles))
    })
}

#[test]
fn masks_keep_the_slack_that_the_tables_give() {
    for (mut board, goal, catalogue) in cases() {
        let (chosen, tree) = tree(&catalogue, [&board, &goal], 0);
        assert!(chosen.views.len() > 1 && chosen.distinct_parts().0.len() <= MASKED_PATTERNS);
        let bound = tree.estimate() + 240;
        let mut node = tree.root(bound).unwrap();
        for depth in 1..=100 {
            let children: Vec<_> = Move::ALL.into_iter().filter_map(|step| tree.child(&node, step)).collect();
            let Some(&child) = children.get(depth * 7 / 3 % children.len().max(1)) else { break };
            node = child;
            board.slide(node.link.step()).unwrap();
            let sums = chosen.estimates(&board.homes_in(&goal), board.blank());
            let slacks = sums.iter().map(|sum| (0x80 + (bound - depth as u32 - sum) / 2) as u8);
            assert!(slacks.eq(node.slacks.to_le_bytes().into_iter().take(sums.len())), "{board}");
        }
        assert!(node.depth() > 10);
    }
}

#[test]
fn the_masked_kernel_matches_its_plain_twin_on_every_instruction_set() {
    for (start, goal, catalogue) in cases() {
        let (_, tree) = tree(&catalogue, [&start, &goal], 0);
        for (extra, reserve) in [(0, 0), (4, 0), (6, 0), (8, 60)] {
            let bound = tree.estimate() + extra;
            let mut open = vec![tree.root(bound).unwrap()];
            let reserves = schedule::reserves(bound, reserve, open[0].slack());
            let mut expected = Counts::default();
            let mut solutions = Vec::new();
            while let Some(node) = open.pop() {
                if node.depth() == bound as usize {
                    solutions.push(node.path());
                    continue;
                }
                expected += Counts { expanded: 1, generated: node.link.onward_links() as u64 };
                let children = Move::ALL.into_iter().filter_map(|step| tree.child(&node, step));
                open.extend(children.filter(|child| child.slack() >= reserves[child.depth()].into()));
            }
            for instructions in Instructions::available() {
                let mut stack = Stack::new(&tree, bound, reserve, &[Unit::default()]);
                while !stack.is_over() {
                    stack.run(instructions, 100);
                }
                match stack.solution() {
                    Some(found) => assert!(solutions.contains(&found), "{start}"),
                    None => assert_eq!((stack.counts(), solutions.len()), (expected, 0), "{start}"),
                }
            }
        }
    }
}

#[test]
fn transpositions_save_nodes_and_lose_no_solution() {
    let goal = Goal::Standard.board("4x4".parse().unwrap());
    let catalogue = catalogue(&goal, &[3]);
    let mut scrambler = Scrambler::new(&goal, 3);
    let solver = Solver::new();
    let mut nodes = [0; 2];
    for threads in [1, 1, 2, 2] {
        let start = scrambler.at_distance(44, &solver).unwrap();
        for (nodes, bytes) in nodes.iter_mut().zip([0, 1 << 20]) {
            let (_, tree) = tree(&catalogue, [&start, &goal], bytes);
            let (slice, expanded) = whole_pass(&tree, 42, threads);
            assert_eq!(slice, Slice::Exhausted);
            *nodes += expanded;
            // The second time, the table is full of the first time's paths.
            for _ in 0..2 {
                let (Slice::Found(moves), _) = whole_pass(&tree, 44, threads) else { panic!("{start}") };
                assert_eq!(start.after(&moves).as_ref(), Ok(&goal));
            }
        }
    }
    assert!(nodes[1] < nodes[0], "{nodes:?}");
}

#[test]
fn chosen_views_beat_the_first_two_and_their_tree_is_about_as_sampled() {
    let goal = Goal::Standard.board("4x4".parse().unwrap());
    let start = Scrambler::new(&goal, 1).uniform();
    let catalogue = catalogue(&goal, &[4, 3]);
    let chooser = Chooser::new(&catalogue, [&start, &goal]);
    let bound = Solver::new().solve(&start, &goal).unwrap().solution().unwrap().length() as u32 - 2;
    let nodes = |views: &Additive| {
        let tree = MaskedTree::new(views, &catalogue.first_views, [&start, &goal], CACHE, 0).unwrap();
        whole_pass(&Arc::new(tree), bound, 1).1 as f32
    };
    let chosen = chooser.choose(bound, 2);
    let [real, fixed] = [&chosen.heuristic, catalogue.first_views.heuristic()].map(nodes);
    assert!((0.7..1.4).contains(&(chosen.nodes / real)) && real < fixed, "{} {real} {fixed}", chosen.nodes);
}

fn both_ways(start: &Board, goal: &Board) -> TablesInUse {
    let [forward, backward] = [goal, start].map(|end| Some(TableSet::Catalogue(catalogue(end, &[3]))));
    TablesInUse { name: "large", forward, backward, spare_bytes: 0 }
}

#[test]
fn a_search_goes_on_from_either_kernel_to_the_other() {
    let goal = Goal::Standard.board("4x3".parse().unwrap());
    let mut scrambler = Scrambler::new(&goal, 2);
    for _ in 0..6 {
        let start = scrambler.uniform();
        let shortest = Solver::new().solve(&start, &goal).unwrap().solution().unwrap().length();
        let table_sets = [super::both_ways(&start, &goal, pdb::Tier::Small, 2), both_ways(&start, &goal)];
        let mut snapshot = Snapshot::default();
        let moves = (1..).find_map(|round| {
            let mut search = Search::new(&start, &goal, Metric::SingleTile, &table_sets[round % 2], snapshot.clone());
            assert!(search.lower_bound() <= shortest);
            let found = search.advance(3 << round, 1);
            assert!(Iteration::total(search.iterations()).expanded > Iteration::total(snapshot.iterations()).expanded);
            snapshot = search.snapshot();
            found
        });
        assert_eq!(moves.map(|moves| (moves.len(), start.after(&moves))), Some((shortest, Ok(goal.clone()))));
    }
}

#[test]
fn a_solution_may_be_longer_than_a_node_remembers() {
    let (start, goal) = super::five_laps();
    let moves = Search::new(&start, &goal, Metric::SingleTile, &both_ways(&start, &goal), Snapshot::default())
        .advance(u64::MAX, 1)
        .unwrap();
    assert!(moves.len() > <MaskedTree as Tree>::Node::PATH_MOVES);
    assert_eq!(start.after(&moves), Ok(goal));
}
