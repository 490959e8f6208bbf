//! Chinese covers all that people read, and leaves what programs read as it is.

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

/// In a locale that only these variables set.
fn in_locale(variables: &[(&str, &str)], call: &str) -> Ran {
    let scratch = Scratch::new();
    let mut command = scratch.command(BINARY);
    for name in ["LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG"] {
        command.env_remove(name);
    }
    finish(command.envs(variables.iter().copied()).args(call.split(' ')).spawn().unwrap())
}

const CHINESE: (&str, &str) = ("LC_ALL", "zh_CN.UTF-8");

#[test]
fn the_locale_chooses_the_language_of_text() {
    for call in ["solve 1234.6758", "solve 12345677.", "census --size 2x2", "tables list", "--help", "solve --nope"] {
        let is_chinese = |variables: &[_], call: &str| {
            let ran = in_locale(variables, call);
            (ran.out + &ran.err).contains(['：', '，'])
        };
        assert!(is_chinese(&[CHINESE], call), "{call}");
        assert!(!is_chinese(&[CHINESE], &format!("--lang en {call}")), "{call}");
        assert!(!is_chinese(&[("LC_ALL", "C"), ("LANGUAGE", "zh_CN")], call), "{call}");
        assert!(!is_chinese(&[("LC_ALL", "zh_CN.GBK")], call), "{call}");
        if cfg!(target_os = "linux") {
            assert!(is_chinese(&[("LANG", "zh_CN.UTF-8")], call), "{call}");
        }
    }
}

#[test]
fn the_locale_changes_nothing_that_a_program_reads() {
    let times = regex::Regex::new(r#"(?m)"seconds":[\d.e-]+|,[\d.]+,*$"#).unwrap();
    let commands = [
        "solve 21345678. 12345677.",
        "estimate 12345677.",
        "review --moves DUL2",
        "compare 12/03 --algorithm bfs",
        "trace 12/03",
        "census --size 2x2",
    ];
    let mut calls = ["completions fish", "judge poj1077 --generate --seed 1", "trace 12/03 --format dot"]
        .map(str::to_owned)
        .to_vec();
    calls.extend(
        commands.iter().flat_map(|command| ["json", "csv"].map(|format| format!("{command} --format {format}"))),
    );
    for call in calls {
        let [english, chinese] = [("LC_ALL", "C"), CHINESE].map(|locale| in_locale(&[locale], &call).out);
        let [english, chinese] = [&english, &chinese].map(|out| times.replace_all(out, ""));
        assert!(!english.is_empty() && english == chinese, "{call}: {chinese}");
    }
}

/// Help that is a doc comment, and not `either`, would be the same in both languages.
#[test]
fn all_help_is_in_chinese_too() {
    let is_syntax = regex::Regex::new(r"^\s*$|^  (jiugong|printf|echo|\./)|^ +(-\w, )?(--[\w-]+ ?|[<\[][\w-]+[>\]](\.\.\.)? ?)+$|^ +- \w+(: +(English|简体中文))?$").unwrap();
    // Clap's additions, such as `[默认：1]`, do not make a line Chinese.
    let addition = regex::Regex::new(r"\[[^\]]*\]").unwrap();
    let is_chinese = |line: &str| {
        let own = addition.replace_all(line, "");
        (!own.is_ascii() || own.trim().is_empty()) && !line.contains(" the ") && !line.contains("[default")
    };
    let mut commands = vec![Vec::<String>::new()];
    let mut seen = 0;
    while let Some(command) = commands.pop() {
        let help = |flags: &[&str]| {
            run(&command.iter().map(String::as_str).chain(flags.iter().copied()).collect::<Vec<_>>()).out
        };
        for flag in ["-h", "--help"] {
            for line in help(&["--lang", "zh", flag]).lines().filter(|line| !is_syntax.is_match(line)) {
                assert!(is_chinese(line), "{command:?}: {line}");
            }
        }
        let english = help(&["-h"]);
        let listed = english.split_once("Commands:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
        for name in listed.lines().filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help") {
            commands.push([&command[..], &[name.to_owned()]].concat());
        }
        seen += 1;
    }
    assert!(seen >= 19);
}

#[test]
fn usage_errors_are_in_chinese() {
    let english = regex::Regex::new(r"\b(error|tip|the|for|value|argument|found|similar|in)\b").unwrap();
    for call in [
        "solve --formt json",
        "sovle",
        "solve --format jsn",
        "solve --goal",
        "check",
        "solve --pairs --goal snail",
        "solve --threads 0",
    ] {
        let ran = in_locale(&[CHINESE], call);
        assert!(ran.code == 2 && ran.err.starts_with("错误") && !english.is_match(&ran.err), "{ran:#?}");
    }
}
