//! Reads a sliding-tile puzzle's board from a screenshot, a figure or a photo.
//!
//! ```no_run
//! use jiugong_image::{Hints, Image, read_numbers};
//!
//! let image = Image::decode(&std::fs::read("shot.png")?, 1 << 30)?;
//! for sighting in read_numbers(&image, Hints::default()) {
//!     println!("{:?}, of which {:?} are in doubt", sighting.tiles, sighting.doubtful);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assignment;
mod decode;
mod homography;
mod numbers;
mod pieces;
mod pyramid;
mod sighting;

pub use decode::{Image, ImageError, MAX_PIXELS, SIGNATURE_BYTES};
pub use numbers::read_numbers;
pub use pieces::read_pieces;
pub use sighting::{Corners, Hints, Shape, Sighting};

/// What `cargo xtask train-digits` shares with the reader.
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training {
    pub use crate::numbers::{network, window};
}
