//! Moves on a [`Grid`], under its rules.

use super::costs::Priced;
use super::rules::Way;
use super::{Cell, Grid, Metric, Move, Rules, RulesError, Slide};

/// With more, the sides of a cell could not be counted in a byte.
const MAX_LINKS: usize = 200;
/// The dearest move times the square of the cells may be this much, so that no estimate can overflow.
const MAX_COST_TIMES_CELLS_SQUARED: usize = 1 << 26;

impl Grid {
    /// The ways that a blank could go from a cell, round the walls.
    pub(crate) fn ways(&self, cell: usize) -> Vec<Way> {
        let mut ways = self.rules().ways(self.size(), cell);
        ways.retain(|way| self.at(way.cell) != Cell::Wall);
        ways
    }

    fn way(&self, Slide { from, to }: Slide) -> Option<Way> {
        self.rules().ways(self.size(), to).into_iter().find(|way| way.cell == from)
    }

    /// Makes a move, and returns the tile that slid. If it is not legal, that is `None` and nothing changes.
    pub fn slide(&mut self, slide: Slide) -> Option<u32> {
        let Slide { from, to } = slide;
        let size = self.size();
        if from.max(to) >= size.cells() || size.distance(from, to) != 1 && self.way(slide).is_none() {
            return None;
        }
        let (Cell::Tile(tile), Cell::Blank) = (self.at(from), self.at(to)) else { return None };
        self.swap(slide);
        Some(tile)
    }

    /// The grid that `slides` lead to. Otherwise the place, from 0, of the first that is not legal.
    pub(crate) fn after(&self, slides: &[Slide]) -> Result<Self, usize> {
        let mut grid = self.clone();
        for (place, &slide) in slides.iter().enumerate() {
            grid.slide(slide).ok_or(place)?;
        }
        Ok(grid)
    }

    /// Whether the letters U, D, L and R can name every move: there is one blank, and no diagonal or link.
    pub fn has_directions(&self) -> bool {
        self.only_blank().is_some() && !self.rules().diagonal && self.rules().links.is_empty()
    }

    /// The direction in which the blank goes, perhaps round an edge. `None` along a diagonal or a link.
    pub fn step(&self, slide: Slide) -> Option<Move> {
        let size = self.size();
        if size.distance(slide.from, slide.to) == 1 { Some(slide.step(size)) } else { self.way(slide)?.step }
    }

    /// The slides that these steps of the only blank make, up to the first that is not legal.
    pub fn slides(&self, steps: &[Move]) -> Vec<Slide> {
        let Some(mut blank) = self.only_blank() else { return Vec::new() };
        let mut slides = Vec::with_capacity(steps.len());
        for &step in steps {
            let Some(from) = self.rules().neighbour(self.size(), blank, step) else { break };
            if matches!(self.at(from), Cell::Wall | Cell::Free) {
                break;
            }
            slides.push(Slide { from, to: blank });
            blank = from;
        }
        slides
    }

    /// Every legal move, as the slides that it is made of. For each blank they are in the order of its letters, and
    /// then come its diagonals and links.
    pub fn moves(&self, metric: Metric) -> Vec<Vec<Slide>> {
        let holds_tile = |&cell: &usize| matches!(self.at(cell), Cell::Tile(_));
        let mut moves = Vec::new();
        for blank in self.holding(Cell::Blank) {
            for way in self.ways(blank).into_iter().filter(|way| holds_tile(&way.cell)) {
                let mut slides = vec![Slide { from: way.cell, to: blank }];
                moves.push(slides.clone());
                let mut to = way.cell;
                while metric == Metric::MultiTile
                    && let Some(from) = way.step.and_then(|step| self.size().neighbour(to, step)).filter(holds_tile)
                {
                    slides.push(Slide { from, to });
                    moves.push(slides.clone());
                    to = from;
                }
            }
        }
        moves
    }

    /// What a tile's moves are multiplied by.
    pub(crate) fn factor(&self, tile: Cell) -> u32 {
        match (&self.rules().costs, tile) {
            (Some(costs), Cell::Tile(number)) => costs.of_tile(number, self.name(tile)),
            _ => 1,
        }
    }

    /// What a legal move from here costs. Without costs in the rules, that is 1.
    pub fn cost(&self, slide: Slide) -> u32 {
        let way = self.way(slide).map_or(1, |way| way.factor);
        way.saturating_mul(self.factor(self.at(slide.from)))
    }

    /// What an optimal solution has least of: the cost of these legal slides if the rules have costs, and otherwise
    /// their number of moves.
    pub fn total(&self, metric: Metric, slides: &[Slide]) -> usize {
        if !self.rules().has_costs() {
            return metric.moves(slides).count();
        }
        let mut grid = self.clone();
        let mut total = 0_usize;
        for &slide in slides {
            total = total.saturating_add(grid.cost(slide) as usize);
            grid.slide(slide);
        }
        total
    }

    /// No move costs more.
    pub(crate) fn dearest_move(&self) -> u32 {
        if !self.rules().has_costs() {
            return 1;
        }
        let ways = (0..self.size().cells()).flat_map(|cell| self.ways(cell));
        let dearest_tile = self.cells().map(|tile| self.factor(tile)).max().unwrap_or(1);
        ways.map(|way| way.factor).max().unwrap_or(1).saturating_mul(dearest_tile)
    }

    /// Whether a start's rules speak only of cells and tiles that it has.
    pub(super) fn check_rules(&self) -> Result<(), RulesError> {
        let Rules { wrap, diagonal, links, costs } = self.rules();
        if links.len() > MAX_LINKS {
            return Err(RulesError::TooManyLinks(MAX_LINKS));
        }
        let cells = self.size().cells();
        let mut ends = links.iter().flat_map(|link| link.cells);
        if let Some(cell) = ends.find(|&cell| cell >= cells || self.at(cell) == Cell::Wall) {
            return Err(RulesError::NoSuchCell(cell));
        }
        for &priced in costs.iter().flat_map(|costs| costs.factors.keys()) {
            let error = match priced {
                Priced::Tile(tile) if !self.cells().any(|cell| cell == Cell::Tile(tile)) => RulesError::NoSuchTile,
                Priced::Name(name) if !self.names().contains(&name) => RulesError::NoSuchTile,
                Priced::Letter(letter) if self.names().contains(&letter) => {
                    return Err(RulesError::TileOrDirection(letter));
                }
                Priced::Wrap if !wrap => RulesError::NoSuchWay,
                Priced::Diagonal if !diagonal => RulesError::NoSuchWay,
                _ => continue,
            };
            return Err(error(priced.to_string()));
        }
        let most = (MAX_COST_TIMES_CELLS_SQUARED / cells / cells) as u32;
        if self.dearest_move() > most.max(1) { Err(RulesError::TooDear(most)) } else { Ok(()) }
    }
}
