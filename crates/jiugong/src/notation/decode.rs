//! Bytes to text, a line at a time.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A longer line comes in pieces, which are cut by its bytes alone, never by how they arrived.
const PIECE_BYTES: usize = 32 << 10;

/// The page hands over nothing else, and the other encodings' tables would be a sixth of its download.
const ONLY_UTF8: bool = cfg!(all(target_family = "wasm", feature = "only-utf8"));

pub(super) struct Text<R: ?Sized> {
    /// Two bytes tell whether the text is UTF-16, which is turned into UTF-8 on the way in.
    has_begun: bool,
    utf16: Option<Decoder>,
    buffer: Vec<u8>,
    start: usize,
    after_carriage_return: bool,
    ended: bool,
    source: R,
}

impl<R: Read> Text<R> {
    pub(super) fn new(source: R) -> Self {
        let (has_begun, utf16, buffer, start, after_carriage_return, ended) = Default::default();
        Self { has_begun, utf16, buffer, start, after_carriage_return, ended, source }
    }
}

impl<R: Read + ?Sized> Text<R> {
    /// Whether some of a line has come, but not its end.
    pub(super) fn is_midway(&self) -> bool {
        self.start < self.buffer.len()
    }

    /// A piece of text, and whether it ends its line.
    pub(super) fn next(&mut self) -> io::Result<Option<(Cow<'_, str>, bool)>> {
        let (length, ending) = loop {
            let rest = if self.has_begun { &self.buffer[self.start..] } else { &[] };
            if !rest.is_empty() && std::mem::take(&mut self.after_carriage_return) && rest[0] == b'\n' {
                self.start += 1;
                continue;
            }
            let piece = &rest[..rest.len().min(PIECE_BYTES)];
            // No encoding has a byte below `0` inside a character.
            let cut = || piece.iter().rposition(|&byte| byte <= b',').map_or(PIECE_BYTES, |at| at + 1);
            match memchr::memchr2(b'\n', b'\r', piece) {
                Some(end) => break (end, Some(rest[end])),
                None if rest.len() > PIECE_BYTES => break (cut(), None),
                None if self.ended && rest.is_empty() => return Ok(None),
                None if self.ended => break (rest.len(), Some(0)),
                None => self.fill()?,
            }
        };
        let piece = &self.buffer[self.start..][..length];
        self.start += length + usize::from(ending > Some(0));
        self.after_carriage_return = ending == Some(b'\r');
        Ok(Some((str::from_utf8(piece).map_or_else(|_| legacy(piece), Cow::Borrowed), ending.is_some())))
    }

    /// Takes the next line only if all of it has come, and `read` accepts it.
    pub(super) fn next_if<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let rest = &self.buffer[self.start..];
        let skipped = usize::from(self.after_carriage_return && rest.first() == Some(&b'\n'));
        let end = skipped + memchr::memchr2(b'\n', b'\r', &rest[skipped..]).filter(|_| self.has_begun)?;
        let found = read(&rest[skipped..end])?;
        self.after_carriage_return = rest[end] == b'\r';
        self.start += end + 1;
        Some(found)
    }

    pub(super) fn stop(&mut self) {
        (self.ended, self.buffer, self.start) = (true, Vec::new(), 0);
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut old = self.buffer.len();
        // Most sources are one short board, so reads begin small.
        self.buffer.resize(self.buffer.capacity().clamp(old + 128, old + PIECE_BYTES), 0);
        let room = self.buffer.len() - old;
        let read = self.source.read(&mut self.buffer[old..]);
        self.buffer.truncate(old + *read.as_ref().unwrap_or(&0));
        match read {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error).inspect_err(|_| self.stop()),
            Ok(count) if count == room => self.buffer.reserve(PIECE_BYTES),
            read => self.ended = read? == 0,
        }
        if !self.has_begun && (self.buffer.len() >= 2 || self.ended) {
            (self.has_begun, self.utf16, old) = (true, utf16(&self.buffer).map(Encoding::new_decoder), 0);
        }
        if !ONLY_UTF8 && let Some(decoder) = &mut self.utf16 {
            let wide = self.buffer.split_off(old);
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(wide.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(&wide, &mut text, self.ended);
            self.buffer.extend(text.as_bytes());
        }
        Ok(())
    }
}

/// No library tells UTF-16 without its byte-order mark, but no other text has a zero in its first character.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(start).map(|(encoding, _)| encoding).filter(|&encoding| encoding != UTF_8),
    }
}

/// A line is little to go by, so the detector is told to expect Chinese.
fn legacy(bytes: &[u8]) -> Cow<'_, str> {
    if ONLY_UTF8 {
        return String::from_utf8_lossy(bytes);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"cn"), Utf8Detection::Deny).decode_without_bom_handling(bytes).0
}
