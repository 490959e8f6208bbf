//! `jiugong tables`: building, listing, checking and deleting the cached tables.

use std::io::{self, Write};

use clap::{Args, Subcommand};
use jiugong::Rules;
use jiugong::{CachedTable, Damage, Limit, Metric, Size, Solver, TableCache, Tables};
use jiugong_api::messages::{Bytes, Cause, Lang, Notice, Worded};
use jiugong_api::text::csv_line;
use jiugong_api::{Error, Kind, Origin, SearchLimits, say};
use serde::Serialize;

use crate::arguments::{Puzzle, Resources};
use crate::exit::{Ending, Exit};
use crate::input::goals;
use crate::language::{either, with_note};
use crate::output::stderr::notice;
use crate::output::stdout::{json_line, stdout};
use crate::{interrupt, setup, values};

#[derive(Args)]
#[command(about = either(
    "Manage the cached tables, which the solver otherwise builds by itself when they pay",
    "管理缓存的数据表；平时求解器会在值得时自行构建"
))]
#[command(after_help = with_note("\
Examples:
  jiugong tables build --size 4x4
  jiugong tables list
  jiugong tables remove --size 5x5",
    "Tables live in the platform's cache folder, or in $JIUGONG_CACHE.",
    "数据表存放在系统的缓存文件夹或 $JIUGONG_CACHE 中。"
))]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[arg(long, global = true, value_enum, default_value_t)]
    #[arg(help = either("How to print the tables", "数据表清单的输出格式"))]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Subcommand)]
enum Action {
    #[command(about = either("Build the fastest tables for a size and goal", "为某个尺寸和目标构建最快的数据表"))]
    #[command(after_help = "Examples:\n  jiugong tables build --size 5x5 --goal blank-first")]
    Build {
        #[command(flatten)]
        puzzle: Puzzle,
        #[arg(long, value_name = "SET", visible_alias = "partition", value_parser = values::tables)]
        #[arg(help = either(
            "small, medium, large, or your own partition of the tiles [default: all sets that fit in memory]",
            "small、medium、large，或自己对滑块的划分 [默认：内存放得下的每一套]"
        ))]
        tables: Option<Tables>,
        #[arg(long, value_parser = values::metric(), default_value = "stm", conflicts_with = "tables")]
        #[arg(help = either("What counts as one move", "怎样算一步"))]
        metric: Metric,
        #[command(flatten)]
        resources: Resources,
    },
    #[command(about = either("Show the cached tables", "列出缓存的数据表"))]
    #[command(after_help = "Examples:\n  jiugong tables list --format csv")]
    List(Filter),
    #[command(about = either(
        "Read every cached table through and check it; exit 1 if any is damaged",
        "通读并校验每张缓存的表；有损坏时退出码为 1"
    ))]
    #[command(after_help = "Examples:\n  jiugong tables verify --size 4x4")]
    Verify(Filter),
    #[command(about = either("Delete cached tables", "删除缓存的数据表"))]
    #[command(after_help = "Examples:\n  jiugong tables remove --size 5x5")]
    Remove(Filter),
}

#[derive(Args)]
struct Filter {
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    #[arg(help = either("Only the tables for this size", "只限此尺寸的数据表"))]
    size: Option<Size>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    size: String,
    bytes: u64,
    /// `cached`, `sound`, `damaged`, `outdated` or `removed`.
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// The status and the error, for a person.
    #[serde(skip)]
    in_words: String,
}

impl Row {
    fn new(table: CachedTable, status: &'static str, chinese: &'static str) -> Self {
        let in_words = either(status, chinese).to_owned();
        Self { name: table.name, size: table.size.to_string(), bytes: table.bytes, status, error: None, in_words }
    }

    fn cached(table: CachedTable) -> Self {
        Self::new(table, "cached", "已缓存")
    }

