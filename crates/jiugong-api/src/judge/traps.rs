//! A* with the two commonest mistakes, for finding boards on which they show.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use jiugong::{Board, Move};

/// A board that takes more is passed over, since another is quicker to try.
const MAX_EXPANSIONS: usize = 3000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    /// The estimate includes the blank's distance, so a board can be expanded, and closed, by a longer way first.
    CountsBlank,
    /// A board is closed when it is generated, so a shorter way to it is ignored.
    ClosesEarly,
}

/// Which of the nodes with the lowest f is expanded first. Programs differ in this.
#[derive(Clone, Copy)]
enum TieBreak {
    Newest,
    Oldest,
}

/// Under which of the two tie-breaks a mistake gives a wrong length.
#[derive(Clone, Copy)]
pub(super) enum Caught {
    Neither,
    One,
    Both,
}

/// A node of the open list. Nodes compare by their fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    f: usize,
    tie_rank: isize,
    g: usize,
    /// Where its board is, among all that were generated.
    index: usize,
}

/// `distance` is the right length.
pub(super) fn caught(mistake: Mistake, start: &Board, goal: &Board, distance: usize) -> Caught {
    let is_wrong = |tie_break| faulty_a_star(mistake, start, goal, tie_break).is_some_and(|length| length != distance);
    match (is_wrong(TieBreak::Newest), is_wrong(TieBreak::Oldest)) {
        (true, true) => Caught::Both,
        (false, false) => Caught::Neither,
        _ => Caught::One,
    }
}

/// The length that it finds, unless that takes too long.
fn faulty_a_star(mistake: Mistake, start: &Board, goal: &Board, tie_break: TieBreak) -> Option<usize> {
    let homes: HashMap<u32, usize> = goal.tiles().iter().copied().zip(0..).collect();
    let estimate = |board: &Board| manhattan(board, &homes, mistake == Mistake::CountsBlank);
    let mut boards = vec![start.clone()];
    let mut lowest_g = HashMap::from([(start.clone(), 0)]);
    let mut open = BinaryHeap::from([Reverse(Node { f: estimate(start), tie_rank: 0, g: 0, index: 0 })]);
    let mut closed = HashSet::new();
    for _ in 0..MAX_EXPANSIONS {
        let Reverse(node) = open.pop()?;
        let board = boards[node.index].clone();
        if board == *goal {
            return Some(node.g);
        }
        if !closed.insert(board.clone()) {
            continue;
        }
        let g = node.g + 1;
        for step in [Move::Up, Move::Down, Move::Left, Move::Right] {
            let mut child = board.clone();
            if child.slide(step).is_err() {
                continue;
            }
            if lowest_g.get(&child).is_some_and(|&known| mistake == Mistake::ClosesEarly || known <= g) {
                continue;
            }
            let index = boards.len();
            let tie_rank = match tie_break {
                TieBreak::Newest => -index.cast_signed(),
                TieBreak::Oldest => index.cast_signed(),
            };
            open.push(Reverse(Node { f: g + estimate(&child), tie_rank, g, index }));
            lowest_g.insert(child.clone(), g);
            boards.push(child);
        }
    }
    None
}

/// `homes` has each tile's cell in the goal.
fn manhattan(board: &Board, homes: &HashMap<u32, usize>, counts_blank: bool) -> usize {
    let width = board.size().width();
    let mut sum = 0;
    for (cell, tile) in board.tiles().iter().enumerate() {
        if *tile != 0 || counts_blank {
            let home = homes[tile];
            sum += (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width);
        }
    }
    sum
}
