//! A Python function's arguments as the parts of a request.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use jiugong::general::{NamedGoal, Stages};
use jiugong::{Board, Metric, Notation, Size};
use jiugong_api::jobs::{MethodChoice, SolveRequest};
use jiugong_api::messages::{Bytes, Cause, Lang, Notice};
use jiugong_api::{AnyCase, Case, Error, Goals, HeuristicChoice, Limits, Method, MovesText};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::board;
use crate::errors::exception;
use crate::work::{Stop, Work};

pub struct Arguments<'py> {
    given: Bound<'py, PyDict>,
    pub lang: Lang,
    stop: Stop,
}

impl<'py> Arguments<'py> {
    pub fn new(given: Bound<'py, PyDict>) -> PyResult<Self> {
        let mut arguments = Self { given, lang: Lang::En, stop: Stop::default() };
        let names = Lang::NAMES.map(|(names, _)| names).concat();
        arguments.lang = arguments.one_of("lang", &names)?.and_then(Lang::from_name).unwrap_or_default();
        Ok(arguments)
    }

    pub fn checked<T>(&self, result: Result<T, impl Into<Error>>) -> PyResult<T> {
        result.map_err(|error| exception(error, self.lang))
    }

    fn refuse(&self, name: &'static str, cause: impl Into<Error>) -> PyErr {
        exception(cause.into().in_setting(name), self.lang)
    }

    pub fn value(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(self.given.get_item(name)?.filter(|value| !value.is_none()))
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        self.value(name)?.map(|value| extract(name, &value)).transpose()
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        self.value(name)?.map_or(Ok(false), |value| value.is_truthy())
    }

    /// Takes any of `all` by the name that it prints as.
    pub fn named<T: ToString + Copy>(&self, name: &'static str, value: &Bound<'py, PyAny>, all: &[T]) -> PyResult<T> {
        let given: String = extract(name, value)?;
        let names = || all.iter().map(T::to_string).collect::<Vec<_>>().join(", ");
        all.iter()
            .copied()
            .find(|each| each.to_string() == given)
            .ok_or_else(|| self.refuse(name, Cause::NotOneOf { names: names() }))
    }

    pub fn one_of<T: ToString + Copy>(&self, name: &'static str, all: &[T]) -> PyResult<Option<T>> {
        self.value(name)?.map(|value| self.named(name, &value, all)).transpose()
    }

