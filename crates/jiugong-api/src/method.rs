//! A textbook algorithm with its heuristic.

use std::fmt;
use std::str::FromStr;

use jiugong::lab::{Algorithm, Ties};
use jiugong::{Move, Notation, Problem};

use crate::heuristic::HeuristicChoice;
use crate::messages::{Cause, Lang, Notice, Voice, Worded};
use crate::moves::{letters, steps};
use crate::say;

/// The order in which the blank's directions are tried.
#[derive(Clone, Copy, Debug)]
pub struct Order(pub [Move; 4]);

impl FromStr for Order {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        // Run lengths could ask for much memory.
        let steps = if text.contains(char::is_numeric) { None } else { steps(text, Notation::Blank).ok() };
        let order = steps.and_then(|steps| <[Move; 4]>::try_from(steps).ok());
        order.filter(|order| Move::ALL.iter().all(|step| order.contains(step))).map(Self).ok_or(Cause::NotAnOrder)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&letters(&self.0))
    }
}

#[derive(Clone, Debug)]
pub struct Method {
    pub algorithm: Algorithm,
    pub heuristic: Option<HeuristicChoice>,
    pub weight: Option<f64>,
    pub depth_limit: Option<u32>,
    pub order: Option<Order>,
    pub ties: Option<Ties>,
}

impl Default for Method {
    fn default() -> Self {
        Self::new(Algorithm::AStar, HeuristicChoice::default(), None)
    }
}

impl Method {
    pub(crate) fn takes_weight(algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::AStar | Algorithm::IdaStar)
    }

    pub(crate) fn has_ties(algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::AStar | Algorithm::Greedy)
    }

    pub fn new(algorithm: Algorithm, heuristic: HeuristicChoice, weight: Option<f64>) -> Self {
        Self {
            algorithm,
            heuristic: algorithm.is_informed().then_some(heuristic),
            weight,
            depth_limit: None,
            order: None,
            ties: None,
        }
    }

    pub(crate) fn always_finds_shortest(&self) -> bool {
        !matches!(self.algorithm, Algorithm::Greedy | Algorithm::Dfs)
            && self.heuristic.as_ref().is_none_or(HeuristicChoice::is_admissible)
            && self.weight.is_none_or(|weight| weight <= 1.0)
    }

    /// Why it may miss the optimum of this problem, where it would not on an ordinary board.
    pub fn caveat(&self, problem: &Problem) -> Option<Notice> {
        match &self.heuristic {
            Some(heuristic) => heuristic.caveat(problem),
            None if problem.start().rules().has_costs() => Some(Notice::IgnoresCosts { algorithm: self.algorithm }),
            None => None,
        }
    }

    pub(crate) fn heuristic_name(&self, lang: Lang) -> Option<String> {
        self.heuristic.as_ref().map(|heuristic| heuristic.in_words(lang))
    }

    pub(crate) fn algorithm_name(&self, lang: Lang) -> String {
        algorithm_name(&self.algorithm.to_string(), self.weight, self.depth_limit, lang)
    }
}

fn in_chinese(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Bfs => "广度优先",
        Algorithm::Bidirectional => "双向广度优先",
        Algorithm::Dfs => "深度优先",
        Algorithm::Iddfs => "迭代加深",
        Algorithm::Greedy => "贪心最佳优先",
        Algorithm::AStar => "A*",
        Algorithm::IdaStar => "IDA*",
    }
}

/// As the web page has it.
pub(crate) fn in_english(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Bfs => "Breadth-first",
        Algorithm::Bidirectional => "Bidirectional",
        Algorithm::Dfs => "Depth-first",
        Algorithm::Iddfs => "Iterative deepening",
        Algorithm::Greedy => "Greedy best-first",
        Algorithm::AStar => "A*",
        Algorithm::IdaStar => "IDA*",
    }
}

/// From any name that our tables print. Case, spaces and hyphens do not matter, and nor does a last word "search".
pub fn algorithm_named(name: &str) -> Option<Algorithm> {
    let essence = |name: &str| {
        let name = name.to_lowercase().replace([' ', '-', '_'], "").replace(['*', '＊'], "star");
        ["search", "算法", "搜索"].iter().fold(&*name, |name, word| name.trim_end_matches(word)).to_owned()
    };
    let wanted = essence(name);
    Algorithm::ALL.iter().copied().find(|&algorithm| {
        [&algorithm.to_string(), in_english(algorithm), in_chinese(algorithm)].map(essence).contains(&wanted)
    })
}

/// From its name on the command line, which is how a record has it.
pub(crate) fn algorithm_name(name: &str, weight: Option<f64>, depth_limit: Option<u32>, lang: Lang) -> String {
    let name = match Algorithm::ALL.iter().find(|algorithm| algorithm.to_string() == name) {
        Some(&algorithm) if lang == Lang::Zh => in_chinese(algorithm),
        _ => name,
    };
    match (weight, depth_limit) {
        (Some(weight), _) => say!(lang, "{name}, weight {weight}", "{name}（权重 {weight}）"),
        (_, Some(depth)) => say!(lang, "{name}, depth limit {depth}", "{name}（深度上限 {depth}）"),
        _ => name.to_owned(),
    }
}

impl Worded for Method {
    fn worded(&self, voice: Voice) -> String {
        let algorithm = self.algorithm_name(voice.lang);
        let lang = voice.lang;
        let mut words = match self.heuristic_name(lang) {
            Some(heuristic) => say!(lang, "{algorithm} with {heuristic}", "{algorithm}，启发函数为{heuristic}"),
            None => algorithm,
        };
        if let Some(order) = self.order {
            words += &say!(lang, ", move order {order}", "，走法顺序为 {order}");
        }
        if let Some(ties) = self.ties {
            let chinese = match ties {
                Ties::LowestH => "h 最小的优先",
                Ties::Oldest => "先生成的优先",
                Ties::Newest => "后生成的优先",
            };
            words += &say!(lang, ", ties to the {ties}", "，f 相同时{chinese}");
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_that_is_printed_is_read() {
        let page = include_str!("../../jiugong-cli/page/words/en.js");
        for &algorithm in Algorithm::ALL {
            assert!(page.contains(&format!("{algorithm}: \"{}\"", in_english(algorithm))), "{algorithm}");
            let [english, chinese] =
                [Lang::En, Lang::Zh].map(|lang| algorithm_name(&algorithm.to_string(), None, None, lang));
            for name in [&english.to_uppercase(), &format!("{chinese}搜索"), &english, &chinese, in_english(algorithm)]
            {
                assert_eq!(algorithm_named(name), Some(algorithm), "{name}");
            }
        }
        assert_eq!(["a", "search", ""].map(algorithm_named), [None; 3]);
    }
}
