//! Places where a digit may stand: blobs that keep their outline over several thresholds.
//!
//! They are a cheap kind of maximally stable extremal regions (Matas and others, 2002).

use std::cmp::Reverse;
use std::collections::HashMap;

use image::imageops::FilterType;
use image::{GrayImage, Luma, RgbImage, imageops};

use super::reading::Pose;
use crate::homography::Point;

/// The thresholds are so many grey levels apart.
const THRESHOLD_STEP: usize = 14;
/// In pixels.
const MIN_HEIGHT: u32 = 6;
/// Two digits that touch are up to this many times as wide as high.
const MAX_ASPECT: f32 = 2.0;
/// A digit covers at least this share of its box, and a frame less.
const MIN_FILL: f32 = 0.13;
/// A blob that covers more of its box is a patch of colour, unless it is as thin as a 1.
const MAX_FILL: f32 = 0.9;
const THIN: f32 = 0.45;
/// Two boxes are one blob if their edges are within this share of its height.
const SAME: f32 = 0.13;
/// Their middles are then in the same square of this many pixels, or in the next.
const SQUARE: u32 = 12;
/// A blob that lasts through so many thresholds is as good as any.
const STABLE: usize = 4;
/// The network is asked about so many blobs at most.
const MAX_BLOBS: usize = 900;
/// The local mean is that of about a square with this share of the image's side.
const LOCAL_SHARE: u32 = 30;
/// It changes slowly, so it is worked out once for a block of so many pixels each way.
const MEAN_BLOCK: u32 = 4;

/// A way to make an image grey.
#[derive(Clone, Copy)]
pub(super) enum Channel {
    Brightness,
    /// Against the local mean, and magnified. It shows faint engraving in uneven light.
    Relief,
    /// These two show colours that are as bright as each other.
    RedGreen,
    BlueYellow,
}

impl Channel {
    fn of(self, image: &RgbImage) -> GrayImage {
        let (width, height) = image.dimensions();
        let mixed = |mix: fn([i32; 3]) -> i32| {
            let values = image.pixels().map(|pixel| mix(pixel.0.map(i32::from)).clamp(0, 255) as u8);
            GrayImage::from_raw(width, height, values.collect()).expect("there is a value for each pixel")
        };
        match self {
            Self::Brightness => mixed(|[red, green, blue]| (5 * red + 9 * green + 2 * blue) / 16),
            Self::RedGreen => mixed(|[red, green, _]| 128 + (red - green) * 2 / 3),
            Self::BlueYellow => mixed(|[red, green, blue]| 128 + (2 * blue - red - green) / 3),
            Self::Relief => {
                let mut grey = Self::Brightness.of(image);
                let coarse = imageops::thumbnail(&grey, LOCAL_SHARE.min(width), LOCAL_SHARE.min(height));
                let means = imageops::resize(
                    &coarse,
                    width.div_ceil(MEAN_BLOCK),
                    height.div_ceil(MEAN_BLOCK),
                    FilterType::Triangle,
                );
                for (x, y, Luma([value])) in grey.enumerate_pixels_mut() {
                    let mean = means[(x / MEAN_BLOCK, y / MEAN_BLOCK)][0];
                    *value = (128 + 3 * (i32::from(*value) - i32::from(mean))).clamp(0, 255) as u8;
                }
                grey
            }
        }
    }
}

/// The box round a blob. `right` and `bottom` are just outside it.
#[derive(Clone, Copy)]
struct Blob {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
    area: u32,
}

impl Blob {
    fn height(self) -> u32 {
        self.bottom - self.top
    }

    fn may_be_digit(self, image: &GrayImage) -> bool {
        let aspect = (self.right - self.left) as f32 / self.height() as f32;
        let fill = self.area as f32 / ((self.right - self.left) * self.height()) as f32;
        (MIN_HEIGHT..image.height() / 2).contains(&self.height())
            && aspect <= MAX_ASPECT
            && fill >= MIN_FILL
            && (fill <= MAX_FILL || aspect < THIN)
    }

    fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
            area: self.area + other.area,
        }
    }

    fn is_same(self, other: Self) -> bool {
        let edges = |blob: Self| [blob.left, blob.top, blob.right, blob.bottom];
        let slack = (SAME * self.height() as f32).max(1.0) as u32;
        edges(self).into_iter().zip(edges(other)).all(|(one, other)| one.abs_diff(other) <= slack)
    }
}

/// Pixels side by side, which are all above the threshold or all not.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    is_bright: bool,
    /// Its blob's place in the list of its row.
    blob: usize,
}

fn runs(row: &[u8], threshold: u8) -> impl Iterator<Item = Run> {
    let mut start = 0;
    (0..).map_while(move |blob| {
        let is_bright = *row.get(start)? > threshold;
        let differs = |&pixel: &u8| (pixel > threshold) != is_bright;
        // Most runs are long, and a whole block is tested at once.
        let blocks = row[start..].as_chunks::<16>().0.iter();
        let same =
            start + 16 * blocks.take_while(|block| !block.iter().fold(false, |any, it| any | differs(it))).count();
        let end = row[same..].iter().position(differs).map_or(row.len(), |more| same + more);
        Some(Run { start: std::mem::replace(&mut start, end) as u32, end: end as u32, is_bright, blob })
    })
}

