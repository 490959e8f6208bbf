//! The search itself, a level at a time.

use super::features;
use super::model::Model;
use super::scorer::{Head, Scorer};
use crate::approx::instance::Instance;
use crate::limits::Counts;
use crate::puzzle::{Metric, Move};
use crate::sys::prefetch;

/// How a node was reached: its parent's place in the level before, how many tiles slid, and which way.
#[derive(Clone, Copy, Default)]
struct Link(u32);

impl Link {
    fn new(parent: usize, tiles: usize, step: usize) -> Self {
        Self((parent << 9 | tiles << 2 | step) as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize >> 9
    }

    fn tiles(self) -> usize {
        self.0 as usize >> 2 & 127
    }

    fn step(self) -> usize {
        self.0 as usize & 3
    }
}

pub(super) const MAX_WIDTH: usize = 1 << 20;
/// The cut-off for a level is read from a sample of about this many scores.
const SAMPLE: usize = 1024;
/// A node is known again for about this many levels.
const MEMORY: usize = 8;
const PREFETCH_AHEAD: usize = 12;

#[derive(Clone, Copy, Default)]
struct Node {
    head: Head,
    link: Link,
}

pub(super) struct Beam<'a> {
    pub(super) scorer: Scorer<'a>,
    cells: usize,
    metric: Metric,
    /// The most that one move can take off the Manhattan distance.
    longest_slide: usize,
    nodes: Vec<Node>,
    boards: Vec<u8>,
    candidates: Vec<Node>,
    spare_boards: Vec<u8>,
    sample: Vec<i32>,
    /// Recent nodes' hashes. One that is overwritten, or mistaken for another, costs only quality.
    seen: Vec<u32>,
    /// Each level's links.
    history: Vec<Box<[Link]>>,
    pub(super) counts: Counts,
}

