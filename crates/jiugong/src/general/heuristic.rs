//! How far a general state is from the goal: a lower bound, and a finer score to rank states by.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::{FAR, Vertex};
use super::matching::assign;
use super::patterns::PARTITIONS;
use super::space::{Class, Shifted, Space};
use super::table::{DEAD, Table};
use crate::puzzle::Metric;

/// A bound this high means that the goal cannot be reached.
pub(super) const HOPELESS: u32 = 1 << 20;
/// Taking a tile one cell on costs about this many steps of the blank.
const STEPS_PER_TILE: u32 = 4;
/// What a table adds to the distances is tiles getting round each other. Such a move costs many of other tiles, and a
/// beam that puts it off ends in a position that looks nearly solved and is not.
const CONFLICT_WEIGHT: u32 = 3;
const MAX_REMEMBERED: usize = 1 << 17;

/// For each partition, the moves of the tiles themselves. The last partition has no tables.
pub(super) type Sums = [u32; PARTITIONS + 1];

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) bound: u32,
    pub(super) score: u32,
    pub(super) sums: Sums,
}

enum Term {
    /// One tile's way home, round the walls.
    Distance {
        slot: usize,
        distances: Vec<u16>,
    },
    Matching(Matching),
    Table(Arc<Table>),
}

impl Term {
    fn plain(space: &Space, class: &Class, most_known: usize) -> Self {
        let mut distances: Vec<_> = class.homes.iter().map(|&home| space.graph.distances(home)).collect();
        match (class.slots.len(), distances.len()) {
            (1, 1) => Self::Distance { slot: class.slots.start, distances: distances.remove(0) },
            _ => Self::Matching(Matching {
                slots: class.slots.clone(),
                distances,
                known: FxHashMap::default(),
                most_known,
            }),
        }
    }

    #[inline]
    fn value(&mut self, state: &[Vertex]) -> u32 {
        match self {
            Self::Distance { slot, distances } => steps(distances, state[*slot]),
            Self::Table(table) => looked_up(table, state),
            Self::Matching(matching) => matching.value(state),
        }
    }
}

#[inline]
fn steps(distances: &[u16], vertex: Vertex) -> u32 {
    Some(distances[usize::from(vertex)]).filter(|&distance| distance != FAR).map_or(HOPELESS, u32::from)
}

#[inline]
fn looked_up(table: &Table, state: &[Vertex]) -> u32 {
    Some(table.value(state)).filter(|&value| value != DEAD).map_or(HOPELESS, u32::from)
}

/// The cheapest way to fill the homes of equal tiles.
struct Matching {
    slots: Range<usize>,
    /// From each home.
    distances: Vec<Vec<u16>>,
    known: FxHashMap<Box<[Vertex]>, u32>,
    most_known: usize,
}

impl Matching {
    fn value(&mut self, state: &[Vertex]) -> u32 {
        let tiles = &state[self.slots.clone()];
        self.known.get(tiles).copied().unwrap_or_else(|| {
            let cost = |home: usize, tile: usize| steps(&self.distances[home], tiles[tile]);
            let matched = assign(self.distances.len(), tiles.len(), cost).into_iter().enumerate();
            let value = matched.map(|(home, tile)| cost(home, tile)).sum::<u32>().min(HOPELESS);
            if self.known.len() >= self.most_known {
                self.known.clear();
            }
            self.known.insert(tiles.into(), value);
            value
        })
    }
}

/// The bound is the highest of several: each partition's sum, and each table that counts every move.
pub(super) struct Heuristic {
    /// For each partition: its terms, and which of them has each class.
    partitions: Vec<(Vec<Term>, Vec<usize>)>,
    all_moves: Vec<Arc<Table>>,
    blanks: Term,
    /// The most tiles that one move shifts.
    longest_run: u32,
    /// Whether the score must lead the blank to the tiles, since no table does.
    leads_blank: bool,
    /// A proof that has a solution to beat does better to go by the bound alone.
    pub(super) weighs_conflicts: bool,
}

