use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use jiugong::{Damage, Event, Scrambler, Solver, TableCache};

use crate::oracle::*;

/// Solves a board with cached tables, and returns its node count with the kinds of event that came.
fn solve_in(folder: &Path) -> (u64, Vec<&'static str>) {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&events);
    let solver = with_tables("medium").cache(TableCache::new(folder)).on_event(move |event| match event {
        Event::Building { .. } => log.lock().unwrap().push("building"),
        Event::Damaged { .. } => log.lock().unwrap().push("damaged"),
        Event::NotCached { .. } => log.lock().unwrap().push("not cached"),
        _ => {}
    });
    let outcome = solver.solve(&board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"), &standard("4x4")).unwrap();
    let solution = outcome.solution().unwrap();
    assert_eq!(solution.length(), 52);
    (solution.stats().expanded, events.lock().unwrap().clone())
}

fn files(folder: &Path) -> Vec<PathBuf> {
    TableCache::new(folder).list().unwrap().iter().map(|table| folder.join(format!("{}.table", table.name))).collect()
}

#[test]
fn tables_are_built_once() {
    let folder = tempfile::tempdir().unwrap();
    let (nodes, events) = solve_in(folder.path());
    assert_eq!(events, ["building"]);
    assert_eq!(solve_in(folder.path()), (nodes, vec![]));
}

type Harm<'a> = &'a dyn Fn(&mut Vec<u8>);

#[test]
fn damage_of_any_kind_is_noticed_and_mended() {
    let folder = tempfile::tempdir().unwrap();
    let cache = TableCache::new(folder.path());
    let (nodes, _) = solve_in(folder.path());
    let tables = cache.list().unwrap();
    let paths = files(folder.path());
    let harms: [Harm; 7] = [
        &|bytes| bytes.clear(),
        &|bytes| bytes.truncate(bytes.len() / 2),
        &|bytes| bytes.push(0),
        &|bytes| bytes[0] ^= 1,
        &|bytes| bytes[23] = 0x7F,
        &|bytes| *bytes.last_mut().unwrap() ^= 4,
        &|bytes| *bytes = fs::read(&paths[2]).unwrap(),
    ];
    for (harm, index) in harms.iter().flat_map(|harm| [(harm, 0), (harm, 1)]) {
        let sound = fs::read(&paths[index]).unwrap();
        let mut bytes = sound.clone();
        harm(&mut bytes);
        fs::write(&paths[index], bytes).unwrap();
        assert!(cache.verify(&tables[index]).is_err());
        let (again, events) = solve_in(folder.path());
        assert_eq!((again, events[0]), (nodes, "damaged"));
        assert!(fs::read(&paths[index]).unwrap() == sound);
    }
}

#[test]
fn another_version_is_rebuilt_without_complaint() {
    let folder = tempfile::tempdir().unwrap();
    let cache = TableCache::new(folder.path());
    let (nodes, _) = solve_in(folder.path());
    let table = cache.list().unwrap().remove(1);
    let path = files(folder.path()).remove(1);
    let mut bytes = fs::read(&path).unwrap();
    bytes[8] = 99;
    fs::write(&path, bytes).unwrap();
    assert!(matches!(cache.verify(&table), Err(Damage::OtherVersion(99))));
    let (again, events) = solve_in(folder.path());
    assert!(again == nodes && !events.contains(&"damaged"));
    cache.verify(&table).unwrap();
}

/// If this fails, the bytes under an old name have changed: raise the format's version, then update the sums.
#[test]
fn the_format_is_pinned_to_its_version() {
    let folder = tempfile::tempdir().unwrap();
    solve_in(folder.path());
    let header =
        |path: &PathBuf, at: usize| u64::from_le_bytes(fs::read(path).unwrap()[at..at + 8].try_into().unwrap());
    let found: Vec<_> = files(folder.path()).iter().take(2).map(|path| (header(path, 8), header(path, 24))).collect();
    assert_eq!(found, [(1, 1_396_113_237_598_913_013), (1, 14_880_340_405_854_671_561)]);
}

#[test]
fn a_cache_that_cannot_be_written_still_gives_the_answer() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(solve_in(&file.path().join("below-a-file")).1.contains(&"not cached"));
}

#[test]
fn a_builder_that_hangs_is_not_waited_for_for_ever() {
    let folder = tempfile::tempdir().unwrap();
    let (nodes, _) = solve_in(folder.path());
    let table = files(folder.path()).remove(0);
    fs::remove_file(&table).unwrap();
    let lock = fs::File::open(table.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(solve_in(folder.path()).0, nodes);
    assert!(!table.exists());
}

#[test]
fn easy_work_writes_nothing_and_hard_work_moves_up() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("cache");
    let solver = Solver::new().cache(TableCache::new(&folder));
    let boards = |shape, count| {
        let mut scrambler = Scrambler::new(&standard(shape), 1);
        (0..count).map(|_| scrambler.uniform()).collect::<Vec<_>>()
    };
    solve_all(&solver, &boards("3x3", 2000), &standard("3x3"));
    solver.solve(&walked(&standard("4x4"), 25, &mut random(1)), &standard("4x4")).unwrap();
    assert!(!folder.exists());
    solve_all(&solver, &boards("4x4", 20), &standard("4x4"));
    let sizes: Vec<u64> = TableCache::new(&folder).list().unwrap().iter().map(|table| table.bytes).collect();
    assert!(!sizes.is_empty() && sizes.iter().all(|&bytes| bytes < 2_000_000), "{sizes:?}");
}

#[test]
fn remove_takes_only_our_files() {
    let folder = tempfile::tempdir().unwrap();
    solve_in(folder.path());
    let cache = TableCache::new(folder.path());
    fs::write(folder.path().join("notes.table"), "mine").unwrap();
    fs::write(files(folder.path())[0].with_extension("partial"), "left by a killed build").unwrap();
    assert_eq!(cache.remove(Some(size("5x5"))).unwrap(), []);
    let listed = cache.list().unwrap();
    assert_eq!(cache.remove(None).unwrap(), listed);
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>(),
        ["notes.table"]
    );
}
