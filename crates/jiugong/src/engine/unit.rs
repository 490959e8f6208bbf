//! A unit of search work, as plain data.

use serde::{Deserialize, Serialize};

use crate::puzzle::Move;

/// The subtree below a sequence of moves from the root, written as its letters.
///
/// It does not depend on the tables or on the automaton's depth: under any of them, the alphabetically
/// first shortest solution is never pruned, so units left by one search can be finished by another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Unit(pub(crate) Vec<Move>);

impl From<Unit> for String {
    fn from(unit: Unit) -> Self {
        unit.0.iter().map(|step| step.letter()).collect()
    }
}

impl TryFrom<String> for Unit {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<Self, Self::Error> {
        letters.chars().map(Move::from_letter).collect::<Option<_>>().map(Self).ok_or("a letter is not a move")
    }
}
