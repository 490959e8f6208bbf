//! The features' weights, and their pair tables laid out for the search.

use std::sync::{LazyLock, OnceLock};

use super::features::{self, AROUND, BLANK, Neighbours, PHASES, WALL};

/// What a step of Manhattan distance adds to a score. The weights correct it.
pub(super) const STEP: i32 = 96;

/// By a symbol, a direction, and the symbol there. The sides are powers of two, so that a mask replaces a check.
pub(super) type PairTable = [[[i16; 64]; AROUND.len()]; 64];

/// Each has a table for each kind of [`Neighbours`].
pub(super) struct Pairs<'a> {
    /// What a tile adds to a pair, over the blank in its place.
    pub(super) over_blank: [&'a PairTable; 2],
    /// Summed over every cell's ring, this counts each pair twice.
    pub(super) doubled: [&'a PairTable; 2],
}

pub(super) struct Model {
    /// By phase and feature.
    weights: Vec<i16>,
    pairs: [OnceLock<Box<[PairTable]>>; PHASES],
}

/// Made by `cargo xtask train`. Two bytes a weight, low byte first.
pub(super) static TRAINED: LazyLock<Model> = LazyLock::new(|| {
    Model::new(include_bytes!("weights.bin").as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect())
});

impl Model {
    pub(super) fn new(weights: Vec<i16>) -> Self {
        assert_eq!(weights.len(), PHASES * features::count(), "the weights are for other features");
        Self { weights, pairs: Default::default() }
    }

    pub(super) fn weights(&self, phase: usize) -> &[i16] {
        &self.weights[phase * features::count()..][..features::count()]
    }

    pub(super) fn pairs(&self, phase: usize) -> Pairs<'_> {
        let tables = self.pairs[phase].get_or_init(|| {
            let (weights, mut tables) = (self.weights(phase), bytemuck::zeroed_vec::<PairTable>(4));
            for kind in [Neighbours::Now, Neighbours::InGoal] {
                for (symbol, direction) in
                    (0..=BLANK).flat_map(|symbol| (0..AROUND.len()).map(move |way| (symbol, way)))
                {
                    for beside in 0..=WALL {
                        let weight = |symbol| weights[features::of_pair(kind, symbol, direction, beside)];
                        let over_blank = weight(symbol) - if beside == BLANK { 0 } else { weight(BLANK) };
                        let (row, column) = (usize::from(symbol), usize::from(beside));
                        tables[kind as usize][row][direction][column] = over_blank;
                        tables[2 + kind as usize][row][direction][column] = weight(symbol) << u8::from(beside == WALL);
                    }
                }
            }
            tables.into()
        });
        Pairs { over_blank: [&tables[0], &tables[1]], doubled: [&tables[2], &tables[3]] }
    }
}
