//! What one thread does in a round: it makes nodes of its range of the children, and expands them.

use std::ops::Range;

use super::cursor::Cursor;
use super::cut::Cut;
use super::scorer::{Evaluation, Scorer};
use super::shard::{Child, Shard, Stop, common_prefix};
use crate::limits::Counts;
use crate::puzzle::{Metric, Move};
use crate::sys::prefetch;

/// A node is known again for about this many levels.
const SEEN_LEVELS: usize = 8;
/// However narrow the beam, the table of seen nodes is made with at least this many entries.
const MIN_SEEN_ENTRIES: usize = 1 << 12;
/// A child's entry in that table is fetched this many children before it is read.
const PREFETCH_AHEAD: usize = 12;

/// Levels that the threads search without hearing from each other.
pub(super) struct Round<'a> {
    pub(super) scorer: Scorer<'a>,
    /// Whether the nodes' scores are for another aim.
    pub(super) is_stale: bool,
    pub(super) metric: Metric,
    pub(super) trunk: &'a [Move],
    /// How many steps the trunk has gained since the last round.
    pub(super) grown: usize,
    pub(super) levels: usize,
    /// For each thread.
    pub(super) width: usize,
    /// The most moves that a solution may have, after those of the first level's nodes.
    pub(super) moves_left: usize,
    /// The most tiles that one move slides. On long lines, that is fewer than the metric allows.
    pub(super) longest_slide: usize,
}

pub(super) struct Worker<'a> {
    cursor: Cursor<'a>,
    /// The cursor has made this much of the trunk, and then `path`.
    rooted: usize,
    path: Vec<Move>,
    /// Recent nodes' hashes. One that is overwritten, or mistaken for another, costs only quality.
    seen: Vec<u32>,
    /// Room for the children that are about to become nodes.
    chosen: Vec<Child>,
    pub(super) shard: Shard,
    /// The level before, kept for its memory.
    spare: Shard,
    /// The level of the round in which a child was the goal.
    pub(super) solved_at: Option<usize>,
    pub(super) counts: Counts,
}

impl<'a> Worker<'a> {
    pub(super) fn new(cursor: Cursor<'a>) -> Self {
        Self {
            cursor,
            rooted: 0,
            path: Vec::new(),
            seen: Vec::new(),
            chosen: Vec::new(),
            shard: Shard::default(),
            spare: Shard::default(),
            solved_at: None,
            counts: Counts::default(),
        }
    }

    /// Searches a round, from those children in `range` of `sources` that are within `max_rank`.
    pub(super) fn search(&mut self, round: &Round, sources: &[Shard], max_rank: i32, range: Range<usize>) {
        let entries = (SEEN_LEVELS * round.width).max(MIN_SEEN_ENTRIES);
        if self.seen.len() < entries / 2 {
            self.seen = vec![0; entries.next_power_of_two()];
        }
        self.reroot(round.trunk);
        self.choose(sources, max_rank, range, round.grown, round.width);
        if round.is_stale {
            self.rescore(&round.scorer);
        }
        for level in 0..round.levels {
            if level > 0 {
                std::mem::swap(&mut self.shard, &mut self.spare);
                let source = std::mem::take(&mut self.spare);
                let sources = std::slice::from_ref(&source);
                let cut = Cut::new(sources, round.width, 1);
                self.choose(sources, cut.max_rank, 0..usize::MAX, 0, round.width);
                self.spare = source;
            }
            let Some(moves_left) = round.moves_left.checked_sub(level + 1) else {
                self.shard.clear();
                return;
            };
            let max_manhattan = moves_left.saturating_mul(round.longest_slide).try_into().unwrap_or(u32::MAX);
            if self.expand(round, max_manhattan) {
                self.solved_at = Some(level);
                return;
            }
        }
    }

    /// Takes the cursor back to the first `shared` steps of its path, and on by `steps`.
    #[inline]
    fn go(&mut self, shared: usize, steps: &[Move]) {
        self.cursor.undo(&self.path[shared..]);
        self.cursor.slide(steps.iter().copied());
        self.path.truncate(shared);
        self.path.extend_from_slice(steps);
    }

    /// Makes the cursor's path begin at the end of `trunk`.
    fn reroot(&mut self, trunk: &[Move]) {
        let new = &trunk[self.rooted..];
        let shared = common_prefix(&self.path, new);
        if shared < new.len() {
            self.go(shared, &new[shared..]);
        }
        self.path.drain(..new.len());
        self.rooted = trunk.len();
    }

    /// Makes nodes of the children in `range` that are within `max_rank` and have not been seen.
    fn choose(&mut self, sources: &[Shard], max_rank: i32, mut range: Range<usize>, grown: usize, width: usize) {
        let mut path = Vec::new();
        self.shard.clear();
        for source in sources {
            let count = source.children.len();
            let children = &source.children[range.start.min(count)..range.end.min(count)];
            range = range.start.saturating_sub(count)..range.end.saturating_sub(count);
            let Some(&first) = children.first() else { continue };
            self.chosen.resize(self.chosen.len().max(children.len()), first);
            let chosen = &mut self.chosen[..];
            let good = copy_within_rank(children, max_rank, chosen);
            // Many may tie, and the sample may mislead.
            let room = width + width / 4 + 1 - self.shard.nodes.len();
            let new = keep_unseen(&mut chosen[..good.min(room)], &mut self.seen);
            if new > 0 {
                self.shard.adopt(source, &chosen[..new], grown, &mut path);
            }
        }
    }

