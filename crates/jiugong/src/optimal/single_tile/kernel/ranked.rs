//! The inner loop for ranked nodes: depth-first search, a batch of nodes at a time.
//!
//! One node at a time, the search would wait for memory at every table read, and mispredict the
//! branch on what it read. So each stage runs over a whole batch, whose children lie in columns that
//! vector instructions work on. Addresses are prefetched a stage before they are read, children are
//! dropped without branching, and the second view is read only for those that the first leaves.
//!
//! Nothing here checks bounds. That is sound because every child is a legal move on a real board: nodes descend
//! from the root of the same `RankedTree`, links come from a validated `Automaton`, and `SearchTables` has the indexes
//! of its own tables. What the tables hold decides which children stay, never an address.
#![allow(unsafe_code, clippy::inline_always)]
#![allow(clippy::cast_ptr_alignment, reason = "the indexes are aligned, and their sections are multiples of 8 bytes")]

use std::mem::{MaybeUninit, offset_of};

use super::expansion::{Expansion, Kernel};
use crate::limits::Counts;
use crate::optimal::single_tile::ranked::{PATH_MOVES, PartState, RankedNode, RankedTree, Standing};
use crate::optimal::single_tile::tree::Node;
use crate::pdb::{IndexTables, LOW_BITS, Link, MAX_PARTS, MAX_VIEWS, SearchTables};
use crate::sys::lanes::{Instructions, Lanes, MAX_LANES, Vectorised};
use crate::sys::prefetch;

#[cfg(target_endian = "big")]
compile_error!("the search reads bytes and halves out of little-endian words");

const BATCH: usize = 64;
/// Four children a parent, and room for a last vector to hang over the end.
const CHILDREN: usize = 4 * BATCH + MAX_LANES;

/// A wide batch hides more latency, but in a small pass it also expands many nodes beside the solution's path.
pub(crate) fn batch_size(expanded: u64) -> u64 {
    (expanded / 128).clamp(BATCH as u64 / 2, BATCH as u64)
}

impl<const PARTS: usize> Kernel for RankedTree<PARTS> {
    /// The widest vectors are up to a tenth faster here, but some processors take a while to wake them.
    fn instructions(expanded: u64) -> Instructions {
        if expanded < 1 << 20 { Instructions::likely_fastest() } else { Instructions::widest() }
    }

    fn expand(expansion: Expansion<Self>, instructions: Instructions) -> Option<Self::Node> {
        instructions.run(expansion)
    }
}

impl<const PARTS: usize> Vectorised for Expansion<'_, RankedTree<PARTS>> {
    type Output = Option<RankedNode<PARTS>>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self { tree, reserves, open, mut expansions, counts } = self;
        let tables = tree.tables();
        let mut scratch = MaybeUninit::<Scratch<PARTS>>::uninit();
        // SAFETY: zeroes are valid numbers.
        unsafe { (&raw mut (*scratch.as_mut_ptr()).columns).write_bytes(0, 1) };
        let slides =
            [0, 1].map(|view| tables.slides().get(view).map_or(std::ptr::null(), |slides| slides.as_ptr().cast()));
        let (indexes, bases) = (tables.indexes().bytes().as_ptr(), table_bases(tables));
        let batch = Batch::<PARTS> { tables, scratch: scratch.as_mut_ptr(), indexes, slides, bases };
        while expansions > 0 && !open.is_empty() {
            let parents = open.len().min(expansions.min(batch_size(counts.expanded)) as usize);
            expansions -= parents as u64;
            // SAFETY: the stages run in order, each on the children that the one before left.
            let goal = unsafe {
                let mut children = batch.branch(open, parents);
                *counts += Counts { expanded: parents as u64, generated: children as u64 };
                children = batch.filter::<L, 0>(children);
                if tables.slides().len() > 1 {
                    children = batch.filter::<L, 1>(children);
                }
                batch.push(children, reserves, open)
            };
            if goal.is_some() {
                return goal;
            }
        }
        None
    }
}

