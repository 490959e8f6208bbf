//! Where a board of pieces may lie along one axis of an image, by the straight lines between its pieces.

use image::RgbImage;

/// A difference of this much in red, green and blue together is an edge, and a greater one counts no more.
const EDGE: u32 = 36;
/// A board's sides are looked for among so many of the strongest lines.
const MAX_LINES: usize = 36;
/// Lines are at least so many pixels apart.
const LINE_SPACING: usize = 2;
/// The fewest pixels of a cell.
const MIN_CELL: f32 = 12.0;
/// A seam may be this share of a cell from its place, since it may be a gap with two edges.
const SLACK: f32 = 0.04;
/// Spans whose ends are within this share of a cell are one.
const SAME: f32 = 0.08;
/// So many spans are kept for each number of cells.
const MAX_SPANS: usize = 12;
/// The image's own edge counts as a line of this share of the strongest's strength.
const BORDER_SHARE: f32 = 0.7;

/// From one side of a board to the other, in pixels.
pub(super) type Span = [f32; 2];

/// For each line between two columns of pixels, or two rows, and for the image's two edges: how much of an edge it is.
pub(super) struct Seams(Vec<f32>);

impl Seams {
    /// Those between columns, and those between rows.
    pub(super) fn of(image: &RgbImage) -> [Self; 2] {
        let mut across = vec![0.0; image.width() as usize + 1];
        let mut down = vec![0.0; image.height() as usize + 1];
        for (x, y, pixel) in image.enumerate_pixels() {
            let edge = |other: (u32, u32)| {
                let difference: u32 =
                    (0..3).map(|colour| u32::from(pixel[colour].abs_diff(image[other][colour]))).sum();
                difference.min(EDGE) as f32
            };
            across[x as usize] += edge((x.saturating_sub(1), y));
            down[y as usize] += edge((x, y.saturating_sub(1)));
        }
        [across, down].map(|mut strengths| {
            let border = BORDER_SHARE * strengths.iter().copied().fold(0.0, f32::max);
            let last = strengths.len() - 1;
            strengths[0] = border;
            strengths[last] = border;
            Self(strengths)
        })
    }

    fn strongest_near(&self, place: f32, reach: f32) -> f32 {
        let last = ((place + reach).round() as usize).min(self.0.len() - 1);
        self.0[(place - reach).round() as usize..=last].iter().copied().fold(0.0, f32::max)
    }

    fn lines(&self) -> Vec<f32> {
        let mut places: Vec<usize> = (0..self.0.len()).collect();
        places.sort_by(|&one, &other| self.0[other].total_cmp(&self.0[one]));
        let mut lines = vec![0, self.0.len() - 1];
        for place in places {
            if lines.len() < MAX_LINES && lines.iter().all(|line| line.abs_diff(place) > LINE_SPACING) {
                lines.push(place);
            }
        }
        lines.into_iter().map(|line| line as f32).collect()
    }

    /// The likeliest for a board of so many cells.
    pub(super) fn spans(&self, cells: usize) -> Vec<Span> {
        let cell = |[start, end]: Span| (end - start) / cells as f32;
        // The root lets one faint seam count for more than one strong line does.
        let strength = |span: Span| {
            let seam =
                |nth: usize| self.strongest_near(span[0] + nth as f32 * cell(span), (SLACK * cell(span)).max(1.0));
            (0..=cells).map(|nth| seam(nth).sqrt()).sum::<f32>()
        };
        let lines = self.lines();
        let pairs = lines.iter().flat_map(|&start| lines.iter().map(move |&end| [start, end]));
        let mut all: Vec<(f32, Span)> =
            pairs.filter(|&span| cell(span) >= MIN_CELL).map(|it| (strength(it), it)).collect();
        all.sort_by(|one, other| other.0.total_cmp(&one.0));
        // An image that is cropped to the board need have no seams at all.
        let mut best = vec![[0.0, self.0.len() as f32 - 1.0]];
        for (_, span) in all {
            let is_same = |other: &Span| (0..2).all(|end| (span[end] - other[end]).abs() < SAME * cell(span));
            if best.len() < MAX_SPANS && !best.iter().any(is_same) {
                best.push(span);
            }
        }
        best
    }
}
