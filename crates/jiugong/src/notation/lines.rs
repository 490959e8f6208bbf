//! Bytes to lines, whatever their encoding and line ending.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, GB18030, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Room for the largest board on one line.
pub(super) const MAX_LINE_BYTES: usize = 64 << 20;
const FIRST_READ_BYTES: usize = 4 << 10;
const READ_BYTES: usize = 64 << 10;

/// Why no line came.
pub(super) enum Halt {
    /// The source has nothing just now; asking again is fine.
    Pause,
    Io(io::Error),
    /// The input is not worth reading on.
    Refused {
        line: usize,
        cause: String,
    },
}

pub(super) struct Lines<R> {
    source: R,
    /// UTF-16 is turned into UTF-8 on the way in. Other text is decoded line by line.
    utf16: Option<Decoder>,
    sniffed: bool,
    buffer: Vec<u8>,
    /// `buffer[start..scanned]` is part of a line.
    start: usize,
    scanned: usize,
    after_carriage_return: bool,
    ended: bool,
    pub(super) number: usize,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            utf16: None,
            sniffed: false,
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            after_carriage_return: false,
            ended: false,
            number: 0,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Cow<'_, str>>, Halt> {
        loop {
            let unscanned = if self.sniffed { &self.buffer[self.scanned..] } else { &[] };
            let found = unscanned.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let end = self.scanned + found.unwrap_or(unscanned.len());
            let ending = found.map(|_| self.buffer[end]);
            if ending == Some(0) {
                return Err(self.refuse("this is not text; a spreadsheet must be saved as CSV".to_owned()));
            }
            if end - self.start > MAX_LINE_BYTES {
                return Err(self.refuse(format!("a line may be at most {} MiB long", MAX_LINE_BYTES >> 20)));
            }
            if ending.is_none() && !self.ended {
                self.scanned = end;
                self.fill()?;
                continue;
            }
            let line = self.start..end;
            self.start = end + usize::from(ending.is_some());
            self.scanned = self.start;
            let after_return = std::mem::replace(&mut self.after_carriage_return, ending == Some(b'\r'));
            match ending {
                None if line.is_empty() => return Ok(None),
                Some(b'\n') if line.is_empty() && after_return => {}
                _ => {
                    self.number += 1;
                    return Ok(Some(decode(&self.buffer[line])));
                }
            }
        }
    }

    fn refuse(&mut self, cause: String) -> Halt {
        self.end();
        Halt::Refused { line: self.number + 1, cause }
    }

    fn end(&mut self) {
        (self.ended, self.sniffed, self.buffer, self.start, self.scanned) = (true, true, Vec::new(), 0, 0);
    }

    fn fill(&mut self) -> Result<(), Halt> {
        self.buffer.drain(..self.start);
        (self.scanned, self.start) = (self.scanned - self.start, 0);
        let mut old = self.buffer.len();
        self.buffer.resize(old + if self.sniffed { READ_BYTES } else { FIRST_READ_BYTES }, 0);
        let read = self.source.read(&mut self.buffer[old..]);
        self.buffer.truncate(old + *read.as_ref().unwrap_or(&0));
        match read {
            Ok(count) => self.ended = count == 0,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Err(Halt::Pause),
            Err(error) => {
                self.end();
                return Err(Halt::Io(error));
            }
        }
        if !self.sniffed && (self.buffer.len() >= 4 || self.ended) {
            (self.sniffed, old) = (true, 0);
            self.utf16 = utf16(&self.buffer).map(Encoding::new_decoder_with_bom_removal);
        }
        if let Some(decoder) = &mut self.utf16 {
            let wide = self.buffer.split_off(old);
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(wide.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(&wide, &mut text, self.ended);
            self.buffer.extend(text.as_bytes());
        }
        Ok(())
    }
}

/// By its byte-order mark, or by the zero halves of its first characters.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn decode(line: &[u8]) -> Cow<'_, str> {
    // Western text gives itself away by a no-break space next to a digit, where Chinese has none.
    let western = line.contains(&0xA0) && line.iter().all(|&byte| byte < 0x80 || byte == 0xA0);
    let chinese = || GB18030.decode_without_bom_handling_and_without_replacement(line).filter(|_| !western);
    let unicode = str::from_utf8(line).ok().map(Cow::Borrowed);
    unicode.or_else(chinese).unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(line).0)
}