/// By view and slot: where a table would begin if its tagged ranks began at 0.
fn table_bases(tables: &SearchTables) -> [[*const u8; MAX_PARTS]; MAX_VIEWS] {
    let mut bases = [[std::ptr::null(); MAX_PARTS]; MAX_VIEWS];
    for (bases, parts) in bases.iter_mut().zip(&tables.heuristic().views) {
        for (base, part) in bases.iter_mut().zip(parts) {
            *base = part.table.bits().as_ptr().wrapping_sub(IndexTables::rank_tag(part.homes.len()) as usize / 8);
        }
    }
    bases
}

/// What is known of each child. The columns from `LINK` on follow a child when others are dropped.
mod column {
    /// These two carry values from one step of `filter` to the next.
    pub(super) const A: usize = 0;
    pub(super) const B: usize = 1;
    /// In the present view: the moving tile's part, and its entry in `SearchTables::slides`.
    pub(super) const SLOT: usize = 2;
    pub(super) const SLIDE: usize = 3;
    pub(super) const LINK: usize = 4;
    /// The parent's offset in `Scratch::parents`.
    pub(super) const PARENT: usize = 5;
    /// The moving tile's byte of `RankedNode::slots`.
    pub(super) const SLOTS: usize = 6;
    pub(super) const STANDING: usize = 7;
    /// For each view, the two words of the one `PartState` that the move changes.
    pub(super) const OCCUPIED: [usize; 2] = [8, 10];
    pub(super) const ORDER: [usize; 2] = [9, 11];
    pub(super) const COUNT: usize = 12;
}
use column::{A, B, LINK, OCCUPIED, ORDER, PARENT, SLIDE, SLOT, SLOTS, STANDING};

#[repr(C, align(64))]
struct Scratch<const PARTS: usize> {
    parents: [RankedNode<PARTS>; BATCH],
    columns: [[u32; CHILDREN]; column::COUNT],
    entries: [*const u8; CHILDREN],
}

