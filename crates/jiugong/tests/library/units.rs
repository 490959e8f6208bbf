use jiugong::units::{Driver, MessageError, WorkResult, WorkUnit};
use jiugong::{Board, Cancel, Checkpoint, Limit, Outcome, SolveError, Solver};
use rand::Rng;

use crate::oracle::*;

/// A cancelled worker stops after one slice, so its units come back unfinished without any waiting.
fn hasty(tables: &str, goal: &Board) -> Solver {
    let solver = with_tables(tables);
    let cancel = Cancel::new();
    solver.prepare(goal).unwrap();
    cancel.cancel();
    solver.cancel_with(cancel)
}

fn run(worker: &Solver, unit: &WorkUnit) -> WorkResult {
    worker.run_unit(&unit.to_string().parse().unwrap()).unwrap().to_string().parse().unwrap()
}

fn lower_bound(driver: &Driver, board: usize) -> usize {
    match driver.outcome(board) {
        Outcome::Stopped(stopped) => stopped.lower_bound,
        outcome => outcome.solution().map_or(0, jiugong::Solution::lower_bound),
    }
}

#[test]
fn results_that_come_late_twice_or_from_other_tables_change_no_answer() {
    let mut random = random(1);
    let goal = standard("4x3");
    let mut pairs: Vec<_> = (0..12).map(|_| (shuffled(goal.size(), &mut random), goal.clone())).collect();
    pairs.extend([pairs[0].clone(), pairs[1].clone(), (goal.clone(), goal.clone())]);
    let lengths: Vec<_> = pairs.iter().map(|(start, goal)| shortest(&Solver::new(), start, goal)).collect();
    let workers = [with_tables("small"), with_tables("none"), hasty("none", &goal), Solver::new().threads(2)];
    let mut driver = Driver::new(pairs.clone()).unwrap().split_after(300);
    let mut out = Vec::new();
    let mut merged = Vec::new();
    let mut units = 0;
    loop {
        let present = random.random_range(1..6);
        out.extend(std::iter::from_fn(|| driver.split(present)).take(2));
        if out.is_empty() {
            break;
        }
        let unit = out.swap_remove(random.random_range(..out.len()));
        merged.push(run(&workers[random.random_range(..workers.len())], &unit));
        units += usize::from(driver.merge(&merged[merged.len() - 1]));
        driver.merge(&merged[random.random_range(..merged.len())]);
        assert!((0..pairs.len()).all(|board| lower_bound(&driver, board) <= lengths[board].unwrap_or(0)));
    }
    assert!(units > 4 * pairs.len(), "{units}");
    for (board, (start, goal)) in pairs.iter().enumerate() {
        assert_eq!(proven(&driver.outcome(board), start, goal), lengths[board]);
    }
}

#[test]
fn a_bound_waits_for_its_last_unit_and_a_checkpoint_keeps_that_unit() {
    let start = board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    let goal = standard("4x4");
    let folder = tempfile::tempdir().unwrap();
    let worker = with_tables("small");
    let path = folder.path().join("saved");
    let length = shortest(&worker, &start, &goal);
    let open = || Driver::new(vec![(start.clone(), goal.clone())]).unwrap().split_after(1).checkpoint(&path).unwrap();
    let mut driver = open();
    let opening = driver.split(3).unwrap();
    assert!(driver.split(3).is_none() && driver.merge(&run(&worker, &opening)));
    while Some(lower_bound(&driver, 0) + 2) < length {
        let bound = lower_bound(&driver, 0);
        let units = std::iter::from_fn(|| driver.split(3)).collect::<Vec<_>>();
        let results: Vec<_> = units.iter().map(|unit| run(&worker, unit)).collect();
        let (last, others) = results.split_last().unwrap();
        assert!(others.iter().all(|result| driver.merge(result)) && !others.iter().any(|result| driver.merge(result)));
        driver.save().unwrap();
        assert_eq!([lower_bound(&driver, 0), lower_bound(&open(), 0)], [bound; 2]);
        assert!(driver.merge(last));
    }

    // Every unit is out, and none comes back.
    assert!(std::iter::from_fn(|| driver.split(3)).count() > 3);
    driver.save().unwrap();
    let pairs = [(&start, &goal)];
    let mut found = None;
    let each = |outcome: Result<Outcome, SolveError>| {
        found = proven(&outcome.unwrap(), &start, &goal);
        std::ops::ControlFlow::Continue(())
    };
    worker.resume(&Checkpoint::open(&path, &pairs).unwrap(), each).unwrap();
    assert_eq!([found, proven(&open().outcome(0), &start, &goal)], [length; 2]);
    assert!(open().split(3).is_none());
}

