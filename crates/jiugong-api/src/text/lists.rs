//! A trace as the table of open and closed lists that a report asks for.

use jiugong::lab::{Fate, Trace};

use super::table::{Table, field};
use crate::jobs::{TraceRecord, move_name};
use crate::messages::Lang;
use crate::record::brief;
use crate::say;

/// One line of the table.
#[derive(Default)]
struct Line {
    step: Option<u64>,
    bound: Option<f64>,
    node: Option<usize>,
    /// A line that is no expansion has a note here.
    children: String,
    open: String,
    closed: String,
}

/// A line for the start, for each recorded step, for the steps left out, and for the goal if the search reaches it. A
/// list has `most` nodes at most.
pub(crate) fn lists(record: &TraceRecord, most: usize, lang: Lang) -> Table {
    let trace = &record.trace;
    let roots: Vec<usize> = (0..record.roots()).collect();
    let start = Line {
        step: Some(0),
        node: roots.first().copied(),
        children: say!(lang, "the start", "初始状态"),
        open: open_list(trace, &roots, most),
        ..Line::default()
    };
    let mut lines = vec![start];
    for (number, step) in (1..).zip(&trace.steps) {
        let children: Vec<String> = step.children.iter().map(|&index| child(trace, index, lang)).collect();
        lines.push(Line {
            step: Some(number),
            bound: step.bound,
            node: Some(step.node),
            children: children.join("; "),
            open: open_list(trace, &step.open, most),
            closed: closed_list(&step.closed, most),
        });
    }
    let more = record.steps_left_out();
    if more > 0 {
        let note = say!(lang, "{more} more steps are not shown", "其后还有 {more} 步未显示");
        lines.push(Line { children: note, ..Line::default() });
    }
    if let Some(&goal) = trace.solution.last() {
        let (node, note) = match trace.meeting {
            Some([one, other]) => (one, say!(lang, "the trees meet: it is #{other}", "两棵树相遇：它就是 #{other}")),
            None => (goal, say!(lang, "the goal", "到达目标")),
        };
        let step = trace.steps.len() as u64 + more + 1;
        lines.push(Line { step: Some(step), node: Some(node), children: note, ..Line::default() });
    }
    let has_bounds = trace.steps.iter().any(|step| step.bound.is_some());
    Table::new(&header(has_bounds, lang), lines.into_iter().map(|line| cells(trace, line, has_bounds)))
}

fn header(has_bounds: bool, lang: Lang) -> String {
    if has_bounds {
        say!(
            lang,
            "step,bound,node,board,g,h,f,children,open,closed (the path)",
            "步骤,界限,节点,局面,g,h,f,子节点,OPEN 表,CLOSED 表（当前路径）"
        )
    } else {
        say!(lang, "step,node,board,g,h,f,children,open,closed", "步骤,节点,局面,g,h,f,子节点,OPEN 表,CLOSED 表")
    }
}

fn cells(trace: &Trace, line: Line, has_bounds: bool) -> Vec<String> {
    let mut cells = vec![field(line.step)];
    if has_bounds {
        cells.push(field(line.bound.map(brief)));
    }
    cells.extend(match line.node {
        Some(index) => {
            let node = &trace.nodes[index];
            [
                format!("#{index}"),
                node.board.to_string(),
                node.g.to_string(),
                brief(node.h).to_string(),
                brief(node.f).to_string(),
            ]
        }
        None => Default::default(),
    });
    cells.extend([line.children, line.open, line.closed]);
    cells
}

fn child(trace: &Trace, index: usize, lang: Lang) -> String {
    let node = &trace.nodes[index];
    let letter = field(node.parent.map(|(_, step)| move_name(&node.board, step)));
    let fate = match node.fate {
        Fate::Duplicate => say!(lang, ", seen before", "，已出现过"),
        Fate::CutOff => say!(lang, ", cut off", "，剪枝"),
        Fate::Improved => say!(lang, ", a shorter way", "，更短的路径"),
        _ => String::new(),
    };
    format!("#{index} = {} ({letter}, f={}{fate})", node.board, brief(node.f))
}

/// The first `most` nodes, which are the next to be expanded.
pub(super) fn open_list(trace: &Trace, open: &[usize], most: usize) -> String {
    let mut words: Vec<String> =
        open.iter().take(most).map(|&index| format!("#{index}(f={})", brief(trace.nodes[index].f))).collect();
    if open.len() > most {
        words.push("...".to_owned());
    }
    words.join(" ")
}

/// The last `most` nodes, which are the newest.
pub(super) fn closed_list(closed: &[usize], most: usize) -> String {
    let left_out = closed.len().saturating_sub(most);
    let mut words = Vec::new();
    if left_out > 0 {
        words.push("...".to_owned());
    }
    words.extend(closed[left_out..].iter().map(|index| format!("#{index}")));
    words.join(" ")
}