/// The root of a set, in a union-find forest.
fn root(parents: &mut [usize], mut member: usize) -> usize {
    while parents[member] != member {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    member
}

/// Calls `each` with every connected region on either side of the threshold. Only two rows' blobs are held at a time,
/// which makes it several times as fast as labelling every pixel.
fn for_each_blob(image: &GrayImage, threshold: u8, mut each: impl FnMut(Blob)) {
    let mut above: Vec<Run> = Vec::new();
    let mut row = Vec::new();
    // Those of the row above come first, and then those of this row.
    let mut blobs: Vec<Blob> = Vec::new();
    let mut parents = Vec::new();
    for (y, pixels) in (0..).zip(image.chunks(image.width() as usize)) {
        row.clear();
        row.extend(runs(pixels, threshold));
        let old = blobs.len();
        blobs.extend(row.iter().map(|run| Blob {
            left: run.start,
            top: y,
            right: run.end,
            bottom: y + 1,
            area: run.end - run.start,
        }));
        parents.clear();
        parents.extend(0..blobs.len());
        let mut first = 0;
        for run in &row {
            first += above[first..].iter().take_while(|upper| upper.end < run.start).count();
            for upper in above[first..].iter().take_while(|upper| upper.start <= run.end) {
                let own = root(&mut parents, old + run.blob);
                let other = root(&mut parents, upper.blob);
                if upper.is_bright == run.is_bright && own != other {
                    parents[other] = own;
                    blobs[own] = blobs[own].joined(blobs[other]);
                }
            }
        }
        // A blob above that has joined none of this row is whole.
        (0..old).filter(|&blob| parents[blob] == blob && blobs[blob].area > 0).for_each(|blob| each(blobs[blob]));
        for run in &mut row {
            let own = old + run.blob;
            run.blob = root(&mut parents, own) - old;
            if parents[own] != own {
                blobs[own].area = 0;
            }
        }
        blobs.drain(..old);
        std::mem::swap(&mut above, &mut row);
    }
    blobs.into_iter().filter(|blob| blob.area > 0).for_each(each);
}

/// The likeliest first.
pub(super) fn places(image: &RgbImage, channel: Channel) -> Vec<Pose> {
    let grey = channel.of(image);
    // Each with the number of thresholds at which it was found.
    let mut found: Vec<(Blob, usize)> = Vec::new();
    // Places in that list, by the square that has the blob's middle.
    let mut by_square: HashMap<[u32; 2], Vec<usize>> = HashMap::new();
    for threshold in (THRESHOLD_STEP as u8..=250).step_by(THRESHOLD_STEP) {
        for_each_blob(&grey, threshold, |blob| {
            if !blob.may_be_digit(&grey) {
                return;
            }
            let [x, y] = [blob.left + blob.right, blob.top + blob.bottom].map(|twice| twice / 2 / SQUARE);
            let squares =
                (x.saturating_sub(1)..=x + 1).flat_map(|x| (y.saturating_sub(1)..=y + 1).map(move |y| [x, y]));
            let mut near = squares.filter_map(|square| by_square.get(&square)).flatten();
            if let Some(&same) = near.find(|&&other| blob.is_same(found[other].0)) {
                found[same].1 += 1;
            } else {
                by_square.entry([x, y]).or_default().push(found.len());
                found.push((blob, 1));
            }
        });
    }
    found.sort_by_key(|&(blob, thresholds)| Reverse((thresholds.min(STABLE), blob.height())));
    let pose = |&(blob, _): &(Blob, usize)| {
        let centre = Point::new((blob.left + blob.right) as f32, (blob.top + blob.bottom) as f32) / 2.0;
        Pose::upright(centre, blob.height() as f32)
    };
    found.iter().take(MAX_BLOBS).map(pose).collect()
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::bfs_reach;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn blobs_are_those_of_a_flood_fill() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for threshold in [8, 90, 128, 250] {
            let image = GrayImage::from_fn(41, 17, |_, _| Luma([random.random()]));
            let is_bright = |pixel: (u32, u32)| image[pixel][0] > threshold;
            let all: Vec<_> = image.enumerate_pixels().map(|(x, y, _)| (x, y)).collect();
            let next_to = |&(x, y): &(u32, u32)| {
                let touches = |it: &(u32, u32)| it.0.abs_diff(x) <= 1 && it.1.abs_diff(y) <= 1;
                all.iter().copied().filter(|it| touches(it) && is_bright(*it) == is_bright((x, y))).collect::<Vec<_>>()
            };
            let mut left = all.clone();
            let mut plain = Vec::new();
            while let Some(&seed) = left.first() {
                let region: Vec<_> = bfs_reach(seed, next_to).collect();
                left.retain(|pixel| !region.contains(pixel));
                let pixels =
                    region.iter().map(|&(x, y)| Blob { left: x, top: y, right: x + 1, bottom: y + 1, area: 1 });
                plain.push(pixels.reduce(Blob::joined).unwrap());
            }
            let mut quick = Vec::new();
            for_each_blob(&image, threshold, |blob| quick.push(blob));
            let [plain, quick] = [plain, quick].map(|blobs| {
                let mut boxes: Vec<_> =
                    blobs.iter().map(|it| [it.left, it.top, it.right, it.bottom, it.area]).collect();
                boxes.sort_unstable();
                boxes
            });
            assert_eq!(plain, quick);
        }
    }
}
