//! A node of a long search, which carries the move mask of each of its patterns.
//!
//! So its children are judged in all views without a lookup, and only those that stay within the bound are made.
//! Each of them then looks up the masks of the few patterns that hold the tile that moved.

use std::sync::Arc;

use super::transpositions::{BoardKey, PATH_MOVES, PackedPath, Transpositions};
use super::tree::{Node, Tree, packed_step};
use crate::pdb::{Additive, Automaton, Link, MASKED_PATTERNS, MASKED_VIEWS, MAX_CELLS, MaskCache, Part, SearchTables};
use crate::puzzle::{Board, Move};

/// A 1 in each view's byte.
const EACH_VIEW: u64 = u64::MAX / 255;
/// The top bit of each view's byte is set beside its slack. If the slack falls below 0, the subtraction clears this
/// bit and leaves the next view's byte alone.
const GUARD_BITS: u64 = EACH_VIEW << 7;
/// The most slack that fits under a guard bit. No 5x5 board is more than 205 moves from its goal, so no real bound
/// leaves more.
const MAX_SLACK: u32 = 127;

/// Whether every view has at least so much.
#[inline]
pub(super) fn has_slack(slacks: u64, least: u16) -> bool {
    slacks.wrapping_sub(EACH_VIEW.wrapping_mul(least.into())) & GUARD_BITS == GUARD_BITS
}

type ByPattern = [u32; MASKED_PATTERNS];

/// It fills three cache lines. The kernel relies on `keys` coming first, and `masks` right after them.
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
    pub(super) path: PackedPath,
    /// Whether the path begins at the start, and not at a later root.
    is_from_start: bool,
}

/// What one move of one tile does to each pattern. Those that do not hold the tile have zeroes.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct MoveEffect {
    /// The move's bit in a mask, or 0 where the pattern does not hold the tile.
    pub(super) bits: ByPattern,
    /// What the move adds to a key.
    pub(super) added: ByPattern,
}

/// The patterns that hold one tile. No view has two of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Holders {
    pub(super) patterns: [u16; MASKED_VIEWS],
    pub(super) count: usize,
}

/// The 16 patterns are taken as two halves of 8. For each half, and each set of its patterns that goes uphill, this
/// is what to subtract from a node's slacks.
type SlackCosts = [[u64; 256]; 2];

/// What the kernel reads without bounds checks. A [`MaskedTree`] makes the parts fit each other, and never changes them.
#[derive(Clone, Copy)]
pub(super) struct Lookups<'a> {
    pub(super) automaton: &'a Automaton,
    pub(super) cache: &'a MaskCache,
    /// By [`effect_index`].
    pub(super) effects: &'a [MoveEffect],
    /// By the tile's home.
    pub(super) holders: &'a [Holders; MAX_CELLS],
    pub(super) costs: &'a SlackCosts,
}

/// For the tile with this home, and the move of the blank with this number.
#[inline]
pub(super) fn effect_index(home: usize, step_number: usize) -> usize {
    home * 4 + step_number
}

