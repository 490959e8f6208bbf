//! The features' weights, and tables of what a move changes in their sum.
//!
//! The features do not change when the board is turned or flipped. So the tables are for one move only, the blank's
//! move down, and any other is seen [`turned`].

use std::sync::{LazyLock, OnceLock};

use super::features::{self, AROUND, BLANK, INSETS, Neighbours, PAIRS, REACH, SPAN, WALL};
use super::phase::{FREE_LARGE, GUIDED, PHASES};
use crate::approx::extent::Place;
use crate::puzzle::Move;

/// What a step of Manhattan distance adds to a score. The weights correct it.
pub(super) const STEP: i32 = 96;

/// The cost of leaving a tile far from home shows only after the beam has dropped the alternatives, so training cannot
/// learn it. These are what the square of its distance adds, when guided and on large free boards.
const GUIDED_SQUARE: i32 = 10;
const FREE_SQUARE: i32 = 3;

/// The neighbours of the blank and of the tile below it, from the blank.
#[rustfmt::skip]
pub(super) const BESIDE: [Place; 16] = [
    [-2, 0], [-1, -1], [-1, 0], [-1, 1], [0, -2], [0, -1], [0, 1], [0, 2],
    [1, -2], [1, -1], [1, 1], [1, 2], [2, -1], [2, 0], [2, 1], [3, 0],
];
/// The cells whose symbols a move reads: those beside it, and then those around the tile's home.
pub(super) const SLOTS: usize = BESIDE.len() + AROUND.len();
const TRANSITIONS: usize = ((SPAN + 1) * SPAN) as usize;

/// A way, as it looks once the board is turned so that `step` goes down.
pub(super) fn turned([down, right]: Place, step: Move) -> Place {
    [[down, right], [-right, down], [right, down], [-down, right]][step as usize]
}

/// The inverse of [`turned`].
pub(super) fn turned_back([down, right]: Place, step: Move) -> Place {
    [[down, right], [right, -down], [right, down], [-down, right]][step as usize]
}

/// One number for both symbols of a tile with this way home: before it moves up, and after.
pub(super) fn transition([down, right]: Place) -> u8 {
    ((down.clamp(-REACH - 1, REACH) + REACH + 1) * SPAN + right.clamp(-REACH, REACH) + REACH) as u8
}

/// What a transition adds to the Manhattan distance.
#[inline]
pub(super) fn manhattan_change(transition: u8) -> i32 {
    if i32::from(transition) < (REACH + 1) * SPAN { -1 } else { 1 }
}

/// A row is by symbol.
pub(super) const ROW: usize = WALL as usize + 1;
type Row = [i16; ROW];
/// A table has this many spare entries, so that adding a byte to an index needs no check.
const SPARE: usize = 256;

/// One phase's weights, laid out for the scorer.
pub(super) struct PhaseTables {
    /// The weight of the square of each tile's distance.
    pub(super) square: i32,
    /// Indexed by feature, for those of a single tile or of the blank.
    pub(super) singles: [i16; PAIRS + SPARE],
    /// Indexed by the insets of a tile's cell and home.
    pub(super) edges: Vec<Row>,
    /// Indexed by transition and slot: the change in the pairs with the tile there.
    pub(super) changes: Vec<[i16; SLOTS * ROW + SPARE]>,
}

pub(super) struct Model {
    /// Indexed by phase and feature.
    weights: Vec<i16>,
    /// [`PhaseTables::square`], in a free search of a large board.
    free_square: i32,
    tables: [OnceLock<Box<PhaseTables>>; PHASES],
}

/// Made by `cargo xtask train`. Two bytes a weight, low byte first.
pub(super) static TRAINED: LazyLock<Model> = LazyLock::new(|| {
    let bytes = include_bytes!("weights.bin");
    let weights = bytes.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
    Model::new(weights.collect(), FREE_SQUARE)
});

impl Model {
    pub(super) fn new(weights: Vec<i16>, free_square: i32) -> Self {
        assert_eq!(weights.len(), PHASES * features::count(), "the weights are for other features");
        Self { weights, free_square, tables: Default::default() }
    }

    pub(super) fn weights(&self, phase: usize) -> &[i16] {
        &self.weights[phase * features::count()..][..features::count()]
    }

    pub(super) fn tables(&self, phase: usize) -> &PhaseTables {
        let square = match phase {
            GUIDED.. => GUIDED_SQUARE,
            _ if FREE_LARGE.contains(&phase) => self.free_square,
            _ => 0,
        };
        self.tables[phase].get_or_init(|| Box::new(PhaseTables::new(self.weights(phase), square)))
    }
}

/// `value` is asked for the symbols below `end`.
fn row(end: u8, value: impl Fn(u8) -> i16) -> Row {
    std::array::from_fn(|symbol| if symbol < end.into() { value(symbol as u8) } else { 0 })
}

impl PhaseTables {
    fn new(weights: &[i16], square: i32) -> Self {
        let edges = |insets: u8| {
            let features = |symbol| features::of_edges(symbol, insets / INSETS, insets % INSETS);
            row(BLANK, |symbol| features(symbol).map(|feature| weights[feature]).iter().sum())
        };
        Self {
            square,
            singles: std::array::from_fn(|feature| weights[feature]),
            edges: (0..INSETS * INSETS).map(edges).collect(),
            changes: (0..TRANSITIONS).map(|transition| pair_changes(weights, transition as u8)).collect(),
        }
    }
}

/// For each slot and each symbol there, what a move up of a tile with this transition changes in the pairs.
fn pair_changes(weights: &[i16], transition: u8) -> [i16; SLOTS * ROW + SPARE] {
    let [down, right] = features::way_of(transition);
    let old = features::symbol([down - 1, right]);
    let new = features::symbol([down, right]);
    // The change in the pair with the neighbour at `way`, when a cell's symbol goes from `before` to `after`.
    let replaced = |kind, before, after, way: Place| {
        let Some(direction) = AROUND.iter().position(|&each| each == way) else { return [0; ROW] };
        let weight = |symbol, other| weights[features::of_pair(kind, symbol, direction, other)];
        row(WALL + 1, |other| weight(after, other) - weight(before, other))
    };
    let mut changes = [0; SLOTS * ROW + SPARE];
    let (rows, _) = changes.as_chunks_mut::<ROW>();
    for (slot, [down, right]) in BESIDE.into_iter().enumerate() {
        let entered = replaced(Neighbours::Now, BLANK, new, [down, right]);
        let left = replaced(Neighbours::Now, old, BLANK, [down - 1, right]);
        rows[slot] = row(WALL + 1, |other| entered[usize::from(other)] + left[usize::from(other)]);
    }
    for (direction, way) in AROUND.into_iter().enumerate() {
        rows[BESIDE.len() + direction] = replaced(Neighbours::InGoal, old, new, way);
    }
    // The pair of the tile and the blank changes whatever is around them, so any slot can hold it.
    let pair = |upper, lower| weights[features::of_pair(Neighbours::Now, upper, 0, lower)];
    rows[0] = rows[0].map(|change| change + pair(new, BLANK) - pair(BLANK, old));
    changes
}
