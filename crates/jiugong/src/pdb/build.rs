//! Building a table: breadth first from the goal, 24 entries at a time.
//!
//! Each level, every unfinished block gathers its neighbours' newest entries into a scratch block that
//! stays in the first-level cache. Only the gathering block is written, so threads need no locks.
#![allow(clippy::inline_always, reason = "to be compiled for each instruction set")]

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::layout::{Layout, sets};
use super::order::{self, Reorderings, SHUFFLE_BITS, SHUFFLES};
use super::{Pattern, PatternDb};
use crate::sys::lanes::{Instructions, Vectorised};
use crate::sys::{Buffer, for_each_parallel, prefetch};

/// Groups in one thread's share of a level: enough to be worth a thread, few enough to stop soon.
const GROUPS_PER_CHUNK: usize = 1 << 16;
/// A scratch block: a power of two above 8!/24, so that masking replaces bounds checks.
const SCRATCH: usize = 2048;
/// The groups that are sifted at once.
const RUN: usize = 8;
/// The bits that hold a reordering's id.
const ID_BITS: u32 = Reorderings::IDS.ilog2();

/// `[shuffle][byte of a group][its value]`: those eight entries, shuffled.
type ShuffledBytes = [[[u32; 256]; 3]; SHUFFLES];

/// Why a build ended without its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Abandoned {
    /// The watcher said to stop.
    Stopped,
    OutOfMemory,
}

/// Hears what share of a build is done, from any thread, and says whether to go on.
pub(crate) type Watcher<'a> = &'a (dyn Fn(f64) -> bool + Sync);

pub(crate) fn build(pattern: Pattern, threads: usize, watch: Watcher) -> Result<PatternDb, Abandoned> {
    let layout = Layout::shared(pattern.size, pattern.homes.len());
    let groups = padded_groups(&layout);
    let zeroed = |len| Buffer::zeroed(len).map_err(|_| Abandoned::OutOfMemory);
    let mut bits = zeroed(layout.table_bytes())?;
    // A word for each group, with a bit for each entry that has been reached.
    let mut seen = zeroed(layout.blocks * groups * size_of::<u32>())?;
    let seen: &mut [u32] = bytemuck::cast_slice_mut(&mut seen);
    let builder = Builder::new(&layout);
    let chunk_blocks = 1 << builder.chunk_shift;
    // For each block, how many entries have not been reached.
    let mut unseen = vec![order::count(layout.tiles) as u16; layout.blocks];
    let mut frontier = Level::new(&builder);
    let mut next = Level::new(&builder);

    let goal = layout.block(pattern.homes, pattern.blank);
    seen[goal * groups] = 1;
    unseen[goal] -= 1;
    frontier.chunks[goal / chunk_blocks].push(Found { group: 0, entries: 1 });
    frontier.spans[goal] = 0..1;

    for value in 1.. {
        let unseen_entries: usize = unseen.iter().map(|&count| usize::from(count)).sum();
        let done = 1.0 - unseen_entries as f64 / layout.entries() as f64;
        let odd = builder.odd[goal] ^ (value % 2 == 1);
        let stopped = AtomicBool::new(false);
        let mut bits = bits.chunks_mut(chunk_blocks * layout.block_bytes);
        let mut seen = seen.chunks_mut(chunk_blocks * groups);
        let mut unseen = unseen.chunks_mut(chunk_blocks);
        let mut spans = next.spans.chunks_mut(chunk_blocks);
        let chunks = next.chunks.iter_mut().enumerate().map(|(index, found)| Chunk {
            first_block: index * chunk_blocks,
            bits: bits.next().expect("each chunk has its part"),
            seen: seen.next().expect("each chunk has its part"),
            unseen: unseen.next().expect("each chunk has its part"),
            spans: spans.next().expect("each chunk has its part"),
            found,
        });
        for_each_parallel(threads, chunks, |chunk| {
            if stopped.load(Ordering::Relaxed) || !watch(done) {
                stopped.store(true, Ordering::Relaxed);
                return;
            }
            Instructions::likely_fastest().run(Advance { builder: &builder, chunk, frontier: &frontier, value, odd });
        });
        if stopped.into_inner() {
            return Err(Abandoned::Stopped);
        }
        if next.chunks.iter().all(Vec::is_empty) {
            break;
        }
        std::mem::swap(&mut frontier, &mut next);
    }
    Ok(PatternDb::new(pattern, bits).expect("the buffer was made for this layout"))
}

