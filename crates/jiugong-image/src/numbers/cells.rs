//! A close look at every site of a lattice, now that it is known where the numbers must be and how they lean.

use std::collections::BTreeMap;

use super::lattice::{Lattice, Site, point};
use super::reading::{Pose, Reading, read};
use crate::pyramid::Pyramid;

/// A site is looked at again unless the first look is this sure that it is empty.
const SURELY_EMPTY: f32 = 0.995;
/// The later looks: each a shift and a stretch. The network's slips seldom survive a change of view.
const VIEWS: [([f32; 2], [f32; 2]); 4] =
    [([0.0, 0.0], [1.0, 1.0]), ([0.04, 0.03], [1.2, 1.08]), ([-0.04, -0.03], [0.85, 0.94]), ([0.0, 0.0], [1.08, 0.96])];

pub(super) type Cells = BTreeMap<Site, Reading>;

/// All sites in the box from `first` to `last`, row by row.
pub(super) fn sites(first: Site, last: Site) -> impl Iterator<Item = Site> {
    (first[1]..=last[1]).flat_map(move |row| (first[0]..=last[0]).map(move |column| [column, row]))
}

/// The lattice's box, with a ring round it where no number may have been found.
pub(super) fn read_cells(image: &Pyramid, lattice: &Lattice, numbers: &[Reading]) -> Cells {
    let row_height = |site| lattice.map.axes(point(site))[1].norm();
    let mut shares: Vec<f32> =
        lattice.members.iter().map(|(&site, &member)| numbers[member].pose.height() / row_height(site)).collect();
    shares.sort_by(f32::total_cmp);
    let usual_share = shares[shares.len() / 2];

    let pose = |site: Site| {
        let (centre, height) = match lattice.members.get(&site) {
            Some(&member) => (numbers[member].pose.centre, numbers[member].pose.height()),
            None => (lattice.map.apply(point(site)), usual_share * row_height(site)),
        };
        let [across, down] = lattice.map.axes(point(site)).map(|axis| height * axis.normalize());
        Pose { centre, across, down }
    };
    let is_in_image = |&site: &Site| {
        let centre = lattice.map.apply(point(site)).coords;
        centre.min() >= 0.0 && centre <= image.sides() && row_height(site).is_normal()
    };
    let [first, last] = lattice.bounds();
    let sites: Vec<Site> = sites(first.map(|it| it - 1), last.map(|it| it + 1)).filter(is_in_image).collect();
    let poses: Vec<Pose> = sites.iter().copied().map(pose).collect();
    sites.into_iter().zip(read_closely(image, &poses)).collect()
}

pub(super) fn read_closely(image: &Pyramid, poses: &[Pose]) -> Vec<Reading> {
    let again = |first: Reading| {
        if first.nothing() > SURELY_EMPTY {
            return first;
        }
        Reading::mean(&read(image, &VIEWS.map(|(shift, stretch)| first.pose.adjusted(shift, stretch))))
    };
    read(image, poses).into_iter().map(again).collect()
}
