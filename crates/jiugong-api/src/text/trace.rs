//! A trace as text.

use std::io::{self, Write};

use jiugong::lab::{Algorithm, Fate, Trace, TraceStep};
use jiugong::{Metric, Notation};

use super::solution as text;
use crate::case::Case;
use crate::jobs::TraceRecord;
use crate::messages::{Lang, Setting, Voice, Worded};
use crate::say;

/// Each list is cut to `list_length` nodes.
pub fn trace(
    out: &mut impl Write,
    case: &Case,
    record: &TraceRecord,
    list_length: usize,
    voice: Voice,
) -> io::Result<()> {
    let (lang, steps) = (voice.lang, Setting("steps").worded(voice));
    let TraceRecord { method, trace, .. } = record;
    writeln!(out, "{}", text::heading(&case.into(), Some(method), Metric::SingleTile, lang))?;
    if trace.steps.iter().any(|step| step.bound.is_some()) {
        let note = say!(
            lang,
            "This search forgets what it has expanded, so its closed list is only the path that it is on.",
            "这种搜索不保存扩展过的节点，它的 CLOSED 表就是当前路径。"
        );
        writeln!(out, "{note}")?;
    }
    let mut bound = None;
    for (number, step) in (1..).zip(&trace.steps) {
        if let Some(new) = step.bound.filter(|_| std::mem::replace(&mut bound, step.bound) != step.bound) {
            writeln!(out, "\n{}", say!(lang, "Iteration with bound {new}", "新一轮迭代，界限为 {new}"))?;
        }
        let node = label(trace, step.node);
        writeln!(out, "\n{}", say!(lang, "Step {number}: expand {node}", "第 {number} 步：扩展 {node}"))?;
        writeln!(out, "{}", text::grid(&trace.nodes[step.node].board))?;
        write_lists(out, record, step, list_length, lang)?;
    }
    if let Some([one, other]) = trace.meeting {
        let met = say!(
            lang,
            "The two trees meet: #{one} and #{other} are one board.",
            "两棵树相遇：#{one} 和 #{other} 是同一个局面。"
        );
        writeln!(out, "\n{met}")?;
    }
    match (record.steps_left_out(), trace.solution.last()) {
        (0, None) => {}
        (0, Some(&goal)) => {
            let (node, path) = (
                label(trace, goal),
                trace.solution.iter().map(|node| format!("#{node}")).collect::<Vec<_>>().join(" "),
            );
            writeln!(
                out,
                "\n{}",
                say!(lang, "The goal is {node}, by way of {path}", "到达目标 {node}，路径为 {path}")
            )?;
        }
        (more, _) => writeln!(
            out,
            "\n{}",
            say!(
                lang,
                "{more} more steps are not shown; {steps} shows more.",
                "其后还有 {more} 步未显示，可用 {steps} 显示更多。"
            )
        )?,
    }
    writeln!(out, "\n{}", text::verdict(&case.into(), &trace.outcome, Notation::Blank, lang))
}

fn label(trace: &Trace, place: usize) -> String {
    let node = &trace.nodes[place];
    format!("#{place} (g={} h={} f={})", node.g, node.h, node.f)
}

fn write_lists(
    out: &mut impl Write,
    record: &TraceRecord,
    step: &TraceStep,
    most: usize,
    lang: Lang,
) -> io::Result<()> {
    let (trace, is_bound_on_f) = (&record.trace, record.method.algorithm == Algorithm::IdaStar);
    for &child in &step.children {
        let node = &trace.nodes[child];
        let fate = match node.fate {
            Fate::Improved => say!(lang, "opened, in place of a longer way", "找到更短的路径，放入 OPEN 表"),
            Fate::Duplicate => say!(lang, "dropped, seen before", "已出现过，舍弃"),
            Fate::CutOff if is_bound_on_f => say!(lang, "dropped, past the bound", "超过界限，剪枝"),
            Fate::CutOff => say!(lang, "dropped, at the depth limit and not the goal", "已到深度上限且不是目标，剪枝"),
            _ => say!(lang, "opened", "放入 OPEN 表"),
        };
        let letter = node.parent.map_or(' ', |(_, step)| step.letter());
        writeln!(out, "  {letter}: {}  {}  {fate}", node.board, label(trace, child))?;
    }
    let (open, closed) = (step.open.len(), step.closed.len());
    let first: String = step
        .open
        .iter()
        .take(most)
        .flat_map(|&node| [" ".to_owned(), format!("#{node}(f={})", trace.nodes[node].f)])
        .collect();
    let last: String = step.closed[closed.saturating_sub(most)..]
        .iter()
        .flat_map(|node| [" #".to_owned(), node.to_string()])
        .collect();
    let [after, before] = [open, closed].map(|length| if length > most { " ..." } else { "" });
    let lists = say!(
        lang,
        "  Open ({open}):{first}{after}\n  Closed ({closed}):{before}{last}",
        "  OPEN 表（{open}）：{first}{after}\n  CLOSED 表（{closed}）：{before}{last}"
    );
    writeln!(out, "{lists}")
}
