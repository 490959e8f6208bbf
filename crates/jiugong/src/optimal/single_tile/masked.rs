//! A node of a long search, which carries the move mask of each of its patterns.
//!
//! So its children are judged in all views without a lookup, and only those that stay within the bound are made.
//! Each of them then looks up the masks of the few patterns that hold the tile that moved.

use std::sync::Arc;

use super::transpositions::{PATH_MOVES, Path, Transpositions};
use super::tree::{Node, Tree};
use crate::pdb::{Additive, Link, MASKED_PATTERNS, MASKED_VIEWS, MAX_CELLS, MaskCache, Part, SearchTables};
use crate::puzzle::{Board, Move};

/// A 1 in each view's byte.
const EACH_VIEW: u64 = u64::MAX / 255;
/// Added to every slack. A view that is overdrawn loses this bit, and borrows from no other.
const IN_CREDIT: u64 = EACH_VIEW << 7;

/// Whether every view has at least so much.
#[inline]
pub(super) fn has_slack(slacks: u64, least: u16) -> bool {
    slacks.wrapping_sub(EACH_VIEW.wrapping_mul(least.into())) & IN_CREDIT == IN_CREDIT
}

type ByPattern = [u32; MASKED_PATTERNS];

/// Three cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct MaskedNode {
    pub(super) keys: ByPattern,
    pub(super) masks: ByPattern,
    /// For each view, a byte that says how many more moves may go uphill.
    pub(super) slacks: u64,
    pub(super) link: Link,
    pub(super) depth: u16,
    /// The home of each cell's tile. The blank's cell is stale.
    pub(super) homes: [u8; MAX_CELLS],
    pub(super) path: Path,
    /// Whether the path begins at the start, and not at a later root.
    is_from_start: bool,
}

/// What one move of one tile does to each pattern. Those that do not hold the tile have zeroes.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Slide {
    /// The shift that brings the move's bit to the top of a mask.
    pub(super) shifts: ByPattern,
    pub(super) added: ByPattern,
}

/// The patterns that hold one tile. No view has two of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Holders {
    pub(super) patterns: [u16; MASKED_VIEWS],
    pub(super) count: usize,
}

pub(crate) struct MaskedTree {
    /// Only for its automaton.
    tables: Arc<SearchTables>,
    cache: MaskCache,
    transpositions: Transpositions,
    /// By the tile's home times 4, plus the blank's move.
    slides: Vec<Slide>,
    holders: [Holders; MAX_CELLS],
    /// For each half of the patterns and each set of them that goes uphill, what that takes off the slacks.
    costs: [[u64; 256]; 2],
    root: MaskedNode,
    /// Each view's sum.
    estimates: Vec<u32>,
}

impl MaskedTree {
    /// `start` can reach `goal`, which the heuristic and the automaton in `tables` are for. `None` if there is no memory.
    pub(crate) fn new(
        heuristic: &Additive,
        tables: &Arc<SearchTables>,
        [start, goal]: [&Board; 2],
        cache_bytes: u64,
        transposition_bytes: u64,
    ) -> Option<Self> {
        assert!([start.size(), goal.size(), tables.heuristic().size] == [heuristic.size; 3]);
        assert!(goal.blank() == heuristic.blank_home && heuristic.views.len() <= MASKED_VIEWS);
        let (homes, (parts, views)) = (start.homes_in(goal), heuristic.distinct_parts());
        let cache = MaskCache::new(&parts, cache_bytes)?;
        let keys = std::array::from_fn(|pattern| parts.get(pattern).map_or(0, |part| cache.key(part, &homes)));
        let mut root = MaskedNode {
            keys,
            masks: keys,
            slacks: u64::MAX,
            link: tables.automaton().start(start.blank()),
            depth: 0,
            homes: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8)),
            path: Path::default(),
            is_from_start: true,
        };
        cache.work_out(&mut root.masks[..parts.len()]);
        let cost = |half: usize, uphill: usize| {
            let is_uphill = |&pattern: &usize| (uphill << (8 * half)) >> pattern & 1 != 0;
            (0..).zip(&views).map(|(view, patterns)| u64::from(patterns.iter().any(is_uphill)) << (8 * view)).sum()
        };
        Some(Self {
            tables: Arc::clone(tables),
            slides: (0..4 * MAX_CELLS).map(|slide| Slide::new(&parts, slide / 4, Move::ALL[slide % 4])).collect(),
            holders: std::array::from_fn(|home| Holders::new(&parts, home)),
            costs: [0, 1].map(|half| std::array::from_fn(|uphill| cost(half, uphill))),
            estimates: heuristic.estimates(&homes, start.blank()),
            cache,
            transpositions: Transpositions::new(transposition_bytes)?,
            root,
        })
    }

    /// Starts to fetch what [`Self::is_transposition`] will read.
    #[cold]
    pub(super) fn expect_transposition(&self, node: &MaskedNode) {
        self.transpositions.prefetch(&node.board());
    }

    pub(super) fn is_transposition(&self, node: &MaskedNode) -> bool {
        let has_whole_path = node.is_from_start && node.depth() <= PATH_MOVES;
        has_whole_path && self.transpositions.is_beaten(&node.board(), node.depth as u8, &node.path)
    }

    /// The kernel reads these unchecked, so they are made to fit each other here and cannot be changed.
    pub(super) fn lookups(&self) -> (&SearchTables, &MaskCache, &[Slide], &[Holders; MAX_CELLS], &[[u64; 256]; 2]) {
        (&self.tables, &self.cache, &self.slides, &self.holders, &self.costs)
    }
}

