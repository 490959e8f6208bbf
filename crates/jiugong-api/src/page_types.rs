//! The page's types are generated from the records. `BLESS=1 cargo test page_types` rewrites them.

use ts_rs::{Config, TS};

use crate::jobs::{AuditRecord, EstimateRecord, HintRecord, Node, ReadRecord, Row, ScrambleRecord, Step, TraceRecord};
use crate::{LimitName, Progress, Record, Status};

const CELL: &str = r#"export type Cell = number | "=" | "?";"#;

#[test]
fn the_page_has_the_types_of_the_records() {
    let declarations = [
        Status::decl,
        LimitName::decl,
        crate::record::StageRecord::decl,
        Record::decl,
        crate::jobs::CheckRecord::decl,
        HintRecord::decl,
        ReadRecord::decl,
        ScrambleRecord::decl,
        Node::decl,
        Step::decl,
        TraceRecord::decl,
        Row::decl,
        EstimateRecord::decl,
        AuditRecord::decl,
        Progress::decl,
    ];
    let config = Config::new().with_large_int("number");
    let types = declarations.map(|declare| format!("\nexport {}\n", declare(&config))).concat();
    let generated = format!("// Generated from the records by `BLESS=1 cargo test page_types`.\n\n{CELL}\n{types}");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../jiugong-cli/page/records.d.ts");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), generated);
}
