//! The commands that the docs show do run, and print what the docs say.

use std::path::{Path, PathBuf};

use crate::program::*;
use crate::server::Server;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Every block of this kind, in the READMEs and the manual.
fn blocks(kind: &str) -> Vec<String> {
    let manual = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = manual.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let of_page = |path: PathBuf| {
        let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        page.split(&format!("```{kind}\n"))
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    pages.chain(["README.md", "README.zh-CN.md"].map(|name| root().join(name))).flat_map(of_page).collect()
}

#[test]
fn the_output_shown_is_real() {
    let examples = blocks("console");
    assert!(examples.len() >= 8);
    for example in examples {
        let (command, shown) = example.strip_prefix("$ jiugong ").unwrap().split_once('\n').unwrap();
        // A limit in nodes keeps a slow machine from meeting the one in time.
        let steady = command.starts_with("compare").then_some("--node-limit=1000000");
        let printed = run(&command.split(' ').chain(steady).collect::<Vec<_>>()).out;
        let mut rest = printed.as_str();
        for piece in shown.split("...").map(str::trim) {
            rest = rest.split_once(piece).unwrap_or_else(|| panic!("{command} does not print {piece:?}:\n{printed}")).1;
        }
    }
}

/// `serve` and its requests have a test of their own, and cargo and npm are what runs the tests.
#[cfg(unix)]
#[test]
fn the_shell_examples_succeed() {
    let scratch = Scratch::new();
    scratch.write("boards.txt", "1 2 3 0/4 5 6 7/8 9 10 11/12 13 14 15\n");
    scratch.write("shot.png", crate::images::screenshot());
    crate::images::write_picture_puzzle(&scratch, "puzzle.png");
    scratch.write("hard.txt", FIFTEEN);
    scratch.write("my-program", "#!/bin/sh\nexec jiugong judge poj1077\n");
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let is_elsewhere = |line: &str| {
        ["cargo ", "rustup ", "npm ", "cd ", "curl ", "jiugong serve", ".ci/"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let mut script = vec!["chmod +x my-program".to_owned()];
    for line in blocks("sh").iter().flat_map(|block| block.lines()) {
        let line = line.split("  #").next().unwrap().trim_end().replace("cargo run --release --", "jiugong");
        if !is_elsewhere(&line) && !script.contains(&line) {
            script.push(line);
        }
    }
    assert!(script.len() > 15);
    let ran = finish(
        scratch.command("bash").env("PATH", path).args(["-exo", "pipefail", "-c", &script.join("\n")]).spawn().unwrap(),
    );
    assert_eq!(ran.code, 0, "{}", ran.err);
    let both = |name| [scratch.path(name), root().join("docs").join(name)].map(|path| std::fs::read(path).unwrap());
    let ([made, shown], [made_frames, shown_frames]) =
        (both("steps.svg"), both("solution.gif").map(|gif| frames(&gif)));
    assert!(made == shown, "docs/steps.svg is not what its command makes");
    // The shading of a digit's edge may be rounded either way.
    let is_like = |((place, pixels), (shown_place, shown)): (&Frame, &Frame)| {
        place == shown_place && pixels.iter().zip(shown).all(|(one, other)| one.abs_diff(*other) <= 1)
    };
    let is_same = made_frames.len() == shown_frames.len() && made_frames.iter().zip(&shown_frames).all(is_like);
    assert!(is_same, "docs/solution.gif is not what its command makes");
}

/// Its place, size and delay, and its pixels.
type Frame = ([u16; 5], Vec<u8>);

fn frames(gif: &[u8]) -> Vec<Frame> {
    let frames = gif::Decoder::new(gif).unwrap().into_iter().map(Result::unwrap);
    frames.map(|frame| ([frame.left, frame.top, frame.width, frame.height, frame.delay], frame.buffer.into())).collect()
}

#[test]
fn the_requests_shown_are_answered() {
    let (server, blocks) = (Server::start(&[]), blocks("sh"));
    let requests: Vec<&str> =
        blocks.iter().flat_map(|block| block.lines()).filter(|line| line.starts_with("curl ")).collect();
    assert!(requests.len() >= 2);
    for request in requests {
        let path = request.split_once("127.0.0.1:8399").unwrap().1.split(' ').next().unwrap();
        let body = request.split_once("-d '").unwrap().1.split('\'').next().unwrap();
        assert_eq!(server.send(&format!("POST {path}"), None, body).status, 200, "{request}");
    }
}

#[test]
fn every_command_has_examples_and_is_completed() {
    fn commands(help: &str) -> Vec<String> {
        let listed = help.split_once("Commands:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
        listed
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .filter(|&name| name != "help")
            .map(str::to_owned)
            .collect()
    }
    let (script, top) = (run(&["completions", "bash"]).out, commands(&run(&["--help"]).out));
    assert!(top.len() >= 13);
    for name in top {
        let help = run(&[&name, "--help"]).out;
        assert!(help.contains("Examples:\n") && script.contains(&format!("jiugong,{name})")), "{name}");
        for inner in commands(&help) {
            assert!(run(&[&name, &inner, "--help"]).out.contains("Examples:\n"), "{name} {inner}");
        }
    }
}
