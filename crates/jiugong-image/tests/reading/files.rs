use image::codecs::png::PngEncoder;
use image::{ImageEncoder, ImageFormat, Rgba, RgbaImage, imageops};
use jiugong_image::{Hints, Image, ImageError, read_numbers};

use crate::drawing::*;

const MEMORY: u64 = 1 << 30;

fn tiles_in(bytes: &[u8]) -> Vec<Vec<u32>> {
    read_numbers(&Image::decode(bytes, MEMORY).unwrap(), Hints::default()).into_iter().map(|it| it.tiles).collect()
}

#[test]
fn each_format_is_read() {
    let tiles = shuffled(9, 1);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        assert_eq!(tiles_in(&file(&plain_board(&tiles, 3), format)), std::slice::from_ref(&tiles));
    }
}

#[test]
fn a_photo_is_turned_as_it_says_or_as_it_must_be() {
    let tiles = shuffled(16, 2);
    let sideways = imageops::rotate270(&plain_board(&tiles, 4));
    // One entry: the orientation, 6.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    sideways.write_with_encoder(encoder).unwrap();
    assert_eq!(tiles_in(&png), std::slice::from_ref(&tiles));
    assert_eq!(tiles_in(&file(&sideways, ImageFormat::Jpeg)), [tiles]);
}

#[test]
fn black_on_a_transparent_ground_is_seen() {
    let tiles = shuffled(9, 3);
    let opaque = plain_board(&tiles, 3);
    let figure = RgbaImage::from_fn(180, 180, |x, y| Rgba([0, 0, 0, 255 - opaque[(x, y)][0]]));
    let image = Image::from_pixels(180, 180, figure.into_raw(), MEMORY).unwrap();
    assert_eq!(read_numbers(&image, Hints::default())[0].tiles, tiles);
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let board = plain_board(&shuffled(9, 1), 3);
    let png = file(&board, ImageFormat::Png);
    let error = |bytes: &[u8], memory| Image::decode(bytes, memory).err().unwrap();
    assert_eq!(error(b"GIF89a and so on", MEMORY), ImageError::OtherFormat);
    assert!(matches!(error(&png[..png.len() / 2], MEMORY), ImageError::Damaged(_)));
    assert!(matches!(error(&png, 1 << 20), ImageError::OutOfMemory(_)));
    assert_eq!(Image::from_pixels(2, 2, vec![0; 7], MEMORY).err(), Some(ImageError::NotPixels));

    // The header alone says how large it is.
    let mut jpeg = file(&board, ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|pair| pair == [0xFF, 0xC0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x4E, 0x20, 0x4E, 0x20]);
    assert_eq!(error(&jpeg, MEMORY), ImageError::TooLarge(400_000_000));
}