#[test]
fn an_unfinished_unit_comes_back_and_is_split_again() {
    let start = board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    let goal = standard("4x4");
    let worker = hasty("small", &goal);
    let mut driver = Driver::new(vec![(start.clone(), goal.clone())]).unwrap().split_after(1);
    let opening = driver.split(1).unwrap();
    driver.merge(&run(&with_tables("small"), &opening));
    let mut bounds = Vec::new();
    while let Some(unit) = driver.split(1) {
        bounds.push(lower_bound(&driver, 0));
        assert!(driver.merge(&run(&worker, &unit)));
    }
    // A bound begins with two hands and a shortening at most.
    assert!(bounds.chunk_by(PartialEq::eq).any(|units| units.len() > 3), "{bounds:?}");
    assert_eq!(proven(&driver.outcome(0), &start, &goal), shortest(&Solver::new(), &start, &goal));
}

#[test]
fn what_cannot_be_run_is_refused() {
    let start = board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    let goal = standard("4x4");
    assert!(Driver::new(vec![(start.clone(), standard("3x3"))]).is_err());
    let unit = Driver::new(vec![(start, goal)]).unwrap().split(1).unwrap();
    let text = unit.to_string();
    let read = |text: &str| text.parse::<WorkUnit>().err();
    assert_eq!(read(&text.replace("15,14", "14,15")), Some(MessageError::Damaged));
    assert_eq!(read(&text[..text.len() - 1]), Some(MessageError::Damaged));
    assert_eq!(read(&text.replace("unit 1", "unit 2")), Some(MessageError::OtherVersion));
    assert_eq!(text.parse::<WorkResult>().err(), Some(MessageError::Damaged));
    assert_eq!(with_tables("large").memory(1 << 20).run_unit(&unit).err(), Some(SolveError::Unprepared(Limit::Memory)));
}

#[test]
fn a_hard_board_leaves_room_for_later_ones_and_can_be_given_up_alone() {
    let hard = (board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"), standard("4x4"));
    let easy = (board("1234.6758"), standard("3x3"));
    let worker = with_tables("small").threads(4);
    let run = |unit: &WorkUnit| worker.run_unit_on_one_thread(unit).unwrap();
    let mut driver = Driver::new(vec![hard, easy.clone(), easy.clone()]).unwrap().split_after(100);
    let opening = driver.split(8).unwrap();
    driver.merge(&run(&opening));
    let units: Vec<WorkUnit> = (0..5).map(|_| driver.split(8).unwrap()).collect();
    let of_hard_board = units.iter().filter(|unit| driver.board_of(unit) == Some(0)).count();
    assert_eq!(of_hard_board, 3);

    driver.give_up(0, Limit::Memory);
    assert!(driver.split(8).is_none());
    assert_eq!([0, 1, 2].map(|board| driver.is_done(board)), [true, false, false]);
    for unit in &units {
        driver.merge(&run(unit));
    }
    assert!(matches!(driver.outcome(0), Outcome::Stopped(stopped) if stopped.limit == Limit::Memory));
    assert!(driver.is_done(2) && proven(&driver.outcome(2), &easy.0, &easy.1) == Some(2));
}
