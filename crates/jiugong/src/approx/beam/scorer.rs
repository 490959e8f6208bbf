//! What one move does to a board's score.

use bytemuck::cast_slice;

use super::cursor::Cursor;
use super::features::{self, INSETS};
use super::geometry::{Geometry, RECORD_BYTES};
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

/// A narrow beam remembers few effects, since each new aim clears them all.
const EFFECTS_PER_NODE: usize = 32;
/// More would crowd the weights out of the processor's cache.
const MAX_EFFECTS: usize = 1 << 12;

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

/// A tile that slides: where it belongs, the cell that it enters, and the way that the blank goes. The low bits
/// serve as a hash.
#[derive(Clone, Copy, PartialEq, Eq)]
struct TileMove(u64);

impl TileMove {
    /// It is above four times any cell's number, and its low bits spread the homes evenly over a table.
    const PER_HOME: u64 = (1 << 32) + 4 * 633;

    #[inline]
    fn new(home: usize, to: usize, step: Move) -> Self {
        Self(home as u64 * Self::PER_HOME + 4 * to as u64 + step as u64)
    }
}

/// What a move does whatever the other tiles are.
#[derive(Clone, Copy)]
struct Effect {
    of: TileMove,
    /// What it adds to these two.
    score: i32,
    hash: u32,
}

impl Effect {
    const NONE: Self = Self { of: TileMove(u64::MAX), score: 0, hash: 0 };
}

/// Each thread has its own.
pub(super) struct Scorer<'a> {
    tables: &'a PhaseTables,
    pub(super) aim: Aim,
    /// The nodes of a level are much alike, so the same tiles make the same moves again and again. This is a hash
    /// table of the latest, whose length is a power of two.
    effects: Vec<Effect>,
}

impl<'a> Scorer<'a> {
    /// For levels of about `width` nodes.
    pub(super) fn new(model: &'a Model, aim: Aim, width: usize) -> Self {
        let effects = vec![Effect::NONE; Self::effects_for(width)];
        Self { tables: model.tables(aim.phase), aim, effects }
    }

    fn effects_for(width: usize) -> usize {
        (EFFECTS_PER_NODE * width).next_power_of_two().min(MAX_EFFECTS)
    }

    /// Whether a new one for this aim and width would be no better.
    pub(super) fn serves(&self, aim: Aim, width: usize) -> bool {
        self.aim == aim && self.effects.len() >= Self::effects_for(width)
    }

    /// Evaluates the board that a legal move leads to from the cursor's. The penalty stays the parent's.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "the evaluation then stays in registers")]
    pub(super) fn child(&mut self, cursor: &Cursor, parent: Evaluation, step: Move) -> Evaluation {
        let geometry = cursor.geometry;
        let to = cursor.blank;
        let from = geometry.neighbour(to, step);
        let home = cursor.home(from);
        let transition = geometry.relation(from, home).transitions[step as usize];
        let tile_move = TileMove::new(home, to, step);
        let slot = tile_move.0 as usize & (self.effects.len() - 1);
        if self.effects[slot].of != tile_move {
            self.effects[slot] = self.effect(geometry, tile_move, to, home, step);
        }
        let effect = self.effects[slot];

        // The features of pairs.
        let changes = &self.tables.changes[usize::from(transition)];
        let stencils = &geometry.stencils[step as usize];
        let weight = |(slot, symbol): (usize, u8)| changes[slot * ROW + usize::from(symbol)];
        let beside_blank =
            (0..BESIDE.len()).zip(stencils.beside_blank.read(cast_slice(&cursor.by_cell), to * RECORD_BYTES));
        let around_home =
            (BESIDE.len()..SLOTS).zip(stencils.around_home.read(cast_slice(&cursor.by_home), home * RECORD_BYTES));
        let pairs = beside_blank.map(weight).sum::<i16>() + around_home.map(weight).sum::<i16>();

        Evaluation {
            score: parent.score.wrapping_add(i32::from(pairs) + effect.score),
            penalty: parent.penalty,
            hash: parent.hash.wrapping_add(effect.hash),
            manhattan: parent.manhattan.wrapping_add_signed(manhattan_change(transition)),
        }
    }

    /// From the features of the tile and of the blank alone, which swap cells.
    #[cold]
    #[inline(never)]
    fn effect(&self, geometry: &Geometry, of: TileMove, to: usize, home: usize, step: Move) -> Effect {
        let tables = self.tables;
        let from = geometry.neighbour(to, step);
        let transition = geometry.relation(from, home).transitions[step as usize];
        let home_site = geometry.sites[home];
        let home_to_focus = geometry.relation(home, self.aim.focus).reach;
        let mut change = 0;
        let mut step_weight = STEP + if self.aim.targets.contains(&(home as u32)) { TARGET_STEP_BONUS } else { 0 };
        for (cell, sign) in [(to, 1), (from, -1)] {
            let to_home = geometry.relation(cell, home);
            let to_focus = geometry.relation(cell, self.aim.focus).reach;
            let edges = &tables.edges[usize::from(geometry.sites[cell].inset * INSETS + home_site.inset)];
            let weight = |feature: usize| i32::from(tables.singles[feature]);
            let [travel, home_order, cell_order] = features::of_tile(to_home.reach, to_focus, home_to_focus);
            let tile = weight(travel) + weight(home_order) + weight(cell_order);
            let edges = i32::from(edges[usize::from(geometry.symbols(cell, home)[0])]);
            change += sign * (tile + edges - weight(features::of_blank(to_focus)));
            // The squares of two neighbouring numbers differ by their sum.
            step_weight += tables.square * i32::from(to_home.reach.distance);
        }
        let detour = geometry.detour(home_site, to) - geometry.detour(home_site, from);
        change += (manhattan_change(transition) + detour * DETOUR_WEIGHT) * step_weight;

        let keys = geometry.sites[to].key.wrapping_sub(geometry.sites[from].key);
        Effect { of, score: change, hash: keys.wrapping_mul(home_site.key) }
    }

    /// The cell of the first target that is not home, or else the blank's. `None` in a free search.
    #[inline]
    pub(super) fn first_target(&self, cursor: &Cursor) -> Option<usize> {
        if !self.aim.has_targets() {
            return None;
        }
        for home in self.aim.targets {
            let place = cursor.place(home as usize);
            if place != home as usize {
                return Some(place);
            }
        }
        Some(cursor.blank)
    }

    /// Charges the penalty of a move that ends with `step` from the cursor's board, and returns what the child is ranked by.
    #[inline]
    pub(super) fn rank(&self, cursor: &Cursor, child: &mut Evaluation, step: Move, target: Option<usize>) -> i32 {
        let Some(target) = target else { return child.score };
        let blank = cursor.geometry.neighbour(cursor.blank, step);
        let distance = |cell| i32::from(cursor.geometry.relation(blank, cell).reach.distance);
        child.penalty = child.penalty.wrapping_add(STRAY_PENALTY * (distance(self.aim.focus) + distance(target)));
        child.score.wrapping_add(child.penalty).wrapping_add(APPROACH_WEIGHT * distance(target))
    }
}
