//! The inner loop of long searches: depth-first search on move masks, a batch of nodes at a time.
//!
//! Each stage runs over the whole batch, without a branch that depends on the board. The children of one batch are the
//! parents of the next, so two buffers take turns, and the stack only evens out their numbers.
//!
//! Nothing here checks bounds. That is sound because every child is a legal move on a real board: nodes descend from
//! the root of the same `MaskedTree`, and links come from a validated `Automaton`. A key is cut to the cache's length,
//! and what the cache holds decides which children stay, never an address.
#![allow(unsafe_code, clippy::inline_always)]

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::expansion::{Expansion, Kernel};
use crate::limits::Counts;
use crate::optimal::single_tile::masked::{Lookups, MaskedNode, MaskedTree, effect_index, has_slack};
use crate::optimal::single_tile::tree::{Node, packed_step};
use crate::pdb::{Link, MASK, MASKED_PATTERNS, MASKED_VIEWS};
use crate::sys::lanes::{Instructions, Vectorised};
use crate::sys::prefetch;

/// The parents that are expanded together, so that the reads for their children overlap.
const BATCH: usize = 64;
/// Four children a parent, and one more so that the two buffers do not fall on the same cache sets.
const CHILDREN: usize = 4 * BATCH + 1;
/// A move changes at most one key for each view.
const CHANGED_KEYS: usize = CHILDREN * MASKED_VIEWS;
const NODE_WORDS: usize = size_of::<MaskedNode>() / 4;
/// Multiplying by this repeats a 16-bit number four times.
const FOUR_TIMES: u64 = 0x0001_0001_0001_0001;
/// Only a node with this much slack, about one in seventy, has a subtree that is worth a transposition check.
const MIN_TRANSPOSITION_SLACK: u16 = 2;

impl Kernel for MaskedTree {
    fn expand(expansion: Expansion<Self>, instructions: Instructions) -> Option<MaskedNode> {
        instructions.run(expansion)
    }
}

impl Vectorised for Expansion<'_, MaskedTree> {
    type Output = Option<MaskedNode>;

    #[inline(always)]
    #[allow(
        clippy::large_stack_arrays,
        reason = "100 kB, of which little is touched, and a run is too short to allocate"
    )]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { tree, reserves, open, mut expansions, counts } = self;
        let mut buffers = [MaybeUninit::<[MaskedNode; CHILDREN]>::uninit(); 2];
        let mut scratch = MaybeUninit::uninit();
        let [parents, children] = buffers.each_mut().map(|buffer| buffer.as_mut_ptr().cast());
        let mut batch = Batch { tree, parents, children, scratch: scratch.as_mut_ptr() };
        // The nodes that wait in `batch.parents`.
        let mut held = 0;
        loop {
            // SAFETY: the stages run in order, each on what the one before left.
            unsafe {
                let parents = batch.even_out(open, held, expansions.min(BATCH as u64) as usize);
                if parents == 0 {
                    return None;
                }
                let generated = batch.branch(parents);
                expansions -= parents as u64;
                *counts += Counts { expanded: parents as u64, generated: generated as u64 };
                held = batch.judge(simd, generated);
                // Only a probe has reserves.
                if reserves[0] > 0 {
                    held = batch.keep_reserves(held, reserves);
                }
                match batch.make_children(simd, held, reserves.len() - 1) {
                    Made::Goal(goal) => return Some(*goal),
                    Made::Children { changed_keys, suspects } => {
                        batch.look_up_masks(changed_keys);
                        batch.prune_transpositions(suspects);
                    }
                }
            }
            std::mem::swap(&mut batch.parents, &mut batch.children);
        }
    }
}

/// A move that is within the bound.
#[derive(Clone, Copy)]
struct KeptMove {
    slacks: u64,
    link: Link,
    /// In bytes from the first parent.
    parent: u16,
    /// That of the tile that moves.
    home: u16,
}

/// What came of making a batch's children.
enum Made {
    Goal(*const MaskedNode),
    /// How much was written to these two lists of the [`Scratch`].
    Children {
        changed_keys: usize,
        suspects: usize,
    },
}

/// The lists that one stage leaves for the next.
struct Scratch {
    /// The moves that the automaton allows, and their parents' offsets.
    links: [Link; CHILDREN],
    link_parents: [u16; CHILDREN],
    kept: [KeptMove; CHILDREN],
    /// The keys that have changed, in words from the first child.
    changed_keys: [u16; CHANGED_KEYS],
    /// The keys that the cache did not have, and then their masks.
    missed: [u32; CHANGED_KEYS],
    /// The children that are to be looked for in the transposition table.
    suspects: [u16; CHILDREN],
}

