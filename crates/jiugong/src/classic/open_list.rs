//! The open list of the best-first searches: lowest f first, then lowest h, then newest.
//!
//! Only a few pairs of f and h are in use at a time, so each has a stack of its own, and it is the stacks
//! that are kept in order, not the nodes.

use super::tree::Id;

const WITHDRAWN: u32 = 1 << 31;
const BOTTOM: Id = WITHDRAWN - 1;

#[derive(Default)]
pub(super) struct OpenList {
    /// Each stack's f and h, and its top node. The best stack is last.
    stacks: Vec<(u128, Id)>,
    /// By node: the one under it in its stack, with a bit for whether it has been withdrawn.
    under: Vec<Id>,
}

impl OpenList {
    /// Ids count up from 0, and each is pushed once.
    #[inline]
    pub(super) fn push(&mut self, f: u64, h: u32, id: Id) {
        debug_assert_eq!(id as usize, self.under.len());
        let key = u128::from(f) << 64 | u128::from(h);
        let place = self.stacks.partition_point(|&(other, _)| other > key);
        if self.stacks.get(place).is_none_or(|&(other, _)| other != key) {
            self.stacks.insert(place, (key, BOTTOM));
        }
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
