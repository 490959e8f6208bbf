//! What the score looks at. A board's score is the sum of the weights of its features.
//!
//! No feature names a tile or a cell, only how far things are from each other and from the edges. So the
//! same weights serve many sizes and every goal.

use std::sync::LazyLock;

use crate::approx::extent::Place;

/// A tile's *symbol* is the way to its home, cut off at this many rows and columns.
pub(super) const REACH: i32 = 3;
pub(super) const SPAN: i32 = 2 * REACH + 1;
pub(super) const BLANK: u8 = (SPAN * SPAN) as u8;
pub(super) const WALL: u8 = BLANK + 1;
const SYMBOLS: usize = WALL as usize + 1;

/// A cell's neighbours: all within two steps.
pub(super) const AROUND: [Place; 12] =
    [[1, 0], [0, -1], [0, 1], [-1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [0, -2], [0, 2], [-2, 0]];

pub(super) fn symbol([down, right]: Place) -> u8 {
    ((down.clamp(-REACH, REACH) + REACH) * SPAN + right.clamp(-REACH, REACH) + REACH) as u8
}

/// The shortest way that has this symbol. For the blank's or the wall's, it means nothing.
pub(super) fn way_of(symbol: u8) -> Place {
    [i32::from(symbol) / SPAN - REACH, i32::from(symbol) % SPAN - REACH]
}

/// The features tell this many lengths of a way apart, along each axis.
const FAR: usize = 14;
/// Where a tile's distance from home is paired with a distance from the focus, they tell this many of the first apart.
const NEAR: usize = 5;
/// They tell this many distances from an edge apart.
const EDGE_DISTANCES: u8 = 3;
/// How many kinds of [`inset`] there are.
pub(super) const INSETS: u8 = EDGE_DISTANCES * EDGE_DISTANCES;
/// How many lengths a symbol has along one axis.
const SYMBOL_LENGTHS: usize = REACH as usize + 1;

// The features are numbered in groups. Each of these is the first number of a group.

/// A tile's way home.
const TRAVEL: usize = 0;
/// Along one axis, how near an edge a tile and its home are, with its symbol.
const EDGES: usize = TRAVEL + FAR * FAR;
/// How far a tile's home is from the focus, with the tile's distance from home.
const HOME_ORDER: usize = EDGES + INSETS as usize * SYMBOL_LENGTHS * SYMBOL_LENGTHS;
/// How far a tile is from the focus, with its distance from home.
const CELL_ORDER: usize = HOME_ORDER + 2 * FAR * NEAR;
/// The blank's way to the focus.
const BLANK_TRAVEL: usize = CELL_ORDER + 2 * FAR * NEAR;
/// Two neighbours' symbols. The features below this are those of a single tile, or of the blank.
pub(super) const PAIRS: usize = BLANK_TRAVEL + FAR * FAR;

/// How long a way is, whichever way it points.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub(super) distance: u16,
    /// Its longer and its shorter leg, as one number.
    travel: u8,
    /// The distance, cut off below `NEAR`.
    near: u8,
    /// The distance, cut off below twice `FAR`, times `NEAR`.
    far: u8,
}

impl Reach {
    pub(super) fn of(way: Place) -> Self {
        let [down, right] = way.map(|steps| steps.unsigned_abs() as usize);
        let distance = down + right;
        let longer = down.max(right).min(FAR - 1);
        let shorter = down.min(right).min(FAR - 1);
        Self {
            distance: distance.try_into().unwrap_or(u16::MAX),
            travel: (longer * FAR + shorter) as u8,
            near: distance.min(NEAR - 1) as u8,
            far: (distance.min(2 * FAR - 1) * NEAR) as u8,
        }
    }
}

/// The features of a tile's `way` home: how long it is, and how far its ends are from the focus of the search.
#[inline]
pub(super) fn of_tile(way: Reach, cell: Reach, home: Reach) -> [usize; 3] {
    let order = |end: Reach| usize::from(end.far + way.near);
    [TRAVEL + usize::from(way.travel), HOME_ORDER + order(home), CELL_ORDER + order(cell)]
}

