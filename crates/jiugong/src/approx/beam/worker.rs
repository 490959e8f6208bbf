//! What one thread does in a round: it makes nodes of its range of the children, and expands them.

use std::ops::Range;

use super::children::{Children, Parent, worth_trying};
use super::cursor::Cursor;
use super::cut::Cut;
use super::model::Model;
use super::scorer::{Aim, Evaluation, Scorer};
use super::shard::{Candidate, Child, Shard, Stop, common_prefix};
use super::steps::Steps;
use crate::limits::Counts;
use crate::puzzle::{Metric, Move};
use crate::sys::prefetch;

/// A node is known again for about this many levels.
const SEEN_LEVELS: usize = 8;
/// However narrow the beam, the table of seen nodes is made with at least this many entries.
const MIN_SEEN_ENTRIES: usize = 1 << 12;
/// A child's entry in that table is fetched this many children before it is read.
const PREFETCH_AHEAD: usize = 32;

/// Levels that the threads search without hearing from each other.
pub(super) struct Round<'a, 'b> {
    pub(super) model: &'a Model,
    pub(super) aim: Aim,
    /// Whether the nodes' scores are for another aim.
    pub(super) is_stale: bool,
    pub(super) metric: Metric,
    pub(super) trunk: &'b [Move],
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
    scorer: Scorer<'a>,
    /// The cursor has made this much of the trunk, and then `path`.
    rooted: usize,
    path: Steps,
    /// Recent nodes' hashes. One that is overwritten, or mistaken for another, costs only quality.
    seen: Vec<u32>,
    /// Room for the children that are about to become nodes.
    chosen: Vec<Candidate>,
    pub(super) shard: Shard,
    /// The level before, kept for its memory.
    spare: Shard,
    /// The level of the round in which a child was the goal.
    pub(super) solved_at: Option<usize>,
    pub(super) counts: Counts,
}

impl<'a> Worker<'a> {
    pub(super) fn new(cursor: Cursor<'a>, scorer: Scorer<'a>) -> Self {
        Self {
            cursor,
            scorer,
            rooted: 0,
            path: Steps::default(),
            seen: Vec::new(),
            chosen: Vec::new(),
            shard: Shard::default(),
            spare: Shard::default(),
            solved_at: None,
            counts: Counts::default(),
        }
    }

