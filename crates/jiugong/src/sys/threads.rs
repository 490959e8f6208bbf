//! The only place that starts threads. With one thread asked for, none is started.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Runs `helper` on `helpers` new threads while `main` runs on this one. The system may refuse
/// a thread, so `main` must be able to finish the work alone.
pub(crate) fn side_by_side<T>(helpers: usize, helper: impl Fn() + Sync, main: impl FnOnce() -> T) -> T {
    if helpers == 0 { main() } else { with_helpers(helpers, helper, |_| main()) }
}

/// As [`side_by_side`], where `main` is told how many helpers were started.
pub(crate) fn with_helpers<T>(helpers: usize, helper: impl Fn() + Sync, main: impl FnOnce(usize) -> T) -> T {
    thread::scope(|scope| {
        let spawn = |_: &usize| thread::Builder::new().spawn_scoped(scope, &helper).is_ok();
        main((0..helpers).take_while(spawn).count())
    })
}

/// Calls `work` on every item, on up to `threads` threads.
pub(crate) fn for_each_parallel<I>(threads: usize, items: I, work: impl Fn(I::Item) + Sync)
where
    I: ExactSizeIterator + Send,
{
    let helpers = threads.min(items.len()).saturating_sub(1);
    let queue = Mutex::new(items);
    // A closure of its own, so that the lock is let go before the work begins.
    let take = || lock(&queue).next();
    let drain = || {
        while let Some(item) = take() {
            work(item);
        }
    };
    side_by_side(helpers, drain, drain);
}

/// What our locks guard is whole between statements, so a panic elsewhere is no reason to refuse it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