/// Parents and entries start out uninitialised, and are written before they are read. The last vector
/// of a column may hang over into stale numbers, which are computed on but never used as addresses.
struct Batch<'a, const PARTS: usize> {
    tables: &'a SearchTables,
    scratch: *mut Scratch<PARTS>,
    indexes: *const u8,
    slides: [*const u32; MAX_VIEWS],
    bases: [[*const u8; MAX_PARTS]; MAX_VIEWS],
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each stage is one unsafe operation, for the reasons at the top of the file")]
impl<const PARTS: usize> Batch<'_, PARTS> {
    #[inline(always)]
    unsafe fn cell(&self, column: usize, child: usize) -> *mut u32 {
        (&raw mut (*self.scratch).columns[column]).cast::<u32>().add(child)
    }

    #[inline(always)]
    unsafe fn get(&self, column: usize, child: usize) -> usize {
        *self.cell(column, child) as usize
    }

    #[inline(always)]
    unsafe fn load<L: Lanes>(&self, column: usize, child: usize) -> L {
        L::load(self.cell(column, child))
    }

    #[inline(always)]
    unsafe fn parents(&self) -> *mut RankedNode<PARTS> {
        (&raw mut (*self.scratch).parents).cast()
    }

    /// Takes parents off the stack, lists the moves that the automaton allows them, and counts those.
    #[inline(always)]
    unsafe fn branch(&self, open: &mut Vec<RankedNode<PARTS>>, parents: usize) -> usize {
        let (first, mut children) = (open.len() - parents, 0);
        let rows = self.tables.automaton().rows().as_ptr();
        for (index, parent) in open[first..].iter().enumerate() {
            copy(parent, self.parents().add(index));
            // Writing four children and keeping fewer needs no branch.
            copy(rows.add(parent.link.state()), self.cell(LINK, children).cast());
            self.cell(PARENT, children).cast::<[u32; 4]>().write([(index * size_of::<RankedNode<PARTS>>()) as u32; 4]);
            self.cell(STANDING, children).cast::<[u32; 4]>().write([parent.standing.0 + Standing::ONE_DEEPER; 4]);
            children += parent.link.onward_links();
        }
        open.truncate(first);
        let slots = self.parents().cast::<u8>().add(offset_of!(RankedNode<PARTS>, slots));
        for child in 0..children {
            let cell = self.get(PARENT, child) + (self.get(LINK, child) & Link::BLANK as usize);
            *self.cell(SLOTS, child) = u32::from(*slots.add(cell));
        }
        children
    }

    /// Makes each child's move in one view, and returns how many stay within the bound. Arithmetic is
    /// done on vectors, and lookups one by one, which measures faster than gather instructions.
    #[inline(always)]
    unsafe fn filter<L: Lanes, const VIEW: usize>(&self, children: usize) -> usize {
        let vectors = (0..children).step_by(L::COUNT);
        let entries = (&raw mut (*self.scratch).entries).cast::<*const u8>();
        for at in vectors.clone() {
            self.choose_part::<L, VIEW>(at);
        }
        for child in 0..children {
            self.fetch_part::<VIEW>(child);
        }
        for at in vectors.clone() {
            self.slide::<L, VIEW>(at);
        }
        for child in 0..children {
            self.rank_set::<VIEW>(child);
        }
        for child in 0..children {
            *entries.add(child) = self.locate::<VIEW>(child);
        }
        for child in 0..children {
            *self.cell(A, child) = u32::from(**entries.add(child));
        }
        let mut kept = 0;
        for at in vectors {
            kept += self.judge::<L, VIEW>(at, (children - at).min(L::COUNT), kept);
        }
        kept
    }

    /// Leaves in `A` the offset of the moving tile's part in the parents, and in `B` the index of its slide.
    #[inline(always)]
    unsafe fn choose_part<L: Lanes, const VIEW: usize>(&self, at: usize) {
        let n = L::splat;
        let slot = self.load::<L>(SLOTS, at) >> n(4 * VIEW as u32) & n(15);
        slot.store(self.cell(SLOT, at));
        (self.load::<L>(PARENT, at) + (slot << n(3))).store(self.cell(A, at));
        (slot << n(7) | self.load::<L>(LINK, at) & n(Link::SLIDE)).store(self.cell(B, at));
    }

    #[inline(always)]
    unsafe fn fetch_part<const VIEW: usize>(&self, child: usize) {
        let state = *self.parents().cast::<PartState>().add(VIEW * PARTS).byte_add(self.get(A, child));
        *self.cell(SLIDE, child) = *self.slides[VIEW].add(self.get(B, child));
        *self.cell(OCCUPIED[VIEW], child) = state.occupied;
        *self.cell(ORDER[VIEW], child) = state.order;
    }

    /// Moves the tile within its part. Leaves in `B` the index of the new rank.
    #[inline(always)]
    unsafe fn slide<L: Lanes, const VIEW: usize>(&self, at: usize) {
        let n = L::splat;
        let (before, order, slide) =
            (self.load::<L>(OCCUPIED[VIEW], at), self.load::<L>(ORDER[VIEW], at), self.load::<L>(SLIDE, at));
        let (from, to) = (n(1) << (slide & n(31)), n(1) << (slide >> n(8) & n(31)));
        let after = before ^ from ^ to;
        let places = (before & (from - n(1))).count_ones() << n(3) | (after & (to - n(1))).count_ones();
        after.store(self.cell(OCCUPIED[VIEW], at));
        ((order & n(0xFFFF)) << n(6) | places).store(self.cell(B, at));
        // The value is guessed to go downhill; `judge` corrects it.
        (order - n(1 << 30)).store(self.cell(ORDER[VIEW], at));
    }

    /// Leaves in `A` the index of the new placement.
    #[inline(always)]
    unsafe fn rank_set<const VIEW: usize>(&self, child: usize) {
        let set = self.get(OCCUPIED[VIEW], child);
        let high = *self.indexes.add(IndexTables::HIGH_RANKS).cast::<u32>().add(set >> LOW_BITS);
        let low = *self.indexes.add(IndexTables::LOW_RANKS).cast::<u16>().add(set % (1 << LOW_BITS));
        let placement = high + u32::from(low);
        *self.cell(A, child) = placement;
        prefetch(self.indexes.cast::<[u32; 2]>().add(placement as usize));
        // Only patterns so large that two make a view have more ranks than stay in cache.
        if PARTS == 2 {
            prefetch(self.indexes.add(IndexTables::NEW_RANKS).cast::<u16>().add(self.get(B, child)));
        }
    }

    /// The byte that holds the new entry.
    #[inline(always)]
    unsafe fn locate<const VIEW: usize>(&self, child: usize) -> *const u8 {
        let [first_block, regions] = *self.indexes.cast::<[u32; 2]>().add(self.get(A, child));
        let slide = self.cell(SLIDE, child);
        let (blank, block_bytes) = (*slide.cast::<u8>(), *slide.cast::<u16>().add(1));
        let block = first_block as usize + usize::from(*self.indexes.add(regions as usize + usize::from(blank)));
        let rank = *self.indexes.add(IndexTables::NEW_RANKS).cast::<u16>().add(self.get(B, child));
        *self.cell(ORDER[VIEW], child).cast::<u16>() = rank;
        let table = *self.bases[VIEW].get_unchecked(self.get(SLOT, child));
        let entry = table.wrapping_add(block * usize::from(block_bytes) + usize::from(rank) / 8);
        prefetch(entry);
        entry
    }

    /// Tells up from down for `real` children, moves those within the bound to `to`, and counts them.
    #[inline(always)]
    unsafe fn judge<L: Lanes, const VIEW: usize>(&self, at: usize, real: usize, to: usize) -> usize {
        let n = L::splat;
        let (order, standing) = (self.load::<L>(ORDER[VIEW], at), self.load::<L>(STANDING, at));
        let uphill = (self.load::<L>(A, at) >> (order & n(7)) ^ order >> n(31)) & n(1);
        let overdrawn = (standing >> n(8 * VIEW as u32) & n(0xFF)) - uphill;
        let keep = !overdrawn.top_bits() & ((1 << real) - 1);
        (order ^ uphill << n(31)).compress(keep).store(self.cell(ORDER[VIEW], to));
        (standing - (uphill << n(8 * VIEW as u32))).compress(keep).store(self.cell(STANDING, to));
        for column in LINK..ORDER[VIEW] {
            if column != STANDING {
                self.load::<L>(column, at).compress(keep).store(self.cell(column, to));
            }
        }
        keep.count_ones() as usize
    }

    /// Makes nodes of the children that are left. One as deep as the bound has an estimate of 0: the goal.
    #[inline(always)]
    unsafe fn push(
        &self,
        children: usize,
        reserves: &[u16],
        open: &mut Vec<RankedNode<PARTS>>,
    ) -> Option<RankedNode<PARTS>> {
        open.reserve(children);
        let (mut node, rows) = (open.as_mut_ptr().add(open.len()), self.tables.automaton().rows().as_ptr());
        let two_views = self.tables.slides().len() > 1;
        for child in 0..children {
            let (link, standing) = (*self.cell(LINK, child).cast::<Link>(), Standing(*self.cell(STANDING, child)));
            let (parent, slots) = (&*self.parents().byte_add(self.get(PARENT, child)), self.get(SLOTS, child));
            prefetch(rows.add(link.state()));
            copy(parent, node);
            let moved = |view: usize| PartState {
                occupied: *self.cell(OCCUPIED[view], child),
                order: *self.cell(ORDER[view], child),
            };
            *(*node).parts[0].get_unchecked_mut(slots & 15) = moved(0);
            if two_views {
                *(*node).parts[1].get_unchecked_mut(slots >> 4) = moved(1);
            }
            *(*node).slots.get_unchecked_mut(parent.link.blank()) = slots as u8;
            ((*node).link, (*node).standing) = (link, standing);
            let byte = parent.depth().min(PATH_MOVES) / 4;
            (*node).path[byte] = parent.path[byte] | (link.step_number() << (parent.depth() % 4 * 2)) as u8;
            if standing.depth() + 1 >= reserves.len() {
                return Some(*node);
            }
            node = node.add(usize::from(standing.total_slack() >= reserves[standing.depth()].into()));
        }
        open.set_len(node.offset_from_unsigned(open.as_ptr()));
        None
    }
}

/// As bytes, which keeps the compiler from copying field by field.
#[inline(always)]
unsafe fn copy<T>(from: *const T, to: *mut T) {
    // SAFETY: the callers pass two different places that each hold a `T`.
    unsafe { std::ptr::copy_nonoverlapping(from.cast::<u8>(), to.cast::<u8>(), size_of::<T>()) }
}
