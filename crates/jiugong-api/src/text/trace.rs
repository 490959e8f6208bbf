//! A trace as text.

use std::io::{self, Write};

use jiugong::lab::{Algorithm, Fate, Trace, TraceStep};
use jiugong::{Metric, Notation};

use super::lists::{closed_list, open_list};
use super::solution as text;
use super::table::field;
use crate::case::Case;
use crate::jobs::{TraceRecord, move_name};
use crate::messages::{Lang, Setting, Voice, Worded};
use crate::record::brief;
use crate::say;

/// Each list is cut to `list_length` nodes.
pub fn trace(
    out: &mut impl Write,
    case: &Case,
    record: &TraceRecord,
    list_length: usize,
    voice: Voice,
) -> io::Result<()> {
    let lang = voice.lang;
    let TraceRecord { method, trace, .. } = record;
    writeln!(out, "{}", text::heading(case, Some(method), Metric::SingleTile, lang))?;
    if trace.steps.iter().any(|step| step.bound.is_some()) {
        let note = say!(
            lang,
            "This search forgets what it has expanded, so its closed list is only the path that it is on.",
            "这种搜索不保存扩展过的节点，它的 CLOSED 表就是当前路径。"
        );
        writeln!(out, "{note}")?;
    }
    let mut last_bound = None;
    for (number, step) in (1..).zip(&trace.steps) {
        if let Some(bound) = step.bound.map(brief)
            && step.bound != last_bound
        {
            last_bound = step.bound;
            writeln!(out, "\n{}", say!(lang, "Iteration with bound {bound}", "新一轮迭代，界限为 {bound}"))?;
        }
        let node = label(trace, step.node);
        writeln!(out, "\n{}", say!(lang, "Step {number}: expand {node}", "第 {number} 步：扩展 {node}"))?;
        writeln!(out, "{}", text::grid(trace.nodes[step.node].board.clone()))?;
        write_lists(out, record, step, list_length, lang)?;
    }
    let more = record.steps_left_out();
    if let Some([one, other]) = trace.meeting
        && more == 0
    {
        let met = say!(
            lang,
            "The two trees meet: #{one} and #{other} are one board.",
            "两棵树相遇：#{one} 和 #{other} 是同一个局面。"
        );
        writeln!(out, "\n{met}")?;
    }
    if more > 0 {
        let steps = Setting("steps").worded(voice);
        let note = say!(
            lang,
            "{more} more steps are not shown; {steps} shows more.",
            "其后还有 {more} 步未显示，可用 {steps} 显示更多。"
        );
        writeln!(out, "\n{note}")?;
    } else if let Some(&goal) = trace.solution.last() {
        let node = label(trace, goal);
        let path = trace.solution.iter().map(|index| format!("#{index}")).collect::<Vec<_>>().join(" ");
        let note = say!(lang, "The goal is {node}, by way of {path}", "到达目标 {node}，路径为 {path}");
        writeln!(out, "\n{note}")?;
    }
    writeln!(out, "\n{}", text::verdict(case, &trace.outcome, Notation::Blank, lang))
}

fn label(trace: &Trace, index: usize) -> String {
    let node = &trace.nodes[index];
    format!("#{index} (g={} h={} f={})", node.g, brief(node.h), brief(node.f))
}

fn write_lists(
    out: &mut impl Write,
    record: &TraceRecord,
    step: &TraceStep,
    most: usize,
    lang: Lang,
) -> io::Result<()> {
    let trace = &record.trace;
    let is_bound_on_f = record.method.algorithm == Algorithm::IdaStar;
    for &child in &step.children {
        let node = &trace.nodes[child];
        let fate = match node.fate {
            Fate::Improved if node.board.rules().has_costs() => {
                say!(lang, "opened, in place of a dearer way", "找到代价更小的路径，放入 OPEN 表")
            }
            Fate::Improved => say!(lang, "opened, in place of a longer way", "找到更短的路径，放入 OPEN 表"),
            Fate::Duplicate => say!(lang, "dropped, seen before", "已出现过，舍弃"),
            Fate::CutOff if is_bound_on_f => say!(lang, "dropped, past the bound", "超过界限，剪枝"),
            Fate::CutOff => say!(lang, "dropped, at the depth limit and not the goal", "已到深度上限且不是目标，剪枝"),
            _ => say!(lang, "opened", "放入 OPEN 表"),
        };
        let letter = field(node.parent.map(|(_, slide)| move_name(&node.board, slide)));
        writeln!(out, "  {letter}: {}  {}  {fate}", node.board, label(trace, child))?;
    }
    let after_space = |list: String| if list.is_empty() { list } else { format!(" {list}") };
    let open = after_space(open_list(trace, &step.open, most));
    let closed = after_space(closed_list(&step.closed, most));
    let open_count = step.open.len();
    let closed_count = step.closed.len();
    writeln!(out, "  {}", say!(lang, "Open ({open_count}):{open}", "OPEN 表（{open_count}）：{open}"))?;
    writeln!(out, "  {}", say!(lang, "Closed ({closed_count}):{closed}", "CLOSED 表（{closed_count}）：{closed}"))
}
