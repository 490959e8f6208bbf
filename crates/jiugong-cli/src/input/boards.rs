//! The boards of one source, whether it is text or an image.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use jiugong::{Entry, Fault, Grid, ReadError, Reader};
use jiugong_api::Error;
use jiugong_api::jobs::{Seen, Sought};
use jiugong_image::Image;

use super::source::{Reading, Source};

pub enum Boards {
    Text(Box<Reader<Box<dyn Read>, Grid>>),
    Image(std::vec::IntoIter<Seen>),
}

/// An image's file is held twice, so it may take this part of the memory.
const MEMORY_DIVISOR: u64 = 2;

fn decoded(bytes: impl Read, memory: u64) -> Result<Image, Error> {
    let mut bytes = bytes.take(memory / MEMORY_DIVISOR);
    let mut file = Vec::new();
    while let Err(error) = bytes.read_to_end(&mut file) {
        // Standard input says when its writer pauses, which means nothing within an image.
        if error.kind() != ErrorKind::WouldBlock {
            return Err(ReadError::Io(error).into());
        }
    }
    if bytes.limit() == 0 {
        return Err(Fault::OutOfMemory.into());
    }
    Ok(Image::decode(&file, memory)?)
}

fn picture(reading: &Reading) -> Result<Option<Image>, Error> {
    let Some(source) = reading.picture.as_deref().map(Source::file) else { return Ok(None) };
    let picture = source.open().and_then(|bytes| decoded(bytes, reading.memory));
    picture.map(Some).map_err(|error| source.located(error).in_setting("picture"))
}

impl Boards {
    pub fn of(source: &Source, reading: &Reading) -> Result<Self, Error> {
        let mut bytes = BufReader::new(source.open()?);
        let first_bytes = bytes.fill_buf().map_err(|error| source.located(ReadError::Io(error)))?;
        if !Image::is_file(first_bytes) {
            let reader = reading.of(source.reader_of(Box::new(bytes))).memory(reading.memory);
            return Ok(Self::Text(Box::new(reader)));
        }
        let picture = picture(reading)?;
        let sought = Sought { picture: picture.as_ref(), size: reading.size, corners: None };
        let seen = decoded(bytes, reading.memory).and_then(|image| sought.boards_in(&image));
        Ok(Self::Image(seen.map_err(|error| source.located(error))?.into_iter()))
    }

    /// A board that is in doubt is an error. `Ok(None)` is a pause of the source's writer.
    #[inline]
    pub fn next_entry(&mut self) -> Option<Result<Option<Entry<Grid>>, Error>> {
        Some(match self {
            Self::Text(reader) => match reader.next()? {
                Err(error) if error.is_pause() => Ok(None),
                entry => entry.map(Some).map_err(Error::from),
            },
            Self::Image(all) => all.next()?.sure().map(|seen| Some(Entry::new(seen.start, seen.goal))),
        })
    }

    /// The one board of a source that may have no other.
    pub fn only(source: &Source, reading: &Reading) -> Result<Grid, Error> {
        let only = match Self::of(source, reading)? {
            Self::Text(reader) => reader.only().map_err(Error::from),
            Self::Image(mut all) => match (all.next(), all.next()) {
                (Some(seen), None) => seen.sure().map(|seen| seen.start),
                _ => Err(Fault::SeveralBoards.into()),
            },
        };
        only.map_err(|error| source.located(error))
    }
}
