//! How the units that run at once in one process share its memory.
//!
//! All read the same tables. What those leave goes to one set of move masks, and is lent to the beams.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use crate::optimal::{Direction, Searchers};
use crate::pdb::{MaskMemory, Tier};
use crate::puzzle::{Board, Metric, Size};
use crate::store::{TableSet, TablesInUse};
use crate::sys::lock;

#[derive(Default)]
pub(super) struct Shared {
    /// The size whose turn it is.
    size: Mutex<Option<Size>>,
    /// Each unit of that size holds it for reading.
    running: RwLock<()>,
    /// See [`Allotting`].
    allotting: Mutex<()>,
    kept: Mutex<Option<Kept>>,
    lent_bytes: AtomicU64,
}

/// The last searchers, with their views and their warm masks.
struct Kept {
    ends: [Board; 2],
    tables: &'static str,
    /// They were made for this bound, and serve the next as well.
    bound: u32,
    searchers: Arc<Searchers>,
}

impl Kept {
    fn serves(&self, ends: [&Board; 2], bound: u32) -> bool {
        self.ends.each_ref() == ends && (self.bound..=self.bound + 2).contains(&bound)
    }

    /// Whether letting go of them would leave their masks in memory.
    fn has_masks_in_use(&self) -> bool {
        self.searchers.memory.bytes() > 0 && Arc::strong_count(&self.searchers) > 1
    }
}

impl Shared {
    /// One size's tables may fill the memory, and cannot be let go while they are read. So a unit waits until those of
    /// another size have ended, and later units wait behind it. A size without large tables needs no turn.
    pub(super) fn wait_for_turn(&self, size: Size) -> Option<RwLockReadGuard<'_, ()>> {
        if !Tier::all_for(size).contains(&Tier::Medium) {
            return None;
        }
        let mut present = lock(&self.size);
        if *present != Some(size) {
            drop(self.running.write());
            *lock(&self.kept) = None;
            *present = Some(size);
        }
        Some(self.running.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn mask_bytes(&self) -> u64 {
        lock(&self.kept).as_ref().map_or(0, |kept| kept.searchers.memory.bytes())
    }

    pub(super) fn lent_bytes(&self) -> u64 {
        self.lent_bytes.load(Ordering::Relaxed)
    }

    pub(super) fn allot(&self) -> Allotting<'_> {
        Allotting { shared: self, _alone: lock(&self.allotting) }
    }
}

/// One unit at a time sees what memory is left and takes its part, so that no byte is given twice.
pub(super) struct Allotting<'a> {
    shared: &'a Shared,
    _alone: MutexGuard<'a, ()>,
}

impl<'a> Allotting<'a> {
    /// The bytes that a search of these `ends` cannot have. Masks of another search that nobody reads are freed.
    pub(super) fn taken_by_others(&self, ends: [&Board; 2], bound: u32) -> u64 {
        let mut kept = lock(&self.shared.kept);
        kept.take_if(|kept| !kept.serves(ends, bound) && !kept.has_masks_in_use());
        let masks = match &*kept {
            Some(kept) if !kept.serves(ends, bound) => kept.searchers.memory.bytes(),
            _ => 0,
        };
        masks + self.shared.lent_bytes()
    }

    /// The kept ones if they serve, or else new ones. Where masks have no room, they search with fixed views.
    pub(super) fn searchers(&self, ends: [&Board; 2], tables: &TablesInUse, bound: u32) -> Arc<Searchers> {
        let new = |tables| Arc::new(Searchers::new(ends, Metric::SingleTile, tables, bound, Some(Direction::Forward)));
        let are_masks_taken = {
            let mut kept = lock(&self.shared.kept);
            if let Some(kept) = &*kept
                && kept.serves(ends, bound)
                && kept.tables == tables.name
            {
                return Arc::clone(&kept.searchers);
            }
            // The old ones go first, to make room.
            kept.take_if(|kept| !kept.has_masks_in_use());
            kept.is_some()
        };
        let wants_masks = matches!(tables.forward, Some(TableSet::Catalogue(_)));
        if are_masks_taken || (wants_masks && tables.spare_bytes < MaskMemory::MIN_SPARE) {
            // Views are chosen only where there is a catalogue for each direction.
            return new(&TablesInUse { backward: None, ..tables.clone() });
        }
        let searchers = new(tables);
        let kept = Kept { ends: ends.map(Board::clone), tables: tables.name, bound, searchers: Arc::clone(&searchers) };
        *lock(&self.shared.kept) = Some(kept);
        searchers
    }

