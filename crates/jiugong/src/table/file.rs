//! The format of a cached table: a header, then the bytes as they lie in memory. See `docs/tables.md`.

use std::fs::File;
use std::hash::Hasher;
use std::io::{self, Read, Write};

use twox_hash::XxHash3_64;

use crate::sys::Buffer;

const MAGIC: &[u8; 8] = b"JIUGONGT";
/// Raise this whenever the bytes under an existing name would change.
const VERSION: u64 = 1;
const HEADER_BYTES: usize = 32;
/// Each piece is hashed while it is still in cache from being read.
const PIECE_BYTES: usize = 256 << 10;

/// Why a cached table cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The file does not begin as a table does.
    #[error("it is not a table file")]
    NotATable,
    /// The file is in another release's format.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    OtherVersion(u64),
    /// The file is shorter or longer than it should be.
    #[error("it has the wrong length")]
    WrongLength,
    /// The contents, or the name, are not those that were saved.
    #[error("its checksum does not match")]
    Checksum,
    /// The file could not be read.
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

/// The name is hashed too, so that a sound table under another's name is refused.
fn hasher(name: &str) -> XxHash3_64 {
    let mut hasher = XxHash3_64::new();
    hasher.write(name.as_bytes());
    hasher
}

pub(super) fn write(file: &mut impl Write, name: &str, payload: &[u8]) -> io::Result<()> {
    let mut hasher = hasher(name);
    hasher.write(payload);
    let header = [*MAGIC, VERSION.to_le_bytes(), (payload.len() as u64).to_le_bytes(), hasher.finish().to_le_bytes()];
    file.write_all(header.as_flattened())?;
    file.write_all(payload)
}

/// A file whose header is sound, and whose payload is still to be read and checked.
pub(super) struct Opened {
    file: File,
    payload_bytes: usize,
    checksum: u64,
}

impl Opened {
    pub(super) fn new(mut file: File) -> Result<Self, Damage> {
        let file_payload = file.metadata()?.len().checked_sub(HEADER_BYTES as u64).ok_or(Damage::WrongLength)?;
        let mut header = [[0; 8]; HEADER_BYTES / 8];
        file.read_exact(header.as_flattened_mut())?;
        let [_, version, length, checksum] = header.map(u64::from_le_bytes);
        if header[0] != *MAGIC {
            return Err(Damage::NotATable);
        }
        if version != VERSION {
            return Err(Damage::OtherVersion(version));
        }
        match usize::try_from(length) {
            Ok(payload_bytes) if length == file_payload => Ok(Self { file, payload_bytes, checksum }),
            _ => Err(Damage::WrongLength),
        }
    }

    /// The payload is copied, not mapped: that gives huge pages, and later damage to the file cannot reach it.
    pub(super) fn read(mut self, name: &str) -> Result<Buffer, Damage> {
        let mut payload = Buffer::zeroed(self.payload_bytes)?;
        let mut hasher = hasher(name);
        for piece in payload.chunks_mut(PIECE_BYTES) {
            self.file.read_exact(piece)?;
            hasher.write(piece);
        }
        if hasher.finish() == self.checksum { Ok(payload) } else { Err(Damage::Checksum) }
    }
}
