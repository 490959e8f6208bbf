//! Building a general table, cheapest first from every placement that meets the goal.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};

use super::pattern::{GeneralPattern, MAX_MEMBERS, Members};
use super::table::{GeneralTable, Index, Value};
use crate::pdb::{Abandoned, Watcher};
use crate::pebble::{Graph, NONE, Vertex, Way, for_each_choice};
use crate::puzzle::Metric;
use crate::sys::Buffer;

/// The watcher is told after this many placements.
const PLACEMENTS_PER_CHECK: usize = 1 << 12;

/// The members' vertices, class by class and in rising order within each, and then `NONE`.
type Placement = [Vertex; MAX_MEMBERS];

impl GeneralTable {
    pub(crate) fn build(pattern: &GeneralPattern, watch: Watcher) -> Result<Self, Abandoned> {
        let bytes = usize::try_from(pattern.shape.bytes()).map_err(|_| Abandoned::OutOfMemory)?;
        let mut values = Buffer::zeroed(bytes).map_err(|_| Abandoned::OutOfMemory)?;
        let index = Index::new(&pattern.shape);
        let mut goals = Vec::new();
        add_goals(&pattern.classes, &pattern.free, [NONE; MAX_MEMBERS], &mut goals);
        let has_costs = pattern.shape.has_costs;
        if has_costs {
            TableBuilder::<u16>::new(pattern, &index, bytemuck::cast_slice_mut(&mut values)).build(goals, watch)?;
        } else {
            TableBuilder::<u8>::new(pattern, &index, &mut values).build(goals, watch)?;
        }
        Ok(Self { index, values, has_costs })
    }
}

struct TableBuilder<'a, V> {
    index: &'a Index,
    values: &'a mut [V],
    graph: &'a Graph,
    /// For each member, those of its class.
    equals: [Range<usize>; MAX_MEMBERS],
    /// The members before this are tiles, and the rest are blanks.
    tiles: usize,
    members: usize,
    /// See [`Shape::metric`](super::Shape::metric).
    metric: Option<Metric>,
    /// By member, and for any other tile.
    factors: [u32; MAX_MEMBERS],
    other_factor: u32,
    /// The value of the placements that are being expanded.
    depth: u32,
    /// The placements that wait, by how much more than that they cost.
    waiting: VecDeque<Vec<Placement>>,
    /// Whether some were too far for an entry to hold their value.
    is_cut_off: bool,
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

impl<'a, V: Value> TableBuilder<'a, V> {
    fn new(pattern: &'a GeneralPattern, index: &'a Index, values: &'a mut [V]) -> Self {
        values.fill(V::DEAD);
        let mut factors = [1; MAX_MEMBERS];
        let mut equals = <[Range<usize>; MAX_MEMBERS]>::default();
        let mut members = 0;
        for class in &pattern.classes {
            let own = members..members + class.count;
            factors[own.clone()].fill(class.factor);
            equals[own.clone()].fill(own);
            members += class.count;
        }
        Self {
            index,
            values,
            graph: &pattern.graph,
            equals,
            tiles: members - pattern.shape.blanks,
            members,
            metric: pattern.shape.metric,
            factors,
            other_factor: pattern.other_factor,
            depth: 0,
            waiting: VecDeque::new(),
            is_cut_off: false,
            region: Vec::new(),
        }
    }

    fn build(mut self, goals: Vec<Placement>, watch: Watcher) -> Result<(), Abandoned> {
        // In an additive table with a blank, a placement gets its value when its turn comes, not when it is reached.
        let floods = self.metric.is_none() && self.members > self.tiles;
        let mut expanded = 0;
        for goal in goals {
            if floods {
                self.wait(goal, 0);
            } else {
                self.reach(self.indexed(goal), 0);
            }
        }
        while let Some(layer) = self.waiting.front_mut().map(std::mem::take) {
            let Some(value) = self.value(0) else { break };
            for placement in layer {
                if expanded % PLACEMENTS_PER_CHECK == 0 && !watch((expanded as f64 / self.values.len() as f64).min(1.0))
                {
                    return Err(Abandoned::Stopped);
                }
                expanded += 1;
                let parent = self.indexed(placement);
                if floods {
                    self.flood(parent, value);
                } else if size_of::<V>() == 1 || self.values[parent.index] == value {
                    // Only with costs can a cheaper way have been found since it began to wait.
                    self.expand(parent);
                }
            }
            self.waiting.pop_front();
            self.depth += 1;
        }
        // What has not been reached may then only be far. The highest value stands for any distance from there on.
        if self.is_cut_off
            && let Ok(highest) = V::try_from(V::DEAD.into() - 1)
        {
            for value in self.values {
                *value = highest.min(*value);
            }
        }
        Ok(())
    }

    /// That of a placement which costs so much `more` than those that are being expanded. `None` if it is too high.
    #[inline]
    fn value(&mut self, more: u32) -> Option<V> {
        let value = V::try_from(self.depth + more).ok().filter(|&value| value != V::DEAD);
        self.is_cut_off |= value.is_none();
        value
    }

