//! How far a general state is from the goal: a lower bound, and a finer score to rank states by.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::{FAR, Vertex};
use super::matching::assign;
use super::space::{Class, Shifted, Space};
use super::table::{DEAD, Table};
use crate::puzzle::Metric;

/// A bound this high means that the goal cannot be reached.
pub(super) const HOPELESS: u32 = 1 << 20;
/// Taking a tile one cell on costs about this many steps of the blank.
const STEPS_PER_TILE: u32 = 4;
const MOST_REMEMBERED: usize = 1 << 17;
const MOST_SUMS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) bound: u32,
    pub(super) score: u32,
}

enum Term {
    /// One tile's way home, round the walls.
    Distance {
        slot: usize,
        distances: Vec<u16>,
    },
    /// The cheapest way to fill the homes of equal tiles. `distances` are from each home.
    Matching {
        slots: Range<usize>,
        distances: Vec<Vec<u16>>,
        known: FxHashMap<Box<[Vertex]>, u32>,
        most: usize,
    },
    Table(Arc<Table>),
}

impl Term {
    /// `most` vertices are kept in the keys of known values.
    fn plain(space: &Space, class: &Class, most: usize) -> Self {
        let mut distances: Vec<_> = class.homes.iter().map(|&home| space.graph.distances(home)).collect();
        match (class.slots.len(), distances.len()) {
            (1, 1) => Self::Distance { slot: class.slots.start, distances: distances.remove(0) },
            _ => Self::Matching { slots: class.slots.clone(), distances, known: FxHashMap::default(), most },
        }
    }

    #[inline]
    fn value(&mut self, state: &[Vertex]) -> u32 {
        let steps = |distances: &[u16], vertex: Vertex| match distances[usize::from(vertex)] {
            FAR => HOPELESS,
            distance => distance.into(),
        };
        match self {
            Self::Distance { slot, distances } => steps(distances, state[*slot]),
            Self::Table(table) => Some(table.value(state)).filter(|&value| value != DEAD).map_or(HOPELESS, u32::from),
            Self::Matching { distances, .. } if distances.is_empty() => 0,
            Self::Matching { slots, distances, known, most } => {
                let tiles = &state[slots.clone()];
                known.get(tiles).copied().unwrap_or_else(|| {
                    let cost = |home: usize, tile: usize| steps(&distances[home], tiles[tile]);
                    let matched = assign(distances.len(), tiles.len(), cost).into_iter().enumerate();
                    let value = matched.map(|(home, tile)| cost(home, tile)).sum::<u32>().min(HOPELESS);
                    if known.len() >= *most {
                        known.clear();
                    }
                    known.insert(tiles.into(), value);
                    value
                })
            }
        }
    }
}

/// Terms in sums, of which each is a bound. It works out a child's from its parent's.
pub(super) struct Heuristic {
    /// Each with its sum.
    terms: Vec<(Term, usize)>,
    /// The sums before this count tiles' own moves. Each of the others is one table that counts every move.
    partitions: usize,
    /// The terms that a move of each class can change. Last are those for a move of a tile that is left out.
    changed: Vec<Vec<usize>>,
    blanks: Term,
    /// The most tiles that one move shifts.
    longest_run: u32,
    /// Whether the score must lead the blank to the tiles, since no term does.
    leads_blank: bool,
    parent_values: Vec<u32>,
    parent_sums: [u32; MOST_SUMS],
}

impl Heuristic {
    pub(super) fn new(space: &Space, tables: &[Arc<Table>], memory: u64) -> Self {
        let partitions = tables.iter().filter_map(|table| table.pattern.partition).max().unwrap_or(0) + 1;
        let most = MOST_REMEMBERED.min(memory as usize / (partitions * space.classes.len() * 64 + 4 * space.slots()));
        let (mut terms, mut changed, mut sums) = (Vec::new(), vec![Vec::new(); space.classes.len()], partitions..);
        for table in tables {
            for (class, changed) in changed.iter_mut().enumerate() {
                if table.pattern.partition.is_none() || table.pattern.classes.contains(&class) {
                    changed.push(terms.len());
                }
            }
            terms.push((Term::Table(Arc::clone(table)), table.pattern.partition.or_else(|| sums.next()).unwrap_or(0)));
        }
        for (partition, class) in (0..partitions).flat_map(|it| (0..space.tiles().len()).map(move |class| (it, class)))
        {
            let holds = |table: &Arc<Table>| {
                table.pattern.partition == Some(partition) && table.pattern.classes.contains(&class)
            };
            if !tables.iter().any(holds) {
                changed[class].push(terms.len());
                terms.push((Term::plain(space, &space.classes[class], most), partition));
            }
        }
        let size = space.graph.size;
        Self {
            parent_values: vec![0; terms.len()],
            parent_sums: [0; MOST_SUMS],
            terms,
            partitions,
            changed,
            blanks: Term::plain(space, space.blanks(), most),
            longest_run: if space.metric == Metric::SingleTile {
                1
            } else {
                size.width().max(size.height()) as u32 - 1
            },
            leads_blank: space.is_sparse() && sums.start == partitions,
        }
    }

    /// Makes this state the parent.
    #[inline]
    pub(super) fn enter(&mut self, state: &[Vertex]) {
        self.parent_sums = [0; MOST_SUMS];
        for ((term, sum), value) in self.terms.iter_mut().zip(&mut self.parent_values) {
            *value = term.value(state);
            self.parent_sums[*sum] += *value;
        }
    }

    /// With `Shifted::Several` the state may be any.
    #[inline]
    pub(super) fn of_child(&mut self, space: &Space, state: &[Vertex], shifted: Shifted) -> Estimate {
        let mut sums = self.parent_sums;
        let mut update = |index: usize| {
            let (term, sum) = &mut self.terms[index];
            sums[*sum] = sums[*sum] + term.value(state) - self.parent_values[index];
        };
        match shifted {
            Shifted::Class(class) => self.changed[class].iter().copied().for_each(update),
            Shifted::None => self.changed[self.changed.len() - 1].iter().copied().for_each(update),
            Shifted::Several => (0..self.parent_values.len()).for_each(&mut update),
        }
        let (own_moves, all_moves) = sums.split_at(self.partitions);
        let [own_moves, all_moves] = [own_moves, all_moves].map(|sums| sums.iter().copied().max().unwrap_or(0));
        let (slid, approach) = match own_moves {
            0 => [self.blanks.value(state); 2].into(),
            _ if self.leads_blank => (own_moves, to_nearest_tile(space, state)),
            _ => (own_moves, 0),
        };
        let bound = if self.longest_run == 1 || slid >= HOPELESS { slid } else { slid.div_ceil(self.longest_run) };
        let total = sums.iter().fold(0_u32, |total, &sum| total.saturating_add(sum));
        Estimate { bound: bound.max(all_moves), score: STEPS_PER_TILE * total.min(HOPELESS) + approach }
    }
}

/// From any blank to the nearest tile that is not at home.
fn to_nearest_tile(space: &Space, state: &[Vertex]) -> u32 {
    let (tiles, blanks) = state.split_at(space.blanks().slots.start);
    let away =
        tiles.iter().enumerate().filter(|&(slot, tile)| !space.classes[space.class_of(slot)].homes.contains(tile));
    away.flat_map(|(_, &tile)| blanks.iter().map(move |&blank| space.graph.manhattan(blank, tile))).min().unwrap_or(0)
}
