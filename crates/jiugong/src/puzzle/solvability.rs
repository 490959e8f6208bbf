//! Whether one board can reach another, decided in linear time without search.
//!
//! A move swaps the blank with a tile and takes the blank one step. So the swaps that separate two
//! boards, and the steps between their blanks, must be both even or both odd. With two or more rows
//! and columns that is also enough (Johnson and Story, 1879). On a single row or column no tile can
//! pass another, so the tiles must already be in the goal's order.

use std::fmt;

use super::{Board, Goal, Size};

/// Why a start cannot reach its goal, and a goal that it can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsolvable {
    /// What stands in the way.
    pub obstacle: Obstacle,
    /// A goal that the start can reach: a named one if there is any. Otherwise the goal asked for
    /// with two tiles swapped or, on a single row or column, the start's order with the blank last.
    pub reachable: Board,
    /// The name of `reachable`, if it has one.
    pub reachable_name: Option<Goal>,
}

/// What keeps a start from its goal. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// One of the two counts is even and the other odd, while every move changes both by one.
    #[non_exhaustive]
    Parity {
        /// The fewest swaps of any two cells that turn the start into the goal.
        swaps: usize,
        /// The steps from the blank to its home.
        blank_steps: usize,
    },
    /// On a single row or column, two tiles would have to pass each other.
    #[non_exhaustive]
    Order {
        /// The tile that comes first in the start.
        first: u32,
        /// The tile that comes first in the goal.
        second: u32,
    },
}

impl Unsolvable {
    pub(crate) fn can_reach(start: &Board, goal: &Board) -> bool {
        obstacle(start, goal).is_none()
    }

    /// `None` if `start` can reach `goal`. It takes no search.
    ///
    /// # Panics
    /// If the boards differ in size.
    pub fn between(start: &Board, goal: &Board) -> Option<Self> {
        assert_eq!(start.size(), goal.size(), "a start and its goal have one size");
        let obstacle = obstacle(start, goal)?;
        let named = Goal::ALL
            .into_iter()
            .map(|name| (name.board(start.size()), Some(name)))
            .find(|(board, _)| Self::can_reach(start, board));
        let (reachable, reachable_name) = named.unwrap_or_else(|| (mended(start, goal), None));
        Some(Self { obstacle, reachable, reachable_name })
    }
}

fn tiles_in_order(board: &Board) -> impl Iterator<Item = u32> {
    board.tiles().iter().copied().filter(|&tile| tile != 0)
}

fn obstacle(start: &Board, goal: &Board) -> Option<Obstacle> {
    let size: Size = start.size();
    if size.is_line() {
        let (first, second) = tiles_in_order(start).zip(tiles_in_order(goal)).find(|(ours, theirs)| ours != theirs)?;
        return Some(Obstacle::Order { first, second });
    }
    let blank_steps = size.distance(start.blank(), goal.blank());
    start.with_homes_in(goal, |homes| {
        // Inversions have the parity of the swaps, and on a small board they are counted without a branch.
        if homes.len() <= 32 && inversions(homes) % 2 == blank_steps % 2 {
            return None;
        }
        let swaps = swaps_to_sort(homes);
        (swaps % 2 != blank_steps % 2).then_some(Obstacle::Parity { swaps, blank_steps })
    })
}

fn inversions(homes: &[u32]) -> usize {
    let count = |(seen, sum): (u32, u32), &home: &u32| (seen | 1 << home, sum + (seen >> home).count_ones());
    homes.iter().fold((0, 0), count).1 as usize
}

pub(crate) fn swaps_to_sort(homes: &mut [u32]) -> usize {
    let mut swaps = 0;
    for cell in 0..homes.len() {
        while homes[cell] as usize != cell {
            let home = homes[cell] as usize;
            homes.swap(cell, home);
            swaps += 1;
        }
    }
    swaps
}

fn mended(start: &Board, goal: &Board) -> Board {
    let size = start.size();
    if size.is_line() {
        return Board::from_permutation(size, tiles_in_order(start).chain([0]).collect());
    }
    let highest = size.cells() as u32 - 1;
    let swap = |&tile: &u32| if tile + 1 >= highest { 2 * highest - 1 - tile } else { tile };
    Board::from_permutation(size, goal.tiles().iter().map(swap).collect())
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parity = |count: usize| if count.is_multiple_of(2) { "even" } else { "odd" };
        match *self {
            Self::Parity { swaps, blank_steps } => write!(
                f,
                "start and goal are an {} number of swaps apart ({swaps}), but the blank is an {} number of steps \
                 from its home ({blank_steps}), and every move is one swap and one step",
                parity(swaps),
                parity(blank_steps),
            ),
            Self::Order { first, second } => write!(
                f,
                "tile {first} comes before tile {second} in the start and after it in the goal, and tiles in a \
                 single line cannot pass each other"
            ),
        }
    }
}
