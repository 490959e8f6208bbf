//! UTF-8, a line at a time, and the plain form of its characters.

use std::borrow::Cow;
use std::io::{self, Read};

/// A longer line comes in pieces, which are cut by its bytes alone, never by how they arrived.
const MAX_PIECE_BYTES: usize = 32 << 10;
/// Most sources are one short board, so reads begin small.
const MIN_READ_BYTES: usize = 128;

/// A line, or part of a long one. Bytes that are not UTF-8 have become U+FFFD.
pub(super) struct Piece<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) ends_line: bool,
}

pub(super) struct Text<R: ?Sized> {
    buffer: Vec<u8>,
    /// Where the unread part of the buffer begins.
    start: usize,
    /// If so, a line feed that comes next belongs to the same line break.
    after_carriage_return: bool,
    has_ended: bool,
    source: R,
}

impl<R: Read> Text<R> {
    pub(super) fn new(source: R) -> Self {
        Self { buffer: Vec::new(), start: 0, after_carriage_return: false, has_ended: false, source }
    }
}

impl<R: Read + ?Sized> Text<R> {
    /// For a source in memory, which neither waits nor fails. A short one is then at hand to its end.
    pub(super) fn read_ahead(&mut self) {
        let _ = self.fill().and_then(|()| self.fill());
    }

    /// Whether some of a line has come, but not its end.
    pub(super) fn is_midway(&self) -> bool {
        self.start < self.buffer.len()
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Piece<'_>>> {
        loop {
            self.finish_line_break();
            let start = self.start;
            let rest = &self.buffer[start..];
            let head = &rest[..rest.len().min(MAX_PIECE_BYTES)];
            if let Some(length) = memchr::memchr2(b'\n', b'\r', head) {
                self.pass_line(length);
                return Ok(Some(self.piece(start, length, true)));
            }
            if rest.len() > MAX_PIECE_BYTES {
                let length = piece_length(rest);
                self.start += length;
                return Ok(Some(self.piece(start, length, false)));
            }
            if self.has_ended {
                let length = rest.len();
                self.start += length;
                return Ok((length > 0).then(|| self.piece(start, length, true)));
            }
            self.fill()?;
        }
    }

    /// Takes the next line only if all of it has come, and `read` accepts it.
    pub(super) fn next_if<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        self.finish_line_break();
        let rest = &self.buffer[self.start..];
        let Some(length) = memchr::memchr2(b'\n', b'\r', rest) else {
            let found = if self.has_ended { read(rest)? } else { return None };
            self.start = self.buffer.len();
            return Some(found);
        };
        let found = read(&rest[..length])?;
        self.pass_line(length);
        Some(found)
    }

    /// Ends the reading, and drops what has not been read.
    pub(super) fn stop(&mut self) {
        self.has_ended = true;
        self.buffer = Vec::new();
        self.start = 0;
    }

    fn piece(&self, start: usize, length: usize, ends_line: bool) -> Piece<'_> {
        let bytes = &self.buffer[start..start + length];
        // The strict check is much the faster of the two.
        let text = match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => String::from_utf8_lossy(bytes),
        };
        Piece { text, ends_line }
    }

    /// Moves past a line of this length and the first byte of its line break.
    fn pass_line(&mut self, length: usize) {
        self.after_carriage_return = self.buffer[self.start + length] == b'\r';
        self.start += length + 1;
    }

    fn finish_line_break(&mut self) {
        if self.after_carriage_return
            && let Some(&next) = self.buffer.get(self.start)
        {
            self.after_carriage_return = false;
            if next == b'\n' {
                self.start += 1;
            }
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let kept = self.buffer.len();
        let room = (self.buffer.capacity() - kept).clamp(MIN_READ_BYTES, MAX_PIECE_BYTES);
        self.buffer.resize(kept + room, 0);
        match self.source.read(&mut self.buffer[kept..]) {
            Ok(count) => {
                self.buffer.truncate(kept + count);
                self.has_ended = count == 0;
                if count == room {
                    self.buffer.reserve(MAX_PIECE_BYTES);
                }
                Ok(())
            }
            Err(error) => {
                self.buffer.truncate(kept);
                match error.kind() {
                    io::ErrorKind::Interrupted => return Ok(()),
                    io::ErrorKind::WouldBlock => {}
                    _ => self.stop(),
                }
                Err(error)
            }
        }
    }
}

/// Where to cut a line that is longer than a piece: after a space, a comma or the like, or else between characters.
fn piece_length(line: &[u8]) -> usize {
    if let Some(separator) = line[..MAX_PIECE_BYTES].iter().rposition(|&byte| byte <= b',') {
        return separator + 1;
    }
    let is_inside_character = |at: usize| matches!(line[at], 0x80..=0xBF);
    (1..=MAX_PIECE_BYTES).rfind(|&at| !is_inside_character(at)).unwrap_or(MAX_PIECE_BYTES)
}

/// Full-width forms, Chinese punctuation, odd spaces and table-drawing characters become ASCII.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'_' | b'a'..=b'~' | b'\t'));
    if is_plain { text.into() } else { text.chars().filter_map(plain_char).collect() }
}

fn plain_char(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    Some(match character {
        // Byte-order marks, zero-width and direction marks, and the end-of-file mark of DOS.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{AD}' | '\u{1A}' => {
            return None;
        }
        // What asks for an arrow or a square to be drawn as an emoji.
        '\u{FE0F}' => return None,
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET)?,
        '。' | '·' | '•' | '・' | '□' | '〇' => '.',
        '、' => ',',
        '【' | '〔' | '〖' | '《' | '「' | '『' => '[',
        '】' | '〕' | '〗' | '》' | '」' | '』' => ']',
        '“' | '”' | '‘' | '’' | '`' => '"',
        '×' => 'x',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '\u{2010}'..='\u{2015}' | '−' | '\u{2500}'..='\u{257F}' => '-',
        _ if character.is_whitespace() && !"\t\n".contains(character) => ' ',
        _ => character,
    })
}
