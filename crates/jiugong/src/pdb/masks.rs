//! Move masks: for one placement of a pattern's tiles, which of their moves go uphill.
//!
//! A long search meets the same few placements over and over. So a mask is worked out from the table once, and kept
//! in a direct-mapped cache. A move says where the blank is, so one mask serves all regions.
//!
//! ```text
//! key    FIRST_KEY + table × 25^6 + the sum of cell × 25^tile, in the table's frame. A move is one addition.
//! mask   bit 4 × tile + direction is set if the value goes up when that tile moves in that direction
//! word   | 8 top bits of the key | 24 mask |       kept at the place that the key's low bits name
//! ```
#![allow(clippy::inline_always, reason = "to be compiled with the kernel's instructions")]

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::cells::{Cells, MAX_CELLS};
use super::mask_memory::MIN_CACHE;
use super::neighbours::{MASKED_TILES, Neighbours, Row};
use super::order::{self, Reorderings};
use super::{Part, PatternDb};
use crate::puzzle::Move;
use crate::sys::{SharedWords, prefetch};

/// The most patterns in a search, and views made of them.
pub(crate) const MASKED_PATTERNS: usize = 16;
pub(crate) const MASKED_VIEWS: usize = 8;
/// The bits of a word that hold the mask.
pub(crate) const MASK: u32 = (1 << (4 * MASKED_TILES)) - 1;

const RADIX: u32 = MAX_CELLS as u32;
const KEYS_PER_TABLE: u32 = RADIX.pow(MASKED_TILES as u32);
/// No key has the top bits of an empty word.
const FIRST_KEY: u32 = MASK + 1;
const _: () = assert!(MIN_CACHE == 4 * FIRST_KEY as u64);
/// Masks are worked out this many at a time, so that their reads overlap.
const AT_ONCE: usize = 4;

pub(crate) struct MaskCache {
    tables: Vec<MaskedTable>,
    neighbours: Vec<Neighbours>,
    /// A power of two of them, and so many that a word's place and its top bits give the whole key.
    words: SharedWords,
}

struct MaskedTable {
    table: Arc<PatternDb>,
    /// The place of its layout's lists in [`MaskCache::neighbours`].
    lists: usize,
}

/// A placement whose mask is being worked out.
#[derive(Clone, Copy)]
struct Placed<'a> {
    table: &'a PatternDb,
    row: Row<'a>,
    new_ranks: &'a [u16; Reorderings::IDS],
    /// Each tile's place in the order.
    places: [u8; MASKED_TILES],
    rank: usize,
    is_odd: bool,
}

impl MaskCache {
    /// `bytes` is a power of two. `None` if there is no memory.
    pub(crate) fn new(parts: &[&Part], bytes: u64) -> Option<Self> {
        assert!(parts.len() <= MASKED_PATTERNS && bytes.is_power_of_two() && bytes >= MIN_CACHE);
        let words = SharedWords::zeroed(usize::try_from(bytes).ok()? / size_of::<u32>()).ok()?;
        let mut cache = Self { tables: Vec::new(), neighbours: Vec::new(), words };
        for Part { table, .. } in parts {
            let alike = cache.tables.iter().find(|other| std::ptr::eq(other.table.layout(), table.layout()));
            let lists = if let Some(alike) = alike {
                alike.lists
            } else {
                cache.neighbours.push(Neighbours::new(table.layout())?);
                cache.neighbours.len() - 1
            };
            cache.tables.push(MaskedTable { table: Arc::clone(table), lists });
        }
        Some(cache)
    }

    #[inline]
    pub(crate) fn words(&self) -> &[AtomicU32] {
        &self.words
    }

    /// For one of the cache's parts, and a board given as each cell's home.
    pub(crate) fn key(&self, part: &Part, homes: &[u32]) -> u32 {
        let table = self.tables.iter().position(|known| Arc::ptr_eq(&known.table, &part.table));
        let mut key = FIRST_KEY + table.expect("the part is the cache's") as u32 * KEYS_PER_TABLE;
        for (&home, cell) in homes.iter().zip(part.frame) {
            if part.homes.contains(home as usize) {
                key += u32::from(cell) * RADIX.pow(part.tile(home as usize) as u32);
            }
        }
        key
    }

