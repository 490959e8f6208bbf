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
    if let Some(caption) = caption(rows, measure, lang) {
        writeln!(out, "{}\n", if format == TableFormat::Markdown { escaped(&caption) } else { caption })?;
    }
    comparison_table(rows, measure, lang).write(out, format)
}

pub fn comparison_table(rows: &[Row], measure: Measure, lang: Lang) -> Table {
    if has_distances(rows) { by_distance(rows, measure, lang) } else { row_by_row(rows, lang) }
}

fn caption(rows: &[Row], measure: Measure, lang: Lang) -> Option<String> {
    let Row { boards, distance, .. } = *rows.first()?;
    if distance.is_some() {
        let title = measure.title(lang);
        Some(say!(
            lang,
            "{title} and the effective branching factor b*, as means at each distance:",
            "各距离上的平均{title}与有效分支因子 b*："
        ))
    } else if boards > 1 {
        Some(say!(lang, "Means over {boards} boards:", "{boards} 个局面的平均值："))
    } else {
        None
    }
}

fn has_distances(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.distance.is_some())
}

/// A line for each distance, and two columns for each method.
fn by_distance(rows: &[Row], measure: Measure, lang: Lang) -> Table {
    let methods = Row::by_method(rows, lang);
    let mut header = vec![say!(lang, "distance", "距离"), say!(lang, "boards", "局面数")];
    for (label, _) in &methods {
        header.extend([label.clone(), "b*".to_owned()]);
    }
    let mut lines = vec![header];
    let boards_at: BTreeMap<_, _> = rows.iter().map(|row| (row.distance, row.boards)).collect();
    for (distance, boards) in boards_at {
        let mut line = vec![field(distance), boards.to_string()];
        for (_, method_rows) in &methods {
            line.extend(match method_rows.iter().find(|row| row.distance == distance) {
                // A mean over the boards that it did solve would flatter the method.
                Some(Row { limit: Some(limit), .. }) => [limit_met(*limit, lang), String::new()],
                Some(row) => [field(measure.of(row)), field(row.branching_factor.map(|factor| format!("{factor:.2}")))],
                None => [String::new(), String::new()],
            });
        }
        lines.push(line);
    }
    Table(lines)
}

fn row_by_row(rows: &[Row], lang: Lang) -> Table {
    let mut header = say!(
        lang,
        "algorithm,heuristic,length,proven,expanded,generated,stored,branching,seconds",
        "算法,启发函数,步数,已证明最短,扩展节点,生成节点,存储峰值,有效分支因子,用时（秒）"
    );
    let with_distance = has_distances(rows);
    if with_distance {
        header.insert_str(0, &say!(lang, "distance,boards,", "距离,局面数,"));
    }
    let with_cost = rows.iter().any(|row| row.cost.is_some());
    if with_cost {
        header = header.replace("length,", "length,cost,").replace("步数,已证明最短", "步数,代价,已证明最优");
    }
    Table::new(&header, rows.iter().map(|row| cells(row, with_distance, with_cost, lang)))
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

fn cells(row: &Row, with_distance: bool, with_cost: bool, lang: Lang) -> Vec<String> {
    let Row { solved, boards, .. } = *row;
    let proven = match row.limit {
        None if row.status == Status::Optimal => say!(lang, "yes", "是"),
        None => say!(lang, "no", "否"),
        Some(limit) if boards > 1 => {
            limit_met(limit, lang) + &say!(lang, " after {solved} of {boards}", "（解出 {solved}/{boards}）")
        }
        Some(limit) => limit_met(limit, lang),
    };
    let mut cells = Vec::new();
    if with_distance {
        cells.extend([field(row.distance), boards.to_string()]);
    }
    cells.extend([row.algorithm_name(lang), field(row.heuristic_name(lang)), field(row.length.as_ref())]);
    if with_cost {
        cells.push(field(row.cost.as_ref()));
    }
    cells.extend([
        proven,
        row.expanded.to_string(),
        row.generated.to_string(),
        row.stored.to_string(),
        field(row.branching_factor.map(|factor| format!("{factor:.3}"))),
        format!("{:.6}", row.seconds),
    ]);
    cells
}
