//! A pattern database for a few classes, built on the spot, breadth first from every placement that meets the goal.

use std::ops::{ControlFlow, Range};

use super::graph::{Graph, NONE, Vertex, for_each_choice};
use super::patterns::{MAX_MEMBERS, Pattern, choices};
use super::space::{Class, Space};
use crate::limits::{Budget, Limit};
use crate::puzzle::Metric;

/// The value of a placement that cannot reach the goal.
pub(super) const DEAD: u8 = u8::MAX;
/// The highest value. It stands for any distance from there on.
const MAX_VALUE: u8 = DEAD - 1;
/// The budget is checked after this many placements.
const PLACEMENTS_PER_CHECK: usize = 1 << 12;

/// The members' vertices, class by class and in rising order within each, and then `NONE`.
type Placement = [Vertex; MAX_MEMBERS];

pub(super) struct PatternTable {
    pub(super) pattern: Pattern,
    /// The members' slots in a whole state.
    slots: Vec<usize>,
    /// By vertex: what each member adds to the index there. Within a class, that makes the rank of a combination.
    weights: Vec<[u32; MAX_MEMBERS]>,
    values: Vec<u8>,
}

impl PatternTable {
    pub(super) fn build(space: &Space, pattern: Pattern, budget: Budget) -> Result<Self, Limit> {
        let classes: Vec<&Class> = pattern.classes_in(space).collect();
        let mut goals = Vec::new();
        add_goals(&classes, &space.free, [NONE; MAX_MEMBERS], &mut goals);
        TableBuilder::new(space, pattern, &classes).build(goals, budget)
    }

    #[inline]
    pub(super) fn value(&self, state: &[Vertex]) -> u8 {
        let mut index = 0;
        for (member, &slot) in (0..MAX_MEMBERS).zip(&self.slots) {
            index += self.weights[usize::from(state[slot])][member];
        }
        self.values[index as usize]
    }

    pub(super) fn bytes(&self) -> u64 {
        self.values.len() as u64
    }
}

struct TableBuilder<'a> {
    table: PatternTable,
    graph: &'a Graph,
    /// For each member, those of its class.
    equals: [Range<usize>; MAX_MEMBERS],
    /// The members before this are tiles, and the rest are blanks.
    tiles: usize,
    members: usize,
    is_multi_tile: bool,
    /// The next layer.
    next: Vec<Placement>,
    /// The vertices that a flood has yet to go on from.
    region: Vec<Vertex>,
}

/// A placement, with its index in the table.
#[derive(Clone, Copy)]
struct Indexed {
    placement: Placement,
    index: usize,
}

/// It compares all members at once, without a branch.
#[inline]
fn member_at(placement: &Placement, vertex: Vertex) -> Option<usize> {
    let mut matches = 0_u32;
    for (member, &at) in placement.iter().enumerate() {
        matches |= u32::from(at == vertex) << member;
    }
    if matches == 0 { None } else { Some(matches.trailing_zeros() as usize) }
}

impl<'a> TableBuilder<'a> {
    /// With every entry `DEAD`. An index has a digit for each of the pattern's `classes`, the last lowest.
    fn new(space: &'a Space, pattern: Pattern, classes: &[&Class]) -> Self {
        let graph = &space.graph;
        let slots: Vec<usize> = classes.iter().flat_map(|class| class.slots.clone()).collect();
        let mut weights = vec![[0; MAX_MEMBERS]; graph.len()];
        let mut equals = <[Range<usize>; MAX_MEMBERS]>::default();
        let mut stride = 1;
        let mut end = slots.len();
        for class in classes.iter().rev() {
            let members = end - class.slots.len()..end;
            for (nth, member) in (1..).zip(members.clone()) {
                equals[member] = members.clone();
                for (vertex, weights) in weights.iter_mut().enumerate() {
                    weights[member] = (choices(vertex, nth) * stride) as u32;
                }
            }
            stride *= choices(graph.len(), members.len());
            end = members.start;
        }
        Self {
            graph,
            equals,
            tiles: pattern.tiles(space),
            members: slots.len(),
            is_multi_tile: space.metric == Metric::MultiTile,
            next: Vec::new(),
            region: Vec::new(),
            table: PatternTable { pattern, slots, weights, values: vec![DEAD; stride as usize] },
        }
    }

    fn build(mut self, goals: Vec<Placement>, budget: Budget) -> Result<PatternTable, Limit> {
        // In an additive table with a blank, a placement gets its value when its turn comes, not when it is reached.
        let floods = self.table.pattern.partition.is_some() && self.members > self.tiles;
        for goal in goals {
            if floods {
                self.next.push(goal);
            } else {
                self.reach(self.indexed(goal), 0);
            }
        }
        for depth in 0..MAX_VALUE {
            for (count, placement) in std::mem::take(&mut self.next).into_iter().enumerate() {
                if count % PLACEMENTS_PER_CHECK == 0 {
                    budget.check()?;
                }
                let parent = self.indexed(placement);
                if floods {
                    self.flood(parent, depth);
                } else {
                    self.expand(parent, depth + 1);
                }
            }
        }
        // If the search was cut off, what it has not reached may only be far.
        if !self.next.is_empty() {
            for value in &mut self.table.values {
                *value = (*value).min(MAX_VALUE);
            }
        }
        Ok(self.table)
    }

    #[inline]
    fn weight(&self, member: usize, vertex: Vertex) -> usize {
        self.table.weights[usize::from(vertex)][member] as usize
    }

    #[inline]
    fn indexed(&self, placement: Placement) -> Indexed {
        Indexed { placement, index: (0..self.members).map(|member| self.weight(member, placement[member])).sum() }
    }

