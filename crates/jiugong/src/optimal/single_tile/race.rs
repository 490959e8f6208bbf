//! Picking the instruction set by measurement.
//!
//! Wider vectors are not always faster: some processors split them in two, or slow their clock for
//! them. So the first long search times each set for a few milliseconds.
//! All sets visit the same nodes in the same order, so the choice changes nothing but speed.

use crate::sys::Instant;
use std::sync::OnceLock;
use std::time::Duration;

use crate::sys::lanes::Instructions;

/// A pass this long pays for the race many times over.
const WORTHWHILE_EXPANSIONS: u64 = 1 << 20;
const HEATS: usize = 9;
const HEAT_EXPANSIONS: u64 = 2048;

static WINNER: OnceLock<Instructions> = OnceLock::new();

pub(super) fn fastest() -> Instructions {
    WINNER.get().copied().unwrap_or_else(Instructions::likely_fastest)
}

pub(super) fn is_due(expanded: u64) -> bool {
    expanded >= WORTHWHILE_EXPANSIONS && WINNER.get().is_none()
}

/// `run` expands so many nodes, or returns false if it ran out; the race is then left for another time.
pub(super) fn hold(mut run: impl FnMut(Instructions, u64) -> bool) {
    let mut times: Vec<(Instructions, [Duration; HEATS])> =
        Instructions::available().map(|set| (set, Default::default())).collect();
    for heat in 0..HEATS {
        for (instructions, times) in &mut times {
            let began = Instant::now();
            if !run(*instructions, HEAT_EXPANSIONS) {
                return;
            }
            times[heat] = began.elapsed();
        }
    }
    let median = |&(_, mut times): &(Instructions, [Duration; HEATS])| *times.select_nth_unstable(HEATS / 2).1;
    if let Some((winner, _)) = times.into_iter().min_by_key(median) {
        WINNER.get_or_init(|| winner);
    }
}
