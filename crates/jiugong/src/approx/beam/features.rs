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

const FAR: usize = 14;
const TRAVEL: usize = 0;
const EDGES: usize = TRAVEL + FAR * FAR;
const HOME_ORDER: usize = EDGES + 3 * 3 * 4 * 4;
const CELL_ORDER: usize = HOME_ORDER + 2 * FAR * 5;
const BLANK_TRAVEL: usize = CELL_ORDER + 2 * FAR * 5;
/// The features below this are those of a single tile, or of the blank.
pub(super) const PAIRS: usize = BLANK_TRAVEL + FAR * FAR;

/// How long a way is, whichever way it points.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub(super) distance: u16,
    travel: u8,
    /// The distance, cut off to fit the features of a tile.
    near: u8,
    far: u8,
}

impl Reach {
    pub(super) fn of(way: Place) -> Self {
        let steps = way.map(|steps| steps.unsigned_abs() as usize);
        let ([down, right], distance) = (steps.map(|steps| steps.min(FAR - 1)), steps[0] + steps[1]);
        let travel = (down.max(right) * FAR + down.min(right)) as u8;
        Self {
            distance: distance.try_into().unwrap_or(u16::MAX),
            travel,
            near: distance.min(4) as u8,
            far: distance.min(2 * FAR - 1) as u8 * 5,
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

/// How many kinds of [`inset`] there are.
pub(super) const INSETS: u8 = 9;

/// How near a place is to the edges of a board whose last cell is `corner`.
pub(super) fn inset(place: Place, corner: Place) -> u8 {
    let [down, right] = [0, 1].map(|axis| place[axis].min(corner[axis] - place[axis]).min(2) as u8);
    3 * down + right
}

/// The features of a tile with this symbol, whose cell and home have these insets.
pub(super) fn of_edges(symbol: u8, cell: u8, home: u8) -> [usize; 2] {
    let steps = way_of(symbol).map(|steps| steps.unsigned_abs() as usize);
    [0, 1].map(|axis| {
        let line = |inset: u8| usize::from([inset / 3, inset % 3][axis]);
        EDGES + ((line(cell) * 3 + line(home)) * 4 + steps[axis]) * 4 + steps[1 - axis]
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
    PAIRS + kind as usize * count + usize::from(classes[pair_place(first, direction, second)])
}

/// The features of one phase.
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

fn pair_place(first: u8, direction: usize, second: u8) -> usize {
    (usize::from(first) * AROUND.len() + direction) * SYMBOLS + usize::from(second)
}

static PAIR_CLASSES: LazyLock<PairClasses> = LazyLock::new(|| {
    let (mut classes, mut count) = (vec![u16::MAX; SYMBOLS * AROUND.len() * SYMBOLS], 0);
    for (first, direction, second) in pairs() {
        if classes[pair_place(first, direction, second)] != u16::MAX {
            continue;
        }
        for turn in 0..8 {
            let turned = |[down, right]: Place| {
                let (down, right) = if turn & 1 == 0 { (down, right) } else { (right, down) };
                [if turn & 2 == 0 { down } else { -down }, if turn & 4 == 0 { right } else { -right }]
            };
            let [first, second] =
                [first, second].map(|old| if old < BLANK { symbol(turned(way_of(old))) } else { old });
            let direction_of = |way| AROUND.iter().position(|&each| each == turned(way)).unwrap_or(0);
            classes[pair_place(first, direction_of(AROUND[direction]), second)] = count;
            classes[pair_place(second, direction_of(AROUND[direction].map(|steps| -steps)), first)] = count;
        }
        count += 1;
    }
    PairClasses { classes, count: count.into() }
});
