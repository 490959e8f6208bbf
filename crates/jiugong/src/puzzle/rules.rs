//! Twists on the puzzle: other neighbours, and costs.

use std::fmt;
use std::str::FromStr;

use super::costs::{Costs, Priced, factor};
use super::{Move, Size};

/// Which cells are neighbours besides the usual ones, and what moves cost. The default is the plain puzzle.
///
/// ```
/// use jiugong::{Goal, Grid, Rules, Solver};
///
/// let rules = Rules { wrap: true, costs: Some("tile,wrap=2".parse()?), ..Rules::default() };
/// let start = "1 2 3/4 5 6/0 8 7".parse::<Grid>()?.with_rules(rules);
/// let outcome = Solver::new().solve(&start, &Goal::Standard.grid(&start)?)?;
/// assert_eq!(outcome.solution().and_then(|solution| solution.cost()), Some(14));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    /// A tile may leave by one edge and come in at the opposite one.
    pub wrap: bool,
    /// A tile may slide diagonally, but not round an edge.
    pub diagonal: bool,
    /// More pairs of cells that are neighbours.
    pub links: Vec<Link>,
    /// With these, or with a link that has a cost, a solution is optimal if it is cheapest.
    pub costs: Option<Costs>,
}

/// Two cells that are neighbours. It parses from `0-8`, or `0-8=3` with a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// Counted from 0, row by row.
    pub cells: [usize; 2],
    /// The factor of this way.
    pub cost: Option<u32>,
}

/// Why some [`Rules`] cannot be read, or do not fit a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum RulesError {
    #[error("{0:?} is not a link; write two different cells, as in 0-8 or 0-8=3")]
    NotALink(String),
    #[error("{0:?} is not a cost; write tile, 7=30, U=3, wrap=2 or diagonal=3")]
    NotACost(String),
    #[error("the factor in {0:?} is not a whole number from 1")]
    NotAFactor(String),
    #[error("{0:?} is a second cost for the same thing")]
    SecondCost(String),
    #[error("a link has cell {0}, which is a wall or is not on the board; cells count from 0")]
    NoSuchCell(usize),
    #[error("there may be at most {0} links")]
    TooManyLinks(usize),
    #[error("a cost is given for tile {0}, which the board does not have")]
    NoSuchTile(String),
    #[error("a cost is given for {0}, but that rule is not on")]
    NoSuchWay(String),
    #[error(
        "{0} is both a tile and a direction; write tile:{0} for the tile, or up, down, left or right for a direction"
    )]
    TileOrDirection(char),
    #[error("on a board of this size, a move may cost at most {0}")]
    TooDear(u32),
}

/// One way that a blank can go.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    /// Where it leads.
    pub(crate) cell: usize,
    pub(crate) factor: u32,
    /// `None` for a diagonal or a link.
    pub(crate) step: Option<Move>,
}

impl Rules {
    /// The plain puzzle's.
    pub(super) const PLAIN: &Self = &Self { wrap: false, diagonal: false, links: Vec::new(), costs: None };

    /// Whether a move may cost more than one.
    pub fn has_costs(&self) -> bool {
        self.costs.is_some() || self.links.iter().any(|link| link.cost.is_some())
    }

    /// Whether any cells are neighbours that are not side by side.
    pub fn adds_ways(&self) -> bool {
        self.wrap || self.diagonal || !self.links.is_empty()
    }

    /// The same neighbours, with every move counting one.
    pub(crate) fn without_costs(&self) -> Self {
        let links = self.links.iter().map(|&link| Link { cost: None, ..link }).collect();
        Self { links, costs: None, ..*self }
    }

    /// The rules under which each move costs what taking it back costs here.
    pub(super) fn reversed(&self) -> Self {
        Self { costs: self.costs.as_ref().map(Costs::reversed), ..self.clone() }
    }

    fn factor(&self, way: Priced) -> u32 {
        match &self.costs {
            Some(costs) => costs.of_way(way),
            None => 1,
        }
    }

    /// The next cell in a direction, perhaps round an edge.
    pub(super) fn neighbour(&self, size: Size, cell: usize, step: Move) -> Option<usize> {
        let next = size.neighbour(cell, step);
        if next.is_some() || !self.wrap {
            return next;
        }
        std::iter::successors(size.neighbour(cell, step.opposite()), |&at| size.neighbour(at, step.opposite())).last()
    }

    /// The ways from a cell, walls aside: down, left, right and up, then the diagonals, then the links. Of two that lead
    /// to one cell, the cheaper counts.
    pub(crate) fn ways(&self, size: Size, cell: usize) -> Vec<Way> {
        let mut all = Vec::new();
        for step in Move::ALL {
            let Some(next) = self.neighbour(size, cell, step) else { continue };
            let is_wrapped = size.neighbour(cell, step).is_none();
            let factor = self.factor(if is_wrapped { Priced::Wrap } else { Priced::Direction(step as usize) });
            all.push(Way { cell: next, factor, step: Some(step) });
        }
        if self.diagonal {
            for row in [Move::Down, Move::Up].into_iter().filter_map(|step| size.neighbour(cell, step)) {
                for corner in [Move::Left, Move::Right].into_iter().filter_map(|step| size.neighbour(row, step)) {
                    all.push(Way { cell: corner, factor: self.factor(Priced::Diagonal), step: None });
                }
            }
        }
        for link in &self.links {
            if let Some(end) = link.cells.iter().position(|&end| end == cell) {
                all.push(Way { cell: link.cells[1 - end], factor: link.cost.unwrap_or(1).max(1), step: None });
            }
        }
        let mut ways: Vec<Way> = Vec::new();
        for way in all.into_iter().filter(|way| way.cell != cell && way.cell < size.cells()) {
            match ways.iter_mut().find(|earlier| earlier.cell == way.cell) {
                Some(earlier) => earlier.factor = earlier.factor.min(way.factor),
                None => ways.push(way),
            }
        }
        ways
    }
}

impl FromStr for Link {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let shown = || text.chars().take(40).collect();
        let (cells, cost) = match text.split_once('=') {
            Some((cells, cost)) => (cells, Some(factor(cost).ok_or_else(|| RulesError::NotAFactor(shown()))?)),
            None => (text, None),
        };
        match cells.split_once('-').map(|(one, other)| (one.trim().parse(), other.trim().parse())) {
            Some((Ok(one), Ok(other))) if one != other => Ok(Self { cells: [one, other], cost }),
            _ => Err(RulesError::NotALink(shown())),
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.cells[0], self.cells[1])?;
        match self.cost {
            Some(cost) => write!(f, "={cost}"),
            None => Ok(()),
        }
    }
}