impl Heuristic {
    pub(super) fn new(space: &Space, tables: &[Arc<Table>], memory: u64) -> Self {
        let count = if tables.iter().any(|table| table.pattern.partition.is_some()) { PARTITIONS + 1 } else { 1 };
        let most = MAX_REMEMBERED.min(memory as usize / (count * space.classes.len() * 64 + 4 * space.slots()));
        let of = |partition| tables.iter().filter(move |table| table.pattern.partition == partition).cloned();
        let partition = |partition: usize| {
            let mut terms: Vec<Term> = of(Some(partition)).map(Term::Table).collect();
            let term_of = |class: usize| {
                of(Some(partition)).position(|table| table.pattern.classes.contains(&class)).unwrap_or_else(|| {
                    terms.push(Term::plain(space, &space.classes[class], most));
                    terms.len() - 1
                })
            };
            let terms_by_class = (0..space.tiles().len()).map(term_of).collect();
            (terms, terms_by_class)
        };
        let size = space.graph.size;
        Self {
            partitions: (0..count).map(partition).collect(),
            all_moves: of(None).collect(),
            blanks: Term::plain(space, space.blanks(), most),
            longest_run: if space.metric == Metric::SingleTile {
                1
            } else {
                size.width().max(size.height()) as u32 - 1
            },
            weighs_conflicts: true,
            leads_blank: space.is_sparse() && of(None).next().is_none(),
        }
    }

    #[inline]
    fn with_conflicts(&self, [tabled @ .., plain]: Sums) -> u32 {
        let total = tabled.iter().sum::<u32>().min(HOPELESS);
        let conflicts = if self.weighs_conflicts && self.partitions.len() > 1 {
            total.saturating_sub(PARTITIONS as u32 * plain)
        } else {
            0
        };
        total + CONFLICT_WEIGHT * conflicts
    }

    pub(super) fn of(&mut self, space: &Space, state: &[Vertex]) -> Estimate {
        self.of_child(space, (state, Sums::default()), state, Shifted::Several)
    }

    /// Only the terms that the move has changed are worked out again.
    #[inline]
    pub(super) fn of_child(
        &mut self,
        space: &Space,
        (parent, mut sums): (&[Vertex], Sums),
        state: &[Vertex],
        shifted: Shifted,
    ) -> Estimate {
        for ((terms, terms_by_class), sum) in self.partitions.iter_mut().zip(&mut sums) {
            match shifted {
                Shifted::None => {}
                Shifted::Class(class) => {
                    let term = &mut terms[terms_by_class[class]];
                    *sum = *sum + term.value(state) - term.value(parent);
                }
                Shifted::Several => *sum = terms.iter_mut().map(|term| term.value(state)).sum(),
            }
        }
        let (mut all_moves, mut total) = (0, self.with_conflicts(sums));
        for table in &self.all_moves {
            let value = looked_up(table, state);
            (all_moves, total) = (all_moves.max(value), total + value);
        }
        let (slid, approach) = match sums.into_iter().max().unwrap_or(0) {
            0 => [self.blanks.value(state); 2].into(),
            own_moves if self.leads_blank => (own_moves, to_nearest_tile(space, state)),
            own_moves => (own_moves, 0),
        };
        let bound = if self.longest_run == 1 || slid >= HOPELESS { slid } else { slid.div_ceil(self.longest_run) };
        Estimate { bound: bound.max(all_moves), score: STEPS_PER_TILE * total.min(HOPELESS) + approach, sums }
    }
}

/// From any blank to the nearest tile that is not at home.
fn to_nearest_tile(space: &Space, state: &[Vertex]) -> u32 {
    let (tiles, blanks) = state.split_at(space.blanks().slots.start);
    let away =
        tiles.iter().enumerate().filter(|&(slot, tile)| !space.classes[space.class_of(slot)].homes.contains(tile));
    away.flat_map(|(_, &tile)| blanks.iter().map(move |&blank| space.graph.manhattan(blank, tile))).min().unwrap_or(0)
}
