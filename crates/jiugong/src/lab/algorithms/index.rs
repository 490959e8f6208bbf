//! Finding a board's node, by a key: its Cantor rank on small boards, which is a perfect hash, else an ordinary hash.
//!
//! Keys go into a hash table that grows with the search, so that a short search stays in the cache. Once a
//! search on ranks outgrows the cache anyway, each rank gets a place of its own in an array.

use super::state::{MAX_RANKED_CELLS, State};
use crate::sys::{Buffer, prefetch};

const FIRST_CAPACITY: usize = 1 << 12;
/// The most pairs that are not worth pages of their own.
const SMALL_CAPACITY: usize = 1 << 16;

/// A node's place in its tree. The root is 0.
pub(super) type Id = u32;

/// A node's id plus one, or 0 if there is none, and its board's key.
type Pair = [u32; 2];

pub(super) struct Index {
    cells: usize,
    table: Table,
}

/// The pairs are at most half full.
enum Table {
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

impl Table {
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
    pub(super) fn new(cells: usize) -> Self {
        Self { cells, table: Table::Small(vec![[0; 2]; FIRST_CAPACITY]) }
    }

    /// Hashes keep their order, so that growing is one pass, and those that differ in their last two bits share a line.
    #[inline]
    fn first_place(&self, key: u32) -> usize {
        let mixed = if self.cells <= MAX_RANKED_CELLS { key.wrapping_mul(0x9E37_79B9) } else { key };
        ((u64::from(mixed) * self.table.pairs().len() as u64) >> 32) as usize ^ (key as usize % 4)
    }

    /// Starts fetching a board's place, which in a large table is seldom in cache.
    #[inline]
    pub(super) fn anticipate(&self, state: &impl State) {
        prefetch(self.table.pairs().as_ptr().wrapping_add(self.first_place(state.scatter())));
    }

    /// `is_board` says whether a node holds this board.
    #[inline]
    pub(super) fn find(&self, state: &impl State, is_board: impl Fn(Id) -> bool) -> Place {
        let rank = state.rank(self.cells);
        self.find_key(rank.map_or_else(|| state.scatter(), |rank| rank as u32), |id| rank.is_some() || is_board(id))
    }

    #[inline]
    fn find_key(&self, key: u32, is_board: impl Fn(Id) -> bool) -> Place {
        if let Table::ByRank(ids) = &self.table {
            return Place { at: key as usize, key, id: ids[key as usize].checked_sub(1) };
        }
        let (pairs, mut at) = (self.table.pairs(), self.first_place(key));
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
        self.table.put(place.at, [id + 1, place.key]);
        if 2 * (id as usize + 1) == self.table.pairs().len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let full = self.table.pairs().len();
        let capacity = if full < SMALL_CAPACITY { 4 * full } else { 2 * full };
        let larger = match capacity {
            ..=SMALL_CAPACITY => Table::Small(vec![[0; 2]; capacity]),
            _ if self.cells <= MAX_RANKED_CELLS => Table::ByRank(vec![0; (1..=self.cells).product()]),
            _ => Table::Large(Buffer::zeroed(size_of::<Pair>() * capacity).expect("the memory limit leaves room")),
        };
        for &pair in std::mem::replace(&mut self.table, larger).pairs().iter().filter(|pair| pair[0] != 0) {
            self.table.put(self.find_key(pair[1], |_| false).at, pair);
        }
    }
}
