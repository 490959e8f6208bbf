//! A census as a table and a summary.

use jiugong::Board;
use jiugong::lab::Census;

use super::table::Table;
use crate::messages::Lang;
use crate::say;

/// The longest bar, which with its two numbers still fits 80 columns.
const MAX_BAR_WIDTH: u64 = 50;
/// So that the summary fits a screen.
const MAX_FARTHEST_SHOWN: usize = 25;

pub fn census_table(census: &Census, with_bars: bool, lang: Lang) -> Table {
    let most = census.counts.iter().copied().max().unwrap_or(1);
    let mut header = vec![say!(lang, "distance", "距离"), say!(lang, "boards", "局面数")];
    if with_bars {
        header.push(String::new());
    }
    let mut rows = vec![header];
    for (distance, &count) in census.counts.iter().enumerate() {
        let mut row = vec![distance.to_string(), count.to_string()];
        if with_bars {
            let rounded_width = (count * MAX_BAR_WIDTH + most / 2) / most;
            row.push("#".repeat(rounded_width as usize));
        }
        rows.push(row);
    }
    Table(rows)
}

pub fn census_summary(census: &Census, goal: &Board, lang: Lang) -> String {
    let boards = census.boards();
    let mean = census.mean();
    let distance = census.counts.len() - 1;
    let count = census.counts[distance];
    let mut lines = vec![say!(
        lang,
        "{boards} boards can reach {goal}, in {mean:.3} moves on average.\nThe farthest, at {distance} moves ({count} in all):\n",
        "共有 {boards} 个局面可以到达 {goal}，平均需要 {mean:.3} 步。\n最远的局面需要 {distance} 步，共 {count} 个：\n",
    )];
    lines.extend(census.farthest.iter().take(MAX_FARTHEST_SHOWN).map(|board| format!("    {board}")));
    if count > MAX_FARTHEST_SHOWN as u64 {
        lines.push("    ...".to_owned());
    }
    lines.join("\n")
}
