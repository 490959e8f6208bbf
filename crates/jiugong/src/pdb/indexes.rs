//! The lookups that turn a pattern's state into its entry's index.
//!
//! The layouts of a set of tables are copied into one buffer, so that the search reaches them all from one
//! address, on huge pages. Every number that leads into another section has that section's offset added already.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use super::cells::MAX_CELLS;
use super::layout::{LOW_BITS, LOW_RANKS, Layout};
use super::order::{self, GROUP, MAX_TILES, Reorderings};
use crate::puzzle::Size;
use crate::sys::{Buffer, lock};

/// A placement is two `u32`s.
const PLACEMENT_BYTES: usize = 8;

pub(crate) struct IndexTables {
    bytes: Buffer,
}

impl IndexTables {
    /// Little-endian `u16`s, by the low bits of a set of cells.
    pub(crate) const LOW_RANKS: usize = 0;
    /// `u32`s, by the high bits of a tagged set. Adding the low rank gives a placement's offset, in eights.
    /// A placement is two `u32`s: its first block, and the offset of its cells' regions, a byte each.
    pub(crate) const HIGH_RANKS: usize = 2 << LOW_BITS;
    /// `u16`s, by a tagged rank times 64, plus a tile's old place times 8, plus its new place.
    pub(crate) const NEW_RANKS: usize = Self::HIGH_RANKS + ((4 * MAX_TILES) << (MAX_CELLS - LOW_BITS));

    /// What is added to a set of this many cells, so that one lookup serves all layouts.
    pub(crate) fn set_tag(tiles: usize) -> u32 {
        (tiles as u32 - 1) << MAX_CELLS
    }

    /// What is added to the rank of an order of this many tiles, likewise. It is a multiple of 8.
    pub(crate) fn rank_tag(tiles: usize) -> u32 {
        (1..tiles).map(|fewer| order::count(fewer).next_multiple_of(8) as u32).sum()
    }

    /// The ones that are in use already for these layouts, if there are any. `None` if there is no memory.
    pub(super) fn shared<'a>(size: Size, layouts: impl Iterator<Item = &'a Layout>) -> Option<Arc<Self>> {
        type Key = (Size, Vec<usize>);
        static IN_USE: Mutex<BTreeMap<Key, Weak<IndexTables>>> = Mutex::new(BTreeMap::new());
        let layouts: BTreeMap<_, _> = layouts.map(|layout| (layout.tiles, layout)).collect();
        assert!(layouts.values().all(|layout| layout.size == size));
        let mut in_use = lock(&IN_USE);
        let known = in_use.entry((size, layouts.keys().copied().collect())).or_default();
        if let Some(indexes) = known.upgrade() {
            return Some(indexes);
        }
        let layouts: Vec<&Layout> = layouts.into_values().collect();
        let indexes = Arc::new(Self::new(&layouts)?);
        *known = Arc::downgrade(&indexes);
        Some(indexes)
    }

    fn new(layouts: &[&Layout]) -> Option<Self> {
        let most_tiles = layouts.iter().map(|layout| layout.tiles).max().unwrap_or(0);
        // The shared sections come first. Each layout then has its own placements and region maps.
        let mut end = Self::NEW_RANKS + Self::rank_tag(most_tiles + 1) as usize * Reorderings::IDS * 2;
        let own_bytes = |layout: &Layout| {
            (layout.placements.len() * PLACEMENT_BYTES + layout.region_maps.len()).next_multiple_of(PLACEMENT_BYTES)
        };
        let all_own_bytes: usize = layouts.iter().map(|layout| own_bytes(layout)).sum();
        let mut bytes = Buffer::zeroed(end + all_own_bytes).ok()?;
        put(&mut bytes[Self::LOW_RANKS..], LOW_RANKS.iter().map(|rank| rank.to_le_bytes()));
        for layout in layouts {
            let placements = end;
            let maps = placements + layout.placements.len() * PLACEMENT_BYTES;
            let high_ranks = Self::HIGH_RANKS + 4 * (Self::set_tag(layout.tiles) as usize >> LOW_BITS);
            let first_placement = (placements / PLACEMENT_BYTES) as u32;
            put(&mut bytes[high_ranks..], layout.high_ranks.iter().map(|rank| (rank + first_placement).to_le_bytes()));
            let words = layout.placements.iter().flat_map(|each| [each.first_block, each.region_map + maps as u32]);
            put(&mut bytes[placements..], words.map(u32::to_le_bytes));
            put(&mut bytes[maps..], layout.region_maps.iter().map(|&region| [region]));
            put_new_ranks(&mut bytes[Self::NEW_RANKS..], layout);
            end += own_bytes(layout);
        }
        Some(Self { bytes })
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Writes the values one after another, from the start of `bytes`.
fn put<const N: usize>(bytes: &mut [u8], values: impl Iterator<Item = [u8; N]>) {
    for (slot, value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
        *slot = value;
    }
}

/// Fills the layout's rows of [`IndexTables::NEW_RANKS`].
fn put_new_ranks(bytes: &mut [u8], layout: &Layout) {
    let tag = IndexTables::rank_tag(layout.tiles) as usize;
    let reorderings = &layout.reorderings;
    let column = |(from, to)| (from * MAX_TILES + to, reorderings.targets(Reorderings::id(from, to)));
    let columns: Vec<_> = Reorderings::moves(layout.tiles, layout.size.width()).map(column).collect();
    let rows = bytes.as_chunks_mut::<2>().0.chunks_mut(Reorderings::IDS).skip(tag).take(order::count(layout.tiles));
    for (rank, row) in rows.enumerate() {
        for &(places, targets) in &columns {
            let (group, entry) = reorderings.apply(targets, (rank / GROUP, rank % GROUP));
            row[places] = ((tag + group * GROUP + entry) as u16).to_le_bytes();
        }
    }
}
