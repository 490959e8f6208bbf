//! A solution's boards as text.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use console::{Term, style};
use jiugong::general::Grid;
use jiugong_api::picture::{Scene, Step};
use jiugong_api::{say, text};

use crate::exit::Exit;
use crate::interrupt;

fn caption(scene: Scene, step: &Step) -> String {
    let (number, total) = (step.number, scene.length);
    let slide = text::slide(&step.before, step.slides, scene.notation, scene.lang);
    say!(scene.lang, "Step {number} of {total}: {slide}", "第 {number}/{total} 步：{slide}")
}

pub(super) fn print(out: &mut impl Write, scene: Scene) -> io::Result<()> {
    let mut steps = scene.steps().take_while(|_| interrupt::exit() != Exit::Interrupted);
    steps.try_for_each(|step| writeln!(out, "\n{}\n{}", caption(scene, &step), text::grid(step.after.clone())))
}

/// Lines that wrap or scroll off cannot be written over.
pub(super) fn has_room(board: &Grid) -> bool {
    let (terminal, grid) = (Term::stdout(), text::grid(board.clone()));
    let (rows, columns) = terminal.size();
    terminal.is_term()
        && grid.lines().count() + 2 <= rows.into()
        && grid.lines().all(|line| line.len().max(40) < columns.into())
}

pub(super) fn animate(out: &mut impl Write, scene: Scene, pause: Duration) -> io::Result<()> {
    let (terminal, title) = (Term::stdout(), say!(scene.lang, "Start", "初始状态"));
    let mut shown = format!("{title}\n{}", text::grid(scene.start.clone()));
    writeln!(out, "\n{shown}")?;
    for step in scene.steps() {
        out.flush()?;
        let due = Instant::now() + pause;
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            if interrupt::exit() == Exit::Interrupted {
                return Ok(());
            }
            std::thread::sleep(left.min(Duration::from_millis(20)));
        }
        terminal.move_cursor_up(shown.lines().count())?;
        terminal.clear_line()?;
        let marked = |cell, tile: String| if step.has_moved(cell) { style(tile).reverse().to_string() } else { tile };
        shown = format!("{}\n{}", caption(scene, &step), text::marked_grid(&step.after, marked));
        writeln!(out, "{shown}")?;
    }
    Ok(())
}
