//! Building a table: breadth first from the goal, 24 entries at a time.
//!
//! Each level, every unfinished block gathers its neighbours' newest entries into a scratch block that
//! stays in the first-level cache. Only the gathering block is written, so threads need no locks.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::layout::{Layout, reordering_id, sets};
use super::order::{self, GROUP};
use super::{Abandoned, Pattern, Table, Watcher};
use crate::sys::{Buffer, for_each_parallel};

/// Groups in one thread's share of a level: enough to be worth a thread, few enough to stop soon.
const GROUPS_PER_CHUNK: usize = 1 << 16;
/// A scratch block: a power of two above 8!/24, so that masking replaces bounds checks.
const SCRATCH: usize = 2048;

pub(crate) fn build(pattern: Pattern, layout: Arc<Layout>, threads: usize, watch: Watcher) -> Result<Table, Abandoned> {
    let groups = order::groups(layout.tiles);
    let zeroed = |len| Buffer::zeroed(len).map_err(|_| Abandoned::OutOfMemory);
    let (mut bits, mut seen) = (zeroed(layout.table_bytes())?, zeroed(layout.blocks * groups * 4)?);
    let seen: &mut [u32] = bytemuck::cast_slice_mut(&mut seen);
    let builder = Builder::new(&layout);
    let chunk_blocks = 1 << builder.chunk_shift;
    let mut unseen = vec![order::count(layout.tiles) as u16; layout.blocks];
    let (mut frontier, mut next) = (Level::new(&builder), Level::new(&builder));

    let goal = layout.block(pattern.homes, pattern.blank);
    seen[goal * groups] = 1;
    unseen[goal] -= 1;
    frontier.chunks[goal / chunk_blocks].push(Found { group: 0, entries: 1 });
    frontier.spans[goal] = 0..1;

    for value in 1.. {
        let done = 1.0 - unseen.iter().map(|&count| usize::from(count)).sum::<usize>() as f64 / layout.entries() as f64;
        let stopped = AtomicBool::new(false);
        let chunks = (bits.chunks_mut(chunk_blocks * layout.block_bytes).zip(seen.chunks_mut(chunk_blocks * groups)))
            .zip(unseen.chunks_mut(chunk_blocks))
            .zip(next.spans.chunks_mut(chunk_blocks).zip(&mut next.chunks))
            .enumerate();
        for_each_parallel(threads, chunks, |(index, (((bits, seen), unseen), (spans, found)))| {
            if stopped.load(Ordering::Relaxed) || !watch(done) {
                return stopped.store(true, Ordering::Relaxed);
            }
            let chunk = Chunk { first_block: index * chunk_blocks, bits, seen, unseen, spans, found };
            builder.advance(chunk, &frontier, value, builder.odd[goal] ^ (value % 2 == 1));
        });
        if stopped.into_inner() {
            return Err(Abandoned::Stopped);
        }
        if next.chunks.iter().all(Vec::is_empty) {
            break;
        }
        std::mem::swap(&mut frontier, &mut next);
    }
    drop(builder);
    Ok(Table::new(pattern, layout, bits).expect("the buffer was made for this layout"))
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

struct Builder<'a> {
    layout: &'a Layout,
    chunk_shift: u32,
    /// For each block, its part of `sources`.
    source_spans: Vec<Range<u32>>,
    /// Blocks one move away, each above the 6-bit id of the reordering that leads from there to here.
    sources: Vec<u32>,
    /// A move changes the colour of one occupied cell, so blocks of the two parities take turns.
    odd: Vec<bool>,
    /// By reordering id and group: the new group, above 5 bits that name its shuffle.
    targets: Vec<Vec<u16>>,
    /// `[shuffle][byte of a group][its value]`: those eight entries, shuffled.
    shuffled: Box<[[[u32; 256]; 3]; 32]>,
}

