//! A transposition table, for the duplicates that are too long for the automaton.
//!
//! It holds the best path that is known to some boards: the shortest, and the alphabetically first of those. A node
//! with a worse path is pruned. The first shortest solution never is, so the table holds for every bound and unit.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use try_lock::TryLock;

use crate::pdb::MAX_CELLS;
use crate::sys::prefetch;

/// The moves that a path has room for, so that a bucket fits in a cache line.
pub(super) const PATH_MOVES: usize = 92;

/// Packed as in [`super::tree::Node::packed_path`].
pub(super) type PackedPath = [u8; PATH_MOVES / 4 + 1];

/// The home of each cell's tile, and `u8::MAX` for the blank.
pub(super) type BoardKey = [u8; MAX_CELLS];

#[derive(Default)]
struct BestPath {
    board: BoardKey,
    depth: u8,
    path: PackedPath,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket(TryLock<BestPath>);

// A bucket must own no memory but its cache line, or the table outgrows its budget. A `Mutex` does, on macOS.
const _: () = assert!(size_of::<Bucket>() == 64 && !std::mem::needs_drop::<Bucket>());

pub(super) struct Transpositions(Vec<Bucket>);

impl Transpositions {
    /// With 0 bytes it prunes nothing. `None` if there is no memory.
    pub(super) fn new(bytes: u64) -> Option<Self> {
        let mut buckets = Vec::new();
        let count = bytes as usize / size_of::<Bucket>();
        buckets.try_reserve_exact(count).ok()?;
        buckets.resize_with(count, Bucket::default);
        Some(Self(buckets))
    }

    fn bucket(&self, board: &BoardKey) -> Option<&Bucket> {
        // Scales 32 bits of the hash to the number of buckets, which is faster than a remainder.
        let hash = FxBuildHasher.hash_one(board) & u64::from(u32::MAX);
        self.0.get(((hash * self.0.len() as u64) >> 32) as usize)
    }

    pub(super) fn prefetch(&self, board: &BoardKey) {
        if let Some(bucket) = self.bucket(board) {
            prefetch(bucket);
        }
    }

    /// Whether a better path to the board is known. If not, this one is noted. The path must hold all its
    /// `depth` moves from the start.
    pub(super) fn is_beaten(&self, board: &BoardKey, depth: u8, path: &PackedPath) -> bool {
        let Some(bucket) = self.bucket(board) else { return false };
        // Not pruning is always safe, so there is no need to wait for another thread.
        let Some(mut known) = bucket.0.try_lock() else { return false };
        let is_beaten = known.board == *board
            && known.depth.cmp(&depth).then_with(|| alphabetical_order(&known.path, path)).is_lt();
        if !is_beaten {
            *known = BestPath { board: *board, depth, path: *path };
        }
        is_beaten
    }
}

/// For paths of one length. A byte's first move is in its lowest bits, so bytes cannot be compared as numbers.
fn alphabetical_order(one: &PackedPath, other: &PackedPath) -> Ordering {
    let moves = |byte: u8| [0, 2, 4, 6].map(|shift| (byte >> shift) & 3);
    match one.iter().zip(other).find(|(one, other)| one != other) {
        Some((&one, &other)) => moves(one).cmp(&moves(other)),
        None => Ordering::Equal,
    }
}
