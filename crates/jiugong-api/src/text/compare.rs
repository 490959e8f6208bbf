//! A comparison as a table.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::table::{Table, TableFormat, escaped, field};
use crate::jobs::{Measure, Row};
use crate::messages::Lang;
use crate::record::{LimitName, Status};
use crate::say;

/// With a caption, where the figures need one and the format has a place for it.
pub fn comparison(
    out: &mut impl Write,
    rows: &[Row],
    format: TableFormat,
    measure: Measure,
    lang: Lang,
) -> io::Result<()> {
    if format == TableFormat::Csv {
        return row_by_row(rows, lang).write(out, format);
    }
    let caption = rows.first().and_then(|&Row { boards, distance, .. }| match (distance, measure.title(lang)) {
        (Some(_), title) => Some(say!(
            lang,
            "{title} and the effective branching factor b*, as means at each distance:",
            "各距离上的平均{title}与有效分支因子 b*："
        )),
        _ => (boards > 1).then(|| say!(lang, "Means over {boards} boards:", "{boards} 个局面的平均值：")),
    });
    if let Some(caption) = caption {
        writeln!(out, "{}\n", if format == TableFormat::Markdown { escaped(&caption) } else { caption })?;
    }
    comparison_table(rows, measure, lang).write(out, format)
}

pub fn comparison_table(rows: &[Row], measure: Measure, lang: Lang) -> Table {
    if has_distances(rows) { by_distance(rows, measure, lang) } else { row_by_row(rows, lang) }
}

fn has_distances(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.distance.is_some())
}

/// A line for each distance, and two columns for each method.
fn by_distance(rows: &[Row], measure: Measure, lang: Lang) -> Table {
    let methods = Row::by_method(rows, lang);
    let distances: BTreeMap<_, _> = rows.iter().map(|row| (row.distance, row.boards)).collect();
    let lines = distances.into_iter().map(|(distance, boards)| {
        let pairs = methods.iter().flat_map(|(_, own)| match own.iter().find(|row| row.distance == distance) {
            // A mean over the boards that it did solve would flatter the method.
            Some(Row { limit: Some(limit), .. }) => [limit_met(*limit, lang), String::new()],
            Some(row) => [field(measure.of(row)), field(row.branching_factor.map(|factor| format!("{factor:.2}")))],
            None => Default::default(),
        });
        [field(distance), boards.to_string()].into_iter().chain(pairs).collect()
    });
    let mut table = Table::new(&say!(lang, "distance,boards", "距离,局面数"), lines);
    table.0[0].extend(methods.iter().flat_map(|(label, _)| [label.clone(), "b*".to_owned()]));
    table
}

fn row_by_row(rows: &[Row], lang: Lang) -> Table {
    let header = say!(
        lang,
        "algorithm,heuristic,length,proven,expanded,generated,stored,branching,seconds",
        "算法,启发函数,步数,已证明最短,扩展节点,生成节点,存储峰值,有效分支因子,用时（秒）"
    );
    let first = field(has_distances(rows).then(|| say!(lang, "distance,boards,", "距离,局面数,")));
    Table::new(&(first + &header), rows.iter().map(|row| cells(row, has_distances(rows), lang)))
}

fn limit_met(limit: LimitName, lang: Lang) -> String {
    match limit {
        LimitName::Time => say!(lang, "time limit", "超时"),
        LimitName::Nodes => say!(lang, "node limit", "节点超限"),
        LimitName::Memory => say!(lang, "memory limit", "内存超限"),
        LimitName::Depth => say!(lang, "depth limit", "深度超限"),
        LimitName::Interrupted => say!(lang, "interrupted", "被中断"),
    }
}

fn cells(row: &Row, has_distance: bool, lang: Lang) -> Vec<String> {
    let Row { solved, boards, .. } = *row;
    let partly = field((boards > 1).then(|| say!(lang, " after {solved} of {boards}", "（解出 {solved}/{boards}）")));
    let proven = match row.limit {
        None if row.status == Status::Optimal => say!(lang, "yes", "是"),
        None => say!(lang, "no", "否"),
        Some(limit) => limit_met(limit, lang) + &partly,
    };
    let first = has_distance.then(|| [field(row.distance), boards.to_string()]);
    let rest = [
        row.algorithm_name(lang),
        field(row.heuristic_name(lang)),
        field(row.length.as_ref()),
        proven,
        row.expanded.to_string(),
        row.generated.to_string(),
        row.stored.to_string(),
        field(row.branching_factor.map(|factor| format!("{factor:.3}"))),
        format!("{:.6}", row.seconds),
    ];
    first.into_iter().flatten().chain(rest).collect()
}
