//! The built-in partitions, from small and quick to build to large and strong.

use super::partition::{MAX_VIEWS, Partition, distinct};
use super::{Cells, MAX_CELLS, MAX_TILES, catalogue};
use crate::puzzle::{Size, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Tier {
    Small,
    Medium,
    Large,
}

impl Tier {
    pub(crate) const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    /// Whether one table holds every tile of this size. It gives true distances, and is built in a moment.
    pub(crate) fn is_exact(size: Size) -> bool {
        size.cells() <= MAX_TILES + 1
    }

    /// The tiers that differ for this size, weakest first.
    pub(crate) fn all_for(size: Size) -> &'static [Self] {
        match size.cells() {
            // The Manhattan distance is exact on a line.
            cells if cells > MAX_CELLS || size.is_line() => &[],
            _ if Self::is_exact(size) => &[Self::Small],
            14..=16 | MAX_CELLS => &Self::ALL,
            _ => &[Self::Small, Self::Medium],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
        }
    }

    fn tiles_per_part(self) -> usize {
        match self {
            Self::Small => 4,
            Self::Medium => 6,
            Self::Large => 8,
        }
    }

    /// A picture that divides a square into zones, a letter each. Some turn or flip of it puts the blank's home in
    /// zone `A`, wherever that home is, so the tables of the other zones serve every goal.
    fn picture(self, size: Size) -> Option<&'static str> {
        match (size.width(), size.height(), self) {
            (4, 4, Self::Small) => Some("AABB AABB CCDD CCDD"),
            (4, 4, Self::Medium) => Some("AABB AABB AABB ACCC"),
            (4, 4, Self::Large) => Some("AAAA AAAA BBBB BBBB"),
            // Korf and Felner's 6-6-6-6.
            (5, 5, Self::Medium) => Some("AABBB AABBB AAACC DDDCC DDDCC"),
            _ => None,
        }
    }

    /// Whether the tier has more views than a search can read, so that each board has its own chosen from them.
    pub(crate) fn is_catalogue(self, size: Size) -> bool {
        self == Self::Large && size.cells() == MAX_CELLS
    }

    /// The partitions whose highest sum is the estimate.
    pub(crate) fn views(self, size: Size, blank_home: usize) -> Vec<Partition> {
        if Self::is_exact(size) {
            return vec![Partition::new([Cells::all(size).without(blank_home)])];
        }
        if self.is_catalogue(size) {
            let medium = Self::Medium.views(size, blank_home);
            return distinct(medium.into_iter().chain(catalogue::partitions(size, blank_home)), usize::MAX);
        }
        match self.picture(size) {
            Some(picture) => turns_of(picture, size, blank_home),
            None => cut_from_scans(size, blank_home, self.tiles_per_part()),
        }
    }
}

/// Two turns of the picture that have the blank's home in zone `A`.
fn turns_of(picture: &str, size: Size, blank_home: usize) -> Vec<Partition> {
    let letters: Vec<u8> = picture.bytes().filter(u8::is_ascii_alphabetic).collect();
    let zone = |letter| (0..size.cells()).filter(|&cell| letters[cell] == letter).collect::<Cells>();
    let zones = Partition::new((b'A'..=b'H').map(zone));
    let fitting = Symmetry::all(size).filter(|&symmetry| zone(b'A').turned(symmetry).contains(blank_home));
    distinct(fitting.map(|symmetry| zones.turned(symmetry).without(blank_home)), MAX_VIEWS)
}

/// For any other rectangle: walk the cells in bands and cut the walk into compact pieces, in two ways.
pub(crate) fn cut_from_scans(size: Size, blank_home: usize, most: usize) -> Vec<Partition> {
    let tiles = size.cells() - 1;
    let parts = tiles.div_ceil(most);
    let cut = |scan: Vec<usize>| {
        let scan: Vec<usize> = scan.into_iter().filter(|&cell| cell != blank_home).collect();
        // Full pieces, unless that would leave a last one too small to be worth much.
        let last_piece = tiles - (parts - 1) * most;
        let piece = if last_piece < most / 2 { tiles.div_ceil(parts) } else { most };
        Partition::new(scan.chunks(piece).map(|cells| cells.iter().copied().collect()))
    };
    let width = size.width();
    let height = size.height();
    let by_rows = bands(height, width).map(|(row, column)| row * width + column).collect::<Vec<_>>();
    let by_columns = bands(width, height).map(|(column, row)| row * width + column).collect::<Vec<_>>();
    let mut scans = if width >= height { [by_rows, by_columns] } else { [by_columns, by_rows] };
    // Ending near the blank's home puts the short piece there, where the blank adds most.
    for scan in &mut scans {
        if scan.iter().position(|&cell| cell == blank_home) < Some(size.cells() / 2) {
            scan.reverse();
        }
    }
    let [along, across] = scans;
    let backwards = along.iter().rev().copied().collect();
    let second = if width.min(height) >= 4 { across } else { backwards };
    distinct([cut(along), cut(second)], MAX_VIEWS)
}

/// (line, place in it) for every cell, in bands of two or three lines that are walked to and fro.
fn bands(lines: usize, length: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..lines / 2).flat_map(move |band| {
        let end = if band + 1 == lines / 2 { lines } else { 2 * band + 2 };
        let places = (0..length).map(move |place| if band % 2 == 0 { place } else { length - 1 - place });
        places.flat_map(move |place| (2 * band..end).map(move |line| (line, place)))
    })
}
