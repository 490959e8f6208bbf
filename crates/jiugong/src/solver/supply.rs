//! Getting machines ready: each piece from memory, else from the cache, else by building it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::recipe::{Costed, Piece, Recipe};
use super::shelf::{Contents, Made};
use super::{Event, Limit, Solver};
use crate::engine::{Automaton, Machine};
use crate::heuristic::Additive;
use crate::puzzle::Size;
use crate::slides::SlideTable;
use crate::sys::Buffer;
use crate::table::{self, Abandoned, Damage, Layout, Pattern, Table, TableCache, Watcher};

/// A build expected to take longer than this is announced.
const NOTICEABLE_NANOS: u64 = 30_000_000;

/// How a build is announced.
type SetName = (Size, &'static str);

/// What it would take to have some recipes ready.
#[derive(Clone, Copy, Default)]
pub(super) struct Quote {
    pub(super) load_nanos: u64,
    /// On one thread.
    pub(super) build_nanos: u64,
    build_bytes: u64,
    /// The most memory in use at once, if nothing else is kept.
    pub(super) peak_bytes: u64,
    ready_bytes: u64,
}

pub(super) fn pieces_of(recipes: &[Arc<Recipe>]) -> Vec<&Costed> {
    recipes.iter().flat_map(|recipe| &recipe.pieces).collect()
}

pub(super) fn quote(solver: &Solver, shelf: &mut Contents, pieces: &[&Costed]) -> Quote {
    let is_first = |&(place, piece): &(usize, &&Costed)| pieces[..place].iter().all(|other| other.piece != piece.piece);
    let distinct = pieces.iter().enumerate().filter(is_first).map(|(_, &piece)| piece);
    let (ready, missing): (Vec<_>, Vec<_>) = distinct.partition(|each| shelf.piece(each.piece).is_some());
    let mut held: u64 = ready.iter().map(|piece| piece.bytes).sum();
    let mut quote = Quote { ready_bytes: held, peak_bytes: held, ..Quote::default() };
    for piece in missing {
        let in_cache = || cache_for(solver, piece).is_some_and(|cache| cache.holds(&piece.name));
        held += piece.bytes;
        let peak = if *shelf.cached.entry(piece.piece).or_insert_with(in_cache) {
            quote.load_nanos += piece.load_nanos();
            held
        } else {
            quote.build_nanos += piece.build_nanos;
            quote.build_bytes += piece.bytes;
            held + piece.scratch_bytes
        };
        quote.peak_bytes = quote.peak_bytes.max(if shelf.refused.contains(&piece.piece) { u64::MAX } else { peak });
    }
    quote
}

fn cache_for<'a>(solver: &'a Solver, piece: &Costed) -> Option<&'a TableCache> {
    solver.cache.as_ref().filter(|_| piece.worth_caching)
}

/// The machines for `recipes`, which are all of one size and set. They stay on the shelf.
pub(super) fn machines(solver: &Solver, recipes: &[Arc<Recipe>], budget: Budget) -> Result<Vec<Arc<Machine>>, Limit> {
    let _workshop = solver.shelf.enter_workshop(budget)?;
    let order = &recipes[0].order;
    let _alive = gather(solver, &pieces_of(recipes), (order.size, order.set.name()), budget)?;
    let mut shelf = solver.shelf.lock();
    recipes.iter().map(|recipe| assemble(&mut shelf, recipe).ok_or(Limit::Memory)).collect()
}

/// Pieces that belong to no machine. They stay on the shelf too.
pub(super) fn kept(solver: &Solver, pieces: &[&Costed], set: SetName, budget: Budget) -> Result<Vec<Arc<Made>>, Limit> {
    let _workshop = solver.shelf.enter_workshop(budget)?;
    let made = gather(solver, pieces, set, budget)?;
    solver.shelf.lock().loose.extend(pieces.iter().map(|piece| piece.piece).zip(made.iter().cloned()));
    Ok(made)
}

