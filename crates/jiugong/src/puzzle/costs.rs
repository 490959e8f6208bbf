//! What moves cost, where they do not all count one.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{Move, RulesError};

/// In the order of [`Move::ALL`].
const DIRECTIONS: [&str; 4] = ["down", "left", "right", "up"];

/// Factors for tiles and for ways. A move costs its tile's factor times its way's, and each is 1 unless it is given.
///
/// It parses from a list such as `tile,7=30,U=3`:
///
/// | item | factor |
/// |---|---|
/// | `tile` | each tile's own number |
/// | `7=30`, `A=30` or `tile:R=30` | one tile's |
/// | `U=3` or `up=3` | that of a direction of the blank |
/// | `wrap=2`, `diagonal=3` | that of such a way, whatever its direction |
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Costs {
    is_by_number: bool,
    pub(super) factors: BTreeMap<Priced, u32>,
}

/// What a factor is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Priced {
    Tile(u32),
    Name(char),
    /// By its place in `Move::ALL`.
    Direction(usize),
    /// A direction that is written as its letter, which a tile may have too.
    Letter(char),
    Wrap,
    Diagonal,
}

impl Priced {
    fn of(word: &str) -> Option<Self> {
        let lower = word.to_lowercase();
        if let Some(direction) = DIRECTIONS.iter().position(|&name| name == lower) {
            return Some(Self::Direction(direction));
        }
        let tile = word.strip_prefix("tile:");
        if let Ok(number) = tile.unwrap_or(word).parse() {
            return Some(Self::Tile(number));
        }
        match (&*lower, tile.unwrap_or(word).parse::<char>()) {
            ("wrap", _) => Some(Self::Wrap),
            ("diagonal", _) => Some(Self::Diagonal),
            ("d" | "l" | "r" | "u", Ok(letter)) => Some(Self::Letter(letter)),
            (_, Ok(name)) if name.is_alphabetic() => Some(Self::Name(name)),
            _ => None,
        }
    }

    /// With a letter taken as its direction.
    fn meaning(self) -> Self {
        match self {
            Self::Letter(letter) => match Move::from_letter(letter.to_ascii_uppercase()) {
                Some(step) => Self::Direction(step as usize),
                None => self,
            },
            _ => self,
        }
    }
}

impl Costs {
    pub(super) fn of_tile(&self, number: u32, name: Option<char>) -> u32 {
        let by_name = name.and_then(|name| self.factors.get(&Priced::Name(name)));
        match by_name.or(self.factors.get(&Priced::Tile(number))) {
            Some(&factor) => factor,
            None if self.is_by_number => number,
            None => 1,
        }
    }

    pub(super) fn of_way(&self, way: Priced) -> u32 {
        self.factors.iter().find(|(priced, _)| priced.meaning() == way).map_or(1, |(_, &factor)| factor)
    }

    /// Each direction gets the factor of its opposite.
    pub(super) fn reversed(&self) -> Self {
        let reversed = |(priced, &factor): (&Priced, &u32)| match priced.meaning() {
            Priced::Direction(step) => (Priced::Direction(Move::ALL[step].opposite() as usize), factor),
            other => (other, factor),
        };
        Self { is_by_number: self.is_by_number, factors: self.factors.iter().map(reversed).collect() }
    }
}

/// A whole number from 1.
pub(super) fn factor(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|&factor| factor > 0)
}

impl FromStr for Costs {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut costs = Self::default();
        for item in text.split([',', '，', ';', '；']).map(str::trim) {
            let shown = || item.chars().take(40).collect();
            if item.eq_ignore_ascii_case("tile") {
                costs.is_by_number = true;
                continue;
            }
            let (word, number) = item.split_once(['=', '＝']).ok_or_else(|| RulesError::NotACost(shown()))?;
            let priced = Priced::of(word.trim()).ok_or_else(|| RulesError::NotACost(shown()))?;
            if costs.factors.keys().any(|earlier| earlier.meaning() == priced.meaning()) {
                return Err(RulesError::SecondCost(shown()));
            }
            costs.factors.insert(priced, factor(number).ok_or_else(|| RulesError::NotAFactor(shown()))?);
        }
        Ok(costs)
    }
}

impl fmt::Display for Priced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(number) => number.fmt(f),
            Self::Name(name) if "DLRUdlru".contains(*name) => write!(f, "tile:{name}"),
            Self::Name(letter) | Self::Letter(letter) => letter.fmt(f),
            Self::Direction(step) => f.write_str(DIRECTIONS[*step]),
            Self::Wrap => f.write_str("wrap"),
            Self::Diagonal => f.write_str("diagonal"),
        }
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut items: Vec<String> = self.factors.iter().map(|(priced, factor)| format!("{priced}={factor}")).collect();
        if self.is_by_number {
            items.insert(0, "tile".to_owned());
        }
        f.write_str(&items.join(","))
    }
}
