//! What a general table is for, which also gives it its name.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use twox_hash::XxHash3_128;

use crate::pdb::Cost;
use crate::pebble::{Graph, Vertex};
use crate::puzzle::Metric;

/// Of one table, blanks included.
pub(super) const MAX_MEMBERS: usize = 12;
/// A dense index keeps the vertices that are taken in one word.
const MAX_DENSE_VERTICES: usize = u64::BITS as usize;

/// What an entry takes to build, in an additive table: with one blank, and else for each tile.
const FLOODED_NANOS: u64 = 8;
const NANOS_PER_TILE: u64 = 12;
/// The same in a table that counts every move, to be multiplied by the square of the blanks.
const SINGLE_TILE_NANOS: u64 = 20;
const MULTI_TILE_NANOS: u64 = 40;
/// A dense index has no unused entries, and takes longer to work out.
const DENSE_SLOWDOWN: u64 = 3;
/// With costs, more placements wait at a time, and more often in vain.
const COSTS_SLOWDOWN: u64 = 2;
/// For the two layers of the search that are held.
const SCRATCH_BYTES_PER_ENTRY: u64 = 6;

/// A class of equal tiles, or the blanks.
#[derive(Clone)]
pub(crate) struct Members {
    pub(crate) count: usize,
    /// Any other members end in free cells.
    pub(crate) homes: Vec<Vertex>,
    /// What their moves are multiplied by.
    pub(crate) factor: u32,
}

/// All that a table's size and cost depend on.
#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) vertices: usize,
    /// How many tiles each class has.
    pub(crate) tiles: Vec<usize>,
    pub(crate) blanks: usize,
    /// The metric in which every move is counted. `None` in an additive table, which counts its own tiles' moves.
    pub(crate) metric: Option<Metric>,
    /// With costs, a value takes two bytes.
    pub(crate) has_costs: bool,
}

/// The ways to choose `count` of `all`, or `u64::MAX` if they are too many.
pub(super) fn choices(all: usize, count: usize) -> u64 {
    let mut ways: u64 = 1;
    for nth in 0..count {
        let Some(product) = ways.checked_mul(all.saturating_sub(nth) as u64) else { return u64::MAX };
        ways = product / (nth as u64 + 1);
    }
    ways
}

impl Shape {
    /// Whether each class is ranked among only the vertices that the earlier ones leave. Otherwise a move changes one
    /// digit of the index, which is faster. But with large classes, most such entries would be of no placement.
    pub(super) fn is_dense(&self) -> bool {
        self.metric.is_some() && self.vertices <= MAX_DENSE_VERTICES && self.tiles.iter().any(|&count| count > 2)
    }

    /// For each class and then the blanks: how many members it has, and how many values its digit of the index has.
    pub(super) fn digits(&self) -> impl Iterator<Item = (usize, u64)> {
        let is_dense = self.is_dense();
        let mut vertices = self.vertices;
        self.tiles.iter().chain([&self.blanks]).map(move |&count| {
            let values = choices(vertices, count);
            vertices -= if is_dense { count } else { 0 };
            (count, values)
        })
    }

    /// `u64::MAX` if there can be no such table.
    pub(crate) fn entries(&self) -> u64 {
        if self.tiles.iter().sum::<usize>() + self.blanks > MAX_MEMBERS {
            return u64::MAX;
        }
        self.digits().map(|(_, values)| values).fold(1, u64::saturating_mul)
    }

    pub(crate) fn cost(&self) -> Cost {
        let blanks = self.blanks as u64;
        let nanos = match self.metric {
            None if blanks == 1 => FLOODED_NANOS,
            None => NANOS_PER_TILE * self.tiles.iter().sum::<usize>() as u64,
            Some(Metric::SingleTile) => SINGLE_TILE_NANOS * blanks * blanks,
            Some(Metric::MultiTile) => MULTI_TILE_NANOS * blanks * blanks,
        };
        let entries = self.entries();
        let slowdown =
            if self.has_costs { COSTS_SLOWDOWN } else { 1 } * if self.is_dense() { DENSE_SLOWDOWN } else { 1 };
        Cost {
            bytes: self.bytes(),
            scratch_bytes: entries * SCRATCH_BYTES_PER_ENTRY,
            build_nanos: entries * nanos * slowdown,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.entries().saturating_mul(1 + u64::from(self.has_costs))
    }
}

/// Two are the same if their names are.
pub(crate) struct GeneralPattern {
    pub(crate) graph: Arc<Graph>,
    pub(crate) shape: Shape,
    /// The tiles, and last the blanks. There may be none of those.
    pub(super) classes: Vec<Members>,
    pub(super) free: Vec<Vertex>,
    /// The least factor of any tile that is not a member.
    pub(super) other_factor: u32,
    name: String,
}

impl GeneralPattern {
    pub(crate) fn new(
        graph: Arc<Graph>,
        shape: Shape,
        classes: Vec<Members>,
        free: Vec<Vertex>,
        other_factor: u32,
    ) -> Self {
        let ways = |vertex| graph.ways(vertex).iter().map(|way| (way.vertex, way.out)).collect::<Vec<_>>();
        let ways: Vec<_> = graph.vertices().map(|vertex| (graph.cell(vertex), ways(vertex))).collect();
        let members: Vec<_> = classes.iter().map(|class| (class.count, &class.homes, class.factor)).collect();
        let is_multi_tile = shape.metric.map(|metric| metric == Metric::MultiTile);
        let description =
            serde_json::json!([ways, members, free, is_multi_tile, shape.has_costs, other_factor]).to_string();
        let name = format!("{}-general-{:032x}", graph.size, XxHash3_128::oneshot(description.as_bytes()));
        Self { graph, shape, classes, free, other_factor, name }
    }
}

impl fmt::Display for GeneralPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for GeneralPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl PartialEq for GeneralPattern {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for GeneralPattern {}

impl Hash for GeneralPattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