/// The caller is in the workshop.
fn gather(solver: &Solver, pieces: &[&Costed], set: SetName, budget: Budget) -> Result<Vec<Arc<Made>>, Limit> {
    let on_shelf = |piece: &Costed| solver.shelf.lock().piece(piece.piece);
    // Making room must not let go of these.
    let _ready: Vec<_> = pieces.iter().map(|piece| on_shelf(piece)).collect();
    let mut supplier =
        Supplier { solver, pieces, set, budget, quote: Quote::default(), built_nanos: 0, announced: false };
    let get = |&piece: &&Costed| {
        if let Some(made) = on_shelf(piece) {
            return Ok(made);
        }
        let fresh = Arc::new(supplier.supply(piece)?);
        solver.shelf.lock().add_piece(piece, &fresh);
        Ok(fresh)
    };
    pieces.iter().map(get).collect()
}

/// Every piece of the recipe is in memory.
fn assemble(shelf: &mut Contents, recipe: &Recipe) -> Option<Arc<Machine>> {
    if let Some(machine) = shelf.machines.get(&recipe.order) {
        return Some(Arc::clone(machine));
    }
    let pieces: Vec<Arc<Made>> = recipe.pieces.iter().filter_map(|piece| shelf.piece(piece.piece)).collect();
    let (mut tables, mut automaton) = (Vec::new(), None);
    for piece in &pieces {
        match &**piece {
            Made::Table(table) => tables.push(Arc::clone(table)),
            Made::Automaton(made) => automaton = Some(Arc::clone(made)),
            Made::Slides(_) => {}
        }
    }
    let heuristic = Additive::new(recipe.order.size, recipe.order.blank_home, &recipe.views, &tables);
    let atlas = shelf.atlas(recipe.order.size, &tables)?;
    let machine = Arc::new(Machine::new(heuristic, automaton.expect("every recipe has an automaton"), atlas));
    shelf.add_machine(recipe.order.clone(), Arc::clone(&machine), pieces);
    Some(machine)
}

struct Supplier<'a> {
    solver: &'a Solver,
    pieces: &'a [&'a Costed],
    set: SetName,
    budget: Budget<'a>,
    /// For what is still missing.
    quote: Quote,
    built_nanos: u64,
    announced: bool,
}

