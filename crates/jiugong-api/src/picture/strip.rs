//! A solution as an SVG of its boards, in rows.

use std::io::{self, Write};

use jiugong::Metric;

use super::look::Look;
use super::scene::Scene;
use super::svg;
use crate::error::Error;
use crate::messages::Cause;
use crate::{say, text};

/// Past this, a picture would be too large to open.
const MAX_CELLS: usize = 250_000;
/// Around each board. All lengths are in pixels.
const GAP: usize = 16;
const CAPTION_HEIGHT: usize = 22;
/// Room for a caption, however narrow the board.
const MIN_COLUMN_WIDTH: usize = 56;
const TITLE_BASELINE: usize = GAP + 12;
/// A row of boards ends here, so that the picture fits a page.
const PAGE_WIDTH: usize = 920;
/// Room for the title, however few the boards.
const MIN_WIDTH: usize = 640;

/// Checks that the picture would not be too large, and returns what writes it.
pub fn strip(scene: Scene<'_>) -> Result<impl FnOnce(&mut dyn Write) -> io::Result<()>, Error> {
    let size = scene.start.size();
    let boards = scene.slides.len() + 1;
    if boards.saturating_mul(size.cells()) > MAX_CELLS {
        return Err(Cause::StripTooLarge { most: MAX_CELLS, boards, size }.into());
    }
    Ok(move |out: &mut dyn Write| write(out, scene))
}

fn write(out: &mut dyn Write, scene: Scene) -> io::Result<()> {
    let boards = scene.length + 1;
    let [tray_width, tray_height] = svg::tray(scene.start.size());
    let column_width = tray_width.max(MIN_COLUMN_WIDTH) + GAP;
    let row_height = tray_height + CAPTION_HEIGHT + GAP;
    let columns = (PAGE_WIDTH / column_width).clamp(1, boards);
    let top = GAP + CAPTION_HEIGHT + GAP / 2;
    let width = (GAP + columns * column_width).max(MIN_WIDTH);
    let height = top + boards.div_ceil(columns) * row_height;
    let corner = |index: usize| [GAP + index % columns * column_width, top + index / columns * row_height];

    let cost = scene.start.rules().has_costs().then(|| scene.start.total(Metric::SingleTile, scene.slides));
    let length = text::length(scene.length, cost, scene.lower_bound, scene.lang);
    let meaning = text::notation_meaning(scene.start, scene.notation, scene.lang);
    let title = say!(scene.lang, "{length} ({meaning})", "{length}（{meaning}）");
    let title = svg::escaped(&title);
    svg::begin(out, [width, height], &title)?;
    writeln!(out, r#"<text x="{GAP}" y="{TITLE_BASELINE}" text-anchor="start" font-size="14">{title}</text>"#)?;

    let caption = say!(scene.lang, "Start", "初始");
    svg::draw(out, scene.start, corner(0), &caption, |cell| Look::at(cell, scene.start, scene.goal))?;
    for step in scene.steps() {
        let caption = format!("{}. {}", step.number, svg::escaped(&scene.name(&step)));
        let look = |cell| if step.has_moved(cell) { Look::Moved } else { Look::at(cell, &step.after, scene.goal) };
        svg::draw(out, &step.after, corner(step.number), &caption, look)?;
    }
    writeln!(out, "</svg>")
}
