//! Bytes to UTF-8. Every input goes through this one decoder, which never guesses.
//!
//! Bytes that are not valid come out as [`UNDECODABLE`], or unchanged if the input was taken for UTF-8. Whoever reads
//! from the decoder refuses both.

use std::io::{self, Cursor, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::report::{Fault, ReadError};

/// What a decoder writes for bytes that are not valid. Text that holds it has lost something, here or earlier.
pub(super) const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

/// The longest byte-order mark, which is that of UTF-8.
const MARK_BYTES: usize = 3;

/// A text encoding, such as GB18030.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding with this [label](https://encoding.spec.whatwg.org/#names-and-labels), such as `gb18030`, `big5`,
    /// `utf-16le` or `latin1`. Case does not matter.
    pub fn from_label(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }
}

/// All the text of an input that is not boards, such as moves. It is decoded as by
/// [`Reader::with_encoding`](crate::Reader::with_encoding), and read to its end through any pauses.
///
/// # Errors
/// If the source fails, or its bytes are not valid in the encoding.
pub fn read_text(source: impl Read, encoding: Option<Encoding>) -> Result<String, ReadError> {
    let mut source = Source::encoded(source, encoding);
    let mut bytes = Vec::new();
    while let Err(error) = source.read_to_end(&mut bytes) {
        if error.kind() != io::ErrorKind::WouldBlock {
            return Err(error.into());
        }
    }
    let text = match String::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => String::from_utf8_lossy(error.as_bytes()).into_owned(),
    };
    let Some((before, _)) = text.split_once(UNDECODABLE) else { return Ok(text) };
    let line_breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    Err(Fault::NotDecodable.at(line_breaks + 1).into())
}

/// An input, read as UTF-8.
pub(super) enum Source<R> {
    Text(R),
    Encoded {
        decoder: Box<Decoder<R>>,
        /// The decoder is called through this pointer so that a program that reads only `Text` does not link it. Its
        /// tables would be a sixth of the WebAssembly module.
        read: fn(&mut Decoder<R>, &mut [u8]) -> io::Result<usize>,
    },
}

impl<R: Read> Source<R> {
    pub(super) fn encoded(source: R, encoding: Option<Encoding>) -> Self {
        let unopened = Bytes { head: Cursor::default(), rest: Some(source) };
        Self::Encoded { decoder: Box::new(Decoder { encoding, unopened, opened: None }), read: Decoder::read }
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Text(text) => text.read(buffer),
            Self::Encoded { decoder, read } => read(decoder, buffer),
        }
    }
}

/// `DecodeReaderBytes` loses the first bytes if the source pauses while it looks for a byte-order mark. So it is
/// opened only once those bytes have come.
pub(super) struct Decoder<R> {
    encoding: Option<Encoding>,
    unopened: Bytes<R>,
    opened: Option<DecodeReaderBytes<Bytes<R>, Vec<u8>>>,
}

impl<R: Read> Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(opened) = &mut self.opened {
            return opened.read(buffer);
        }
        self.unopened.fill_head()?;
        let bytes = Bytes { head: std::mem::take(&mut self.unopened.head), rest: self.unopened.rest.take() };
        let opened = DecodeReaderBytesBuilder::new()
            .encoding(self.encoding.map(|encoding| encoding.0))
            .bom_override(true)
            .strip_bom(true)
            .build(bytes);
        self.opened.insert(opened).read(buffer)
    }
}

/// A source whose first bytes can be read ahead.
struct Bytes<R> {
    head: Cursor<Vec<u8>>,
    /// `None` once it has ended. The decoder asks again after the end, and a terminal would then wait.
    rest: Option<R>,
}

impl<R: Read> Bytes<R> {
    /// After a pause it takes up where it was.
    fn fill_head(&mut self) -> io::Result<()> {
        let head = self.head.get_mut();
        if let Some(rest) = &mut self.rest {
            rest.take((MARK_BYTES - head.len()) as u64).read_to_end(head)?;
        }
        if head.len() < MARK_BYTES {
            self.rest = None;
        }
        Ok(())
    }
}

impl<R: Read> Read for Bytes<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.head.read(buffer)?;
        if count > 0 || buffer.is_empty() {
            return Ok(count);
        }
        let Some(rest) = &mut self.rest else { return Ok(0) };
        let count = rest.read(buffer)?;
        if count == 0 {
            self.rest = None;
        }
        Ok(count)
    }
}
