//! A comparison as an SVG: a curve for each method against the distance, or else a bar.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::svg::{self, escaped};
use crate::jobs::{Measure, Row};
use crate::messages::Lang;
use crate::record::Status;
use crate::say;

/// Okabe and Ito's, which colour-blind readers can tell apart. The dashes and marks do that in grey print.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES: [&str; 4] = ["none", "8 4", "2 3", "8 3 2 3"];
const MARKS: [&str; 3] = ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-4-4h8v8h-8z", "m0-5l5 9h-10z"];
const GRID: &str = "#ddd6c8";
const PLOT: [f64; 2] = [520.0, 320.0];
const TOP: f64 = 44.0;
const LINE: f64 = 22.0;

/// Counts of nodes differ by many powers of ten, and lengths do not.
struct Scale {
    is_logarithmic: bool,
    /// The number of grid lines after the first, and the distance between two, in powers of ten or in moves.
    lines: u32,
    step: f64,
}

impl Scale {
    fn new(measure: Measure, rows: &[Row]) -> Self {
        let most = rows.iter().filter_map(|row| measure.of(row)).fold(2.0, f64::max);
        let is_logarithmic = measure != Measure::Length;
        let (top, step) = if is_logarithmic { (most.log10(), 1.0) } else { (most, (most / 6.0).ceil()) };
        Self { is_logarithmic, lines: (top / step).ceil() as u32, step }
    }

    /// From 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (if self.is_logarithmic { value.max(1.0).log10() } else { value }) / (f64::from(self.lines) * self.step)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.lines).map(|line| {
            let label = match line {
                _ if !self.is_logarithmic => (f64::from(line) * self.step).to_string(),
                ..=3 => 10_u32.pow(line).to_string(),
                _ => format!(r#"10<tspan dy="-6" font-size="10">{line}</tspan>"#),
            };
            (f64::from(line) / f64::from(self.lines), label)
        })
    }
}

fn label(out: &mut dyn Write, [x, y]: [f64; 2], anchor: &str, markup: &str) -> io::Result<()> {
    writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{markup}</text>"#)
}

fn widest(labels: impl Iterator<Item = impl AsRef<str>>) -> f64 {
    7.4 * labels.map(|label| label.as_ref().width()).max().unwrap_or(0) as f64
}

pub(crate) fn chart(out: &mut dyn Write, rows: &[Row], measure: Measure, lang: Lang) -> io::Result<()> {
    let (scale, name) = (Scale::new(measure, rows), measure.title(lang));
    let title = if scale.is_logarithmic { say!(lang, "{name} (log scale)", "{name}（对数刻度）") } else { name };
    let draw = if rows.iter().any(|row| row.distance.is_some()) { curves } else { bars };
    draw(out, rows, (measure, &scale), &title, lang)?;
    writeln!(out, "</svg>")
}

/// A curve leaves out the distances at which its method met a limit.
fn curves(
    out: &mut dyn Write,
    rows: &[Row],
    (measure, scale): (Measure, &Scale),
    title: &str,
    lang: Lang,
) -> io::Result<()> {
    let (methods, [width, height], left) = (Row::by_method(rows, lang), PLOT, 56.0);
    let (bottom, legend) = (TOP + height, left + width + 24.0);
    let size = [
        legend + 56.0 + widest(methods.iter().map(|(name, _)| name)),
        (bottom + 56.0).max(TOP + LINE * (methods.len() + 1) as f64),
    ];
    svg::begin(out, size.map(|side| side as usize), title)?;
    label(out, [left + width / 2.0, 26.0], "middle", title)?;
    for (share, tick) in scale.ticks() {
        let y = bottom - share * height;
        writeln!(out, r#"<path d="M{left} {y:.1}h{width}" stroke="{GRID}"/>"#)?;
        label(out, [left - 8.0, y + 4.0], "end", &tick)?;
    }
    let farthest = rows.iter().filter_map(|row| row.distance).fold(1, usize::max);
    let x = |distance: usize| left + width * distance as f64 / farthest as f64;
    for distance in (0..=farthest).step_by(farthest.div_ceil(12)) {
        writeln!(out, r#"<path d="M{:.1} {TOP}v{height}" stroke="{GRID}"/>"#, x(distance))?;
        label(out, [x(distance), bottom + 18.0], "middle", &distance.to_string())?;
    }
    label(
        out,
        [left + width / 2.0, bottom + 42.0],
        "middle",
        &say!(lang, "Length of a shortest solution", "最短解的步数"),
    )?;
    for (index, (name, own)) in methods.iter().enumerate() {
        let point = |row: &&Row| {
            Some(format!("{:.1} {:.1}", x(row.distance?), bottom - height * scale.share(measure.of(row)?)))
        };
        let points: Vec<String> = own.iter().filter(|row| row.limit.is_none()).filter_map(point).collect();
        let (colour, dashes, mark) =
            (COLOURS[index % COLOURS.len()], DASHES[index % DASHES.len()], MARKS[index % MARKS.len()]);
        let y = TOP + LINE * index as f64 + 8.0;
        let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#);
        writeln!(out, r#"<polyline points="{}" {stroke}/><path d="M{legend} {y}h36" {stroke}/>"#, points.join(" "))?;
        for point in points.iter().chain([&format!("{} {y}", legend + 18.0)]) {
            writeln!(out, r#"<path d="M{point}{mark}" fill="{colour}"/>"#)?;
        }
        label(out, [legend + 44.0, y + 4.0], "start", &escaped(name))?;
    }
    Ok(())
}

fn bars(
    out: &mut dyn Write,
    rows: &[Row],
    (measure, scale): (Measure, &Scale),
    title: &str,
    lang: Lang,
) -> io::Result<()> {
    let (width, left) = (PLOT[0], 24.0 + widest(rows.iter().map(|row| row.label(lang))));
    let height = LINE * rows.len() as f64;
    svg::begin(out, [left + width + 170.0, TOP + height + 36.0].map(|side| side as usize), title)?;
    label(out, [left + width / 2.0, 26.0], "middle", title)?;
    for (share, tick) in scale.ticks() {
        let x = left + share * width;
        writeln!(out, r#"<path d="M{x:.1} {TOP}v{height}" stroke="{GRID}"/>"#)?;
        label(out, [x, TOP + height + 20.0], "middle", &tick)?;
    }
    for (index, row) in rows.iter().enumerate() {
        let (y, value) = (TOP + LINE * index as f64, measure.of(row));
        let (length, figure) = (width * scale.share(value.unwrap_or(0.0)), crate::text::field(value));
        let (colour, note) = match row.status {
            Status::Optimal => (COLOURS[2], figure),
            Status::Solved => (COLOURS[0], say!(lang, "{figure}, not proven", "{figure}，未证明最短")),
            _ => (COLOURS[1], say!(lang, "{figure} (met a limit)", "{figure}（达到上限）")),
        };
        writeln!(out, r#"<rect x="{left:.1}" y="{}" width="{length:.1}" height="15" fill="{colour}"/>"#, y + 3.0)?;
        label(out, [left - 8.0, y + 15.0], "end", &escaped(&row.label(lang)))?;
        label(out, [left + length + 6.0, y + 15.0], "start", &note)?;
    }
    Ok(())
}