pub(crate) struct MaskedTree {
    /// Only for its automaton.
    tables: Arc<SearchTables>,
    cache: MaskCache,
    transpositions: Transpositions,
    effects: Vec<MoveEffect>,
    holders: [Holders; MAX_CELLS],
    costs: SlackCosts,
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
        let homes = start.homes_in(goal);
        let (parts, views) = heuristic.distinct_parts();
        let cache = MaskCache::new(&parts, cache_bytes)?;
        let mut keys = [0; MASKED_PATTERNS];
        for (key, part) in keys.iter_mut().zip(&parts) {
            *key = cache.key(part, &homes);
        }
        let mut root_homes = [0; MAX_CELLS];
        for (byte, &home) in root_homes.iter_mut().zip(&homes) {
            *byte = home as u8;
        }
        let mut root = MaskedNode {
            keys,
            masks: keys,
            slacks: u64::MAX,
            link: tables.automaton().start(start.blank()),
            depth: 0,
            homes: root_homes,
            path: PackedPath::default(),
            is_from_start: true,
        };
        // This turns the keys into their masks.
        cache.work_out(&mut root.masks[..parts.len()]);
        let mut effects = vec![MoveEffect::default(); 4 * MAX_CELLS];
        for home in 0..MAX_CELLS {
            for step in Move::ALL {
                effects[effect_index(home, step as usize)] = MoveEffect::new(&parts, home, step);
            }
        }
        Some(Self {
            tables: Arc::clone(tables),
            effects,
            holders: std::array::from_fn(|home| Holders::new(&parts, home)),
            costs: [0, 1].map(|half| std::array::from_fn(|uphill| slack_cost(&views, uphill << (8 * half)))),
            estimates: heuristic.estimates(&homes, start.blank()),
            cache,
            transpositions: Transpositions::new(transposition_bytes)?,
            root,
        })
    }

    /// Starts to fetch what [`Self::is_transposition`] will read.
    #[cold]
    pub(super) fn prefetch_transposition(&self, node: &MaskedNode) {
        self.transpositions.prefetch(&node.board());
    }

    pub(super) fn is_transposition(&self, node: &MaskedNode) -> bool {
        let has_whole_path = node.is_from_start && node.depth() <= PATH_MOVES;
        has_whole_path && self.transpositions.is_beaten(&node.board(), node.depth as u8, &node.path)
    }

    #[inline]
    pub(super) fn lookups(&self) -> Lookups<'_> {
        Lookups {
            automaton: self.tables.automaton(),
            cache: &self.cache,
            effects: &self.effects,
            holders: &self.holders,
            costs: &self.costs,
        }
    }
}

/// A 1 in the byte of each view that has a pattern among the bits of `uphill`. A view is the list of its patterns.
fn slack_cost(views: &[Vec<usize>], uphill: usize) -> u64 {
    let mut cost = 0;
    for (view, patterns) in views.iter().enumerate() {
        if patterns.iter().any(|&pattern| uphill & (1 << pattern) != 0) {
            cost |= 1 << (8 * view);
        }
    }
    cost
}

impl MaskedNode {
    fn board(&self) -> BoardKey {
        let mut board = self.homes;
        board[self.link.blank()] = u8::MAX;
        board
    }
}

impl MoveEffect {
    fn new(parts: &[&Part], home: usize, step: Move) -> Self {
        let mut effect = Self::default();
        for (pattern, part) in parts.iter().enumerate().filter(|(_, part)| part.homes.contains(home)) {
            let (added, bit) = MaskCache::slide(part, home, step.opposite());
            effect.added[pattern] = added;
            effect.bits[pattern] = 1 << bit;
        }
        effect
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
            *slack = (bound.checked_sub(estimate)? / 2).min(MAX_SLACK) as u8;
        }
        Some(MaskedNode { slacks: u64::from_le_bytes(slacks) | GUARD_BITS, ..self.root })
    }

    /// It works every mask out afresh.
    fn child(&self, node: &MaskedNode, step: Move) -> Option<MaskedNode> {
        let link = self.tables.automaton().follow(node.link, step)?;
        let home = node.homes[link.blank()];
        let mut child = MaskedNode { link, depth: node.depth + 1, ..*node };
        child.homes[node.link.blank()] = home;
        child.path[node.depth().min(PATH_MOVES) / 4] |= packed_step(node.depth(), step as usize);
        let effect = &self.effects[effect_index(home.into(), step as usize)];
        let holders = &self.holders[usize::from(home)];
        for pattern in holders.patterns[..holders.count].iter().map(|&pattern| usize::from(pattern)) {
            let uphill = node.masks[pattern] & effect.bits[pattern] != 0;
            child.slacks -= self.costs[pattern / 8][usize::from(uphill) << (pattern % 8)];
            child.keys[pattern] = node.keys[pattern].wrapping_add(effect.added[pattern]);
            child.masks[pattern] = child.keys[pattern];
            self.cache.work_out(&mut child.masks[pattern..=pattern]);
        }
        if has_slack(child.slacks, 0) { Some(child) } else { None }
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
        let slacks = (self.slacks ^ GUARD_BITS).to_le_bytes();
        slacks.into_iter().min().unwrap_or(0).into()
    }

    fn packed_path(&self) -> &[u8] {
        &self.path
    }

    fn as_root(&self) -> Self {
        Self { depth: 0, path: PackedPath::default(), is_from_start: false, ..*self }
    }
}
