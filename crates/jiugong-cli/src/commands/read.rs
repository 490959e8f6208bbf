//! `jiugong read`.

use std::ffi::OsString;
use std::io::Write;

use clap::{Args, ValueEnum};
use jiugong::Fault;
use jiugong_api::jobs::ReadRecord;
use jiugong_api::messages::Notice;
use jiugong_api::{Error, Place};

use crate::arguments::{ReadingArguments, Resources};
use crate::exit::{Ending, Exit, failed};
use crate::input::{Boards, Reading, Source};
use crate::language::either;
use crate::output::stderr::notice;
use crate::output::stdout::{invalid, json_line, stdout};
use crate::setup;

#[derive(Args)]
#[command(about = either("Print the boards in a text or an image, and solve nothing", "输出文本或图片中的局面，不求解"))]
#[command(after_help = "\
Examples:
  jiugong read shot.png
  jiugong read shot.png --picture cat.jpg --format json")]
pub struct Arguments {
    #[arg(value_name = "INPUT")]
    #[arg(help = either(
        "Boards, files of boards, images, or - for standard input [default: standard input]",
        "局面、存有局面的文件、图片，或 - 表示标准输入 [默认：标准输入]"
    ))]
    inputs: Vec<OsString>,
    #[command(flatten)]
    reading: ReadingArguments,
    #[arg(long, value_enum, default_value = "text")]
    #[arg(help = either("How to print the boards", "局面的输出格式"))]
    format: Format,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(help = either("One a line, as the other commands read them", "每行一个，可直接交给其他命令"))]
    Text,
    #[value(help = either("One object a line", "每行一个对象"))]
    Json,
}

pub fn run(arguments: &Arguments) -> Ending {
    let reading = arguments.reading.reading(setup::context(&arguments.resources).memory)?;
    let mut out = stdout();
    let mut exit = Exit::Answered;
    for source in Source::all_of(&arguments.inputs, &reading) {
        let mut records = records(&source, &reading).peekable();
        let nothing = records.peek().is_none().then(|| Err(source.located(Fault::NoBoard)));
        for record in records.chain(nothing) {
            match (&record, arguments.format) {
                (Ok(record), Format::Json) => json_line(&mut out, record)?,
                (Ok(ReadRecord { start, goal: Some(goal), .. }), Format::Text) => writeln!(out, "{start} -> {goal}")?,
                (Ok(ReadRecord { start, .. }), Format::Text) => writeln!(out, "{start}")?,
                (Err(error), Format::Json) => json_line(&mut out, &invalid(error))?,
                (Err(_), Format::Text) => writeln!(out, "invalid")?,
            }
            out.flush()?;
            if let Err(error) = record {
                exit = exit.max(failed(&error));
            }
        }
    }
    Ok(exit)
}

/// It tells of doubts and of skipped lines as it goes.
fn records<'a>(source: &'a Source, reading: &Reading) -> Box<dyn Iterator<Item = Result<ReadRecord, Error>> + 'a> {
    let place = |line| Place { origin: Some(source.origin()), line, ..Place::default() };
    match Boards::of(source, reading) {
        Err(error) => Box::new(std::iter::once(Err(error))),
        Ok(Boards::Image(all)) => Box::new(all.map(move |seen| {
            if let Some(cells) = seen.doubts() {
                notice(&(place(None), Notice::CheckCells { cells }));
            }
            Ok(seen.record())
        })),
        Ok(Boards::Text(reader)) => {
            let entries = reader.filter(|entry| !entry.as_ref().is_err_and(jiugong::ReadError::is_pause));
            Box::new(entries.map(move |entry| {
                let entry = entry.map_err(|error| source.located(error))?;
                for skipped in &entry.skipped {
                    notice(&(place(Some(skipped.line)), Notice::from(skipped)));
                }
                let record = ReadRecord::new(entry.start, entry.goal);
                Ok(ReadRecord { id: entry.id, ..record.map_err(|error| source.located(error.at_line(entry.line)))? })
            }))
        }
    }
}
