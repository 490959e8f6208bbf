//! A pattern database for a few classes and the blanks, built on the spot.

use std::ops::ControlFlow;

use super::graph::{NONE, Vertex, for_each_choice};
use super::patterns::{Pattern, choices};
use super::space::{Edge, Shifted, Space};
use crate::limits::{Budget, Limit};
use crate::puzzle::Metric;

/// The value of a placement that cannot reach the goal.
pub(super) const DEAD: u8 = u8::MAX;
const STATES_PER_CHECK: usize = 1 << 12;

pub(super) struct Table {
    pub(super) pattern: Pattern,
    /// The pattern's members, by their slots in a whole state.
    slots: Vec<usize>,
    /// What each member adds to the index, at each vertex. Within a class, that makes the rank of a combination.
    weights: Vec<u32>,
    vertices: usize,
    values: Vec<u8>,
}

impl Table {
    pub(super) fn build(whole: &Space, pattern: Pattern, budget: Budget) -> Result<Self, Limit> {
        let floods = pattern.floods(whole);
        Self::build_by(whole, pattern, floods, budget)
    }

    fn build_by(whole: &Space, pattern: Pattern, floods: bool, budget: Budget) -> Result<Self, Limit> {
        let (space, vertices) = (whole.keeping(&pattern.classes), whole.graph.len());
        let classes = pattern.classes.iter().map(|&class| &whole.classes[class]).chain([whole.blanks()]);
        let slots = classes.flat_map(|class| class.slots.clone()).collect();
        let (mut weights, mut stride) = (vec![0; space.slots() * vertices], 1);
        for class in space.classes.iter().rev() {
            for (nth, slot) in (1..).zip(class.slots.clone()) {
                let row = weights[slot * vertices..][..vertices].iter_mut().enumerate();
                row.for_each(|(vertex, weight)| *weight = choices(vertex, nth).saturating_mul(stride) as u32);
            }
            stride *= choices(vertices, class.slots.len());
        }
        let mut table = Self { pattern, slots, weights, vertices, values: vec![DEAD; stride as usize] };
        let (mut layer, mut state) = (Vec::new(), vec![0; space.slots()]);
        add_goals(&space, &mut Vec::new(), 0, &mut layer);
        if !floods {
            for goal in layer.chunks(space.slots()) {
                let index = table.index(goal);
                table.values[index] = 0;
            }
        }
        let mut scratch = Scratch { child: state.clone(), slot_at: vec![NONE; vertices], region: Vec::new() };
        for depth in 0..DEAD - 1 {
            let mut next = Vec::new();
            for count in 0.. {
                let Some(rest) = layer.len().checked_sub(state.len()) else { break };
                state.copy_from_slice(&layer[rest..]);
                layer.truncate(rest);
                if count % STATES_PER_CHECK == 0 {
                    budget.check()?;
                }
                if floods {
                    table.flood(&space, &state, depth, &mut scratch, &mut next);
                } else {
                    table.expand(&space, &state, depth, &mut scratch.child, [&mut layer, &mut next]);
                }
            }
            layer = next;
        }
        if !layer.is_empty() {
            table.values.iter_mut().for_each(|value| *value = (*value).min(DEAD - 1));
        }
        Ok(table)
    }

    /// Children go to this layer or the next, by what their move costs.
    fn expand(
        &mut self,
        space: &Space,
        state: &[Vertex],
        depth: u8,
        child: &mut [Vertex],
        [layer, next]: [&mut Vec<Vertex>; 2],
    ) {
        if self.values[self.index(state)] == depth {
            space.for_each_child(state, Edge::default(), child, |child, _, shifted, _| {
                let cost = u8::from(self.pattern.partition.is_none() || shifted != Shifted::None);
                let index = self.index(child);
                if self.values[index] > depth + cost {
                    self.values[index] = depth + cost;
                    if cost == 0 { &mut *layer } else { &mut *next }.extend_from_slice(child);
                }
            });
        }
    }