/// A block's groups, and as many more as make whole runs.
fn padded_groups(layout: &Layout) -> usize {
    order::groups(layout.tiles).next_multiple_of(RUN)
}

/// The entries of one group that were first reached at one level.
#[derive(Clone, Copy, Default)]
struct Found {
    group: u32,
    entries: u32,
}

/// The entries that have one value.
struct Level {
    chunks: Vec<Vec<Found>>,
    /// For each block, its part of its chunk's list.
    spans: Vec<Range<u32>>,
}

impl Level {
    fn new(builder: &Builder) -> Self {
        let blocks = builder.layout.blocks;
        Self { chunks: vec![Vec::new(); blocks.div_ceil(1 << builder.chunk_shift)], spans: vec![0..0; blocks] }
    }
}

/// A run of blocks, which one thread works on.
struct Chunk<'a> {
    first_block: usize,
    bits: &'a mut [u8],
    seen: &'a mut [u32],
    unseen: &'a mut [u16],
    spans: &'a mut [Range<u32>],
    found: &'a mut Vec<Found>,
}

/// [`Builder::advance`], compiled for each instruction set.
struct Advance<'a> {
    builder: &'a Builder<'a>,
    chunk: Chunk<'a>,
    frontier: &'a Level,
    value: u32,
    odd: bool,
}

impl Vectorised for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        self.builder.advance(simd, self.chunk, self.frontier, self.value, self.odd);
    }
}

struct Builder<'a> {
    layout: &'a Layout,
    /// A chunk has `1 << chunk_shift` blocks.
    chunk_shift: u32,
    /// For each block, its part of `sources`.
    source_spans: Vec<Range<u32>>,
    /// The blocks one move away. Each is shifted up by `ID_BITS`, above the reordering that leads from there to here.
    sources: Vec<u32>,
    /// A move changes the colour of one occupied cell, so blocks of the two parities take turns.
    odd: Vec<bool>,
    shuffled: Box<ShuffledBytes>,
}

impl<'a> Builder<'a> {
    fn new(layout: &'a Layout) -> Self {
        let geometry = layout.geometry;
        let mut source_spans = vec![0..0; layout.blocks];
        let mut odd = vec![false; layout.blocks];
        let mut sources = Vec::new();
        for set in sets(layout.size, layout.tiles) {
            for region in geometry.regions(set) {
                let first = sources.len() as u32;
                for (from, to) in geometry.slides(set, region) {
                    let moved = set.moved(from, to);
                    let back = Reorderings::id(moved.count_before(to), set.count_before(from));
                    sources.push((layout.block(moved, from) << ID_BITS | back) as u32);
                }
                let block = layout.block(set, region.0.trailing_zeros() as usize);
                source_spans[block] = first..sources.len() as u32;
                odd[block] = geometry.is_odd(set);
            }
        }
        let chunk_shift = (GROUPS_PER_CHUNK / order::groups(layout.tiles)).ilog2();
        Self { layout, chunk_shift, source_spans, sources, odd, shuffled: shuffled_bytes(&layout.reorderings) }
    }

    /// Finds the chunk's entries that have `value`; they all lie in blocks of parity `odd`.
    #[inline(always)]
    fn advance<S: Simd>(&self, simd: S, chunk: Chunk, frontier: &Level, value: u32, odd: bool) {
        let Chunk { first_block, bits, seen, unseen, spans, found } = chunk;
        let groups = padded_groups(self.layout);
        let mut reached = [0; SCRATCH];
        let mut fresh = [Found::default(); SCRATCH];
        // Gathered apart, so that the level keeps no spare capacity.
        let mut all_fresh = Vec::with_capacity(seen.len());
        *found = Vec::new();
        let blocks = bits.chunks_mut(self.layout.block_bytes).zip(seen.chunks_mut(groups)).zip(unseen).zip(spans);
        for (block, (((bits, seen), unseen), span)) in (first_block..).zip(blocks) {
            *span = 0..0;
            if self.odd[block] != odd || *unseen == 0 || !self.gather(block, frontier, &mut reached) {
                continue;
            }
            let (count, entries) = sift(simd, &mut reached[..groups], seen, &mut fresh);
            let fresh = &fresh[..count];
            *unseen -= entries as u16;
            // The table keeps only bit 1 of each value.
            if value & 2 != 0 {
                let (bits, _) = bits.as_chunks_mut::<3>();
                for found in fresh {
                    let [low, middle, high] = &mut bits[found.group as usize];
                    let new = found.entries.to_le_bytes();
                    *low |= new[0];
                    *middle |= new[1];
                    *high |= new[2];
                }
            }
            *span = all_fresh.len() as u32..(all_fresh.len() + fresh.len()) as u32;
            all_fresh.extend_from_slice(fresh);
        }
        found.extend_from_slice(&all_fresh);
    }