    /// Memory for a beam, out of the `spare_bytes` that the tables leave. Beside other units it gets half of what is left.
    pub(super) fn lend(&self, spare_bytes: u64, units_at_once: u64) -> Loan<'a> {
        let left = spare_bytes.saturating_sub(self.shared.mask_bytes() + self.shared.lent_bytes());
        let bytes = if units_at_once > 1 { left / 2 } else { left };
        self.shared.lent_bytes.fetch_add(bytes, Ordering::Relaxed);
        Loan { shared: self.shared, bytes }
    }
}

/// It is given back when dropped.
pub(super) struct Loan<'a> {
    shared: &'a Shared,
    pub(super) bytes: u64,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.shared.lent_bytes.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Counts;
    use crate::optimal::{Slice, Unit, small_catalogue};
    use crate::puzzle::Goal;

    fn tables(goal: &Board, spare_bytes: u64) -> TablesInUse {
        let set = Some(TableSet::Catalogue(small_catalogue(goal, &[3])));
        TablesInUse { name: "large", forward: set.clone(), backward: set, spare_bytes }
    }

    /// Two starts, each 6 moves from the goal and with their blank at its home, and the goal.
    fn boards() -> [Board; 3] {
        let goal = Goal::Standard.board("4x3".parse().unwrap());
        ["1 2 3 4/5 7 8 11/9 6 10 0".parse().unwrap(), "1 2 3 4/5 10 6 7/9 11 8 0".parse().unwrap(), goal]
    }

    #[test]
    fn units_that_run_at_once_have_one_set_of_masks() {
        let [one, other, goal] = boards();
        let (shared, tables) = (Shared::default(), tables(&goal, 1 << 30));
        let searchers = |start| shared.allot().searchers([start, &goal], &tables, 6);
        let first = searchers(&one);
        let masks = first.memory.bytes();
        assert!(masks > 0 && Arc::ptr_eq(&first, &searchers(&one)));
        assert_eq!([&one, &other].map(|start| shared.allot().taken_by_others([start, &goal], 6)), [0, masks]);

        let beside = searchers(&other);
        assert_eq!(beside.memory.bytes(), 0);
        let mut pass = beside.get(Direction::Forward).unwrap().open(6, 0, &[Unit::default()]);
        assert!(matches!(pass.advance(u64::MAX, 1, &mut Counts::default()), Slice::Found(_)));

        drop(first);
        assert_eq!(searchers(&other).memory.bytes(), masks);
    }

    #[test]
    fn beams_and_masks_together_stay_within_the_spare_memory() {
        let [start, _, goal] = boards();
        let (shared, spare) = (Shared::default(), 1 << 30);
        let too_tight = shared.allot().searchers([&start, &goal], &tables(&goal, MaskMemory::MIN_SPARE - 1), 6);
        assert_eq!(too_tight.memory.bytes(), 0);

        let masks = shared.allot().searchers([&start, &goal], &tables(&goal, spare), 6).memory.bytes();
        let loans: Vec<Loan> = (0..16).map(|_| shared.allot().lend(spare, 16)).collect();
        let lent: u64 = loans.iter().map(|loan| loan.bytes).sum();
        assert!(lent > spare / 2 && masks + lent <= spare);
        drop(loans);
        assert_eq!(shared.allot().lend(spare, 1).bytes, spare - masks);
    }

    #[test]
    fn a_size_with_large_tables_waits_for_the_units_of_another() {
        let shared = Shared::default();
        let turn = |size: &str| shared.wait_for_turn(size.parse().unwrap());
        let running = [turn("5x5"), turn("5x5"), turn("3x3")];
        std::thread::scope(|scope| {
            let waiting = scope.spawn(|| drop(turn("4x4")));
            while shared.size.try_lock().is_ok() {
                assert!(!waiting.is_finished());
                std::thread::yield_now();
            }
            drop(running);
        });
        assert_eq!(*lock(&shared.size), "4x4".parse().ok());
    }
}
