//! The ranked kernel against its plain twin, the automaton, and searches that are put away and resumed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::kernel::{Stack, batch_size};
use super::ranked::{PATH_MOVES, RankedTree};
use super::tree::{Node, Tree};
use crate::optimal::frontier::Unit;
use crate::optimal::search::Search;
use crate::optimal::{Snapshot, schedule};
use crate::pdb::{self, Additive, Automaton, Cost, MaskMemory, SearchTables, Tier};
use crate::puzzle::{Board, Goal, Metric, Move, Size};
use crate::store::{TableSet, TablesInUse};
use crate::sys::lanes::Instructions;
use crate::{Scrambler, Solver};

pub(super) mod masked;
mod real_tables;

fn automaton(size: Size, depth: usize) -> Automaton {
    Automaton::from_bytes(size, &Automaton::learn(size, depth, || true).unwrap()).unwrap()
}

fn tables(size: Size, blank_home: usize, tier: Tier, depth: usize) -> Arc<SearchTables> {
    let views = tier.views(size, blank_home);
    let build = |pattern| Arc::new(pdb::build(pattern, 1, &|_| true).unwrap());
    let tables: Vec<_> = Additive::patterns(size, blank_home, &views).into_iter().map(build).collect();
    Arc::new(
        SearchTables::new(Additive::new(size, blank_home, &views, &tables), Arc::new(automaton(size, depth))).unwrap(),
    )
}

/// What the ranked kernel does, through `Tree::child`.
fn plain_run<T: Tree>(tree: &T, reserves: &[u16], open: &mut Vec<T::Node>, max_expansions: usize) -> Option<T::Node> {
    let mut expanded = 0;
    while expanded < max_expansions && !open.is_empty() {
        let batch = (batch_size(expanded as u64) as usize).min(open.len()).min(max_expansions - expanded);
        let parents = open.split_off(open.len() - batch);
        expanded += parents.len();
        for child in parents.iter().flat_map(|parent| Move::ALL.into_iter().filter_map(|step| tree.child(parent, step)))
        {
            if child.depth() + 1 == reserves.len() {
                return Some(child);
            }
            if child.slack() >= reserves[child.depth()].into() {
                open.push(child);
            }
        }
    }
    None
}

fn compare_with_plain_twin<const PARTS: usize>(size: &str, goal: Goal, tier: Tier) {
    let goal = goal.board(size.parse().unwrap());
    let tables = &tables(goal.size(), goal.blank(), tier, 8);
    let mut scrambler = Scrambler::new(&goal, 1);
    for (extra, reserve) in [(0, 0), (4, 0), (8, 0), (10, 50)] {
        let start = scrambler.uniform();
        let tree = Arc::new(RankedTree::<PARTS>::new(tables, &start, &goal));
        let bound = tree.estimate() + extra;
        let mut expected = vec![tree.root(bound).unwrap()];
        let reserves = &schedule::reserves(bound, reserve, expected[0].slack());
        let found = plain_run(&*tree, reserves, &mut expected, 3000).map(|goal| goal.path());
        for instructions in Instructions::available() {
            let mut kernel = Stack::new(&tree, bound, reserve, &[Unit::default()]);
            kernel.run(instructions, 3000);
            assert_eq!(kernel.solution(), found);
            assert!(found.is_some() || kernel.open() == expected, "{start}");
        }
    }
}

#[test]
fn the_ranked_kernel_matches_its_plain_twin_on_every_instruction_set() {
    compare_with_plain_twin::<2>("3x3", Goal::Snail, Tier::Small);
    compare_with_plain_twin::<2>("3x4", Goal::Standard, Tier::Medium);
    compare_with_plain_twin::<4>("4x4", Goal::Snail, Tier::Medium);
    compare_with_plain_twin::<4>("8x2", Goal::BlankFirst, Tier::Small);
    compare_with_plain_twin::<8>("5x5", Goal::Standard, Tier::Small);
    compare_with_plain_twin::<8>("2x12", Goal::Standard, Tier::Small);
}

/// Up to its depth the automaton lets exactly one path reach each board, and beyond it loses no board.
#[test]
fn the_automaton_keeps_the_first_shortest_path_to_every_board() {
    for (size, goal, learnt) in [("3x3", Goal::Snail, 12), ("4x4", Goal::Standard, 9), ("5x2", Goal::Standard, 10)] {
        let goal = goal.board(size.parse().unwrap());
        let automaton = automaton(goal.size(), learnt);
        let mut firsts = HashMap::from([(goal.clone(), Vec::new())]);
        let mut layer = vec![goal.clone()];
        let mut allowed = vec![automaton.start(goal.blank())];
        for depth in 1..=learnt + 4 {
            let mut next = Vec::new();
            for (board, step) in layer.iter().flat_map(|board| Move::ALL.map(|step| (board, step))) {
                let mut child = board.clone();
                if child.slide(step).is_ok() && !firsts.contains_key(&child) {
                    let path = [firsts[board].as_slice(), &[step]].concat();
                    let mut link = automaton.start(goal.blank());
                    for &step in &path {
                        link = automaton.follow(link, step).expect("the first path is allowed");
                    }
                    firsts.insert(child.clone(), path);
                    next.push(child);
                }
            }
            allowed =
                allowed.iter().flat_map(|&link| Move::ALL.map(|step| automaton.follow(link, step))).flatten().collect();
            assert!(depth > learnt || allowed.len() == next.len(), "{size} at depth {depth}");
            layer = next;
        }
    }
}

