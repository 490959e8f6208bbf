//! The engine beside a textbook IDA*, board by board in one run, so that a noisy machine slows both alike.
//! Every length is checked against the baseline's. `cargo bench --bench speed -- --help` lists the options.

mod textbook;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Parser;
use jiugong::{Board, Goal, Move, Reader, Scrambler, Size, Solver, TableCache, Tables};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textbook::Textbook;

/// With neither a file nor --size, runs the two standard sets: 100 random 4x4 boards and 40 walks on 5x5.
#[derive(Parser)]
struct Options {
    /// A file of 3x3, 4x4 or 5x5 boards for the blank-first goal; a relative path starts at the workspace
    file: Option<PathBuf>,
    /// Seeded boards of this size: uniformly random up to 4x4, random walks on 5x5
    #[arg(long, conflicts_with = "file")]
    size: Option<Size>,
    /// How many boards to make, or to take from the file
    #[arg(long)]
    count: Option<usize>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The length of a walk, give or take one
    #[arg(long, default_value_t = 110)]
    steps: usize,
    /// [default: large, but medium on 5x5, where the large set is only for long searches]
    #[arg(long)]
    tables: Option<Tables>,
    /// Also time the engine with this many threads on each board
    #[arg(long)]
    threads: Option<usize>,
    /// Leave the baseline out, for boards that would take it hours
    #[arg(long)]
    no_baseline: bool,
    /// Print a line for each board
    #[arg(long)]
    verbose: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    if let Some(file) = &options.file {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
        let entries = Reader::new(std::fs::File::open(path)?).take(options.count.unwrap_or(usize::MAX));
        return measure(&entries.map(|entry| Ok(entry?.start)).collect::<Result<Vec<_>, Box<dyn Error>>>()?, &options);
    }
    for size in options.size.map_or(vec![Size::new(4, 4)?, Size::new(5, 5)?], |size| vec![size]) {
        measure(&seeded_boards(size, &options), &options)?;
    }
    Ok(())
}

fn seeded_boards(size: Size, options: &Options) -> Vec<Board> {
    let goal = Goal::BlankFirst.board(size);
    if size.cells() <= 16 {
        let mut scrambler = Scrambler::new(&goal, options.seed);
        return (0..options.count.unwrap_or(100)).map(|_| scrambler.uniform()).collect();
    }
    let mut random = ChaCha8Rng::seed_from_u64(options.seed);
    let walk = |_| {
        let mut board = goal.clone();
        let mut back = None;
        let mut left = options.steps + random.random_range(0..2_u32) as usize;
        while left > 0 {
            let step = [Move::Down, Move::Left, Move::Right, Move::Up].choose(&mut random).copied();
            if let Some(step) = step.filter(|&step| Some(step) != back && board.slide(step).is_ok()) {
                back = Some(step.opposite());
                left -= 1;
            }
        }
        board
    };
    (0..options.count.unwrap_or(40)).map(walk).collect()
}

#[derive(Clone, Copy, Default)]
struct Work {
    seconds: f64,
    generated: u64,
}

#[derive(Default)]
struct Row {
    length: usize,
    alone: Work,
    together: Work,
    baseline: Work,
}

fn measure(boards: &[Board], options: &Options) -> Result<(), Box<dyn Error>> {
    let size = boards.first().ok_or("there are no boards")?.size();
    if size.width() != size.height()
        || !(3..=5).contains(&size.width())
        || boards.iter().any(|board| board.size() != size)
    {
        return Err("the boards must all be 3x3, 4x4 or 5x5".into());
    }
    let goal = Goal::BlankFirst.board(size);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    eprintln!("getting the tables ready; the first time, those of the 5x5 baseline take some minutes and 2 GB");
    let usual: Tables = if size.width() == 5 { "medium" } else { "large" }.parse()?;
    let tables = options.tables.clone().unwrap_or(usual);
    let solver = |threads| {
        let solver = Solver::new().optimal(true).memory(4 << 30).tables(tables.clone());
        let solver = solver.threads(threads).cache(TableCache::new(folder));
        solver.prepare(&goal).map(|_| solver)
    };
    let alone = solver(1)?;
    let together = options.threads.map(solver).transpose()?;
    let textbook = (!options.no_baseline).then(|| Textbook::new(size.width(), Some(folder)));
    let run = |solver: &Solver, board: &Board| -> Result<(usize, Work), Box<dyn Error>> {
        let outcome = solver.solve(board, &goal)?;
        let solution = outcome.solution().ok_or_else(|| format!("{board} cannot reach the blank-first goal"))?;
        Ok((
            solution.length(),
            Work { seconds: solution.stats().time.as_secs_f64(), generated: solution.stats().generated },
        ))
    };
    let mut rows = Vec::new();
    for board in boards {
        let mut row = Row::default();
        (row.length, row.alone) = run(&alone, board)?;
        if let Some(solver) = &together {
            let (length, work) = run(solver, board)?;
            assert_eq!(length, row.length, "threads disagree on {board}");
            row.together = work;
        }
        if let Some(textbook) = &textbook {
            let began = Instant::now();
            let (length, generated) = textbook.solve(board.tiles());
            assert_eq!(length, row.length, "the baseline disagrees on {board}");
            row.baseline = Work { seconds: began.elapsed().as_secs_f64(), generated };
        }
        if options.verbose {
            let Row { length, alone, together, baseline } = row;
            println!(
                "{length:4} moves {:12} generated {:9.3} s, threads {:9.3} s, baseline {:9.3} s: {board}",
                alone.generated, alone.seconds, together.seconds, baseline.seconds
            );
        }
        rows.push(row);
    }
    report(size, &rows, options);
    Ok(())
}

fn report(size: Size, rows: &[Row], options: &Options) {
    println!("{} boards of {size}, {} moves in all", rows.len(), rows.iter().map(|row| row.length).sum::<usize>());
    let total = |name: &str, work: fn(&Row) -> Work| {
        let seconds: f64 = rows.iter().map(|row| work(row).seconds).sum();
        let millions = rows.iter().map(|row| work(row).generated).sum::<u64>() as f64 / 1e6;
        println!("  {name:<12}{seconds:10.3} s {millions:12.2} M generated {:6.1} M a second", millions / seconds);
        seconds
    };
    let alone = total("one thread", |row| row.alone);
    if !options.no_baseline {
        println!("  the engine is {:.1} times as fast", total("baseline", |row| row.baseline) / alone);
    }
    if let Some(threads) = options.threads {
        total(&format!("{threads} threads"), |row| row.together);
        let long = || rows.iter().filter(|row| row.alone.seconds > 1.0);
        let gain =
            long().map(|row| row.alone.seconds).sum::<f64>() / long().map(|row| row.together.seconds).sum::<f64>();
        println!(
            "  on the {} boards that take one thread over a second, {threads} are {gain:.2} times as fast",
            long().count()
        );
    }
}
