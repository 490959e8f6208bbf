//! JSON objects with a board in them, such as the solver's own results, and lists of such objects.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::fields::{self, Field, Purpose};
use super::{Fault, Found, Line, Role, Size};
use crate::notation::token::plain;

/// Python's way of printing a dictionary is taken too.
const PYTHON: [[&str; 2]; 6] =
    [["'", "\""], ["None", "null"], ["True", "true"], ["False", "false"], ["(", "["], [")", "]"]];

pub(crate) fn is_record(text: &str) -> bool {
    let inside = text.trim_start_matches([' ', '\t', '\n', '[']).strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '\'']) && inside.contains(':'))
}

fn field<'a>((name, value): (&'a String, &&RawValue)) -> Field<'a> {
    let string = serde_json::from_str::<Option<String>>(value.get()).map(Option::unwrap_or_default);
    (name, Purpose::of(name), plain(string.as_deref().unwrap_or(value.get())).into_owned())
}

pub(crate) fn read(line: &Line, size: Option<Size>) -> Option<Vec<Found>> {
    let text = is_record(&line.text).then(|| line.text.trim().trim_end_matches(','))?;
    let mut list = if text.starts_with('[') { text.to_owned() } else { format!("[{text}]") };
    if list.trim_start_matches(['[', '{', ' ', '\t', '\n']).starts_with('\'') {
        list = PYTHON.iter().fold(list, |text, [python, json]| text.replace(python, json));
    }
    let read = |object: &BTreeMap<_, _>| fields::read(line, &object.iter().map(field).collect::<Vec<_>>(), size);
    let found = serde_json::from_str(&list).map(|objects: Vec<_>| objects.iter().flat_map(read).collect());
    Some(found.unwrap_or_else(|at| {
        vec![Found::new(line.number + at.line().max(1) - 1, Role::Unstated, Err(Fault::NotJson(at.column())))]
    }))
}
