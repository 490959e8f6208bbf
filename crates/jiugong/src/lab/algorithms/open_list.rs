//! The open list of the best-first searches: lowest f first, then lowest h, then newest.
//!
//! Only a few pairs of f and h are in use at a time, so each has a stack of its own, and it is the stacks
//! that are kept in order, not the nodes.

use super::index::Id;

const WITHDRAWN: u32 = 1 << 31;
const BOTTOM: Id = WITHDRAWN - 1;

const GUESSES: usize = 256;

pub(super) struct OpenList {
    /// Where some stacks were when they were last pushed to.
    guesses: [u32; GUESSES],
    /// Each stack's f and h, and its top node. The best stack is last.
    stacks: Vec<(u128, Id)>,
    /// By node: the one under it in its stack, with a bit for whether it has been withdrawn.
    under: Vec<Id>,
}

impl Default for OpenList {
    fn default() -> Self {
        Self { guesses: [0; GUESSES], stacks: Vec::with_capacity(64), under: Vec::with_capacity(2048) }
    }
}

impl OpenList {
    /// Ids count up from 0, and each is pushed once.
    #[inline]
    pub(super) fn push(&mut self, f: u64, h: u32, id: Id) {
        debug_assert_eq!(id as usize, self.under.len());
        let key = u128::from(f) << 64 | u128::from(h);
        let guess = &mut self.guesses[(f.wrapping_mul(0x9E37_79B9) >> 24).wrapping_add(h.into()) as usize % GUESSES];
        let is_at = |place: usize| self.stacks.get(place).is_some_and(|&(other, _)| other == key);
        if !is_at(*guess as usize) {
            // A new stack is most often the best.
            let worse = self.stacks.iter().rposition(|&(other, _)| other >= key);
            let place = worse.map_or(0, |worse| worse + usize::from(!is_at(worse)));
            if !is_at(place) {
                self.stacks.insert(place, (key, BOTTOM));
            }
            *guess = place as u32;
        }
        let place = *guess as usize;
        self.under.push(std::mem::replace(&mut self.stacks[place].1, id));
    }

    /// Has `pop` pass over a node, if it is still waiting.
    pub(super) fn withdraw(&mut self, id: Id) {
        self.under[id as usize] |= WITHDRAWN;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Id> {
        loop {
            let top = &mut self.stacks.last_mut()?.1;
            let (id, under) = (*top, self.under[*top as usize]);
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
        self.stacks.last().map(|&(_, top)| [top, self.under[top as usize] & !WITHDRAWN])
    }
}
