//! A weighted sample of the tree that a search would visit, by stratified sampling (Chen, 1992).
//!
//! The tree is grown a level at a time, and each level is thinned evenly. A node that stays also stands for
//! those that went, so the weights add up to about the tree's size.

use super::{Automaton, Cells, Entry, Link, MAX_CELLS, Part};
use crate::puzzle::Move;

/// About how many times larger a subtree is for two more moves of slack. A low guess spreads the sample better.
const GROWTH: f32 = 3.0;
/// The bulk of a tree lies in about this many levels. Thinner levels are given fewer nodes.
const BULKY_LEVELS: f32 = 30.0;

/// A pattern's entry and its value.
#[derive(Clone, Copy)]
pub(super) struct Lookup {
    occupied: Cells,
    rank: u16,
    pub(super) value: u8,
}

impl Lookup {
    pub(super) fn new(entry: Entry, value: u32) -> Self {
        Self { occupied: entry.occupied, rank: entry.rank as u16, value: value as u8 }
    }

    /// The lookup after the move that leads to `node`.
    fn after(self, part: &Part, node: &Sampled) -> Self {
        if !part.homes.contains(node.tile.into()) {
            return self;
        }
        let [from, to] = [node.from, node.to].map(|cell| usize::from(part.frame[usize::from(cell)]));
        let entry = part.table.moved(Entry { occupied: self.occupied, blank: to, rank: self.rank.into() }, from, to);
        let value = u32::from(self.value);
        // Without a branch: down by 1 if the entry is lower, and else up by 1.
        Self::new(entry, value + 1 - 2 * u32::from(part.table.is_lower(entry, value)))
    }
}

/// A node, as the move that leads to it from an earlier one.
#[derive(Clone, Copy, Default)]
pub(super) struct Sampled {
    parent: u32,
    /// By its home.
    tile: u8,
    from: u8,
    to: u8,
    /// The moves from the root.
    pub(super) depth: u8,
    /// How many nodes of the tree it stands for.
    pub(super) weight: f32,
}

/// Samples the tree below one start. It has the start's lookup in each of the `parts`.
pub(super) struct Sampler<'a> {
    pub(super) parts: Vec<&'a Part>,
    pub(super) lookups: Vec<Lookup>,
    pub(super) automaton: &'a Automaton,
    pub(super) homes: [u8; MAX_CELLS],
    pub(super) blank: usize,
}

/// A node of the level that is being grown.
#[derive(Clone, Copy)]
struct Open {
    node: Sampled,
    homes: [u8; MAX_CELLS],
    link: Link,
    /// Its place in the sample, once it is there.
    place: u32,
    /// Where its lookups begin among its level's.
    lookups: usize,
    /// Its weight times the likely size of its subtree.
    importance: f32,
}

impl Sampler<'_> {
    /// The root, and up to about `width` nodes of each level that `views` leave within the bound.
    pub(super) fn sample(&self, views: &[&[usize]], bound: u8, width: usize) -> Vec<Sampled> {
        // Only the parts that these views use are looked up. A node has a slot for each of them.
        let mut used_parts = views.concat();
        used_parts.sort_unstable();
        used_parts.dedup();
        let slot = |part: &usize| used_parts.partition_point(|other| other < part);
        let views: Vec<Vec<usize>> = views.iter().map(|view| view.iter().map(slot).collect()).collect();

        let root = Sampled { weight: 1.0, ..Sampled::default() };
        let link = self.automaton.start(self.blank);
        let mut level = vec![Open { node: root, homes: self.homes, link, place: 0, lookups: 0, importance: 0.0 }];
        let mut lookups: Vec<Lookup> = used_parts.iter().map(|&part| self.lookups[part]).collect();
        let mut sample = vec![root];
        let mut total_weight = 0.0;
        let mut chances = 0.5;
        for depth in 1..bound {
            let above = std::mem::take(&mut lookups);
            level = level.iter().flat_map(|parent| self.children(parent)).collect();
            for child in &mut level {
                let inherited = above[child.lookups..].iter().zip(&used_parts);
                child.lookups = lookups.len();
                lookups.extend(inherited.map(|(lookup, &part)| lookup.after(self.parts[part], &child.node)));
            }
            cut_off(&mut level, &lookups, &views, bound - depth);

            total_weight += level.iter().map(|child| child.node.weight).sum::<f32>();
            let importance: f32 = level.iter().map(|child| child.importance).sum();
            let importance_per_node = importance.max(total_weight / BULKY_LEVELS) / width as f32;
            // Systematic sampling needs no random numbers: a node stays each time that the chances add up to one.
            level.retain_mut(|child| {
                let chance = (child.importance / importance_per_node).min(1.0);
                chances += chance;
                let stays = chances >= 1.0;
                if stays {
                    chances -= 1.0;
                    child.node.weight /= chance;
                    child.place = sample.len() as u32;
                    sample.push(child.node);
                }
                stays
            });
        }
        sample
    }

    fn children(&self, parent: &Open) -> impl Iterator<Item = Open> {
        Move::ALL.into_iter().filter_map(|step| self.automaton.follow(parent.link, step)).map(|link| {
            let from = link.blank();
            let to = parent.link.blank();
            let mut homes = parent.homes;
            homes[to] = homes[from];
            let node = Sampled {
                parent: parent.place,
                tile: homes[to],
                from: from as u8,
                to: to as u8,
                depth: parent.node.depth + 1,
                weight: parent.node.weight,
            };
            Open { node, homes, link, ..*parent }
        })
    }

    /// One part's value at each node of a sample.
    pub(super) fn values(&self, part: usize, sample: &[Sampled]) -> Vec<u8> {
        let mut lookups = Vec::with_capacity(sample.len());
        lookups.push(self.lookups[part]);
        for node in &sample[1..] {
            lookups.push(lookups[node.parent as usize].after(self.parts[part], node));
        }
        lookups.iter().map(|lookup| lookup.value).collect()
    }
}

/// Drops the nodes whose estimate is above `moves_left`, and gives the others their importance.
fn cut_off(level: &mut Vec<Open>, lookups: &[Lookup], views: &[Vec<usize>], moves_left: u8) {
    level.retain_mut(|open| {
        let sum = |view: &Vec<usize>| view.iter().map(|slot| lookups[open.lookups + slot].value).sum::<u8>();
        let estimate = views.iter().map(sum).max().unwrap_or(0);
        let Some(slack) = moves_left.checked_sub(estimate) else { return false };
        // Not `powi`, whose rounding may differ between platforms.
        open.importance = open.node.weight;
        for _ in 0..slack / 2 {
            open.importance *= GROWTH;
        }
        true
    });
}
