//! Whole answers, as the first release gave them. `BLESS=1 cargo test golden` rewrites them after a wanted change.
//!
//! A call is a line that begins with `$ ` for the command line, or with `POST ` for a route. Its answer follows it.

use std::path::Path;

use regex::Regex;
use serde_json::Value;

use crate::program::*;
use crate::server::Server;

/// Without times, and with JSON fields in alphabetical order.
fn steady(text: &str) -> String {
    let sorted = |line: &str| match serde_json::from_str::<Value>(line) {
        Ok(record @ Value::Object(_)) => format!("{record}\n"),
        _ => format!("{line}\n"),
    };
    let times =
        Regex::new(r#"(?m)("seconds":)[-\d.e]+|(in |用时 )\d+\.\d{6}|\b0\.\d{6}( \|)?$|(,)0(\.\d+)?,,$"#).unwrap();
    times.replace_all(&text.lines().map(sorted).collect::<String>(), "$1$2${4}TIME").into_owned()
}

fn compare(name: &str, prompt: &str, answer: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name);
    let pinned = std::fs::read_to_string(&path).unwrap();
    let calls = pinned.lines().filter_map(|line| line.strip_prefix(prompt));
    let answers: Vec<String> = calls.map(|call| format!("{prompt}{call}\n{}\n", answer(call))).collect();
    assert!(answers.len() > 10);
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(path, answers.concat()).unwrap();
    }
    let changed: Vec<&str> = answers.iter().map(String::as_str).filter(|answer| !pinned.contains(answer)).collect();
    assert!(changed.is_empty(), "{name} has other answers than these:\n{}", changed.concat());
}

fn command(call: &str) -> String {
    let arguments = shlex::split(call).unwrap();
    let ran = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    let errors: String = ran.err.lines().flat_map(|line| ["! ", line, "\n"]).collect();
    format!("{}{errors}exit {}\n", steady(&ran.out), ran.code)
}

#[test]
fn records() {
    compare("records.txt", "$ ", command);
}

#[test]
fn text() {
    compare("text.txt", "$ ", command);
}

#[test]
fn errors() {
    compare("errors.txt", "$ ", command);
}

#[test]
fn routes() {
    let server = Server::start(&["--threads", "1"]);
    compare("routes.txt", "POST ", |call| {
        let (route, body) = call.split_once(' ').unwrap();
        let reply = server.send(&format!("POST /api/v1/{route}"), None, body);
        format!("{}status {}\n", steady(&reply.body), reply.status)
    });
}
