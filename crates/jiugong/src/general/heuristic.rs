//! How far a general state is from the goal: a lower bound, and a finer score to rank states by.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::patterns::{PARTITIONS, Pattern};
use super::space::{Class, Shifted, Space};
use crate::pdb::general::GeneralTable;
use crate::pebble::{Vertex, assign};
use crate::puzzle::Metric;

/// A bound this high means that the goal cannot be reached.
pub(super) const HOPELESS: u32 = 1 << 28;
/// Taking a tile one cell on costs about this many steps of the blank.
const STEPS_PER_TILE: u32 = 4;
/// What a table adds to the distances is tiles getting round each other. Such a move costs many of other tiles, and a
/// beam that puts it off ends in a position that looks nearly solved and is not.
const CONFLICT_WEIGHT: u32 = 3;
/// A matching remembers at most this many of its values, and then forgets them all.
const MAX_REMEMBERED: usize = 1 << 17;
/// About what a remembered value takes, besides its key.
const BYTES_PER_REMEMBERED: usize = 64;

/// For each partition, the moves of the tiles themselves. The last partition has no tables.
pub(super) type Sums = [u32; PARTITIONS + 1];

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// No solution from the state is shorter.
    pub(super) bound: u32,
    /// Less is better.
    pub(super) score: u32,
    pub(super) sums: Sums,
}

/// A table, as one space reads it.
#[derive(Clone)]
pub(super) struct Lookup {
    pattern: Pattern,
    /// Those of its members, in a whole state.
    slots: Vec<usize>,
    table: Arc<GeneralTable>,
}

impl Lookup {
    pub(super) fn new(space: &Space, pattern: Pattern, table: Arc<GeneralTable>) -> Self {
        Self { slots: pattern.classes_in(space).flat_map(|class| class.slots.clone()).collect(), pattern, table }
    }

    #[inline]
    pub(super) fn value(&self, state: &[Vertex]) -> u32 {
        self.table.value(self.slots.iter().map(|&slot| state[slot])).unwrap_or(HOPELESS)
    }
}

/// One part of a partition's sum.
enum Term {
    /// One tile's way home, round the walls.
    Distance {
        slot: usize,
        distances: Vec<u32>,
    },
    Matching(Matching),
    Table(Lookup),
}

impl Term {
    /// The term of a class that no table has.
    fn plain(space: &Space, class: &Class, max_known: usize) -> Self {
        // A tile that comes towards its home sends a blank away from it.
        let are_blanks = class.slots == space.blanks().slots;
        let costs_to = |&home: &Vertex| {
            let costs = space.graph.costs(home, |way| class.factor * if are_blanks { way.back } else { way.out });
            costs.into_iter().map(|cost| cost.unwrap_or(HOPELESS)).collect::<Vec<u32>>()
        };
        let mut distances: Vec<_> = class.homes.iter().map(costs_to).collect();
        match (class.slots.len(), distances.len()) {
            (1, 1) => Self::Distance { slot: class.slots.start, distances: distances.remove(0) },
            _ => Self::Matching(Matching {
                slots: class.slots.clone(),
                distances,
                known: FxHashMap::default(),
                max_known,
            }),
        }
    }

    #[inline]
    fn value(&mut self, state: &[Vertex]) -> u32 {
        match self {
            Self::Distance { slot, distances } => distances[usize::from(state[*slot])],
            Self::Table(table) => table.value(state),
            Self::Matching(matching) => matching.value(state),
        }
    }
}

/// The cheapest way to fill the homes of equal tiles.
struct Matching {
    slots: Range<usize>,
    /// From each home.
    distances: Vec<Vec<u32>>,
    known: FxHashMap<Box<[Vertex]>, u32>,
    max_known: usize,
}

impl Matching {
    fn value(&mut self, state: &[Vertex]) -> u32 {
        let tiles = &state[self.slots.clone()];
        if let Some(&value) = self.known.get(tiles) {
            return value;
        }
        let cost = |home: usize, tile: usize| self.distances[home][usize::from(tiles[tile])];
        let matched = assign(self.distances.len(), tiles.len(), cost).into_iter().enumerate();
        let value = matched.map(|(home, tile)| cost(home, tile)).fold(0, u32::saturating_add).min(HOPELESS);
        if self.known.len() >= self.max_known {
            self.known.clear();
        }
        self.known.insert(tiles.into(), value);
        value
    }
}

/// Terms that add up, since each class of tiles is in just one.
struct Terms {
    all: Vec<Term>,
    /// By class: the index of the term that has it.
    by_class: Vec<usize>,
}

impl Terms {
    fn new(space: &Space, tables: &[Lookup], max_known: usize) -> Self {
        let mut all: Vec<Term> = tables.iter().cloned().map(Term::Table).collect();
        let mut by_class = Vec::new();
        for (number, class) in space.tiles().iter().enumerate() {
            if let Some(index) = tables.iter().position(|table| table.pattern.classes.contains(&number)) {
                by_class.push(index);
            } else {
                by_class.push(all.len());
                all.push(Term::plain(space, class, max_known));
            }
        }
        Self { all, by_class }
    }
}

