//! Which tables a general search gets, for a given size of table.

use std::cmp::Reverse;
use std::sync::Arc;

use super::space::{Class, Space};
use crate::pdb::general::{GeneralPattern, Members, Shape};
use crate::pebble::Vertex;
use crate::puzzle::Metric;

/// More tables than this cost more in lookups than they save.
const MAX_OVERLAPPING: usize = 6;
/// Classes are large if they have this many tiles on average.
const MIN_MEAN_CLASS: usize = 3;
/// One partition goes by rows and one by columns, so that they have different tiles together.
pub(super) const PARTITIONS: usize = 2;

/// The classes of tiles that one table has.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) classes: Vec<usize>,
    /// In a partition, a table counts only its own tiles' moves, so that the values add up. Otherwise it counts every
    /// move.
    pub(super) partition: Option<usize>,
}

impl Pattern {
    /// An additive table leaves out several blanks, which would cost far more room than they add.
    fn has_blanks(&self, space: &Space) -> bool {
        self.partition.is_none() || space.blanks().slots.len() == 1
    }

    /// With the blanks last.
    pub(super) fn classes_in<'a>(&self, space: &'a Space) -> impl Iterator<Item = &'a Class> {
        let blanks = self.has_blanks(space).then(|| space.blanks());
        self.classes.iter().map(|&class| &space.classes[class]).chain(blanks)
    }

    fn shape(&self, space: &Space) -> Shape {
        Shape {
            vertices: space.graph.len(),
            tiles: self.classes.iter().map(|&class| space.classes[class].slots.len()).collect(),
            blanks: if self.has_blanks(space) { space.blanks().slots.len() } else { 0 },
            metric: self.partition.is_none().then_some(space.metric),
            has_costs: space.has_costs,
        }
    }

    pub(super) fn in_space(&self, space: &Space) -> GeneralPattern {
        let members =
            |class: &Class| Members { count: class.slots.len(), homes: class.homes.clone(), factor: class.factor };
        let classes = self.classes_in(space).map(members).collect();
        let others = (0..space.tiles().len()).filter(|class| !self.classes.contains(class));
        let other_factor = others.map(|class| space.classes[class].factor).fold(space.other_factor, u32::min);
        let other_factor = if self.partition.is_some() { 0 } else { other_factor };
        GeneralPattern::new(Arc::clone(&space.graph), self.shape(space), classes, space.free.clone(), other_factor)
    }

    fn tiles(&self, space: &Space) -> usize {
        self.classes.iter().map(|&class| space.classes[class].slots.len()).sum()
    }

    /// Whether its values are the true distances.
    pub(super) fn is_exact(&self, space: &Space) -> bool {
        self.partition.is_none() && self.classes.len() + usize::from(space.fills_board()) >= space.tiles().len()
    }
}

/// The patterns of tables that have no more than `max_entries` each.
pub(super) fn patterns(space: &Space, max_entries: u64) -> Vec<Pattern> {
    let distances = space.tiles().iter().map(|class| space.graph.distances(first_home(space, class))).collect();
    let grower = Grower { space, max_entries, distances };
    if let Some(exact) = grower.exact() {
        return vec![exact];
    }
    let is_multi_tile = space.metric == Metric::MultiTile;
    // Where most moves shift tiles that the goal does not name, or shift several, a sum of the tiles' own moves says
    // little. So it does where each class is large, and always has a tile near a home.
    let has_few_classes = space.tiles().len() * MIN_MEAN_CLASS <= space.blanks().slots.start;
    let mut all = if space.is_sparse() || is_multi_tile || has_few_classes { grower.overlapping() } else { Vec::new() };
    // Sums are of use only if no one table has half of the tiles.
    let covered = all.iter().map(|pattern| pattern.tiles(space)).max().unwrap_or(0);
    if !is_multi_tile && 2 * covered < space.blanks().slots.start {
        for partition in 0..PARTITIONS {
            all.extend(grower.partition(partition));
        }
    }
    all
}

/// A class that has no home ends in the free cells.
fn first_home(space: &Space, class: &Class) -> Vertex {
    class.homes.first().or(space.free.first()).copied().unwrap_or(0)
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
        first_home(self.space, &self.space.classes[class])
    }

    fn fits(&self, pattern: &Pattern) -> bool {
        pattern.shape(self.space).entries() <= self.max_entries
    }

    /// The pattern of all classes, if it fits. Where they fill the board, the largest is wherever the others are not.
    fn exact(&self) -> Option<Pattern> {
        let mut classes: Vec<usize> = (0..self.space.tiles().len()).collect();
        classes.sort_by_key(|&class| Reverse(self.space.classes[class].slots.len()));
        if self.space.fills_board() && !classes.is_empty() {
            classes.remove(0);
        }
        Some(Pattern { classes, partition: None }).filter(|pattern| self.fits(pattern))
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
        // The last pattern is the smallest, so the tiles whose moves cost most come first.
        let factor = |class: Option<&usize>| class.map(|&class| self.space.classes[class].factor);
        if factor(left.last()) > factor(left.first()) {
            left.reverse();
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

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::super::heuristic::Lookup;
    use super::*;
    use crate::pdb::general::GeneralTable;
    use crate::pebble::Edge;
    use crate::puzzle::{Grid, Problem};

    /// With every class in the table, its values are the true distances. Only the tiles' own moves count if it is
    /// additive.
    #[test]
    fn a_table_of_all_classes_has_the_distances_of_a_plain_search() {
        use Metric::{MultiTile, SingleTile};
        for (start, goal, metric, partition) in [
            ("1 1 2/9 9 9/= 9 0", "1 1 2/? ? ?/= ? 0", SingleTile, Some(0)),
            ("1 1 1/2 2 9/9 9 0", "1 1 1/2 2 ?/? ? 0", SingleTile, None),
            ("2 1 1/1 9 9/0 9 0", "2 1 1/1 ? ?/0 ? 0", MultiTile, None),
            ("1 2 3/9 9 9/9 9 0", "1 2 3/? ? ?/? ? 0", SingleTile, None),
            ("1 1 2/9 = 9/0 9 0", "1 1 2/? = ?/0 ? 0", MultiTile, None),
            ("1 1 2/0 = 0/0 0 0", "1 1 2/0 = 0/0 0 0", SingleTile, Some(0)),
        ] {
            let problem = Problem::new(start.parse::<Grid>().unwrap(), goal.parse::<Grid>().unwrap()).unwrap();
            let (space, solved) = Space::new(&problem, metric);
            let pattern = Pattern { classes: (0..space.tiles().len()).collect(), partition };
            let table = GeneralTable::build(&pattern.in_space(&space), &|_| true).ok().unwrap();
            let table = Lookup::new(&space, pattern, Arc::new(table));
            let mut distances = HashMap::from([(solved.clone(), 0)]);
            let mut waiting = VecDeque::from([solved]);
            while let Some(state) = waiting.pop_front() {
                let distance = distances[&state];
                space.for_each_child(&state, Edge::default(), &mut state.clone(), |child, _| {
                    let tiles = ..space.blanks().slots.start;
                    let next = distance + u8::from(partition.is_none() || child[tiles] != state[tiles]);
                    if distances.get(child).is_none_or(|&known| next < known) {
                        distances.insert(child.to_vec(), next);
                        waiting.push_back(child.to_vec());
                    }
                });
            }
            assert!(
                distances.len() > 100
                    && distances.iter().all(|(state, &distance)| table.value(state) == u32::from(distance)),
                "{goal}"
            );
        }
    }
}
