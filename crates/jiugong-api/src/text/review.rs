//! A review for people to read, and for a spreadsheet.

use std::io::{self, Write};

use jiugong::{Grid, Mistake, Slide};

use super::solution as text;
use super::table::{Table, TableFormat, field};
use crate::jobs::{Played, ReviewRecord};
use crate::messages::Lang;
use crate::moves::pushed_tile;
use crate::say;

/// `number` is the solution's in its batch, from 1. The first comes with the header.
pub fn review_csv(played: &Played, record: &ReviewRecord, number: usize) -> Table {
    let header = "solution,move,board,played,tile,better,better_tile,remaining,lost".split(',').map(str::to_owned);
    let row = |board: &Grid, made: &[Slide], mistake: &Mistake| {
        let better = &mistake.better_slides[..];
        let board_shown = record.mistakes[0].board.is_some();
        vec![
            number.to_string(),
            (mistake.index + 1).to_string(),
            if board_shown { board.to_string() } else { String::new() },
            played.notation.write_slides(board, made),
            field(pushed_tile(board, made)),
            played.notation.write_slides(board, better),
            field(pushed_tile(board, better)),
            mistake.remaining.to_string(),
            mistake.lost.to_string(),
        ]
    };
    let mut rows = played.at_each(&record.review.mistakes, record.metric, row);
    if number == 1 {
        rows.insert(0, header.collect());
    }
    Table(rows)
}

pub fn review(
    out: &mut impl Write,
    played: &Played,
    record: &ReviewRecord,
    format: TableFormat,
    lang: Lang,
) -> io::Result<()> {
    let case = &played.case;
    let boards = text::heading(case, None, record.metric, lang);
    let outcome = &record.review.outcome;
    writeln!(out, "{}", if format == TableFormat::Markdown { format!("```\n{boards}\n```\n") } else { boards })?;
    if outcome.best_known().is_none() {
        return writeln!(out, "{}", text::verdict(case, outcome, played.notation, lang));
    }
    if !record.mistakes.is_empty() {
        table(played, record, lang).write(out, format)?;
        writeln!(out)?;
    }
    if record.review.stages.iter().filter(|played| played.stage.length > 0).count() > 1 {
        super::stages::splits(&record.review.stages, lang).write(out, format)?;
        writeln!(out)?;
    }
    writeln!(out, "{}", summary(played, record, lang))
}

fn table(played: &Played, record: &ReviewRecord, lang: Lang) -> Table {
    let header = say!(
        lang,
        "move|played|better|then remaining|lost|board before",
        "第几步|实际走法|更好的走法|改走后剩余|损失|走前局面"
    );
    // A larger board would not fit on a line.
    let has_board = played.case.size().cells() <= 25;
    let row = |board: &Grid, made: &[Slide], mistake: &Mistake| {
        let better = &mistake.better_slides[..];
        let words = |slides| text::slide(board, slides, played.notation, lang);
        let better = match better {
            [] => say!(lang, "stop: it was solved", "停下：已到达目标"),
            _ if better == made => say!(lang, "the same, with another way on", "同一步，但其后另有走法"),
            _ => words(better),
        };
        let [number, remaining, lost] =
            [mistake.index + 1, mistake.remaining, mistake.lost].map(|each| each.to_string());
        [number, words(made), better, remaining, lost].into_iter().chain(has_board.then(|| board.to_string())).collect()
    };
    let header = header.split('|').take(5 + usize::from(has_board)).map(str::to_owned).collect();
    Table([header].into_iter().chain(played.at_each(&record.review.mistakes, record.metric, row)).collect())
}

fn summary(played: &Played, record: &ReviewRecord, lang: Lang) -> String {
    let ReviewRecord { played_length: length, lost, unfinished, .. } = record;
    let outcome = &record.review.outcome;
    let count = record.mistakes.len();
    let meaning = text::notation_meaning(played.case.start(), played.notation, lang);
    let mut lines = vec![say!(lang, "Moves played ({meaning}): {length}", "实际走法（{meaning}）：共 {length} 步")];
    if !record.solved {
        lines.push(say!(
            lang,
            "They do not reach the goal; {unfinished} more would.",
            "尚未到达目标，还需 {unfinished} 步。"
        ));
    }
    lines.push(if record.exact {
            say!(lang, "Moves lost: {lost}; mistakes: {count}", "共损失 {lost} 步，失误 {count} 处")
        } else {
            say!(
                lang,
                "Moves lost: {lost} against the best way found; not every distance is proven, and a longer --time-limit may find more",
                "与已找到的最好走法相比损失 {lost} 步；并非每个距离都已证明，加大 --time-limit 可能发现更多"
            )
        });
    lines.extend(outcome.best_known().map(|best| text::solution(&played.case, best, played.notation, lang)));
    lines.join("\n")
}
