//! The stages of a solution, by name.

use jiugong::{Grid, Notation, PlayedStage, Slide, Stage};

use super::table::Table;
use crate::messages::Lang;
use crate::say;

pub(crate) fn stage_name(stage: &Stage, lang: Lang) -> String {
    let listed = |lines: &[usize]| lines.iter().map(usize::to_string).collect::<Vec<_>>().join(&say!(lang, ", ", "、"));
    let plural = |lines: &[usize]| if lines.len() > 1 && lang == Lang::En { "s" } else { "" };
    let rows = listed(&stage.rows);
    let row_ending = plural(&stage.rows);
    let columns = listed(&stage.columns);
    let column_ending = plural(&stage.columns);
    let rows = say!(lang, "row{row_ending} {rows}", "第 {rows} 行");
    let columns = say!(lang, "column{column_ending} {columns}", "第 {columns} 列");
    match (stage.rows.is_empty(), stage.columns.is_empty()) {
        (true, true) => say!(lang, "the rest", "其余部分"),
        (false, true) => rows,
        (true, false) => columns,
        (false, false) => say!(lang, "{rows} and {columns}", "{rows}和{columns}"),
    }
}

/// A line for each stage, with its moves.
pub(super) fn lines(start: &Grid, mut slides: &[Slide], stages: &[Stage], notation: Notation, lang: Lang) -> String {
    let mut grid = start.clone();
    let line = |(number, stage): (usize, &Stage)| {
        let own = slides.split_off(..stage.steps).unwrap_or_default();
        let moves = if own.is_empty() { say!(lang, "none", "无") } else { notation.write_slides(&grid, own) };
        for &slide in own {
            grid.slide(slide);
        }
        let name = stage_name(stage, lang);
        let length = stage.length;
        say!(lang, "\nStage {number}, {name} ({length}): {moves}", "\n第 {number} 阶段，{name}（{length} 步）：{moves}")
    };
    (1..).zip(stages).map(line).collect()
}

/// Played stages, each with the fewest moves that would have finished it, and the moves of the whole that were lost in it.
pub(super) fn splits(stages: &[PlayedStage], lang: Lang) -> Table {
    let header = say!(lang, "stage|moves|shortest|lost overall", "阶段|步数|最少步数|全程损失");
    let row = |played: &PlayedStage| {
        let shortest = match &played.best {
            Some(best) if best.is_optimal() => best.length().to_string(),
            Some(best) => {
                let [least, most] = [best.lower_bound(), best.length()];
                say!(lang, "{least} to {most}", "{least} 至 {most}")
            }
            None => String::new(),
        };
        vec![stage_name(&played.stage, lang), played.stage.length.to_string(), shortest, played.lost.to_string()]
    };
    Table([header.split('|').map(str::to_owned).collect()].into_iter().chain(stages.iter().map(row)).collect())
}