    #[inline]
    fn moved(&self, Indexed { mut placement, index }: Indexed, member: usize, vertex: Vertex) -> Indexed {
        let before = std::mem::replace(&mut placement[member], vertex);
        if self.equals[member].len() > 1 {
            placement[self.equals[member].clone()].sort_unstable();
            return self.indexed(placement);
        }
        Indexed { placement, index: index + self.weight(member, vertex) - self.weight(member, before) }
    }

    /// The blank `to` takes the place of whatever tile is at `from`. `None` if a blank is there.
    #[inline]
    fn slid(&self, mut child: Indexed, from: Vertex, to: Vertex) -> Option<Indexed> {
        let blank = if self.members == self.tiles + 1 { self.tiles } else { member_at(&child.placement, to)? };
        if let Some(member) = member_at(&child.placement, from) {
            if member >= self.tiles {
                return None;
            }
            child = self.moved(child, member, to);
        }
        Some(self.moved(child, blank, from))
    }

    #[inline]
    fn reach(&mut self, Indexed { placement, index }: Indexed, depth: u8) {
        if self.table.values[index] == DEAD {
            self.table.values[index] = depth;
            self.next.push(placement);
        }
    }

    /// Every move costs one. Without blanks among the members, a tile may step to any vertex that no other has.
    #[inline]
    fn expand(&mut self, parent: Indexed, depth: u8) {
        if self.members == self.tiles {
            for tile in 0..self.tiles {
                for next in self.graph.neighbours(parent.placement[tile]) {
                    if member_at(&parent.placement, next).is_none() {
                        self.reach(self.moved(parent, tile, next), depth);
                    }
                }
            }
        }
        for blank in self.tiles..self.members {
            for (direction, mut from) in self.graph.next(parent.placement[blank]).into_iter().enumerate() {
                let mut child = parent;
                let mut to = parent.placement[blank];
                while from != NONE
                    && let Some(next) = self.slid(child, from, to)
                {
                    self.reach(next, depth);
                    if !self.is_multi_tile {
                        break;
                    }
                    child = next;
                    to = from;
                    from = self.graph.next(from)[direction];
                }
            }
        }
    }

    /// The one blank goes by other tiles at no cost, so its whole region gets the value at once. Those entries are
    /// side by side, since the blank's weight is its vertex.
    #[inline]
    fn flood(&mut self, Indexed { mut placement, index }: Indexed, depth: u8) {
        if self.table.values[index] != DEAD {
            return;
        }
        let blank = std::mem::replace(&mut placement[self.tiles], NONE);
        let row = index - usize::from(blank);
        self.table.values[index] = depth;
        self.region.push(blank);
        while let Some(to) = self.region.pop() {
            for from in self.graph.neighbours(to) {
                let index = row + usize::from(from);
                if self.table.values[index] != DEAD {
                    continue;
                }
                if let Some(tile) = member_at(&placement, from) {
                    let mut blank_moved = Indexed { placement, index };
                    blank_moved.placement[self.tiles] = from;
                    let child = self.moved(blank_moved, tile, to);
                    if self.table.values[child.index] == DEAD {
                        self.next.push(child.placement);
                    }
                } else {
                    self.table.values[index] = depth;
                    self.region.push(from);
                }
            }
        }
    }
}

/// Adds every placement that meets the goal, with these classes after those that `placement` has.
fn add_goals(classes: &[&Class], free: &[Vertex], placement: Placement, goals: &mut Vec<Placement>) {
    let Some((class, later)) = classes.split_first() else {
        goals.push(placement);
        return;
    };
    let free: Vec<Vertex> = free.iter().copied().filter(|vertex| !placement.contains(vertex)).collect();
    let first = placement.iter().take_while(|&&vertex| vertex != NONE).count();
    // The members that have no home may end in any free cells.
    let spare = class.slots.len() - class.homes.len();
    let _ = for_each_choice::<()>(&free, spare, &mut class.homes.clone(), &mut |members| {
        let mut next = placement;
        next[first..][..members.len()].copy_from_slice(members);
        next[first..][..members.len()].sort_unstable();
        add_goals(later, &free, next, goals);
        ControlFlow::Continue(())
    });
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::super::space::Edge;
    use super::*;
    use crate::limits::Limits;
    use crate::puzzle::{Grid, Problem};

    /// With every class in the table, its values are the true distances. Only the tiles' own moves count if it is
    /// additive.
    #[test]
    fn a_table_of_all_classes_has_the_distances_of_a_plain_search() {
        use Metric::{MultiTile, SingleTile};
        for (start, goal, metric, partition) in [
            ("1 1 2/9 9 9/= 9 0", "1 1 2/? ? ?/= ? 0", SingleTile, Some(0)),
            ("1 2 3/9 9 9/9 9 0", "1 2 3/? ? ?/? ? 0", SingleTile, None),
            ("1 1 2/9 = 9/0 9 0", "1 1 2/? = ?/0 ? 0", MultiTile, None),
            ("1 1 2/0 = 0/0 0 0", "1 1 2/0 = 0/0 0 0", SingleTile, Some(0)),
        ] {
            let problem = Problem::new(start.parse::<Grid>().unwrap(), goal.parse::<Grid>().unwrap()).unwrap();
            let (space, solved) = Space::new(&problem, metric);
            let limits = Limits::default();
            let pattern = Pattern { classes: (0..space.tiles().len()).collect(), partition };
            let table = PatternTable::build(&space, pattern, limits.budget(None)).unwrap();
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
                distances.len() > 100 && distances.iter().all(|(state, &distance)| table.value(state) == distance),
                "{goal}"
            );
        }
    }
}
