use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use jiugong::{Board, Checkpoint, CheckpointError, Outcome, Solver};

use crate::oracle::*;

fn boards() -> [Board; 3] {
    [
        "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12",
        "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2",
        "2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
    ]
    .map(board)
}

fn resume(solver: &Solver, path: &Path, boards: &[Board]) -> Result<Vec<Outcome>, CheckpointError> {
    let goal = standard("4x4");
    let pairs: Vec<_> = boards.iter().map(|board| (board, &goal)).collect();
    let mut outcomes = Vec::new();
    solver.resume(&Checkpoint::open(path, &pairs)?, |outcome| {
        outcomes.push(outcome.unwrap());
        ControlFlow::Continue(())
    })?;
    Ok(outcomes)
}

fn lengths(outcomes: &[Outcome]) -> Vec<Option<usize>> {
    outcomes.iter().zip(boards()).map(|(outcome, start)| proven(outcome, &start, &standard("4x4"))).collect()
}

#[test]
fn a_search_in_many_short_runs_loses_no_work() {
    let folder = tempfile::tempdir().unwrap();
    let whole = resume(&with_tables("small"), &folder.path().join("whole"), &boards()).unwrap();
    let expanded = |outcomes: &[Outcome]| outcomes[1].solution().unwrap().stats().expanded;
    for threads in [1, 3] {
        let solver = with_tables("small").threads(threads).node_limit(expanded(&whole) / 9);
        let path = folder.path().join(format!("pieces-{threads}"));
        let runs = std::iter::repeat_with(|| resume(&solver, &path, &boards()).unwrap());
        let (stops, outcomes) =
            runs.take(100).enumerate().find(|(_, outcomes)| outcomes[1].solution().is_some()).unwrap();
        assert!(stops > 1);
        assert_eq!(lengths(&outcomes), [Some(2), Some(52), None]);
        assert!(threads > 1 || expanded(&outcomes) < expanded(&whole) * 11 / 10);
    }
}

#[test]
fn finished_boards_are_not_solved_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress");
    let first = resume(&Solver::new(), &path, &boards()).unwrap();
    assert_eq!(resume(&Solver::new().node_limit(0), &path, &boards()).unwrap(), first);
}

#[test]
fn a_foreign_or_damaged_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress");
    resume(&Solver::new().node_limit(5000), &path, &boards()).unwrap();
    let sound = fs::read_to_string(&path).unwrap();
    assert!(matches!(resume(&Solver::new(), &path, &boards()[1..]), Err(CheckpointError::OtherBoards(_))));
    assert_eq!(fs::read_to_string(&path).unwrap(), sound);
    for (text, cause) in [
        (String::new(), "not a checkpoint"),
        ("my notes\n".to_owned(), "not a checkpoint"),
        (sound[..sound.len() / 2].to_owned(), "damaged"),
        (sound.replacen("\"bound\":", "\"bound\":1", 1), "damaged"),
        (sound.replacen("checkpoint 1", "checkpoint 2", 1), "format version 2"),
    ] {
        fs::write(&path, &text).unwrap();
        let error = resume(&Solver::new(), &path, &boards()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert!(matches!(resume(&Solver::new(), &folder.path().join("no/folder"), &boards()), Err(CheckpointError::Io(_))));
}

/// Never regenerate this file: users have ones like it.
#[test]
fn a_version_1_checkpoint_opens() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for solver in [Solver::new(), with_tables("small").threads(2), with_tables("medium")] {
        fs::write(file.path(), include_str!("../fixtures/version-1.checkpoint")).unwrap();
        let outcomes = resume(&solver, file.path(), &boards()).unwrap();
        assert_eq!(lengths(&outcomes), [Some(2), Some(52), None]);
        assert!(outcomes[1].solution().unwrap().stats().expanded > 30_000);
    }
}
