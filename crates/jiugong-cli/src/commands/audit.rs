//! `jiugong audit`.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::Write;

use clap::Args;
use jiugong::lab::{Audit, Distances, Estimate};
use jiugong::{Board, ReadError, Reader, Size};
use serde_json::json;

use super::census::too_much;
use crate::arguments::{Puzzle, TextOrJson};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Goals, Source};
use crate::method::{heuristic_name, one_of};
use crate::output::{Lang, json_line, say, stdout};

/// Test a heuristic against the true distance on every board of a size of up to 10 cells
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong audit --size 3x3 --heuristic inversions
  jiugong audit --size 3x3 --list | ./my-heuristic > values.txt
  jiugong audit --size 3x3 --values values.txt")]
#[command(mut_arg("size", |size| size.help("The boards' shape, width first")))]
pub struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    /// A built-in heuristic
    #[arg(long, value_parser = one_of(Estimate::ALL), default_value = "manhattan", group = "subject")]
    heuristic: Estimate,
    /// Your own heuristic: a file, or - for standard input, with a board and then its value on each line
    #[arg(long, value_name = "FILE", group = "subject")]
    values: Option<OsString>,
    /// Only print every board that can reach the goal, one a line, for your program to read
    #[arg(long, group = "subject")]
    list: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let goal = Goals::board(arguments.puzzle.goal.as_deref(), arguments.puzzle.size)?;
    let distances = Distances::new(&goal).map_err(|error| too_much(&goal, error))?;
    let mut out = stdout();
    if arguments.list {
        for (board, _) in distances.boards() {
            writeln!(out, "{}", board.tiles().iter().map(u32::to_string).collect::<Vec<_>>().join(" "))?;
        }
        out.flush()?;
        return Ok(Exit::Answered);
    }
    let (name, audit) = if let Some(file) = &arguments.values {
        let source = Source::file(file);
        let values = read_values(&source, goal.size())?;
        let audit = distances.audit(|board| values.get(board).copied());
        if audit.boards == 0 {
            return Err(Failure::bad_input(format!(
                "{source}: it has no board that can reach {goal}; --goal names another goal"
            )));
        }
        (source.to_string(), audit)
    } else {
        let heuristic = arguments.heuristic.for_goal(&goal);
        let name =
            heuristic_name(arguments.heuristic, if arguments.format == TextOrJson::Json { Lang::En } else { lang });
        (name, distances.audit(|board| Some(heuristic.estimate(board.tiles()).into())))
    };
    match arguments.format {
        TextOrJson::Json => json_line(&mut out, &record(&name, &goal, &audit))?,
        TextOrJson::Text => writeln!(out, "{}", describe(&name, &goal, &audit, lang).join("\n"))?,
    }
    out.flush()?;
    Ok(Exit::Answered)
}

fn read_values(source: &Source, size: Size) -> Result<HashMap<Board, f64>, Failure> {
    let mut values = HashMap::new();
    for (number, line) in (1..).zip(source.text()?.lines()) {
        let fault = |cause: &str| Failure::bad_input(format!("{}: {cause}", source.place(number)));
        let line = line.split('#').next().unwrap_or("").trim();
        let is_header = values.is_empty() && !line.contains(|each: char| each.is_ascii_digit());
        if line.is_empty() || is_header {
            continue;
        }
        let is_separator = |each: char| each.is_whitespace() || ",;:=".contains(each);
        let (board, value) = line.rsplit_once(is_separator).ok_or_else(|| fault("give a board and then its value"))?;
        let value: f64 = value
            .trim_matches('"')
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
            .ok_or_else(|| fault("the line does not end in a number"))?;
        let board = Reader::new(board.trim_end_matches(is_separator).as_bytes())
            .size(Some(size))
            .only_board()
            .map_err(|error| match error {
                ReadError::Parse(error) => fault(&format!("before the value, {}", error.cause)),
                error => source.failure(error),
            })?;
        if values.insert(board, value).is_some_and(|earlier| earlier.total_cmp(&value).is_ne()) {
            return Err(fault("this board has another value on an earlier line"));
        }
    }
    Ok(values)
}

