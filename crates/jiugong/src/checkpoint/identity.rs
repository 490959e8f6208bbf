//! Which list of boards a checkpoint is for: a fingerprint to compare, and a description for messages.

use std::hash::Hasher;

use twox_hash::XxHash3_64;

use crate::puzzle::Board;

/// A larger board would swamp a message, so only its size is given.
const MAX_DESCRIBED_CELLS: usize = 100;

pub(super) fn fingerprint(pairs: &[(&Board, &Board)]) -> String {
    let mut hasher = XxHash3_64::new();
    for board in pairs.iter().flat_map(|&(start, goal)| [start, goal]) {
        let shape = [board.size().width() as u32, board.size().height() as u32];
        for number in shape.iter().chain(board.tiles()) {
            hasher.write(&number.to_le_bytes());
        }
    }
    format!("{:016x}", hasher.finish())
}

pub(super) fn describe(pairs: &[(&Board, &Board)]) -> String {
    let first = match pairs.first() {
        Some((start, goal)) if start.size().cells() <= MAX_DESCRIBED_CELLS => format!("{start} to {goal}"),
        Some((start, _)) => format!("of size {}", start.size()),
        None => return "none".to_owned(),
    };
    if pairs.len() == 1 { format!("one, {first}") } else { format!("{}, the first {first}", pairs.len()) }
}
