//! Choosing the views that cut most off one board's tree.
//!
//! Views that share a pattern share its lookup, so a view's price is the patterns that it adds. The tree of the first
//! views is [sampled](super::sample), and more are added greedily, by the share of nodes that they cut off for
//! their price.

use super::sample::{Lookup, Sampled, Sampler};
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
    sampler: Sampler<'a>,
    /// Each as the places of its parts in the sampler's.
    views: Vec<Vec<usize>>,
}

impl<'a> Chooser<'a> {
    /// `start` can reach `goal`, which the catalogue is for.
    pub(crate) fn new(catalogue: &'a Catalogue, [start, goal]: [&Board; 2]) -> Self {
        let homes = start.homes_in(goal);
        let blank = start.blank();
        let (parts, views) = catalogue.candidates.distinct_parts();
        let values = Descent::values(parts.iter().map(|part| part.descent(&homes, blank)).collect());
        let mut lookups = Vec::new();
        for (part, value) in parts.iter().zip(values) {
            let (entry, _) = part.entry(&homes, blank);
            lookups.push(Lookup::new(entry, value));
        }
        let homes = std::array::from_fn(|cell| homes.get(cell).copied().unwrap_or(0) as u8);
        let sampler = Sampler { parts, lookups, automaton: catalogue.first_views.automaton(), homes, blank };
        Self { candidates: &catalogue.candidates, sampler, views }
    }

    fn sum(&self, view: usize) -> u32 {
        self.views[view].iter().map(|&part| u32::from(self.sampler.lookups[part].value)).sum()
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
        let bound = u8::try_from(bound).unwrap_or(u8::MAX);
        let width = WIDTH * effort;
        let mut first = vec![self.highest_view()];
        let mut best = Vec::new();
        let mut fewest_nodes = f32::INFINITY;
        for round in 0..effort {
            let chosen = self.extend(first, bound, width);
            let nodes = self.sample(&chosen, bound, width).iter().map(|node| node.weight).sum();
            // The first view was not chosen by a sample, so the next round begins with the one or two after it.
            let kept = chosen.len().min(1 + round % 2);
            first = chosen.iter().cycle().skip(1).take(kept).copied().collect();
            if best.is_empty() || nodes < fewest_nodes {
                best = chosen;
                fewest_nodes = nodes;
            }
        }
        Selection { heuristic: self.candidates.only(best), nodes: fewest_nodes }
    }

    fn sample(&self, chosen: &[usize], bound: u8, width: usize) -> Vec<Sampled> {
        let views: Vec<_> = chosen.iter().map(|&view| self.views[view].as_slice()).collect();
        self.sampler.sample(&views, bound, width)
    }

    /// For each view, whether it cuts off each node.
    fn cuts(&self, sample: &[Sampled], bound: u8) -> Vec<Vec<bool>> {
        let values: Vec<_> = (0..self.sampler.parts.len()).map(|part| self.sampler.values(part, sample)).collect();
        let depths: Vec<u8> = sample.iter().map(|node| node.depth).collect();
        let cuts = |view: &Vec<usize>| {
            let mut sums = depths.clone();
            for &part in view {
                for (sum, &value) in sums.iter_mut().zip(&values[part]) {
                    *sum = sum.saturating_add(value);
                }
            }
            sums.into_iter().map(|sum| sum > bound).collect()
        };
        self.views.iter().map(cuts).collect()
    }

    /// Adds views to those `chosen`, the best for its price first, while any fits and cuts something off.
    fn extend(&self, mut chosen: Vec<usize>, bound: u8, width: usize) -> Vec<usize> {
        let sample = self.sample(&chosen, bound, width);
        let cuts = self.cuts(&sample, bound);
        // The nodes that no chosen view cuts off, each with its weight.
        let mut left: Vec<(usize, f32)> = sample.iter().map(|node| node.weight).enumerate().collect();
        while chosen.len() < MASKED_VIEWS {
            let is_read = |part: &usize| chosen.iter().any(|&view| self.views[view].contains(part));
            let room = MASKED_PATTERNS - (0..self.sampler.parts.len()).filter(is_read).count();
            let all: f32 = left.iter().map(|&(_, weight)| weight).sum();
            let mut best = None;
            let mut best_gain = f32::NEG_INFINITY;
            for (view, parts) in self.views.iter().enumerate() {
                let new_patterns = parts.iter().filter(|part| !is_read(part)).count();
                if new_patterns > room {
                    continue;
                }
                let cut: f32 = left.iter().map(|&(node, weight)| weight * f32::from(cuts[view][node])).sum();
                // About half the logarithm of how many times the tree shrinks, but the same on every platform.
                let shrinking = cut / (2.0 * all - cut);
                let gain = shrinking / (new_patterns as f32 + PRICE_OF_A_VIEW);
                if cut > 0.0 && gain >= best_gain {
                    best = Some(view);
                    best_gain = gain;
                }
            }
            let Some(view) = best else { break };
            left.retain(|&(node, _)| !cuts[view][node]);
            chosen.push(view);
        }
        chosen
    }
}
