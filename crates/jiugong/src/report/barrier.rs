//! Why a general start cannot reach its goal.

/// What keeps a general start from its goal. It prints as a sentence. Rows and columns count from 1.
///
/// Where the goal leaves open where a blank ends, every such end has a barrier, and this is the last in the order below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Barrier {
    #[error(
        "the goal needs {} in row {row}, column {column}, but walls, or corridors in which tiles cannot pass each \
         other, keep it from there",
        if *tile == 0 { "a blank".to_owned() } else { format!("tile {tile}") }
    )]
    OutOfReach { tile: u32, row: usize, column: usize },
    #[error(
        "the tiles on the ring through row {row}, column {column} can only go round it, and they are not in the \
         goal's order"
    )]
    Ring { row: usize, column: usize },
    #[error(
        "the tiles that can reach row {row}, column {column} are an odd number of swaps from the goal, while one blank \
         can only make an even number, and no two of them are equal or both end in free cells"
    )]
    Parity { row: usize, column: usize },
    #[error("a search of all that the start can reach does not meet the goal")]
    Exhausted,
}
