//! What the score looks at. A board's score is the sum of the weights of its features.
//!
//! No feature names a tile or a cell, only how far things are from each other and from the edges. So the
//! same weights serve many sizes and every goal.

use std::ops::Range;
use std::sync::LazyLock;

use crate::puzzle::Size;

/// A tile's *symbol* is the way to its home, cut off at this many rows and columns.
const REACH: i32 = 3;
const SPAN: i32 = 2 * REACH + 1;
pub(super) const BLANK: u8 = (SPAN * SPAN) as u8;
pub(super) const WALL: u8 = BLANK + 1;
pub(super) const SYMBOLS: usize = WALL as usize + 1;

/// The eight cells around one, as rows and columns from it. The first four are in the order of the moves.
pub(super) const AROUND: [(i32, i32); 8] = [(1, 0), (0, -1), (0, 1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Each *phase* has its own weights. A solution enters the next when the mean tile comes within one of these
/// hundredths of a step from home.
const PHASE_BOUNDS: [usize; 7] = [45, 90, 150, 230, 350, 500, 700];
/// Small, middling and large boards have phases of their own: the most cells, and the phases' numbers.
pub(super) const CLASSES: [(usize, Range<usize>); 3] = [(30, 0..5), (64, 5..11), (usize::MAX, 11..PHASES)];
pub(super) const PHASES: usize = 19;

pub(super) fn phase(manhattan: usize, cells: usize) -> usize {
    let phases = &CLASSES[CLASSES.partition_point(|class| class.0 < cells)].1;
    (phases.start + PHASE_BOUNDS.partition_point(|&bound| bound * cells < 100 * manhattan)).min(phases.end - 1)
}

fn symbol_of([down, right]: [i32; 2]) -> u8 {
    ((down.clamp(-REACH, REACH) + REACH) * SPAN + right.clamp(-REACH, REACH) + REACH) as u8
}

pub(super) fn symbol(size: Size, cell: usize, home: usize) -> u8 {
    symbol_of(size.way(cell, home))
}

const FAR: usize = 14;
const TRAVEL: usize = 0;
const EDGES: usize = TRAVEL + FAR * FAR;
const HOME_ORDER: usize = EDGES + 3 * 3 * 4 * 4;
const CELL_ORDER: usize = HOME_ORDER + 2 * FAR * 5;
const BLANK_TRAVEL: usize = CELL_ORDER + 2 * FAR * 5;
const PAIRS: usize = BLANK_TRAVEL + FAR * FAR;

fn steps(size: Size, cell: usize, home: usize) -> [usize; 2] {
    size.way(cell, home).map(|steps| steps.unsigned_abs() as usize)
}

fn travel(size: Size, cell: usize, home: usize) -> usize {
    let [down, right] = steps(size, cell, home).map(|steps| steps.min(FAR - 1));
    down.max(right) * FAR + down.min(right)
}

/// The features of one tile: how far it has to go, how near the edges, and how far from where the blank ends.
pub(super) fn of_tile(size: Size, cell: usize, home: usize, blank_home: usize) -> [usize; 5] {
    let steps = steps(size, cell, home);
    let edges = |axis: usize| {
        let inset = |cell| {
            let line = <[usize; 2]>::from(size.row_and_column(cell))[axis];
            line.min([size.height(), size.width()][axis] - 1 - line).min(2)
        };
        EDGES + ((inset(cell) * 3 + inset(home)) * 4 + steps[axis].min(3)) * 4 + steps[1 - axis].min(3)
    };
    let order = |place| size.distance(place, blank_home).min(2 * FAR - 1) * 5 + (steps[0] + steps[1]).min(4);
    [TRAVEL + travel(size, cell, home), edges(0), edges(1), HOME_ORDER + order(home), CELL_ORDER + order(cell)]
}

pub(super) fn of_blank(size: Size, cell: usize, blank_home: usize) -> usize {
    BLANK_TRAVEL + travel(size, cell, blank_home)
}

/// Which tiles count as neighbours.
#[derive(Clone, Copy)]
pub(super) enum Neighbours {
    /// Those that touch now.
    Now,
    /// Those that touch in the goal.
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
    for (first, second) in (0..=WALL).flat_map(|first| (0..=WALL).map(move |second| (first, second))) {
        for (direction, &(down, right)) in AROUND.iter().enumerate() {
            if classes[pair_place(first, direction, second)] != u16::MAX {
                continue;
            }
            for turn in 0..8 {
                let turned = |[down, right]: [i32; 2]| {
                    let (down, right) = if turn & 1 == 0 { (down, right) } else { (right, down) };
                    [if turn & 2 == 0 { down } else { -down }, if turn & 4 == 0 { right } else { -right }]
                };
                let turned_symbol = |symbol: u8| match i32::from(symbol) {
                    way if symbol < BLANK => symbol_of(turned([way / SPAN - REACH, way % SPAN - REACH])),
                    _ => symbol,
                };
                let direction_of = |way| AROUND.iter().position(|&each| each == turned(way).into()).unwrap_or(0);
                let (first, second) = (turned_symbol(first), turned_symbol(second));
                classes[pair_place(first, direction_of([down, right]), second)] = count;
                classes[pair_place(second, direction_of([-down, -right]), first)] = count;
            }
            count += 1;
        }
    }
    PairClasses { classes, count: count.into() }
});