    /// Marks in `reached` the block's entries that are one move from the frontier. False if there are none.
    #[inline(always)]
    fn gather(&self, block: usize, frontier: &Level, reached: &mut [u32; SCRATCH]) -> bool {
        let widen = |span: &Range<u32>| span.start as usize..span.end as usize;
        let found_in = |source: usize| &frontier.chunks[source >> self.chunk_shift][widen(&frontier.spans[source])];
        let sources = &self.sources[widen(&self.source_spans[block])];
        // The lists lie far apart, so their first lines are all asked for at once.
        let mut any = false;
        for found in sources.iter().map(|&source| found_in(source as usize >> ID_BITS)) {
            any |= !found.is_empty();
            prefetch(found.as_ptr());
            prefetch(found.as_ptr().wrapping_add(8));
        }
        if !any {
            return false;
        }
        for &source in sources {
            let found = found_in(source as usize >> ID_BITS);
            let reordering = source as usize % Reorderings::IDS;
            if reordering == 0 {
                for found in found {
                    reached[found.group as usize % SCRATCH] |= found.entries;
                }
                continue;
            }
            let targets = self.layout.reorderings.targets(reordering);
            for found in found {
                let target = usize::from(targets[found.group as usize]);
                let [low, middle, high] = &self.shuffled[target % SHUFFLES];
                let bits = found.entries as usize;
                let moved = low[bits & 0xFF] | middle[(bits >> 8) & 0xFF] | high[(bits >> 16) & 0xFF];
                reached[(target >> SHUFFLE_BITS) % SCRATCH] |= moved;
            }
        }
        true
    }
}

/// Moves the entries of `reached` that are not in `seen` to both `seen` and `fresh`, and clears it.
/// Returns how many groups and how many entries are fresh.
#[inline(always)]
fn sift<S: Simd>(simd: S, reached: &mut [u32], seen: &mut [u32], fresh: &mut [Found; SCRATCH]) -> (usize, u32) {
    let zero = u32x8::splat(simd, 0);
    let runs = reached.as_chunks_mut::<RUN>().0.iter_mut().zip(seen.as_chunks_mut::<RUN>().0);
    let mut count = 0;
    let mut entries = 0;
    for (run, (reached, seen)) in runs.enumerate() {
        let old = u32x8::from_slice(simd, seen);
        let new = u32x8::from_slice(simd, reached) & !old;
        let is_empty = new.simd_eq(zero).all_true();
        zero.store_slice(reached);
        (old | new).store_slice(seen);
        if is_empty {
            continue;
        }
        // Writing every group and keeping fewer needs no branch.
        for (group, &bits) in ((run * RUN) as u32..).zip(new.as_slice()) {
            fresh[count % SCRATCH] = Found { group, entries: bits };
            count += usize::from(bits != 0);
            entries += bits.count_ones();
        }
    }
    (count, entries)
}

fn shuffled_bytes(reorderings: &Reorderings) -> Box<ShuffledBytes> {
    let mut shuffled = vec![[[0; 256]; 3]; SHUFFLES];
    for (shuffle, tables) in reorderings.shuffles.iter().zip(&mut shuffled) {
        for (targets, table) in shuffle.chunks(8).zip(tables) {
            for byte in 1..256_usize {
                table[byte] = table[byte & (byte - 1)] | 1 << targets[byte.trailing_zeros() as usize];
            }
        }
    }
    shuffled.into_boxed_slice().try_into().expect("there is one for each shuffle")
}
