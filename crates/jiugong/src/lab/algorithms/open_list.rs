//! The open list of the best-first searches: lowest f first, then lowest h, then newest.
//!
//! Only a few pairs of f and h are in use at a time, so each has a stack of its own, and it is the stacks
//! that are kept in order, not the nodes.

use super::index::Id;

/// The bit of a node's link that says that it has been withdrawn.
const WITHDRAWN: u32 = 1 << 31;
/// What lies under the last node of a stack.
const BOTTOM: Id = WITHDRAWN - 1;
/// More than the stacks that are usually in use, so that few share a guess.
const GUESSES: usize = 256;
/// 2^32 divided by the golden ratio. Multiplying by it spreads the values of f over the guesses.
const GOLDEN_RATIO: u64 = 0x9E37_79B9;
/// Room for a short search.
const FIRST_STACKS: usize = 64;
const FIRST_NODES: usize = 2048;

/// The nodes that have one f and one h.
struct Stack {
    /// The f above the h, so that keys compare as the nodes do.
    key: u128,
    top: Id,
}

pub(super) struct OpenList {
    /// By a hash of f and h: where stacks were when they were last pushed to.
    guesses: [u32; GUESSES],
    /// The best is last.
    stacks: Vec<Stack>,
    /// By node: the one under it in its stack, with a bit for whether it has been withdrawn.
    under: Vec<Id>,
}

impl Default for OpenList {
    fn default() -> Self {
        Self { guesses: [0; GUESSES], stacks: Vec::with_capacity(FIRST_STACKS), under: Vec::with_capacity(FIRST_NODES) }
    }
}

impl OpenList {
    /// Ids count up from 0, and each is pushed once.
    #[inline]
    pub(super) fn push(&mut self, f: u64, h: u32, id: Id) {
        debug_assert_eq!(id as usize, self.under.len());
        let key = u128::from(f) << 64 | u128::from(h);
        let guess = &mut self.guesses[(f.wrapping_mul(GOLDEN_RATIO) >> 24).wrapping_add(h.into()) as usize % GUESSES];
        let is_at = |place: usize| self.stacks.get(place).is_some_and(|stack| stack.key == key);
        if !is_at(*guess as usize) {
            // A new stack is most often the best.
            let place = match self.stacks.iter().rposition(|stack| stack.key >= key) {
                Some(same) if is_at(same) => same,
                Some(worse) => worse + 1,
                None => 0,
            };
            if !is_at(place) {
                self.stacks.insert(place, Stack { key, top: BOTTOM });
            }
            *guess = place as u32;
        }
        let place = *guess as usize;
        self.under.push(std::mem::replace(&mut self.stacks[place].top, id));
    }

    /// Has `pop` pass over a node, if it is still waiting.
    pub(super) fn withdraw(&mut self, id: Id) {
        self.under[id as usize] |= WITHDRAWN;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Id> {
        loop {
            let top = &mut self.stacks.last_mut()?.top;
            let id = *top;
            let under = self.under[id as usize];
            *top = under & !WITHDRAWN;
            if *top == BOTTOM {
                self.stacks.pop();
            }
            if under & WITHDRAWN == 0 {
                return Some(id);
            }
        }
    }

    /// The two nodes that are likely to come next, unless better ones are pushed.
    #[inline]
    pub(super) fn upcoming(&self) -> Option<[Id; 2]> {
        let top = self.stacks.last()?.top;
        Some([top, self.under[top as usize] & !WITHDRAWN])
    }
}
