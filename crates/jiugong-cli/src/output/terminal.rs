//! A solution's boards as text.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use console::{Term, style};
use jiugong::Grid;
use jiugong_api::picture::{Scene, Step};
use jiugong_api::{say, text};

use crate::exit::Exit;
use crate::interrupt;

/// Beside the board, a terminal must have room for the caption and for the cursor's line.
const EXTRA_LINES: usize = 2;
/// Room for a caption, however narrow the board.
const MIN_COLUMNS: usize = 40;
/// How often a pause looks for Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

fn is_interrupted() -> bool {
    interrupt::exit() == Exit::Interrupted
}

fn caption(scene: Scene, step: &Step) -> String {
    let number = step.number;
    let total = scene.length;
    let slide = text::slide(&step.before, step.slides, scene.notation, scene.lang);
    say!(scene.lang, "Step {number} of {total}: {slide}", "第 {number}/{total} 步：{slide}")
}

pub(super) fn print(out: &mut impl Write, scene: Scene) -> io::Result<()> {
    for step in scene.steps() {
        if is_interrupted() {
            break;
        }
        writeln!(out, "\n{}\n{}", caption(scene, &step), text::grid(step.after.clone()))?;
    }
    Ok(())
}

/// Whether the board can be animated. Lines that wrap or scroll off cannot be written over.
pub(super) fn has_room(board: &Grid) -> bool {
    let terminal = Term::stdout();
    let grid = text::grid(board.clone());
    let (rows, columns) = terminal.size();
    terminal.is_term()
        && grid.lines().count() + EXTRA_LINES <= rows.into()
        && grid.lines().all(|line| line.len().max(MIN_COLUMNS) < columns.into())
}

pub(super) fn animate(out: &mut impl Write, scene: Scene, pause: Duration) -> io::Result<()> {
    let terminal = Term::stdout();
    let title = say!(scene.lang, "Start", "初始状态");
    let mut shown = format!("{title}\n{}", text::grid(scene.start.clone()));
    writeln!(out, "\n{shown}")?;
    for step in scene.steps() {
        out.flush()?;
        let pause_end = Instant::now() + pause;
        while let Some(left) = pause_end.checked_duration_since(Instant::now()) {
            if is_interrupted() {
                return Ok(());
            }
            std::thread::sleep(left.min(POLL_INTERVAL));
        }
        terminal.move_cursor_up(shown.lines().count())?;
        terminal.clear_line()?;
        let marked = |cell, tile: String| if step.has_moved(cell) { style(tile).reverse().to_string() } else { tile };
        shown = format!("{}\n{}", caption(scene, &step), text::marked_grid(&step.after, marked));
        writeln!(out, "{shown}")?;
    }
    Ok(())
}
