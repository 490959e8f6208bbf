//! A pattern database for a few classes, built on the spot, breadth first from every placement that meets the goal.

use std::ops::{ControlFlow, Range};

use super::graph::{Graph, NONE, Vertex, for_each_choice};
use super::patterns::{MAX_MEMBERS, Pattern, choices};
use super::space::{Class, Space};
use crate::limits::{Budget, Limit};
use crate::puzzle::Metric;

/// The value of a placement that cannot reach the goal.
pub(super) const DEAD: u8 = u8::MAX;
const PLACEMENTS_PER_CHECK: usize = 1 << 12;

/// The members' vertices, class by class and in rising order within each, and then `NONE`.
type Placement = [Vertex; MAX_MEMBERS];

pub(super) struct Table {
    pub(super) pattern: Pattern,
    /// The members' slots in a whole state.
    slots: Vec<usize>,
    /// By vertex: what each member adds to the index there. Within a class, that makes the rank of a combination.
    weights: Vec<[u32; MAX_MEMBERS]>,
    values: Vec<u8>,
}

impl Table {
    pub(super) fn build(space: &Space, pattern: Pattern, budget: Budget) -> Result<Self, Limit> {
        let (classes, graph): (Vec<&Class>, _) = (pattern.classes_in(space).collect(), &space.graph);
        let slots: Vec<usize> = classes.iter().flat_map(|class| class.slots.clone()).collect();
        let (mut weights, mut equals) = (vec![[0; MAX_MEMBERS]; graph.len()], <[Range<usize>; MAX_MEMBERS]>::default());
        let (mut stride, mut end) = (1, slots.len());
        for count in classes.iter().rev().map(|class| class.slots.len()) {
            for (nth, member) in (1..).zip(end - count..end) {
                equals[member] = end - count..end;
                for (vertex, weights) in weights.iter_mut().enumerate() {
                    weights[member] = (choices(vertex, nth) * stride) as u32;
                }
            }
            (stride, end) = (stride * choices(graph.len(), count), end - count);
        }
        let (tiles, members) = (pattern.tiles(space), slots.len());
        let (is_additive, goes_on) = (pattern.partition.is_some(), space.metric == Metric::MultiTile);
        let table = Self { pattern, slots, weights, values: vec![DEAD; stride as usize] };
        let mut builder = Builder { table, graph, equals, tiles, members, next: Vec::new(), region: Vec::new() };
        let (floods, mut goals) = (is_additive && members > tiles, Vec::new());
        add_goals(&classes, &space.free, [NONE; MAX_MEMBERS], &mut goals);
        for goal in goals {
            if floods { builder.next.push(goal) } else { builder.reach((goal, builder.index(&goal)), 0) }
        }
        for depth in 0..DEAD - 1 {
            for (count, placement) in std::mem::take(&mut builder.next).into_iter().enumerate() {
                if count % PLACEMENTS_PER_CHECK == 0 {
                    budget.check()?;
                }
                let index = builder.index(&placement);
                if floods {
                    builder.flood((placement, index), depth);
                } else {
                    builder.expand((placement, index), depth + 1, goes_on);
                }
            }
        }
        if !builder.next.is_empty() {
            for value in &mut builder.table.values {
                *value = (*value).min(DEAD - 1);
            }
        }
        Ok(builder.table)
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

struct Builder<'a> {
    table: Table,
    graph: &'a Graph,
    /// For each member, those of its class.
    equals: [Range<usize>; MAX_MEMBERS],
    /// The members before this are tiles, and the rest are blanks.
    tiles: usize,
    members: usize,
    /// The next layer.
    next: Vec<Placement>,
    region: Vec<Vertex>,
}

/// With its index.
type Indexed = (Placement, usize);

#[inline]
fn member_at(placement: &Placement, vertex: Vertex) -> Option<usize> {
    let bits = placement.iter().enumerate().fold(0_u32, |bits, (member, &at)| bits | u32::from(at == vertex) << member);
    (bits != 0).then(|| bits.trailing_zeros() as usize)
}

impl Builder<'_> {
    #[inline]
    fn index(&self, placement: &Placement) -> usize {
        (0..self.members).map(|member| self.table.weights[usize::from(placement[member])][member] as usize).sum()
    }

    #[inline]
    fn moved(&self, (mut placement, index): Indexed, member: usize, vertex: Vertex) -> Indexed {
        let before = std::mem::replace(&mut placement[member], vertex);
        if self.equals[member].len() > 1 {
            placement[self.equals[member].clone()].sort_unstable();
            return (placement, self.index(&placement));
        }
        let weight = |vertex: Vertex| self.table.weights[usize::from(vertex)][member] as usize;
        (placement, index + weight(vertex) - weight(before))
    }

