//! Both searches against breadth-first search, table by table.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::limits::Counts;
use crate::optimal::frontier::{Searcher, Slice};
use crate::optimal::searchers::searcher;
use crate::pdb::multi_tile::{Colouring, SlideTable};
use crate::puzzle::{Board, Goal, Metric, Move, Size};
use crate::scramble::Scrambler;
use crate::store::TableSet;

/// Each board's distance, and its number of shortest solutions.
fn distances(goal: &Board) -> HashMap<Board, (usize, usize)> {
    let mut found = HashMap::from([(goal.clone(), (0, 1))]);
    let mut queue = VecDeque::from([goal.clone()]);
    while let Some(board) = queue.pop_front() {
        let (distance, solutions) = found[&board];
        for step in Move::ALL {
            let mut next = board.clone();
            while next.slide(step).is_ok() {
                let (next_distance, next_solutions) = found.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next.clone());
                    (distance + 1, 0)
                });
                if *next_distance == distance + 1 {
                    *next_solutions += solutions;
                }
            }
        }
    }
    found
}

/// The least length, and every solution of it.
fn shortest(searcher: &dyn Searcher) -> (usize, Vec<Vec<Move>>) {
    let all_of = |length| {
        let mut pass = searcher.open(length, 0, &[]);
        let mut found = Vec::new();
        loop {
            match pass.advance(100, 1, &mut Counts::default()) {
                Slice::Found(moves) => found.push(moves),
                Slice::Exhausted => return (length as usize, found),
                Slice::Unfinished => {}
            }
        }
    };
    (searcher.estimate()..99).map(all_of).find(|(_, found)| !found.is_empty()).unwrap()
}

#[test]
fn every_table_and_none_give_every_shortest_solution() {
    for (width, height) in [(2, 2), (3, 2), (2, 4), (3, 3), (5, 1)] {
        let size = Size::new(width, height).unwrap();
        let goals = if size.cells() == 9 { 2 } else { 6 };
        for seed in 0..goals {
            let goal = Scrambler::new(&Goal::Standard.board(size), seed).uniform();
            let truth = distances(&goal);
            let mut scrambler = Scrambler::new(&goal, seed);
            let mut sets = vec![None];
            if height > 1 {
                for colours in Colouring::COLOURS {
                    let build = |colouring| Arc::new(SlideTable::build(colouring, 1, &|_| true).unwrap());
                    sets.push(Some(TableSet::MultiTile(Colouring::pair(size, goal.blank(), colours).map(build))));
                }
            }
            for start in std::iter::repeat_with(|| scrambler.uniform()).take(20).filter(|start| *start != goal) {
                for tables in &sets {
                    let (length, found) = shortest(&*searcher(&start, &goal, Metric::MultiTile, tables.as_ref()));
                    assert_eq!((length, found.len()), truth[&start], "{start} to {goal}");
                    assert!(found.iter().all(|moves| start.after(moves) == Ok(goal.clone())));
                    assert!(found.iter().all(|moves| Metric::MultiTile.length(moves) == length));
                }
            }
        }
    }
}

#[test]
fn two_threads_build_the_same_table() {
    let [colouring, transposed] = Colouring::pair(Size::new(4, 4).unwrap(), 0, 3);
    assert_eq!(colouring, transposed);
    let [alone, together] = [1, 2].map(|threads| SlideTable::build(colouring, threads, &|_| true).unwrap());
    assert!(alone.bits() == together.bits());
    // A change here needs a new version of the table format.
    assert_eq!(twox_hash::XxHash3_64::oneshot(alone.bits()), 8_644_546_132_637_999_163);
}
