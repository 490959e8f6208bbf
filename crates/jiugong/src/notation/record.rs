//! JSON objects with a board in them, such as the solver's own results.

use serde_json::{Map, Value};

use super::title::Role;
use crate::puzzle::Size;

/// A board's text, its role, and the size that its object gives.
pub(super) type Field = (String, Role, Option<Size>);

pub(super) fn is_record(text: &str) -> bool {
    let inside = text.trim_start_matches([' ', '\t', '\n', '[']).strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '\'']) && inside.contains(':'))
}

/// Python's way of printing a dictionary is taken too.
pub(super) fn fields(text: &str) -> Result<Vec<Field>, String> {
    let text = text.trim_end().trim_end_matches(',');
    let value = serde_json::from_str(text)
        .or_else(|error| serde_json::from_str(&text.replace('\'', "\"").replace("None", "null")).map_err(|_| error))
        .map_err(|error| format!("this is not valid JSON: {error}"))?;
    let mut fields = Vec::new();
    for value in if let Value::Array(values) = value { values } else { vec![value] } {
        fields.extend(of_object(value.as_object().ok_or("a list mixes objects with other things")?)?);
    }
    Ok(fields)
}

fn of_object(object: &Map<String, Value>) -> Result<Vec<Field>, String> {
    let size = match object.get("size") {
        None => None,
        Some(Value::String(size)) => Some(size.parse::<Size>().map_err(|error| error.to_string())?),
        Some(side) => Some(format!("{side}x{side}").parse::<Size>().map_err(|error| error.to_string())?),
    };
    let holds_board = |value: &&Value| value.is_array() || value.is_string();
    let with_role =
        |role| object.iter().filter(|(key, _)| Role::of_title(key) == role).map(|entry| entry.1).find(holds_board);
    let unnamed =
        || ["board", "puzzle", "state", "tiles"].into_iter().filter_map(|key| object.get(key)).find(holds_board);
    let start = with_role(Role::Start).or_else(unnamed).ok_or("this object has no \"start\" or \"board\"")?;
    let field = |value: &Value, role| (value.as_str().map_or_else(|| value.to_string(), str::to_owned), role, size);
    Ok([field(start, Role::Start)]
        .into_iter()
        .chain(with_role(Role::Goal).map(|goal| field(goal, Role::Goal)))
        .collect())
}