    /// For a move of the part's tile with this `home`: what it adds to a key, and which bit of a mask is its own.
    pub(crate) fn slide(part: &Part, home: usize, direction: Move) -> (u32, u32) {
        let size = part.table.pattern().size;
        let tile = part.tile(home) as u32;
        // Any two cells that are neighbours in this direction show which direction it is in the table's frame.
        let edge = (0..size.cells()).find_map(|from| Some([from, size.neighbour(from, direction)?]));
        let [from, to] = edge.expect("lines have no tables").map(|cell| usize::from(part.frame[cell]));
        let turned = Move::ALL.into_iter().position(|direction| size.neighbour(from, direction) == Some(to));
        let added = (to as u32).wrapping_sub(from as u32).wrapping_mul(RADIX.pow(tile));
        (added, 4 * tile + turned.expect("a turn keeps neighbours together") as u32)
    }

    /// Replaces each key by its mask, which is worked out and cached.
    #[inline(always)]
    pub(crate) fn work_out(&self, keys: &mut [u32]) {
        for keys in keys.chunks_mut(AT_ONCE) {
            let mut placed = [None; AT_ONCE];
            for (placed, &key) in placed.iter_mut().zip(&*keys) {
                *placed = Some(self.place(key));
            }
            let mut entries = [[0; 4 * MASKED_TILES]; AT_ONCE];
            for (placed, entries) in placed.iter().flatten().zip(&mut entries) {
                placed.locate(entries);
            }
            for ((placed, entries), key) in placed.iter().flatten().zip(&entries).zip(keys) {
                let mask = placed.mask(entries);
                self.words[*key as usize & (self.words.len() - 1)].store(*key & !MASK | mask, Ordering::Relaxed);
                *key = mask;
            }
        }
    }

    /// Decodes a key, and starts to fetch the lists that its mask needs.
    #[inline(always)]
    fn place(&self, key: u32) -> Placed<'_> {
        let MaskedTable { table, lists } = &self.tables[((key - FIRST_KEY) / KEYS_PER_TABLE) as usize];
        let layout = table.layout();
        let mut digits = (key - FIRST_KEY) % KEYS_PER_TABLE;
        let mut cells = [0; MASKED_TILES];
        let mut occupied = 0_u32;
        let mut rank = 0;
        for (tile, cell) in cells.iter_mut().enumerate().take(layout.tiles) {
            *cell = digits % RADIX;
            digits /= RADIX;
            rank += order::count(tile) * (occupied >> *cell).count_ones() as usize;
            occupied |= 1 << *cell;
        }
        let occupied = Cells(occupied);
        let neighbours = &self.neighbours[*lists];
        let row = neighbours.row(layout, occupied);
        let new_ranks = neighbours.new_ranks(rank);
        row.prefetch();
        // The new ranks fill two cache lines.
        prefetch(new_ranks);
        prefetch(&raw const new_ranks[32]);
        let mut places = [0; MASKED_TILES];
        for (place, cell) in places.iter_mut().zip(cells) {
            *place = occupied.count_before(cell as usize) as u8;
        }
        Placed { table, row, new_ranks, places, rank, is_odd: table.is_odd(occupied) }
    }
}

impl Placed<'_> {
    /// Finds each neighbour's place among the table's bits, and starts to fetch it.
    #[inline(always)]
    fn locate(&self, entries: &mut [u32]) {
        let block_bits = self.table.layout().block_bytes * 8;
        let bits = self.table.bits().as_ptr();
        prefetch(bits.wrapping_add((self.row.blocks().start * block_bits + self.rank) / 8));
        for (entry, neighbour) in entries.iter_mut().zip(self.row.iter()) {
            *entry = (neighbour.block() * block_bits) as u32 + u32::from(self.new_ranks[neighbour.places()]);
            prefetch(bits.wrapping_add(*entry as usize / 8));
        }
    }

    /// Reads the mask off the table, at the `entries` that [`locate`](Self::locate) has found.
    #[inline(always)]
    fn mask(&self, entries: &[u32]) -> u32 {
        let layout = self.table.layout();
        let bits = self.table.bits();
        let bit = |entry: usize| u32::from(bits[entry / 8]) >> (entry % 8);
        // By region, the bit of a neighbour that is lower. Going down changes bit 1 of an even value only.
        let mut lower = 0;
        for (region, block) in self.row.blocks().enumerate() {
            lower |= ((bit(block * layout.block_bytes * 8 + self.rank) ^ u32::from(!self.is_odd)) & 1) << region;
        }
        // The uphill moves, at four bits for each place in the order.
        let mut by_place = 0;
        for (&entry, neighbour) in entries.iter().zip(self.row.iter()) {
            by_place |= ((bit(entry as usize) ^ lower >> neighbour.region()) & 1) << neighbour.slide();
        }
        let mut by_tile = 0;
        for (tile, place) in self.places.into_iter().enumerate().take(layout.tiles) {
            by_tile |= (by_place >> (4 * place) & 15) << (4 * tile);
        }
        by_tile
    }
}