    /// Where a lone blank passes other tiles at no cost, its whole region gets the value at once. Those entries are
    /// side by side, since the blank's weight is its vertex.
    fn flood(&mut self, space: &Space, state: &[Vertex], depth: u8, scratch: &mut Scratch, next: &mut Vec<Vertex>) {
        let (Scratch { child, slot_at, region }, index, last) = (scratch, self.index(state), state.len() - 1);
        if self.values[index] != DEAD {
            return;
        }
        let row = index - usize::from(state[last]);
        (0..).zip(&state[..last]).for_each(|(slot, &vertex)| slot_at[usize::from(vertex)] = slot);
        self.values[index] = depth;
        region.push(state[last]);
        while let Some(to) = region.pop() {
            for from in space.graph.neighbours(to) {
                let (slot, value) = (slot_at[usize::from(from)], &mut self.values[row + usize::from(from)]);
                if slot != NONE {
                    child.copy_from_slice(state);
                    space.put(child, slot.into(), to);
                    child[last] = from;
                    if self.values[self.index(child)] == DEAD {
                        next.extend_from_slice(child);
                    }
                } else if *value == DEAD {
                    *value = depth;
                    region.push(from);
                }
            }
        }
        state[..last].iter().for_each(|&vertex| slot_at[usize::from(vertex)] = NONE);
    }

    /// Of a state that has only the pattern's members.
    #[inline]
    fn index(&self, members: &[Vertex]) -> usize {
        let weights =
            members.iter().enumerate().map(|(nth, &vertex)| self.weights[nth * self.vertices + usize::from(vertex)]);
        weights.sum::<u32>() as usize
    }

    /// Of a whole state.
    #[inline]
    pub(super) fn value(&self, state: &[Vertex]) -> u8 {
        let weight = |(nth, &slot): (usize, &usize)| self.weights[nth * self.vertices + usize::from(state[slot])];
        self.values[self.slots.iter().enumerate().map(weight).sum::<u32>() as usize]
    }

    pub(super) fn bytes(&self) -> u64 {
        self.values.len() as u64
    }
}

struct Scratch {
    child: Vec<Vertex>,
    slot_at: Vec<u16>,
    region: Vec<Vertex>,
}

impl Pattern {
    fn floods(&self, space: &Space) -> bool {
        self.partition.is_some() && space.blanks().slots.len() == 1 && space.metric == Metric::SingleTile
    }

    /// About how long its table takes to build.
    pub(super) fn nanoseconds(&self, space: &Space) -> u64 {
        self.entries(space).saturating_mul(if self.floods(space) { 8 } else { 20 * space.blanks().slots.len() as u64 })
    }
}

/// Adds every goal state that begins with `state`, which has the classes before this one.
fn add_goals(space: &Space, state: &mut Vec<Vertex>, class: usize, goals: &mut Vec<Vertex>) {
    let Some(own) = space.classes.get(class) else { return goals.extend_from_slice(state) };
    let free: Vec<Vertex> = space.free.iter().copied().filter(|vertex| !state.contains(vertex)).collect();
    let _ = for_each_choice::<()>(&free, own.slots.len() - own.homes.len(), &mut own.homes.clone(), &mut |members| {
        state.extend(members);
        state[own.slots.clone()].sort_unstable();
        add_goals(space, state, class + 1, goals);
        state.truncate(own.slots.start);
        ControlFlow::Continue(())
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::puzzle::Problem;

    #[test]
    fn flooding_gives_the_values_of_single_moves() {
        let limits = Limits::default();
        for goal in ["1 2 3 4/5 = 7 8/9 10 11 0", "1 1 2 ?/? = ? ?/= 3 ? ?", "1 2 = 3/4 5 6 7/= 8 = 0"] {
            let start = goal.replacen('?', "0", 1).replacen('?', "1", 1).replace('?', "9");
            let problem = Problem::new(start.parse().unwrap(), &goal.parse().unwrap()).unwrap();
            let space = Space::new(&problem, Metric::SingleTile).0;
            let pattern = Pattern { classes: vec![0, 1, 2], partition: Some(0) };
            let [flooded, plain] = [true, false]
                .map(|floods| Table::build_by(&space, pattern.clone(), floods, limits.budget(None)).unwrap());
            assert!(flooded.values == plain.values && plain.values.contains(&5), "{goal}");
        }
    }
}
