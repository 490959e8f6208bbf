//! What a chart calls a method. English tables have the names that flags take, but a figure has a textbook's.

use jiugong::lab::{Algorithm, Estimate};

use crate::heuristic::HeuristicChoice;
use crate::jobs::Row;
use crate::messages::Lang;
use crate::method::{algorithm_name, in_english};

/// Such as "A* (Manhattan distance)". A heuristic of the user's own keeps the name that it was given.
pub(super) fn proper_name(row: &Row, lang: Lang) -> String {
    if lang != Lang::En {
        return row.label(lang);
    }
    let name = match Algorithm::ALL.iter().find(|algorithm| algorithm.to_string() == row.algorithm) {
        Some(&algorithm) => in_english(algorithm),
        None => &row.algorithm,
    };
    let algorithm = algorithm_name(name, row.weight, row.depth_limit, lang);
    let Some(heuristic) = &row.heuristic else { return algorithm };
    match heuristic.parse::<HeuristicChoice>() {
        Ok(built_in) => format!("{algorithm} ({})", of_sum(&built_in.terms())),
        Err(_) => format!("{algorithm} ({heuristic})"),
    }
}

fn of_sum(terms: &[(f64, Estimate)]) -> String {
    let term = |&(weight, estimate): &(f64, Estimate)| match (weight, of_estimate(estimate)) {
        (1.0, name) => name.to_owned(),
        (weight, name) => format!("{weight} × {name}"),
    };
    terms.iter().map(term).collect::<Vec<_>>().join(" + ")
}

fn of_estimate(estimate: Estimate) -> &'static str {
    match estimate {
        Estimate::Misplaced => "misplaced tiles",
        Estimate::Manhattan => "Manhattan distance",
        Estimate::Inversions => "inversion count",
        Estimate::InversionDistance => "inversion distance",
        Estimate::LinearConflict => "linear conflict",
        Estimate::WalkingDistance => "walking distance",
        Estimate::Pattern => "pattern databases",
        Estimate::Zero => "h = 0",
        Estimate::Euclidean => "Euclidean distance",
        Estimate::Gaschnig => "Gaschnig's count",
        Estimate::Nilsson => "Nilsson's sequence score",
    }
}