    pub fn within(&self, name: &'static str, value: &Bound<'py, PyAny>, least: f64, most: f64) -> PyResult<f64> {
        let number = Some(extract(name, value)?).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.refuse(name, Cause::NotWithin { least, most }))
    }

    pub fn number(&self, name: &'static str, least: f64, most: f64) -> PyResult<Option<f64>> {
        self.value(name)?.map(|value| self.within(name, &value, least, most)).transpose()
    }

    pub fn size(&self) -> PyResult<Option<Size>> {
        self.checked(board::size_of(self.get::<String>("size")?.as_deref()))
    }

    pub fn goals(&self, size: Option<Size>) -> PyResult<Goals> {
        let Some(goal) = self.value("goal")? else { return Ok(Goals::default()) };
        let text = goal.cast::<PyString>().ok().map(|text| text.to_string_lossy());
        if let Some(name) = text.as_deref().and_then(NamedGoal::from_name) {
            return Ok(name.into());
        }
        let repeats = self.flag("repeats")?;
        // A flat goal takes its shape from the start.
        let read = match board::read_one(&goal, self.size()?, repeats)? {
            Err(error) if size.is_some() => board::read_one(&goal, size, repeats)?.or(Err(error)),
            read => read,
        };
        let advice = text.filter(|text| !text.contains(char::is_numeric)).map(|_| Notice::NamedGoals);
        read.map(Goals::from).map_err(|error| self.refuse("goal", advice.into_iter().fold(error, Error::advise)))
    }

    /// For jobs that take a size and no board.
    pub fn only_goal(&self) -> PyResult<Arc<Board>> {
        self.checked(self.goals(None)?.only(self.size()?))
    }

    pub fn case(&self) -> PyResult<Case> {
        self.checked(self.any_case()?.ordinary())
    }

    pub fn cases(&self) -> PyResult<Vec<Case>> {
        self.any_cases()?.into_iter().map(|case| self.checked(case?.ordinary())).collect()
    }

    pub fn any_case(&self) -> PyResult<AnyCase> {
        let start = self.value("start")?.ok_or_else(|| self.refuse("start", Cause::NoStart))?;
        let (start, own) = self.checked(board::read(&start, self.size()?, self.flag("repeats")?)?)?;
        self.checked(self.goals(Some(start.size()))?.case(start, own, None))
    }

    /// From `cases`, a list of starts that each have a goal and an id, or `None` for either.
    pub fn any_cases(&self) -> PyResult<Vec<PyResult<AnyCase>>> {
        let (size, repeats, mut goals) = (self.size()?, self.flag("repeats")?, None);
        let case = |(start, own, id): (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, _)| {
            let (start, in_text) = self.checked(board::read(&start, size, repeats)?)?;
            let own = own.map(|own| self.checked(board::read_one(&own, Some(start.size()), repeats)?)).transpose()?;
            let goals = match &mut goals {
                Some(goals) => goals,
                none => none.insert(self.goals(Some(start.size()))?),
            };
            self.checked(goals.case(start, own.or(in_text), id))
        };
        Ok(self.get::<Vec<_>>("cases")?.unwrap_or_default().into_iter().map(case).collect())
    }

    pub fn limits(&self) -> PyResult<Limits> {
        let time = self.get("time_limit")?.map(Duration::try_from_secs_f64).transpose();
        Ok(Limits {
            time: time.map_err(|_| self.refuse("time_limit", Cause::NotSeconds))?,
            nodes: self.get("node_limit")?,
        })
    }

    pub fn metric(&self) -> PyResult<Metric> {
        Ok(if self.one_of("metric", &["stm", "mtm"])? == Some("mtm") { Metric::MultiTile } else { Metric::SingleTile })
    }

    /// Text, or a list of letters, of tiles or of pairs of cells.
    pub fn moves(&self, name: &str) -> PyResult<Option<MovesText>> {
        let notation = self.one_of("notation", &["blank", "tile", "numbers"])?.map(|name| match name {
            "blank" => Notation::Blank,
            "tile" => Notation::Tile,
            _ => Notation::Numbers,
        });
        let text = |moves: Bound<'py, PyAny>| {
            moves.extract().or_else(|_| {
                let text = moves.try_iter()?.map(|each| Ok(format!("{} ", each?))).collect::<PyResult<String>>()?;
                PyResult::Ok(if text.starts_with(['[', '(']) { format!("[{text}]") } else { text })
            })
        };
        Ok(self.value(name)?.map(text).transpose()?.map(|text| MovesText { text, notation }))
    }

    /// A name, or a callable. If that raises or gives no distance, the work stops and the caller gets the exception.
    pub fn heuristic(&self, value: &Bound<'py, PyAny>) -> PyResult<HeuristicChoice> {
        if !value.is_callable() {
            return extract::<String>("heuristic", value)?.parse().map_err(|cause| self.refuse("heuristic", cause));
        }
        let name = value.getattr("__name__").map_or_else(|_| value.get_type().name(), |name| name.str())?.to_string();
        self.stop.has_heuristic.store(true, Ordering::Relaxed);
        let (function, stop, own_name) = (value.clone().unbind(), self.stop.clone(), name.clone());
        let call = move |py: Python<'_>, cells: &[u32], goal: &[u32]| {
            let value = function.bind(py).call1((PyTuple::new(py, cells)?, PyTuple::new(py, goal)?))?;
            let refusal = || {
                format!(
                    "the heuristic {own_name} gave {value:?} for {cells:?}; it must give a number that is 0 or more"
                )
            };
            let number: f64 = value.extract().map_err(|_| PyTypeError::new_err(refusal()))?;
            if number >= 0.0 { Ok(number) } else { Err(PyValueError::new_err(refusal())) }
        };
        let estimate = move |cells: &[u32], goal: &[u32]| {
            let value = (!stop.cancel.is_cancelled()).then(|| Python::attach(|py| call(py, cells, goal)));
            value.and_then(|value| value.map_err(|error| stop.raise(error)).ok()).unwrap_or(0.0)
        };
        Ok(HeuristicChoice::Function(name.into(), Arc::new(estimate)))
    }

    pub fn values(&self, file: &Bound<'py, PyAny>) -> PyResult<HeuristicChoice> {
        self.checked(jiugong_cli::values_in(extract::<PathBuf>("values", file)?.as_os_str()))
    }

    pub fn heuristic_or_values(&self) -> PyResult<Option<HeuristicChoice>> {
        match (self.value("heuristic")?, self.value("values")?) {
            (Some(_), Some(_)) => self.checked(Err(Cause::HeuristicAndValues)),
            (Some(heuristic), None) => self.heuristic(&heuristic).map(Some),
            (None, file) => file.map(|file| self.values(&file)).transpose(),
        }
    }

    pub fn method(&self) -> PyResult<MethodChoice> {
        Ok(MethodChoice {
            algorithm: self.one_of("algorithm", &Method::algorithms())?,
            heuristic: self.heuristic_or_values()?,
            weight: self.number("weight", 0.0, Method::MAX_WEIGHT)?,
            depth_limit: self.get("depth_limit")?,
        })
    }

    pub fn solve_request(&self) -> PyResult<SolveRequest> {
        let tables = self.get::<String>("tables")?.map(|text| text.parse()).transpose();
        let refuse = |error| self.refuse("tables", Error::from(Cause::BadTables { error }).advise(Notice::NamedTables));
        Ok(SolveRequest {
            optimal: self.flag("optimal")?,
            within: self.number("within", 1.0, Method::MAX_WEIGHT)?,
            metric: self.metric()?,
            stages: self.one_of("stages", Stages::ALL)?,
            tables: tables.map_err(refuse)?.unwrap_or_default(),
            method: self.method()?,
            limits: self.limits()?,
        })
    }

    pub fn work(&self) -> PyResult<Work<'py>> {
        let bytes = |value: Bound<'py, PyAny>| {
            Bytes::from_text(&value.to_string()).ok_or_else(|| self.refuse("memory", Cause::NotBytes))
        };
        let memory = self.value("memory")?.map(bytes).transpose()?.map(|bytes| bytes.0);
        let threads = self.number("threads", 1.0, 1024.0)?;
        let (py, stop) = (self.given.py(), self.stop.clone());
        Ok(Work::new(
            py,
            threads.map(|count| count as usize),
            memory,
            self.value("progress")?.filter(PyAnyMethods::is_callable),
            stop,
            self.lang,
        ))
    }
}

fn extract<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<T> {
    value.extract::<T>().map_err(|error| {
        let (py, error): (_, PyErr) = (value.py(), error.into());
        let message = format!("{name}: {}", error.value(py));
        if error.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(message)
        } else {
            PyValueError::new_err(message)
        }
    })
}
