//! The format of a cached table: a header, then the bytes as they lie in memory. See `docs/tables.md`.

use std::hash::Hasher;
use std::io::Read;

use twox_hash::XxHash3_64;

use super::TableStore;
use crate::report::Damage;
use crate::sys::Buffer;

const MAGIC: &[u8; 8] = b"JIUGONGT";
/// Raise this whenever the bytes under an existing name would change.
const VERSION: u64 = 1;
/// Eight bytes each of the magic, the version, the payload's length and its checksum.
const HEADER_BYTES: usize = 32;
/// Each chunk is hashed while it is still in cache from being read.
const CHUNK_BYTES: usize = 256 << 10;

/// The name is hashed too, so that a sound table under another's name is refused.
fn hasher(name: &str) -> XxHash3_64 {
    let mut hasher = XxHash3_64::new();
    hasher.write(name.as_bytes());
    hasher
}

pub(crate) fn header(name: &str, payload: &[u8]) -> Vec<u8> {
    let mut hasher = hasher(name);
    hasher.write(payload);
    [*MAGIC, VERSION.to_le_bytes(), (payload.len() as u64).to_le_bytes(), hasher.finish().to_le_bytes()].concat()
}

/// The checked payload, or `None` if there is no such table. It is copied, not mapped: that gives huge pages,
/// and later damage to a file cannot reach it.
pub(crate) fn load(store: &dyn TableStore, name: &str) -> Result<Option<Buffer>, Damage> {
    let Some((stored_bytes, mut source)) = store.open(name)? else { return Ok(None) };
    let stored_payload = stored_bytes.checked_sub(HEADER_BYTES as u64).ok_or(Damage::WrongLength)?;
    let mut header = [[0; 8]; HEADER_BYTES / 8];
    source.read_exact(header.as_flattened_mut())?;
    let [_, version, length, checksum] = header.map(u64::from_le_bytes);
    if header[0] != *MAGIC {
        return Err(Damage::NotATable);
    }
    if version != VERSION {
        return Err(Damage::OtherVersion(version));
    }
    if length != stored_payload {
        return Err(Damage::WrongLength);
    }
    let length = usize::try_from(length).map_err(|_| Damage::WrongLength)?;
    let mut payload = Buffer::zeroed(length)?;
    let mut hasher = hasher(name);
    for chunk in payload.chunks_mut(CHUNK_BYTES) {
        source.read_exact(chunk)?;
        hasher.write(chunk);
    }
    if hasher.finish() != checksum {
        return Err(Damage::Checksum);
    }
    Ok(Some(payload))
}
