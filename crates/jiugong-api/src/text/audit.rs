//! An audit in words.

use crate::jobs::{AuditRecord, move_name};
use crate::messages::{Lang, Worded};
use crate::record::brief;
use crate::say;

pub fn audit(record: &AuditRecord, lang: Lang) -> String {
    let AuditRecord { boards, missing, overestimates, inconsistencies, exact, mean_value, mean_distance, .. } = record;
    let AuditRecord { goal, audit, .. } = record;
    let name = record.choice.in_words(lang);
    let has_costs = goal.rules().has_costs();
    let price = if has_costs { say!(lang, "its cost", "该步的代价") } else { say!(lang, "1", " 1") };
    let prices = if has_costs { say!(lang, "they cost", "该步的代价") } else { price.clone() };
    let goal = goal.goals().iter().map(ToString::to_string).collect::<Vec<_>>().join(&say!(lang, " or ", " 或 "));
    let mut lines = vec![say!(
        lang,
        "{name}, on {boards} boards with the goal {goal}",
        "{name}：目标为 {goal}，共检验 {boards} 个局面"
    )];
    lines.extend(super::solution::rules(record.goal.rules(), lang));
    if record.sampled {
        let moves = audit.moves;
        lines.push(say!(
            lang,
            "This is a sample, with {moves} moves between its boards. A no below is certain, and a yes holds only for the sample.",
            "这是抽样检验，各局面之间共有 {moves} 种走法。下面的“否”是确定的，“是”只对样本成立。"
        ));
    }
    if *missing > 0 {
        lines.push(say!(
            lang,
            "{missing} boards have no value, so a yes below holds only for the rest.",
            "另有 {missing} 个局面没有给出估计值，下面的“是”只对已检验的局面成立。"
        ));
    }
    lines.push(match &audit.worst_overestimate {
        None => say!(lang, "Admissible: yes, it is never too high.", "可采纳：是，从不高估。"),
        Some(worst) => {
            let board = &worst.board.clone().like(&record.goal);
            let value = brief(worst.value);
            let distance = worst.distance;
            let need = if has_costs { say!(lang, "a cost of {distance}", "代价 {distance}") } else { say!(lang, "{distance} moves", " {distance} 步") };
            say!(
                lang,
                "Admissible: no, it is too high on {overestimates} boards.\n  Worst: {board} gets {value}, but needs {need}.",
                "可采纳：否，高估了 {overestimates} 个局面。\n  最严重的反例：{board} 的估计值为 {value}，实际只需{need}。",
            )
        }
    });
    lines.push(match &audit.worst_inconsistency {
        None if record.consistent => say!(lang, "Consistent: yes, no move lowers it by more than {price}.", "一致：是，任何一步都不会使估计值下降超过{price}。"),
        None => say!(lang, "Consistent: no. No move tested lowers it by more than {price}, but it must also be admissible.", "一致：否。所检验的走法都不会使估计值下降超过{price}，但一致的启发函数必定可采纳。"),
        Some(worst) => {
            let board = &worst.board.clone().like(&record.goal);
            let step = move_name(board, worst.slide);
            let before = brief(worst.before);
            let after = brief(worst.after);
            say!(
                lang,
                "Consistent: no, {inconsistencies} moves lower it by more than {prices}.\n  Worst: from {board}, move {step} takes it from {before} to {after}.",
                "一致：否，有 {inconsistencies} 种走法使估计值下降超过{price}。\n  最严重的反例：从 {board} 走 {step}，估计值由 {before} 降到 {after}。",
            )
        }
    });
    lines.push(say!(
        lang,
        "Mean value: {mean_value:.3}, against a mean distance of {mean_distance:.3}. It is exact on {exact} boards.",
        "平均估计值：{mean_value:.3}，平均真实距离：{mean_distance:.3}。有 {exact} 个局面估计得分毫不差。",
    ));
    lines.join("\n")
}
