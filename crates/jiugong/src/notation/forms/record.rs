//! JSON objects with a board in them, such as the solver's own results, and lists of such objects.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::fields::{self, Field, Purpose};
use super::found::Found;
use crate::notation::label::Role;
use crate::notation::line::Line;
use crate::notation::marks::Dialect;
use crate::notation::text::plain;
use crate::puzzle::Size;
use crate::report::Fault;

/// Python's way of printing a dictionary is taken too.
const PYTHON_TO_JSON: [(&str, &str); 6] =
    [("'", "\""), ("None", "null"), ("True", "true"), ("False", "false"), ("(", "["), (")", "]")];

pub(crate) fn is_record(text: &str) -> bool {
    let inside = text.trim_start_matches([' ', '\t', '\n', '[']).strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '\'']) && inside.contains(':'))
}

/// A string loses its quotes, `null` is empty, and any other value stays as it is written.
fn field<'a>(name: &'a str, value: &RawValue) -> Field<'a> {
    let string = serde_json::from_str::<Option<String>>(value.get()).map(Option::unwrap_or_default);
    Field { name, purpose: Purpose::of(name), text: plain(string.as_deref().unwrap_or(value.get())).into_owned() }
}

pub(crate) fn read(line: &Line, size: Option<Size>, dialect: &Dialect) -> Option<Vec<Found>> {
    if !is_record(&line.text) {
        return None;
    }
    let text = line.text.trim().trim_end_matches(',');
    let mut list = if text.starts_with('[') { text.to_owned() } else { format!("[{text}]") };
    if list.trim_start_matches(['[', '{', ' ', '\t', '\n']).starts_with('\'') {
        for (python, json) in PYTHON_TO_JSON {
            list = list.replace(python, json);
        }
    }
    let objects: Vec<BTreeMap<String, &RawValue>> = match serde_json::from_str(&list) {
        Ok(objects) => objects,
        Err(error) => {
            let number = line.number + error.line().saturating_sub(1);
            return Some(vec![Found::new(number, Role::Unstated, Err(Fault::NotJson(error.column())))]);
        }
    };
    let mut boards = Vec::new();
    for object in &objects {
        let fields: Vec<Field> = object.iter().map(|(name, value)| field(name, value)).collect();
        boards.append(&mut fields::read(line, &fields, size, dialect));
    }
    Some(boards)
}
