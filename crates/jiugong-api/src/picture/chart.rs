//! A comparison as an SVG: a curve for each method against the distance, or else a bar.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::names::proper_name;
use super::svg::{self, escaped};
use crate::jobs::{Measure, Row};
use crate::messages::Lang;
use crate::record::Status;
use crate::say;

/// Okabe and Ito's, which colour-blind readers can tell apart. The dashes and marks do that in grey print.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES: [&str; 4] = ["none", "8 4", "2 3", "8 3 2 3"];
const MARKS: [&str; 3] = ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-4-4h8v8h-8z", "m0-5l5 9h-10z"];
const GRID_COLOUR: &str = "#ddd6c8";
/// The area inside the axes. All lengths are in pixels.
const PLOT_WIDTH: f64 = 520.0;
const PLOT_HEIGHT: f64 = 320.0;
/// Room for the title.
const TOP: f64 = 44.0;
const TITLE_BASELINE: f64 = 26.0;
/// Of a bar, or of an entry in the legend.
const LINE_HEIGHT: f64 = 22.0;
/// About that of a Latin letter. A Chinese character counts as two.
const LETTER_WIDTH: f64 = 7.4;
/// The axis of lengths, and that of distances, are cut into no more parts than these, to keep their labels apart.
const MAX_LENGTH_INTERVALS: f64 = 6.0;
const MAX_DISTANCE_INTERVALS: usize = 12;

/// Counts of nodes differ by many powers of ten, and lengths do not.
struct Scale {
    is_logarithmic: bool,
    /// The number of grid lines after the first.
    lines: u32,
    /// The distance between two of them, in powers of ten or in moves.
    step: f64,
}

/// A grid line.
struct Tick {
    /// How far along the axis it is, from 0 to 1.
    share: f64,
    markup: String,
}

impl Scale {
    fn new(measure: Measure, rows: &[Row]) -> Self {
        // From 2 up, either kind of scale has a grid line after the first.
        let mut most = 2.0_f64;
        for value in rows.iter().filter_map(|row| measure.of(row)) {
            most = most.max(value);
        }
        if measure == Measure::Length {
            let step = (most / MAX_LENGTH_INTERVALS).ceil();
            Self { is_logarithmic: false, lines: (most / step).ceil() as u32, step }
        } else {
            Self { is_logarithmic: true, lines: most.log10().ceil() as u32, step: 1.0 }
        }
    }

    /// How far along the axis a value is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let position = if self.is_logarithmic { value.max(1.0).log10() } else { value };
        position / (f64::from(self.lines) * self.step)
    }

    fn ticks(&self) -> impl Iterator<Item = Tick> {
        (0..=self.lines).map(|line| {
            let markup = if !self.is_logarithmic {
                (f64::from(line) * self.step).to_string()
            } else if line <= 3 {
                10_u32.pow(line).to_string()
            } else {
                format!(r#"10<tspan dy="-6" font-size="10">{line}</tspan>"#)
            };
            Tick { share: f64::from(line) / f64::from(self.lines), markup }
        })
    }
}

fn label(out: &mut dyn Write, [x, y]: [f64; 2], anchor: &str, markup: &str) -> io::Result<()> {
    writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{markup}</text>"#)
}

fn widest(labels: impl Iterator<Item = impl AsRef<str>>) -> f64 {
    LETTER_WIDTH * labels.map(|label| label.as_ref().width()).max().unwrap_or(0) as f64
}

pub(crate) fn chart(out: &mut dyn Write, rows: &[Row], measure: Measure, lang: Lang) -> io::Result<()> {
    let scale = Scale::new(measure, rows);
    let name = measure.title(lang);
    let title = if scale.is_logarithmic { say!(lang, "{name} (log scale)", "{name}（对数刻度）") } else { name };
    if rows.iter().any(|row| row.distance.is_some()) {
        curves(out, rows, measure, &scale, &title, lang)?;
    } else {
        bars(out, rows, measure, &scale, &title, lang)?;
    }
    writeln!(out, "</svg>")
}

