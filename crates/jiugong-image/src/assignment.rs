//! Each tile occurs once: the cheapest way to give every cell one, and how much dearer the next way would be.

use pathfinding::prelude::{Matrix, kuhn_munkres_min};

/// The solver takes whole numbers, so costs are counted in such parts of 1.
const PARTS: f32 = 1024.0;

pub(crate) struct Assignment {
    /// By cell and tile. There are as many of each.
    costs: Vec<Vec<f32>>,
    /// By cell.
    pub(crate) tiles: Vec<usize>,
}

impl Assignment {
    pub(crate) fn cheapest(costs: Vec<Vec<f32>>) -> Self {
        let whole = Matrix::from_fn(costs.len(), costs.len(), |(cell, tile)| (PARTS * costs[cell][tile]) as i64);
        Self { tiles: kuhn_munkres_min(&whole).1, costs }
    }

    pub(crate) fn cost(&self, cell: usize) -> f32 {
        self.costs[cell][self.tiles[cell]]
    }

    /// By cell: how much more the cheapest assignment costs that gives it another tile.
    ///
    /// Any other assignment passes tiles round in cycles. So this is the cell's shortest cycle, by Floyd and Warshall.
    pub(crate) fn margins(&self) -> Vec<f32> {
        let cells = self.tiles.len();
        let takes = |cell: usize, other: usize| {
            if cell == other { f32::INFINITY } else { self.costs[cell][self.tiles[other]] - self.cost(cell) }
        };
        let mut paths: Vec<Vec<f32>> = (0..cells).map(|cell| (0..cells).map(|to| takes(cell, to)).collect()).collect();
        for via in 0..cells {
            for from in (0..cells).filter(|&from| from != via) {
                for to in (0..cells).filter(|&to| to != via) {
                    paths[from][to] = paths[from][to].min(paths[from][via] + paths[via][to]);
                }
            }
        }
        (0..cells).map(|cell| paths[cell][cell]).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_margins_are_those_of_all_permutations() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..50 {
            let costs: Vec<Vec<f32>> =
                (0..5).map(|_| (0..5).map(|_| random.random_range(0..9) as f32).collect()).collect();
            let total = |tiles: &[usize]| (0..5).map(|cell| costs[cell][tiles[cell]]).sum::<f32>();
            let all = (0..5_usize.pow(5)).map(|code| [0, 1, 2, 3, 4].map(|cell| code / 5_usize.pow(cell) % 5));
            let permutations: Vec<_> = all.filter(|tiles| (0..5).all(|tile| tiles.contains(&tile))).collect();
            let best = Assignment::cheapest(costs.clone());
            for (cell, margin) in best.margins().into_iter().enumerate() {
                let others = permutations.iter().filter(|tiles| tiles[cell] != best.tiles[cell]);
                let next = others.map(|tiles| total(tiles)).fold(f32::INFINITY, f32::min);
                assert!(margin >= 0.0 && (total(&best.tiles) + margin - next).abs() < 1e-3, "{costs:?}");
            }
        }
    }
}
