//! The reasons why a start cannot reach its goal.

/// What keeps a start from its goal. It prints as a sentence. Rows and columns count from 1.
///
/// Two ordinary boards meet only `Parity` and `Order`. Where a goal leaves open where a blank ends, every such end has
/// an obstacle, and the one that is reported is the last in the order below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Obstacle {
    /// One of the two counts is even and the other odd, while every move changes both by one.
    #[error(
        "start and goal are an {} number of swaps apart ({swaps}), but the blank is an {} number of steps from its \
         home ({blank_steps}), and every move is one swap and one step",
        even_or_odd(*swaps),
        even_or_odd(*blank_steps)
    )]
    #[non_exhaustive]
    Parity {
        /// The fewest swaps of any two cells that turn the start into the goal.
        swaps: usize,
        /// The steps from the blank to its home.
        blank_steps: usize,
    },
    /// On a single row or column, two tiles would have to pass each other.
    #[error(
        "tile {first} comes before tile {second} in the start and after it in the goal, and tiles in a single line \
         cannot pass each other"
    )]
    #[non_exhaustive]
    Order {
        /// The tile that comes first in the start.
        first: u32,
        /// The tile that comes first in the goal.
        second: u32,
    },
    /// A tile, or a blank (0), cannot get to the cell where the goal wants it.
    #[error(
        "the goal needs {} in row {row}, column {column}, but walls, or corridors in which tiles cannot pass each \
         other, keep it from there",
        if *tile == 0 { "a blank".to_owned() } else { format!("tile {tile}") }
    )]
    OutOfReach { tile: u32, row: usize, column: usize },
    /// The tiles of a ring are in the wrong order.
    #[error(
        "the tiles on the ring through row {row}, column {column} can only go round it, and they are not in the \
         goal's order"
    )]
    Ring { row: usize, column: usize },
    /// The parity is wrong among some tiles that can take each other's places.
    #[error(
        "the tiles that can reach row {row}, column {column} are an odd number of swaps from the goal, while one blank \
         can only make an even number, and no two of them are equal or both end in free cells"
    )]
    OrbitParity { row: usize, column: usize },
    /// Seven cells make the one graph on which a blank can neither make every permutation nor every even one.
    #[error(
        "the cell in row {row}, column {column} is one of seven that make Wilson's exceptional graph, where one blank \
         can put the six tiles in only 120 of their 720 orders, and the goal's is not among them"
    )]
    Exceptional { row: usize, column: usize },
    /// No rule decided it, but a complete search did.
    #[error("a search of all that the start can reach does not meet the goal")]
    Exhausted,
}

fn even_or_odd(count: usize) -> &'static str {
    if count.is_multiple_of(2) { "even" } else { "odd" }
}
