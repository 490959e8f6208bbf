//! The types that a request's fields have, and how each is read from a value.

#![expect(clippy::needless_pass_by_value, reason = "every reader has one signature")]

use std::time::Duration;

use jiugong::lab::{Algorithm, Ties};
use jiugong::{Costs, Encoding, Fault, Link, Metric, Notation, ProblemError, RulesError, Size, Stages, Tables};

use super::value::Value;
use crate::error::Error;
use crate::heuristic::HeuristicChoice;
use crate::messages::{Cause, Lang, Notice};
use crate::method::{Order, algorithm_named};
use crate::values::Values;

pub trait Field: Sized {
    /// The error says what to give instead. The caller adds the field's name.
    fn read(value: Value) -> Result<Self, Error>;

    #[cfg(test)]
    fn typescript() -> String;
}

/// Implements [`Field`] for a type, with its name in TypeScript and the function that reads it.
macro_rules! field {
    ($type:ty, $typescript:expr, $read:expr) => {
        impl Field for $type {
            fn read(value: Value) -> Result<Self, Error> {
                $read(value)
            }

            #[cfg(test)]
            fn typescript() -> String {
                $typescript.into()
            }
        }
    };
}

/// Implements [`Field`] for a type whose values are all in `ALL`, and are called what they print as.
macro_rules! named_field {
    ($type:ty) => {
        impl $crate::request::Field for $type {
            fn read(value: $crate::request::Value) -> Result<Self, $crate::Error> {
                let names: Vec<String> = Self::ALL.iter().map(Self::to_string).collect();
                Ok(Self::ALL[value.place_among(&names)?])
            }

            #[cfg(test)]
            fn typescript() -> String {
                Self::ALL.iter().map(|each| format!("\"{each}\"")).collect::<Vec<_>>().join(" | ")
            }
        }
    };
}
pub(crate) use named_field;

fn wrong_type(expected: Cause) -> Error {
    Cause::WrongType { expected: Box::new(expected) }.into()
}

/// For a job's own check of a number.
pub(crate) fn within(name: &'static str, number: f64, least: f64, most: f64) -> Result<(), Error> {
    if (least..=most).contains(&number) {
        return Ok(());
    }
    Err(Error::from(Cause::NotWithin { least, most }).in_setting(name))
}

impl Value {
    /// Which of the `names` this is.
    pub(crate) fn place_among(&self, names: &[impl AsRef<str>]) -> Result<usize, Error> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let expected = || Cause::NotOneOf { names: names.join(", ") };
        let Self::Text(given) = self else { return Err(wrong_type(expected())) };
        names.iter().position(|name| name == given).ok_or_else(|| expected().into())
    }
}

impl<T: Field> Field for Option<T> {
    fn read(value: Value) -> Result<Self, Error> {
        T::read(value).map(Some)
    }

    #[cfg(test)]
    fn typescript() -> String {
        T::typescript()
    }
}

/// A list, or one value alone. A null in it counts as left out.
impl<T: Field> Field for Vec<T> {
    fn read(value: Value) -> Result<Self, Error> {
        match value {
            Value::List(items) => items.into_iter().filter(|item| !matches!(item, Value::Null)).map(T::read).collect(),
            item => Ok(vec![T::read(item)?]),
        }
    }

    #[cfg(test)]
    fn typescript() -> String {
        format!("Several<{}>", T::typescript())
    }
}

/// Moves as text, or as a list of letters, of tiles or of pairs of cells.
#[derive(Clone)]
pub struct MovesInput(pub String);

/// A heuristic that has a value listed for each board.
#[derive(Clone)]
pub struct OwnValues(pub HeuristicChoice);

