//! The features that a move changes, one by one: the plain twin of the scorer's tables, and what training learns from.

use super::cursor::{Cursor, HOME, IN_GOAL, NOW};
use super::features::{self, AROUND, Neighbours};
use crate::puzzle::Move;

/// Makes a legal move. `visit` gets each feature that it ends with -1, and each that it begins with 1.
pub(super) fn slide_visiting(cursor: &mut Cursor, focus: usize, step: Move, mut visit: impl FnMut(usize, i32)) {
    let ends = [cursor.blank, cursor.blank.wrapping_add_signed(cursor.grid.offsets[step as usize])];
    around(cursor, focus, ends[1], |feature| visit(feature, -1));
    cursor.slide([step]);
    around(cursor, focus, ends[0], |feature| visit(feature, 1));
}

/// Each feature that the blank or the tile beside it in `cell` has a part in.
fn around(cursor: &Cursor, focus: usize, cell: usize, mut visit: impl FnMut(usize)) {
    let Cursor { grid, cells, blank } = cursor;
    let (home, reach) = (cells[cell][HOME] as usize, |from: usize| grid.way(from, focus).reach);
    let way = grid.way(cell, home);
    features::of_tile(way.reach, reach(cell), reach(home)).into_iter().for_each(&mut visit);
    features::of_edges(way.symbols[0], grid.sites[cell].inset, grid.sites[home].inset).into_iter().for_each(&mut visit);
    visit(features::of_blank(reach(*blank)));
    for (direction, offset) in AROUND.into_iter().map(|way| grid.offset(way)).enumerate() {
        let beside = |cell: usize, kind: usize| cells[cell.wrapping_add_signed(offset)][kind].to_ne_bytes()[0];
        visit(features::of_pair(Neighbours::InGoal, way.symbols[0], direction, beside(home, IN_GOAL)));
        visit(features::of_pair(Neighbours::Now, way.symbols[0], direction, beside(cell, NOW)));
        if blank.wrapping_add_signed(offset) != cell {
            visit(features::of_pair(Neighbours::Now, features::BLANK, direction, beside(*blank, NOW)));
        }
    }
}