impl<'a> Builder<'a> {
    fn new(layout: &'a Layout) -> Self {
        let (size, grid) = (layout.size, layout.grid);
        let dark = (0..size.cells()).filter(|&cell| size.distance(0, cell) % 2 == 1).collect::<super::Cells>();
        let (mut source_spans, mut odd) = (vec![0..0; layout.blocks], vec![false; layout.blocks]);
        let mut sources = Vec::new();
        for set in sets(size, layout.tiles) {
            for region in grid.regions(set) {
                let first = sources.len() as u32;
                grid.slides(set, region).for_each(|(from, to)| {
                    let moved = set.moved(from, to);
                    let back = reordering_id(moved.count_before(to), set.count_before(from));
                    sources.push((layout.block(moved, from) << 6 | back) as u32);
                });
                let block = layout.block(set, region.0.trailing_zeros() as usize);
                source_spans[block] = first..sources.len() as u32;
                odd[block] = (set.0 & dark.0).count_ones() % 2 == 1;
            }
        }
        let split = |&rank: &u16| (rank / GROUP as u16) << 5 | (rank % GROUP as u16);
        let targets = layout.reorderings.iter().map(|each| each.iter().flat_map(|r| &r.of_group).map(split).collect());
        let chunk_shift = (GROUPS_PER_CHUNK / order::groups(layout.tiles)).ilog2();
        Self { layout, chunk_shift, source_spans, sources, odd, targets: targets.collect(), shuffled: shuffled_bytes() }
    }

    /// Finds the chunk's entries that have `value`; they all lie in blocks of parity `odd`.
    fn advance(&self, chunk: Chunk, frontier: &Level, value: u32, odd: bool) {
        let Chunk { first_block, bits, seen, unseen, spans, found } = chunk;
        let groups = order::groups(self.layout.tiles);
        let mut reached = [0; SCRATCH];
        let mut fresh = [Found::default(); SCRATCH];
        found.clear();
        let blocks = bits.chunks_mut(self.layout.block_bytes).zip(seen.chunks_mut(groups)).zip(unseen).zip(spans);
        for (block, (((bits, seen), unseen), span)) in (first_block..).zip(blocks) {
            *span = 0..0;
            if self.odd[block] != odd || *unseen == 0 || !self.gather(block, frontier, &mut reached) {
                continue;
            }
            let mut count = 0;
            for (group, (reached, seen)) in (0..).zip(reached.iter_mut().zip(seen)) {
                let entries = std::mem::take(reached) & !*seen;
                *seen |= entries;
                fresh[count % SCRATCH] = Found { group, entries };
                count += usize::from(entries != 0);
            }
            let fresh = &fresh[..count];
            *unseen -= fresh.iter().map(|found| found.entries.count_ones()).sum::<u32>() as u16;
            if value & 2 != 0 {
                let (bits, _) = bits.as_chunks_mut::<3>();
                for found in fresh {
                    let [low, middle, high] = &mut bits[found.group as usize];
                    let new = found.entries.to_le_bytes();
                    (*low, *middle, *high) = (*low | new[0], *middle | new[1], *high | new[2]);
                }
            }
            *span = found.len() as u32..(found.len() + count) as u32;
            found.extend_from_slice(fresh);
        }
        found.shrink_to_fit();
    }

    /// Marks in `reached` the block's entries that are one move from the frontier. False if there are none.
    fn gather(&self, block: usize, frontier: &Level, reached: &mut [u32; SCRATCH]) -> bool {
        let widen = |span: &Range<u32>| span.start as usize..span.end as usize;
        let mut any = false;
        for &source in &self.sources[widen(&self.source_spans[block])] {
            let (source, reordering) = (source as usize >> 6, source as usize & 63);
            let found = &frontier.chunks[source >> self.chunk_shift][widen(&frontier.spans[source])];
            any |= !found.is_empty();
            if reordering == 0 {
                for found in found {
                    reached[found.group as usize % SCRATCH] |= found.entries;
                }
                continue;
            }
            let targets = &self.targets[reordering];
            for found in found {
                let target = usize::from(targets[found.group as usize]);
                let [low, middle, high] = &self.shuffled[target & 31];
                let bytes = found.entries.to_le_bytes().map(usize::from);
                reached[target >> 5] |= low[bytes[0]] | middle[bytes[1]] | high[bytes[2]];
            }
        }
        any
    }
}

fn shuffled_bytes() -> Box<[[[u32; 256]; 3]; 32]> {
    let mut shuffled = vec![[[0; 256]; 3]; 32];
    for (shuffle, tables) in order::shuffles().iter().zip(&mut shuffled) {
        for (targets, table) in shuffle.chunks(8).zip(tables) {
            for byte in 1..256_usize {
                table[byte] = table[byte & (byte - 1)] | 1 << targets[byte.trailing_zeros() as usize];
            }
        }
    }
    shuffled.into_boxed_slice().try_into().expect("there are 32")
}
