//! The features that a move changes, one by one: the plain twin of the scorer's tables, and what training learns from.

use super::cursor::Cursor;
use super::features::{self, AROUND, Neighbours};
use super::geometry::{SYMBOLS, TileRecord};
use crate::puzzle::Move;

/// Makes a legal move. `visit` gets each feature that the board loses with -1, and each that it gains with 1.
pub(super) fn slide_visiting(cursor: &mut Cursor, focus: usize, step: Move, mut visit: impl FnMut(usize, i32)) {
    let to = cursor.blank;
    let from = cursor.geometry.neighbour(to, step);
    around(cursor, focus, from, |feature| visit(feature, -1));
    cursor.slide(&[step]);
    around(cursor, focus, to, |feature| visit(feature, 1));
}

/// Each feature that the blank or the tile beside it in `cell` has a part in.
fn around(cursor: &Cursor, focus: usize, cell: usize, mut visit: impl FnMut(usize)) {
    let Cursor { geometry, by_cell, by_home, blank } = cursor;
    let to_focus = |from: usize| geometry.relation(from, focus).reach;
    let home = cursor.home(cell);
    let to_home = geometry.relation(cell, home);
    let symbol = geometry.symbols(cell, home)[0];
    for feature in features::of_tile(to_home.reach, to_focus(cell), to_focus(home)) {
        visit(feature);
    }
    for feature in features::of_edges(symbol, geometry.sites[cell].inset, geometry.sites[home].inset) {
        visit(feature);
    }
    visit(features::of_blank(to_focus(*blank)));
    for (direction, way) in AROUND.into_iter().enumerate() {
        let offset = geometry.offset(way);
        let beside =
            |cell: usize, records: &[TileRecord]| records[cell.wrapping_add_signed(offset)][SYMBOLS].to_ne_bytes()[0];
        visit(features::of_pair(Neighbours::InGoal, symbol, direction, beside(home, by_home)));
        visit(features::of_pair(Neighbours::Now, symbol, direction, beside(cell, by_cell)));
        if blank.wrapping_add_signed(offset) != cell {
            visit(features::of_pair(Neighbours::Now, features::BLANK, direction, beside(*blank, by_cell)));
        }
    }
}
