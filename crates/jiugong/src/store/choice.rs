//! A caller's choice of tables.

use std::str::FromStr;

use crate::pdb::{Cells, MAX_CELLS, MAX_PARTS, MAX_TILES, MAX_VIEWS, Partition, Tier, distinct};
use crate::puzzle::{Board, Symmetry};
use crate::report::TablesError;

/// Which tables a [`Solver`](crate::Solver) uses. It is parsed from text:
///
/// - `auto`, the default: as large as the work at hand pays for.
/// - `none`: the Manhattan distance alone.
/// - `small`, `medium`, `large`: that built-in set, or the largest below it that the size has. On 5x5, `large`
///   has views chosen for each board, which only pays for hard ones.
/// - A partition of the goal's tiles, such as `1-5/6-10/11,12,13,14,15`. It is also used in reflection,
///   where the blank's home allows. Two partitions joined by `+` are used as they are.
///
/// With anything but `auto`, node counts on one thread are the same in every run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tables(pub(crate) Choice);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Choice {
    #[default]
    Auto,
    None,
    Tier(Tier),
    Custom(CustomPartitions),
}

/// The caller's own partitions. Each is a list of patterns, and each pattern a list of tile numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CustomPartitions(Vec<Vec<Vec<u32>>>);

impl FromStr for Tables {
    type Err = TablesError;

    fn from_str(text: &str) -> Result<Self, TablesError> {
        if text == "auto" {
            return Ok(Self(Choice::Auto));
        }
        if text == "none" {
            return Ok(Self(Choice::None));
        }
        if let Some(tier) = Tier::ALL.into_iter().find(|tier| tier.name() == text) {
            return Ok(Self(Choice::Tier(tier)));
        }
        if text.split('+').count() > MAX_VIEWS {
            return Err(TablesError::TooManyPartitions(MAX_VIEWS));
        }
        let partitions = text.split('+').map(parse_partition).collect::<Result<_, _>>()?;
        Ok(Self(Choice::Custom(CustomPartitions(partitions))))
    }
}

fn parse_partition(text: &str) -> Result<Vec<Vec<u32>>, TablesError> {
    let parts: Vec<Vec<u32>> = text.split('/').map(parse_pattern).collect::<Result<_, _>>()?;
    if parts.len() > MAX_PARTS {
        return Err(TablesError::TooManyPatterns(MAX_PARTS));
    }
    Ok(parts)
}

fn parse_pattern(text: &str) -> Result<Vec<u32>, TablesError> {
    let mut tiles = Vec::new();
    for item in text.split(',') {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        match (first.trim().parse::<u8>(), last.trim().parse::<u8>()) {
            (Ok(first @ 1..), Ok(last)) if first <= last => tiles.extend(u32::from(first)..=u32::from(last)),
            _ => return Err(TablesError::NotARange(item.to_owned())),
        }
    }
    if tiles.len() > MAX_TILES {
        return Err(TablesError::TooManyTiles(MAX_TILES));
    }
    Ok(tiles)
}

impl CustomPartitions {
    /// The partitions as sets of `goal`'s cells, with their reflections.
    pub(crate) fn views(&self, goal: &Board) -> Result<Vec<Partition>, TablesError> {
        let size = goal.size();
        if size.cells() > MAX_CELLS || size.is_line() {
            return Err(TablesError::NoTables(size, MAX_CELLS));
        }
        let mut views = Vec::new();
        for parts in &self.0 {
            check_tiles(parts, goal)?;
            let homes = |tiles: &Vec<u32>| {
                (0..size.cells()).filter(|&cell| tiles.contains(&goal.tiles()[cell])).collect::<Cells>()
            };
            views.push(Partition::new(parts.iter().map(homes)));
        }
        let keeping_home = Symmetry::all(size).filter(|symmetry| symmetry.apply(goal.blank()) == goal.blank());
        let reflections: Vec<_> = keeping_home.map(|symmetry| views[0].turned(symmetry)).collect();
        Ok(distinct(views.into_iter().chain(reflections), MAX_VIEWS))
    }
}

/// Each of the goal's tiles must be in exactly one part.
fn check_tiles(parts: &[Vec<u32>], goal: &Board) -> Result<(), TablesError> {
    let size = goal.size();
    let named = parts.concat();
    if let Some(&tile) = named.iter().find(|&&tile| tile as usize >= size.cells()) {
        return Err(TablesError::NoSuchTile(tile, size));
    }
    for tile in 1..size.cells() as u32 {
        match named.iter().filter(|&&other| other == tile).count() {
            0 => return Err(TablesError::TileLeftOut(tile)),
            1 => {}
            _ => return Err(TablesError::TileTwice(tile)),
        }
    }
    Ok(())
}
