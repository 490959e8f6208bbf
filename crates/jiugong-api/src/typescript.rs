//! The types of the page and the npm package are generated from the records and the requests.
//! `BLESS=1 cargo test typescript` rewrites them.

use std::fmt::Write;

use ts_rs::{Config, TS};

use crate::jobs::{
    self, AuditRecord, EstimateRecord, HintRecord, Node, ReadRecord, Row, ScrambleRecord, Step, TraceRecord,
};
use crate::request::FieldType;
use crate::routes::{ComparisonExport, TraceExport};
use crate::{CaseFields, GoalFields, LimitName, Progress, Record, Status};

const CELL: &str = r#"export type Cell = number | "=" | "?";"#;

#[test]
fn the_page_has_the_types_of_the_records() {
    let declarations = [
        Status::decl,
        LimitName::decl,
        crate::record::StageRecord::decl,
        Record::decl,
        jobs::CheckRecord::decl,
        HintRecord::decl,
        jobs::MistakeRow::decl,
        jobs::ReviewRecord::decl,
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
    let generated = format!("// Generated from the records by `BLESS=1 cargo test typescript`.\n\n{CELL}\n{types}");
    assert_written("../jiugong-cli/page/records.d.ts", &generated);
}

const REQUESTS_HEAD: &str = r#"// Generated from the requests by `BLESS=1 cargo test typescript`.

import type { Cell, ComparisonRow } from "./records.js";

/** Text in any form that the reader takes, a list of cells, or a list of rows. The blank is 0, a wall "=", and a free cell "?". */
export type Board = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];
/** The bytes of a PNG, JPEG or WebP file. */
export type ImageFile = Uint8Array | ArrayBuffer | Blob;
/** Text, or a list of letters, of tiles, or of a record's `slides`. */
export type Moves = string | readonly string[] | readonly number[] | readonly (readonly [number, number])[];
/** With "mtm", a slide of several tiles in one line counts as one move. */
export type Metric = "stm" | "mtm";
type Several<Item> = Item | readonly Item[];
"#;

fn interface(name: &str, required: &[&str], groups: Vec<Vec<FieldType>>) -> String {
    let lang = FieldType { name: "lang", doc: " The language of errors.", typescript: r#""en" | "zh""#.to_owned() };
    let mut text = format!("\nexport interface {name} {{\n");
    for FieldType { name, doc, typescript } in groups.into_iter().flatten().chain([lang]) {
        let field =
            if required.contains(&name) { format!(": {typescript}") } else { format!("?: {typescript} | null") };
        writeln!(text, "  /**{doc} */\n  {name}{field};").unwrap();
    }
    text + "}\n"
}

#[test]
fn the_package_has_the_types_of_the_requests() {
    let case = CaseFields::field_types;
    let goal = GoalFields::field_types;
    let interfaces = [
        interface("SolveRequest", &["start"], vec![case(), jobs::SolveRequest::field_types()]),
        interface("HintRequest", &["start"], vec![case(), jobs::HintRequest::field_types()]),
        interface("CheckRequest", &["start", "moves"], vec![case(), jobs::CheckRequest::field_types()]),
        interface("ReviewRequest", &["moves"], vec![case(), jobs::ReviewRequest::field_types()]),
        interface("ScrambleRequest", &[], vec![goal(), jobs::ScrambleRequest::field_types()]),
        interface(
            "TraceRequest",
            &["start"],
            vec![case(), jobs::TraceRequest::field_types(), TraceExport::field_types()],
        ),
        interface(
            "CompareRequest",
            &[],
            vec![case(), jobs::CompareRequest::field_types(), ComparisonExport::field_types()],
        ),
        interface("ReportRequest", &["rows"], vec![jobs::ReportRequest::field_types()]),
        interface("EstimateRequest", &["start"], vec![case(), jobs::HeuristicFields::field_types()]),
        interface("AuditRequest", &[], vec![goal(), jobs::AuditRequest::field_types()]),
        interface("ReadRequest", &["text"], vec![jobs::ReadRequest::field_types()]),
        interface("ImageRequest", &["image"], vec![jobs::ImageRequest::field_types()]),
    ];
    assert_written("../../web/package/requests.d.ts", &(REQUESTS_HEAD.to_owned() + &interfaces.concat()));
}

fn assert_written(path: &str, generated: &str) {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, generated).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), generated);
}
