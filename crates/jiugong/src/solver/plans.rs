//! The plans of recent hints.
//!
//! Where no distance can be proven, a fresh search may answer with a longer plan than the last, and hints would go in
//! circles. So each hint starts from what is left of an earlier plan that passes through its board. The plans are also
//! saved in the table store, since the next hint may be asked of another process.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::anytime::Query;
use crate::limits::Limits;
use crate::puzzle::{Grid, Metric, Move, Size, Slide};
use crate::report::{Event, Solution};
use crate::store::{RECENT_PLANS, TableStore, format};
use crate::sys::lock;

/// Every hint reads and writes all plans, so they are few. The newest is kept whatever its size.
const MAX_PLANS: usize = 1024;
const MAX_BYTES: usize = 4 << 20;
/// Another process that is saving its plans is waited for this long.
const MAX_WAIT: Duration = Duration::from_secs(1);

/// Slides at a byte each, since a plan may have millions.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Steps(Vec<Walk>);

/// The steps that one blank makes in a row.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Walk {
    blank: usize,
    letters: String,
    /// Where it then goes by a way that only the rules allow.
    jump: Option<usize>,
}

impl Steps {
    pub(super) fn new(size: Size, slides: impl IntoIterator<Item = Slide>) -> Self {
        let mut walks: Vec<Walk> = Vec::new();
        let mut blank = None;
        for slide in slides {
            if blank != Some(slide.to) {
                walks.push(Walk { blank: slide.to, letters: String::new(), jump: None });
            }
            let walk = walks.last_mut().expect("one has been begun");
            if size.distance(slide.from, slide.to) == 1 {
                walk.letters.push(slide.step(size).letter());
                blank = Some(slide.from);
            } else {
                walk.jump = Some(slide.from);
                blank = None;
            }
        }
        Self(walks)
    }

    pub(super) fn of(solution: &Solution, start: &Grid) -> Self {
        match start.as_board() {
            Some(board) if solution.length() > 0 => {
                let letters = solution.moves().iter().map(|step| step.letter()).collect();
                Self(vec![Walk { blank: board.blank(), letters, jump: None }])
            }
            _ => Self::new(start.size(), solution.slides(start).iter().copied()),
        }
    }

    pub(super) fn slides(&self, size: Size) -> impl Iterator<Item = Slide> {
        self.0.iter().flat_map(move |walk| {
            let mut to = walk.blank;
            let steps = walk.letters.chars().map(Move::from_letter).chain(walk.jump.map(|_| None));
            steps.map_while(move |step| {
                let from = match step {
                    Some(step) => size.neighbour(to, step)?,
                    None => walk.jump?,
                };
                Some(Slide { from, to: std::mem::replace(&mut to, from) })
            })
        })
    }

    /// See [`Grid::total`].
    pub(super) fn total(&self, start: &Grid, metric: Metric) -> usize {
        if start.has_twists() {
            return start.total(metric, &self.slides(start.size()).collect::<Vec<_>>());
        }
        let length = |walk: &Walk| match metric {
            Metric::SingleTile => walk.letters.len(),
            Metric::MultiTile => walk.letters.as_bytes().chunk_by(PartialEq::eq).count(),
        };
        self.0.iter().map(length).sum()
    }
}

#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Plan {
    /// A hash, which only saves trying the plans for other goals.
    goal: u64,
    start: Vec<u32>,
    steps: Steps,
}

fn hash_of(goal: &Grid) -> u64 {
    XxHash3_64::oneshot_with_seed(goal.size().width() as u64, bytemuck::cast_slice(goal.codes()))
}

impl Plan {
    pub(super) fn new(start: &Grid, goal: &Grid, steps: Steps) -> Self {
        Self { goal: hash_of(goal), start: start.codes().to_vec(), steps }
    }

    fn bytes(&self) -> usize {
        let walks = self.steps.0.iter().map(|walk| size_of::<Walk>() + walk.letters.len());
        size_of_val(&self.start[..]) + walks.sum::<usize>()
    }

