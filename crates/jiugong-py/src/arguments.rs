//! A Python function's keywords, as the fields that the api reads its requests from.

use std::path::PathBuf;

use jiugong::{Encoding, Grid};
use jiugong_api::messages::{Bytes, Cause, Lang};
use jiugong_api::request::{Field, Fields, Value};
use jiugong_api::{Case, CaseFields, Error, GoalFields, Goals};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyList, PyString};

use crate::errors::{board_exception, exception, warn_of};
use crate::heuristic;
use crate::images::ImageSource;
use crate::value::{board_input, board_value, list, value};
use crate::work::{Stop, Work};

const MAX_THREADS: usize = 1024;

pub struct Arguments<'py> {
    py: Python<'py>,
    /// Those that are not `None`, as they came.
    objects: Vec<(PyBackedStr, Bound<'py, PyAny>)>,
    fields: Fields,
    pub lang: Lang,
    stop: Stop,
}

impl<'py> Arguments<'py> {
    pub fn new(given: Bound<'py, PyDict>) -> PyResult<Self> {
        let stop = Stop::default();
        let mut fields = Fields::default();
        let mut files_of_values = None;
        let mut images = Vec::new();
        let mut objects = Vec::new();
        for (name, object) in given.iter().filter(|(_, object)| !object.is_none()) {
            objects.push((name.extract::<PyBackedStr>()?, object));
        }
        for (name, object) in &objects {
            let value = match name.as_ref() {
                // These are not a request's fields, or are read only as they are needed.
                "boards" | "cases" | "checkpoint" | "client" | "memory" | "picture" | "progress" => continue,
                "values" => {
                    files_of_values = Some(object.clone());
                    continue;
                }
                "start" | "goal" => {
                    if let Some(image) = ImageSource::of(object)? {
                        images.push((name.to_string(), image));
                        continue;
                    }
                    board_value(object)?
                }
                "moves" | "plan" if !object.is_instance_of::<PyString>() => list(object, 0)?,
                "heuristic" => one_or_each(object, |each| {
                    if each.is_callable() {
                        heuristic::from_function(each, &stop).map(Value::Heuristic)
                    } else {
                        value(each)
                    }
                })?,
                _ => value(object)?,
            };
            fields.insert(name.to_string(), value);
        }
        let lang = fields.take("lang").map_err(|error| exception(error, Lang::En))?;
        let mut arguments = Self { py: given.py(), objects, fields, lang, stop };
        if let Some(files) = files_of_values {
            arguments.read_values(&files)?;
        }
        for (name, image) in images {
            arguments.read_board(name, image)?;
        }
        Ok(arguments)
    }

    /// Puts the board that an image shows in its place.
    fn read_board(&mut self, name: String, image: ImageSource) -> PyResult<()> {
        let size = match self.object("size") {
            Some(size) => self.checked(Field::read(value(&size)?).map_err(|error| error.in_setting("size")))?,
            None => None,
        };
        #[allow(clippy::redundant_closure_for_method_calls, reason = "the method alone is tied to one lifetime")]
        let seen = image.look(self, size, |sought, image| sought.only_board_in(image))?;
        self.fields.insert(name, Value::Board(seen.start));
        if let Some(goal) = seen.goal
            && self.object("goal").is_none()
        {
            self.fields.insert("goal".to_owned(), Value::Board(goal));
        }
        Ok(())
    }

    /// In Python `values` names files, where a route has their text.
    fn read_values(&mut self, files: &Bound<'py, PyAny>) -> PyResult<()> {
        let encoding: Option<Encoding> = self.read(|fields| fields.take("encoding"))?;
        let values = one_or_each(files, |file| {
            let path: PathBuf = file.extract()?;
            self.checked(jiugong_cli::values_in(path.as_os_str(), encoding)).map(Value::Heuristic)
        })?;
        self.fields.insert("values".to_owned(), values);
        Ok(())
    }