    fn verified(cache: &TableCache, table: CachedTable, lang: Lang) -> Self {
        let Err(damage) = cache.verify(&table) else { return Self::new(table, "sound", "完好") };
        let row = match damage {
            Damage::OtherVersion(_) => Self::new(table, "outdated", "已过时"),
            _ => Self::new(table, "damaged", "已损坏"),
        };
        let (status, error) = (&row.in_words, damage.in_words(lang));
        Self { error: Some(damage.to_string()), in_words: say!(lang, "{status}: {error}", "{status}：{error}"), ..row }
    }
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let cache = setup::cache().ok_or(Cause::NoHome)?;
    let rows: Vec<Row> = match &arguments.action {
        Action::Build { puzzle, tables, metric, resources } => {
            let context = setup::context(resources);
            let solver = context.solver(SearchLimits::default());
            build(&cache, puzzle, &solver.tables(tables.clone().unwrap_or_default()).metric(*metric), context.memory)?
        }
        Action::List(filter) => list(&cache, filter.size)?.map(Row::cached).collect(),
        Action::Verify(filter) => list(&cache, filter.size)?.map(|table| Row::verified(&cache, table, lang)).collect(),
        Action::Remove(filter) => {
            let removed =
                cache.remove(filter.size).map_err(|error| in_cache_folder(&cache, Cause::CannotWrite { error }))?;
            removed.into_iter().map(|table| Row::new(table, "removed", "已删除")).collect()
        }
    };
    print(&cache, &rows, arguments.format, lang)?;
    if rows.iter().all(|row| row.status != "damaged") {
        return Ok(Exit::Answered);
    }
    notice(&Notice::DamagedIsRebuilt);
    Ok(Exit::No)
}

fn in_cache_folder(cache: &TableCache, cause: Cause) -> Error {
    Error::from(cause).in_origin(Origin::File(cache.folder().display().to_string()))
}

fn list(cache: &TableCache, size: Option<Size>) -> Result<impl Iterator<Item = CachedTable>, Error> {
    let tables = cache.list().map_err(|error| in_cache_folder(cache, Cause::CannotRead { error }))?;
    Ok(tables.into_iter().filter(move |table| size.is_none_or(|size| size == table.size)))
}

fn build(cache: &TableCache, puzzle: &Puzzle, solver: &Solver, memory: u64) -> Result<Vec<Row>, Error> {
    let goal = goals(puzzle, Rules::default(), memory)?.grid(puzzle.reading.size)?;
    let names = match interrupt::deferred(|| solver.prepare(&goal)).map_err(Error::from) {
        Ok(names) => names,
        Err(error) if error.kind() == Kind::Limit(Limit::Memory) => return Err(error.advise(Notice::RaiseMemory)),
        Err(error) => return Err(error),
    };
    if names.is_empty() {
        notice(&Notice::NothingToBuild { size: goal.size() });
    }
    let built = list(cache, None)?.filter(|table| names.contains(&table.name) && cache.verify(table).is_ok());
    let rows: Vec<Row> = built.map(Row::cached).collect();
    if rows.len() < names.len() {
        return Err(in_cache_folder(cache, Cause::TablesNotSaved));
    }
    Ok(rows)
}

fn print(cache: &TableCache, rows: &[Row], format: Format, lang: Lang) -> io::Result<()> {
    let mut out = stdout();
    match format {
        Format::Text => write_text(&mut out, cache, rows, lang)?,
        Format::Csv => write_csv(&mut out, rows)?,
        Format::Json => {
            for row in rows {
                json_line(&mut out, row)?;
            }
        }
    }
    out.flush()
}

fn write_text(out: &mut impl Write, cache: &TableCache, rows: &[Row], lang: Lang) -> io::Result<()> {
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    for Row { name, bytes, in_words, .. } in rows {
        writeln!(out, "{name:width$} {:>8}  {in_words}", Bytes(*bytes).in_words(lang))?;
    }
    let count = rows.len();
    let noun = if count == 1 { "table" } else { "tables" };
    let total = Bytes(rows.iter().map(|row| row.bytes).sum()).in_words(lang);
    let folder = cache.folder().display();
    writeln!(out, "{}", say!(lang, "{count} {noun}, {total}, in {folder}", "共 {count} 张表，{total}，位于 {folder}"))
}

fn write_csv(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    csv_line(out, &["name", "size", "bytes", "status", "error"].map(str::to_owned))?;
    for Row { name, size, bytes, status, error, .. } in rows {
        let error = error.clone().unwrap_or_default();
        csv_line(out, &[name.clone(), size.clone(), bytes.to_string(), (*status).to_owned(), error])?;
    }
    Ok(())
}
