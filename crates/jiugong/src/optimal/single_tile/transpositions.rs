//! A transposition table, for the duplicates that are too long for the automaton.
//!
//! It holds the best path that is known to some boards: the shortest, and the alphabetically first of those. A node
//! with a worse path is pruned. The first shortest solution never is, so the table holds for every bound and unit.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::Mutex;

use rustc_hash::FxBuildHasher;

use crate::pdb::MAX_CELLS;
use crate::sys::{lock, prefetch};

/// The moves that a path has room for.
pub(super) const PATH_MOVES: usize = 92;

/// Packed as in [`super::tree::Node::packed_path`].
pub(super) type Path = [u8; PATH_MOVES / 4 + 1];

type Board = [u8; MAX_CELLS];

#[derive(Default)]
struct Entry {
    board: Board,
    depth: u8,
    path: Path,
}

#[derive(Default)]
#[repr(align(64))]
struct Slot(Mutex<Entry>);

pub(super) struct Transpositions(Vec<Slot>);

impl Transpositions {
    /// With 0 bytes it prunes nothing. `None` if there is no memory.
    pub(super) fn new(bytes: u64) -> Option<Self> {
        let (mut slots, count) = (Vec::new(), bytes as usize / size_of::<Slot>());
        slots.try_reserve_exact(count).ok()?;
        slots.resize_with(count, Slot::default);
        Some(Self(slots))
    }

    fn slot(&self, board: &Board) -> Option<&Slot> {
        let hash = FxBuildHasher.hash_one(board) & u64::from(u32::MAX);
        self.0.get(((hash * self.0.len() as u64) >> 32) as usize)
    }

    pub(super) fn prefetch(&self, board: &Board) {
        self.slot(board).inspect(|&slot| prefetch(slot));
    }

    /// Whether a better path to the board is known. If not, this one is noted. It is whole, and has `depth` moves.
    pub(super) fn is_beaten(&self, board: &Board, depth: u8, path: &Path) -> bool {
        let Some(mut known) = self.slot(board).map(|slot| lock(&slot.0)) else { return false };
        let is_beaten = known.board == *board && known.depth.cmp(&depth).then_with(|| order(&known.path, path)).is_lt();
        if !is_beaten {
            *known = Entry { board: *board, depth, path: *path };
        }
        is_beaten
    }
}

/// Alphabetical, for paths of one length.
fn order(one: &Path, other: &Path) -> Ordering {
    let moves = |byte: u8| [0, 2, 4, 6].map(|shift| byte >> shift & 3);
    let differing = one.iter().zip(other).find(|(one, other)| one != other);
    differing.map_or(Ordering::Equal, |(&one, &other)| moves(one).cmp(&moves(other)))
}
