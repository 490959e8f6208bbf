//! The nodes of a search, by their hashes. It is a table of its own so that its reads can be fetched ahead.

use crate::sys::prefetch;

pub(super) struct Seen {
    /// A hash in the high half and a node plus one in the low, or 0. The length is a power of two.
    slots: Vec<u64>,
}

impl Seen {
    pub(super) fn new() -> Self {
        Self { slots: vec![0; 256] }
    }

    /// What it takes while it grows to hold so many nodes.
    pub(super) fn bytes_for(nodes: usize) -> u64 {
        12 * (2 * nodes as u64).next_power_of_two()
    }

    pub(super) fn make_room(&mut self, nodes: usize) {
        if 2 * nodes > self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![0; (2 * nodes).next_power_of_two()]);
            for slot in old.into_iter().filter(|&slot| slot != 0) {
                self.insert((slot >> 32) as u32, slot as u32 - 1, |_| false);
            }
        }
    }

    fn first_slot(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(&raw const self.slots[self.first_slot(hash)]);
    }

    /// Adds the node, unless `is_same` holds for one with its hash. Says whether it did.
    #[inline]
    pub(super) fn insert(&mut self, hash: u32, node: u32, mut is_same: impl FnMut(u32) -> bool) -> bool {
        let mut index = self.first_slot(hash);
        while self.slots[index] != 0 {
            if (self.slots[index] >> 32) as u32 == hash && is_same(self.slots[index] as u32 - 1) {
                return false;
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
        self.slots[index] = u64::from(hash) << 32 | u64::from(node + 1);
        true
    }
}
