//! A solution as an SVG of its boards, in rows.

use std::io::{self, Write};

use super::look::Look;
use super::scene::Scene;
use super::svg;
use crate::error::Error;
use crate::messages::Cause;
use crate::{say, text};

/// Past this, a picture would be too large to open.
const MAX_CELLS: usize = 250_000;
const GAP: usize = 16;
const CAPTION: usize = 22;
const PAGE_WIDTH: usize = 920;
/// Room for the title, however few the boards.
const MIN_WIDTH: usize = 640;

/// Checks that the picture would not be too large, and returns what writes it.
pub fn strip(scene: Scene<'_>) -> Result<impl FnOnce(&mut dyn Write) -> io::Result<()>, Error> {
    let (size, boards) = (scene.start.size(), scene.slides.len() + 1);
    if boards.saturating_mul(size.cells()) > MAX_CELLS {
        return Err(Cause::StripTooLarge { most: MAX_CELLS, boards, size }.into());
    }
    Ok(move |out: &mut dyn Write| write(out, scene))
}

fn write(out: &mut dyn Write, scene: Scene) -> io::Result<()> {
    let (size, count) = (scene.start.size(), scene.length + 1);
    let tray = svg::tray(size);
    let pitch = [tray[0].max(56) + GAP, tray[1] + CAPTION + GAP];
    let columns = (PAGE_WIDTH / pitch[0]).clamp(1, count);
    let top = GAP + CAPTION + GAP / 2;
    let (width, height) = ((GAP + columns * pitch[0]).max(MIN_WIDTH), top + count.div_ceil(columns) * pitch[1]);
    let (length, meaning) = (
        text::length(scene.length, scene.lower_bound, scene.lang),
        text::notation_meaning(scene.start, scene.notation, scene.lang),
    );
    let title = say!(scene.lang, "{length} ({meaning})", "{length}（{meaning}）");
    let title = svg::escaped(&title);
    svg::begin(out, [width, height], &title)?;
    writeln!(out, r#"<text x="{GAP}" y="{}" text-anchor="start" font-size="14">{title}</text>"#, GAP + 12)?;
    let first = (say!(scene.lang, "Start", "初始"), scene.start.clone(), Vec::new());
    let later = scene.steps().map(|step| {
        let moved = (0..size.cells()).filter(|&cell| step.has_moved(cell)).collect();
        (format!("{}. {}", step.number, svg::escaped(&scene.name(&step))), step.after, moved)
    });
    for (place, (caption, board, moved)) in [first].into_iter().chain(later).enumerate() {
        let corner = [GAP + place % columns * pitch[0], top + place / columns * pitch[1]];
        let look = |cell| if moved.contains(&cell) { Look::Moved } else { Look::at(cell, &board, scene.goal) };
        svg::draw(out, &board, corner, &caption, look)?;
    }
    writeln!(out, "</svg>")
}
