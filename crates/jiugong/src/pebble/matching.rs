//! The cheapest way to give each home a tile of its own, by shortest augmenting paths (the Hungarian method).

/// The tile of a home that has none yet.
const UNMATCHED: usize = usize::MAX;

/// The cheapest path so far to a tile, from the home that is being matched.
#[derive(Clone, Copy)]
struct Path {
    length: i64,
    /// The home that it comes by.
    home: usize,
    /// Whether no other path can be cheaper.
    is_settled: bool,
}

/// For each of the `homes`, its tile. There are at least as many `tiles`.
pub(crate) fn assign(homes: usize, tiles: usize, cost: impl Fn(usize, usize) -> u32) -> Vec<usize> {
    // With these prices taken off, no cost is negative, and that of every matched pair is 0.
    let mut home_prices = vec![0_i64; homes];
    let mut tile_prices = vec![0_i64; tiles];
    let mut tile_of = vec![UNMATCHED; homes];
    let mut home_of: Vec<Option<usize>> = vec![None; tiles];
    for first in 0..homes {
        // Dijkstra's search from `first` to a tile without a home. From any other tile, it goes on by that one's home.
        let mut paths = vec![Path { length: i64::MAX, home: first, is_settled: false }; tiles];
        let mut home = first;
        let mut reached = 0;
        let mut tile = loop {
            let mut nearest = 0;
            // Of two that are equally near, one without a home ends the search sooner.
            let mut nearest_key = (i64::MAX, true);
            for (tile, path) in paths.iter_mut().enumerate().filter(|(_, path)| !path.is_settled) {
                let length = reached + i64::from(cost(home, tile)) - home_prices[home] - tile_prices[tile];
                if length < path.length {
                    path.length = length;
                    path.home = home;
                }
                let key = (path.length, home_of[tile].is_some());
                if key < nearest_key {
                    nearest = tile;
                    nearest_key = key;
                }
            }
            reached = paths[nearest].length;
            paths[nearest].is_settled = true;
            match home_of[nearest] {
                Some(next) => home = next,
                None => break nearest,
            }
        };

        home_prices[first] += reached;
        for (settled, path) in paths.iter().enumerate().filter(|(_, path)| path.is_settled) {
            let slack = reached - path.length;
            tile_prices[settled] -= slack;
            if let Some(home) = home_of[settled] {
                home_prices[home] += slack;
            }
        }

        // Back along the path, each home takes the next tile and gives up its own.
        while tile != UNMATCHED {
            let home = paths[tile].home;
            home_of[tile] = Some(home);
            tile = std::mem::replace(&mut tile_of[home], tile);
        }
    }
    tile_of
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::{Rng, SeedableRng};

    fn cheapest(costs: &[[u32; 6]], taken: u32) -> u32 {
        let Some((first, rest)) = costs.split_first() else { return 0 };
        (0..6)
            .filter(|tile| taken >> tile & 1 == 0)
            .map(|tile| first[tile] + cheapest(rest, taken | 1 << tile))
            .min()
            .unwrap()
    }

    #[test]
    fn no_assignment_is_cheaper() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for homes in (0..600).map(|round| round % 7) {
            let costs: Vec<[u32; 6]> = (0..homes).map(|_| [0; 6].map(|_| random.random_range(0..9))).collect();
            let tiles = super::assign(homes, 6, |home, tile| costs[home][tile]);
            assert_eq!(tiles.iter().collect::<HashSet<_>>().len(), homes);
            assert_eq!(costs.iter().zip(tiles).map(|(costs, tile)| costs[tile]).sum::<u32>(), cheapest(&costs, 0));
        }
    }
}
