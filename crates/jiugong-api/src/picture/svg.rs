//! What the SVG pictures share: the page, and a board in its tray.

use std::io::{self, Write};

use jiugong::Size;
use jiugong::general::{Cell, Grid};

use super::look::{Colour, Look, PAPER, TRAY, most_digits};

const CELL: usize = 32;
const RIM: usize = 3;

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text that may be the user's, as it goes between two tags.
pub(super) fn escaped(text: &str) -> String {
    let is_forbidden = |each: char| each.is_control() || matches!(each, '\u{FFFE}' | '\u{FFFF}');
    text.replace(is_forbidden, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Its width and height.
pub(super) fn tray(size: Size) -> [usize; 2] {
    [size.width(), size.height()].map(|side| side * CELL + 2 * RIM)
}

pub(super) fn begin(out: &mut dyn Write, [width, height]: [usize; 2], title: &str) -> io::Result<()> {
    let (ink, paper) = (hex(Look::Away.colours()[1]), hex(PAPER));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" text-anchor="middle" fill="{ink}">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>"#
    )
}

/// With its corner at `x` and `y`, and a caption below. `look` is by cell.
pub(super) fn draw(
    out: &mut dyn Write,
    board: &Grid,
    [x, y]: [usize; 2],
    caption: &str,
    look: impl Fn(usize) -> Look,
) -> io::Result<()> {
    let (size, side) = (board.size(), CELL - 2);
    let ([width, height], font) = (tray(size), [17, 16, 12, 10, 8, 7, 6, 5, 5][most_digits(board) - 1]);
    writeln!(out, r#"<g transform="translate({x} {y})"><text x="{}" y="{}">{caption}</text>"#, width / 2, height + 16)?;
    writeln!(out, r#"<rect width="{width}" height="{height}" rx="7" fill="{}"/>"#, hex(TRAY))?;
    writeln!(out, r#"<g font-size="{font}" font-weight="bold">"#)?;
    for (cell, tile) in board.cells().enumerate().filter(|&(_, tile)| tile != Cell::Blank) {
        let tile = if tile == Cell::Wall { String::new() } else { tile.to_string() };
        let [x, y] = [cell % size.width(), cell / size.width()].map(|line| RIM + 1 + line * CELL);
        let [face, ink] = look(cell).colours().map(hex);
        write!(out, r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="{face}"/>"#)?;
        writeln!(out, r#"<text x="{}" y="{}" fill="{ink}">{tile}</text>"#, x + side / 2, y + side / 2 + font * 3 / 8)?;
    }
    writeln!(out, "</g></g>")
}

/// One board alone.
pub fn board(out: &mut dyn Write, board: &Grid) -> io::Result<()> {
    begin(out, tray(board.size()), &board.to_string())?;
    draw(out, board, [0, 0], "", |cell| if board.at(cell) == Cell::Wall { Look::Wall } else { Look::Away })?;
    writeln!(out, "</svg>")
}
