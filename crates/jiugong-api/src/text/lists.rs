//! A trace as the table of open and closed lists that a report asks for.

use jiugong::lab::{Fate, TraceStep};

use super::table::{Table, field};
use crate::jobs::TraceRecord;
use crate::messages::Lang;
use crate::say;

/// A line for the start, for each step, and for the goal if the steps reach it. A list has `most` nodes at most.
pub(crate) fn lists(record: &TraceRecord, most: usize, lang: Lang) -> Table {
    let (trace, nodes) = (&record.trace, &record.trace.nodes);
    let has_bounds = trace.steps.iter().any(|step| step.bound.is_some());
    let child = |&place: &usize| {
        let (node, letter) = (&nodes[place], field(nodes[place].parent.map(|(_, step)| step.letter())));
        let fate = match node.fate {
            Fate::Duplicate => say!(lang, ", seen before", "，已出现过"),
            Fate::CutOff => say!(lang, ", cut off", "，剪枝"),
            Fate::Improved => say!(lang, ", a shorter way", "，更短的路径"),
            _ => String::new(),
        };
        format!("#{place} = {} ({letter}, f={}{fate})", node.board, node.f)
    };
    let open = |list: &[usize]| {
        let first = list.iter().take(most).map(|&place| format!("#{place}(f={})", nodes[place].f));
        first.chain((list.len() > most).then(|| "...".to_owned())).collect::<Vec<_>>().join(" ")
    };
    let closed = |list: &[usize]| {
        let last = list[list.len().saturating_sub(most)..].iter().map(|place| format!("#{place}"));
        (list.len() > most).then(|| "...".to_owned()).into_iter().chain(last).collect::<Vec<_>>().join(" ")
    };
    let line = |number: usize, bound: Option<u64>, place: usize, rest: [String; 3]| -> Vec<String> {
        let node = &nodes[place];
        let own =
            [format!("#{place}"), node.board.to_string(), node.g.to_string(), node.h.to_string(), node.f.to_string()];
        [number.to_string()].into_iter().chain(has_bounds.then(|| field(bound))).chain(own).chain(rest).collect()
    };
    let roots: Vec<usize> = (0..nodes.len().min(1 + usize::from(record.is_two_way()))).collect();
    let start = line(0, None, 0, [say!(lang, "the start", "初始状态"), open(&roots), String::new()]);
    let steps = (1..).zip(&trace.steps).map(|(number, step): (_, &TraceStep)| {
        let children = step.children.iter().map(child).collect::<Vec<_>>().join("; ");
        line(number, step.bound, step.node, [children, open(&step.open), closed(&step.closed)])
    });
    let end = trace.solution.last().filter(|_| record.steps_left_out() == 0).map(|&goal| {
        let (place, note) = match trace.meeting {
            Some([one, other]) => (one, say!(lang, "the trees meet: it is #{other}", "两棵树相遇：它就是 #{other}")),
            None => (goal, say!(lang, "the goal", "到达目标")),
        };
        line(trace.steps.len() + 1, None, place, [note, String::new(), String::new()])
    });
    let header = if has_bounds {
        say!(
            lang,
            "step,bound,node,board,g,h,f,children,open,closed (the path)",
            "步骤,界限,节点,局面,g,h,f,子节点,OPEN 表,CLOSED 表（当前路径）"
        )
    } else {
        say!(lang, "step,node,board,g,h,f,children,open,closed", "步骤,节点,局面,g,h,f,子节点,OPEN 表,CLOSED 表")
    };
    Table::new(&header, [start].into_iter().chain(steps).chain(end))
}
