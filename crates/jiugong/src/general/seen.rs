//! The nodes of a search, by their hashes. It is a table of its own so that its reads can be fetched ahead.

use crate::sys::prefetch;

const FIRST_ENTRIES: usize = 256;
const EMPTY: u64 = 0;

/// Open addressing with linear probing, never more than half full.
pub(super) struct Seen {
    /// A hash in the high half and a node plus one in the low, or `EMPTY`. The length is a power of two.
    entries: Vec<u64>,
}

fn hash_in(entry: u64) -> u32 {
    (entry >> 32) as u32
}

fn node_in(entry: u64) -> u32 {
    entry as u32 - 1
}

impl Seen {
    pub(super) fn new() -> Self {
        Self { entries: vec![EMPTY; FIRST_ENTRIES] }
    }

    /// What it takes while it grows to hold so many nodes: the new entries, and half as many old ones.
    pub(super) fn bytes_for(nodes: usize) -> u64 {
        let new = size_of::<u64>() as u64 * (2 * nodes as u64).next_power_of_two();
        new + new / 2
    }

    pub(super) fn make_room(&mut self, nodes: usize) {
        if 2 * nodes > self.entries.len() {
            let old = std::mem::replace(&mut self.entries, vec![EMPTY; (2 * nodes).next_power_of_two()]);
            for entry in old.into_iter().filter(|&entry| entry != EMPTY) {
                self.insert(hash_in(entry), node_in(entry), |_| false);
            }
        }
    }

    fn first_index(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.entries.len() as u64) >> 32) as usize
    }

    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(&raw const self.entries[self.first_index(hash)]);
    }

    /// Adds the node, unless `is_same` holds for one with its hash. Says whether it did.
    #[inline]
    pub(super) fn insert(&mut self, hash: u32, node: u32, mut is_same: impl FnMut(u32) -> bool) -> bool {
        let mut index = self.first_index(hash);
        while self.entries[index] != EMPTY {
            if hash_in(self.entries[index]) == hash && is_same(node_in(self.entries[index])) {
                return false;
            }
            index = (index + 1) & (self.entries.len() - 1);
        }
        self.entries[index] = u64::from(hash) << 32 | u64::from(node + 1);
        true
    }
}
