//! What goes into a machine, and roughly what each piece costs.
//!
//! The costs are a fixed model, not measurements, so that the same work leads to the same tables.

use std::fmt;

use crate::heuristic::{Additive, Partition, Tier};
use crate::puzzle::Size;
use crate::slides::Colouring;
use crate::table::{self, MAX_TILES, Pattern};

/// A set of tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Set {
    Tier(Tier),
    Custom(Vec<Partition>),
}

impl Set {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Tier(tier) => tier.name(),
            Self::Custom(_) => "custom",
        }
    }
}

/// Names one machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Order {
    pub(super) size: Size,
    pub(super) blank_home: usize,
    pub(super) set: Set,
}

pub(super) struct Recipe {
    pub(super) order: Order,
    pub(super) views: Vec<Partition>,
    pub(super) pieces: Vec<Costed>,
}

/// Something that is built, cached and shared on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Piece {
    Table(Pattern),
    Automaton { size: Size, depth: usize },
    Slides(Colouring),
}

#[derive(Clone, Debug)]
pub(super) struct Costed {
    pub(super) piece: Piece,
    pub(super) name: String,
    pub(super) bytes: u64,
    /// What building takes on top of `bytes`.
    pub(super) scratch_bytes: u64,
    pub(super) build_nanos: u64,
    pub(super) worth_caching: bool,
}

impl Costed {
    pub(super) fn load_nanos(&self) -> u64 {
        100_000 + self.bytes / 2
    }
}

impl Recipe {
    pub(super) fn new(order: Order) -> Self {
        let Order { size, blank_home, .. } = order;
        let views = match &order.set {
            Set::Tier(tier) => tier.views(size, blank_home),
            Set::Custom(views) => views.clone(),
        };
        let patterns = Additive::patterns(size, blank_home, &views);
        // The largest first, while the others are not yet in memory beside its scratch space.
        let mut pieces: Vec<Piece> = patterns.into_iter().map(Piece::Table).collect();
        pieces.push(Piece::Automaton { size, depth: automaton_depth(size, &order.set) });
        let mut pieces: Vec<Costed> = pieces.into_iter().map(Piece::costed).collect();
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.scratch_bytes));
        Self { order, views, pieces }
    }
}

/// Deeper automata prune more, but take longer to learn and more cache to read.
fn automaton_depth(size: Size, set: &Set) -> usize {
    let depth = match set {
        _ if size.cells() <= MAX_TILES + 1 => return 2,
        Set::Tier(Tier::Small) => 6,
        Set::Tier(Tier::Medium) if size.cells() <= 16 => 11,
        _ => 14,
    };
    // Narrow boards branch less, so the same effort reaches deeper.
    if size.width().min(size.height()) == 2 { depth * 3 / 2 } else { depth }
}

impl Piece {
    pub(super) fn costed(self) -> Costed {
        let (size, bytes, scratch_bytes, build_nanos) = match self {
            Self::Table(pattern) => {
                let cost = table::Cost::of(pattern.size, pattern.homes.len());
                (pattern.size, cost.bytes, cost.scratch_bytes, cost.build_nanos)
            }
            Self::Automaton { size, depth } => {
                let branching: f64 = [1.0, 1.55, 1.9, 2.1, 2.27][size.width().min(size.height()) - 1];
                let paths = (size.cells() as f64 * 2.0 * branching.powf(depth as f64)) as u64;
                (size, paths / 4, paths * 40, paths * 60)
            }
            Self::Slides(colouring) => {
                let entries = colouring.entries() as u64;
                (colouring.size, entries / 4, entries * 3 / 8, 200_000 + entries * 30)
            }
        };
        let worth_caching = build_nanos > 5_000_000 && size.cells() > MAX_TILES + 1;
        Costed { piece: self, name: self.to_string(), bytes, scratch_bytes, build_nanos, worth_caching }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(pattern) => pattern.fmt(f),
            Self::Automaton { size, depth } => write!(f, "{size}-automaton-{depth}"),
            Self::Slides(colouring) => colouring.fmt(f),
        }
    }
}