    #[inline]
    fn wait(&mut self, placement: Placement, more: u32) {
        if self.waiting.len() <= more as usize {
            self.waiting.resize(more as usize + 1, Vec::new());
        }
        self.waiting[more as usize].push(placement);
    }

    #[inline]
    fn indexed(&self, placement: Placement) -> Indexed {
        Indexed { placement, index: self.index.of(placement[..self.members].iter().copied()) }
    }

    /// Moves a member, and keeps its class in order. A dense index is left as it was.
    #[inline]
    fn moved(&self, Indexed { mut placement, mut index }: Indexed, mut member: usize, vertex: Vertex) -> Indexed {
        let equals = &self.equals[member];
        let mut put = |placement: &mut Placement, member: usize, vertex: Vertex| {
            if !self.index.is_dense {
                index = index + self.index.weight(member, vertex) - self.index.weight(member, placement[member]);
            }
            placement[member] = vertex;
        };
        loop {
            let displaced = if member > equals.start && placement[member - 1] > vertex {
                member - 1
            } else if member + 1 < equals.end && placement[member + 1] < vertex {
                member + 1
            } else {
                break;
            };
            let other = placement[displaced];
            put(&mut placement, member, other);
            member = displaced;
        }
        put(&mut placement, member, vertex);
        Indexed { placement, index }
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
        child = self.moved(child, blank, from);
        Some(if self.index.is_dense { self.indexed(child.placement) } else { child })
    }

    #[inline]
    fn reach(&mut self, Indexed { placement, index }: Indexed, more: u32) {
        if let Some(value) = self.value(more)
            && value < self.values[index]
        {
            self.values[index] = value;
            self.wait(placement, more);
        }
    }

    /// It goes against the moves, so each costs what the way back does. Without blanks among the members, a tile may
    /// step to any vertex that no other has.
    #[inline]
    fn expand(&mut self, parent: Indexed) {
        if self.metric == Some(Metric::MultiTile) {
            return self.expand_by_lines(parent);
        }
        if self.members == self.tiles {
            for tile in 0..self.tiles {
                for way in self.graph.ways(parent.placement[tile]) {
                    if member_at(&parent.placement, way.vertex).is_none() {
                        self.reach(self.moved(parent, tile, way.vertex), self.factors[tile] * way.out);
                    }
                }
            }
        }
        for blank in self.tiles..self.members {
            let to = parent.placement[blank];
            for way in self.graph.ways(to) {
                if let Some(child) = self.slid(parent, way.vertex, to) {
                    let factor = match member_at(&parent.placement, way.vertex) {
                        Some(tile) => self.factors[tile],
                        None => self.other_factor,
                    };
                    self.reach(child, factor * way.back);
                }
            }
        }
    }

    fn expand_by_lines(&mut self, parent: Indexed) {
        for blank in self.tiles..self.members {
            for (direction, mut from) in self.graph.next(parent.placement[blank]).into_iter().enumerate() {
                let mut child = parent;
                let mut to = parent.placement[blank];
                while from != NONE
                    && let Some(next) = self.slid(child, from, to)
                {
                    self.reach(next, 1);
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
    fn flood(&mut self, Indexed { mut placement, index }: Indexed, value: V) {
        if self.values[index] != V::DEAD {
            return;
        }
        let blank = std::mem::replace(&mut placement[self.tiles], NONE);
        let row = index - usize::from(blank);
        self.values[index] = value;
        self.region.push(blank);
        while let Some(to) = self.region.pop() {
            for &Way { vertex: from, back, .. } in self.graph.ways(to) {
                let index = row + usize::from(from);
                if self.values[index] != V::DEAD {
                    continue;
                }
                if let Some(tile) = member_at(&placement, from) {
                    let mut blank_moved = Indexed { placement, index };
                    blank_moved.placement[self.tiles] = from;
                    let child = self.moved(blank_moved, tile, to);
                    let more = self.factors[tile] * back;
                    if self.values[child.index] == V::DEAD && self.value(more).is_some() {
                        self.wait(child.placement, more);
                    }
                } else {
                    self.values[index] = value;
                    self.region.push(from);
                }
            }
        }
    }
}

/// Adds every placement that meets the goal, with these classes after those that `placement` has.
fn add_goals(classes: &[Members], free: &[Vertex], placement: Placement, goals: &mut Vec<Placement>) {
    let Some((class, later)) = classes.split_first() else {
        goals.push(placement);
        return;
    };
    let free: Vec<Vertex> = free.iter().copied().filter(|vertex| !placement.contains(vertex)).collect();
    let first = placement.iter().take_while(|&&vertex| vertex != NONE).count();
    // The members that have no home may end in any free cells.
    let spare = class.count - class.homes.len();
    let _ = for_each_choice::<()>(&free, spare, &mut class.homes.clone(), &mut |members| {
        let mut next = placement;
        next[first..][..members.len()].copy_from_slice(members);
        next[first..][..members.len()].sort_unstable();
        add_goals(later, &free, next, goals);
        ControlFlow::Continue(())
    });
}
