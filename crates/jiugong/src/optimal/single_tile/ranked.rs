//! A node whose lookups rank each pattern's tiles anew. That needs no warming up, so it serves all but long searches.
//!
//! A node holds no board, only each pattern's entry, and what the next move needs. Bits are drawn high to low.
//!
//! ```text
//! PartState, one for each pattern of each view
//!   occupied  | 4 unused | 3 tiles - 1 |      25 the cells that the pattern is in       |
//!   order     | 2 value mod 4 |  14 unused  |   16 rank of the tiles' order, + tag      |
//! slots, a byte for each cell: the pattern that holds the cell's tile
//!             | 4 in view 1 | 4 in view 0 |
//! link
//!             |  22 the automaton's state  | 3 moves out of it | 2 last move | 5 blank  |
//! depth_and_slack
//!             |        16 depth        |  8 slack in view 1  |   8 slack in view 0     |
//! path, at 2 bits a move, four to a byte, the first move in the lowest bits
//! ```

use std::sync::Arc;

use super::tree::{Node, Tree, packed_step};
use crate::pdb::{Cells, Entry, IndexTables, Link, MAX_VIEWS, Part, SearchTables};
use crate::puzzle::{Board, Move};

/// The moves that a node remembers: as many as fill it to a multiple of 32 bytes.
pub(super) const PATH_MOVES: usize = 108;
/// One for each cell of a 5x5 board, rounded up to whole words.
const SLOT_BYTES: usize = 28;
/// Each view has this many bits of a cell's byte in `RankedNode::slots`.
pub(super) const SLOT_BITS: u32 = 4;
pub(super) const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;

/// One pattern's entry, in its table's frame and with the tags of the [`IndexTables`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(super) struct PartState {
    pub(super) occupied: u32,
    /// The rank in the low half. The top two bits are the value modulo 4, which is all that reading
    /// the next entry takes.
    pub(super) order: u32,
}

impl PartState {
    /// The bits of `order` that hold the rank.
    pub(super) const RANK_MASK: u32 = 0xFFFF;
    /// Where the value begins in `order`.
    pub(super) const VALUE_SHIFT: u32 = 30;

    fn new(part: &Part, entry: Entry, value: u32) -> Self {
        let tiles = part.homes.len();
        Self {
            occupied: entry.occupied.0 + IndexTables::set_tag(tiles),
            order: (entry.rank as u32 + IndexTables::rank_tag(tiles)) | (value << Self::VALUE_SHIFT),
        }
    }

    /// The entry, and its value modulo 4.
    fn entry(self, part: &Part, blank: usize) -> (Entry, u32) {
        let tiles = part.homes.len();
        let rank = (self.order & Self::RANK_MASK) - IndexTables::rank_tag(tiles);
        let occupied = Cells(self.occupied - IndexTables::set_tag(tiles));
        (Entry { occupied, blank, rank: rank as usize }, self.order >> Self::VALUE_SHIFT)
    }
}

/// One word, so that the kernel updates it in one step. From the low end: for each view, a byte that says how many more
/// moves may go uphill; then the depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct DepthAndSlack(pub(super) u32);

impl DepthAndSlack {
    pub(super) const ONE_DEEPER: u32 = 1 << 16;

    #[inline]
    pub(super) fn depth(self) -> usize {
        self.0 as usize >> 16
    }

    #[inline]
    pub(super) fn slack(self, view: usize) -> u32 {
        (self.0 >> (8 * view)) & 0xFF
    }

    #[inline]
    pub(super) fn total_slack(self) -> u32 {
        self.slack(0) + self.slack(1)
    }
}

/// With four parts a view it is two cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct RankedNode<const PARTS: usize> {
    pub(super) parts: [[PartState; PARTS]; MAX_VIEWS],
    /// For each cell, which part of each view holds its tile, four bits a view. The blank's cell is stale.
    pub(super) slots: [u8; SLOT_BYTES],
    pub(super) link: Link,
    pub(super) depth_and_slack: DepthAndSlack,
    pub(super) path: [u8; PATH_MOVES / 4 + 1],
}

pub(crate) struct RankedTree<const PARTS: usize> {
    tables: Arc<SearchTables>,
    /// It has no slack yet, since that depends on the bound.
    root: RankedNode<PARTS>,
    /// Each view's sum.
    estimates: Vec<u32>,
}

