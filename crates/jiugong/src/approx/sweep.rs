//! Shortening a long solution by solving its small windows again.
//!
//! The solution is cut into segments. The threads always take the segment that promises most for its cost,
//! and one that is taken again is searched with a wider beam.

use std::collections::BinaryHeap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::beam;
use super::extent::walked;
use super::scatter::scatter;
use super::window::Window;
use crate::limits::{Budget, Counts};
use crate::puzzle::{Metric, Move, Size, extend_path};
use crate::sys::{lock, side_by_side};

const SEGMENT: usize = 1500;
const WINDOW_CELLS: usize = 64;
const WINDOW_STEPS: usize = 160;
const FIRST_WIDTH: usize = 24;
const MOST_DOUBLINGS: u32 = 9;
/// The promise of a segment of a drift, before it has been tried.
const DRIFT_PROMISE: u64 = 100_000;

/// The fields are in the order in which segments are to be taken.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Segment {
    /// The moves that it is hoped to save in a billion expansions.
    promise: u64,
    place: usize,
    blank: [i32; 2],
    moves: Vec<Move>,
    visits: u32,
}

struct Sweep<'a> {
    size: Size,
    metric: Metric,
    budget: Budget<'a>,
    counts: Mutex<Counts>,
    /// Expansions that no thread has yet laid claim to.
    unclaimed: AtomicU64,
}

/// `moves` start with the blank at `blank`. The first `drifted` of them have little to give.
pub(super) fn sweep(
    size: Size,
    blank: usize,
    moves: &[Move],
    drifted: usize,
    metric: Metric,
    budget: Budget,
) -> (Vec<Move>, Counts) {
    let mut place = size.place(blank);
    let segment = |(index, moves): (usize, &[Move])| {
        let promise = if (index + 1) * SEGMENT <= drifted { DRIFT_PROMISE } else { u64::MAX };
        let blank = place;
        place = walked(place, moves);
        Segment { promise, place: index, blank, moves: moves.to_vec(), visits: 0 }
    };
    let heap = Mutex::new(moves.chunks(SEGMENT).enumerate().map(segment).collect::<BinaryHeap<_>>());
    let segments = || lock(&heap);
    let sweep = Sweep { size, metric, budget, counts: Mutex::default(), unclaimed: budget.nodes.into() };
    let work = || {
        let mut go_on = true;
        while let Some(mut segment) = go_on.then(|| segments().pop()).flatten() {
            go_on = sweep.visit(&mut segment);
            segments().push(segment);
        }
    };
    side_by_side(budget.threads - 1, work, work);
    let mut segments = std::mem::take(&mut *segments()).into_vec();
    segments.sort_unstable_by_key(|segment| segment.place);
    let mut joined = Vec::with_capacity(moves.len());
    extend_path(&mut joined, segments.into_iter().flat_map(|segment| segment.moves));
    (joined, *lock(&sweep.counts))
}

impl Sweep<'_> {
    /// False if the budget ran out.
    fn visit(&self, segment: &mut Segment) -> bool {
        let widest = beam::widest(
            Size::new(WINDOW_CELLS / 2, 2).expect("that is a size"),
            self.metric,
            WINDOW_STEPS,
            self.budget.memory / self.budget.threads as u64,
        );
        let width = (FIRST_WIDTH << segment.visits.min(MOST_DOUBLINGS)).min(widest);
        let (before, mut expanded) = (self.metric.length(&segment.moves), 1);
        let mut first = scatter(segment.visits.into()) as usize % 16 * usize::from(segment.visits > 0);
        while first + 4 <= segment.moves.len() {
            let offered = &segment.moves[first..segment.moves.len().min(first + WINDOW_STEPS)];
            let blank = walked(segment.blank, &segment.moves[..first]);
            let Some(window) = Window::cut(self.size, blank, offered, WINDOW_CELLS, segment.visits % 2 == 1) else {
                break;
            };
            let most = self.metric.length(&offered[..window.steps]);
            let claim = |left: u64| left.checked_sub(((width + width / 4 + 1) * most) as u64);
            if !self.budget.has_time()
                || self.unclaimed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).is_err()
            {
                return false;
            }
            let (reached, counts) =
                beam::search_at_width(&window.instance, self.metric, most, width, &|| self.budget.check().is_ok());
            *lock(&self.counts) += counts;
            expanded += counts.expanded;
            let mut steps = window.steps;
            if let Some(replacement) = window.replacement(reached) {
                steps = replacement.len();
                segment.moves = window.spliced(&segment.moves, first, replacement);
            }
            first += (steps * 3 / 5).max(1);
        }
        let saved = before.saturating_sub(self.metric.length(&segment.moves)) as u64;
        segment.visits += 1;
        segment.promise = (saved + 1) * 1_000_000_000 / (4 * expanded);
        expanded > 1
    }
}
