//! What the SVG pictures share: the page, and a board in its tray.

use std::io::{self, Write};

use jiugong::Size;
use jiugong::{Cell, Grid};

use super::look::{Colour, Look, PAPER, TRAY, most_digits};

/// A cell's side. All lengths are in pixels.
const CELL: usize = 32;
/// The tray's edge around the cells.
const RIM: usize = 3;
/// Between a tile and each side of its cell.
const TILE_MARGIN: usize = 1;
/// From the bottom of the tray to the baseline of its caption.
const CAPTION_BASELINE: usize = 16;
/// By the digits of the highest tile, from one to nine, so that every number fits its tile.
const FONT_SIZES: [usize; 9] = [17, 16, 12, 10, 8, 7, 6, 5, 5];

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text that may be the user's, as it goes between two tags.
pub(super) fn escaped(text: &str) -> String {
    let is_forbidden = |each: char| each.is_control() || matches!(each, '\u{FFFE}' | '\u{FFFF}');
    text.replace(is_forbidden, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The width and height of a board in its tray.
pub(super) fn tray(size: Size) -> [usize; 2] {
    [size.width(), size.height()].map(|side| side * CELL + 2 * RIM)
}

/// Opens the picture, which the caller closes with `</svg>`.
pub(super) fn begin(out: &mut dyn Write, [width, height]: [usize; 2], title: &str) -> io::Result<()> {
    let ink = hex(Look::Away.colours().number);
    let paper = hex(PAPER);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" text-anchor="middle" fill="{ink}">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>"#
    )
}

/// Draws a board with its corner at `x` and `y`, and a caption below. `look` gives each cell's look.
pub(super) fn draw(
    out: &mut dyn Write,
    board: &Grid,
    [x, y]: [usize; 2],
    caption: &str,
    look: impl Fn(usize) -> Look,
) -> io::Result<()> {
    let size = board.size();
    let side = CELL - 2 * TILE_MARGIN;
    let [width, height] = tray(size);
    let font = FONT_SIZES[most_digits(board) - 1];
    writeln!(
        out,
        r#"<g transform="translate({x} {y})"><text x="{}" y="{}">{caption}</text>"#,
        width / 2,
        height + CAPTION_BASELINE
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" rx="7" fill="{}"/>"#, hex(TRAY))?;
    writeln!(out, r#"<g font-size="{font}" font-weight="bold">"#)?;
    for (cell, tile) in board.cells().enumerate().filter(|&(_, tile)| tile != Cell::Blank) {
        let tile = if tile == Cell::Wall { String::new() } else { escaped(&board.label(tile)) };
        let x = RIM + TILE_MARGIN + cell % size.width() * CELL;
        let y = RIM + TILE_MARGIN + cell / size.width() * CELL;
        let colours = look(cell).colours();
        let face = hex(colours.face);
        let ink = hex(colours.number);
        // A digit is about three quarters of the font's size tall, so this centres it.
        let baseline = y + side / 2 + font * 3 / 8;
        write!(out, r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="{face}"/>"#)?;
        writeln!(out, r#"<text x="{}" y="{baseline}" fill="{ink}">{tile}</text>"#, x + side / 2)?;
    }
    writeln!(out, "</g></g>")
}

/// One board alone.
pub fn board(out: &mut dyn Write, board: &Grid) -> io::Result<()> {
    begin(out, tray(board.size()), &escaped(&board.to_string()))?;
    draw(out, board, [0, 0], "", |cell| if board.at(cell) == Cell::Wall { Look::Wall } else { Look::Away })?;
    writeln!(out, "</svg>")
}
