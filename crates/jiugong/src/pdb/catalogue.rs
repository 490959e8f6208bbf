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
    let drawn = PATTERNS.iter().flat_map(|strip| {
        let rows: Vec<Vec<&str>> = strip.trim().lines().map(|row| row.split_whitespace().collect()).collect();
        (0..rows[0].len()).map(move |column| {
            let marks = rows.iter().flat_map(|row| row[column].chars());
            marks.enumerate().filter(|&(_, mark)| mark == '#').map(|(cell, _)| cell).collect::<Cells>()
        })
    });
    let mut patterns: Vec<_> =
        drawn.flat_map(|cells| Symmetry::all(size).map(move |turn| cells.turned(turn))).collect();
    patterns.sort_unstable();
    patterns.dedup();
    exact_covers(&patterns, Cells::all(size).without(blank_home)).into_iter().map(Partition::new).collect()
}

fn exact_covers(patterns: &[Cells], cells: Cells) -> Vec<Vec<Cells>> {
    let Some(first) = cells.iter().next() else { return vec![Vec::new()] };
    let fitting = patterns.iter().filter(|pattern| pattern.contains(first) && pattern.0 & !cells.0 == 0);
    let with = |&pattern: &Cells| {
        let rests = exact_covers(patterns, Cells(cells.0 ^ pattern.0));
        rests.into_iter().map(move |rest| [rest, vec![pattern]].concat())
    };
    fitting.flat_map(with).collect()
}
