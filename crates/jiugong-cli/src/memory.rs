//! How much memory the work may take.

use std::fs;
use std::path::Path;

use jiugong_api::messages::{Bytes, Notice};

const DEFAULT_BYTES: u64 = 1 << 30;
/// Set aside for the program itself, its input and its search stacks.
const RESERVED_BYTES: u64 = 16 << 20;

/// What is left of the memory `asked` for, or of the default, as far as this machine has it. The solver may have
/// `held` some of it already, as tables.
pub fn for_work(asked: Option<u64>, held: u64, notice: impl Fn(&Notice)) -> u64 {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let unused = free_on_machine(asked.is_some()).min(left_in_cgroups(Path::new("/sys/fs/cgroup"), &groups));
    fitted(asked, unused, held, notice)
}

fn fitted(asked: Option<u64>, unused: u64, held: u64, notice: impl Fn(&Notice)) -> u64 {
    // The system counts loaded tables as used, and the solver counts them against what it is given.
    let free = unused.saturating_add(held);
    if asked.is_some_and(|asked| asked > free) {
        notice(&Notice::LittleFree { bytes: Bytes(free) });
    }
    if asked.is_some_and(|asked| asked < RESERVED_BYTES) {
        notice(&Notice::LittleAllowed);
    }
    let memory = asked.unwrap_or(DEFAULT_BYTES).min(free);
    memory - RESERVED_BYTES.min(memory / 2)
}

fn free_on_machine(user_named_amount: bool) -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // Only Linux says truly what it could free. Elsewhere the user's word holds, up to all that there is.
    let free = if cfg!(target_os = "linux") {
        system.available_memory()
    } else if user_named_amount {
        system.total_memory()
    } else {
        system.available_memory().max(system.total_memory().saturating_sub(system.used_memory()))
    };
    // Without `/proc`, nothing is known and the figure is 0.
    if free == 0 { u64::MAX } else { free }
}

/// The least that is left in the process's control group or any above it, as Docker, Slurm and systemd limit them.
/// `groups` has lines such as `0::/job/step` in version 2 of cgroups, and `2:memory:/job` in version 1.
fn left_in_cgroups(root: &Path, groups: &str) -> u64 {
    let mut least = u64::MAX;
    for line in groups.lines() {
        let fields: Vec<&str> = line.splitn(3, ':').collect();
        let [_, controllers, own_group] = fields[..] else { continue };
        for group in Path::new(own_group.trim_start_matches('/')).ancestors() {
            let left = if controllers.is_empty() {
                left_in_group(&root.join(group), "memory.max", "anon ")
            } else if controllers.contains("memory") {
                left_in_group(&root.join("memory").join(group), "memory.limit_in_bytes", "total_rss ")
            } else {
                None
            };
            if let Some(left) = left {
                least = least.min(left);
            }
        }
    }
    least
}

/// `None` if the group has no limit. `used_key` begins the line of its statistics that leaves out cached files, since
/// those would be given up.
fn left_in_group(folder: &Path, limit_file: &str, used_key: &str) -> Option<u64> {
    let limit: u64 = fs::read_to_string(folder.join(limit_file)).ok()?.trim().parse().ok()?;
    let statistics = fs::read_to_string(folder.join("memory.stat")).unwrap_or_default();
    let used = statistics.lines().find_map(|line| line.strip_prefix(used_key)?.parse().ok());
    Some(limit.saturating_sub(used.unwrap_or(0)))
}

#[test]
fn loading_tables_does_not_shrink_the_next_calls_memory() {
    let (container, tables) = (1000 << 20, 800 << 20);
    let before = fitted(Some(2 << 30), container, 0, |_| ());
    assert_eq!(before, container - RESERVED_BYTES);
    assert_eq!(fitted(Some(2 << 30), container - tables, tables, |_| ()), before);
}

#[test]
fn the_tightest_group_above_counts_in_both_versions() {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("job/memory.max", "900\n"),
        ("job/memory.stat", "file 500\nanon 100\n"),
        ("job/step/memory.max", "max\n"),
        ("memory/memory.limit_in_bytes", "700\n"),
    ] {
        fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
        fs::write(root.path().join(name), text).unwrap();
    }
    let left =
        ["0::/job/step\n", "3:cpu:/job\n2:memory:/hidden/box\n", ""].map(|groups| left_in_cgroups(root.path(), groups));
    assert_eq!(left, [800, 700, u64::MAX]);
}
