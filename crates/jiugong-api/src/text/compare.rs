//! A comparison as a table.

use super::table::{Table, field};
use crate::catalogue::Lang;
use crate::jobs::Row;
use crate::record::{LimitName, Status};
use crate::say;

pub fn comparison(rows: &[Row], lang: Lang) -> Table {
    let header = say!(
        lang,
        "algorithm,heuristic,length,proven,expanded,generated,stored,branching,seconds",
        "算法,启发函数,步数,已证明最短,扩展节点,生成节点,存储峰值,有效分支因子,用时（秒）"
    );
    let header = header.split(',').map(str::to_owned).collect();
    Table([header].into_iter().chain(rows.iter().map(|row| cells(row, lang))).collect())
}

fn cells(row: &Row, lang: Lang) -> Vec<String> {
    let Row { solved, boards, ref method, .. } = *row;
    let partly = field((boards > 1).then(|| say!(lang, " after {solved} of {boards}", "（解出 {solved}/{boards}）")));
    let proven = match row.limit {
        None if row.status == Status::Optimal => say!(lang, "yes", "是"),
        None => say!(lang, "no", "否"),
        Some(LimitName::Time) => say!(lang, "time limit{partly}", "超时{partly}"),
        Some(LimitName::Nodes) => say!(lang, "node limit{partly}", "节点超限{partly}"),
        Some(LimitName::Memory) => say!(lang, "memory limit{partly}", "内存超限{partly}"),
        Some(LimitName::Interrupted) => say!(lang, "interrupted{partly}", "被中断{partly}"),
    };
    vec![
        method.algorithm_name(lang),
        field(method.heuristic_name(lang)),
        field(row.length.as_ref()),
        proven,
        row.expanded.to_string(),
        row.generated.to_string(),
        row.stored.to_string(),
        field(row.branching_factor.map(|factor| format!("{factor:.3}"))),
        format!("{:.6}", row.seconds),
    ]
}
