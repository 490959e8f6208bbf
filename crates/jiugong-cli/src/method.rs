//! A textbook algorithm with its heuristic, as the command line names them.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiugong::lab::{Algorithm, Estimate, Heuristic, Lab};
use jiugong::{Board, Cancel, Outcome, SolveError};

use crate::arguments::Limits;
use crate::exit::Failure;
use crate::output::{Lang, say};

/// Takes any of `all` by the name that it prints as.
pub fn one_of<T: ToString + Copy + Send + Sync>(all: &'static [T]) -> impl TypedValueParser<Value = T> {
    let names: Vec<&'static str> = all.iter().map(|each| &*each.to_string().leak()).collect();
    PossibleValuesParser::new(names)
        .try_map(|name| all.iter().copied().find(|each| each.to_string() == name).ok_or("unknown name"))
}

pub fn weight(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|weight| (0.0..=1000.0).contains(weight))
        .ok_or_else(|| "give a number from 0 to 1000".to_owned())
}

#[derive(Args)]
#[command(next_help_heading = "Textbook search")]
pub struct MethodArguments {
    /// A textbook algorithm; A* if only a heuristic or a weight is given
    #[arg(long, value_parser = one_of(Algorithm::ALL))]
    pub algorithm: Option<Algorithm>,
    /// Its estimate [default: manhattan]
    #[arg(long, value_parser = one_of(Estimate::ALL))]
    pub heuristic: Option<Estimate>,
    /// A* orders its nodes by g + W * h; above 1 it is quicker and proves nothing
    #[arg(long, value_name = "W", value_parser = weight, allow_negative_numbers = true)]
    pub weight: Option<f64>,
}

impl MethodArguments {
    /// `None` if none of the flags is given.
    pub fn method(&self) -> Result<Option<Method>, Failure> {
        let algorithm = self.algorithm.unwrap_or(Algorithm::AStar);
        if self.weight.is_some() && algorithm != Algorithm::AStar {
            return Err(Failure::bad_input(format!("--weight is for astar, not {algorithm}")));
        }
        if self.heuristic.is_some() && !algorithm.is_informed() {
            return Err(Failure::bad_input(format!(
                "{algorithm} uses no heuristic; --heuristic is for greedy, astar and idastar"
            )));
        }
        let is_given = self.algorithm.is_some() || self.heuristic.is_some() || self.weight.is_some();
        Ok(is_given.then(|| Method::new(algorithm, self.heuristic.unwrap_or_default(), self.weight)))
    }
}

#[derive(Clone, Copy)]
pub struct Method {
    pub algorithm: Algorithm,
    pub heuristic: Option<Estimate>,
    pub weight: Option<f64>,
}

impl Default for Method {
    fn default() -> Self {
        Self::new(Algorithm::AStar, Estimate::default(), None)
    }
}

impl Method {
    /// Each algorithm with each heuristic that it can use, and A* also with each weight.
    pub fn combinations(algorithms: &[Algorithm], heuristics: &[Estimate], weights: &[f64]) -> Vec<Self> {
        let mut methods = Vec::new();
        for &algorithm in algorithms {
            let weights = weights.iter().copied().filter(|_| algorithm == Algorithm::AStar).map(Some);
            for weight in [None].into_iter().chain(weights) {
                let used = if algorithm.is_informed() { heuristics } else { &heuristics[..1] };
                methods.extend(used.iter().map(|&heuristic| Self::new(algorithm, heuristic, weight)));
            }
        }
        methods
    }

    pub fn new(algorithm: Algorithm, heuristic: Estimate, weight: Option<f64>) -> Self {
        Self { algorithm, heuristic: algorithm.is_informed().then_some(heuristic), weight }
    }

    pub fn always_finds_shortest(&self) -> bool {
        self.algorithm != Algorithm::Greedy
            && self.heuristic != Some(Estimate::Inversions)
            && self.weight.is_none_or(|weight| weight <= 1.0)
    }

    pub fn lab(&self, limits: &Limits, memory: u64, cancel: Cancel) -> Lab {
        let lab = Lab::new(self.algorithm).weight(self.weight.unwrap_or(1.0)).memory(memory).cancel_with(cancel);
        let lab = lab.node_limit(limits.node_limit.unwrap_or(u64::MAX));
        match limits.time_limit {
            Some(limit) => lab.time_limit(limit),
            None => lab,
        }
    }

    pub fn algorithm_name(&self, lang: Lang) -> String {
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

    pub fn name(&self, lang: Lang) -> String {
        let algorithm = self.algorithm_name(lang);
        let with = |heuristic: String| say!(lang, "{algorithm} with {heuristic}", "{algorithm}，启发函数为{heuristic}");
        self.heuristic.map(|heuristic| with(heuristic_name(heuristic, lang))).unwrap_or(algorithm)
    }
}

pub fn heuristic_name(heuristic: Estimate, lang: Lang) -> String {
    match (lang, heuristic) {
        (Lang::Zh, Estimate::Misplaced) => "错位数".to_owned(),
        (Lang::Zh, Estimate::Manhattan) => "曼哈顿距离".to_owned(),
        (Lang::Zh, Estimate::Inversions) => "逆序数".to_owned(),
        (Lang::Zh, Estimate::InversionDistance) => "逆序距离".to_owned(),
        (Lang::Zh, Estimate::LinearConflict) => "线性冲突".to_owned(),
        (Lang::Zh, Estimate::WalkingDistance) => "行走距离".to_owned(),
        (Lang::Zh, Estimate::Pattern) => "模式数据库".to_owned(),
        (_, heuristic) => heuristic.to_string(),
    }
}

/// Keeps the heuristics for the latest goal, since some are slow to make.
#[derive(Default)]
pub struct Heuristics {
    goal: Option<Board>,
    made: Vec<(Estimate, Box<dyn Heuristic + Send + Sync>)>,
}

impl Heuristics {
    pub fn get(&mut self, method: &Method, goal: &Board) -> &dyn Heuristic {
        if self.goal.as_ref() != Some(goal) {
            *self = Self { goal: Some(goal.clone()), made: Vec::new() };
        }
        let wanted = method.heuristic.unwrap_or_default();
        let place = self.made.iter().position(|&(estimate, _)| estimate == wanted).unwrap_or_else(|| {
            self.made.push((wanted, wanted.for_goal(goal)));
            self.made.len() - 1
        });
        &*self.made[place].1
    }

    pub fn solve(&mut self, method: &Method, lab: &Lab, start: &Board, goal: &Board) -> Result<Outcome, SolveError> {
        lab.solve(start, goal, self.get(method, goal))
    }
}
