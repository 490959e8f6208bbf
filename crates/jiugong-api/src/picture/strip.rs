//! A solution as an SVG of its boards, in rows. Only numbers and our own words go into it.

use std::io::{self, Write};

use jiugong::Board;

use super::look::{Colour, Look, PAPER, TRAY};
use super::scene::Scene;
use crate::catalogue::Cause;
use crate::error::Error;
use crate::{say, text};

/// Past this, a picture would be too large to open.
const MOST_CELLS: usize = 250_000;
const CELL: usize = 32;
const RIM: usize = 3;
const GAP: usize = 16;
const CAPTION: usize = 22;
const PAGE_WIDTH: usize = 920;
/// Room for the title, however few the boards.
const LEAST_WIDTH: usize = 640;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Checks that the picture would not be too large, and returns what writes it.
pub fn strip(scene: Scene<'_>) -> Result<impl FnOnce(&mut dyn Write) -> io::Result<()>, Error> {
    let (size, boards) = (scene.case.start.size(), scene.solution.moves().len() + 1);
    if boards.saturating_mul(size.cells()) > MOST_CELLS {
        return Err(Cause::StripTooLarge { most: MOST_CELLS, boards, size }.into());
    }
    Ok(move |out: &mut dyn Write| write(out, scene))
}

fn write(out: &mut dyn Write, scene: Scene) -> io::Result<()> {
    let (size, count) = (scene.case.start.size(), scene.solution.length() + 1);
    let tray = [size.width(), size.height()].map(|side| side * CELL + 2 * RIM);
    let pitch = [tray[0].max(56) + GAP, tray[1] + CAPTION + GAP];
    let columns = (PAGE_WIDTH / pitch[0]).clamp(1, count);
    let top = GAP + CAPTION + GAP / 2;
    let (width, height) = ((GAP + columns * pitch[0]).max(LEAST_WIDTH), top + count.div_ceil(columns) * pitch[1]);
    let (length, meaning) =
        (text::length(scene.solution, scene.lang), text::notation_meaning(scene.notation, scene.lang));
    let title = say!(scene.lang, "{length} ({meaning})", "{length}（{meaning}）");
    let font = [17, 16, 12, 10, 8][((size.cells() - 1).ilog10() as usize).min(4)];
    let (ink, paper) = (hex(Look::Away.colours()[1]), hex(PAPER));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" text-anchor="middle" fill="{ink}">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>
<text x="{GAP}" y="{}" text-anchor="start" font-size="14">{title}</text>"#,
        GAP + 12
    )?;
    let first = (say!(scene.lang, "Start", "初始"), scene.case.start.clone(), Vec::new());
    let later = scene.steps().map(|step| {
        let moved = (0..size.cells()).filter(|&cell| step.has_moved(cell)).collect();
        (format!("{}. {}", step.number, scene.name(&step)), step.after, moved)
    });
    for (place, (caption, board, moved)) in [first].into_iter().chain(later).enumerate() {
        let (x, y) = (GAP + place % columns * pitch[0], top + place / columns * pitch[1]);
        writeln!(
            out,
            r#"<g transform="translate({x} {y})"><text x="{}" y="{}">{caption}</text>"#,
            tray[0] / 2,
            tray[1] + 16
        )?;
        writeln!(out, r#"<rect width="{}" height="{}" rx="7" fill="{}"/>"#, tray[0], tray[1], hex(TRAY))?;
        writeln!(out, r#"<g font-size="{font}" font-weight="bold">"#)?;
        tiles(out, &board, &scene.case.goal, &moved, font)?;
        writeln!(out, "</g></g>")?;
    }
    writeln!(out, "</svg>")
}

fn tiles(out: &mut dyn Write, board: &Board, goal: &Board, moved: &[usize], font: usize) -> io::Result<()> {
    for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
        let [x, y] = [cell % board.size().width(), cell / board.size().width()].map(|line| RIM + 1 + line * CELL);
        let [face, ink] =
            if moved.contains(&cell) { Look::Moved } else { Look::at(cell, board, goal) }.colours().map(hex);
        let side = CELL - 2;
        write!(out, r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="{face}"/>"#)?;
        writeln!(out, r#"<text x="{}" y="{}" fill="{ink}">{tile}</text>"#, x + side / 2, y + side / 2 + font * 3 / 8)?;
    }
    Ok(())
}
