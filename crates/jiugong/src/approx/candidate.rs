//! A whole solution, with what is known of how it was made.

use super::construct;
use super::instance::Instance;
use crate::puzzle::Move;

pub(super) struct Candidate {
    pub(super) moves: Vec<Move>,
    /// How many of them are a drift.
    pub(super) drifted: usize,
    /// Whether some may be a construction's, which a sweep shortens most cheaply.
    pub(super) is_constructed: bool,
}

impl Candidate {
    /// `moves`, and a construction for whatever they leave undone.
    pub(super) fn finished<E>(
        instance: &Instance,
        mut moves: Vec<Move>,
        is_drift: bool,
        go_on: impl Fn(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (rest, drifted) = (instance.after(&moves), if is_drift { moves.len() } else { 0 });
        construct::finish(&rest, &mut moves, go_on)?;
        Ok(Self { moves, drifted, is_constructed: rest.manhattan() > 0 })
    }
}
