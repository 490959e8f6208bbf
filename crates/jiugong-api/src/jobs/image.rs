//! The boards in a screenshot or a photo.

use base64::Engine;
use jiugong::{Board, Fault, Grid, Size};
use jiugong_image::{Corners, Hints, Image, Shape, Sighting, read_numbers, read_pieces};

use super::read::ReadRecord;
use crate::error::Error;
use crate::messages::{Cause, CellList};
use crate::request::{Field, Value, request};

/// A board's corner may lie a little outside its image, but not by more than this share of it.
const MAX_OVERHANG: f64 = 1.0;

/// A board that an image shows.
pub struct Seen {
    pub start: Grid,
    /// Only where a picture puzzle lacks another piece than the last.
    pub goal: Option<Grid>,
    doubtful: Vec<usize>,
    corners: Corners,
}

impl Seen {
    fn new(Sighting { shape, tiles, blank_home, doubtful, corners }: Sighting) -> Result<Self, Fault> {
        let size = Size::new(shape.width, shape.height)?;
        let goal = if blank_home == size.cells() - 1 {
            None
        } else {
            let mut tiles: Vec<u32> = (1..size.cells() as u32).collect();
            tiles.insert(blank_home, 0);
            Some(Board::new(size, tiles)?.into())
        };
        Ok(Self { start: Board::new(size, tiles)?.into(), goal, doubtful, corners })
    }

    /// The cells that a person should check, if there are any.
    pub fn doubts(&self) -> Option<CellList> {
        (!self.doubtful.is_empty()).then(|| CellList { cells: self.doubtful.clone(), size: self.start.size() })
    }

    /// Refuses a board that is in doubt. The error has it as text, to be corrected and given in the image's place.
    pub fn sure(self) -> Result<Self, Error> {
        let Some(cells) = self.doubts() else { return Ok(self) };
        let board = match self.goal {
            Some(goal) => format!("{} -> {goal}", self.start),
            None => self.start.to_string(),
        };
        Err(Cause::InDoubt { cells, board }.into())
    }

    pub fn record(self) -> ReadRecord {
        ReadRecord {
            doubtful: Some(self.doubtful),
            corners: Some(self.corners),
            ..ReadRecord::of_grids(self.start, self.goal)
        }
    }
}

/// What is known of the boards in an image.
#[derive(Clone, Copy, Default)]
pub struct Sought<'a> {
    /// The finished picture, if the tiles are its pieces.
    pub picture: Option<&'a Image>,
    pub size: Option<Size>,
    pub corners: Option<Corners>,
}

impl Sought<'_> {
    /// At least one.
    pub fn boards_in(self, image: &Image) -> Result<Vec<Seen>, Error> {
        let shape = self.size.map(|size| Shape { width: size.width(), height: size.height() });
        let hints = Hints { shape, corners: self.corners };
        let sightings = match self.picture {
            Some(picture) => read_pieces(image, picture, hints).into_iter().collect(),
            None => read_numbers(image, hints),
        };
        if sightings.is_empty() {
            return Err(match (self.size, self.picture) {
                (Some(size), _) => Cause::NoBoardOfSize { size },
                (None, Some(_)) => Cause::NoPiecesSeen,
                (None, None) => Cause::NoNumbersSeen,
            }
            .into());
        }
        Ok(sightings.into_iter().map(Seen::new).collect::<Result<_, _>>()?)
    }

    /// For an image that stands for one board.
    pub fn only_board_in(self, image: &Image) -> Result<Seen, Error> {
        match <[Seen; 1]>::try_from(self.boards_in(image)?) {
            Ok([only]) => only.sure(),
            Err(_) => Err(Fault::SeveralBoards.into()),
        }
    }
}

/// A file's bytes, which JSON has in base64.
#[derive(Clone)]
pub struct ImageFile(Vec<u8>);

impl Field for ImageFile {
    fn read(value: Value) -> Result<Self, Error> {
        let bytes = base64::prelude::BASE64_STANDARD.decode(String::read(value)?);
        Ok(Self(bytes.map_err(|_| Cause::NotBase64)?))
    }

    #[cfg(test)]
    fn typescript() -> String {
        "ImageFile".to_owned()
    }
}

impl Field for Corners {
    fn read(value: Value) -> Result<Self, Error> {
        let share = |value: &Value| value.number().filter(|share| (-MAX_OVERHANG..=1.0 + MAX_OVERHANG).contains(share));
        let corner = |value: &Value| match value {
            Value::List(pair) if pair.len() == 2 => Some([share(&pair[0])? as f32, share(&pair[1])? as f32]),
            _ => None,
        };
        let corners = if let Value::List(items) = &value { items.iter().map(corner).collect() } else { None };
        Ok(corners.and_then(|corners: Vec<_>| corners.try_into().ok()).ok_or(Cause::NotCorners)?)
    }

    #[cfg(test)]
    fn typescript() -> String {
        "readonly (readonly [number, number])[]".to_owned()
    }
}

request! {
    ImageRequest {
        /// A screenshot or a photo: a PNG, JPEG or WebP file.
        image: Option<ImageFile>,
        /// The finished picture, if the tiles are its pieces.
        picture: Option<ImageFile>,
        /// Width first, such as "4x3". Only such a board is then looked for.
        size: Option<Size>,
        /// Where the board is: its corners clockwise from the top left, each as shares of the image's width and height.
        corners: Option<Corners>,
        /// Refuse the image unless it has one board, and no cell is in doubt.
        strict: bool,
    }
}

/// The first board's record, with any others in it.
pub fn read_image(request: &ImageRequest, memory: u64) -> Result<ReadRecord, Error> {
    let decoded = |name: &'static str, file: Option<&ImageFile>| {
        let image = file.map(|ImageFile(bytes)| Image::decode(bytes, memory)).transpose();
        image.map_err(|error| Error::from(error).in_setting(name))
    };
    let picture = decoded("picture", request.picture.as_ref())?;
    let image = decoded("image", request.image.as_ref())?.ok_or(Cause::NoImage)?;
    let sought = Sought { picture: picture.as_ref(), size: request.size, corners: request.corners };
    if request.strict {
        return Ok(sought.only_board_in(&image)?.record());
    }
    let mut records: Vec<ReadRecord> = sought.boards_in(&image)?.into_iter().map(Seen::record).collect();
    let first = records.remove(0);
    Ok(ReadRecord { others: (!records.is_empty()).then_some(records), ..first })
}
