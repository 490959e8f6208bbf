//! The file around a checkpoint's body: its version, its checksum, and writing it whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;

use crate::report::CheckpointError;

const MAGIC: &str = "jiugong-checkpoint";
const VERSION: u32 = 1;
/// A sound first line is far shorter. A wrong file may be huge, and have no line break at all.
const MAX_HEADER_BYTES: u64 = 100;

fn checksum(body: &[u8]) -> String {
    format!("{:016x}", XxHash3_64::oneshot(body))
}

pub(super) fn read<Body: DeserializeOwned>(file: File) -> Result<Body, CheckpointError> {
    let mut reader = BufReader::new(file);
    let mut header = Vec::new();
    reader.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut header)?;
    let header = String::from_utf8_lossy(&header);
    let mut words = header.split_ascii_whitespace();
    if words.next() != Some(MAGIC) {
        return Err(CheckpointError::NotACheckpoint);
    }
    match words.next().and_then(|version| version.parse().ok()) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(CheckpointError::TooNew(version)),
        _ => return Err(CheckpointError::Damaged("its first line has no version".to_owned())),
    }
    let mut body = Vec::new();
    reader.read_to_end(&mut body)?;
    let body = body.trim_ascii_end();
    if words.next() != Some(&checksum(body)) {
        return Err(CheckpointError::Damaged("its checksum does not match".to_owned()));
    }
    serde_json::from_slice(body).map_err(|error| CheckpointError::Damaged(error.to_string()))
}

/// Whatever happens meanwhile, `path` holds either the old checkpoint or the new.
pub(super) fn write(path: &Path, body: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_vec(body)?;
    let mut partial = path.as_os_str().to_owned();
    partial.push(format!(".{}.partial", std::process::id()));
    let written = write_to_disk(partial.as_ref(), &body).and_then(|()| fs::rename(&partial, path));
    if written.is_err() {
        // The first error is the one to report.
        let _ = fs::remove_file(&partial);
    }
    written
}

fn write_to_disk(path: &Path, body: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    writeln!(file, "{MAGIC} {VERSION} {}", checksum(body))?;
    file.write_all(body)?;
    writeln!(file)?;
    file.sync_all()
}