impl<const PARTS: usize> RankedTree<PARTS> {
    /// `start` can reach `goal`. The tables must be for that goal's size and blank.
    pub(super) fn new(tables: &Arc<SearchTables>, start: &Board, goal: &Board) -> Self {
        let heuristic = tables.heuristic();
        let homes = &start.homes_in(goal);
        let blank = start.blank();
        assert!((start.size(), goal.size(), goal.blank()) == (heuristic.size, heuristic.size, heuristic.blank_home));
        let mut node = RankedNode {
            parts: [[PartState::default(); PARTS]; MAX_VIEWS],
            slots: [0; SLOT_BYTES],
            link: tables.automaton().start(blank),
            depth_and_slack: DepthAndSlack::default(),
            path: Default::default(),
        };
        for (view, parts) in heuristic.views.iter().enumerate() {
            for (slot, part) in parts.iter().enumerate() {
                let (entry, low_bits) = part.entry(homes, blank);
                node.parts[view][slot] = PartState::new(part, entry, low_bits);
                for cell in (0..homes.len()).filter(|&cell| part.homes.contains(homes[cell] as usize)) {
                    node.slots[cell] |= (slot << (SLOT_BITS as usize * view)) as u8;
                }
            }
        }
        Self { tables: Arc::clone(tables), root: node, estimates: heuristic.estimates(homes, blank) }
    }

    pub(super) fn tables(&self) -> &SearchTables {
        &self.tables
    }
}

impl<const PARTS: usize> Tree for RankedTree<PARTS> {
    type Node = RankedNode<PARTS>;

    fn estimate(&self) -> u32 {
        self.estimates.iter().copied().max().unwrap_or(0)
    }

    fn root(&self, bound: u32) -> Option<Self::Node> {
        let mut node = self.root;
        for (view, &estimate) in self.estimates.iter().enumerate() {
            let slack = u8::try_from(bound.checked_sub(estimate)? / 2).expect("no estimate is 500 moves short");
            node.depth_and_slack.0 |= u32::from(slack) << (8 * view);
        }
        Some(node)
    }

    fn child(&self, node: &Self::Node, step: Move) -> Option<Self::Node> {
        let link = self.tables.automaton().follow(node.link, step)?;
        let from = link.blank();
        let to = node.link.blank();
        let mut child = RankedNode {
            link,
            depth_and_slack: DepthAndSlack(node.depth_and_slack.0 + DepthAndSlack::ONE_DEEPER),
            ..*node
        };
        child.slots[to] = node.slots[from];
        child.path[node.depth().min(PATH_MOVES) / 4] |= packed_step(node.depth(), step as usize);
        for (view, parts) in self.tables.heuristic().views.iter().enumerate() {
            let slot = usize::from(node.slots[from] >> (SLOT_BITS as usize * view)) & SLOT_MASK as usize;
            let part = &parts[slot];
            // The same cells, as the table sees them.
            let from = part.frame[from].into();
            let to = part.frame[to].into();
            let (entry, value) = node.parts[view][slot].entry(part, to);
            let entry = part.table.moved(entry, from, to);
            let is_downhill = part.table.is_lower(entry, value);
            if !is_downhill {
                if node.depth_and_slack.slack(view) == 0 {
                    return None;
                }
                child.depth_and_slack.0 -= 1 << (8 * view);
            }
            // Modulo 4, adding 3 takes 1 away.
            let value = if is_downhill { value + 3 } else { value + 1 };
            child.parts[view][slot] = PartState::new(part, entry, value);
        }
        Some(child)
    }
}

impl<const PARTS: usize> Node for RankedNode<PARTS> {
    const PATH_MOVES: usize = PATH_MOVES;

    #[inline]
    fn depth(&self) -> usize {
        self.depth_and_slack.depth()
    }

    /// Summed over the views.
    fn slack(&self) -> u32 {
        self.depth_and_slack.total_slack()
    }

    fn packed_path(&self) -> &[u8] {
        &self.path
    }

    fn as_root(&self) -> Self {
        Self {
            depth_and_slack: DepthAndSlack(self.depth_and_slack.0 % DepthAndSlack::ONE_DEEPER),
            path: Default::default(),
            ..*self
        }
    }
}