    /// Takes a request out of the keywords, as in `arguments.read(SolveRequest::read)`.
    pub fn read<T>(&mut self, read: impl FnOnce(&mut Fields) -> Result<T, Error>) -> PyResult<T> {
        let request = read(&mut self.fields);
        self.checked(request)
    }

    pub fn checked<T>(&self, result: Result<T, impl Into<Error>>) -> PyResult<T> {
        result.map_err(|error| exception(error, self.lang))
    }

    pub fn py(&self) -> Python<'py> {
        self.py
    }

    pub fn object(&self, name: &str) -> Option<Bound<'py, PyAny>> {
        self.objects.iter().find(|(given, _)| given == name).map(|(_, object)| object.clone())
    }

    pub fn has_cases(&self) -> bool {
        self.object("cases").is_some()
    }

    pub fn checkpoint(&self) -> PyResult<Option<PathBuf>> {
        self.object("checkpoint").map(|path| path.extract()).transpose()
    }

    pub fn case(&mut self) -> PyResult<Case> {
        let case = self.read(CaseFields::read)?.case().map_err(|error| board_exception(error, self.lang))?;
        warn_of(self.py, &case.skipped, self.lang)?;
        Ok(case)
    }

    /// For a job that takes a goal and no start.
    pub fn goal(&mut self) -> PyResult<Grid> {
        let boards = self.read(GoalFields::read)?;
        self.checked(boards.goals(None).and_then(|goals| goals.grid(boards.size)))
    }

    /// From `cases`, a list of starts that each have a goal and an id, or `None` for either.
    pub fn cases(&mut self) -> PyResult<Vec<PyResult<Case>>> {
        let shared = self.read(GoalFields::read)?;
        let Some(cases) = self.object("cases") else { return Ok(Vec::new()) };
        let refuse = |error| board_exception(error, self.lang);
        let py = self.py;
        let mut goals: Option<Goals> = None;
        let case = |(start, own, id): (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, Option<String>)| {
            let start = board_input(&start)?.start(shared.size, &shared.cells).map_err(refuse)?;
            warn_of(py, &start.skipped, self.lang)?;
            let size = Some(start.grid.size());
            let own = match own {
                Some(own) => Some(board_input(&own)?.grid(size, &shared.cells).map_err(refuse)?),
                None => start.goal,
            };
            let goals = match &mut goals {
                Some(goals) => goals,
                none => none.insert(shared.goals(size).map_err(refuse)?),
            };
            goals.case(start.grid, own, id).map_err(refuse)
        };
        Ok(cases.extract::<Vec<_>>()?.into_iter().map(case).collect())
    }

    /// The same, where one that is malformed ends the call.
    pub fn sound_cases(&mut self) -> PyResult<Vec<Case>> {
        self.cases()?.into_iter().collect()
    }

    pub fn memory(&self) -> PyResult<Option<u64>> {
        let Some(given) = self.object("memory") else { return Ok(None) };
        let bytes =
            Bytes::from_text(&given.to_string()).ok_or_else(|| Error::from(Cause::NotBytes).in_setting("memory"));
        Ok(Some(self.checked(bytes)?.0))
    }

    pub fn work(&mut self) -> PyResult<Work<'py>> {
        let memory = self.memory()?;
        let threads: Option<usize> = self.read(|fields| fields.take("threads"))?;
        if threads.is_some_and(|count| !(1..=MAX_THREADS).contains(&count)) {
            return self.checked(Err(Error::from(Cause::NotACount { most: MAX_THREADS }).in_setting("threads")));
        }
        let on_progress = self.object("progress").filter(PyAnyMethods::is_callable);
        Ok(Work::new(self.py, threads, memory, on_progress, self.stop.clone(), self.lang))
    }
}

fn one_or_each<'py>(
    object: &Bound<'py, PyAny>,
    convert: impl Fn(&Bound<'py, PyAny>) -> PyResult<Value>,
) -> PyResult<Value> {
    match object.cast::<PyList>() {
        Ok(items) => Ok(Value::List(items.iter().map(|item| convert(&item)).collect::<PyResult<_>>()?)),
        Err(_) => convert(object),
    }
}
