//! A textbook algorithm with its heuristic.

use jiugong::lab::Algorithm;

use crate::catalogue::{Lang, Voice, Worded};
use crate::heuristic::HeuristicChoice;
use crate::say;

#[derive(Clone, Debug)]
pub struct Method {
    pub algorithm: Algorithm,
    pub heuristic: Option<HeuristicChoice>,
    pub weight: Option<f64>,
}

impl Default for Method {
    fn default() -> Self {
        Self::new(Algorithm::AStar, HeuristicChoice::default(), None)
    }
}

impl Method {
    pub const MOST_WEIGHT: f64 = 1000.0;

    pub fn new(algorithm: Algorithm, heuristic: HeuristicChoice, weight: Option<f64>) -> Self {
        Self { algorithm, heuristic: algorithm.is_informed().then_some(heuristic), weight }
    }

    pub(crate) fn always_finds_shortest(&self) -> bool {
        self.algorithm != Algorithm::Greedy
            && self.heuristic.as_ref().is_none_or(HeuristicChoice::is_admissible)
            && self.weight.is_none_or(|weight| weight <= 1.0)
    }

    pub(crate) fn heuristic_name(&self, lang: Lang) -> Option<String> {
        self.heuristic.as_ref().map(|heuristic| heuristic.in_words(lang))
    }

    pub(crate) fn algorithm_name(&self, lang: Lang) -> String {
        let name = match (lang, self.algorithm) {
            (Lang::Zh, Algorithm::Bfs) => "广度优先",
            (Lang::Zh, Algorithm::Bidirectional) => "双向广度优先",
            (Lang::Zh, Algorithm::Iddfs) => "迭代加深",
            (Lang::Zh, Algorithm::Greedy) => "贪心最佳优先",
            (Lang::Zh, Algorithm::AStar) => "A*",
            (Lang::Zh, Algorithm::IdaStar) => "IDA*",
            (_, algorithm) => &algorithm.to_string(),
        };
        self.weight
            .map_or_else(|| name.to_owned(), |weight| say!(lang, "{name}, weight {weight}", "{name}（权重 {weight}）"))
    }
}

impl Worded for Method {
    fn worded(&self, voice: Voice) -> String {
        let (algorithm, heuristic) = (self.algorithm_name(voice.lang), self.heuristic_name(voice.lang));
        let with = |heuristic| say!(voice.lang, "{algorithm} with {heuristic}", "{algorithm}，启发函数为{heuristic}");
        heuristic.map(with).unwrap_or(algorithm)
    }
}
