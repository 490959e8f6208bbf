//! Fitting the jobs to this machine.

use std::num::NonZero;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use jiugong::{Solver, TableCache};
use jiugong_api::Context;

use crate::arguments::Resources;
use crate::output::stderr::{notice, show_event, show_progress};
use crate::{interrupt, memory};

/// `None` if there is neither `$JIUGONG_CACHE` nor a home folder.
pub fn cache() -> Option<TableCache> {
    let named = std::env::var_os("JIUGONG_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let native =
        || etcetera::base_strategy::choose_native_strategy().ok().map(|folders| folders.cache_dir().join("jiugong"));
    named.or_else(native).map(TableCache::new)
}

/// A solver on all cores, with the user's cache of tables.
pub fn solver() -> Solver {
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
    cache().into_iter().fold(Solver::new().threads(threads), Solver::cache)
}

/// Its jobs say nothing on stderr.
pub fn quiet_context(resources: &Resources) -> Context {
    let solver = resources.threads.map(usize::from).into_iter().fold(solver(), Solver::threads);
    let mut context = Context::new(solver, memory::for_work(resources.memory, notice));
    context.cancel = interrupt::cancel();
    context
}

pub fn context(resources: &Resources) -> Context {
    quiet_context(resources).watch(|progress| show_progress(&progress), show_event)
}