    /// Searches a round, from those children in `range` of `sources` that are within `max_rank`.
    pub(super) fn search(&mut self, round: &Round<'a, '_>, sources: &[Shard], max_rank: i32, range: Range<usize>) {
        let entries = (SEEN_LEVELS * round.width).max(MIN_SEEN_ENTRIES);
        if self.seen.len() < entries / 2 {
            self.seen = vec![0; entries.next_power_of_two()];
        }
        if !self.scorer.serves(round.aim, round.width) {
            self.scorer = Scorer::new(round.model, round.aim, round.width);
        }
        self.reroot(round.trunk);
        self.choose(sources, max_rank, range, round.grown, round.width);
        if round.is_stale {
            self.rescore();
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

    fn go_back_to(&mut self, steps: usize) {
        self.cursor.undo(&self.path[steps..]);
        self.path.truncate(steps);
    }

    /// Makes the cursor's path begin at the end of `trunk`.
    fn reroot(&mut self, trunk: &[Move]) {
        let new = &trunk[self.rooted..];
        let shared = common_prefix(&self.path, new);
        if shared < new.len() {
            self.go_back_to(shared);
            self.cursor.slide(&new[shared..]);
        }
        self.path.remove_first(shared);
        self.rooted = trunk.len();
    }

    /// Makes nodes of the children in `range` that are within `max_rank` and have not been seen.
    fn choose(&mut self, sources: &[Shard], max_rank: i32, mut range: Range<usize>, grown: usize, width: usize) {
        self.shard.clear();
        for source in sources {
            let count = source.children.len();
            let places = range.start.min(count)..range.end.min(count);
            range = range.start.saturating_sub(count)..range.end.saturating_sub(count);
            self.chosen.resize(self.chosen.len().max(places.len()), Candidate::default());
            let chosen = &mut self.chosen[..];
            let good = list_within_rank(&source.children, places, max_rank, chosen);
            // Many may tie, and the sample may mislead.
            let room = width + width / 4 + 1 - self.shard.nodes.len();
            let new = keep_unseen(&mut chosen[..good.min(room)], &mut self.seen);
            if new > 0 {
                self.shard.adopt(source, &chosen[..new], grown);
            }
        }
    }

    /// Adds up each node's score afresh, from the end of the trunk.
    fn rescore(&mut self) {
        let mut shard = std::mem::take(&mut self.shard);
        let mut along_path = vec![Evaluation::default()];
        let mut scores = Vec::with_capacity(shard.nodes.len());
        for Stop { shared, own, .. } in shard.walk() {
            self.go_back_to(shared);
            along_path.truncate(shared + 1);
            let mut evaluation = along_path[shared];
            for &step in &shard.steps[own.clone()] {
                evaluation = self.scorer.child(&self.cursor, evaluation, step);
                along_path.push(evaluation);
                self.cursor.slide(&[step]);
            }
            self.path.replace_tail(shared, &shard.steps, own);
            scores.push(evaluation.score);
        }
        for (node, score) in shard.nodes.iter_mut().zip(scores) {
            node.evaluation.score = score;
        }
        self.shard = shard;
    }

    /// Makes the children that are within `max_manhattan` of the goal, and says whether one is the goal.
    #[inline(never)]
    fn expand(&mut self, round: &Round, max_manhattan: u32) -> bool {
        let Self { cursor, scorer, path, shard, .. } = self;
        let mut children = Children { list: std::mem::take(&mut shard.children), max_manhattan, has_goal: false };
        let worth_trying = Move::ALL.map(|last| worth_trying(last, round.metric));
        for (index, Stop { evaluation, mut shared, mut own }) in shard.walk().enumerate() {
            // The first node holds its whole path, of which the cursor may have made a part already.
            if index == 0 {
                shared = common_prefix(path, &shard.steps[own.clone()]);
                own.start += shared;
            }
            cursor.go(&path[shared..], &shard.steps[own.clone()]);
            path.replace_tail(shared, &shard.steps, own);
            let mut exits = cursor.geometry.sites[cursor.blank].exits;
            if let Some(&last) = path.last() {
                exits &= worth_trying[last as usize];
            }
            let parent = Parent { index, evaluation, target: scorer.first_target(cursor) };
            while exits != 0 {
                let step = Move::ALL[exits.trailing_zeros() as usize % 4];
                exits &= exits - 1;
                if round.longest_slide == 1 {
                    children.add_step(scorer, cursor, &parent, step);
                } else {
                    children.add_slides(scorer, cursor, &parent, step, round.longest_slide);
                }
            }
        }
        self.counts += Counts { expanded: shard.nodes.len() as u64, generated: children.list.len() as u64 };
        shard.children = children.list;
        children.has_goal
    }
}

/// Lists at the front of `chosen` those `places` whose children are within `max_rank`, and counts them. It does not
/// branch on a child, since that could not be predicted.
#[inline(never)]
fn list_within_rank(children: &[Child], places: Range<usize>, max_rank: i32, chosen: &mut [Candidate]) -> usize {
    let mut kept = 0;
    for (place, child) in (places.start as u32..).zip(&children[places]) {
        chosen[kept] = Candidate { place, hash: child.evaluation.hash };
        kept += usize::from(child.rank <= max_rank);
    }
    kept
}

/// Moves the `chosen` children that are not in `seen` to the front, adds them to it, and counts them.
#[inline(never)]
fn keep_unseen(chosen: &mut [Candidate], seen: &mut [u32]) -> usize {
    let shift = u32::BITS - seen.len().ilog2();
    let entry = |candidate: Candidate| (candidate.hash >> shift) as usize;
    let mut kept = 0;
    for index in 0..chosen.len() {
        if let Some(&later) = chosen.get(index + PREFETCH_AHEAD) {
            prefetch(seen.as_ptr().wrapping_add(entry(later)));
        }
        let candidate = chosen[index];
        chosen[kept] = candidate;
        let before = std::mem::replace(&mut seen[entry(candidate)], candidate.hash);
        kept += usize::from(before != candidate.hash);
    }
    kept
}
