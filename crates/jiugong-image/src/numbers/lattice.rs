//! Numbers that stand in rows and columns.

use std::collections::{BTreeMap, BTreeSet};

use nalgebra::{Matrix2, Vector2};

use super::reading::{Pose, Reading};
use crate::homography::{Homography, Point};
use crate::sighting::{MAX_SIDE, Shape};

/// The numbers of one board differ in height by at most this factor from their neighbours.
const MAX_HEIGHT_RATIO: f32 = 1.4;
/// Two numbers are at least so many heights apart, and at most so many.
const SPACING: std::ops::Range<f32> = 0.9..22.0;
/// A row or a column leans by at most this much, as a tangent.
const MAX_LEAN: f32 = 0.75;
/// So many of the nearest numbers to the right, and below, are tried as the next in the row and in the column.
const NEIGHBOURS_TRIED: usize = 2;
/// A number may be this share of a cell from its place, but no more than so many of its heights.
const SLACK: f32 = 0.27;
const SLACK_IN_HEIGHTS: f32 = 1.0;
/// See [`Homography::fit`].
const STIFFNESS: f64 = 0.3;
/// A lattice with fewer different numbers is chance.
const MIN_NUMBERS: usize = 4;

/// A column and a row. They count from whichever number the lattice grew from.
pub(super) type Site = [i32; 2];

pub(super) fn point([column, row]: Site) -> Point {
    Point::new(column as f32, row as f32)
}

/// The bottom right site of a board that begins at `first`.
pub(super) fn last_site(first: Site, shape: Shape) -> Site {
    let last = |first: i32, side: usize| first.saturating_add_unsigned(side as u32 - 1);
    [last(first[0], shape.width), last(first[1], shape.height)]
}

pub(super) struct Lattice {
    /// From sites to pixels.
    pub(super) map: Homography,
    /// Each with its place among the numbers that were found.
    pub(super) members: BTreeMap<Site, usize>,
}

pub(super) fn are_alike(one: &Pose, other: &Pose) -> bool {
    (one.height() / other.height()).ln().abs() < MAX_HEIGHT_RATIO.ln()
}

/// The nearest numbers in about this direction.
fn neighbours(numbers: &[Reading], from: &Pose, direction: Vector2<f32>) -> Vec<usize> {
    let way = |other: usize| numbers[other].pose.centre - from.centre;
    let is_neighbour = |&other: &usize| {
        are_alike(from, &numbers[other].pose)
            && SPACING.contains(&(way(other).norm() / from.height()))
            && way(other).perp(&direction).abs() < MAX_LEAN * way(other).dot(&direction)
    };
    let mut all: Vec<usize> = (0..numbers.len()).filter(is_neighbour).collect();
    // One that is straight ahead beats one that is a little nearer.
    let distance = |other: usize| way(other).norm() + way(other).perp(&direction).abs();
    all.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)));
    all.truncate(NEIGHBOURS_TRIED);
    all
}

impl Lattice {
    fn through(members: BTreeMap<Site, usize>, numbers: &[Reading]) -> Option<Self> {
        let pairs: Vec<_> = members.iter().map(|(&site, &number)| (point(site), numbers[number].pose.centre)).collect();
        Some(Self { map: Homography::fit(&pairs, STIFFNESS)?, members })
    }

    /// The number that stands at an empty site, if one does that is like its `neighbour`.
    fn number_at(&self, site: Site, neighbour: &Pose, numbers: &[Reading]) -> Option<usize> {
        let centre = self.map.apply(point(site));
        let to_cells = Matrix2::from_columns(&self.map.axes(point(site))).try_inverse()?;
        let way = |number: usize| numbers[number].pose.centre - centre;
        let fits = |&number: &usize| {
            way(number).norm() < SLACK_IN_HEIGHTS * neighbour.height()
                && (to_cells * way(number)).amax() < SLACK
                && are_alike(neighbour, &numbers[number].pose)
                && !self.members.values().any(|&member| member == number)
        };
        (0..numbers.len()).filter(fits).min_by(|&one, &other| way(one).norm().total_cmp(&way(other).norm()))
    }

    /// Adds ring after ring of numbers, and fits the map to them anew each time.
    fn grown(mut self, numbers: &[Reading]) -> Option<Self> {
        loop {
            let mut around = BTreeMap::new();
            for (&[column, row], &member) in &self.members {
                for site in (column - 1..=column + 1).flat_map(|x| (row - 1..=row + 1).map(move |y| [x, y])) {
                    if !self.members.contains_key(&site)
                        && site.iter().all(|far| far.unsigned_abs() as usize <= MAX_SIDE)
                    {
                        around.insert(site, member);
                    }
                }
            }
            let before = self.members.len();
            for (site, neighbour) in around {
                if let Some(number) = self.number_at(site, &numbers[neighbour].pose, numbers) {
                    self.members.insert(site, number);
                }
            }
            if self.members.len() == before {
                return Some(self);
            }
            self = Self::through(self.members, numbers)?;
        }
    }

    /// Each member that has one to its right and one below, with those two.
    fn corners(&self) -> impl Iterator<Item = [usize; 3]> {
        self.members.iter().filter_map(|(&[column, row], &member)| {
            Some([member, *self.members.get(&[column + 1, row])?, *self.members.get(&[column, row + 1])?])
        })
    }

    /// The first and the last site of the box round its members.
    pub(super) fn bounds(&self) -> [Site; 2] {
        let along = |axis: usize| self.members.keys().map(move |site| site[axis]);
        [[0, 1].map(|axis| along(axis).min().unwrap_or(0)), [0, 1].map(|axis| along(axis).max().unwrap_or(0))]
    }

    /// How many different numbers it has.
    fn variety(&self, numbers: &[Reading]) -> usize {
        self.members.values().map(|&member| numbers[member].best().0).collect::<BTreeSet<_>>().len()
    }

    /// A board has many different numbers, and fills its box. The same numbers in slanting columns do not.
    fn promise(&self, numbers: &[Reading]) -> f32 {
        let [first, last] = self.bounds();
        let sites = (last[0] - first[0] + 1) * (last[1] - first[1] + 1);
        self.variety(numbers) as f32 * (self.members.len() as f32 / sites as f32).sqrt()
    }
}

/// The most promising first.
pub(super) fn lattices(numbers: &[Reading]) -> Vec<Lattice> {
    let mut all = Vec::new();
    let mut tried = BTreeSet::new();
    for (seed, Reading { pose, .. }) in numbers.iter().enumerate() {
        let below = neighbours(numbers, pose, Vector2::y());
        for right in neighbours(numbers, pose, Vector2::x()) {
            for &below in below.iter().filter(|&&below| below != right) {
                if tried.contains(&[seed, right, below]) {
                    continue;
                }
                let members = BTreeMap::from([([0, 0], seed), ([1, 0], right), ([0, 1], below)]);
                if let Some(lattice) = Lattice::through(members, numbers).and_then(|lattice| lattice.grown(numbers))
                    && lattice.variety(numbers) >= MIN_NUMBERS
                {
                    tried.extend(lattice.corners());
                    all.push((lattice.promise(numbers), lattice));
                }
            }
        }
    }
    all.sort_by(|one, other| other.0.total_cmp(&one.0));
    all.into_iter().map(|(_, lattice)| lattice).collect()
}
