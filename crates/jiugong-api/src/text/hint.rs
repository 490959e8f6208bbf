//! A hint in words.

use jiugong::{Hint, Metric, Notation, Outcome, Slide};

use super::solution as text;
use crate::case::Case;
use crate::messages::Lang;
use crate::say;

pub fn hint(case: &Case, hint: &Hint, metric: Metric, notation: Notation, lang: Lang) -> String {
    let Some(plan) = hint.plan() else { return text::verdict(case, &hint.outcome, notation, lang) };
    let start = case.start();
    let slides = plan.slides(start);
    let Some(first) = metric.moves(&slides).next() else {
        return say!(lang, "The board is solved.", "此局面已是目标状态。");
    };
    let slide = |slides: &[Slide]| text::slide(start, slides, notation, lang);
    let next = slide(first);
    let remaining = plan.length();
    let bound = plan.lower_bound();
    let mut lines = vec![say!(lang, "Next: slide {next}", "下一步：{next}")];
    let others = hint.best.iter().filter(|&slides| slides != first).map(|slides| slide(slides));
    lines.extend(others.map(|other| say!(lang, "Equally good: {other}", "同样好的走法：{other}")));
    lines.push(match (hint.exact, plan.is_optimal()) {
        _ if case.has_costs() => text::length(remaining, plan.cost(), bound, lang),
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
    let meaning = text::notation_meaning(start, notation, lang);
    let moves = text::moves(case, plan, notation);
    lines.push(say!(lang, "Plan ({meaning}): {moves}", "完整方案（{meaning}）：{moves}"));
    if let Outcome::Stopped(stopped) = &hint.outcome {
        lines.push(text::stop(case, stopped, lang));
    }
    lines.join("\n")
}
