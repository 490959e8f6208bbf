//! Finding a board's node: by its Cantor rank where an array can have a place for each, else by hashing.

use std::cell::Cell;

use super::state::{MAX_RANKED_CELLS, State};
use super::tree::Id;
use crate::sys::{Buffer, prefetch};

/// A place holds `base` plus a node's id. Whatever is below `base` counts as empty.
#[derive(Default)]
pub(super) struct Index {
    cells: usize,
    base: u32,
    entries: usize,
    by_rank: Vec<u32>,
    /// Pairs of a place and its board's hash, in the order of their hashes but for collisions. At most half are full.
    by_hash: Option<Buffer>,
    capacity: usize,
}

thread_local! {
    /// The last search's array and a new `base` for it: clearing it would take longer than most searches.
    static SPARE: Cell<(Vec<u32>, u32)> = const { Cell::new((Vec::new(), 0)) };
}

fn pairs(buffer: Option<&Buffer>) -> &[[u32; 2]] {
    buffer.map_or(&[], |buffer| bytemuck::cast_slice(buffer))
}

fn pairs_mut(buffer: &mut Option<Buffer>) -> &mut [[u32; 2]] {
    buffer.as_mut().map_or(&mut [], |buffer| bytemuck::cast_slice_mut(buffer))
}

/// Where a board is listed, or would be.
#[derive(Clone, Copy)]
pub(super) struct Place {
    at: usize,
    hash: u32,
    pub(super) id: Option<Id>,
}

impl Index {
    pub(super) fn new(cells: usize) -> Self {
        let mut index = Self::default();
        (index.cells, index.base) = (cells, 1);
        if cells <= MAX_RANKED_CELLS {
            let (ranks, (spare, base)) = ((1..=cells).product(), SPARE.take());
            (index.by_rank, index.base) =
                if spare.len() >= ranks && base < 1 << 30 { (spare, base) } else { (vec![0; ranks], 1) };
        } else {
            index.grow();
        }
        index
    }

    fn first_place(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.capacity as u64) >> 32) as usize
    }

    /// Starts fetching a board's place, which in a large table is seldom in cache.
    #[inline]
    pub(super) fn anticipate(&self, state: &impl State) {
        prefetch(pairs(self.by_hash.as_ref()).as_ptr().wrapping_add(self.first_place(state.scatter())));
    }

    /// `is_board` says whether a node holds this board.
    #[inline]
    pub(super) fn find(&self, state: &impl State, is_board: impl Fn(Id) -> bool) -> Place {
        if let Some(rank) = state.rank(self.cells) {
            return Place { at: rank, hash: 0, id: self.by_rank[rank].checked_sub(self.base) };
        }
        let (pairs, hash) = (pairs(self.by_hash.as_ref()), state.scatter());
        let mut at = self.first_place(hash);
        loop {
            let id = pairs[at][0].checked_sub(self.base);
            if id.is_none_or(|id| pairs[at][1] == hash && is_board(id)) {
                return Place { at, hash, id };
            }
            at = (at + 1) & (self.capacity - 1);
        }
    }

    /// Lists a node at a place that `find` has just given. Ids count up from 0.
    #[inline]
    pub(super) fn set(&mut self, place: Place, id: Id) {
        self.entries = id as usize + 1;
        if self.by_hash.is_none() {
            self.by_rank[place.at] = self.base + id;
            return;
        }
        pairs_mut(&mut self.by_hash)[place.at] = [self.base + id, place.hash];
        if 2 * self.entries > self.capacity {
            self.grow();
        }
    }

    fn grow(&mut self) {
        self.capacity = (2 * self.capacity).max(1 << 10);
        let old = self.by_hash.replace(Buffer::zeroed(8 * self.capacity).expect("the memory limit leaves room"));
        for &pair in pairs(old.as_ref()).iter().filter(|pair| pair[0] != 0) {
            let (mut at, pairs) = (self.first_place(pair[1]), pairs_mut(&mut self.by_hash));
            while pairs[at][0] != 0 {
                at = (at + 1) & (self.capacity - 1);
            }
            pairs[at] = pair;
        }
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        if !self.by_rank.is_empty() {
            SPARE.set((std::mem::take(&mut self.by_rank), self.base + self.entries as u32));
        }
    }
}
