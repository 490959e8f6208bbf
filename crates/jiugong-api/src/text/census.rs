//! A census as a table and a summary.

use jiugong::Board;
use jiugong::lab::Census;

use super::table::Table;
use crate::messages::Lang;
use crate::say;

const BAR_WIDTH: u64 = 50;
const FARTHEST_SHOWN: usize = 25;

pub fn census_table(census: &Census, with_bars: bool, lang: Lang) -> Table {
    let most = census.counts.iter().copied().max().unwrap_or(1);
    let row = |cells: [String; 3]| cells[..if with_bars { 3 } else { 2 }].to_vec();
    let header = row([say!(lang, "distance", "距离"), say!(lang, "boards", "局面数"), String::new()]);
    let bar = |count: u64| "#".repeat(((count * BAR_WIDTH + most / 2) / most) as usize);
    let rows = census
        .counts
        .iter()
        .enumerate()
        .map(|(distance, &count)| row([distance.to_string(), count.to_string(), bar(count)]));
    Table([header].into_iter().chain(rows).collect())
}

pub fn census_summary(census: &Census, goal: &Board, lang: Lang) -> String {
    let (boards, mean, distance) = (census.boards(), census.mean(), census.counts.len() - 1);
    let count = census.counts[distance];
    let mut lines = vec![say!(
        lang,
        "{boards} boards can reach {goal}, in {mean:.3} moves on average.\nThe farthest, at {distance} moves ({count} in all):\n",
        "共有 {boards} 个局面可以到达 {goal}，平均需要 {mean:.3} 步。\n最远的局面需要 {distance} 步，共 {count} 个：\n",
    )];
    lines.extend(census.farthest.iter().take(FARTHEST_SHOWN).map(|board| format!("    {board}")));
    lines.extend((count > FARTHEST_SHOWN as u64).then(|| "    ...".to_owned()));
    lines.join("\n")
}
