//! A solution of a large board on which few tiles are wrong. Each is exchanged where it is, and all that lies between
//! them is put back.

use super::instance::Instance;
use crate::limits::Limit;
use crate::pebble::{GoOn, NONE, Pebbles, Vertex};
use crate::puzzle::{Move, extend_path};

/// With more wrong tiles than the cells divided by this, finishing line after line is shorter.
const CELLS_PER_WRONG_TILE: usize = 24;
/// Each exchange looks at the whole board, so more than this would hold up a first solution.
const MAX_WRONG_TILES: usize = 64;

/// `None` unless the board is nearly solved.
pub(super) fn solve(instance: &Instance, go_on: GoOn) -> Result<Option<Vec<Move>>, Limit> {
    let size = instance.size;
    if size.cells() >= usize::from(NONE) || size.is_line() {
        return Ok(None);
    }
    // A blank that has wandered off has left a trail of tiles that are one step from home.
    let mut rest = instance.clone();
    let mut moves = Vec::new();
    let takes_home = |rest: &Instance, step| {
        size.neighbour(rest.blank, step).is_some_and(|from| rest.homes[from] as usize == rest.blank)
    };
    while let Some(step) = Move::ALL.into_iter().find(|&step| takes_home(&rest, step)) {
        rest.slide(step);
        moves.push(step);
    }
    let wrong = rest.tiles().filter(|(cell, home)| cell != home).count() + size.distance(rest.blank, rest.blank_home());
    if wrong > MAX_WRONG_TILES.min(size.cells() / CELLS_PER_WRONG_TILE) {
        return Ok(None);
    }
    let graph = rest.graph();
    let mut pebbles = Pebbles::new(&graph, rest.tiles_on(&graph), go_on);
    let is_solved = pebbles.settle(&graph.vertices().collect::<Vec<Vertex>>())?;
    extend_path(&mut moves, pebbles.into_slides().into_iter().map(|slide| slide.step(size)));
    Ok(is_solved.then_some(moves))
}
