//! `jiugong hint`.

use std::ffi::OsString;
use std::io::Write;

use clap::Args;
use jiugong::{Hint, Move, Notation, Outcome};

use crate::arguments::{Effort, NotationName, Puzzle, TextOrJson};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Case, Cases, MovesText, Source};
use crate::interrupt;
use crate::output::{HintRecord, Lang, json_line, progress, say, stdout, text};

/// Which tile to slide next, and how many moves remain
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong hint 7134.6258
  jiugong hint 1234.6758 --plan DR --format json

On a large board, make the plan's first move and pass the rest back with --plan. It then gives way only to a \
shorter one, so following hints always reaches the goal.")]
pub struct Arguments {
    /// A board, a file, or - for standard input
    board: OsString,
    #[command(flatten)]
    puzzle: Puzzle,
    /// A solution that you have already, a file, or - for standard input
    #[arg(long, value_name = "MOVES")]
    plan: Option<String>,
    /// How moves are written; JSON always has the blank's letters [default: blank, or numbers for a plan without letters]
    #[arg(long, value_enum)]
    notation: Option<NotationName>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let case = Cases::only(vec![Source::of(&arguments.board, arguments.puzzle.size)], &arguments.puzzle)?;
    let given = arguments.plan.as_deref().map(|plan| MovesText::new(plan, arguments.notation)).transpose()?;
    let notation = given.as_ref().map(|given| given.notation).or(arguments.notation).unwrap_or_default();
    let unusable = |cause: &dyn std::fmt::Display| Failure::bad_input(format!("--plan: {cause}"));
    let plan = given.map(|given| given.read(&case.start)).transpose().map_err(|error| unusable(&error))?;
    let solver = arguments.effort.solver();
    interrupt::deferred(|| {
        let hint = solver.hint(&case.start, &case.goal, plan.as_deref()).map_err(|error| {
            unusable(&format!("{error}; a plan is all the moves from this board on, without those already made, and --notation says how it is written"))
        })?;
        progress::clear();
        let mut out = stdout();
        match arguments.format {
            TextOrJson::Json => json_line(&mut out, &HintRecord::new(&case, &hint))?,
            TextOrJson::Text => {
                writeln!(out, "{}\n{}", text::start_and_goal(&case, lang), describe(&case, &hint, notation, lang))?;
            }
        }
        out.flush()?;
        Ok(Exit::from(&hint.outcome).max(interrupt::exit()))
    })
}

fn describe(case: &Case, hint: &Hint, notation: NotationName, lang: Lang) -> String {
    let Some(plan) = hint.plan() else { return text::verdict(case, &hint.outcome, notation, lang) };
    let Some(&first) = plan.moves().first() else {
        return say!(lang, "The board is solved.", "此局面已是目标状态。");
    };
    let slide = |step: Move| text::slide(&case.start, &[step], notation, lang);
    let (next, remaining, bound) = (slide(first), plan.length(), plan.lower_bound());
    let mut lines = vec![say!(lang, "Next: slide {next}", "下一步：{next}")];
    let others = hint.best.iter().filter(|&&step| step != first).map(|&step| slide(step));
    lines.extend(others.map(|other| say!(lang, "Equally good: {other}", "同样好的走法：{other}")));
    lines.push(match (hint.exact, plan.is_optimal()) {
        (true, _) => say!(lang, "Moves remaining: {remaining}, exact", "剩余步数：{remaining}（精确值）"),
        (false, true) => say!(
            lang,
            "Moves remaining: {remaining}, proven; there was no time to try the other moves",
            "剩余步数：{remaining}（已证明）；未来得及检验其他走法"
        ),
        (false, false) => say!(
            lang,
            "Moves remaining: {remaining} by this plan, not exact; no solution has fewer than {bound}",
            "剩余步数：按此方案为 {remaining}，非精确值；任何解都不少于 {bound} 步"
        ),
    });
    let (meaning, moves) =
        (text::notation_meaning(notation, lang), Notation::from(notation).write(&case.start, plan.moves()));
    lines.push(say!(lang, "Plan ({meaning}): {moves}", "完整方案（{meaning}）：{moves}"));
    if let Outcome::Stopped(stopped) = &hint.outcome {
        lines.push(text::stop(stopped, lang));
    }
    lines.join("\n")
}