    /// Adds up each node's score afresh, from the end of the trunk.
    fn rescore(&mut self, scorer: &Scorer) {
        let mut shard = std::mem::take(&mut self.shard);
        let mut along_path = vec![Evaluation::default()];
        let mut scores = Vec::new();
        for Stop { shared, steps, .. } in shard.walk() {
            self.go(shared, &[]);
            along_path.truncate(shared + 1);
            for &step in steps {
                along_path.push(scorer.child(&self.cursor, along_path[self.path.len()], step));
                self.cursor.slide([step]);
                self.path.push(step);
            }
            scores.push(along_path[self.path.len()].score);
        }
        for (node, score) in shard.nodes.iter_mut().zip(scores) {
            node.evaluation.score = score;
        }
        self.shard = shard;
    }

    /// A bit for each move that is worth making from the cursor's board. None takes the last move back, and in the
    /// multi-tile metric none goes on with it.
    #[inline]
    fn exits(&self, metric: Metric) -> u8 {
        let mut exits = self.cursor.geometry.sites[self.cursor.blank].exits;
        if let Some(&last) = self.path.last() {
            exits &= !(1 << last.opposite() as u8);
            if metric == Metric::MultiTile {
                exits &= !(1 << last as u8);
            }
        }
        exits
    }

    /// Makes the children that are within `max_manhattan` of the goal, and says whether one is the goal.
    #[inline(never)]
    fn expand(&mut self, round: &Round, max_manhattan: u32) -> bool {
        let geometry = self.cursor.geometry;
        let scorer = &round.scorer;
        let mut shard = std::mem::take(&mut self.shard);
        let mut children = std::mem::take(&mut shard.children);
        let mut nearest = u32::MAX;
        for (parent, node) in shard.walk().enumerate() {
            // The first node holds its whole path, of which the cursor may have made a part already.
            let made = if parent == 0 { common_prefix(&self.path, node.steps) } else { 0 };
            self.go(node.shared + made, &node.steps[made..]);
            let target = scorer.first_target(&self.cursor);
            let mut exits = self.exits(round.metric);
            while exits != 0 {
                let step = Move::ALL[exits.trailing_zeros() as usize % 4];
                exits &= exits - 1;
                // One child for each number of tiles that slide this way.
                let mut evaluation = node.evaluation;
                let mut tiles = 0;
                loop {
                    tiles += 1;
                    evaluation = scorer.child(&self.cursor, evaluation, step);
                    let blank = geometry.neighbour(self.cursor.blank, step);
                    // The penalty is for a whole move, so a longer slide does not inherit it.
                    let mut charged = evaluation;
                    let rank = scorer.rank(&self.cursor, &mut charged, blank, target);
                    nearest = nearest.min(evaluation.manhattan);
                    if evaluation.manhattan <= max_manhattan {
                        children.push(Child::new(charged, rank, parent, tiles, step));
                    }
                    if tiles == round.longest_slide || geometry.sites[blank].exits >> step as u8 & 1 == 0 {
                        break;
                    }
                    self.cursor.slide([step]);
                }
                if tiles > 1 {
                    self.cursor.slide(std::iter::repeat_n(step.opposite(), tiles - 1));
                }
            }
        }
        self.counts += Counts { expanded: shard.nodes.len() as u64, generated: children.len() as u64 };
        shard.children = children;
        self.shard = shard;
        nearest == 0
    }
}

/// Copies the children that are within `max_rank` to the front of `chosen`, and counts them. It does not branch on a
/// child, since that could not be predicted.
#[inline]
fn copy_within_rank(children: &[Child], max_rank: i32, chosen: &mut [Child]) -> usize {
    let mut kept = 0;
    for &child in children {
        chosen[kept] = child;
        kept += usize::from(child.rank <= max_rank);
    }
    kept
}

/// Moves the children that are not in `seen` to the front, adds them to it, and counts them.
#[inline]
fn keep_unseen(children: &mut [Child], seen: &mut [u32]) -> usize {
    let shift = u32::BITS - seen.len().ilog2();
    let entry = |child: Child| (child.evaluation.hash >> shift) as usize;
    let mut kept = 0;
    for index in 0..children.len() {
        let child = children[index];
        let later = children[(index + PREFETCH_AHEAD).min(children.len() - 1)];
        prefetch(seen.as_ptr().wrapping_add(entry(later)));
        children[kept] = child;
        let before = std::mem::replace(&mut seen[entry(child)], child.evaluation.hash);
        kept += usize::from(before != child.evaluation.hash);
    }
    kept
}
