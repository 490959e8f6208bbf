//! `--lang zh` covers what is said on stderr, and leaves records as they are.

use crate::program::*;

#[test]
fn every_pinned_error_has_no_english_sentence_in_chinese() {
    let calls = include_str!("../golden/errors.txt").lines().filter_map(|line| line.strip_prefix("$ "));
    let english = regex::Regex::new("(?:^| )(?:the|is|a|not|give|has|be) ").unwrap();
    for call in calls.chain(["solve --time-limit soon", "solve --size 4", "solve --tables x", "solve --speed 0"]) {
        let arguments = shlex::split(&format!("{call} --lang zh")).unwrap();
        let said = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).err;
        assert!(!said.is_ascii() && !english.is_match(&said), "{call}: {said}");
    }
}

#[test]
fn records_are_the_same_in_every_language() {
    for format in ["json", "csv"] {
        let [english, chinese] =
            ["en", "zh"].map(|lang| run(&["solve", "12345677.", "--format", format, "--lang", lang]).out);
        assert!(english == chinese && english.contains("appears twice"));
    }
}

#[test]
fn only_chinese_csv_has_a_byte_order_mark() {
    for command in [["census", "--size", "2x2"], ["compare", "12/03", "--algorithm=bfs"]] {
        let has_mark =
            |lang| run(&[&command[..], &["--format", "csv", "--lang", lang]].concat()).out.starts_with('\u{FEFF}');
        assert_eq!(["en", "zh"].map(has_mark), [false, true]);
    }
}
