//! How much memory the work may take.

use std::fs;
use std::path::Path;

use jiugong_api::messages::{Bytes, Notice};

const DEFAULT: u64 = 1 << 30;
/// Set aside for the program itself, its input and its search stacks.
const OWN: u64 = 16 << 20;

/// What is left of the memory `asked` for, or of the default, as far as this machine has it.
pub fn for_work(asked: Option<u64>, notice: impl Fn(&Notice)) -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // Only Linux says truly what it could free. Elsewhere the user's word holds, up to all that there is.
    let free = match asked {
        _ if cfg!(target_os = "linux") => system.available_memory(),
        Some(_) => system.total_memory(),
        None => system.available_memory().max(system.total_memory().saturating_sub(system.used_memory())),
    };
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    // Without `/proc`, nothing is known and the figure is 0.
    let free = if free == 0 { u64::MAX } else { free }.min(left_in_cgroups(Path::new("/sys/fs/cgroup"), &groups));
    if asked.is_some_and(|asked| asked > free) {
        notice(&Notice::LittleFree { bytes: Bytes(free) });
    }
    if asked.is_some_and(|asked| asked < OWN) {
        notice(&Notice::LittleAllowed);
    }
    let memory = asked.unwrap_or(DEFAULT).min(free);
    memory - OWN.min(memory / 2)
}

/// The least that is left in the process's control group or any above it, as Docker, Slurm and systemd limit them.
/// Cached files are not counted as used, since they would be given up.
fn left_in_cgroups(root: &Path, groups: &str) -> u64 {
    let left = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limit, used) = match controllers {
            "" => (root.to_owned(), "memory.max", "anon "),
            _ if controllers.contains("memory") => (root.join("memory"), "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let left_in = |group: &Path| {
            let read = |name| fs::read_to_string(root.join(group).join(name)).ok();
            let limit: u64 = read(limit)?.trim().parse().ok()?;
            let used = read("memory.stat")
                .and_then(|stat| stat.lines().find_map(|line| line.strip_prefix(used)?.parse().ok()));
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(left_in).min()
    };
    groups.lines().filter_map(left).min().unwrap_or(u64::MAX)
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
