//! Choosing the views that cut most off one board's tree.
//!
//! Views that share a pattern share its lookup, so a view's price is the patterns that it adds. The tree of the first
//! views is [sampled](super::sample), and more are added greedily, by the share of nodes that they cut off for their price.

use super::sample::{Lookup, Sampled, Tree};
use super::{Additive, Catalogue, Descent, MASKED_PATTERNS, MASKED_VIEWS};
use crate::puzzle::Board;

/// A view of no new patterns still takes one of few places, which is counted as this much of a pattern.
const PRICE_OF_A_VIEW: f32 = 0.3;
/// Nodes of each level of a sample, for each unit of effort.
const WIDTH: usize = 250;

pub(crate) struct Selection {
    pub(crate) heuristic: Additive,
    /// About how many nodes it leaves within the bound.
    pub(crate) nodes: f32,
}

pub(crate) struct Chooser<'a> {
    candidates: &'a Additive,
    tree: Tree<'a>,
    /// Each as the places of its parts in the tree's.
    views: Vec<Vec<usize>>,
}

impl<'a> Chooser<'a> {
    /// `start` can reach `goal`, which the catalogue is for.
    pub(crate) fn new(catalogue: &'a Catalogue, [start, goal]: [&Board; 2]) -> Self {
        let (homes, blank) = (start.homes_in(goal), start.blank());
        let (parts, views) = catalogue.candidates.distinct_parts();
        let values = Descent::values(parts.iter().map(|part| part.descent(&homes, blank)).collect());
        let lookups = parts.iter().zip(values).map(|(part, value)| Lookup::new(part.entry(&homes, blank).0, value));
        let (lookups, automaton) = (lookups.collect(), catalogue.first_views.automaton());
        let homes = std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8));
        Self { candidates: &catalogue.candidates, tree: Tree { parts, lookups, automaton, homes, blank }, views }
    }

    fn sum(&self, view: usize) -> u32 {
        self.views[view].iter().map(|&part| u32::from(self.tree.lookups[part].value)).sum()
    }

    fn highest_view(&self) -> usize {
        (0..self.views.len()).rev().max_by_key(|&view| self.sum(view)).expect("a catalogue has views")
    }

    /// The highest that any view gives the start.
    pub(crate) fn estimate(&self) -> u32 {
        self.sum(self.highest_view())
    }

    /// The same arguments give the same views. `effort` is from 1 up, and the time goes with its square.
    pub(crate) fn choose(&self, bound: u32, effort: usize) -> Selection {
        let (bound, width) = (u8::try_from(bound).unwrap_or(u8::MAX), WIDTH * effort);
        let (mut first, mut best) = (vec![self.highest_view()], (f32::INFINITY, Vec::new()));
        for round in 0..effort {
            let chosen = self.extend(first, bound, width);
            let nodes = self.sample(&chosen, bound, width).iter().map(|node| node.weight).sum();
            // The first view was taken on trust, so the next round does without it.
            first = chosen.iter().cycle().skip(1).take(chosen.len().min(1 + round % 2)).copied().collect();
            if best.1.is_empty() || nodes < best.0 {
                best = (nodes, chosen);
            }
        }
        Selection { heuristic: self.candidates.only(best.1), nodes: best.0 }
    }

    fn sample(&self, chosen: &[usize], bound: u8, width: usize) -> Vec<Sampled> {
        let views: Vec<_> = chosen.iter().map(|&view| self.views[view].as_slice()).collect();
        self.tree.sample(&views, bound, width)
    }

    /// For each view, whether it cuts off each node.
    fn cuts(&self, sample: &[Sampled], bound: u8) -> Vec<Vec<bool>> {
        let values: Vec<_> = (0..self.tree.parts.len()).map(|part| self.tree.values(part, sample)).collect();
        let depths: Vec<u8> = sample.iter().map(|node| node.depth).collect();
        let cuts = |view: &Vec<usize>| {
            let mut sums = depths.clone();
            for &part in view {
                sums.iter_mut().zip(&values[part]).for_each(|(sum, &value)| *sum = sum.saturating_add(value));
            }
            sums.into_iter().map(|sum| sum > bound).collect()
        };
        self.views.iter().map(cuts).collect()
    }

    fn extend(&self, mut chosen: Vec<usize>, bound: u8, width: usize) -> Vec<usize> {
        let sample = self.sample(&chosen, bound, width);
        let cuts = self.cuts(&sample, bound);
        let mut left: Vec<(usize, f32)> = sample.iter().map(|node| node.weight).enumerate().collect();
        while chosen.len() < MASKED_VIEWS {
            let is_read = |part: &usize| chosen.iter().any(|&view| self.views[view].contains(part));
            let room = MASKED_PATTERNS - (0..self.tree.parts.len()).filter(is_read).count();
            let all: f32 = left.iter().map(|&(_, weight)| weight).sum();
            let gain = |view: usize| {
                let price =
                    Some(self.views[view].iter().filter(|part| !is_read(part)).count()).filter(|&new| new <= room)?;
                let cut: f32 = left.iter().map(|&(node, weight)| weight * f32::from(cuts[view][node])).sum();
                // The logarithm of what is left, near enough, and the same on every platform.
                Some((cut / (2.0 * all - cut) / (price as f32 + PRICE_OF_A_VIEW), view)).filter(|_| cut > 0.0)
            };
            let Some((_, view)) = (0..self.views.len()).filter_map(gain).max_by(|a, b| a.0.total_cmp(&b.0)) else {
                break;
            };
            left.retain(|&(node, _)| !cuts[view][node]);
            chosen.push(view);
        }
        chosen
    }
}
