//! What a field may hold, before it is known what the field wants.

use std::borrow::Cow;
use std::fmt;

use jiugong::Grid;

use crate::heuristic::HeuristicChoice;

/// JSON's values, and those of Python's that JSON lacks.
#[derive(Clone)]
pub enum Value {
    Null,
    Bool(bool),
    /// A seed may be too large for a float.
    Whole(u64),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Object(serde_json::Map<String, serde_json::Value>),
    Board(Grid),
    Heuristic(HeuristicChoice),
    /// Something that no field takes, as it prints.
    Other(String),
}

impl Value {
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Text without its quotes, and anything else as it prints.
    pub(crate) fn word(&self) -> Cow<'_, str> {
        if let Self::Text(text) = self { text.into() } else { self.to_string().into() }
    }

    /// `4.0` is whole too, as in an array of floats.
    pub(crate) fn whole(&self) -> Option<u64> {
        match *self {
            Self::Whole(number) => Some(number),
            Self::Number(number) if number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&number) => {
                Some(number as u64)
            }
            _ => None,
        }
    }
}

impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(flag),
            Json::Number(number) => match number.as_u64() {
                Some(whole) => Self::Whole(whole),
                None => Self::Number(number.as_f64().unwrap_or(f64::NAN)),
            },
            Json::String(text) => Self::Text(text),
            Json::Array(items) => Self::List(items.into_iter().map(Self::from).collect()),
            Json::Object(fields) => Self::Object(fields),
        }
    }
}

/// Much as JSON writes it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => serde_json::Value::from(text.as_str()).fmt(f),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(","))
            }
            Self::Object(fields) => serde_json::Value::from(fields.clone()).fmt(f),
            Self::Board(grid) => grid.fmt(f),
            Self::Heuristic(heuristic) => write!(f, "{heuristic:?}"),
            Self::Other(shown) => f.write_str(shown),
        }
    }
}
