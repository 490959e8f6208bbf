//! Length against time, on random boards too large to prove: `cargo bench --bench lengths`. With `-- FILE.svg` it also
//! draws the chart of the performance page.
//!
//! The baseline is the Manhattan distance, which no solution can beat.

use std::error::Error;
use std::time::Duration;

use jiugong::{Board, Goal, Scrambler, Solver};
use plotters::prelude::*;

/// Each size, how many boards of it are solved, the longest time limit, and its colour.
const SIZES: [(&str, usize, f64, RGBColor); 7] = [
    ("2x100", 2, 8.0, RGBColor(120, 120, 120)),
    ("3x30", 2, 8.0, RGBColor(204, 121, 167)),
    ("300x300", 1, 32.0, RGBColor(0, 0, 0)),
    ("14x14", 4, 8.0, RGBColor(230, 159, 0)),
    ("50x50", 1, 8.0, RGBColor(213, 94, 0)),
    ("10x10", 3, 8.0, RGBColor(0, 158, 115)),
    ("7x7", 3, 8.0, RGBColor(0, 114, 178)),
];
/// The longest limit is divided by each of these.
const DIVISORS: [f64; 5] = [256.0, 64.0, 16.0, 4.0, 1.0];

fn manhattan(start: &Board, goal: &Board) -> usize {
    let width = goal.size().width();
    let mut homes = vec![0; goal.tiles().len()];
    for (cell, &tile) in goal.tiles().iter().enumerate() {
        homes[tile as usize] = cell;
    }
    let distance =
        |cell: usize, home: usize| (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width);
    let tiles = start.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0);
    tiles.map(|(cell, &tile)| distance(cell, homes[tile as usize])).sum()
}

/// The mean seconds of search, and the length in multiples of the Manhattan distance.
fn measure(starts: &[Board], goal: &Board, limit: f64) -> Result<(f64, f64), Box<dyn Error>> {
    let solver = Solver::new().threads(2).time_limit(Duration::from_secs_f64(limit));
    let mut seconds = 0.0;
    let mut length = 0;
    for start in starts {
        let outcome = solver.solve(start, goal)?;
        let solution = outcome.solution().ok_or("a board was not solved")?;
        seconds += solution.stats().time.as_secs_f64();
        length += solution.length();
    }
    let baseline: usize = starts.iter().map(|start| manhattan(start, goal)).sum();
    Ok((seconds / starts.len() as f64, length as f64 / baseline as f64))
}

fn draw(file: &str, curves: &[Vec<(f64, f64)>]) -> Result<(), Box<dyn Error>> {
    let area = SVGBackend::new(file, (720, 440)).into_drawing_area();
    let font = ("sans-serif", 17);
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d((0.02..70.0).log_scale(), 1.2..2.6)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(font)
        .x_label_formatter(&ToString::to_string)
        .x_desc("seconds of search")
        .y_desc("length / Manhattan distance")
        .draw()?;
    for (&(size, _, _, colour), curve) in SIZES.iter().zip(curves) {
        let style = colour.filled().stroke_width(2);
        let line = chart.draw_series(LineSeries::new(curve.iter().copied(), style).point_size(2))?;
        line.label(size).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font(font)
        .background_style(WHITE)
        .draw()?;
    Ok(area.present()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut curves = Vec::new();
    for (size, count, longest, _) in SIZES {
        let goal = Goal::Standard.board(size.parse()?);
        let mut scrambler = Scrambler::new(&goal, 1);
        let starts: Vec<Board> = (0..count).map(|_| scrambler.uniform()).collect();
        let curve =
            DIVISORS.iter().map(|divisor| measure(&starts, &goal, longest / divisor)).collect::<Result<Vec<_>, _>>()?;
        let figures: Vec<String> =
            curve.iter().map(|(seconds, ratio)| format!("{ratio:.3} in {seconds:.2} s")).collect();
        println!("{size}: {}", figures.join(", "));
        curves.push(curve);
    }
    if let Some(file) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        draw(&file, &curves)?;
    }
    Ok(())
}
