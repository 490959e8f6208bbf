//! `jiugong tables`: building, listing, checking and deleting the cached tables.

use std::io::{self, Write};

use clap::{Args, Subcommand};
use jiugong::{CachedTable, Damage, Limit, Metric, Size, Solver, TableCache, Tables};
use jiugong_api::messages::{Bytes, Cause, Lang, Notice, Worded};
use jiugong_api::text::csv_line;
use jiugong_api::{Error, Kind, Origin, SearchLimits};
use serde::Serialize;

use crate::arguments::{Puzzle, Resources};
use crate::exit::{Ending, Exit};
use crate::input::goals;
use crate::output::stderr::notice;
use crate::output::stdout::{json_line, stdout};
use crate::{interrupt, setup, values};

/// Manage the cached tables, which the solver otherwise builds by itself when they pay
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong tables build --size 4x4
  jiugong tables list
  jiugong tables remove --size 5x5

Tables live in the platform's cache folder, or in $JIUGONG_CACHE.")]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// How to print the tables
    #[arg(long, global = true, value_enum, default_value_t)]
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
    /// Build the fastest tables for a size and goal
    #[command(after_help = "Examples:\n  jiugong tables build --size 5x5 --goal blank-first")]
    Build {
        #[command(flatten)]
        puzzle: Puzzle,
        /// small, medium, large, or your own partition of the tiles [default: all sets that fit in memory]
        #[arg(long, value_name = "SET", visible_alias = "partition", value_parser = values::tables)]
        tables: Option<Tables>,
        /// What counts as one move
        #[arg(long, value_parser = values::metric(), default_value = "stm", conflicts_with = "tables")]
        metric: Metric,
        #[command(flatten)]
        resources: Resources,
    },
    /// Show the cached tables
    #[command(after_help = "Examples:\n  jiugong tables list --format csv")]
    List(Filter),
    /// Read every cached table through and check it; exit 1 if any is damaged
    #[command(after_help = "Examples:\n  jiugong tables verify --size 4x4")]
    Verify(Filter),
    /// Delete cached tables
    #[command(after_help = "Examples:\n  jiugong tables remove --size 5x5")]
    Remove(Filter),
}

#[derive(Args)]
struct Filter {
    /// Only the tables for this size
    #[arg(long, value_name = "WxH", value_parser = values::size)]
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
}

impl Row {
    fn new(table: CachedTable, status: &'static str) -> Self {
        Self { name: table.name, size: table.size.to_string(), bytes: table.bytes, status, error: None }
    }

    fn verified(cache: &TableCache, table: CachedTable) -> Self {
        let Err(damage) = cache.verify(&table) else { return Self::new(table, "sound") };
        let status = if matches!(damage, Damage::OtherVersion(_)) { "outdated" } else { "damaged" };
        Self { error: Some(damage.to_string()), ..Self::new(table, status) }
    }
}

pub fn run(arguments: &Arguments) -> Ending {
    let cache = setup::cache().ok_or(Cause::NoHome)?;
    let rows: Vec<Row> = match &arguments.action {
        Action::Build { puzzle, tables, metric, resources } => {
            let solver = setup::context(resources).solver(SearchLimits::default());
            build(&cache, puzzle, &solver.tables(tables.clone().unwrap_or_default()).metric(*metric))?
        }
        Action::List(filter) => list(&cache, filter.size)?.map(|table| Row::new(table, "cached")).collect(),
        Action::Verify(filter) => list(&cache, filter.size)?.map(|table| Row::verified(&cache, table)).collect(),
        Action::Remove(filter) => {
            let removed =
                cache.remove(filter.size).map_err(|error| in_cache_folder(&cache, Cause::CannotWrite { error }))?;
            removed.into_iter().map(|table| Row::new(table, "removed")).collect()
        }
    };
    print(&cache, &rows, arguments.format)?;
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

fn build(cache: &TableCache, puzzle: &Puzzle, solver: &Solver) -> Result<Vec<Row>, Error> {
    let goal = goals(puzzle)?.board(puzzle.size)?;
    let names = match interrupt::deferred(|| solver.prepare(&goal)).map_err(Error::from) {
        Ok(names) => names,
        Err(error) if error.kind() == Kind::Limit(Limit::Memory) => return Err(error.advise(Notice::RaiseMemory)),
        Err(error) => return Err(error),
    };
    if names.is_empty() {
        notice(&Notice::NothingToBuild { size: goal.size() });
    }
    let built = list(cache, None)?.filter(|table| names.contains(&table.name) && cache.verify(table).is_ok());
    let rows: Vec<Row> = built.map(|table| Row::new(table, "cached")).collect();
    if rows.len() < names.len() {
        return Err(in_cache_folder(cache, Cause::TablesNotSaved));
    }
    Ok(rows)
}

fn print(cache: &TableCache, rows: &[Row], format: Format) -> io::Result<()> {
    let mut out = stdout();
    match format {
        Format::Text => write_text(&mut out, cache, rows)?,
        Format::Csv => write_csv(&mut out, rows)?,
        Format::Json => {
            for row in rows {
                json_line(&mut out, row)?;
            }
        }
    }
    out.flush()
}

fn write_text(out: &mut impl Write, cache: &TableCache, rows: &[Row]) -> io::Result<()> {
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    for Row { name, bytes, status, error, .. } in rows {
        write!(out, "{name:width$} {:>8}  {status}", Bytes(*bytes).in_words(Lang::En))?;
        if let Some(error) = error {
            write!(out, ": {error}")?;
        }
        writeln!(out)?;
    }
    let noun = if rows.len() == 1 { "table" } else { "tables" };
    let total = Bytes(rows.iter().map(|row| row.bytes).sum()).in_words(Lang::En);
    writeln!(out, "{} {noun}, {total}, in {}", rows.len(), cache.folder().display())
}

fn write_csv(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    csv_line(out, &["name", "size", "bytes", "status", "error"].map(str::to_owned))?;
    for Row { name, size, bytes, status, error } in rows {
        let error = error.clone().unwrap_or_default();
        csv_line(out, &[name.clone(), size.clone(), bytes.to_string(), (*status).to_owned(), error])?;
    }
    Ok(())
}
