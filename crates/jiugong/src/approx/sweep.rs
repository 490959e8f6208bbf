//! Shortening a long solution by solving its small windows again.
//!
//! The solution is cut into pieces. The threads always take the piece that promises most for its cost,
//! and one that is taken again is searched with a wider beam.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::extent::walked;
use super::window::Window;
use super::{Allowance, beam, scatter};
use crate::puzzle::{Metric, Move, Size, extend_path};
use crate::sys::side_by_side;

const PIECE: usize = 1500;
const WINDOW_CELLS: usize = 64;
const WINDOW_STEPS: usize = 160;
const FIRST_WIDTH: usize = 24;
const MOST_DOUBLINGS: u32 = 9;
/// The promise of a piece of a drift, before it has been tried.
const DRIFT_PROMISE: u64 = 100_000;

/// The fields are in the order in which pieces are to be taken.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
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
    allowance: &'a Allowance<'a>,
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
    allowance: &Allowance,
) -> Vec<Move> {
    let mut place = size.place(blank);
    let piece = |(index, moves): (usize, &[Move])| {
        let promise = if (index + 1) * PIECE <= drifted { DRIFT_PROMISE } else { u64::MAX };
        let blank = place;
        place = walked(place, moves);
        Piece { promise, place: index, blank, moves: moves.to_vec(), visits: 0 }
    };
    let heap = Mutex::new(moves.chunks(PIECE).enumerate().map(piece).collect::<BinaryHeap<_>>());
    let pieces = || heap.lock().unwrap_or_else(PoisonError::into_inner);
    let sweep = Sweep { size, metric, allowance, unclaimed: allowance.nodes.into() };
    let work = || {
        let mut go_on = true;
        while let Some(mut piece) = go_on.then(|| pieces().pop()).flatten() {
            go_on = sweep.visit(&mut piece);
            pieces().push(piece);
        }
    };
    side_by_side(allowance.threads - 1, work, work);
    let mut pieces = std::mem::take(&mut *pieces()).into_vec();
    pieces.sort_unstable_by_key(|piece| piece.place);
    let mut joined = Vec::with_capacity(moves.len());
    extend_path(&mut joined, pieces.into_iter().flat_map(|piece| piece.moves));
    joined
}

impl Sweep<'_> {
    /// False if the allowance ran out.
    fn visit(&self, piece: &mut Piece) -> bool {
        let widest = beam::widest(
            Size::new(WINDOW_CELLS / 2, 2).expect("that is a size"),
            self.metric,
            WINDOW_STEPS,
            self.allowance.memory / self.allowance.threads as u64,
        );
        let width = (FIRST_WIDTH << piece.visits.min(MOST_DOUBLINGS)).min(widest);
        let (before, mut expanded) = (self.metric.length(&piece.moves), 1);
        let mut first = scatter(piece.visits.into()) as usize % 16 * usize::from(piece.visits > 0);
        while first + 4 <= piece.moves.len() {
            let offered = &piece.moves[first..piece.moves.len().min(first + WINDOW_STEPS)];
            let blank = walked(piece.blank, &piece.moves[..first]);
            let Some(window) = Window::cut(self.size, blank, offered, WINDOW_CELLS, piece.visits % 2 == 1) else {
                break;
            };
            let most = self.metric.length(&offered[..window.steps]);
            let claim = |left: u64| left.checked_sub(((width + width / 4 + 1) * most) as u64);
            if !self.allowance.has_time()
                || self.unclaimed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).is_err()
            {
                return false;
            }
            let (reached, counts) = beam::search_at_width(&window.task, self.metric, most, width, self.allowance.go_on);
            self.allowance.tally.add(counts);
            expanded += counts[0];
            let mut steps = window.steps;
            if let Some(replacement) = window.replacement(reached) {
                steps = replacement.len();
                piece.moves = window.spliced(&piece.moves, first, replacement);
            }
            first += (steps * 3 / 5).max(1);
        }
        let saved = before.saturating_sub(self.metric.length(&piece.moves)) as u64;
        piece.visits += 1;
        piece.promise = (saved + 1) * 1_000_000_000 / (4 * expanded);
        expanded > 1
    }
}
