//! What one thread does in a round: it makes nodes of its range of the children, and expands them.

use std::ops::Range;

use super::brood::{Brood, Child, Cut, shared_by};
use super::cursor::Cursor;
use super::scorer::{Head, Scorer};
use crate::limits::Counts;
use crate::puzzle::{Metric, Move};
use crate::sys::prefetch;

/// A node is known again for about this many levels.
const SEEN_LEVELS: usize = 8;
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
    chosen: Vec<Child>,
    pub(super) brood: Brood,
    spare: Brood,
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
            brood: Brood::default(),
            spare: Brood::default(),
            solved_at: None,
            counts: Counts::default(),
        }
    }

    pub(super) fn search(&mut self, round: &Round, sources: &[Brood], rank: i32, range: Range<usize>) {
        let entries = (SEEN_LEVELS * round.width).max(1 << 12);
        if self.seen.len() < entries / 2 {
            self.seen = vec![0; entries.next_power_of_two()];
        }
        self.reroot(round.trunk);
        self.choose(sources, rank, range, round.grown, round.width);
        if round.is_stale {
            self.rescore(&round.scorer);
        }
        for level in 0..round.levels {
            if level > 0 {
                std::mem::swap(&mut self.brood, &mut self.spare);
                let source = [std::mem::take(&mut self.spare)];
                self.choose(&source, Cut::new(&source, round.width, 1).rank, 0..usize::MAX, 0, round.width);
                [self.spare] = source;
            }
            let Some(moves_left) = round.moves_left.checked_sub(level + 1) else { return self.brood.clear() };
            if self.expand(round, moves_left.saturating_mul(round.longest_slide).try_into().unwrap_or(u32::MAX)) {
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

    fn reroot(&mut self, trunk: &[Move]) {
        let new = &trunk[self.rooted..];
        let shared = shared_by(&self.path, new);
        if shared < new.len() {
            self.go(shared, &new[shared..]);
        }
        self.path.drain(..new.len());
        self.rooted = trunk.len();
    }

    /// Makes nodes of the children in `range` that are within `rank` and have not been seen.
    fn choose(&mut self, sources: &[Brood], rank: i32, mut range: Range<usize>, grown: usize, width: usize) {
        let mut path = Vec::new();
        self.brood.clear();
        for source in sources {
            let count = source.children.len();
            let children = &source.children[range.start.min(count)..range.end.min(count)];
            range = range.start.saturating_sub(count)..range.end.saturating_sub(count);
            let Some(&first) = children.first() else { continue };
            self.chosen.resize(self.chosen.len().max(children.len()), first);
            let (chosen, mut kept) = (&mut self.chosen[..], 0);
            for &child in children {
                chosen[kept] = child;
                kept += usize::from(child.rank <= rank);
            }
            // Many may tie, and the sample may mislead.
            let count = kept.min(width + width / 4 + 1 - self.brood.nodes.len());
            let (shift, mut kept) = (u32::BITS - self.seen.len().ilog2(), 0);
            for index in 0..count {
                let (child, ahead) = (chosen[index], chosen[(index + PREFETCH_AHEAD).min(count - 1)].head.hash);
                prefetch(self.seen.as_ptr().wrapping_add((ahead >> shift) as usize));
                chosen[kept] = child;
                let hash = child.head.hash;
                kept += usize::from(std::mem::replace(&mut self.seen[(hash >> shift) as usize], hash) != hash);
            }
            if kept > 0 {
                self.brood.adopt(source, &chosen[..kept], grown, &mut path);
            }
        }
    }

    /// Adds up each node's score afresh, from the end of the trunk.
    fn rescore(&mut self, scorer: &Scorer) {
        let (mut brood, mut along_path, mut scores) =
            (std::mem::take(&mut self.brood), vec![Head::default()], Vec::new());
        for (_, shared, steps) in brood.walk() {
            self.go(shared, &[]);
            along_path.truncate(shared + 1);
            for &step in steps {
                along_path.push(scorer.child(&self.cursor, along_path[self.path.len()], step));
                self.cursor.slide([step]);
                self.path.push(step);
            }
            scores.push(along_path[self.path.len()].score);
        }
        brood.nodes.iter_mut().zip(scores).for_each(|(node, score)| node.head.score = score);
        self.brood = brood;
    }

    /// Makes the children that are `within` this Manhattan distance, and says whether one is the goal.
    #[inline(never)]
    fn expand(&mut self, round: &Round, within: u32) -> bool {
        let (mut brood, scorer, mut nearest) = (std::mem::take(&mut self.brood), &round.scorer, u32::MAX);
        let (mut children, grid) = (std::mem::take(&mut brood.children), self.cursor.grid);
        for (parent, (head, shared, steps)) in brood.walk().enumerate() {
            let made = if parent == 0 { shared_by(&self.path, steps) } else { 0 };
            self.go(shared + made, &steps[made..]);
            let (blank, wanted) = (self.cursor.blank, scorer.wanted(&self.cursor));
            let mut add = |cursor: &Cursor, head: Head, tiles: usize, step: Move| {
                let mut charged = scorer.child(cursor, head, step);
                let (child, blank) = (charged, cursor.blank.wrapping_add_signed(grid.offsets[step as usize]));
                let rank = scorer.rank(cursor, &mut charged, blank, wanted);
                nearest = nearest.min(child.manhattan);
                if child.manhattan <= within {
                    children.push(Child::new(charged, rank, parent, tiles, step));
                }
                child
            };
            let last = self.path.last();
            let back = last.map_or(0, |last| 1 << last.opposite() as u8);
            let on = last.filter(|_| round.metric != Metric::SingleTile).map_or(0, |&last| 1 << last as u8);
            let mut exits = grid.sites[blank].exits & !back & !on;
            while exits != 0 {
                let step = Move::ALL[exits.trailing_zeros() as usize % 4];
                exits &= exits - 1;
                let (mut head, mut tiles) = (head, 0);
                loop {
                    (head, tiles) = (add(&self.cursor, head, tiles + 1, step), tiles + 1);
                    let next = self.cursor.blank.wrapping_add_signed(grid.offsets[step as usize]);
                    if tiles == round.longest_slide || grid.sites[next].exits >> step as u8 & 1 == 0 {
                        break;
                    }
                    self.cursor.slide([step]);
                }
                if tiles > 1 {
                    self.cursor.slide(std::iter::repeat_n(step.opposite(), tiles - 1));
                }
            }
        }
        self.counts += Counts { expanded: brood.nodes.len() as u64, generated: children.len() as u64 };
        brood.children = children;
        self.brood = brood;
        nearest == 0
    }
}
