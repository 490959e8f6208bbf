//! Many partitions that are made of few patterns, to choose a board's views from (Clausecker, 2017).

use std::sync::Arc;

use super::{Additive, Cells, Partition, SearchTables};
use crate::puzzle::{Size, Symmetry};

/// The patterns of the 5x5 catalogue, each of which may be turned and flipped. Out of 68 compact ones, these were
/// chosen most often on random boards with the blank's home anywhere, and their tables fit in 1 GiB.
const PATTERNS: [&str; 2] = [
    "
    ###.. ##... ###.. ###.. .##.. ###.. ####. ##... ###.# ##### .##.. ###.. ###.. .#### #####
    ###.. ###.. .##.. ##... ###.. #.#.. ##... ###.. ##... #.... .##.. ##... .##.. ##... .#...
    ..... ..#.. ..#.. ..#.. ..#.. ..#.. ..... #.... ..... ..... .##.. #.... .#... ..... .....
    ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .....
    ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .....",
    "
    .##.. ..... ####. .##.. ..... ..... ##... .###. ###.. ..... ####. ##... ##... #.### #.#..
    ###.. ###.. .##.. ###.. ..##. .#### ####. ###.. #.#.. .##.. #.... .##.. ###.. ##... ###..
    .#... .###. ..... #.... ####. ##... ..... ..... #.... .###. #.... .##.. .#... ..... #....
    ..... ..... ..... ..... ..... ..... ..... ..... ..... .#... ..... ..... ..... ..... .....
    ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .....",
];

/// The tables for a long search. Its views are chosen for the board, by a [`super::Chooser`].
pub(crate) struct Catalogue {
    /// Every view that may be chosen. No pattern has more than six tiles.
    pub(crate) candidates: Additive,
    /// The first two of them, for work that is too short to choose for.
    pub(crate) first_views: Arc<SearchTables>,
}

/// Every partition of a 5x5 goal's tiles into the catalogue's patterns.
pub(super) fn partitions(size: Size, blank_home: usize) -> Vec<Partition> {
    let mut patterns = Vec::new();
    for cells in drawn_patterns() {
        patterns.extend(Symmetry::all(size).map(|turn| cells.turned(turn)));
    }
    patterns.sort_unstable();
    patterns.dedup();
    exact_covers(&patterns, Cells::all(size).without(blank_home)).into_iter().map(Partition::new).collect()
}

/// The cells of each picture in [`PATTERNS`].
fn drawn_patterns() -> Vec<Cells> {
    let mut patterns = Vec::new();
    for strip in PATTERNS {
        let rows: Vec<Vec<&str>> = strip.trim().lines().map(|row| row.split_whitespace().collect()).collect();
        for picture in 0..rows[0].len() {
            let marks = rows.iter().flat_map(|row| row[picture].chars());
            patterns.push(marks.enumerate().filter(|&(_, mark)| mark == '#').map(|(cell, _)| cell).collect());
        }
    }
    patterns
}

/// Every way to divide `cells` into some of the `patterns`.
fn exact_covers(patterns: &[Cells], cells: Cells) -> Vec<Vec<Cells>> {
    let Some(first) = cells.iter().next() else { return vec![Vec::new()] };
    let mut covers = Vec::new();
    for &pattern in patterns {
        if !pattern.contains(first) || pattern.0 & !cells.0 != 0 {
            continue;
        }
        for mut cover in exact_covers(patterns, Cells(cells.0 ^ pattern.0)) {
            cover.push(pattern);
            covers.push(cover);
        }
    }
    covers
}
