//! A table with named columns, as CSV, TSV or Markdown. A board fills one column, or a run such as `t0,t1,...`.

use super::fields::{self, Purpose};
use super::{Fault, Found, Line, Role, Size};

#[derive(Clone)]
pub(crate) struct Header {
    separator: char,
    /// Each name, and how many columns it has.
    columns: Vec<(String, Purpose, usize)>,
    has_goal: bool,
}

/// Separators in quotes and in brackets part nothing.
fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut in_quotes) = (0, false);
    let parts = |each: char| {
        in_quotes ^= each == '"';
        depth += i32::from(!in_quotes) * (i32::from("[({".contains(each)) - i32::from("])}".contains(each)));
        each == separator && depth <= 0 && !in_quotes
    };
    text.split(parts).map(|field| field.trim().trim_matches('"')).collect()
}

impl Header {
    /// `None` unless one of several columns is for a board, and the `next` line has such columns.
    pub(crate) fn of(line: &Line, next: &Line) -> Option<Self> {
        let separator = ['\t', '|', ';', ','].into_iter().find(|&each| line.text.contains(each));
        let separator = separator.filter(|_| line.text.len() < 10_000 && !regex!(r"\b\d").is_match(&line.text))?;
        let stem = |name: &str| name.trim_end_matches(char::is_numeric).to_owned();
        let (names, mut columns) = (split(&line.text, separator), Vec::new());
        for run in names.chunk_by(|one, next| one != next && stem(one) == stem(next)) {
            match Purpose::of(run[0]) {
                Purpose::Other if run.len() >= 4 => columns.push((run[0].to_owned(), Purpose::Board, run.len())),
                purpose if run.len() >= 4 => columns.push((run[0].to_owned(), purpose, run.len())),
                _ => columns.extend(run.iter().map(|&name| (name.to_owned(), Purpose::of(name), 1))),
            }
        }
        let has = |purpose| columns.iter().any(|column| column.1 == purpose);
        let (has_board, has_goal) = (has(Purpose::Start) || has(Purpose::Board), has(Purpose::Goal));
        let fits = split(&next.text, separator).len() == names.len() || has_goal && next.text.contains(separator);
        let has_several = names.iter().filter(|name| !name.is_empty()).count() > 1;
        (has_board && fits && has_several).then_some(Self { separator, columns, has_goal })
    }

    /// `None` if the table has ended.
    pub(crate) fn read(&self, line: &Line, size: Option<Size>) -> Option<Vec<Found>> {
        let (mut texts, wanted) =
            (split(&line.text, self.separator).into_iter(), self.columns.iter().map(|column| column.2).sum());
        if texts.len() != wanted || line.is_remark {
            // Read in any other way, the row would lose its goal.
            let fault = Found::new(line.number, Role::Unstated, Err(Fault::FieldCount { found: texts.len(), wanted }));
            return (self.has_goal && !line.after_gap && !line.is_remark).then(|| vec![fault]);
        }
        let mut joined = |count| texts.by_ref().take(count).collect::<Vec<_>>().join(",");
        let fields = self.columns.iter().map(|(name, purpose, count)| (&**name, *purpose, joined(*count)));
        Some(fields::read(line, &fields.collect::<Vec<_>>(), size))
    }
}
