//! Boards, moves and outcomes in words.

use jiugong::general::{Cell, Grid, NamedGoal, Slide};
use jiugong::{Goal, Metric, Move, Notation, Obstacle, Outcome, Solution, Stats, Stopped, Unsolvable};

use super::parity::explanation;
use crate::case::{AnyCase, Case};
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

pub fn start_and_goal(case: &AnyCase, lang: Lang) -> String {
    let [start, goal] = case.grids();
    let named = NamedGoal::ALL.iter().find(|name| name.grid(&start).is_ok_and(|named| named == goal));
    let chinese = |name: &NamedGoal| match name {
        NamedGoal::Whole(Goal::BlankFirst) => "空格在最前",
        NamedGoal::Whole(Goal::Snail) => "螺旋形",
        NamedGoal::FirstRow => "第一行",
        NamedGoal::FirstColumn => "第一列",
        NamedGoal::Fringe => "第一行和第一列",
        _ => "标准",
    };
    let name = named.map(|name| (name, chinese(name))).map(|(name, chinese)| say!(lang, " ({name})", "（{chinese}）"));
    let name = name.unwrap_or_default();
    let (start, goal) = (grid(start), grid(goal));
    say!(lang, "Start:\n{start}\nGoal{name}:\n{goal}", "初始状态：\n{start}\n目标状态{name}：\n{goal}")
}

/// The boards, and how they are solved if that is not the usual way.
pub fn heading(case: &AnyCase, method: Option<&Method>, metric: Metric, lang: Lang) -> String {
    let method =
        method.map(|method| method.in_words(lang)).map(|name| say!(lang, "\nMethod: {name}", "\n算法：{name}"));
    let metric = (metric == Metric::MultiTile).then(|| {
        say!(
            lang,
            "\nMetric: a slide of several tiles in one line counts one",
            "\n计步方式：同一行或同一列的多个滑块一起滑动算一步"
        )
    });
    start_and_goal(case, lang) + &method.unwrap_or_default() + &metric.unwrap_or_default()
}

pub fn verdict(case: &AnyCase, outcome: &Outcome, notation: Notation, lang: Lang) -> String {
    match outcome {
        Outcome::Solved(found) => format!("{}\n{}", solution(case, found, notation, lang), work(found.stats(), lang)),
        Outcome::Unsolvable(unsolvable) => {
            case.as_ordinary().map(|case| no_way(case, unsolvable, lang)).unwrap_or_default()
        }
        Outcome::Barred(barrier) => {
            let reason = barrier.in_words(lang);
            say!(lang, "Unsolvable: {reason}.", "无解：{reason}。")
        }
        Outcome::Stopped(stopped) => {
            let best = outcome.best_known().map(|best| solution(case, best, notation, lang) + "\n").unwrap_or_default();
            format!("{}\n{best}{}", stop(stopped, lang), work(&stopped.stats, lang))
        }
        _ => String::new(),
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
pub fn solution(case: &AnyCase, solution: &Solution, notation: Notation, lang: Lang) -> String {
    let [start, _] = case.grids();
    let meaning = notation_meaning(&start, notation, lang);
    let moves = match solution.moves() {
        [] => say!(lang, "none", "无"),
        _ => moves(case, solution, notation),
    };
    let moves = say!(lang, "Moves ({meaning}): {moves}", "走法（{meaning}）：{moves}");
    let stages =
        solution.stages().map(|stages| super::stages::lines(&start, &case.slides(solution), stages, notation, lang));
    format!("{}\n{moves}{}", length(solution.length(), solution.lower_bound(), lang), stages.unwrap_or_default())
}

/// Only the moves.
pub fn moves(case: &AnyCase, solution: &Solution, notation: Notation) -> String {
    match case {
        AnyCase::Ordinary(case) => notation.write(&case.start, solution.moves()),
        AnyCase::General { problem, .. } => notation.write_slides(problem.start(), &case.slides(solution)),
    }
}

fn work(stats: &Stats, lang: Lang) -> String {
    let (expanded, generated, seconds) = (stats.expanded, stats.generated, stats.time.as_secs_f64());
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
    let (cause, bound) = (stopped.limit.in_words(lang), stopped.lower_bound);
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
    let reason = match (lang, unsolvable.obstacle) {
        (_, Obstacle::Parity { .. }) => {
            let swap = parity::mending_swap(&case.start, &case.goal).map(|[one, other]| {
                say!(
                    lang,
                    "\nSwapping two tiles of the start, such as {one} and {other}, would mend it.",
                    "\n交换初始状态中的任意两个滑块（如 {one} 和 {other}）即可有解。"
                )
            });
            let explanation = explanation(&case.start, &case.goal, lang) + &swap.unwrap_or_default();
            say!(
                lang,
                "start and goal differ in parity, which no move can change.\n{explanation}",
                "初始状态与目标状态的奇偶性不同，而任何走法都不能改变奇偶性。\n{explanation}"
            )
        }
        (Lang::Zh, Obstacle::Order { first, second, .. }) => {
            format!("初始状态中 {first} 在 {second} 之前，目标状态中却相反，而排成一线的滑块无法互相越过。")
        }
        (_, obstacle) => format!("{obstacle}."),
    };
    let name = unsolvable.reachable_name.map_or_else(
        || say!(lang, "this goal", "下面的目标"),
        |name| say!(lang, "the {name} goal (--goal {name})", " {name} 目标（--goal {name}）"),
    );
    let reachable = grid(&unsolvable.reachable);
    say!(
        lang,
        "Unsolvable: {reason}\nThe board can reach {name}:\n{reachable}",
        "无解：{reason}\n此局面可以到达{name}：\n{reachable}"
    )
}
