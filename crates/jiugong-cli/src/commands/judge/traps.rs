//! A* with the two commonest mistakes, for finding boards on which they show.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use jiugong::{Board, Move};

/// A board that takes more is passed over.
const MAX_EXPANSIONS: usize = 3000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// The estimate includes the blank's distance, so a board can be expanded, and closed, by a longer way first.
    CountsBlank,
    /// A board is closed when it is generated, so a shorter way to it is ignored.
    ClosesEarly,
}

/// Whether the mistake gives a wrong length, with ties going to the newest board and to the oldest.
pub fn catches(mistake: Mistake, start: &Board, goal: &Board, shortest: usize) -> [bool; 2] {
    [-1, 1].map(|order| faulty_length(mistake, start, goal, order).is_some_and(|length| length != shortest))
}

fn faulty_length(mistake: Mistake, start: &Board, goal: &Board, order: isize) -> Option<usize> {
    let width = goal.size().width();
    let homes: HashMap<u32, usize> = goal.tiles().iter().copied().zip(0..).collect();
    let estimate = |board: &Board| -> usize {
        let counted =
            board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0 || mistake == Mistake::CountsBlank);
        counted
            .map(|(cell, tile)| {
                (cell / width).abs_diff(homes[tile] / width) + (cell % width).abs_diff(homes[tile] % width)
            })
            .sum()
    };
    let mut nodes = vec![(start.clone(), 0)];
    let mut best = HashMap::from([(start.clone(), 0)]);
    let mut open = BinaryHeap::from([Reverse((estimate(start), 0_isize))]);
    let mut expanded = HashSet::new();
    for _ in 0..MAX_EXPANSIONS {
        let (board, depth) = nodes[open.pop()?.0.1.unsigned_abs()].clone();
        if board == *goal {
            return Some(depth);
        }
        if !expanded.insert(board.clone()) {
            continue;
        }
        for step in [Move::Up, Move::Down, Move::Left, Move::Right] {
            let mut child = board.clone();
            let is_closed = |child: &Board| {
                best.get(child).is_some_and(|&known| mistake == Mistake::ClosesEarly || known <= depth + 1)
            };
            if child.slide(step).is_ok() && !is_closed(&child) {
                open.push(Reverse((depth + 1 + estimate(&child), order * nodes.len().cast_signed())));
                best.insert(child.clone(), depth + 1);
                nodes.push((child, depth + 1));
            }
        }
    }
    None
}