    /// The blank `to` takes the place of whatever tile is at `from`. `None` if a blank is there.
    #[inline]
    fn slid(&self, mut child: Indexed, from: Vertex, to: Vertex) -> Option<Indexed> {
        let blank = if self.members == self.tiles + 1 { self.tiles } else { member_at(&child.0, to)? };
        if let Some(tile) = member_at(&child.0, from) {
            child = self.moved(child, Some(tile).filter(|&tile| tile < self.tiles)?, to);
        }
        Some(self.moved(child, blank, from))
    }

    #[inline]
    fn reach(&mut self, (placement, index): Indexed, depth: u8) {
        if self.table.values[index] == DEAD {
            self.table.values[index] = depth;
            self.next.push(placement);
        }
    }

    /// Every move costs one. Without blanks among the members, a tile may step to any vertex that no other has.
    #[inline]
    fn expand(&mut self, parent: Indexed, depth: u8, goes_on: bool) {
        if self.members == self.tiles {
            for tile in 0..self.tiles {
                for next in self.graph.neighbours(parent.0[tile]).filter(|&next| member_at(&parent.0, next).is_none()) {
                    self.reach(self.moved(parent, tile, next), depth);
                }
            }
        }
        for blank in self.tiles..self.members {
            for (direction, mut from) in self.graph.next(parent.0[blank]).into_iter().enumerate() {
                let (mut child, mut to) = (parent, parent.0[blank]);
                while from != NONE
                    && let Some(next) = self.slid(child, from, to)
                {
                    self.reach(next, depth);
                    (child, to, from) = (next, from, if goes_on { self.graph.next(from)[direction] } else { NONE });
                }
            }
        }
    }

    /// The one blank passes other tiles at no cost, so its whole region gets the value at once. Those entries are
    /// side by side, since the blank's weight is its vertex.
    #[inline]
    fn flood(&mut self, (mut placement, index): Indexed, depth: u8) {
        if self.table.values[index] != DEAD {
            return;
        }
        let blank = std::mem::replace(&mut placement[self.tiles], NONE);
        let row = index - usize::from(blank);
        self.table.values[index] = depth;
        self.region.push(blank);
        while let Some(to) = self.region.pop() {
            for from in self.graph.neighbours(to) {
                if self.table.values[row + usize::from(from)] != DEAD {
                    continue;
                }
                if let Some(tile) = member_at(&placement, from) {
                    let mut child = (placement, row + usize::from(from));
                    child.0[self.tiles] = from;
                    let (child, index) = self.moved(child, tile, to);
                    self.next.extend((self.table.values[index] == DEAD).then_some(child));
                } else {
                    self.table.values[row + usize::from(from)] = depth;
                    self.region.push(from);
                }
            }
        }
    }
}

/// Adds every placement that meets the goal, with these classes after those that `placement` has.
fn add_goals(classes: &[&Class], free: &[Vertex], placement: Placement, goals: &mut Vec<Placement>) {
    let Some((class, later)) = classes.split_first() else { return goals.push(placement) };
    let free: Vec<Vertex> = free.iter().copied().filter(|vertex| !placement.contains(vertex)).collect();
    let (first, spare) =
        (placement.iter().take_while(|&&vertex| vertex != NONE).count(), class.slots.len() - class.homes.len());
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
    use std::collections::HashMap;

    use super::super::space::Edge;
    use super::*;
    use crate::limits::Limits;
    use crate::puzzle::Problem;

    /// With every class in the table, its values are the true distances. Only the tiles' own moves count if it is additive.
    #[test]
    fn a_table_of_all_classes_has_the_distances_of_a_plain_search() {
        use Metric::{MultiTile, SingleTile};
        for (start, goal, metric, partition) in [
            ("1 1 2/9 9 9/= 9 0", "1 1 2/? ? ?/= ? 0", SingleTile, Some(0)),
            ("1 2 3/9 9 9/9 9 0", "1 2 3/? ? ?/? ? 0", SingleTile, None),
            ("1 1 2/9 = 9/0 9 0", "1 1 2/? = ?/0 ? 0", MultiTile, None),
            ("1 1 2/0 = 0/0 0 0", "1 1 2/0 = 0/0 0 0", SingleTile, Some(0)),
        ] {
            let problem = Problem::new(start.parse().unwrap(), &goal.parse().unwrap()).unwrap();
            let ((space, solved), limits) = (Space::new(&problem, metric), Limits::default());
            let pattern = Pattern { classes: (0..space.tiles().len()).collect(), partition };
            let table = Table::build(&space, pattern, limits.budget(None)).unwrap();
            let (mut distances, mut waiting) =
                (HashMap::from([(solved.clone(), 0)]), std::collections::VecDeque::from([solved]));
            while let Some(state) = waiting.pop_front() {
                let distance = distances[&state];
                space.for_each_child(&state, Edge::default(), &mut state.clone(), |child, _, _, _| {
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