impl Supplier<'_> {
    fn supply(&mut self, piece: &Costed) -> Result<Made, Limit> {
        self.budget.check()?;
        self.make_room()?;
        let cache = cache_for(self.solver, piece);
        match cache.map(|cache| self.load(cache, piece)) {
            Some(Ok(Some(made))) => return Ok(made),
            // Another release's table is no fault, and is replaced without a word.
            None | Some(Ok(None) | Err(Damage::OtherVersion(_))) => {}
            Some(Err(damage)) => self.solver.tell(&Event::Damaged { name: &piece.name, damage: &damage }),
        }
        self.solver.shelf.lock().cached.insert(piece.piece, false);
        self.make_room()?;
        self.announce();
        let made = match cache {
            Some(cache) => self.build_into(cache, piece),
            None => self.build(piece, |_| {}),
        };
        self.built_nanos += piece.build_nanos;
        // The cache is asked afresh if this piece is ever needed again.
        self.solver.shelf.lock().cached.remove(&piece.piece);
        made
    }

    fn make_room(&mut self) -> Result<(), Limit> {
        let mut shelf = self.solver.shelf.lock();
        self.quote = quote(self.solver, &mut shelf, self.pieces);
        if self.quote.peak_bytes > self.solver.memory {
            return Err(Limit::Memory);
        }
        if shelf.held_bytes().saturating_sub(self.quote.ready_bytes) + self.quote.peak_bytes > self.solver.memory {
            shelf.clear_machines();
        }
        Ok(())
    }

    fn announce(&mut self) {
        if !self.announced && self.quote.build_nanos > NOTICEABLE_NANOS {
            self.announced = true;
            let (size, set) = self.set;
            self.solver.tell(&Event::Building { size, set, bytes: self.quote.build_bytes });
        }
    }

    fn layout(&self, pattern: Pattern) -> Arc<Layout> {
        let (size, tiles) = (pattern.size, pattern.homes.len());
        let known = self.solver.shelf.lock().layout(size, tiles);
        let layout = known.unwrap_or_else(|| Arc::new(Layout::new(size, tiles)));
        self.solver.shelf.lock().add_layout(size, tiles, &layout);
        layout
    }

    fn load(&self, cache: &TableCache, piece: &Costed) -> Result<Option<Made>, Damage> {
        let parse = |bytes: Buffer| match piece.piece {
            Piece::Table(pattern) => Table::new(pattern, self.layout(pattern), bytes).map(Arc::new).map(Made::Table),
            Piece::Automaton { size, .. } => Automaton::from_bytes(size, &bytes).map(Arc::new).map(Made::Automaton),
            Piece::Slides(colouring) => SlideTable::new(colouring, bytes).map(Arc::new).map(Made::Slides),
        };
        cache.load(&piece.name)?.map(|bytes| parse(bytes).ok_or(Damage::NotATable)).transpose()
    }

    /// If another process is building the same piece, waits for it, but not for ever: it may be suspended.
    fn build_into(&self, cache: &TableCache, piece: &Costed) -> Result<Made, Limit> {
        let not_cached = |error| self.solver.tell(&Event::NotCached { name: &piece.name, error: &error });
        let patience = Instant::now() + Duration::from_nanos(piece.build_nanos) * 4 + Duration::from_secs(1);
        let claim = loop {
            match cache.claim(&piece.name) {
                Ok(None) if Instant::now() < patience => self.budget.pause()?,
                claim => break claim.map_err(not_cached).ok().flatten(),
            }
        };
        if let Ok(Some(made)) = self.load(cache, piece) {
            return Ok(made);
        }
        self.build(piece, |bytes| claim.map_or(Ok(()), |claim| claim.save(bytes)).unwrap_or_else(not_cached))
    }

    fn build(&self, piece: &Costed, save: impl FnOnce(&[u8])) -> Result<Made, Limit> {
        let watch: Watcher = &|done| {
            if self.announced {
                let built = self.built_nanos as f64 + done * piece.build_nanos as f64;
                self.solver
                    .tell(&Event::BuildProgress { done: built / (self.built_nanos + self.quote.build_nanos) as f64 });
            }
            self.budget.check().is_ok()
        };
        let stopped = || self.budget.check().err().unwrap_or(Limit::Time);
        let abandoned = |cause| match cause {
            Abandoned::Stopped => stopped(),
            Abandoned::OutOfMemory => {
                self.solver.shelf.lock().refused.insert(piece.piece);
                Limit::Memory
            }
        };
        match piece.piece {
            Piece::Table(pattern) => {
                let table =
                    table::build(pattern, self.layout(pattern), self.solver.threads, watch).map_err(abandoned)?;
                save(table.bits());
                Ok(Made::Table(Arc::new(table)))
            }
            Piece::Slides(colouring) => {
                let table = SlideTable::build(colouring, self.solver.threads, watch).map_err(abandoned)?;
                save(table.bits());
                Ok(Made::Slides(Arc::new(table)))
            }
            Piece::Automaton { size, depth } => {
                let bytes = Automaton::learn(size, depth, || watch(0.0)).ok_or_else(stopped)?;
                save(&bytes);
                Ok(Made::Automaton(Arc::new(Automaton::from_bytes(size, &bytes).expect("it was just learnt"))))
            }
        }
    }
}

impl Drop for Supplier<'_> {
    fn drop(&mut self) {
        if self.announced {
            self.solver.tell(&Event::BuildEnded);
        }
    }
}