#[test]
fn an_automaton_that_would_leave_the_board_is_refused() {
    let size = "3x3".parse().unwrap();
    let sound = Automaton::learn(size, 4, || true).unwrap();
    assert!(Automaton::from_bytes("4x4".parse().unwrap(), &sound).is_none());
    assert!(Automaton::from_bytes(size, &sound[..sound.len() - 16]).is_none());
    let mut leftwards = sound.clone();
    leftwards[4..8].fill(0);
    assert!(Automaton::from_bytes(size, &leftwards).is_none());
}

fn both_ways(start: &Board, goal: &Board, tier: Tier, depth: usize) -> TablesInUse {
    let towards = |board: &Board| Some(TableSet::SingleTile(tables(board.size(), board.blank(), tier, depth)));
    TablesInUse { name: tier.name(), forward: towards(goal), backward: towards(start), spare_bytes: 0 }
}

#[test]
#[should_panic = "assertion failed"]
fn the_kernel_refuses_tables_for_another_goal() {
    let goal = Goal::Standard.board("3x3".parse().unwrap());
    RankedTree::<2>::new(&tables(goal.size(), 0, Tier::Small, 2), &goal, &goal);
}

#[test]
fn a_search_can_be_put_away_at_any_point_and_finished_with_other_tables() {
    let goal = Goal::Standard.board("4x3".parse().unwrap());
    let mut scrambler = Scrambler::new(&goal, 2);
    for turn in 0..12 {
        let start = scrambler.uniform();
        let shortest =
            Solver::new().tables("none".parse().unwrap()).solve(&start, &goal).unwrap().solution().unwrap().length();
        let small = both_ways(&start, &goal, Tier::Small, 2);
        let table_sets = [small.clone(), both_ways(&start, &goal, Tier::Small, 9), TablesInUse::default(), small];
        let mut snapshot = Snapshot::default();
        let moves = (1..).find_map(|round| {
            let saved = serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap();
            let mut search = Search::new(
                &start,
                &goal,
                Metric::SingleTile,
                &table_sets[round / (3 + turn) % table_sets.len()],
                saved,
            );
            assert!(search.lower_bound() <= shortest);
            let found = search.advance(7 * round as u64, 1);
            snapshot = search.snapshot();
            found
        });
        assert_eq!(moves.unwrap().len(), shortest, "{start}");
    }
}

/// All tiles go round the board one way, so each move takes one farther from home until it is half way round.
fn five_laps() -> (Board, Board) {
    let goal = Goal::Standard.board("12x2".parse().unwrap());
    let lap = [[Move::Left; 11].as_slice(), &[Move::Up], &[Move::Right; 11], &[Move::Down]].concat();
    let mut start = goal.clone();
    for &step in lap.iter().cycle().take(5 * lap.len()) {
        start.slide(step).unwrap();
    }
    (start, goal)
}

#[test]
fn a_solution_may_be_longer_than_a_node_remembers() {
    let (mut start, goal) = five_laps();
    let moves =
        Search::new(&start, &goal, Metric::SingleTile, &both_ways(&start, &goal, Tier::Small, 6), Snapshot::default())
            .advance(u64::MAX, 1)
            .unwrap();
    assert!(moves.len() > PATH_MOVES && moves.len() <= 120);
    for step in moves {
        start.slide(step).unwrap();
    }
    assert_eq!(start, goal);
}

#[test]
fn every_size_and_home_has_views_that_cover_the_tiles() {
    for (width, height) in (2..=12).flat_map(|width| (2..=25 / width).map(move |height| (width, height))) {
        let size = Size::new(width, height).unwrap();
        for (&tier, home) in Tier::all_for(size).iter().flat_map(|tier| (0..size.cells()).map(move |home| (tier, home)))
        {
            let views = tier.views(size, home);
            assert!(if tier.is_catalogue(size) { views.len() > 50 } else { (1..=2).contains(&views.len()) });
            for view in views {
                assert!(view.covers(size, home) && view.parts().len() <= 8, "{size}, home {home}");
                assert!(view.parts().iter().all(|part| part.len() <= pdb::MAX_TILES));
            }
        }
    }
}

/// The default memory must hold them all, and a search besides.
#[test]
fn the_5x5_catalogue_has_few_tables_for_all_homes_together() {
    let size = "5x5".parse().unwrap();
    let of_home = |home| Additive::patterns(size, home, &Tier::Large.views(size, home));
    let patterns: HashSet<_> = (0..25).flat_map(of_home).collect();
    assert!(patterns.iter().all(|pattern| pattern.homes.len() == 6));
    assert!(patterns.len() as u64 * Cost::of_pattern(size, 6).bytes + MaskMemory::MIN_SPARE < 1000 << 20);
}
