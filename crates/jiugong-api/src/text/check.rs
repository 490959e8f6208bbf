//! A check in words.

use jiugong::Notation;

use super::solution as text;
use crate::case::Case;
use crate::jobs::CheckRecord;
use crate::messages::Lang;
use crate::say;

pub fn check(case: &Case, report: &CheckRecord, lang: Lang) -> String {
    let length = report.length;
    let meaning = text::notation_meaning(&report.end, report.notation, lang);
    let mut lines = vec![
        text::heading(case, None, report.metric, lang),
        say!(lang, "Moves given ({meaning}): {length}", "所给走法（{meaning}）：共 {length} 步"),
    ];
    lines.push(match report.illegal_move.map(|number| (number, report.illegal)) {
        _ if report.solved => say!(lang, "Solved.", "已到达目标。"),
        None => {
            say!(lang, "Not solved: the moves are legal, but end here:", "未到达目标：每一步都合法，但最终局面是：")
        }
        Some((number, None)) => say!(
            lang,
            "Not solved: move {number} is illegal, since it meets a wall or the edge, or slides no tile into a blank:",
            "未到达目标：第 {number} 步不合法，它碰到了墙或边缘，或者没有把滑块移进空格：",
        ),
        Some((number, Some(Err(tile)))) => say!(
            lang,
            "Not solved: move {number} is illegal, since tile {tile} is not next to the blank here:",
            "未到达目标：第 {number} 步不合法，此时滑块 {tile} 不与空格相邻：",
        ),
        Some((number, Some(Ok(step)))) => {
            let letter = if report.notation == Notation::Tile { step.opposite() } else { step };
            say!(
                lang,
                "Not solved: move {number} ({letter}) is illegal, since the blank is at the edge here:",
                "未到达目标：第 {number} 步（{letter}）不合法，此时空格已在边上："
            )
        }
    });
    if !report.solved {
        lines.push(text::grid(report.end.clone()));
    }
    if report.opposite_solves {
        let (other, flag) =
            if report.notation == Notation::Tile { (Notation::Blank, "blank") } else { (Notation::Tile, "tile") };
        let other = text::notation_meaning(&report.end, other, lang);
        lines.push(say!(
            lang,
            "With the opposite meaning, the {other}, these letters do solve the board: use --notation {flag}.",
            "若把字母理解为{other}，这些走法就能到达目标：请用 --notation {flag}。",
        ));
    }
    lines.extend(match report.cost {
        Some(cost) if report.lower_bound.is_some() => against_the_cheapest(report, cost, lang),
        _ => against_the_shortest(report, lang),
    });
    lines.join("\n")
}

fn against_the_cheapest(report: &CheckRecord, cost: usize, lang: Lang) -> Vec<String> {
    let bound = report.lower_bound.unwrap_or(0);
    let mut lines = vec![say!(lang, "The legal moves cost {cost}.", "合法走法的代价共为 {cost}。")];
    lines.push(match report.shortest {
        Some(least) if report.solved && least == cost => {
            say!(lang, "This is a cheapest solution.", "这是代价最小的解。")
        }
        Some(least) => say!(lang, "The cheapest solution costs {least}.", "最小代价为 {least}。"),
        None => say!(
            lang,
            "The least cost was not found in time; it is at least {bound}.",
            "未能及时求出最小代价，只知不低于 {bound}。"
        ),
    });
    if let Some(best) = report.best_known.filter(|&best| report.shortest.is_none() && (best < cost || !report.solved)) {
        lines.push(say!(lang, "There is a solution that costs {best}.", "存在代价为 {best} 的解。"));
    }
    lines
}

fn against_the_shortest(report: &CheckRecord, lang: Lang) -> Vec<String> {
    let length = report.length;
    let mut lines = Vec::new();
    lines.push(match (report.shortest, report.lower_bound) {
        (Some(shortest), _) if report.solved && shortest == length => {
            say!(lang, "This is a shortest solution.", "这是最短解。")
        }
        (Some(shortest), _) if report.solved => {
            let excess = length - shortest;
            say!(
                lang,
                "The shortest solution has {shortest} moves, so this has {excess} too many.",
                "最短解为 {shortest} 步，此解多了 {excess} 步。"
            )
        }
        (Some(shortest), _) => say!(lang, "The shortest solution has length {shortest}.", "最短解为 {shortest} 步。"),
        (None, Some(bound)) => say!(
            lang,
            "The shortest length was not found in time; it is at least {bound}.",
            "未能及时求出最短步数，只知不少于 {bound} 步。"
        ),
        (None, None) => say!(
            lang,
            "No moves can solve this board; `jiugong solve` says why.",
            "此局面无解，原因可用 `jiugong solve` 查看。"
        ),
    });
    if let Some(best) = report.best_known.filter(|&best| report.shortest.is_none() && (best < length || !report.solved))
    {
        lines.push(say!(lang, "There is a solution of {best} moves.", "存在 {best} 步的解。"));
    }
    lines
}