/// The feature of the blank's way to the focus.
#[inline]
pub(super) fn of_blank(way: Reach) -> usize {
    BLANK_TRAVEL + usize::from(way.travel)
}

/// How near a place is to the edges of a board whose last cell is `corner`.
pub(super) fn inset(place: Place, corner: Place) -> u8 {
    let to_edge = |axis: usize| place[axis].min(corner[axis] - place[axis]).min(i32::from(EDGE_DISTANCES) - 1) as u8;
    EDGE_DISTANCES * to_edge(0) + to_edge(1)
}

/// The features of a tile with this symbol, whose cell and home have these insets.
pub(super) fn of_edges(symbol: u8, cell: u8, home: u8) -> [usize; 2] {
    let steps = way_of(symbol).map(|steps| steps.unsigned_abs() as usize);
    [0, 1].map(|axis| {
        let to_edge = |inset: u8| if axis == 0 { inset / EDGE_DISTANCES } else { inset % EDGE_DISTANCES };
        let ends = usize::from(to_edge(cell) * EDGE_DISTANCES + to_edge(home));
        EDGES + (ends * SYMBOL_LENGTHS + steps[axis]) * SYMBOL_LENGTHS + steps[1 - axis]
    })
}

/// Which tiles count as neighbours.
#[derive(Clone, Copy)]
pub(super) enum Neighbours {
    /// Those that are near each other now.
    Now,
    /// Those that are near each other in the goal.
    InGoal,
}

/// The feature of two neighbours with these symbols, the second at `AROUND[direction]` from the first.
pub(super) fn of_pair(kind: Neighbours, first: u8, direction: usize, second: u8) -> usize {
    let PairClasses { classes, count } = &*PAIR_CLASSES;
    PAIRS + kind as usize * count + usize::from(classes[pair_index(first, direction, second)])
}

/// How many features one phase has.
pub(super) fn count() -> usize {
    PAIRS + 2 * PAIR_CLASSES.count
}

/// Every two symbols, in every direction.
pub(super) fn pairs() -> impl Iterator<Item = (u8, usize, u8)> {
    let symbols = (0..=WALL).flat_map(|first| (0..=WALL).map(move |second| (first, second)));
    symbols.flat_map(|(first, second)| (0..AROUND.len()).map(move |direction| (first, direction, second)))
}

/// Pairs that a turn or a flip of the board makes alike share a number.
struct PairClasses {
    classes: Vec<u16>,
    count: usize,
}

fn pair_index(first: u8, direction: usize, second: u8) -> usize {
    (usize::from(first) * AROUND.len() + direction) * SYMBOLS + usize::from(second)
}

/// A way under one of the eight symmetries of a square. Each bit of `symmetry` is one reflection.
fn reflected(mut way: Place, symmetry: u8) -> Place {
    if symmetry & 1 != 0 {
        way.reverse();
    }
    if symmetry & 2 != 0 {
        way[0] = -way[0];
    }
    if symmetry & 4 != 0 {
        way[1] = -way[1];
    }
    way
}

static PAIR_CLASSES: LazyLock<PairClasses> = LazyLock::new(|| {
    let mut classes = vec![u16::MAX; SYMBOLS * AROUND.len() * SYMBOLS];
    let mut count = 0;
    let direction_of = |way| AROUND.iter().position(|&each| each == way).expect("the neighbours are symmetric");
    for (first, direction, second) in pairs() {
        if classes[pair_index(first, direction, second)] != u16::MAX {
            continue;
        }
        for symmetry in 0..8 {
            let image = |old: u8| if old < BLANK { symbol(reflected(way_of(old), symmetry)) } else { old };
            let there = reflected(AROUND[direction], symmetry);
            let back = there.map(|steps| -steps);
            classes[pair_index(image(first), direction_of(there), image(second))] = count;
            classes[pair_index(image(second), direction_of(back), image(first))] = count;
        }
        count += 1;
    }
    PairClasses { classes, count: count.into() }
});
