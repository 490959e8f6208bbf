//! A review, in each format.

use std::io::{self, Write};

use jiugong::{Board, Move, Notation, Outcome, Review};
use serde::{Serialize, Serializer};

use super::Played;
use crate::output::table::{Table, TableFormat};
use crate::output::{Lang, Record, field, json_line, letters, say, text};

/// A larger board at every mistake would swamp the report.
const MOST_CELLS_SHOWN: usize = 100;
const COLUMNS: [&str; 9] =
    ["solution", "move", "board", "played", "tile", "better", "better_tile", "remaining", "lost"];

#[derive(Serialize)]
pub(super) struct Report<'a> {
    /// The best known solution of the scramble.
    #[serde(flatten)]
    record: Record<'a>,
    played: String,
    played_length: usize,
    solved: bool,
    unfinished: usize,
    exact: bool,
    lost: usize,
    mistakes: Vec<Row>,
    #[serde(skip)]
    source: (&'a Played, &'a Outcome),
}

#[derive(Serialize)]
struct Row {
    /// Counted from 1.
    #[serde(rename = "move")]
    number: usize,
    /// Before the move.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_cells")]
    board: Option<Board>,
    played: char,
    tile: Option<u32>,
    better: Option<char>,
    better_tile: Option<u32>,
    remaining: usize,
    lost: usize,
    /// The move played and the better one, in the user's notation and then in words.
    #[serde(skip)]
    wordings: [[String; 2]; 2],
}

#[allow(clippy::ref_option, reason = "serde passes the field by reference")]
fn as_cells<S: Serializer>(board: &Option<Board>, serializer: S) -> Result<S::Ok, S::Error> {
    board.as_ref().map(Board::tiles).serialize(serializer)
}

pub(super) fn write_invalid(out: &mut impl Write, message: &str, format: TableFormat) -> io::Result<()> {
    if format == TableFormat::Json { json_line(out, &Record::invalid(message)) } else { Ok(()) }
}

impl<'a> Report<'a> {
    pub(super) fn new(played: &'a Played, review: &'a Review, lang: Lang) -> Self {
        let (mut board, mut made) = (played.case.start.clone(), 0);
        let row = |mistake: &jiugong::Mistake| {
            played.moves[made..mistake.index].iter().for_each(|&step| _ = board.slide(step));
            made = mistake.index;
            let (step, tile) = (played.moves[made], |step| board.clone().slide(step).ok());
            let name = |step| Notation::from(played.notation).write(&board, &[step]);
            let words = |step| text::slide(&board, &[step], played.notation, lang);
            let better = match mistake.better {
                None => say!(lang, "stop: it was solved", "停下：已到达目标"),
                Some(better) if better == step => say!(lang, "the same, with another way on", "同一步，但其后另有走法"),
                Some(better) => words(better),
            };
            Row {
                number: made + 1,
                board: (board.size().cells() <= MOST_CELLS_SHOWN).then(|| board.clone()),
                played: step.letter(),
                tile: tile(step),
                better: mistake.better.map(Move::letter),
                better_tile: mistake.better.and_then(tile),
                remaining: mistake.remaining,
                lost: mistake.lost,
                wordings: [[name(step), field(mistake.better.map(name))], [words(step), better]],
            }
        };
        Self {
            record: Record::new(&played.case, &review.outcome),
            played: letters(&played.moves),
            played_length: played.moves.len(),
            solved: review.unfinished == 0 && review.outcome.best_known().is_some(),
            unfinished: review.unfinished,
            exact: review.exact,
            lost: review.lost(),
            mistakes: review.mistakes.iter().map(row).collect(),
            source: (played, &review.outcome),
        }
    }

    /// `written` reports have come before this one.
    pub(super) fn write(
        &self,
        out: &mut impl Write,
        format: TableFormat,
        written: usize,
        lang: Lang,
    ) -> io::Result<()> {
        let (played, outcome) = self.source;
        match format {
            TableFormat::Json => return json_line(out, self),
            TableFormat::Csv => return self.csv(written).write(out, format),
            _ if written > 0 => writeln!(out)?,
            _ => {}
        }
        let boards = text::start_and_goal(&played.case, lang);
        writeln!(out, "{}", if format == TableFormat::Markdown { format!("```\n{boards}\n```\n") } else { boards })?;
        if outcome.best_known().is_none() {
            return writeln!(out, "{}", text::verdict(&played.case, outcome, played.notation, lang));
        }
        if !self.mistakes.is_empty() {
            self.table(lang).write(out, format)?;
            writeln!(out)?;
        }
        writeln!(out, "{}", self.summary(lang).join("\n"))
    }

    fn csv(&self, written: usize) -> Table {
        let row = |row: &Row| {
            let numbers = [written + 1, row.number, row.remaining, row.lost].map(|number| number.to_string());
            let [solution, number, remaining, lost] = numbers;
            let (board, [played, better]) = (field(row.board.as_ref()), row.wordings[0].clone());
            vec![solution, number, board, played, field(row.tile), better, field(row.better_tile), remaining, lost]
        };
        let header = (written == 0).then(|| COLUMNS.map(str::to_owned).to_vec());
        Table(header.into_iter().chain(self.mistakes.iter().map(row)).collect())
    }

    fn table(&self, lang: Lang) -> Table {
        let header = say!(
            lang,
            "move|played|better|then remaining|lost|board before",
            "第几步|实际走法|更好的走法|改走后剩余|损失|走前局面"
        );
        // A larger board would not fit on a line.
        let columns = if self.source.0.case.start.size().cells() <= 25 { 6 } else { 5 };
        let row = |row: &Row| {
            let [played, better] = row.wordings[1].clone();
            let cells = [
                row.number.to_string(),
                played,
                better,
                row.remaining.to_string(),
                row.lost.to_string(),
                field(row.board.as_ref()),
            ];
            cells[..columns].to_vec()
        };
        let header = header.split('|').take(columns).map(str::to_owned).collect();
        Table([header].into_iter().chain(self.mistakes.iter().map(row)).collect())
    }

    fn summary(&self, lang: Lang) -> Vec<String> {
        let ((played, outcome), count) = (self.source, self.mistakes.len());
        let (length, lost, unfinished) = (self.played_length, self.lost, self.unfinished);
        let meaning = text::notation_meaning(played.notation, lang);
        let mut lines = vec![say!(lang, "Moves played ({meaning}): {length}", "实际走法（{meaning}）：共 {length} 步")];
        if !self.solved {
            lines.push(say!(
                lang,
                "They do not reach the goal; {unfinished} more would.",
                "尚未到达目标，还需 {unfinished} 步。"
            ));
        }
        lines.push(if self.exact {
            say!(lang, "Moves lost: {lost}; mistakes: {count}", "共损失 {lost} 步，失误 {count} 处")
        } else {
            say!(
                lang,
                "Moves lost: {lost} against the best way found; not every distance is proven, and a longer --time-limit may find more",
                "与已找到的最好走法相比损失 {lost} 步；并非每个距离都已证明，加大 --time-limit 可能发现更多"
            )
        });
        lines.extend(outcome.best_known().map(|best| text::solution(&played.case, best, played.notation, lang)));
        lines
    }
}