field!(bool, "boolean", flag);
field!(u32, "number", whole);
field!(u64, "number", whole);
field!(usize, "number", whole);
field!(f64, "number", number);
field!(String, "string", text);
field!(Duration, "number", seconds);
field!(Size, "string", size);
field!(Tables, "string", tables);
field!(Encoding, "string", encoding);
field!(Algorithm, "string", algorithm);
field!(HeuristicChoice, "string", heuristic);
field!(OwnValues, "string", own_values);
field!(MovesInput, "Moves", moves);
field!(Metric, "Metric", metric);
field!(Notation, r#""blank" | "tile" | "numbers""#, notation);
field!(Lang, r#""en" | "zh""#, lang);
field!(Link, "string", rule);
field!(Costs, "string", rule);
field!(Order, "string", order);
named_field!(Stages);
named_field!(Ties);

fn flag(value: Value) -> Result<bool, Error> {
    match value {
        Value::Bool(true) | Value::Whole(1) => Ok(true),
        Value::Bool(false) | Value::Whole(0) => Ok(false),
        _ => Err(wrong_type(Cause::NotBoolean)),
    }
}

fn whole<T: TryFrom<u64>>(value: Value) -> Result<T, Error> {
    if value.number().is_none() {
        return Err(wrong_type(Cause::NotWhole));
    }
    value.whole().and_then(|whole| whole.try_into().ok()).ok_or_else(|| Cause::NotWhole.into())
}

fn number(value: Value) -> Result<f64, Error> {
    value.number().ok_or_else(|| wrong_type(Cause::NotANumber))
}

fn text(value: Value) -> Result<String, Error> {
    match value {
        Value::Text(text) => Ok(text),
        _ => Err(wrong_type(Cause::NotAString)),
    }
}

/// A time too long for the clock is the longest that it has.
fn seconds(value: Value) -> Result<Duration, Error> {
    let seconds = value.number().ok_or_else(|| wrong_type(Cause::NotSeconds))?;
    if !seconds.is_finite() || seconds < 0.0 {
        return Err(Cause::NotSeconds.into());
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(value: Value) -> Result<Size, Error> {
    Ok(text(value)?.parse().map_err(Fault::Size)?)
}

fn rule<T: std::str::FromStr<Err = RulesError>>(value: Value) -> Result<T, Error> {
    Ok(text(value)?.parse().map_err(|error| Fault::Problem(ProblemError::Rules(error)))?)
}

fn order(value: Value) -> Result<Order, Error> {
    Ok(text(value)?.parse::<Order>()?)
}

fn tables(value: Value) -> Result<Tables, Error> {
    text(value)?.parse().map_err(|error| Error::from(Cause::BadTables { error }).advise(Notice::NamedTables))
}

fn encoding(value: Value) -> Result<Encoding, Error> {
    Encoding::from_label(&text(value)?).ok_or_else(|| Cause::NotAnEncoding.into())
}

fn algorithm(value: Value) -> Result<Algorithm, Error> {
    if let Some(algorithm) = algorithm_named(&value.word()) {
        return Ok(algorithm);
    }
    let names: Vec<String> = Algorithm::ALL.iter().map(Algorithm::to_string).collect();
    Ok(Algorithm::ALL[value.place_among(&names)?])
}

fn heuristic(value: Value) -> Result<HeuristicChoice, Error> {
    match value {
        Value::Heuristic(function) => Ok(function),
        name => Ok(text(name)?.parse::<HeuristicChoice>()?),
    }
}

fn own_values(value: Value) -> Result<OwnValues, Error> {
    match value {
        Value::Heuristic(from_file) => Ok(OwnValues(from_file)),
        listed => Ok(OwnValues(Values { text: text(listed)?, origin: None }.into())),
    }
}

/// A list is written in the notation that its items show, so that moves have one reader.
fn moves(value: Value) -> Result<MovesInput, Error> {
    let text = match value {
        Value::List(ref items) if matches!(items.first(), Some(Value::List(_))) => value.to_string(),
        Value::List(items) => items.iter().map(Value::word).collect::<Vec<_>>().join(" "),
        other => text(other)?,
    };
    Ok(MovesInput(text))
}

fn metric(value: Value) -> Result<Metric, Error> {
    Ok([Metric::SingleTile, Metric::MultiTile][value.place_among(&["stm", "mtm"])?])
}

fn notation(value: Value) -> Result<Notation, Error> {
    Ok([Notation::Blank, Notation::Tile, Notation::Numbers][value.place_among(&["blank", "tile", "numbers"])?])
}

fn lang(value: Value) -> Result<Lang, Error> {
    let names = Lang::NAMES.map(|(names, _)| names).concat();
    Ok(Lang::from_name(names[value.place_among(&names)?]).unwrap_or_default())
}
