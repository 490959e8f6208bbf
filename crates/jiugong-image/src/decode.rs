//! From a file's bytes, or from pixels, to an upright image of a size that is quick to work on.

use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, Rgb, RgbImage};

/// The most pixels that an image may have. The largest photos of phones have 200 million.
pub const MAX_PIXELS: u64 = 256_000_000;
/// [`Image::is_file`] needs so many of a file's first bytes.
pub const SIGNATURE_BYTES: usize = 12;

/// A larger image is scaled down to this. It leaves a full-HD screenshot as it is.
const MAX_WORKING_PIXELS: f64 = 2.1e6;
/// A smaller one is scaled up towards this, at most fourfold, since thin strokes fall apart at a few pixels.
const MIN_WORKING_PIXELS: f64 = 4e5;
const MAX_ENLARGEMENT: f64 = 4.0;
/// A longer side would be a strip with no room for a board.
const MAX_WORKING_SIDE: f64 = 8000.0;
/// What reading a board takes, besides the decoded image.
const WORKING_BYTES: u64 = 44 << 20;
/// What shows through a transparent image. Both black and white stand out against it.
const BACKDROP: u32 = 170;
/// A JPEG with this marker is progressive, and its decoder keeps two more bytes for each of the image's.
const PROGRESSIVE: [u8; 2] = [0xFF, 0xC2];

/// Why an image cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    /// The bytes are of another format, or no image.
    #[error("it is not a PNG, JPEG or WebP image")]
    OtherFormat,
    /// The file is cut short or changed. The text is the decoder's.
    #[error("the image is damaged: {0}")]
    Damaged(String),
    /// It has so many pixels, which is more than [`MAX_PIXELS`].
    #[error("the image has {0} pixels, and may have at most {MAX_PIXELS}")]
    TooLarge(u64),
    /// It needs so many bytes, which is more than is allowed.
    #[error("reading the image needs about {} MB of memory", .0.div_ceil(1 << 20))]
    OutOfMemory(u64),
    /// The pixels do not make an image of 1, 3 or 4 channels.
    #[error("an image's pixels are rows of grey, RGB or RGBA bytes")]
    NotPixels,
}

/// An image that boards can be read from.
#[derive(Clone)]
pub struct Image {
    pub(crate) pixels: RgbImage,
    /// A phone that is held flat over a table may not know which way is up.
    pub(crate) may_be_turned: bool,
}

fn format(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(|it| matches!(it, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
}

fn check_room(pixels: u64, bytes: u64, memory: u64) -> Result<(), ImageError> {
    if pixels > MAX_PIXELS {
        return Err(ImageError::TooLarge(pixels));
    }
    if bytes + WORKING_BYTES > memory {
        return Err(ImageError::OutOfMemory(bytes + WORKING_BYTES));
    }
    Ok(())
}

impl Image {
    /// Whether a file that begins so is an image. Of GIF, BMP, HEIC and AVIF, [`decode`](Self::decode) only says that it
    /// cannot read them.
    pub fn is_file(first_bytes: &[u8]) -> bool {
        let is_other = matches!(
            first_bytes,
            [b'G', b'I', b'F', b'8', _, b'a', ..]
                | [b'B', b'M', _, _, _, _, 0, 0, ..]
                | [0, 0, _, _, b'f', b't', b'y', b'p', ..]
        );
        is_other || format(first_bytes).is_some()
    }

    /// A PNG, JPEG or WebP file, turned as its Exif data say. Decoding it and reading it stay within `memory` bytes.
    ///
    /// # Errors
    /// If it is no such file, or is too large. That is known before any pixel is decoded.
    pub fn decode(bytes: &[u8], memory: u64) -> Result<Self, ImageError> {
        let damaged = |error: image::ImageError| ImageError::Damaged(error.to_string().trim().to_owned());
        let format = format(bytes).ok_or(ImageError::OtherFormat)?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = Limits::default();
        limits.max_alloc = Some(memory.max(WORKING_BYTES));
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        let copies = match format {
            ImageFormat::Png => 1,
            ImageFormat::Jpeg if !bytes.windows(2).any(|pair| pair == PROGRESSIVE) => 1,
            _ => 3,
        };
        // The file is held twice, since a decoder may take a copy.
        let needed = decoder.total_bytes().min(u64::MAX / 8) * copies + 2 * bytes.len() as u64;
        check_room(u64::from(width) * u64::from(height), needed, memory)?;
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = working_size(DynamicImage::from_decoder(decoder).map_err(damaged)?);
        image.apply_orientation(orientation);
        Ok(Self { pixels: image.into_rgb8(), may_be_turned: format == ImageFormat::Jpeg })
    }

    /// Row by row, with 1, 3 or 4 bytes a pixel: grey, RGB or RGBA.
    ///
    /// # Errors
    /// If the bytes are not so many, or the image is too large.
    pub fn from_pixels(width: u32, height: u32, bytes: Vec<u8>, memory: u64) -> Result<Self, ImageError> {
        let pixels = u64::from(width) * u64::from(height);
        let length = bytes.len() as u64;
        check_room(pixels, length, memory)?;
        let image = match length.checked_div(pixels).filter(|channels| channels * pixels == length) {
            Some(1) => image::GrayImage::from_raw(width, height, bytes).map(DynamicImage::from),
            Some(3) => RgbImage::from_raw(width, height, bytes).map(DynamicImage::from),
            Some(4) => image::RgbaImage::from_raw(width, height, bytes).map(DynamicImage::from),
            _ => None,
        };
        Ok(Self { pixels: working_size(image.ok_or(ImageError::NotPixels)?).into_rgb8(), may_be_turned: false })
    }
}

/// It is also opaque.
fn working_size(mut image: DynamicImage) -> DynamicImage {
    let width = f64::from(image.width());
    let height = f64::from(image.height());
    let wanted = (width * height).clamp(MIN_WORKING_PIXELS, MAX_WORKING_PIXELS);
    let scale = (wanted / (width * height)).sqrt().min(MAX_ENLARGEMENT).min(MAX_WORKING_SIDE / width.max(height));
    let [width, height] = [width, height].map(|side| (scale * side).round().max(1.0) as u32);
    if scale < 1.0 {
        image = image.thumbnail_exact(width, height);
    }
    let pixels = opaque(image);
    if scale > 1.0 { imageops::resize(&pixels, width, height, FilterType::CatmullRom) } else { pixels }.into()
}

fn opaque(image: DynamicImage) -> RgbImage {
    if !image.has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [colour @ .., alpha] = image[(x, y)].0.map(u32::from);
        Rgb(colour.map(|value| ((value * alpha + BACKDROP * (255 - alpha)) / 255) as u8))
    })
}