/// The bound is the highest of several: each partition's sum, and each table that counts every move.
pub(super) struct Estimator {
    partitions: Vec<Terms>,
    /// The tables that count every move.
    all_moves: Vec<Lookup>,
    blanks: Term,
    /// The most tiles that one move shifts.
    longest_slide: u32,
    /// Whether the score must guide the blank to the tiles, since no table does.
    guides_blank: bool,
    /// A proof that has a solution to beat does better to go by the bound alone.
    pub(super) weighs_conflicts: bool,
}

impl Estimator {
    pub(super) fn new(space: &Space, tables: &[Lookup], memory: u64) -> Self {
        let tables_of = |partition: Option<usize>| -> Vec<_> {
            tables.iter().filter(|table| table.pattern.partition == partition).cloned().collect()
        };
        let all_moves = tables_of(None);
        let has_additive_tables = all_moves.len() < tables.len();
        let is_exact = all_moves.iter().any(|table| table.pattern.is_exact(space));
        // True distances leave nothing for a sum to add.
        let partitions = if has_additive_tables { PARTITIONS + 1 } else { usize::from(!is_exact) };
        // What it takes for every term to remember one value.
        let bytes = partitions * space.classes.len() * BYTES_PER_REMEMBERED + 2 * size_of::<Vertex>() * space.slots();
        let max_known = MAX_REMEMBERED.min(memory as usize / bytes);
        let size = space.graph.size;
        Self {
            partitions: (0..partitions).map(|nth| Terms::new(space, &tables_of(Some(nth)), max_known)).collect(),
            blanks: Term::plain(space, space.blanks(), max_known),
            longest_slide: match space.metric {
                Metric::SingleTile => 1,
                Metric::MultiTile => size.width().max(size.height()) as u32 - 1,
            },
            guides_blank: space.is_sparse() && all_moves.is_empty(),
            all_moves,
            weighs_conflicts: true,
        }
    }

    /// The sum over the partitions, with more weight on what their tables add to the plain distances.
    #[inline]
    fn with_conflicts(&self, [tabled @ .., plain]: Sums) -> u32 {
        let total = tabled.iter().sum::<u32>().min(HOPELESS);
        if self.weighs_conflicts && self.partitions.len() > 1 {
            total + CONFLICT_WEIGHT * total.saturating_sub(PARTITIONS as u32 * plain)
        } else {
            total
        }
    }

    pub(super) fn of(&mut self, space: &Space, state: &[Vertex]) -> Estimate {
        self.of_child(space, state, Sums::default(), state, Shifted::Several)
    }

    /// `sums` are the parent's. Only the terms that the move has changed are worked out again.
    #[inline]
    pub(super) fn of_child(
        &mut self,
        space: &Space,
        parent: &[Vertex],
        mut sums: Sums,
        state: &[Vertex],
        shifted: Shifted,
    ) -> Estimate {
        for (terms, sum) in self.partitions.iter_mut().zip(&mut sums) {
            match shifted {
                Shifted::None => {}
                Shifted::Class(class) => {
                    let term = &mut terms.all[terms.by_class[class]];
                    *sum = *sum + term.value(state) - term.value(parent);
                }
                Shifted::Several => {
                    *sum =
                        terms.all.iter_mut().map(|term| term.value(state)).fold(0, u32::saturating_add).min(HOPELESS);
                }
            }
        }
        let mut total = self.with_conflicts(sums);
        let mut table_bound = 0;
        for table in &self.all_moves {
            let value = table.value(state);
            table_bound = table_bound.max(value);
            total += value;
        }

        // The steps that are needed at least, and how far the blank is from where it has work to do.
        let mut steps = sums.into_iter().max().unwrap_or(0);
        let mut approach = 0;
        if steps == 0 && !self.partitions.is_empty() {
            // The tiles are home, and only the blanks have yet to get there.
            steps = self.blanks.value(state);
            approach = steps;
        } else if self.guides_blank {
            approach = to_nearest_tile(space, state);
        }
        let moves =
            if self.longest_slide == 1 || steps >= HOPELESS { steps } else { steps.div_ceil(self.longest_slide) };
        Estimate { bound: moves.max(table_bound), score: STEPS_PER_TILE * total.min(HOPELESS) + approach, sums }
    }
}

/// From any blank to the nearest tile that is not at home.
fn to_nearest_tile(space: &Space, state: &[Vertex]) -> u32 {
    let (tiles, blanks) = state.split_at(space.blanks().slots.start);
    let is_home = |slot: usize, tile: &Vertex| space.classes[space.class_of(slot)].homes.contains(tile);
    let away = tiles.iter().enumerate().filter(|&(slot, tile)| !is_home(slot, tile));
    away.flat_map(|(_, &tile)| blanks.iter().map(move |&blank| space.graph.manhattan(blank, tile))).min().unwrap_or(0)
}
