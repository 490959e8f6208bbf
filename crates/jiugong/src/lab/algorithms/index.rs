//! Finding a board's node, by a key: its Cantor rank on small boards, which is a perfect hash, else an ordinary hash.
//!
//! Keys go into a hash table that grows with the search, so that a short search stays in the cache. Once a
//! search on ranks outgrows the cache anyway, each rank gets a place of its own in an array.

use super::state::{MAX_RANKED_CELLS, State};
use crate::sys::{Buffer, prefetch};

/// Enough for a short search, and quick to clear.
const FIRST_CAPACITY: usize = 1 << 12;
/// A larger table is worth memory pages of its own.
const SMALL_CAPACITY: usize = 1 << 16;

/// 2^32 divided by the golden ratio. Multiplying by it spreads neighbouring ranks over the table.
const GOLDEN_RATIO: u32 = 0x9E37_79B9;

/// A node's place in its tree. The root is 0.
pub(super) type Id = u32;

/// A node's id plus one, or 0 if there is none, and its board's key.
type Pair = [u32; 2];

pub(super) struct Index {
    /// The board's, if its states have ranks, and otherwise `usize::MAX`.
    cells: usize,
    slots: Slots,
}

/// A hash table of pairs, which is at most half full, or an array of ids plus one.
enum Slots {
    Small(Vec<Pair>),
    Large(Buffer),
    ByRank(Vec<u32>),
}

/// Where a board is listed, or would be.
#[derive(Clone, Copy)]
pub(super) struct Place {
    at: usize,
    key: u32,
    pub(super) id: Option<Id>,
}

impl Slots {
    #[inline]
    fn pairs(&self) -> &[Pair] {
        match self {
            Self::Small(pairs) => pairs,
            Self::Large(buffer) => bytemuck::cast_slice(buffer),
            Self::ByRank(_) => &[],
        }
    }

    #[inline]
    fn put(&mut self, at: usize, pair: Pair) {
        match self {
            Self::Small(pairs) => pairs[at] = pair,
            Self::Large(buffer) => bytemuck::cast_slice_mut(buffer)[at] = pair,
            Self::ByRank(ids) => ids[at] = pair[0],
        }
    }
}

impl Index {
    /// `distinct_cells` is the number of cells, unless two hold the same.
    pub(super) fn new(distinct_cells: Option<usize>) -> Self {
        Self { cells: distinct_cells.unwrap_or(usize::MAX), slots: Slots::Small(vec![[0; 2]; FIRST_CAPACITY]) }
    }

    /// Hashes keep their order, so that growing is one pass, and those that differ in their last two bits share a line.
    #[inline]
    fn first_place(&self, key: u32) -> usize {
        let mixed = if self.cells <= MAX_RANKED_CELLS { key.wrapping_mul(GOLDEN_RATIO) } else { key };
        ((u64::from(mixed) * self.slots.pairs().len() as u64) >> 32) as usize ^ (key as usize % 4)
    }

    /// Starts fetching a board's place, which in a large table is seldom in cache.
    #[inline]
    pub(super) fn anticipate(&self, state: &impl State) {
        prefetch(self.slots.pairs().as_ptr().wrapping_add(self.first_place(state.hash_key())));
    }

    /// `is_board` says whether a node holds this board.
    #[inline]
    pub(super) fn find(&self, state: &impl State, is_board: impl Fn(Id) -> bool) -> Place {
        let rank = state.rank(self.cells);
        let key = match rank {
            Some(rank) => rank as u32,
            None => state.hash_key(),
        };
        // No two boards share a rank, so only a hash needs checking.
        self.find_key(key, |id| rank.is_some() || is_board(id))
    }

    #[inline]
    fn find_key(&self, key: u32, is_board: impl Fn(Id) -> bool) -> Place {
        if let Slots::ByRank(ids) = &self.slots {
            return Place { at: key as usize, key, id: ids[key as usize].checked_sub(1) };
        }
        let pairs = self.slots.pairs();
        let mut at = self.first_place(key);
        loop {
            let id = pairs[at][0].checked_sub(1);
            if id.is_none_or(|id| pairs[at][1] == key && is_board(id)) {
                return Place { at, key, id };
            }
            at = (at + 1) & (pairs.len() - 1);
        }
    }

    /// Lists a node at a place that `find` has just given. Ids count up from 0.
    #[inline]
    pub(super) fn set(&mut self, place: Place, id: Id) {
        self.slots.put(place.at, [id + 1, place.key]);
        if 2 * (id as usize + 1) == self.slots.pairs().len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let full = self.slots.pairs().len();
        let capacity = if full < SMALL_CAPACITY { 4 * full } else { 2 * full };
        let larger = match capacity {
            ..=SMALL_CAPACITY => Slots::Small(vec![[0; 2]; capacity]),
            _ if self.cells <= MAX_RANKED_CELLS => Slots::ByRank(vec![0; (1..=self.cells).product()]),
            _ => Slots::Large(Buffer::zeroed(size_of::<Pair>() * capacity).expect("the memory limit leaves room")),
        };
        let old = std::mem::replace(&mut self.slots, larger);
        for &[id_plus_one, key] in old.pairs() {
            if id_plus_one != 0 {
                let free = self.find_key(key, |_| false);
                self.slots.put(free.at, [id_plus_one, key]);
            }
        }
    }
}
