//! The flags that show a solution in the terminal, or save it as a picture.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use jiugong_api::messages::{Cause, Notice};
use jiugong_api::picture::{self, MAX_GIF_SPEED, Scene};
use jiugong_api::{Error, Origin};

use super::stderr::notice;
use super::terminal;
use crate::language::either;
use crate::values::{number, unusable};

#[derive(Args)]
#[command(next_help_heading = either("Pictures", "图片"))]
pub struct Pictures {
    #[arg(long, conflicts_with_all = ["all", "animate"])]
    #[arg(help = either("Print every board along the way", "输出沿途的每个局面"))]
    steps: bool,
    #[arg(long, conflicts_with = "all")]
    #[arg(help = either("Play the solution in place, on a terminal", "在终端中原地播放解法"))]
    animate: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "all", value_parser = file())]
    #[arg(help = either(
        "Write the solution as a strip of boards; in a batch, board 2 goes to FILE-2.svg, and so on",
        "把解法画成一排局面；成批求解时，第 2 个局面写入 FILE-2.svg，依此类推"
    ))]
    svg: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with = "all", value_parser = file())]
    #[arg(help = either(
        "Write the solution as an animated GIF, named likewise",
        "把解法画成 GIF 动画，命名方式同上"
    ))]
    gif: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 3.0, value_parser = |text: &str| number(text, 0.1, 1000.0))]
    #[arg(help = either("Moves a second, for --animate and --gif", "--animate 和 --gif 每秒播放的步数"))]
    speed: f64,
}

pub fn file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(|path| if path == Path::new("-") { Err(unusable(Cause::NotToStdout)) } else { Ok(path) })
}

impl Pictures {
    /// The flag that adds to the text output, if one is given.
    pub fn text_flag(&self) -> Option<&'static str> {
        self.steps.then_some("steps").or(self.animate.then_some("animate"))
    }

    pub fn wants_files(&self) -> bool {
        self.svg.is_some() || self.gif.is_some()
    }

    pub fn show(&self, out: &mut impl Write, scene: Scene) -> io::Result<()> {
        if self.animate && terminal::has_room(scene.start) {
            return terminal::animate(out, scene, Duration::from_secs_f64(1.0 / self.speed));
        }
        if self.animate {
            notice(&Notice::NoTerminal);
        }
        if self.text_flag().is_some() { terminal::print(out, scene) } else { Ok(()) }
    }

    /// `place` is the board's in its batch, from 1.
    pub fn save(&self, scene: Scene, place: usize) -> Vec<Error> {
        if self.gif.is_some() && self.speed > MAX_GIF_SPEED && place == 1 {
            notice(&Notice::GifSlowed { most: MAX_GIF_SPEED });
        }
        let strip = self.svg.as_deref().map(|path| {
            save(&numbered(path, place), b"<svg", picture::strip(scene).map_err(|error| error.in_setting("svg"))?)
        });
        let animation = self.gif.as_deref().map(|path| {
            let write = picture::gif(scene, self.speed).map_err(|error| error.in_setting("gif"))?;
            save(&numbered(path, place), b"GIF8", write)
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
pub fn save(path: &Path, mark: &[u8], write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let failure = |cause: Cause| Error::from(cause).in_origin(Origin::File(path.display().to_string()));
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(mark.len() as u64).read_to_end(&mut start));
    }
    if !start.is_empty() && start != mark {
        return Err(failure(Cause::HoldsSomethingElse));
    }
    let write_to = |path: &Path| {
        File::create(path).map(BufWriter::new).and_then(|mut out| write(&mut out).and_then(|()| out.flush()))
    };
    // A file is written beside its place and then moved there, so that a full disk leaves the old one whole.
    let written = if path.exists() && !path.is_file() {
        write_to(path)
    } else {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let partial = target.with_extension(format!("{}.partial", std::process::id()));
        write_to(&partial).and_then(|()| fs::rename(&partial, target)).inspect_err(|_| _ = fs::remove_file(&partial))
    };
    written.map_err(|error| failure(Cause::CannotWrite { error }))
}
