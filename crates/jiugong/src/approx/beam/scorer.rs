//! What one move does to a board's score.

use super::cursor::Cursor;
use super::features::{self, INSETS};
use super::geometry::{HOME, PLACE, RECORD_BYTES};
use super::model::{BESIDE, Model, PhaseTables, ROW, SLOTS, STEP, manhattan_change};
use crate::puzzle::Move;

/// A guided search has this many *targets*: the tiles that are to be finished next.
pub(super) const TARGETS: usize = 2;
/// Each step of a target counts for this much more than another tile's.
const TARGET_STEP_BONUS: i32 = 80;
/// Every move of a guided search adds this to its path's penalty, for each step from the blank to the focus and to the
/// first target. Without that, the blank would wander off after easy gains.
const STRAY_PENALTY: i32 = 5;
/// A node of a guided search also ranks worse by this much for each step from the blank to the first target.
const APPROACH_WEIGHT: i32 = 32;
/// A step of a tile's way round the walls counts for this many others, since the blank must go round them too.
const DETOUR_WEIGHT: i32 = 2;

/// What is known of a node besides its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Evaluation {
    /// Less is better. Only differences within a level mean anything.
    pub(super) score: i32,
    /// What its path has paid for straying from the focus.
    pub(super) penalty: i32,
    pub(super) hash: u32,
    pub(super) manhattan: u32,
}

/// What a search is working towards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Aim {
    pub(super) phase: usize,
    /// The cell to be finished next, or in a free search the blank's home.
    pub(super) focus: usize,
    /// The homes of the targets, and then zeros. A free search has none.
    pub(super) targets: [u32; TARGETS],
}

impl Aim {
    pub(super) fn free(phase: usize, focus: usize) -> Self {
        Self { phase, focus, targets: [0; TARGETS] }
    }

    #[inline]
    pub(super) fn has_targets(&self) -> bool {
        self.targets[0] != 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    tables: &'a PhaseTables,
    pub(super) aim: Aim,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(model: &'a Model, aim: Aim) -> Self {
        Self { tables: model.tables(aim.phase), aim }
    }

    /// Evaluates the board that a legal move leads to from the cursor's. The penalty stays the parent's.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "what concerns the blank is then read once for all of a board's moves")]
    pub(super) fn child(&self, cursor: &Cursor, parent: Evaluation, step: Move) -> Evaluation {
        let geometry = cursor.geometry;
        let cells = &cursor.cells[..];
        let tables = self.tables;
        let to = cursor.blank;
        let from = geometry.neighbour(to, step);
        let home = cells[from][HOME] as usize;
        let transition = geometry.relation(from, home).transitions[step as usize];

        // The features of pairs.
        let changes = &tables.changes[usize::from(transition)];
        let stencils = &geometry.stencils[step as usize];
        let weight = |(slot, symbol): (usize, u8)| i32::from(changes[slot * ROW + usize::from(symbol)]);
        let bytes = bytemuck::cast_slice(cells);
        let beside_blank = (0..BESIDE.len()).zip(stencils.beside_blank.read(bytes, to * RECORD_BYTES));
        let mut change: i32 = beside_blank.map(weight).sum();
        let around_home = (BESIDE.len()..SLOTS).zip(stencils.around_home.read(bytes, home * RECORD_BYTES));
        change += around_home.map(weight).sum::<i32>();

        // The features of the tile and of the blank alone, which swap cells.
        let home_site = geometry.sites[home];
        let home_to_focus = geometry.relation(home, self.aim.focus).reach;
        let mut step_weight = STEP + if self.aim.targets.contains(&(home as u32)) { TARGET_STEP_BONUS } else { 0 };
        for (cell, sign) in [(to, 1), (from, -1)] {
            let to_home = geometry.relation(cell, home);
            let to_focus = geometry.relation(cell, self.aim.focus).reach;
            let edges = &tables.edges[usize::from(geometry.sites[cell].inset * INSETS + home_site.inset)];
            let weight = |feature: usize| i32::from(tables.singles[feature]);
            let [travel, home_order, cell_order] = features::of_tile(to_home.reach, to_focus, home_to_focus);
            let tile = weight(travel) + weight(home_order) + weight(cell_order);
            let edges = i32::from(edges[usize::from(to_home.symbols[0]) % ROW]);
            change += sign * (tile + edges - weight(features::of_blank(to_focus)));
            // The squares of two neighbouring numbers differ by their sum.
            step_weight += tables.square * i32::from(to_home.reach.distance);
        }

        change += (geometry.detour(home_site, to) - geometry.detour(home_site, from)) * step_weight * DETOUR_WEIGHT;

        let keys = geometry.sites[to].key.wrapping_sub(geometry.sites[from].key);
        Evaluation {
            score: parent.score.wrapping_add(change + manhattan_change(transition) * step_weight),
            penalty: parent.penalty,
            hash: parent.hash.wrapping_add(keys.wrapping_mul(home_site.key)),
            manhattan: parent.manhattan.wrapping_add_signed(manhattan_change(transition)),
        }
    }

    /// The cell of the first target that is not home, or else the blank's. `None` in a free search.
    #[inline]
    pub(super) fn first_target(&self, cursor: &Cursor) -> Option<usize> {
        if !self.aim.has_targets() {
            return None;
        }
        for home in self.aim.targets {
            let place = cursor.cells[home as usize][PLACE];
            if place != home {
                return Some(place as usize);
            }
        }
        Some(cursor.blank)
    }

    /// Charges the penalty of a move that takes the blank to `blank`, and returns what the child is ranked by.
    #[inline]
    pub(super) fn rank(&self, cursor: &Cursor, child: &mut Evaluation, blank: usize, target: Option<usize>) -> i32 {
        let Some(target) = target else { return child.score };
        let distance = |cell| i32::from(cursor.geometry.relation(blank, cell).reach.distance);
        child.penalty = child.penalty.wrapping_add(STRAY_PENALTY * (distance(self.aim.focus) + distance(target)));
        child.score.wrapping_add(child.penalty).wrapping_add(APPROACH_WEIGHT * distance(target))
    }
}
