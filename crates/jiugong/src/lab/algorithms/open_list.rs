//! The open list of the best-first searches: lowest f first, then the lowest key of the tie rule, then newest.
//!
//! With whole numbers, only a few pairs of f and h are in use at a time. So nodes that share a pair go on one stack, and
//! it is the stacks that are kept in a heap, not the nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::index::Id;
use super::weight::order;

/// The bit of a node's link that says that it has been withdrawn.
const WITHDRAWN: u32 = 1 << 31;
/// What lies under the last node of a stack.
const BOTTOM: Id = WITHDRAWN - 1;
/// The stacks that can be pushed to have so many bits of a hash to tell them apart.
const RECENT_BITS: u32 = 8;
/// 2^64 divided by the golden ratio. Multiplying by it spreads the keys.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
/// Room for a short search.
const FIRST_STACKS: usize = 64;
const FIRST_NODES: usize = 2048;

/// The [`order`] of an f, and a key of the tie rule.
type Key = (u64, u64);

/// The best is the greatest. Of two that have one key, only the newer is pushed to, so it has the newer nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stack {
    key: Reverse<Key>,
    /// Its first node.
    base: Id,
}

#[derive(Clone, Copy)]
struct Links {
    /// The node under this one in its stack, with a bit for whether this one has been withdrawn.
    under: Id,
    /// If this is the base of a stack that has nodes: its top. Otherwise `BOTTOM`.
    top: Id,
}

pub(super) struct OpenList {
    stacks: BinaryHeap<Stack>,
    /// By a hash of the key: the latest stack that was begun.
    recent: [Option<Stack>; 1 << RECENT_BITS],
    /// By node.
    links: Vec<Links>,
}

impl Default for OpenList {
    fn default() -> Self {
        Self {
            stacks: BinaryHeap::with_capacity(FIRST_STACKS),
            recent: [None; 1 << RECENT_BITS],
            links: Vec::with_capacity(FIRST_NODES),
        }
    }
}

impl OpenList {
    /// Ids count up from 0, and each is pushed once.
    #[inline]
    pub(super) fn push(&mut self, f: f64, tie: u64, id: Id) {
        debug_assert_eq!(id as usize, self.links.len());
        let key = (order(f), tie);
        let hash = (key.0.wrapping_mul(GOLDEN_RATIO) ^ key.1).wrapping_mul(GOLDEN_RATIO);
        let recent = &mut self.recent[(hash >> (u64::BITS - RECENT_BITS)) as usize];
        if let Some(stack) = *recent
            && stack.key.0 == key
            && self.links[stack.base as usize].top != BOTTOM
        {
            let under = std::mem::replace(&mut self.links[stack.base as usize].top, id);
            self.links.push(Links { under, top: BOTTOM });
        } else {
            self.stacks.push(*recent.insert(Stack { key: Reverse(key), base: id }));
            self.links.push(Links { under: BOTTOM, top: id });
        }
    }

    /// Has `pop` pass over a node, if it is still waiting.
    pub(super) fn withdraw(&mut self, id: Id) {
        self.links[id as usize].under |= WITHDRAWN;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Id> {
        loop {
            let base = self.stacks.peek()?.base as usize;
            let id = self.links[base].top;
            let under = self.links[id as usize].under;
            self.links[base].top = under & !WITHDRAWN;
            if under & !WITHDRAWN == BOTTOM {
                self.stacks.pop();
            }
            if under & WITHDRAWN == 0 {
                return Some(id);
            }
        }
    }

    /// With fractions, or the oldest first, there may be one for each node.
    pub(super) fn stacks(&self) -> usize {
        self.stacks.len()
    }

    /// The two nodes that are likely to come next, unless better ones are pushed.
    #[inline]
    pub(super) fn upcoming(&self) -> Option<[Id; 2]> {
        let top = self.links[self.stacks.peek()?.base as usize].top;
        Some([top, self.links[top as usize].under & !WITHDRAWN])
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn nodes_come_in_the_order_of_a_plain_heap() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for values in [3, 40, 5000] {
            let mut open = OpenList::default();
            let mut plain = BinaryHeap::new();
            for id in 0..20_000 {
                let f: u32 = random.random_range(0..values);
                let h: u32 = random.random_range(0..20);
                open.push(f64::from(f) / 7.0, h.into(), id);
                plain.push((Reverse((f, h)), id));
                if random.random_bool(0.4) {
                    assert_eq!(open.pop(), plain.pop().map(|(_, id)| id));
                }
            }
        }
    }
}
