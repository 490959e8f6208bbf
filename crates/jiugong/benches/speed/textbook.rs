//! The baseline, and an oracle that shares no code with the engine: recursive IDA* over ordinary additive
//! pattern databases with reflection, directly indexed, as Korf and Felner (2002) describe it.
//!
//! It solves square boards to the blank-first goal, so a tile's number is its home cell.

use std::path::Path;

/// For each placement of some tiles, the fewest moves of theirs that bring them home, wherever the blank is.
/// A placement's index is its cells as the digits of a number.
fn build_table(side: usize, tiles: &[usize]) -> Vec<u8> {
    let cells = side * side;
    let first_column: u32 = (0..side).map(|row| 1 << (row * side)).sum();
    let around = |set: u32| {
        (set << side | set >> side | (set & !first_column) >> 1 | (set << 1) & !first_column) & ((1 << cells) - 1)
    };
    let region_from = |cell: usize, occupied: u32| {
        let mut region = 1 << cell;
        while around(region) & !occupied & !region != 0 {
            region |= around(region) & !occupied;
        }
        region
    };
    let weights: Vec<usize> = (0..tiles.len()).map(|digit| cells.pow(digit as u32)).collect();
    let mut values = vec![u8::MAX; cells.pow(tiles.len() as u32)];
    // The cells at which each placement has been seen with the blank.
    let mut seen = vec![0_u32; values.len()];
    let goal: usize = tiles.iter().zip(&weights).map(|(tile, weight)| tile * weight).sum();
    (values[goal], seen[goal]) = (0, region_from(0, tiles.iter().map(|tile| 1 << tile).sum()));
    let mut level = vec![(goal as u32, seen[goal])];
    for value in 1.. {
        let mut next = Vec::new();
        level.sort_unstable();
        for (index, region) in level {
            let places = weights.iter().map(|&weight| (weight, (index / weight as u32 % cells as u32) as usize));
            let occupied: u32 = places.clone().map(|(_, cell)| 1 << cell).sum();
            for (weight, from) in places {
                let mut targets = around(1 << from) & region;
                while targets != 0 {
                    let to = targets.trailing_zeros() as usize;
                    targets &= targets - 1;
                    let moved = index as usize + to * weight - from * weight;
                    if seen[moved] & 1 << from == 0 {
                        let region = region_from(from, occupied ^ 1 << from ^ 1 << to);
                        seen[moved] |= region;
                        values[moved] = values[moved].min(value);
                        next.push((moved as u32, region));
                    }
                }
            }
        }
        if next.is_empty() {
            break;
        }
        level = next;
    }
    values
}

/// How one tile counts in one view.
#[derive(Clone, Copy, Default)]
struct Digit {
    pattern: usize,
    weight: usize,
}

pub struct Textbook {
    side: usize,
    tables: Vec<Vec<u8>>,
    /// By tile: its digit as the board stands, and in reflection.
    digits: [[Digit; 2]; 32],
    reflected: [usize; 32],
    neighbours: Vec<Vec<usize>>,
}

