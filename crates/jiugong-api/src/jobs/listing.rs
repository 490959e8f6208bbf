//! Every shortest solution of one board, up to a cap. The solutions are found as they are asked for, and none is kept.

use std::cell::RefCell;

use jiugong::{AllShortest, Limit, Notation, Outcome, Slide};
use serde::{Serialize, Serializer};

use crate::case::Case;
use crate::record::{LimitName, Record};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListEnd {
    Complete,
    Capped { cap: u64 },
    Stopped(Limit),
}

pub struct Listing<'a> {
    pub case: &'a Case,
    solutions: AllShortest<'a, Slide>,
    cap: u64,
    listed: u64,
    end: ListEnd,
}

impl<'a> Listing<'a> {
    pub(super) fn new(case: &'a Case, solutions: AllShortest<'a, Slide>, cap: u64) -> Self {
        Self { case, solutions, cap, listed: 0, end: ListEnd::Complete }
    }

    /// Of the search for the first solution.
    pub fn outcome(&self) -> &Outcome {
        self.solutions.outcome()
    }

    /// How many solutions have been handed out.
    pub fn listed(&self) -> u64 {
        self.listed
    }

    /// It is known once the solutions have run out.
    pub fn end(&self) -> ListEnd {
        self.end
    }

    /// The board's record, with `solutions` and `complete`. Serialising it runs the listing.
    pub fn record(&mut self) -> impl Serialize {
        ListingRecord { record: Record::new(self.case, self.outcome()), rest: Rest(RefCell::new(self)) }
    }
}

impl Iterator for Listing<'_> {
    type Item = Vec<Slide>;

    fn next(&mut self) -> Option<Vec<Slide>> {
        match self.solutions.next()? {
            Ok(moves) if self.listed < self.cap => {
                self.listed += 1;
                return Some(moves);
            }
            Ok(_) => self.end = ListEnd::Capped { cap: self.cap },
            Err(limit) => self.end = ListEnd::Stopped(limit),
        }
        None
    }
}

#[derive(Serialize)]
struct ListingRecord<'a, 'b> {
    #[serde(flatten)]
    record: Record,
    #[serde(flatten)]
    rest: Rest<'a, 'b>,
}

/// The fields that depend on running the listing. Serde lends them out as shared, hence the cell.
struct Rest<'a, 'b>(RefCell<&'b mut Listing<'a>>);

struct Solutions<'a, 'b, 'c>(&'c Rest<'a, 'b>);

impl Serialize for Solutions<'_, '_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut listing = self.0.0.borrow_mut();
        let start = listing.case.start();
        serializer.collect_seq(listing.by_ref().map(|slides| Notation::Blank.write_slides(start, &slides)))
    }
}

impl Serialize for Rest<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("solutions", &Solutions(self))?;
        let listing = self.0.borrow();
        fields.serialize_entry("complete", &(listing.end == ListEnd::Complete))?;
        // A record without a solution has its limit already.
        if let ListEnd::Stopped(limit) = listing.end
            && listing.outcome().solution().is_some()
        {
            fields.serialize_entry("limit", &LimitName::from(limit))?;
        }
        fields.end()
    }
}
