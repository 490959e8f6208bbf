//! Images, wherever a file of boards may stand, and the `read` command.

use std::io::Write;
use std::time::Duration;

use base64::prelude::*;
use image::{ImageFormat, Rgb};
use serde_json::json;

use crate::drawing::{file, fill, in_app, picture, pieces, plain_board};
use crate::program::*;
use crate::server::Server;

const TILES: [u32; 9] = [7, 1, 3, 4, 0, 6, 2, 5, 8];

pub fn screenshot() -> Vec<u8> {
    file(&in_app(&plain_board(&TILES, 3)), ImageFormat::Png)
}

/// Its finished picture is in `cat.jpg`.
pub fn write_picture_puzzle(scratch: &Scratch, shot: &str) {
    scratch.write("cat.jpg", file(&picture(1), ImageFormat::Jpeg));
    scratch.write(shot, file(&in_app(&pieces(&picture(1), &TILES, 3)), ImageFormat::Png));
}

/// A finger is on the 3.
fn covered() -> Vec<u8> {
    let mut board = plain_board(&TILES, 3);
    fill(&mut board, [120, 0], [60, 60], Rgb([220, 170, 150]));
    file(&board, ImageFormat::Png)
}

#[test]
fn an_image_is_a_board_whatever_its_name() {
    let scratch = Scratch::new();
    scratch.write("shot", screenshot());
    assert_eq!(scratch.run(&["solve", "shot", "--format", "length"]).result(), (0, "14\n"));
    scratch.run(&["hint", "shot"]).says(0, &["Moves remaining: 14"]);
    assert_eq!(scratch.run(&["solve", "7134.6258", "--goal", "shot", "--format", "length"]).result(), (0, "0\n"));
    scratch.run(&["solve", "shot", "--size", "4x4"]).complains(2, "shot: no 4x4 board");
    scratch.run(&["solve", "shot", "--memory", "32M"]).complains(3, "memory");
    scratch.run(&["solve", "shots.png"]).complains(2, "no such file");
    scratch.write("photo.heic", b"\0\0\0\x18ftypheic\0\0\0\0");
    scratch.run(&["solve", "photo.heic"]).complains(2, "not a PNG, JPEG or WebP");
}

#[test]
fn a_pause_within_an_image_does_not_end_it() {
    let mut child = Scratch::new().spawn(&["read"]);
    let mut stdin = child.stdin.take().unwrap();
    for part in screenshot().chunks(2000) {
        stdin.write_all(part).unwrap();
        std::thread::sleep(Duration::from_millis(40));
    }
    drop(stdin);
    assert_eq!(finish(child).result(), (0, "7 1 3/4 0 6/2 5 8\n"));
}

#[test]
fn a_board_in_doubt_is_printed_but_not_solved() {
    let scratch = Scratch::new();
    scratch.write("shot.png", covered());
    let refused = scratch.run(&["solve", "shot.png"]);
    refused.complains(2, "shot.png: the image leaves some cells in doubt (row 1 column 3, row 2 column 2)");
    refused.complains(2, "/2 5 8'");
    let read = scratch.run(&["read", "shot.png", "--format", "json"]);
    assert_eq!((read.code, &read.records()[0]["doubtful"]), (0, &json!([2, 4])));
    assert!(read.err.contains("row 2 column 2"), "{read:?}");
}

#[test]
fn a_picture_puzzle_needs_its_picture() {
    let scratch = Scratch::new();
    write_picture_puzzle(&scratch, "shot.png");
    assert_eq!(scratch.run(&["read", "shot.png", "--picture", "cat.jpg"]).result(), (0, "7 1 3/4 0 6/2 5 8\n"));
    scratch.run(&["solve", "shot.png"]).complains(2, "need --picture");
    scratch
        .run(&["solve", "shot.png", "--picture", "dog.jpg"])
        .complains(2, "--picture: dog.jpg: there is no such file");
}

#[test]
fn read_prints_each_board_of_a_text() {
    let text = "start: 7134.6258 goal: 12345678.\n\n11345678.\n\n12 1 2 3 4 5 6 7 0 8\n";
    let ran = feed(&["read"], text);
    assert_eq!(ran.result(), (2, "7 1 3/4 0 6/2 5 8 -> 1 2 3/4 5 6/7 8 0\ninvalid\n1 2 3/4 5 6/7 0 8\n"));
    let record = &feed(&["read", "--format", "json"], "12 1 2 3 4 5 6 7 0 8\n").records()[0];
    assert_eq!(record, &Server::start(&[]).post("read", &json!({ "text": "12 1 2 3 4 5 6 7 0 8" })).json());
    feed(&["read"], "").complains(2, "no board");
}

#[test]
fn the_route_takes_base64() {
    let server = Server::start(&[]);
    let read = server.post("image", &json!({ "image": BASE64_STANDARD.encode(screenshot()) })).json();
    assert_eq!((&read["start"], &read["doubtful"]), (&json!(TILES), &json!([])));
    let image = BASE64_STANDARD.encode(covered());
    assert_eq!(server.post("image", &json!({ "image": image })).json()["doubtful"], json!([2, 4]));
    server.post("image", &json!({ "image": image, "strict": true })).refuses(400, "in doubt");
    server.post("image", &json!({ "image": image, "corners": [[0, 0], [1, 0]] })).refuses(400, "corners: give four");
    server.post("image", &json!({ "image": "shot.png" })).refuses(400, "base64");
    server.post("image", &json!({ "image": "AAAA" })).refuses(400, "not a PNG");
}
