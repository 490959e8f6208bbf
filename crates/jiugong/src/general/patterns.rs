//! Which tables a general search gets, for a given size of table.

use super::graph::Vertex;
use super::space::{Class, Space};
use crate::puzzle::Metric;

/// More tables than this cost more in lookups than they save.
const MAX_OVERLAPPING: usize = 6;
/// One partition goes by rows and one by columns, so that they have different tiles together.
pub(super) const PARTITIONS: usize = 2;
/// Of one table, blanks included.
pub(super) const MAX_MEMBERS: usize = 8;

/// What an entry takes to build, in an additive table: with one blank, and else for each tile.
const FLOODED_NANOSECONDS: u64 = 8;
const NANOSECONDS_PER_TILE: u64 = 12;
/// The same in a table that counts every move, to be multiplied by the square of the blanks.
const SINGLE_TILE_NANOSECONDS: u64 = 20;
const MULTI_TILE_NANOSECONDS: u64 = 40;

/// The classes of tiles that one table has.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) classes: Vec<usize>,
    /// In a partition, a table counts only its own tiles' moves, so that the values add up. Otherwise it counts every
    /// move.
    pub(super) partition: Option<usize>,
}

/// The ways to choose `count` of `all`, or `u64::MAX` if they are too many.
pub(super) fn choices(all: usize, count: usize) -> u64 {
    let mut ways: u64 = 1;
    for nth in 0..count {
        let Some(product) = ways.checked_mul(all.saturating_sub(nth) as u64) else { return u64::MAX };
        ways = product / (nth as u64 + 1);
    }
    ways
}

impl Pattern {
    /// With the blanks last. An additive table leaves out several blanks, which would cost far more room than they add.
    pub(super) fn classes_in<'a>(&self, space: &'a Space) -> impl Iterator<Item = &'a Class> {
        let has_blanks = self.partition.is_none() || space.blanks().slots.len() == 1;
        let blanks = if has_blanks { Some(space.blanks()) } else { None };
        self.classes.iter().map(|&class| &space.classes[class]).chain(blanks)
    }

    /// `u64::MAX` if there can be no such table.
    pub(super) fn entries(&self, space: &Space) -> u64 {
        if self.classes_in(space).map(|class| class.slots.len()).sum::<usize>() > MAX_MEMBERS {
            return u64::MAX;
        }
        let mut entries: u64 = 1;
        for class in self.classes_in(space) {
            entries = entries.saturating_mul(choices(space.graph.len(), class.slots.len()));
        }
        entries
    }

    pub(super) fn tiles(&self, space: &Space) -> usize {
        self.classes.iter().map(|&class| space.classes[class].slots.len()).sum()
    }

    /// About how long its table takes to build.
    pub(super) fn nanoseconds(&self, space: &Space) -> u64 {
        let each = match (self.partition, space.blanks().slots.len() as u64) {
            (Some(_), 1) => FLOODED_NANOSECONDS,
            (Some(_), _) => NANOSECONDS_PER_TILE * self.tiles(space) as u64,
            (None, blanks) if space.metric == Metric::MultiTile => MULTI_TILE_NANOSECONDS * blanks * blanks,
            (None, blanks) => SINGLE_TILE_NANOSECONDS * blanks * blanks,
        };
        self.entries(space).saturating_mul(each)
    }
}

/// The patterns of tables that have no more than `max_entries` each.
pub(super) fn patterns(space: &Space, max_entries: u64) -> Vec<Pattern> {
    let distances = space.tiles().iter().map(|class| space.graph.distances(class.homes[0])).collect();
    let grower = Grower { space, max_entries, distances };
    let is_multi_tile = space.metric == Metric::MultiTile;
    // Where most moves shift tiles that the goal does not name, or shift several, a sum of the tiles' own moves says
    // little.
    let mut all = if space.is_sparse() || is_multi_tile { grower.overlapping() } else { Vec::new() };
    // Sums are of use only if no one table has half of the tiles.
    let covered = all.iter().map(|pattern| pattern.tiles(space)).max().unwrap_or(0);
    if !is_multi_tile && 2 * covered < space.blanks().slots.start {
        for partition in 0..PARTITIONS {
            all.extend(grower.partition(partition));
        }
    }
    all
}

/// Grows patterns class by class. Tiles get in each other's way if their homes are near, so those go together.
struct Grower<'a> {
    space: &'a Space,
    max_entries: u64,
    /// By class of tiles: from its first home to each vertex.
    distances: Vec<Vec<u16>>,
}

impl Grower<'_> {
    fn first_home(&self, class: usize) -> Vertex {
        self.space.classes[class].homes[0]
    }

    fn fits(&self, pattern: &Pattern) -> bool {
        pattern.entries(self.space) <= self.max_entries
    }

    /// `seed`, with the nearest `candidates` for as long as any fits. `None` if not even `seed` does.
    fn grow(&self, seed: usize, candidates: &[usize], partition: Option<usize>) -> Option<Pattern> {
        let mut pattern = Pattern { classes: vec![seed], partition };
        loop {
            let can_join = |&class: &usize| {
                let larger = Pattern { classes: [&pattern.classes[..], &[class]].concat(), partition };
                !pattern.classes.contains(&class) && self.fits(&larger)
            };
            let distance = |&class: &usize| {
                let home = usize::from(self.first_home(class));
                pattern.classes.iter().map(|&member| u32::from(self.distances[member][home])).sum::<u32>()
            };
            let Some(nearest) = candidates.iter().copied().filter(can_join).min_by_key(distance) else { break };
            pattern.classes.push(nearest);
        }
        pattern.classes.sort_unstable();
        if self.fits(&pattern) { Some(pattern) } else { None }
    }

    /// Patterns that count every move, spread over the board.
    fn overlapping(&self) -> Vec<Pattern> {
        let classes: Vec<usize> = (0..self.space.tiles().len()).collect();
        let mut all = Vec::new();
        // Seeds may grow into the same pattern, so there are twice as many as are wanted.
        for &seed in classes.iter().step_by(classes.len().div_ceil(2 * MAX_OVERLAPPING).max(1)) {
            if let Some(pattern) = self.grow(seed, &classes, None)
                && !all.contains(&pattern)
            {
                all.push(pattern);
            }
        }
        let stride = all.len().div_ceil(MAX_OVERLAPPING).max(1);
        all.into_iter().step_by(stride).collect()
    }

    /// Patterns that have no class in common. A single tile needs none, since its distance says as much.
    fn partition(&self, partition: usize) -> Vec<Pattern> {
        let graph = &self.space.graph;
        let home_cell = |class: usize| graph.cell(self.first_home(class));
        let mut left: Vec<usize> = (0..self.space.tiles().len()).collect();
        left.sort_by_key(|&class| home_cell(class));
        if partition > 0 {
            left.sort_by_key(|&class| home_cell(class) % graph.size.width());
        }
        let mut all = Vec::new();
        while let Some(&seed) = left.first() {
            let Some(pattern) = self.grow(seed, &left, Some(partition)) else {
                left.remove(0);
                continue;
            };
            left.retain(|class| !pattern.classes.contains(class));
            if pattern.tiles(self.space) > 1 {
                all.push(pattern);
            }
        }
        all
    }
}
