//! The heuristics of a board that has walls, equal tiles, several blanks, free cells, other rules or several goals.

use std::collections::BTreeMap;

use super::Heuristic;
use crate::pebble::{Graph, Vertex};
use crate::puzzle::{Cell, Problem};

/// What a tile adds where it has no way home. With several goals, another may still be reached.
const NO_WAY: f64 = 1e9;

/// How far a tile is from a cell where it may end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    /// 1 for any other cell.
    Misplaced,
    /// The cheapest way round the walls, under the rules, times the tile's factor.
    Way,
    StraightLine,
}

/// The sum, over the tiles, of how far each is from the nearest cell where it may end: a home of its number, or a free
/// cell if the start has more such tiles than the goal names.
pub(super) struct TileSum {
    measure: Measure,
    /// By tile and cell.
    values: BTreeMap<u32, Vec<f64>>,
}

impl TileSum {
    /// The problem has one goal.
    pub(super) fn new(problem: &Problem, measure: Measure) -> Self {
        let Problem { start, goal } = problem;
        let graph = Graph::new(start);
        let from_end = |end: Vertex| -> Vec<f64> {
            let line = |vertex| {
                let [rows, columns] = graph.size.way(graph.cell(vertex), graph.cell(end));
                f64::from(rows * rows + columns * columns).sqrt()
            };
            match measure {
                Measure::Misplaced => graph.vertices().map(|vertex| f64::from(vertex != end)).collect(),
                Measure::Way => {
                    graph.costs(end, |way| way.out).iter().map(|cost| cost.map_or(NO_WAY, f64::from)).collect()
                }
                Measure::StraightLine => graph.vertices().map(line).collect(),
            }
        };
        let nearest = |wanted: Cell| {
            let mut least = vec![NO_WAY; start.size().cells()];
            for end in goal.holding(wanted) {
                for (vertex, value) in graph.vertices().zip(from_end(graph.vertex(end))) {
                    least[graph.cell(vertex)] = value.min(least[graph.cell(vertex)]);
                }
            }
            least
        };
        let to_free = nearest(Cell::Free);
        let mut values = BTreeMap::new();
        for tile in start.cells() {
            let Cell::Tile(number) = tile else { continue };
            values.entry(number).or_insert_with(|| {
                let has_spare = start.holding(tile).count() > goal.holding(tile).count();
                let factor = if measure == Measure::Way { start.factor(tile).into() } else { 1.0 };
                let least = |(home, &free): (f64, &f64)| if has_spare { home.min(free) } else { home };
                nearest(tile).into_iter().zip(&to_free).map(|pair| NO_WAY.min(factor * least(pair))).collect()
            });
        }
        Self { measure, values }
    }
}

impl Heuristic for TileSum {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        self.value(tiles).ceil() as u32
    }

    fn value(&self, tiles: &[u32]) -> f64 {
        let value = |(cell, tile): (usize, &u32)| Some(self.values.get(tile)?[cell]);
        // A sum of nothing would be negative zero.
        tiles.iter().enumerate().filter_map(value).sum::<f64>() + 0.0
    }

    fn tile_cost(&self, tile: u32, cell: usize) -> Option<u32> {
        if self.measure == Measure::StraightLine { None } else { Some(self.values.get(&tile)?[cell] as u32) }
    }
}

/// The least of the estimates for each goal.
pub(super) struct NearestGoal {
    pub(super) by_goal: Vec<Box<dyn Heuristic + Send + Sync>>,
    pub(super) is_admissible: bool,
}

impl Heuristic for NearestGoal {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        self.value(tiles).ceil() as u32
    }

    fn value(&self, tiles: &[u32]) -> f64 {
        self.by_goal.iter().map(|heuristic| heuristic.value(tiles)).fold(f64::INFINITY, f64::min)
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }

    fn tile_cost(&self, tile: u32, cell: usize) -> Option<u32> {
        if let [only] = &self.by_goal[..] { only.tile_cost(tile, cell) } else { None }
    }
}
