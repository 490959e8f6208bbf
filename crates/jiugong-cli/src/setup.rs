//! Fitting a solver to this machine.

use std::num::NonZero;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use jiugong::{Solver, TableCache};

use crate::arguments::Resources;
use crate::interrupt;
use crate::output::{notice, progress, readable_bytes};

const DEFAULT_MEMORY: u64 = 1 << 30;
/// Set aside for the program itself, its input and its search stacks.
const OWN_MEMORY: u64 = 16 << 20;

/// `None` if there is neither `$JIUGONG_CACHE` nor a home folder.
pub fn cache() -> Option<TableCache> {
    let named = std::env::var_os("JIUGONG_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let native =
        || etcetera::base_strategy::choose_native_strategy().ok().map(|folders| folders.cache_dir().join("jiugong"));
    named.or_else(native).map(TableCache::new)
}

/// A solver that says nothing on stderr.
pub fn quiet_solver(resources: &Resources) -> Solver {
    let threads =
        resources.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from);
    let solver = Solver::new().threads(threads).memory(memory(resources)).cancel_with(interrupt::cancel());
    match cache() {
        Some(cache) => solver.cache(cache),
        None => solver,
    }
}

pub fn solver(resources: &Resources) -> Solver {
    quiet_solver(resources).on_event(progress::show)
}

/// What a search may take.
pub fn memory(resources: &Resources) -> u64 {
    let free = free_memory().unwrap_or(u64::MAX);
    if resources.memory.is_some_and(|asked| asked > free) {
        notice(format!("only {} of memory is free, so that is the limit", readable_bytes(free)));
    }
    if resources.memory.is_some_and(|asked| asked < OWN_MEMORY) {
        notice("the program itself takes up to 16M, whatever --memory says; so little leaves the search weak");
    }
    let memory = resources.memory.unwrap_or(DEFAULT_MEMORY).min(free);
    memory - OWN_MEMORY.min(memory / 2)
}

fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // A container's own count of free memory leaves out cached files, which would be given up.
    let in_container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(in_container)).filter(|&free| free > 0)
}
