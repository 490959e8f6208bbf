//! A walk from the goal in which every move carries a tile farther from home. The Manhattan distance then proves that
//! no way back is shorter.

use rustc_hash::FxHashMap;

use super::dice::Dice;
use crate::limits::{Budget, Limit};
use crate::pebble::Graph;
use crate::puzzle::{Cell, Grid, Slide};

/// Reading the clock takes longer than a move.
const MOVES_PER_CHECK: u64 = 256;
/// The fewest moves by which a walk backs out of a dead end.
const MIN_RETREAT: usize = 4;

/// Walks from `solved`, which meets `goal`. Each move tried counts as one of the budget's nodes.
pub(super) fn walk(
    solved: &Grid,
    goal: &Grid,
    distance: usize,
    dice: &mut Dice,
    budget: Budget,
) -> Result<Grid, Limit> {
    let size = goal.size();
    let mut homes = FxHashMap::<Cell, Vec<usize>>::default();
    for (cell, wanted) in goal.cells().enumerate() {
        if let Cell::Tile(_) = wanted {
            homes.entry(wanted).or_default().push(cell);
        }
    }
    // Other neighbours make shorter ways than the rows and columns.
    let graph = goal.rules().adds_ways().then(|| Graph::new(goal));
    let distances: Vec<_> = graph.iter().flat_map(|graph| graph.vertices().map(|home| graph.distances(home))).collect();
    let steps = |cell: usize, home: usize| match &graph {
        Some(graph) => distances[usize::from(graph.vertex(home))][usize::from(graph.vertex(cell))].into(),
        None => size.distance(cell, home),
    };
    let mut board = solved.clone();
    let mut blanks: Vec<usize> = board.holding(Cell::Blank).collect();
    let mut trail: Vec<Slide> = Vec::new();
    let mut dead_ends = 0_usize;
    for turn in 0..budget.nodes {
        if trail.len() == distance {
            return Ok(board);
        }
        if turn % MOVES_PER_CHECK == 0 {
            budget.check()?;
        }
        let mut uphill = Vec::new();
        for &to in &blanks {
            for from in board.ways(to).into_iter().map(|way| way.cell) {
                let Some(homes) = homes.get(&board.at(from)) else { continue };
                let to_nearest_home = |cell| homes.iter().map(|&home| steps(cell, home)).min();
                if to_nearest_home(to) > to_nearest_home(from) {
                    uphill.push(Slide { from, to });
                }
            }
        }
        let slides = if let Some(slide) = dice.take(&mut uphill) {
            trail.push(slide);
            vec![slide]
        } else {
            // Backs out by 1, 2, 1, 4, 1, 2, 1, 8... times a few moves, so that no trap holds for long.
            dead_ends += 1;
            let kept = trail.len().saturating_sub(MIN_RETREAT << dead_ends.trailing_zeros());
            trail.drain(kept..).rev().map(Slide::undone).collect()
        };
        for slide in slides {
            board.slide(slide).expect("the move is legal, or undoes one that was");
            *blanks.iter_mut().find(|blank| **blank == slide.to).expect("a blank was there") = slide.from;
        }
    }
    Err(Limit::Nodes)
}