impl MaskedNode {
    fn board(&self) -> [u8; MAX_CELLS] {
        let mut board = self.homes;
        board[self.link.blank()] = u8::MAX;
        board
    }
}

impl Slide {
    fn new(parts: &[&Part], home: usize, step: Move) -> Self {
        let mut slide = Self::default();
        for (pattern, part) in parts.iter().enumerate().filter(|(_, part)| part.homes.contains(home)) {
            let (added, bit) = MaskCache::slide(part, home, step.opposite());
            (slide.added[pattern], slide.shifts[pattern]) = (added, 31 - bit);
        }
        slide
    }
}

impl Holders {
    fn new(parts: &[&Part], home: usize) -> Self {
        let mut holders = Self::default();
        for (pattern, _) in (0..).zip(parts).filter(|(_, part)| part.homes.contains(home)) {
            holders.patterns[holders.count] = pattern;
            holders.count += 1;
        }
        holders
    }
}

impl Tree for MaskedTree {
    type Node = MaskedNode;

    fn estimate(&self) -> u32 {
        self.estimates.iter().copied().max().unwrap_or(0)
    }

    fn root(&self, bound: u32) -> Option<MaskedNode> {
        let mut slacks = [u8::MAX; MASKED_VIEWS];
        for (slack, &estimate) in slacks.iter_mut().zip(&self.estimates) {
            // No 5x5 board is more than 205 moves from its goal, so no real bound leaves more.
            *slack = (bound.checked_sub(estimate)? / 2).min(127) as u8;
        }
        Some(MaskedNode { slacks: u64::from_le_bytes(slacks) | IN_CREDIT, ..self.root })
    }

    /// It works every mask out afresh.
    fn child(&self, node: &MaskedNode, step: Move) -> Option<MaskedNode> {
        let link = self.tables.automaton().follow(node.link, step)?;
        let home = node.homes[link.blank()];
        let mut child = MaskedNode { link, depth: node.depth + 1, ..*node };
        child.homes[node.link.blank()] = home;
        child.path[node.depth().min(PATH_MOVES) / 4] |= (step as u8) << (node.depth % 4 * 2);
        let (slide, holders) = (&self.slides[usize::from(home) * 4 + step as usize], &self.holders[usize::from(home)]);
        for pattern in holders.patterns[..holders.count].iter().map(|&pattern| usize::from(pattern)) {
            let uphill = (node.masks[pattern] << slide.shifts[pattern]) >> 31;
            child.slacks -= self.costs[pattern / 8][(uphill as usize) << (pattern % 8)];
            child.keys[pattern] = node.keys[pattern].wrapping_add(slide.added[pattern]);
            child.masks[pattern] = child.keys[pattern];
            self.cache.work_out(&mut child.masks[pattern..=pattern]);
        }
        has_slack(child.slacks, 0).then_some(child)
    }
}

impl Node for MaskedNode {
    const PATH_MOVES: usize = PATH_MOVES;

    #[inline]
    fn depth(&self) -> usize {
        self.depth.into()
    }

    /// The least of the views'.
    fn slack(&self) -> u32 {
        (self.slacks ^ IN_CREDIT).to_le_bytes().into_iter().min().map_or(0, u32::from)
    }

    fn packed_path(&self) -> &[u8] {
        &self.path
    }

    fn as_root(&self) -> Self {
        Self { depth: 0, path: Path::default(), is_from_start: false, ..*self }
    }
}
