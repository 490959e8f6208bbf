//! Fitting the jobs to this machine.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use jiugong::{Solver, TableCache};
use jiugong_api::Context;

use crate::arguments::Resources;
use crate::output::stderr::{notice, show_event, show_progress};
use crate::{interrupt, memory};

/// `None` if there is neither `$JIUGONG_CACHE` nor a home folder.
pub fn cache() -> Option<TableCache> {
    if let Some(folder) = std::env::var_os("JIUGONG_CACHE")
        && !folder.is_empty()
    {
        return Some(TableCache::new(PathBuf::from(folder)));
    }
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(TableCache::new(folders.cache_dir().join("jiugong")))
}

/// A solver on all cores, with the user's cache of tables.
pub fn solver() -> Solver {
    let threads = match std::thread::available_parallelism() {
        Ok(cores) => cores.get(),
        Err(_) => 1,
    };
    let mut solver = Solver::new().threads(threads);
    if let Some(cache) = cache() {
        solver = solver.cache(cache);
    }
    solver
}

/// Its jobs say nothing on stderr.
pub fn quiet_context(resources: &Resources) -> Context {
    let mut solver = solver();
    if let Some(threads) = resources.threads {
        solver = solver.threads(threads.into());
    }
    let mut context = Context::new(solver, memory::for_work(resources.memory, 0, notice));
    context.cancel = interrupt::cancel();
    context
}

/// Its jobs show their notices and progress on stderr.
pub fn context(resources: &Resources) -> Context {
    quiet_context(resources).watch(|progress| show_progress(&progress), show_event)
}
