//! Boards, moves and outcomes in words.

use jiugong::{
    Board, Cell, Goal, Grid, Metric, Move, Notation, Obstacle, Outcome, Slide, Solution, Stats, Stopped, Unsolvable,
};

use super::parity::explanation;
use crate::case::Case;
use crate::messages::{Lang, Worded};
use crate::method::Method;
use crate::{parity, say};

/// A board in aligned columns, a line a row, with `.` for the blank.
pub fn grid(board: impl Into<Grid>) -> String {
    marked_grid(&board.into(), |_, text| text)
}

/// `mark` may dress up each cell's text.
pub fn marked_grid(board: &Grid, mark: impl Fn(usize, String) -> String) -> String {
    let width = board.cells().filter_map(Cell::number).max().unwrap_or(0).to_string().len();
    let cell = |(index, cell): (usize, Cell)| {
        format!(
            " {}",
            mark(index, if cell == Cell::Blank { format!("{:>width$}", ".") } else { format!("{cell:>width$}") })
        )
    };
    let cells: Vec<String> = board.cells().enumerate().map(cell).collect();
    let rows = cells.chunks(board.size().width()).map(|row| format!(" {}", row.concat()));
    // A single row or column has no grid to show its shape.
    if board.size().width().min(board.size().height()) == 1 {
        format!("  {board}")
    } else {
        rows.collect::<Vec<_>>().join("\n")
    }
}

fn goal_in_chinese(name: Goal) -> &'static str {
    match name {
        Goal::BlankFirst => "空格在最前",
        Goal::Snail => "螺旋形",
        Goal::FirstRow => "第一行",
        Goal::FirstColumn => "第一列",
        Goal::Fringe => "第一行和第一列",
        Goal::Standard => "标准",
    }
}

pub fn start_and_goal(case: &Case, lang: Lang) -> String {
    let is_the_goal = |name: &&Goal| name.grid(case.start()).is_ok_and(|named| named == *case.goal());
    let name = match Goal::ALL.iter().find(is_the_goal) {
        Some(&name) => {
            let chinese = goal_in_chinese(name);
            say!(lang, " ({name})", "（{chinese}）")
        }
        None => String::new(),
    };
    let start = marked_grid(case.start(), |_, text| text);
    let goal = marked_grid(case.goal(), |_, text| text);
    say!(lang, "Start:\n{start}\nGoal{name}:\n{goal}", "初始状态：\n{start}\n目标状态{name}：\n{goal}")
}

/// The boards, and how they are solved if that is not the usual way.
pub fn heading(case: &Case, method: Option<&Method>, metric: Metric, lang: Lang) -> String {
    let mut lines = vec![start_and_goal(case, lang)];
    if let Some(method) = method {
        let name = method.in_words(lang);
        lines.push(say!(lang, "Method: {name}", "算法：{name}"));
    }
    if metric == Metric::MultiTile {
        lines.push(say!(
            lang,
            "Metric: a slide of several tiles in one line counts one",
            "计步方式：同一行或同一列的多个滑块一起滑动算一步"
        ));
    }
    lines.join("\n")
}

pub fn verdict(case: &Case, outcome: &Outcome, notation: Notation, lang: Lang) -> String {
    match outcome {
        Outcome::Solved(found) => format!("{}\n{}", solution(case, found, notation, lang), work(found.stats(), lang)),
        Outcome::Unsolvable(unsolvable) => no_way(case, unsolvable, lang),
        Outcome::Stopped(stopped) => {
            let best = outcome.best_known().map(|best| solution(case, best, notation, lang) + "\n").unwrap_or_default();
            format!("{}\n{best}{}", stop(stopped, lang), work(&stopped.stats, lang))
        }
    }
}

/// What the moves on this board mean.
pub fn notation_meaning(start: &Grid, notation: Notation, lang: Lang) -> String {
    match notation {
        _ if start.only_blank().is_none() => {
            say!(lang, "from cell>to cell, counted from 0", "从哪格>到哪格，从 0 数起")
        }
        Notation::Blank => say!(lang, "direction of the blank", "空格的移动方向"),
        Notation::Tile => say!(lang, "direction of the tile", "滑块的移动方向"),
        _ => say!(lang, "tiles to slide", "依次移动的滑块"),
    }
}

/// One move in words, with its letters. It is one step of the blank, or several in one direction.
pub fn slide(board: &Grid, slides: &[Slide], notation: Notation, lang: Lang) -> String {
    let tile = slides.iter().map(|slide| board.at(slide.from).to_string()).collect::<Vec<_>>().join(" ");
    let way = match slides[0].step(board.size()) {
        Move::Down => say!(lang, "up", "上"),
        Move::Left => say!(lang, "right", "右"),
        Move::Right => say!(lang, "left", "左"),
        Move::Up => say!(lang, "down", "下"),
    };
    let letter = notation.write_slides(board, slides);
    match if board.only_blank().is_some() { notation } else { Notation::Tile } {
        Notation::Blank => say!(lang, "{tile} {way} (blank {letter})", "{tile} 向{way}（空格 {letter}）"),
        Notation::Tile => say!(lang, "{tile} {way} ({letter})", "{tile} 向{way}（{letter}）"),
        _ => say!(lang, "{tile} {way}", "{tile} 向{way}"),
    }
}

