//! Learning which move sequences are duplicates.
//!
//! From each cell of the blank, paths are tried shortest first and then alphabetically. One that
//! arranges the tiles as an earlier one did is a duplicate, and no search needs a path that contains
//! it. The first shortest path to any board contains none, since swapping it out would give an earlier one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::puzzle::{Move, Size};

/// For each of the four moves, the next state or [`FORBIDDEN`]. State `c` is the start with the blank at cell `c`.
type Transitions = Vec<[u32; 4]>;
pub(super) const FORBIDDEN: u32 = u32::MAX;

/// A path without duplicates, in the tree of all such paths.
#[derive(Clone, Copy)]
struct Path {
    parent: u32,
    /// The same path without its first move.
    tail: u32,
    /// By move; on the last level, where paths are not kept, the extension's tail stands in for it.
    extensions: [u32; 4],
    /// Whether it begins some duplicate, so that the automaton must remember it.
    remembered: bool,
}

/// The end of a path: 5 bits for each cell's tile, 0 being the blank.
#[derive(Clone, Copy)]
struct End {
    path: u32,
    blank: usize,
    tiles: u128,
}

pub(super) fn learn(size: Size, depth: usize, go_on: impl Fn() -> bool) -> Option<Transitions> {
    let cells = size.cells();
    let root = |cell| Path { parent: cell, tail: cell, extensions: [FORBIDDEN; 4], remembered: true };
    let mut paths: Vec<Path> = (0..cells as u32).map(root).collect();
    let unmoved = |blank| (0..cells).filter(|&cell| cell != blank).map(|cell| (cell as u128 + 1) << (5 * cell)).sum();
    // For each first cell, the ends of the last two levels. A new path can only meet the older or its own.
    let mut levels: Vec<(Vec<End>, Vec<End>)> =
        (0..cells).map(|blank| (Vec::new(), vec![End { path: blank as u32, blank, tiles: unmoved(blank) }])).collect();
    let mut seen = FxHashSet::default();
    for length in 1..=depth {
        for (older, newer) in &mut levels {
            go_on().then_some(())?;
            seen.clear();
            seen.extend(std::mem::take(older).iter().map(|end| mixed(end.tiles)));
            let next = extend(size, &mut paths, newer, &mut seen, length == depth);
            *older = std::mem::replace(newer, next);
        }
    }
    Some(minimise(size, &transitions(&paths, cells)))
}

/// A one-to-one stir, since boards that differ in a few cells hash badly as they are.
fn mixed(tiles: u128) -> u128 {
    tiles ^ u128::from(((tiles >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

fn extend(size: Size, paths: &mut Vec<Path>, ends: &[End], seen: &mut FxHashSet<u128>, last: bool) -> Vec<End> {
    let mut next = Vec::new();
    for end in ends {
        let path = end.path as usize;
        for step in Move::ALL {
            let Some(blank) = size.neighbour(end.blank, step) else { continue };
            let is_root = path < size.cells();
            let tail = if is_root { blank as u32 } else { paths[paths[path].tail as usize].extensions[step as usize] };
            if tail == FORBIDDEN {
                continue;
            }
            let tile = end.tiles >> (5 * blank) & 31;
            let tiles = end.tiles ^ tile << (5 * blank) ^ tile << (5 * end.blank);
            if !seen.insert(mixed(tiles)) {
                remember(paths, path);
            } else if last {
                paths[path].extensions[step as usize] = tail;
            } else {
                paths[path].extensions[step as usize] = paths.len() as u32;
                next.push(End { path: paths.len() as u32, blank, tiles });
                paths.push(Path { parent: end.path, tail, extensions: [FORBIDDEN; 4], remembered: false });
            }
        }
    }
    next
}

fn remember(paths: &mut [Path], mut path: usize) {
    while !std::mem::replace(&mut paths[path].remembered, true) {
        path = paths[path].parent as usize;
    }
}

/// As in Aho and Corasick's string matching, the state is the longest remembered suffix of the moves so far.
fn transitions(paths: &[Path], cells: usize) -> Transitions {
    in_order_of_discovery(cells, paths.len(), |path| {
        paths[path].extensions.map(|mut next| {
            while next != FORBIDDEN && !paths[next as usize].remembered {
                next = paths[next as usize].tail;
            }
            next
        })
    })
}

/// Merges states that allow the same futures (Moore's algorithm), so that more of the automaton stays in cache.
fn minimise(size: Size, transitions: &Transitions) -> Transitions {
    // At first, states are told apart only by the blank's cell.
    let mut classes: Vec<u32> = (0..transitions.len() as u32).collect();
    for (state, targets) in transitions.iter().enumerate() {
        for (step, &target) in Move::ALL.into_iter().zip(targets).filter(|&(_, &target)| target != FORBIDDEN) {
            classes[target as usize] = classes[state].wrapping_add_signed(size.offset(step) as i32);
        }
    }
    let mut count = 0;
    loop {
        // A class is named for its first state.
        let mut firsts = FxHashMap::default();
        let class_of = |state: u32| classes.get(state as usize).copied().unwrap_or(FORBIDDEN);
        let refine = |(state, targets): (u32, &[u32; 4])| {
            *firsts.entry((class_of(state), targets.map(class_of))).or_insert(state)
        };
        let refined = (0..).zip(transitions).map(refine).collect();
        if std::mem::replace(&mut count, firsts.len()) == firsts.len() {
            return in_order_of_discovery(size.cells(), transitions.len(), |state| transitions[state].map(class_of));
        }
        classes = refined;
    }
}

/// Renumbers the states that the starts, `0..cells`, lead to.
fn in_order_of_discovery(cells: usize, states: usize, targets: impl Fn(usize) -> [u32; 4]) -> Transitions {
    let mut found: Vec<u32> = (0..cells as u32).collect();
    let mut numbers = found.clone();
    numbers.resize(states, FORBIDDEN);
    let mut transitions = Vec::new();
    while let Some(&state) = found.get(transitions.len()) {
        transitions.push(targets(state as usize).map(|target| {
            let Some(number) = numbers.get_mut(target as usize) else { return FORBIDDEN };
            if *number == FORBIDDEN {
                *number = found.len() as u32;
                found.push(target);
            }
            *number
        }));
    }
    transitions
}
