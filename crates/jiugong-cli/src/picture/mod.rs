//! A solution to look at: in the terminal, as an SVG strip, or as an animated GIF.

mod animation;
mod digits;
mod strip;
mod terminal;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use jiugong::{Board, Metric, Move, Notation, Solution};

use crate::arguments::NotationName;
use crate::exit::{Exit, Failure};
use crate::input::{Case, replay};
use crate::output::{Lang, notice};

/// Past these, a picture would be too large to open.
const MOST_STRIP_CELLS: usize = 250_000;
const MOST_ANIMATED_MOVES: usize = 20_000;
const MOST_ANIMATED_SIDE: usize = 64;

type Colour = [u8; 3];
const PAPER: Colour = [0xf7, 0xf3, 0xea];
const TRAY: Colour = [0x3a, 0x35, 0x30];

/// How a tile is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    Away,
    Home,
    /// It is the one that slides.
    Moved,
}

impl Look {
    const ALL: [Self; 3] = [Self::Away, Self::Home, Self::Moved];

    fn at(cell: usize, board: &Board, goal: &Board) -> Self {
        if board.tiles()[cell] == goal.tiles()[cell] { Self::Home } else { Self::Away }
    }

    /// Its face and its number.
    fn colours(self) -> [Colour; 2] {
        match self {
            Self::Away => [[0xfb, 0xf4, 0xe2], [0x2b, 0x26, 0x22]],
            Self::Home => [[0xb5, 0xdd, 0xc8], [0x12, 0x40, 0x30]],
            Self::Moved => [[0xc2, 0x3b, 0x22], [0xff; 3]],
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct Pictures {
    /// Print every board along the way
    #[arg(long, conflicts_with_all = ["all", "animate"])]
    steps: bool,
    /// Play the solution in place, on a terminal
    #[arg(long, conflicts_with = "all")]
    animate: bool,
    /// Write the solution as a strip of boards; in a batch, board 2 goes to FILE-2.svg, and so on
    #[arg(long, value_name = "FILE", conflicts_with = "all", value_parser = file())]
    svg: Option<PathBuf>,
    /// Write the solution as an animated GIF, named likewise
    #[arg(long, value_name = "FILE", conflicts_with = "all", value_parser = file())]
    gif: Option<PathBuf>,
    /// Moves a second, for --animate and --gif
    #[arg(long, value_name = "N", default_value_t = 3.0, value_parser = speed)]
    speed: f64,
}

fn file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(|path| if path == Path::new("-") { Err("name a file; stdout has the results") } else { Ok(path) })
}

fn speed(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|speed| (0.1..=1000.0).contains(speed))
        .ok_or_else(|| "give a number from 0.1 to 1000".to_owned())
}

/// A solution, with the way to word its moves.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub case: &'a Case,
    pub solution: &'a Solution,
    pub notation: NotationName,
    pub lang: Lang,
}

/// One move of a solution.
struct Step<'a> {
    /// Counted from 1.
    number: usize,
    /// The blank's steps, all in one direction.
    slide: &'a [Move],
    before: Board,
    after: Board,
}

impl Step<'_> {
    /// Whether the tile that is now in `cell` has just slid.
    fn has_moved(&self, cell: usize) -> bool {
        self.before.tiles()[cell] != self.after.tiles()[cell] && cell != self.after.blank()
    }
}

impl Scene<'_> {
    /// The moves that the solution's length counts.
    fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        self.steps_in(if self.solution.length() < self.solution.moves().len() {
            Metric::MultiTile
        } else {
            Metric::SingleTile
        })
    }

    fn steps_in(&self, metric: Metric) -> impl Iterator<Item = Step<'_>> {
        let slides = self.solution.moves().chunk_by(move |one, next| metric == Metric::MultiTile && one == next);
        (1..).zip(slides).scan(self.case.start.clone(), |board, (number, slide)| {
            let after = replay(board, slide.iter().copied()).0;
            let before = std::mem::replace(board, after);
            Some(Step { number, slide, before, after: board.clone() })
        })
    }

    fn name(&self, step: &Step) -> String {
        Notation::from(self.notation).write(&step.before, step.slide)
    }
}

impl Pictures {
    /// The flag that adds to the text output, if one is given.
    pub fn text_flag(&self) -> Option<&'static str> {
        self.steps.then_some("--steps").or(self.animate.then_some("--animate"))
    }

    pub fn wants_files(&self) -> bool {
        self.svg.is_some() || self.gif.is_some()
    }

    fn pause(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.speed)
    }

    pub fn show(&self, out: &mut impl Write, scene: Scene) -> io::Result<()> {
        if self.animate && terminal::has_room(&scene.case.start) {
            return terminal::animate(out, scene, self.pause());
        }
        if self.animate {
            notice("--animate needs a terminal with room for the board, so the steps are printed one after another");
        }
        if self.text_flag().is_some() { terminal::print(out, scene) } else { Ok(()) }
    }

    /// `place` is the board's in its batch, from 1.
    pub fn save(&self, scene: Scene, place: usize) -> Vec<Failure> {
        let (size, moves) = (scene.case.start.size(), scene.solution.moves().len());
        let strip = self.svg.as_deref().map(|path| {
            if (moves + 1).saturating_mul(size.cells()) > MOST_STRIP_CELLS {
                return Err(Failure::bad_input(format!(
                    "--svg: a strip holds {MOST_STRIP_CELLS} cells at most, and this would be {} boards of {size}",
                    moves + 1
                )));
            }
            save(&numbered(path, place), b"<svg", |out| strip::write(out, scene))
        });
        let animation = self.gif.as_deref().map(|path| {
            if moves > MOST_ANIMATED_MOVES || size.width().max(size.height()) > MOST_ANIMATED_SIDE {
                return Err(Failure::bad_input(format!(
                    "--gif: it holds {MOST_ANIMATED_MOVES} moves and {MOST_ANIMATED_SIDE} cells a side at most, and this is {moves} moves on {size}"
                )));
            }
            save(&numbered(path, place), b"GIF8", |out| animation::write(out, scene, self.pause()))
        });
        strip.into_iter().chain(animation).filter_map(Result::err).collect()
    }
}

fn numbered(path: &Path, place: usize) -> PathBuf {
    let Some(stem) = path.file_stem().filter(|_| place > 1) else { return path.to_owned() };
    let mut name = stem.to_owned();
    name.push(format!("-{place}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// An existing file is replaced only if it begins with `mark`, as a picture of this kind does: it may be the input.
fn save(path: &Path, mark: &[u8], write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Failure> {
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(mark.len() as u64).read_to_end(&mut start));
    }
    if !start.is_empty() && start != mark {
        return Err(Failure::bad_input(format!(
            "{}: it holds something else, and has been left as it is",
            path.display()
        )));
    }
    let written = File::create(path).map(BufWriter::new).and_then(|mut out| write(&mut out).and_then(|()| out.flush()));
    written.map_err(|error| Failure::new(Exit::Io, format!("{}: cannot be written: {error}", path.display())))
}