impl Textbook {
    /// The tables are kept in `cache`, if given, since those for 5x5 take minutes to build.
    pub fn new(side: usize, cache: Option<&Path>) -> Self {
        let patterns: &[&[usize]] = match side {
            3 => &[&[1, 2, 4, 5], &[3, 6, 7, 8]],
            4 => &[&[1, 4, 5, 8, 9, 12], &[6, 7, 10, 11, 14, 15], &[2, 3, 13]],
            5 => &[&[1, 5, 6, 10, 11, 12], &[2, 3, 4, 7, 8, 9], &[13, 14, 18, 19, 23, 24], &[15, 16, 17, 20, 21, 22]],
            _ => panic!("the baseline is for 3x3, 4x4 and 5x5"),
        };
        let cells = side * side;
        let reflected: [usize; 32] =
            std::array::from_fn(|cell| if cell < cells { cell % side * side + cell / side } else { 0 });
        let mut digits = [[Digit::default(); 2]; 32];
        for (pattern, tiles) in patterns.iter().enumerate() {
            for (place, &tile) in (0..).zip(*tiles) {
                digits[tile][0] = Digit { pattern, weight: cells.pow(place) };
                digits[reflected[tile]][1] = digits[tile][0];
            }
        }
        let table = |(number, tiles): (usize, &&[usize])| {
            let path = cache.map(|folder| folder.join(format!("textbook-{side}-{number}")));
            let saved = path.as_ref().and_then(|path| std::fs::read(path).ok());
            saved.filter(|table| table.len() == cells.pow(tiles.len() as u32)).unwrap_or_else(|| {
                let table = build_table(side, tiles);
                path.inspect(|path| std::fs::write(path, &table).expect("the cache can be written"));
                table
            })
        };
        let is_next_to = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) == 1;
        let neighbours = (0..cells).map(|cell| (0..cells).filter(|&other| is_next_to(cell, other)).collect()).collect();
        Self { side, tables: patterns.iter().enumerate().map(table).collect(), digits, reflected, neighbours }
    }

    /// The fewest moves for a solvable board, and the nodes generated.
    pub fn solve(&self, tiles: &[u32]) -> (usize, u64) {
        assert_eq!(tiles.len(), self.side * self.side);
        let mut search = Search { book: self, tiles: [0; 32], indices: [[0; 4]; 2], values: [[0; 4]; 2], generated: 0 };
        let mut blank = 0;
        for (cell, &tile) in tiles.iter().enumerate() {
            search.tiles[cell] = tile as usize;
            let [plain, mirror] = self.digits[tile as usize];
            search.indices[0][plain.pattern] += cell * plain.weight;
            search.indices[1][mirror.pattern] += self.reflected[cell] * mirror.weight;
            blank = if tile == 0 { cell } else { blank };
        }
        for (view, (pattern, table)) in
            (0..2).flat_map(|view| self.tables.iter().enumerate().map(move |each| (view, each)))
        {
            search.values[view][pattern] = table[search.indices[view][pattern]].into();
        }
        let sums: [usize; 2] = search.values.map(|values| values.iter().sum());
        let mut bound = sums[0].max(sums[1]);
        while bound > 0 && !search.descend(blank, usize::MAX, sums, bound - 1) {
            bound += 2;
        }
        (bound, search.generated)
    }
}

struct Search<'a> {
    book: &'a Textbook,
    tiles: [usize; 32],
    indices: [[usize; 4]; 2],
    values: [[usize; 4]; 2],
    generated: u64,
}

impl Search<'_> {
    /// Whether some child of this node is at most `left` moves from the goal.
    fn descend(&mut self, blank: usize, came_from: usize, sums: [usize; 2], left: usize) -> bool {
        let book = self.book;
        for &from in &book.neighbours[blank] {
            if from == came_from {
                continue;
            }
            self.generated += 1;
            let tile = self.tiles[from % 32];
            let [plain, mirror] = book.digits[tile % 32];
            let a = plain.pattern % 4;
            let b = mirror.pattern % 4;
            let old = (self.indices[0][a], self.values[0][a], self.indices[1][b], self.values[1][b]);

            let index = old.0 + blank * plain.weight - from * plain.weight;
            let value = usize::from(book.tables[a][index]);
            let sum = sums[0] + value - old.1;
            if sum > left {
                continue;
            }
            let mirror_index =
                old.2 + book.reflected[blank % 32] * mirror.weight - book.reflected[from % 32] * mirror.weight;
            let mirror_value = usize::from(book.tables[b][mirror_index]);
            let mirror_sum = sums[1] + mirror_value - old.3;
            if mirror_sum > left {
                continue;
            }
            if sum == 0 {
                return true;
            }
            self.tiles[blank % 32] = tile;
            (self.indices[0][a], self.values[0][a], self.indices[1][b], self.values[1][b]) =
                (index, value, mirror_index, mirror_value);
            if self.descend(from, blank, [sum, mirror_sum], left - 1) {
                return true;
            }
            self.tiles[from % 32] = tile;
            (self.indices[0][a], self.values[0][a], self.indices[1][b], self.values[1][b]) = old;
        }
        false
    }
}