/// `bound` is the proven lower bound.
pub fn length(length: usize, bound: usize, lang: Lang) -> String {
    if length == bound {
        say!(lang, "Length: {length}, proven shortest", "步数：{length}，已证明最短")
    } else {
        say!(
            lang,
            "Length: {length}, not proven shortest; no solution has fewer than {bound}",
            "步数：{length}，未证明最短；任何解都不少于 {bound} 步"
        )
    }
}

/// Its length and its moves.
pub fn solution(case: &Case, solution: &Solution, notation: Notation, lang: Lang) -> String {
    let start = case.start();
    let meaning = notation_meaning(start, notation, lang);
    let moves = match solution.moves() {
        [] => say!(lang, "none", "无"),
        _ => moves(case, solution, notation),
    };
    let moves = say!(lang, "Moves ({meaning}): {moves}", "走法（{meaning}）：{moves}");
    let stages =
        solution.stages().map(|stages| super::stages::lines(start, &solution.slides(start), stages, notation, lang));
    format!("{}\n{moves}{}", length(solution.length(), solution.lower_bound(), lang), stages.unwrap_or_default())
}

/// Only the moves.
pub fn moves(case: &Case, solution: &Solution, notation: Notation) -> String {
    match case.start().as_board() {
        // A large board's solution would take sixteen times the memory as slides.
        Some(board) => notation.write(board, solution.moves()),
        None => notation.write_slides(case.start(), &solution.slides(case.start())),
    }
}

fn work(stats: &Stats, lang: Lang) -> String {
    let Stats { expanded, generated, .. } = stats;
    let seconds = stats.time.as_secs_f64();
    let stored = stats
        .stored
        .map(|stored| say!(lang, ", {stored} stored at most", "，最多同时存储 {stored} 个"))
        .unwrap_or_default();
    say!(
        lang,
        "Nodes: {expanded} expanded, {generated} generated{stored}, in {seconds:.6} s",
        "节点：扩展 {expanded} 个，生成 {generated} 个{stored}，用时 {seconds:.6} 秒"
    )
}

pub fn stop(stopped: &Stopped, lang: Lang) -> String {
    let cause = stopped.limit.in_words(lang);
    let bound = stopped.lower_bound;
    if !stopped.is_solvable {
        return say!(
            lang,
            "Stopped: {cause}. Whether the board is solvable is not known; it would take at least {bound} moves.",
            "已停止：{cause}。尚不知此局面是否有解；若有解，不少于 {bound} 步。"
        );
    }
    say!(
        lang,
        "Stopped: {cause}. The board is solvable, in no fewer than {bound} moves.",
        "已停止：{cause}。此局面有解，且不少于 {bound} 步。"
    )
}

pub fn no_way(case: &Case, unsolvable: &Unsolvable, lang: Lang) -> String {
    let reason = if let (Obstacle::Parity { .. }, Some((start, goal))) = (unsolvable.obstacle, case.problem.boards()) {
        parity_reason(start, goal, lang)
    } else {
        let obstacle = unsolvable.obstacle.in_words(lang);
        say!(lang, "{obstacle}.", "{obstacle}。")
    };
    let verdict = say!(lang, "Unsolvable: {reason}", "无解：{reason}");
    let Some(reachable) = &unsolvable.reachable else { return verdict };
    let reachable = grid(reachable);
    let name = match unsolvable.reachable_name {
        Some(name) => say!(lang, "the {name} goal (--goal {name})", " {name} 目标（--goal {name}）"),
        None => say!(lang, "this goal", "下面的目标"),
    };
    say!(lang, "{verdict}\nThe board can reach {name}:\n{reachable}", "{verdict}\n此局面可以到达{name}：\n{reachable}")
}

fn parity_reason(start: &Board, goal: &Board, lang: Lang) -> String {
    let mut lines = vec![
        say!(
            lang,
            "start and goal differ in parity, which no move can change.",
            "初始状态与目标状态的奇偶性不同，而任何走法都不能改变奇偶性。"
        ),
        explanation(start, goal, lang),
    ];
    if let Some([one, other]) = parity::mending_swap(start, goal) {
        lines.push(say!(
            lang,
            "Swapping two tiles of the start, such as {one} and {other}, would mend it.",
            "交换初始状态中的任意两个滑块（如 {one} 和 {other}）即可有解。"
        ));
    }
    lines.join("\n")
}