    /// What is left of the plan once it has last passed through `board`.
    fn rest_from(&self, board: &Grid) -> Option<Steps> {
        let wanted = board.codes();
        let mut cells = self.start.clone();
        let mut differing = cells.iter().zip(wanted).filter(|(has, wants)| has != wants).count();
        let mut passed = (differing == 0).then_some(0);
        for (done, Slide { from, to }) in (1..).zip(self.steps.slides(board.size())) {
            let differ =
                |cells: &[u32]| usize::from(cells[from] != wanted[from]) + usize::from(cells[to] != wanted[to]);
            differing -= differ(&cells);
            cells.swap(from, to);
            differing += differ(&cells);
            if differing == 0 {
                passed = Some(done);
            }
        }
        Some(Steps::new(board.size(), self.steps.slides(board.size()).skip(passed?)))
    }
}

/// A plan that passes through a board.
pub(super) struct Recalled {
    pub(super) plan: Arc<Plan>,
    /// From that board to the goal.
    pub(super) rest: Steps,
}

/// The newest first. Clones share them.
#[derive(Clone, Default)]
pub(super) struct RecentPlans(Arc<Mutex<Vec<Arc<Plan>>>>);

impl RecentPlans {
    /// The plan that has the fewest moves left from `start`.
    pub(super) fn recall(&self, query: Query, start: &Grid, goal: &Grid) -> Option<Recalled> {
        let goal_hash = hash_of(goal);
        let reaches_goal = |rest: &Steps| {
            let mut board = start.clone();
            rest.slides(start.size()).all(|slide| board.slide(slide).is_some()) && board.meets(goal)
        };
        let plans = self.add(load(query));
        let candidates = plans.into_iter().filter(|plan| plan.goal == goal_hash);
        candidates
            .filter_map(|plan| Some(Recalled { rest: plan.rest_from(start).filter(reaches_goal)?, plan }))
            .min_by_key(|recalled| recalled.rest.total(start, query.metric))
    }

    pub(super) fn remember(&self, query: Query, mut plans: Vec<Arc<Plan>>) {
        let Some(store) = query.store.cache.as_deref() else {
            self.add(plans);
            return;
        };
        let claim = claim(store);
        plans.extend(load(query));
        let all = self.add(plans);
        if let Err(error) = claim.and_then(|_claim| save(store, &all)) {
            query.listener.tell(&Event::NotCached { name: RECENT_PLANS, error: &error });
        }
    }

    /// Puts `newest` first, and returns all that are then kept.
    fn add(&self, newest: Vec<Arc<Plan>>) -> Vec<Arc<Plan>> {
        let mut kept = lock(&self.0);
        let older = std::mem::take(&mut *kept);
        let mut seen = FxHashSet::default();
        let mut bytes = 0;
        for plan in newest.into_iter().chain(older) {
            let fits = kept.len() < MAX_PLANS && bytes + plan.bytes() <= MAX_BYTES;
            if (fits || kept.is_empty()) && seen.insert(Arc::clone(&plan)) {
                bytes += plan.bytes();
                kept.push(plan);
            }
        }
        kept.clone()
    }
}

/// Plans that cannot be read count as none, and the next save replaces them.
fn load(query: Query) -> Vec<Arc<Plan>> {
    let Some(store) = query.store.cache.as_deref() else { return Vec::new() };
    let Ok(Some(payload)) = format::load(store, RECENT_PLANS) else { return Vec::new() };
    let plans: Vec<Plan> = serde_json::from_slice(&payload).unwrap_or_default();
    plans.into_iter().map(Arc::new).collect()
}

/// Without the claim, two processes that save at once would lose the plans of one.
fn claim(store: &dyn TableStore) -> io::Result<Box<dyn std::any::Any>> {
    let limits = Limits::default();
    let patience = limits.budget(Some(MAX_WAIT));
    loop {
        if let Some(claim) = store.claim(RECENT_PLANS)? {
            return Ok(claim);
        }
        patience.pause().map_err(|_| io::ErrorKind::ResourceBusy)?;
    }
}

fn save(store: &dyn TableStore, plans: &[Arc<Plan>]) -> io::Result<()> {
    let plans: Vec<&Plan> = plans.iter().map(Arc::as_ref).collect();
    let payload = serde_json::to_vec(&plans)?;
    store.save(RECENT_PLANS, &[&format::header(RECENT_PLANS, &payload), &payload])
}
