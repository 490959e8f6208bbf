//! Which tables a general search gets, for a given size of table.

use super::space::{Class, Space};
use crate::puzzle::Metric;

/// More tables than this cost more in lookups than they save.
const MAX_OVERLAPPING: usize = 6;
pub(super) const PARTITIONS: usize = 2;
/// Of one table, blanks included.
pub(super) const MAX_MEMBERS: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) classes: Vec<usize>,
    /// In a partition, a table counts only its own tiles' moves, so that the values add up. Otherwise it counts every move.
    pub(super) partition: Option<usize>,
}

/// The ways to choose `count` of `all`.
pub(super) fn choices(all: usize, count: usize) -> u64 {
    let step = |ways: u64, nth: usize| Some(ways.checked_mul(all.saturating_sub(nth) as u64)? / (nth as u64 + 1));
    (0..count).try_fold(1, step).unwrap_or(u64::MAX)
}

impl Pattern {
    /// With the blanks last. An additive table leaves out several blanks, which would cost far more room than they add.
    pub(super) fn classes_in<'a>(&self, space: &'a Space) -> impl Iterator<Item = &'a Class> {
        let blanks = Some(space.blanks()).filter(|blanks| self.partition.is_none() || blanks.slots.len() == 1);
        self.classes.iter().map(|&class| &space.classes[class]).chain(blanks)
    }

    /// `u64::MAX` if there can be no such table.
    pub(super) fn entries(&self, space: &Space) -> u64 {
        let counts = || self.classes_in(space).map(|class| class.slots.len());
        let first = if counts().sum::<usize>() <= MAX_MEMBERS { 1 } else { u64::MAX };
        counts().map(|count| choices(space.graph.len(), count)).fold(first, u64::saturating_mul)
    }

    pub(super) fn tiles(&self, space: &Space) -> usize {
        self.classes.iter().map(|&class| space.classes[class].slots.len()).sum()
    }

    /// About how long its table takes to build.
    pub(super) fn nanoseconds(&self, space: &Space) -> u64 {
        let each = match (self.partition, space.blanks().slots.len() as u64) {
            (Some(_), 1) => 8,
            (Some(_), _) => 12 * self.tiles(space) as u64,
            (None, blanks) if space.metric == Metric::MultiTile => 40 * blanks * blanks,
            (None, blanks) => 20 * blanks * blanks,
        };
        self.entries(space).saturating_mul(each)
    }
}

/// Tiles get in each other's way if their homes are near, so those go together. No table has more than `most` entries.
pub(super) fn patterns(space: &Space, most: u64) -> Vec<Pattern> {
    let tiles = space.tiles();
    let distances: Vec<Vec<u16>> = tiles.iter().map(|class| space.graph.distances(class.homes[0])).collect();
    let apart = |one: usize, other: usize| u32::from(distances[one][usize::from(tiles[other].homes[0])]);
    let grow = |seed: usize, others: &[usize], partition: Option<usize>| {
        let mut pattern = Pattern { classes: vec![seed], partition };
        loop {
            let fits = |&class: &usize| {
                let larger = Pattern { classes: [&pattern.classes[..], &[class]].concat(), partition };
                !pattern.classes.contains(&class) && larger.entries(space) <= most
            };
            let distance = |&class: &usize| pattern.classes.iter().map(|&own| apart(own, class)).sum::<u32>();
            let Some(nearest) = others.iter().copied().filter(fits).min_by_key(distance) else { break };
            pattern.classes.push(nearest);
        }
        pattern.classes.sort_unstable();
        Some(pattern).filter(|pattern| pattern.entries(space) <= most)
    };
    let (mut all, everyone): (Vec<Pattern>, Vec<usize>) = (Vec::new(), (0..tiles.len()).collect());
    // Where most moves shift tiles that the goal does not name, or shift several, a sum of the tiles' own moves says little.
    if space.is_sparse() || space.metric == Metric::MultiTile {
        for seed in (0..tiles.len()).step_by(tiles.len().div_ceil(2 * MAX_OVERLAPPING).max(1)) {
            all.extend(grow(seed, &everyone, None).filter(|new| !all.contains(new)));
        }
        all = all.iter().step_by(all.len().div_ceil(MAX_OVERLAPPING).max(1)).cloned().collect();
    }
    let covered = all.iter().map(|pattern| pattern.tiles(space)).max().unwrap_or(0);
    if space.metric == Metric::MultiTile || 2 * covered >= space.blanks().slots.start {
        return all;
    }
    for partition in 0..PARTITIONS {
        // The second goes by columns, so that it has other tiles together than the first.
        let width = if partition == 0 { 1 } else { space.graph.size.width() };
        let mut left = everyone.clone();
        left.sort_by_key(|&class| space.graph.cell(tiles[class].homes[0]));
        left.sort_by_key(|&class| space.graph.cell(tiles[class].homes[0]) % width);
        while let Some(&seed) = left.first() {
            let pattern = grow(seed, &left, Some(partition));
            left.retain(|class| *class != seed && !pattern.iter().any(|pattern| pattern.classes.contains(class)));
            all.extend(pattern.filter(|pattern| pattern.tiles(space) > 1));
        }
    }
    all
}
