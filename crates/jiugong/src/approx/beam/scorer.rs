//! What one move does to a board's score.

use super::cursor::{CELL_BYTES, Cursor, HOME, PLACE};
use super::features::{self, INSETS};
use super::model::{BESIDE, Model, ROW, SLOTS, STEP, Tables, manhattan_change};
use crate::puzzle::Move;

/// A search that is led has this many tiles that are *due* next. Each of their steps counts for `URGE` more.
pub(super) const DUE: usize = 2;
const URGE: i32 = 80;
/// Its every move pays a toll for each step from the blank to the focus, and to the first tile that is due. Without
/// that, it would wander off after easy gains.
const TOLL: i32 = 5;
/// Its nodes also rank worse by this much for each step from the blank to that tile.
const GAP: i32 = 32;

/// What is known of a node besides its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Head {
    /// Less is better. Only differences within a level mean anything.
    pub(super) score: i32,
    /// What its path has paid for straying from the focus.
    pub(super) toll: i32,
    pub(super) hash: u32,
    pub(super) manhattan: u32,
}

/// What a search is working towards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Aim {
    pub(super) phase: usize,
    /// The cell to be finished next, or in a free search the blank's home.
    pub(super) focus: usize,
    /// The homes of the tiles that are due, and then zeros. A free search has none.
    pub(super) due: [u32; DUE],
}

#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    tables: &'a Tables,
    pub(super) aim: Aim,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(model: &'a Model, aim: Aim) -> Self {
        Self { tables: model.tables(aim.phase), aim }
    }

    /// The head of the board that a legal move leads to from the cursor's, before any toll.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "what concerns the blank is then read once for all of a board's moves")]
    pub(super) fn child(&self, cursor: &Cursor, head: Head, step: Move) -> Head {
        let (grid, cells, tables, step) = (cursor.grid, &cursor.cells[..], self.tables, step as usize);
        let (to, from) = (cursor.blank, cursor.blank.wrapping_add_signed(grid.offsets[step]));
        let home = cells[from][HOME] as usize;
        let shift = grid.way(from, home).shifts[step];

        let (changes, (beside, around)) = (&tables.changes[usize::from(shift)], &grid.stencils[step]);
        let weight = |(slot, symbol): (usize, u8)| i32::from(changes[slot * ROW + usize::from(symbol)]);
        let bytes = bytemuck::cast_slice(cells);
        let mut change = (0..BESIDE.len()).zip(beside.read(bytes, to * CELL_BYTES)).map(weight).sum::<i32>()
            + (BESIDE.len()..SLOTS).zip(around.read(bytes, home * CELL_BYTES)).map(weight).sum::<i32>();

        let (home_site, home_reach) = (grid.sites[home], grid.way(home, self.aim.focus).reach);
        let mut slope = STEP + if self.aim.due.contains(&(home as u32)) { URGE } else { 0 };
        for (cell, sign) in [(to, 1), (from, -1)] {
            let (way, reach) = (grid.way(cell, home), grid.way(cell, self.aim.focus).reach);
            let edges = &tables.edges[usize::from(grid.sites[cell].inset * INSETS + home_site.inset)];
            let weight = |feature: usize| i32::from(tables.singles[feature]);
            let [travel, home_order, cell_order] = features::of_tile(way.reach, reach, home_reach);
            let tile = weight(travel) + weight(home_order) + weight(cell_order);
            let edges = i32::from(edges[usize::from(way.symbols[0]) % ROW]);
            change += sign * (tile + edges - weight(features::of_blank(reach)));
            // The squares of two neighbouring numbers differ by their sum.
            slope += tables.square * i32::from(way.reach.distance);
        }

        let keys = grid.sites[to].key.wrapping_sub(grid.sites[from].key);
        Head {
            score: head.score.wrapping_add(change + manhattan_change(shift) * slope),
            toll: head.toll,
            hash: head.hash.wrapping_add(keys.wrapping_mul(home_site.key)),
            manhattan: head.manhattan.wrapping_add_signed(manhattan_change(shift)),
        }
    }

    /// In a search that is led, the cell of the first tile that is due and not home, or else the blank's.
    #[inline]
    pub(super) fn wanted(&self, cursor: &Cursor) -> Option<usize> {
        let away = |&home: &u32| Some(cursor.cells[home as usize][PLACE]).filter(|&place| place != home);
        (self.aim.due[0] != 0).then(|| self.aim.due.iter().find_map(away).map_or(cursor.blank, |place| place as usize))
    }

    /// Charges the toll of a move that takes the blank to `blank`, and returns what the node is ranked by.
    #[inline]
    pub(super) fn rank(&self, cursor: &Cursor, head: &mut Head, blank: usize, wanted: Option<usize>) -> i32 {
        let Some(wanted) = wanted else { return head.score };
        let distance = |cell| i32::from(cursor.grid.way(blank, cell).reach.distance);
        head.toll = head.toll.wrapping_add(TOLL * (distance(self.aim.focus) + distance(wanted)));
        head.score.wrapping_add(head.toll).wrapping_add(GAP * distance(wanted))
    }
}