fn record(name: &str, goal: &Board, audit: &Audit) -> serde_json::Value {
    json!({
        "size": goal.size().to_string(),
        "goal": goal.tiles(),
        "heuristic": name,
        "boards": audit.boards,
        "missing": audit.missing,
        "admissible": audit.overestimates == 0,
        "overestimates": audit.overestimates,
        "consistent": is_consistent(audit),
        "inconsistencies": audit.inconsistencies,
        "exact": audit.exact,
        "mean_value": audit.mean_value,
        "mean_distance": audit.mean_distance,
        "worst_overestimate": audit.worst_overestimate.as_ref().map(|worst| {
            json!({ "board": worst.board.tiles(), "value": worst.value, "distance": worst.distance })
        }),
        "worst_inconsistency": audit.worst_inconsistency.as_ref().map(|worst| {
            json!({ "board": worst.board.tiles(), "move": worst.step.to_string(), "before": worst.before, "after": worst.after })
        }),
    })
}

/// Without inconsistencies, an overestimate means a value above 0 at the goal.
fn is_consistent(audit: &Audit) -> bool {
    audit.inconsistencies == 0 && audit.overestimates == 0
}

fn describe(name: &str, goal: &Board, audit: &Audit, lang: Lang) -> Vec<String> {
    let Audit { boards, missing, overestimates, inconsistencies, exact, mean_value, mean_distance, .. } = *audit;
    let mut lines = vec![say!(
        lang,
        "{name}, on {boards} boards with the goal {goal}",
        "{name}：目标为 {goal}，共检验 {boards} 个局面"
    )];
    if missing > 0 {
        lines.push(say!(
            lang,
            "{missing} boards have no value, so a yes below holds only for the rest.",
            "另有 {missing} 个局面没有给出估计值，下面的“是”只对已检验的局面成立。"
        ));
    }
    lines.push(match &audit.worst_overestimate {
        None => say!(lang, "Admissible: yes, it is never too high.", "可采纳：是，从不高估。"),
        Some(worst) => {
            let (board, value, distance) = (&worst.board, worst.value, worst.distance);
            say!(
                lang,
                "Admissible: no, it is too high on {overestimates} boards.\n  Worst: {board} gets {value}, but needs {distance} moves.",
                "可采纳：否，高估了 {overestimates} 个局面。\n  最严重的反例：{board} 的估计值为 {value}，实际只需 {distance} 步。",
            )
        }
    });
    lines.push(match &audit.worst_inconsistency {
        None if is_consistent(audit) => say!(lang, "Consistent: yes, no move lowers it by more than 1.", "一致：是，任何一步都不会使估计值下降超过 1。"),
        None => say!(lang, "Consistent: no. No move tested lowers it by more than 1, but it must also be admissible.", "一致：否。所检验的走法都不会使估计值下降超过 1，但一致的启发函数必定可采纳。"),
        Some(worst) => {
            let (board, step, before, after) = (&worst.board, worst.step, worst.before, worst.after);
            say!(
                lang,
                "Consistent: no, {inconsistencies} moves lower it by more than 1.\n  Worst: from {board}, move {step} takes it from {before} to {after}.",
                "一致：否，有 {inconsistencies} 种走法使估计值下降超过 1。\n  最严重的反例：从 {board} 走 {step}，估计值由 {before} 降到 {after}。",
            )
        }
    });
    lines.push(say!(
        lang,
        "Mean value: {mean_value:.3}, against a mean distance of {mean_distance:.3}. It is exact on {exact} boards.",
        "平均估计值：{mean_value:.3}，平均真实距离：{mean_distance:.3}。有 {exact} 个局面估计得分毫不差。",
    ));
    lines
}
