//! A weighted sample of the tree that a search would visit, by stratified sampling (Chen, 1992).
//!
//! The tree is grown a level at a time, and each level is thinned evenly. A node that stays also stands for
//! those that went, so the weights add up to the tree's size, give or take.

use super::{Automaton, Cells, Entry, Link, MAX_CELLS, Part};
use crate::puzzle::Move;

/// About how many times larger a subtree is for one more unit of slack. A low guess spreads the sample better.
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

    fn after(self, part: &Part, node: &Sampled) -> Self {
        if !part.homes.contains(node.tile.into()) {
            return self;
        }
        let [from, to] = [node.from, node.to].map(|cell| usize::from(part.frame[usize::from(cell)]));
        let entry = part.table.moved(Entry { occupied: self.occupied, blank: to, rank: self.rank.into() }, from, to);
        let value = u32::from(self.value);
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
    pub(super) depth: u8,
    pub(super) weight: f32,
}

/// A start, with its entry in each of the `parts`.
pub(super) struct Tree<'a> {
    pub(super) parts: Vec<&'a Part>,
    pub(super) lookups: Vec<Lookup>,
    pub(super) automaton: &'a Automaton,
    pub(super) homes: [u8; MAX_CELLS],
    pub(super) blank: usize,
}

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
    worth: f32,
}

impl Tree<'_> {
    /// The root, and up to about `width` nodes of each level that `views` leave within the bound.
    pub(super) fn sample(&self, views: &[&[usize]], bound: u8, width: usize) -> Vec<Sampled> {
        let mut read = views.concat();
        read.sort_unstable();
        read.dedup();
        let slot = |part: &usize| read.partition_point(|other| other < part);
        let views: Vec<Vec<usize>> = views.iter().map(|view| view.iter().map(slot).collect()).collect();
        let (root, link) = (Sampled { weight: 1.0, ..Sampled::default() }, self.automaton.start(self.blank));
        let mut level = vec![Open { node: root, homes: self.homes, link, place: 0, lookups: 0, worth: 0.0 }];
        let mut lookups: Vec<Lookup> = read.iter().map(|&part| self.lookups[part]).collect();
        let (mut sample, mut total, mut due) = (vec![root], 0.0, 0.5);
        for depth in 1..bound {
            let above = std::mem::take(&mut lookups);
            level = level.iter().flat_map(|parent| self.children(parent)).collect();
            for Open { node, lookups: first, .. } in &mut level {
                let own = above[std::mem::replace(first, lookups.len())..].iter().zip(&read);
                lookups.extend(own.map(|(lookup, &part)| lookup.after(self.parts[part], node)));
            }
            level.retain_mut(|child| {
                let sum = |view: &Vec<usize>| view.iter().map(|slot| lookups[child.lookups + slot].value).sum::<u8>();
                let spare = (bound - depth).checked_sub(views.iter().map(sum).max().unwrap_or(0));
                spare
                    .inspect(|&spare| child.worth = (0..spare / 2).fold(child.node.weight, |w, _| w * GROWTH))
                    .is_some()
            });
            total += level.iter().map(|child| child.node.weight).sum::<f32>();
            let share = level.iter().map(|child| child.worth).sum::<f32>().max(total / BULKY_LEVELS) / width as f32;
            // Systematic sampling, which needs no random numbers: a node stays each time that the chances add up to one.
            level.retain_mut(|child| {
                let chance = (child.worth / share).min(1.0);
                due += chance;
                let stays = due >= 1.0;
                if stays {
                    (due, child.node.weight, child.place) =
                        (due - 1.0, child.node.weight / chance, sample.len() as u32);
                    sample.push(child.node);
                }
                stays
            });
        }
        sample
    }

    fn children(&self, parent: &Open) -> impl Iterator<Item = Open> {
        Move::ALL.into_iter().filter_map(|step| self.automaton.follow(parent.link, step)).map(|link| {
            let (from, to, mut homes) = (link.blank(), parent.link.blank(), parent.homes);
            homes[to] = homes[from];
            let (tile, from, to, depth) = (homes[to], from as u8, to as u8, parent.node.depth + 1);
            Open {
                node: Sampled { parent: parent.place, tile, from, to, depth, ..parent.node },
                homes,
                link,
                ..*parent
            }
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