/// All three buffers start out uninitialised, and are written before they are read.
struct Batch<'a> {
    tree: &'a MaskedTree,
    parents: *mut MaskedNode,
    children: *mut MaskedNode,
    scratch: *mut Scratch,
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each stage is one unsafe operation, for the reasons at the top of the file")]
impl Batch<'_> {
    /// Brings the `held` parents to the `wanted` number, as far as the stack has any, and counts them.
    #[inline(always)]
    unsafe fn even_out(&self, open: &mut Vec<MaskedNode>, held: usize, wanted: usize) -> usize {
        let spilt = held.saturating_sub(wanted);
        let taken = wanted.saturating_sub(held).min(open.len());
        open.reserve(spilt);
        let top = open.as_mut_ptr().add(open.len());
        for node in 0..spilt {
            top.add(node).copy_from_nonoverlapping(self.parents.add(held - 1 - node), 1);
        }
        for node in 0..taken {
            self.parents.add(held + node).copy_from_nonoverlapping(top.sub(1 + node), 1);
        }
        open.set_len(open.len() + spilt - taken);
        held + taken - spilt
    }

    /// Lists the moves that the automaton allows the parents, and counts them.
    #[inline(always)]
    unsafe fn branch(&self, parents: usize) -> usize {
        let rows = self.tree.lookups().automaton.rows().as_ptr();
        let mut count = 0;
        let links = (&raw mut (*self.scratch).links).cast::<Link>();
        let link_parents = (&raw mut (*self.scratch).link_parents).cast::<u16>();
        for parent in 0..parents {
            let link = (*self.parents.add(parent)).link;
            // Writing four moves and keeping fewer needs no branch.
            links.add(count).cast::<[Link; 4]>().write(*rows.add(link.state()));
            let offsets = (parent * size_of::<MaskedNode>()) as u64 * FOUR_TIMES;
            link_parents.add(count).cast::<u64>().write_unaligned(offsets);
            count += link.onward_links();
        }
        count
    }

    /// Keeps the moves that no view cuts off, and counts them.
    #[inline(always)]
    unsafe fn judge<S: Simd>(&self, simd: S, moves: usize) -> usize {
        let Lookups { effects, costs, .. } = self.tree.lookups();
        let first = (&raw mut (*self.scratch).kept).cast::<KeptMove>();
        let mut kept = first;
        for index in 0..moves {
            let link = *(&raw const (*self.scratch).links).cast::<Link>().add(index);
            let offset = *(&raw const (*self.scratch).link_parents).cast::<u16>().add(index);
            let parent = &*self.parents.byte_add(offset.into());
            let home = *parent.homes.get_unchecked(link.blank());
            let effect = effects.get_unchecked(effect_index(home.into(), link.step_number()));
            // A bit for each pattern that goes uphill. The comparison is signed, since AVX2 has no other.
            let bits = u32x16::load_array_ref(simd, &parent.masks) & u32x16::load_array_ref(simd, &effect.bits);
            let uphill = bits.cast_signed().simd_gt(0).to_bitmask().to_le_bytes();
            let slacks = parent.slacks - costs[0][usize::from(uphill[0])] - costs[1][usize::from(uphill[1])];
            // A move that is cut off is overwritten by the next, which needs no branch.
            kept.write(KeptMove { slacks, link, parent: offset, home: home.into() });
            kept = kept.add(usize::from(has_slack(slacks, 0)));
        }
        kept.offset_from_unsigned(first)
    }

    /// Drops the moves that leave a probe too little slack, and counts the rest.
    #[inline(always)]
    unsafe fn keep_reserves(&self, moves: usize, reserves: &[u16]) -> usize {
        let kept = (&raw mut (*self.scratch).kept).cast::<KeptMove>();
        let mut count = 0;
        for index in 0..moves {
            let candidate = *kept.add(index);
            let parent = &*self.parents.byte_add(candidate.parent.into());
            let reserve = reserves[parent.depth() + 1];
            kept.add(count).write(candidate);
            count += usize::from(has_slack(candidate.slacks, reserve));
        }
        count
    }

    /// Makes the children, except for their new masks. A child as deep as the bound has an estimate of 0: it is the
    /// goal, and ends the batch.
    #[inline(always)]
    unsafe fn make_children<S: Simd>(&self, simd: S, moves: usize, bound: usize) -> Made {
        let Lookups { automaton, effects, holders, .. } = self.tree.lookups();
        let rows = automaton.rows().as_ptr();
        let changed_keys = (&raw mut (*self.scratch).changed_keys).cast::<u16>();
        let mut count = 0;
        let mut suspects = 0;
        for index in 0..moves {
            let KeptMove { slacks, link, parent, home } =
                *(&raw const (*self.scratch).kept).cast::<KeptMove>().add(index);
            let parent = &*self.parents.byte_add(parent.into());
            let child = self.children.add(index);
            let effect = effects.get_unchecked(effect_index(home.into(), link.step_number()));
            prefetch(rows.add(link.state()));
            let keys = u32x16::load_array_ref(simd, &parent.keys) + u32x16::load_array_ref(simd, &effect.added);
            (&raw mut (*child).keys).write(keys.to_array());
            // All that follows the keys is copied from the parent, and then corrected.
            let rest = size_of_val(&parent.keys);
            let from = std::ptr::from_ref(parent).cast::<u8>().add(rest);
            child.cast::<u8>().add(rest).copy_from_nonoverlapping(from, size_of::<MaskedNode>() - rest);
            let child = &mut *child;
            let depth = parent.depth();
            child.slacks = slacks;
            child.link = link;
            child.depth = parent.depth + 1;
            *child.homes.get_unchecked_mut(parent.link.blank()) = home as u8;
            let byte = depth.min(MaskedNode::PATH_MOVES) / 4;
            child.path[byte] = parent.path[byte] | packed_step(depth, link.step_number());
            if depth + 1 >= bound {
                return Made::Goal(child);
            }
            let holders = holders.get_unchecked(usize::from(home));
            // All places are written and only the real ones counted, which needs no branch.
            let words = holders.patterns.map(|pattern| pattern + (index * NODE_WORDS) as u16);
            changed_keys.add(count).cast::<[u16; MASKED_VIEWS]>().write(words);
            count += holders.count;
            if has_slack(slacks, MIN_TRANSPOSITION_SLACK) {
                self.tree.prefetch_transposition(child);
                *(&raw mut (*self.scratch).suspects).cast::<u16>().add(suspects) = index as u16;
                suspects += 1;
            }
        }
        Made::Children { changed_keys: count, suspects }
    }

    /// Leaves the children that are transpositions without any moves, which is cheaper than closing their gaps.
    #[inline(always)]
    unsafe fn prune_transpositions(&self, suspects: usize) {
        for &suspect in std::slice::from_raw_parts((&raw const (*self.scratch).suspects).cast::<u16>(), suspects) {
            let child = &mut *self.children.add(suspect.into());
            if self.tree.is_transposition(child) {
                child.link = child.link.dead_end();
            }
        }
    }

    /// Gives the children their new masks: from the cache, or else from the tables.
    #[inline(always)]
    unsafe fn look_up_masks(&self, count: usize) {
        let cache = self.tree.lookups().cache;
        let changed_keys = (&raw mut (*self.scratch).changed_keys).cast::<u16>();
        let words = cache.words();
        let missed = (&raw mut (*self.scratch).missed).cast::<u32>();
        let children = self.children.cast::<u32>();
        let key_place = |index: usize| children.add((*changed_keys.add(index)).into());
        // A node's masks follow its keys.
        let mask_place = |key_place: *mut u32| key_place.add(MASKED_PATTERNS);
        let cached = |key: u32| -> &AtomicU32 { words.get_unchecked(key as usize & (words.len() - 1)) };
        for index in 0..count {
            prefetch(cached(*key_place(index)));
        }
        let mut misses = 0;
        for index in 0..count {
            let place = key_place(index);
            let key = *place;
            let word = cached(key).load(Ordering::Relaxed);
            *mask_place(place) = word & MASK;
            // Above its mask, a word has the top bits of its key. Those that differ move to the front of the list.
            if word ^ key > MASK {
                *missed.add(misses) = key;
                *changed_keys.add(misses) = *changed_keys.add(index);
                misses += 1;
            }
        }
        let masks = std::slice::from_raw_parts_mut(missed, misses);
        cache.work_out(masks);
        for (index, &mask) in masks.iter().enumerate() {
            *mask_place(key_place(index)) = mask;
        }
    }
}
