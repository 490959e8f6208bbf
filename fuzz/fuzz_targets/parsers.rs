//! Any bytes, as boards, as moves and as a table file: no panic, and what is accepted holds up.
#![no_main]

use std::hash::Hasher;
use std::io::{self, Read};
use std::sync::LazyLock;

use jiugong::{Board, Goal, Notation, ReadError, Reader, Size, TableCache};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    match choice {
        0 => table_file(bytes),
        1..8 => moves(&String::from_utf8_lossy(bytes)),
        8..48 => boards(bytes, Size::new(usize::from(choice % 5), usize::from(choice % 4) + 1).ok()),
        48..80 => pauses(bytes),
        _ => boards(bytes, None),
    }
});

fn boards(bytes: &[u8], size: Option<Size>) {
    for (count, entry) in Reader::new(bytes).size(size).enumerate() {
        assert!(count <= bytes.len(), "the reader does not end");
        let Ok(entry) = entry else { continue };
        assert!(size.is_none_or(|size| size == entry.start.size()));
        assert_eq!(entry.start.to_string().parse::<Board>(), Ok(entry.start));
    }
}

/// Pauses after each line, as a person at a keyboard does.
struct Halting<'a>(&'a [u8], bool);

impl Read for Halting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.1) {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let line = self.0.iter().position(|&byte| byte == b'\n').map_or(self.0.len(), |end| end + 1).min(buffer.len());
        self.1 = line > 0;
        self.0.read(&mut buffer[..line])
    }
}

/// Pauses may bring an error, but never other boards.
fn pauses(bytes: &[u8]) {
    let whole: Result<Vec<_>, _> = Reader::new(bytes).collect();
    let entries = Reader::new(Halting(bytes, false)).filter(|entry| !entry.as_ref().is_err_and(ReadError::is_pause));
    if let Ok(halting) = entries.collect::<Result<Vec<_>, _>>() {
        assert_eq!(Some(halting), whole.ok());
    }
}

fn moves(text: &str) {
    let start = Goal::Snail.board(Size::new(4, 3).unwrap());
    // Long runs are legal, and only slow the fuzzer down.
    if text.as_bytes().windows(5).any(|run| run.iter().all(u8::is_ascii_digit)) {
        return;
    }
    for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
        if let Ok(moves) = notation.read(&start, text) {
            assert_eq!(notation.read(&start, &notation.write(&start, &moves)), Ok(moves));
        }
    }
}

/// A file passes exactly if it is what `docs/tables.md` describes.
fn table_file(bytes: &[u8]) {
    const NAME: &str = "4x4-automaton-6";
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    std::fs::write(FOLDER.path().join(format!("{NAME}.table")), bytes).unwrap();
    let payload = bytes.get(32..).unwrap_or_default();
    let mut hasher = twox_hash::XxHash3_64::new();
    hasher.write(NAME.as_bytes());
    hasher.write(payload);
    let header =
        [*b"JIUGONGT", 1_u64.to_le_bytes(), (payload.len() as u64).to_le_bytes(), hasher.finish().to_le_bytes()];
    let cache = TableCache::new(FOLDER.path());
    assert_eq!(cache.verify(&cache.list().unwrap()[0]).is_ok(), bytes.starts_with(header.as_flattened()));
}
