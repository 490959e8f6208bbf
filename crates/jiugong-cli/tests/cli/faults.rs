//! Signals and full disks.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command};
use std::time::Duration;

use crate::program::*;

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_kill_during_a_build_leaves_a_usable_cache() {
    let scratch = Scratch::new();
    for files in 1..5 {
        let child = scratch.spawn(&["tables", "build", "--size", "4x4", "--tables", "medium"]);
        wait_until(|| std::fs::read_dir(scratch.path("cache")).is_ok_and(|entries| entries.count() >= 2 * files - 1));
        kill(child);
        assert_eq!(scratch.run(&["tables", "verify"]).code, 0);
    }
    assert_eq!(scratch.run(&["solve", FIFTEEN, "--tables", "medium", "--format", "length"]).result(), (0, "52\n"));
}

#[test]
fn a_full_disk_still_gives_the_answer_and_leaves_no_scraps() {
    let scratch = Scratch::new();
    let script = r#"ulimit -f 8; exec "$0" solve "$1" --tables medium --format length"#;
    let ran = finish(scratch.command("sh").args(["-c", script, BINARY, FIFTEEN]).spawn().unwrap());
    ran.complains(0, "cannot be cached");
    assert_eq!(ran.out, "52\n");
    assert!(
        std::fs::read_dir(scratch.path("cache")).unwrap().all(|entry| entry.unwrap().metadata().unwrap().len() == 0)
    );
}

#[test]
fn a_full_disk_leaves_an_old_picture_whole() {
    let scratch = Scratch::new();
    scratch.write("old.svg", "<svg/>");
    let script = r#"ulimit -f 8; exec "$0" solve 8672543.1 --svg old.svg"#;
    finish(scratch.command("sh").args(["-c", script, BINARY]).spawn().unwrap()).complains(4, "cannot be written");
    assert_eq!(std::fs::read_to_string(scratch.path("old.svg")).unwrap(), "<svg/>");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn a_second_signal_ends_a_run_whose_output_is_blocked() {
    let scratch = Scratch::new();
    scratch.write("boards", "713406258\n".repeat(10_000));
    for signal in ["INT", "TERM"] {
        let mut child = scratch.spawn(&["solve", "boards"]);
        // Once something has come, the rest fills the pipe.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let script = format!("sleep 0.3; kill -{signal} {0}; sleep 0.1; kill -{signal} {0}", child.id());
        Command::new("sh").args(["-c", &script]).status().unwrap();
        wait_until(|| child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

/// Starts a batch of an easy board and a hopeless one, and returns once the second is being searched.
fn start_long_batch(scratch: &Scratch, more: &[&str]) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut child = scratch.spawn(
        &[
            &["solve", FIFTEEN, HARD, "--optimal", "--tables", "small", "--format", "json", "--checkpoint", "saved"],
            more,
        ]
        .concat(),
    );
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("\"length\":52"));
    (child, lines)
}

#[test]
fn ctrl_c_prints_the_bound_and_the_same_command_goes_on() {
    let scratch = Scratch::new();
    let (child, mut lines) = start_long_batch(&scratch, &[]);
    std::thread::sleep(Duration::from_millis(300));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let stopped: serde_json::Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
    assert_eq!((finish(child).code, stopped["limit"].as_str()), (130, Some("interrupted")));

    let (child, mut lines) = start_long_batch(&scratch, &["--node-limit", "1000"]);
    let resumed: serde_json::Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
    assert_eq!(finish(child).code, 3);
    assert_eq!(resumed["expanded"].as_u64().unwrap(), stopped["expanded"].as_u64().unwrap() + 1000);
    assert!(resumed["lower_bound"].as_u64().unwrap() >= stopped["lower_bound"].as_u64().unwrap());
}

#[test]
fn after_a_kill_finished_boards_are_kept() {
    let scratch = Scratch::new();
    let (child, _) = start_long_batch(&scratch, &[]);
    wait_until(|| std::fs::read_to_string(scratch.path("saved")).unwrap().contains("solved"));
    kill(child);
    let (child, lines) = start_long_batch(&scratch, &["--node-limit", "0"]);
    assert_eq!((lines.count(), finish(child).code), (1, 3));

    let saved = std::fs::read(scratch.path("saved")).unwrap();
    scratch.run(&["solve", FIFTEEN, "--checkpoint", "saved"]).complains(2, "it was made for other boards");
    assert_eq!(std::fs::read(scratch.path("saved")).unwrap(), saved);
}
