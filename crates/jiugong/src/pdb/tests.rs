use std::collections::{HashMap, VecDeque};

use super::layout::Layout;
use super::*;
use crate::puzzle::{Move, Size};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

/// Each cell's home, with `OTHER` for tiles outside the pattern, and the blank's cell.
type State = (Vec<u8>, usize);
const OTHER: u8 = 31;

/// The plain builder: the blank walks cell by cell, and only the pattern's moves cost anything.
fn plain_values(pattern: Pattern) -> HashMap<State, u32> {
    let homes = (0..pattern.size.cells()).map(|cell| if pattern.homes.contains(cell) { cell as u8 } else { OTHER });
    let mut values = HashMap::new();
    let mut queue = VecDeque::from([((homes.collect::<Vec<_>>(), pattern.blank), 0)]);
    while let Some(((homes, blank), value)) = queue.pop_front() {
        if values.contains_key(&(homes.clone(), blank)) {
            continue;
        }
        for from in Move::ALL.into_iter().filter_map(|step| pattern.size.neighbour(blank, step)) {
            let mut next = homes.clone();
            next.swap(from, blank);
            if homes[from] == OTHER {
                queue.push_front(((next, from), value));
            } else {
                queue.push_back(((next, from), value + 1));
            }
        }
        values.insert((homes, blank), value);
    }
    values
}

fn built(pattern: Pattern, threads: usize) -> PatternDb {
    build(pattern, threads, &|_| true).unwrap()
}

#[test]
fn every_entry_matches_the_plain_builder() {
    let cases: [(&str, &[usize], usize); 11] = [
        ("2x2", &[0, 1, 2], 3),
        ("3x3", &[4], 0),
        ("3x3", &[1, 3], 0),
        ("3x3", &[1, 3], 8),
        ("3x3", &[0, 1, 2, 3, 5, 6, 7, 8], 4),
        ("4x2", &[0, 1, 2, 3, 4, 5, 6], 7),
        ("2x5", &[1, 2, 4, 7, 8, 9], 0),
        ("5x2", &[0, 2, 4, 6, 8], 1),
        ("4x4", &[1, 4, 5, 15], 0),
        ("12x2", &[0, 11, 17], 5),
        ("5x5", &[1, 5, 24], 0),
    ];
    for (text, homes, blank) in cases {
        let (pattern, _) = Pattern::canonical(size(text), homes.iter().copied().collect(), blank);
        let table = built(pattern, 1);
        for ((homes, blank), value) in plain_values(pattern) {
            assert_eq!(table.entry(&homes, blank).1, value % 4, "{pattern} at {homes:?}, {blank}");
            assert_eq!(Descent::values(vec![Descent::new(&table, &homes, blank)]).next(), Some(value), "{pattern}");
        }
    }
}

#[test]
fn threads_build_the_same_bytes() {
    let (pattern, _) = Pattern::canonical(size("4x4"), (1..7).collect(), 0);
    assert!(built(pattern, 1).bits() == built(pattern, 3).bits());
}

#[test]
fn layouts_have_the_known_entry_counts() {
    for (text, tiles, entries) in
        [("4x4", 6, 11_816_640), ("4x4", 7, 139_849_920), ("4x4", 8, 1_425_191_040), ("5x5", 6, 181_008_000)]
    {
        let layout = Layout::new(size(text), tiles);
        assert_eq!(layout.entries(), entries);
        let guess = Cost::of_pattern(size(text), tiles).bytes as f64 / layout.table_bytes() as f64;
        assert!((0.9..1.3).contains(&guess), "{text} with {tiles} tiles is guessed at {guess} of its size");
    }
}

#[test]
fn ranks_number_the_orders() {
    for tiles in 1..=MAX_TILES {
        assert!((0..order::count(tiles)).all(|rank| order::rank(&order::unrank(tiles, rank)[..tiles]) == rank));
    }
}

#[test]
fn turned_patterns_share_a_table() {
    let canonical = |homes: [usize; 6], blank| Pattern::canonical(size("5x5"), homes.into_iter().collect(), blank).0;
    assert_eq!(canonical([2, 3, 4, 7, 8, 9], 0), canonical([13, 14, 18, 19, 23, 24], 12));
    assert_ne!(canonical([1, 5, 6, 10, 11, 12], 0), canonical([1, 5, 6, 10, 11, 12], 24));
}

#[test]
fn a_build_stops_when_told() {
    let (pattern, _) = Pattern::canonical(size("4x4"), (1..6).collect(), 0);
    let stopped = build(pattern, 2, &|done| done < 0.1);
    assert_eq!(stopped.err(), Some(Abandoned::Stopped));
}
