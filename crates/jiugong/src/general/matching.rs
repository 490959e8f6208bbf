//! The cheapest way to give each home a tile of its own, by shortest augmenting paths (the Hungarian method).

/// For each of the `homes`, its tile. There are at least as many `tiles`.
pub(super) fn assign(homes: usize, tiles: usize, cost: impl Fn(usize, usize) -> u32) -> Vec<usize> {
    // With these prices taken off, no cost is negative, and that of every matched pair is 0.
    let (mut home_prices, mut tile_prices) = (vec![0_i64; homes], vec![0_i64; tiles]);
    let (mut tile_of, mut home_of) = (vec![usize::MAX; homes], vec![None; tiles]);
    for first in 0..homes {
        // For each tile: the cheapest path from `first`, and the home that it comes by.
        let (mut paths, mut is_settled) = (vec![(i64::MAX, first); tiles], vec![false; tiles]);
        let (mut home, mut reached) = (first, 0);
        let mut tile = loop {
            let mut nearest = (i64::MAX, true, 0);
            for tile in (0..tiles).filter(|&tile| !is_settled[tile]) {
                let length = reached + i64::from(cost(home, tile)) - home_prices[home] - tile_prices[tile];
                if length < paths[tile].0 {
                    paths[tile] = (length, home);
                }
                nearest = nearest.min((paths[tile].0, home_of[tile].is_some(), tile));
            }
            (reached, is_settled[nearest.2]) = (nearest.0, true);
            match home_of[nearest.2] {
                Some(next) => home = next,
                None => break nearest.2,
            }
        };
        home_prices[first] += reached;
        for settled in (0..tiles).filter(|&tile| is_settled[tile]) {
            let slack = reached - paths[settled].0;
            tile_prices[settled] -= slack;
            home_of[settled].into_iter().for_each(|home: usize| home_prices[home] += slack);
        }
        while tile != usize::MAX {
            let home = paths[tile].1;
            home_of[tile] = Some(home);
            tile = std::mem::replace(&mut tile_of[home], tile);
        }
    }
    tile_of
}

#[cfg(test)]
mod tests {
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
            assert_eq!(tiles.iter().fold(0_u32, |taken, tile| taken | 1 << tile).count_ones() as usize, homes);
            assert_eq!(costs.iter().zip(tiles).map(|(costs, tile)| costs[tile]).sum::<u32>(), cheapest(&costs, 0));
        }
    }
}