impl<'a> Beam<'a> {
    pub(super) fn new(model: &'a Model, instance: &Instance, metric: Metric, widest: usize) -> Self {
        let scorer = Scorer::new(model, instance);
        let (head, boards) = scorer.root(instance);
        let longest_slide =
            if metric == Metric::SingleTile { 1 } else { instance.size.width().max(instance.size.height()) - 1 };
        Self {
            scorer,
            cells: instance.size.cells(),
            metric,
            longest_slide,
            nodes: vec![Node { head, link: Link::default() }],
            boards,
            candidates: Vec::new(),
            spare_boards: Vec::new(),
            sample: Vec::new(),
            seen: vec![0; (MEMORY * widest).next_power_of_two().max(1 << 12)],
            history: Vec::new(),
            counts: Counts::default(),
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.history.len()
    }

    /// Each node of the last level, with its board.
    #[cfg(feature = "training")]
    pub(super) fn level(&self) -> impl ExactSizeIterator<Item = (Head, &[u8])> {
        self.nodes.iter().map(|node| node.head).zip(self.boards.chunks_exact(self.scorer.board_bytes()))
    }

    /// Goes one move deeper, among the nodes that could reach the goal in `most` moves in all. Returns the
    /// place and the Manhattan distance of the node that is nearest to it, or `None` if no node is left.
    pub(super) fn advance(&mut self, width: usize, most: usize) -> Option<(usize, usize)> {
        let within = most.checked_sub(self.depth() + 1)?.saturating_mul(self.longest_slide);
        let within = within.try_into().unwrap_or(u16::MAX);
        let count =
            if self.metric == Metric::SingleTile { self.expand_steps(within) } else { self.expand_slides(within) };
        self.counts += Counts { expanded: self.nodes.len() as u64, generated: count as u64 };
        let count = self.select(count, width);
        self.build(count);
        let (nearest, node) = self.nodes.iter().enumerate().min_by_key(|(_, node)| node.head.manhattan)?;
        let manhattan = node.head.manhattan.into();
        let phase = features::phase(manhattan, self.cells);
        if phase < self.scorer.phase {
            self.rescore(phase);
        }
        Some((nearest, manhattan))
    }

    fn expand_steps(&mut self, within: u16) -> usize {
        let (scorer, mut count) = (&self.scorer, 0);
        self.candidates.resize(self.candidates.len().max(4 * self.nodes.len()), Node::default());
        for (parent, (node, board)) in self.nodes.iter().zip(self.boards.chunks_exact(scorer.board_bytes())).enumerate()
        {
            let back = u8::from(node.link.tiles() > 0) << (3 - node.link.step());
            let mut exits = scorer.exits(node.head.blank) & !back;
            while exits != 0 {
                let step = exits.trailing_zeros() as usize;
                exits &= exits - 1;
                let head = scorer.child(board, node.head, step);
                self.candidates[count] = Node { head, link: Link::new(parent, 1, step) };
                count += usize::from(head.manhattan <= within);
            }
        }
        count
    }

    fn expand_slides(&mut self, within: u16) -> usize {
        let (scorer, mut scratch) = (&self.scorer, Vec::new());
        self.candidates.clear();
        for (parent, (node, board)) in self.nodes.iter().zip(self.boards.chunks_exact(scorer.board_bytes())).enumerate()
        {
            let turns = |&step: &usize| node.link.tiles() == 0 || ![step, 3 - step].contains(&node.link.step());
            for step in (0..4).filter(turns) {
                let (mut head, mut tiles) = (node.head, 0);
                board.clone_into(&mut scratch);
                while scorer.exits(head.blank) >> step & 1 != 0 {
                    let child = scorer.child(&scratch, head, step);
                    scorer.slide(&mut scratch, head.blank, step);
                    (head, tiles) = (child, tiles + 1);
                    if head.manhattan <= within {
                        self.candidates.push(Node { head, link: Link::new(parent, tiles, step) });
                    }
                }
            }
        }
        self.candidates.len()
    }

    /// Keeps about the best `width` candidates, in their parents' order so that boards are read in a stream.
    fn select(&mut self, count: usize, width: usize) -> usize {
        if count <= width {
            return count;
        }
        let candidates = &mut self.candidates[..count];
        self.sample.clear();
        self.sample.extend(candidates.iter().step_by((count / SAMPLE) | 1).map(|node| node.head.score));
        let rank = (width * self.sample.len() / count).max(1) - 1;
        let (cut_off, mut kept) = (*self.sample.select_nth_unstable(rank).1, 0);
        for index in 0..count {
            let node = candidates[index];
            candidates[kept] = node;
            kept += usize::from(node.head.score <= cut_off || node.head.manhattan == 0);
        }
        kept.min(width + width / 4 + 1)
    }

    /// Makes the next level of the candidates that have not been seen.
    fn build(&mut self, count: usize) {
        let (bytes, mask, mut kept) = (self.scorer.board_bytes(), self.seen.len() - 1, 0);
        let candidates = &mut self.candidates[..count];
        for index in 0..count {
            let ahead = candidates[(index + PREFETCH_AHEAD).min(count - 1)].head.hash;
            prefetch(&raw const self.seen[ahead as usize & mask]);
            let node = candidates[index];
            candidates[kept] = node;
            let seen = std::mem::replace(&mut self.seen[node.head.hash as usize & mask], node.head.hash);
            kept += usize::from(seen != node.head.hash || node.head.manhattan == 0);
        }
        self.spare_boards.clear();
        for node in &candidates[..kept] {
            let (parent, start) = (node.link.parent(), self.spare_boards.len());
            self.spare_boards.extend_from_slice(&self.boards[parent * bytes..][..bytes]);
            let mut blank = self.nodes[parent].head.blank;
            for _ in 0..node.link.tiles() {
                blank = self.scorer.slide(&mut self.spare_boards[start..], blank, node.link.step());
            }
        }
        std::mem::swap(&mut self.boards, &mut self.spare_boards);
        candidates[..kept].clone_into(&mut self.nodes);
        self.history.push(self.nodes.iter().map(|node| node.link).collect());
    }

    fn rescore(&mut self, phase: usize) {
        self.scorer.enter(phase);
        for (node, board) in self.nodes.iter_mut().zip(self.boards.chunks_exact(self.scorer.board_bytes())) {
            node.head.score = self.scorer.score(board, node.head.blank);
        }
    }

    /// The places of a node and its ancestors, deepest first and without the root.
    pub(super) fn lineage(&self, depth: usize, place: usize) -> impl Iterator<Item = usize> {
        self.history[..depth]
            .iter()
            .rev()
            .scan(place, |place, links| Some(std::mem::replace(place, links[*place].parent())))
    }

    pub(super) fn path(&self, depth: usize, place: usize) -> Vec<Move> {
        let links =
            self.history[..depth].iter().rev().zip(self.lineage(depth, place)).map(|(links, place)| links[place]);
        let mut moves: Vec<Move> =
            links.flat_map(|link| std::iter::repeat_n(Move::ALL[link.step()], link.tiles())).collect();
        moves.reverse();
        moves
    }
}