/// A curve leaves out the distances at which its method met a limit.
fn curves(
    out: &mut dyn Write,
    rows: &[Row],
    measure: Measure,
    scale: &Scale,
    title: &str,
    lang: Lang,
) -> io::Result<()> {
    let methods = Row::by_method(rows, lang);
    let methods: Vec<_> = methods.into_iter().map(|(_, own)| (proper_name(own[0], lang), own)).collect();
    let left = 56.0;
    let bottom = TOP + PLOT_HEIGHT;
    let legend = left + PLOT_WIDTH + 24.0;
    let page_width = legend + 56.0 + widest(methods.iter().map(|(name, _)| name));
    let page_height = (bottom + 56.0).max(TOP + LINE_HEIGHT * (methods.len() + 1) as f64);
    svg::begin(out, [page_width as usize, page_height as usize], title)?;
    label(out, [left + PLOT_WIDTH / 2.0, TITLE_BASELINE], "middle", title)?;
    for Tick { share, markup } in scale.ticks() {
        let y = bottom - share * PLOT_HEIGHT;
        writeln!(out, r#"<path d="M{left} {y:.1}h{PLOT_WIDTH}" stroke="{GRID_COLOUR}"/>"#)?;
        label(out, [left - 8.0, y + 4.0], "end", &markup)?;
    }
    let farthest = rows.iter().filter_map(|row| row.distance).max().unwrap_or(0).max(1);
    let x = |distance: usize| left + PLOT_WIDTH * distance as f64 / farthest as f64;
    for distance in (0..=farthest).step_by(farthest.div_ceil(MAX_DISTANCE_INTERVALS)) {
        writeln!(out, r#"<path d="M{:.1} {TOP}v{PLOT_HEIGHT}" stroke="{GRID_COLOUR}"/>"#, x(distance))?;
        label(out, [x(distance), bottom + 18.0], "middle", &distance.to_string())?;
    }
    label(
        out,
        [left + PLOT_WIDTH / 2.0, bottom + 42.0],
        "middle",
        &say!(lang, "Length of a shortest solution", "最短解的步数"),
    )?;
    for (index, (name, method_rows)) in methods.iter().enumerate() {
        let mut points = Vec::new();
        for row in method_rows {
            if row.limit.is_none()
                && let Some(distance) = row.distance
                && let Some(value) = measure.of(row)
            {
                points.push(format!("{:.1} {:.1}", x(distance), bottom - PLOT_HEIGHT * scale.share(value)));
            }
        }
        let colour = COLOURS[index % COLOURS.len()];
        let dashes = DASHES[index % DASHES.len()];
        let mark = MARKS[index % MARKS.len()];
        let y = TOP + LINE_HEIGHT * index as f64 + 8.0;
        let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#);
        writeln!(out, r#"<polyline points="{}" {stroke}/><path d="M{legend} {y}h36" {stroke}/>"#, points.join(" "))?;
        // One more mark goes on the legend's line.
        points.push(format!("{} {y}", legend + 18.0));
        for point in points {
            writeln!(out, r#"<path d="M{point}{mark}" fill="{colour}"/>"#)?;
        }
        label(out, [legend + 44.0, y + 4.0], "start", &escaped(name))?;
    }
    Ok(())
}

fn bars(out: &mut dyn Write, rows: &[Row], measure: Measure, scale: &Scale, title: &str, lang: Lang) -> io::Result<()> {
    let left = 24.0 + widest(rows.iter().map(|row| proper_name(row, lang)));
    let height = LINE_HEIGHT * rows.len() as f64;
    svg::begin(out, [left + PLOT_WIDTH + 170.0, TOP + height + 36.0].map(|side| side as usize), title)?;
    label(out, [left + PLOT_WIDTH / 2.0, TITLE_BASELINE], "middle", title)?;
    for Tick { share, markup } in scale.ticks() {
        let x = left + share * PLOT_WIDTH;
        writeln!(out, r#"<path d="M{x:.1} {TOP}v{height}" stroke="{GRID_COLOUR}"/>"#)?;
        label(out, [x, TOP + height + 20.0], "middle", &markup)?;
    }
    for (index, row) in rows.iter().enumerate() {
        let y = TOP + LINE_HEIGHT * index as f64;
        let value = measure.of(row);
        let length = PLOT_WIDTH * scale.share(value.unwrap_or(0.0));
        let figure = crate::text::field(value);
        let (colour, note) = match row.status {
            Status::Optimal => (COLOURS[2], figure),
            Status::Solved => (COLOURS[0], say!(lang, "{figure}, not proven", "{figure}，未证明最短")),
            _ => (COLOURS[1], say!(lang, "{figure} (met a limit)", "{figure}（达到上限）")),
        };
        writeln!(out, r#"<rect x="{left:.1}" y="{}" width="{length:.1}" height="15" fill="{colour}"/>"#, y + 3.0)?;
        label(out, [left - 8.0, y + 15.0], "end", &escaped(&proper_name(row, lang)))?;
        label(out, [left + length + 6.0, y + 15.0], "start", &note)?;
    }
    Ok(())
}
