//! The folder of cached tables.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{RECENT_PLANS, TableStore, format};
use crate::puzzle::Size;
use crate::report::Damage;

/// The extension of a finished table.
const TABLE: &str = "table";
/// The extension of a table that is being written.
const PARTIAL: &str = "partial";
/// The extension of the file that a table's builder locks.
const LOCK: &str = "lock";
/// A table's name is its size, one of these, and more. Files with other names are not ours.
const KINDS: [&str; 4] = ["-tiles-", "-automaton-", "-slides-", GENERAL];
const GENERAL: &str = "-general-";
/// Each general goal has tables of its own, so past this the oldest are deleted.
const MAX_GENERAL_BYTES: u64 = 512 << 20;

/// A folder in which a [`Solver`](crate::Solver) keeps the tables that it builds.
///
/// Any number of processes may share one. It is created on first use, and may be deleted at any time.
#[derive(Clone, Debug)]
pub struct TableCache {
    folder: PathBuf,
}

/// One file in a [`TableCache`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CachedTable {
    /// The table's name, which says what it holds.
    pub name: String,
    /// The boards that it serves.
    pub size: Size,
    /// The length of its file.
    pub bytes: u64,
}

impl TableCache {
    /// A cache in `folder`. Nothing is read or written yet.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Where the tables are kept.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The cached tables, by size and name.
    ///
    /// # Errors
    /// If the folder exists and cannot be read.
    pub fn list(&self) -> io::Result<Vec<CachedTable>> {
        self.files(TABLE)
    }

    /// Reads a table through and checks it.
    ///
    /// # Errors
    /// What is wrong with it. A solver that meets such a table builds it again.
    pub fn verify(&self, table: &CachedTable) -> Result<(), Damage> {
        match format::load(self, &table.name)? {
            Some(_) => Ok(()),
            None => Err(io::Error::from(io::ErrorKind::NotFound).into()),
        }
    }

    /// Deletes the tables for one size or for all, with whatever their builds left behind, and returns
    /// the tables. With all tables go the plans of recent hints. Other files in the folder are left alone.
    ///
    /// # Errors
    /// If the folder cannot be read, or a file cannot be deleted.
    pub fn remove(&self, size: Option<Size>) -> io::Result<Vec<CachedTable>> {
        let remove_all = |extension| -> io::Result<Vec<CachedTable>> {
            let mut files = self.files(extension)?;
            files.retain(|file| size.is_none_or(|size| size == file.size));
            for file in &files {
                ignore_missing(fs::remove_file(self.path(&file.name, extension)))?;
            }
            if size.is_none() {
                ignore_missing(fs::remove_file(self.path(RECENT_PLANS, extension)))?;
            }
            Ok(files)
        };
        remove_all(PARTIAL)?;
        remove_all(LOCK)?;
        remove_all(TABLE)
    }

    fn trim_general_tables(&self, max_bytes: u64) -> io::Result<()> {
        let mut tables = self.list()?;
        tables.retain(|table| table.name.contains(GENERAL));
        let saved_at =
            |table: &CachedTable| fs::metadata(self.path(&table.name, TABLE)).and_then(|file| file.modified()).ok();
        tables.sort_by_cached_key(|table| std::cmp::Reverse(saved_at(table)));
        let mut bytes = 0;
        for table in tables {
            bytes += table.bytes;
            if bytes > max_bytes {
                for extension in [TABLE, LOCK] {
                    ignore_missing(fs::remove_file(self.path(&table.name, extension)))?;
                }
            }
        }
        Ok(())
    }

    fn path(&self, name: &str, extension: &str) -> PathBuf {
        self.folder.join(format!("{name}.{extension}"))
    }

    fn files(&self, extension: &str) -> io::Result<Vec<CachedTable>> {
        let Some(entries) = ignore_missing(fs::read_dir(&self.folder))? else { return Ok(Vec::new()) };
        let mut files = Vec::new();
        for entry in entries {
            if let Some(file) = recognise(&entry?, extension) {
                files.push(file);
            }
        }
        files.sort_by(|a, b| (a.size, &a.name).cmp(&(b.size, &b.name)));
        Ok(files)
    }
}

impl TableStore for TableCache {
    fn holds(&self, name: &str) -> bool {
        self.path(name, TABLE).is_file()
    }

    fn open(&self, name: &str) -> io::Result<Option<(u64, Box<dyn Read>)>> {
        if !self.holds(name) {
            return Ok(None);
        }
        let Some(file) = ignore_missing(File::open(self.path(name, TABLE)))? else { return Ok(None) };
        let length = file.metadata()?.len();
        Ok(Some((length, Box::new(file))))
    }

    /// The table appears whole or not at all. It is not synced: after a power cut the checksum finds the harm.
    fn save(&self, name: &str, chunks: &[&[u8]]) -> io::Result<()> {
        let partial = self.path(name, PARTIAL);
        let saved = write_file(&partial, chunks).and_then(|()| fs::rename(&partial, self.path(name, TABLE)));
        if saved.is_err() {
            // On a full disk, this gives the space back.
            let _ = fs::remove_file(&partial);
        } else if name.contains(GENERAL) {
            // The table has been saved whether or not an old one can be deleted.
            let _ = self.trim_general_tables(MAX_GENERAL_BYTES);
        }
        saved
    }

    /// The system lets a file's lock go when the process ends, however that happens.
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Any>>> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.path(name, LOCK))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Where a file system has no locks, rivals write the same bytes, and the checksum guards the result.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Box::new(lock))),
        }
    }
}

/// `None` unless the entry is one of our files, with this extension.
fn recognise(entry: &fs::DirEntry, extension: &str) -> Option<CachedTable> {
    let file_name = entry.file_name();
    let name = file_name.to_str()?.strip_suffix(extension)?.strip_suffix('.')?;
    let (size, _) = KINDS.into_iter().find_map(|kind| name.split_once(kind))?;
    let size = size.parse().ok()?;
    let metadata = fs::metadata(entry.path()).ok()?;
    if !metadata.is_file() {
        return None;
    }
    Some(CachedTable { name: name.to_owned(), size, bytes: metadata.len() })
}

fn write_file(path: &Path, chunks: &[&[u8]]) -> io::Result<()> {
    let mut file = File::create(path)?;
    for chunk in chunks {
        file.write_all(chunk)?;
    }
    Ok(())
}

fn ignore_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

#[test]
fn only_the_oldest_general_tables_make_room() {
    let folder = tempfile::tempdir().unwrap();
    let cache = TableCache::new(folder.path());
    let names = ["4x4-tiles-1", "4x4-general-1", "5x5-general-2", "4x4-general-3"];
    for (age, name) in (0..).zip(names) {
        cache.save(name, &[&[0; 10]]).unwrap();
        let file = File::options().write(true).open(cache.path(name, TABLE)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(age)).unwrap();
    }
    cache.trim_general_tables(25).unwrap();
    assert_eq!(names.map(|name| cache.holds(name)), [true, false, true, true]);
}
