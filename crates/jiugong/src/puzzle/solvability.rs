//! Whether one board can reach another, decided in linear time without search.
//!
//! A move swaps the blank with a tile and takes the blank one step. So the swaps that separate two
//! boards, and the steps between their blanks, must be both even or both odd. With two or more rows
//! and columns that is also enough (Johnson and Story, 1879). On a single row or column no tile can
//! pass another, so the tiles must already be in the goal's order.

use super::{Board, Goal, Obstacle};

/// Up to this many cells, a set of them fits in a `u32`.
const MAX_CELLS_IN_A_WORD: usize = 32;

/// Why a start cannot reach its goal, and a goal that it can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsolvable {
    /// What stands in the way.
    pub obstacle: Obstacle,
    /// For two ordinary boards, a goal that the start can reach: a named one if there is any. Otherwise the goal asked
    /// for with two tiles swapped or, on a single row or column, the start's order with the blank last.
    pub reachable: Option<Board>,
    /// The name of `reachable`, if it has one.
    pub reachable_name: Option<Goal>,
}

impl Unsolvable {
    /// With no other goal to suggest.
    pub(crate) fn because(obstacle: Obstacle) -> Self {
        Self { obstacle, reachable: None, reachable_name: None }
    }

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
        for &name in Goal::ALL.iter().filter(|name| name.is_whole()) {
            let named = name.board(start.size());
            if Self::can_reach(start, &named) {
                return Some(Self { obstacle, reachable: Some(named), reachable_name: Some(name) });
            }
        }
        Some(Self { obstacle, reachable: Some(mended(start, goal)), reachable_name: None })
    }
}

fn tiles_in_order(board: &Board) -> impl Iterator<Item = u32> {
    board.tiles().iter().copied().filter(|&tile| tile != 0)
}

fn obstacle(start: &Board, goal: &Board) -> Option<Obstacle> {
    let size = start.size();
    if size.is_line() {
        let (first, second) = tiles_in_order(start).zip(tiles_in_order(goal)).find(|(ours, theirs)| ours != theirs)?;
        return Some(Obstacle::Order { first, second });
    }
    let blank_steps = size.distance(start.blank(), goal.blank());
    start.with_homes_in(goal, |homes| {
        // Inversions have the parity of the swaps, and on a small board they are counted without a branch.
        if homes.len() <= MAX_CELLS_IN_A_WORD && has_odd_inversions(homes) == (blank_steps % 2 == 1) {
            return None;
        }
        let swaps = swaps_to_sort(homes);
        if swaps % 2 == blank_steps % 2 { None } else { Some(Obstacle::Parity { swaps, blank_steps }) }
    })
}

fn has_odd_inversions(homes: &[u32]) -> bool {
    let mut seen = 0_u32;
    // A bit for each inversion, where two in one place cancel out.
    let mut inversions = 0;
    for &home in homes {
        inversions ^= seen >> home;
        seen |= 1 << home;
    }
    inversions.count_ones() % 2 == 1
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
    goal.with_tiles_swapped(highest - 1, highest)
}
