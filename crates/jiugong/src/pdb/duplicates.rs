//! Learning which move sequences are duplicates.
//!
//! From each cell of the blank, paths are tried shortest first and then alphabetically. One that
//! arranges the tiles as an earlier one did is a duplicate, and no search needs a path that contains
//! it. The first shortest path to any board contains none, since swapping it out would give an earlier one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::puzzle::{Move, Size};

/// For each of the four moves, the next state or [`FORBIDDEN`]. State `c` is the start with the blank at cell `c`.
type Transitions = Vec<[u32; 4]>;
/// Stands for a move that is illegal, or that completes a duplicate.
pub(super) const FORBIDDEN: u32 = u32::MAX;
/// With this many bits a tile, 25 cells fit 128 bits.
const TILE_BITS: usize = 5;
const TILE_MASK: u128 = (1 << TILE_BITS) - 1;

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

/// The end of a path: `TILE_BITS` for each cell's tile, 0 being the blank.
#[derive(Clone, Copy)]
struct End {
    path: u32,
    blank: usize,
    tiles: u128,
}

/// The ends of the paths from one first cell, at the last two lengths. Every move changes the colour of the blank's
/// cell, so a new path can only meet one of the `older` or one of its own length.
struct Levels {
    older: Vec<End>,
    newer: Vec<End>,
}

impl Levels {
    /// Only the empty path from `blank`.
    fn new(cells: usize, blank: usize) -> Self {
        let tiles = (0..cells).filter(|&cell| cell != blank).map(|cell| (cell as u128 + 1) << (TILE_BITS * cell)).sum();
        Self { older: Vec::new(), newer: vec![End { path: blank as u32, blank, tiles }] }
    }
}

/// The smallest automaton that forbids every duplicate of up to `depth` moves. `None` once `go_on` says no.
pub(super) fn learn(size: Size, depth: usize, go_on: impl Fn() -> bool) -> Option<Transitions> {
    let cells = size.cells();
    let root = |cell| Path { parent: cell, tail: cell, extensions: [FORBIDDEN; 4], remembered: true };
    let mut paths: Vec<Path> = (0..cells as u32).map(root).collect();
    let mut levels: Vec<Levels> = (0..cells).map(|blank| Levels::new(cells, blank)).collect();
    let mut seen = FxHashSet::default();
    for length in 1..=depth {
        for Levels { older, newer } in &mut levels {
            if !go_on() {
                return None;
            }
            seen.clear();
            seen.extend(std::mem::take(older).iter().map(|end| mixed(end.tiles)));
            let next = extend(size, &mut paths, newer, &mut seen, length == depth);
            *older = std::mem::replace(newer, next);
        }
    }
    Some(minimise(size, &transitions(&paths, cells)))
}

/// Mixes the bits, one to one. Unmixed, boards that differ in a few cells hash badly.
fn mixed(tiles: u128) -> u128 {
    tiles ^ u128::from(((tiles >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

/// Adds each move to each of the `ends`, and returns the new ends. Those of the last level are not kept.
fn extend(size: Size, paths: &mut Vec<Path>, ends: &[End], seen: &mut FxHashSet<u128>, is_last: bool) -> Vec<End> {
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
            let tile = end.tiles >> (TILE_BITS * blank) & TILE_MASK;
            let tiles = end.tiles ^ tile << (TILE_BITS * blank) ^ tile << (TILE_BITS * end.blank);
            if !seen.insert(mixed(tiles)) {
                remember(paths, path);
            } else if is_last {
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

/// Marks a path and all its beginnings as remembered.
fn remember(paths: &mut [Path], mut path: usize) {
    while !paths[path].remembered {
        paths[path].remembered = true;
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
        for (step, &target) in Move::ALL.into_iter().zip(targets) {
            if target != FORBIDDEN {
                classes[target as usize] = classes[state].wrapping_add_signed(size.offset(step) as i32);
            }
        }
    }
    let mut count = 0;
    loop {
        // A class is named for its first state.
        let mut firsts = FxHashMap::default();
        let class_of = |state: u32| classes.get(state as usize).copied().unwrap_or(FORBIDDEN);
        let mut refined = Vec::with_capacity(transitions.len());
        for (state, targets) in (0..).zip(transitions) {
            let signature = (class_of(state), targets.map(class_of));
            refined.push(*firsts.entry(signature).or_insert(state));
        }
        if firsts.len() == count {
            return in_order_of_discovery(size.cells(), transitions.len(), |state| transitions[state].map(class_of));
        }
        count = firsts.len();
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
