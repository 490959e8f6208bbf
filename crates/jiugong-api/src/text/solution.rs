//! Boards, moves and outcomes in words.

use jiugong::{
    Board, Cell, Goal, Grid, Metric, Move, Notation, Obstacle, Outcome, Rules, Slide, Solution, Stats, Stopped,
    Unsolvable,
};

use unicode_width::UnicodeWidthStr;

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
    let width = board.cells().map(|cell| board.label(cell).width()).max().unwrap_or(0);
    let cell = |(index, cell): (usize, Cell)| {
        let label = if cell == Cell::Blank { ".".to_owned() } else { board.label(cell) };
        format!(" {}", mark(index, " ".repeat(width.saturating_sub(label.width())) + &label))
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
    let start = grid(case.start().clone());
    let mut lines = vec![say!(lang, "Start:\n{start}", "初始状态：\n{start}")];
    for (nth, goal) in case.goal().goals().into_iter().enumerate() {
        let is_the_goal = |name: &&Goal| name.grid(case.start()).is_ok_and(|named| named == goal);
        let name = match Goal::ALL.iter().find(is_the_goal) {
            Some(&name) => {
                let chinese = goal_in_chinese(name);
                say!(lang, " ({name})", "（{chinese}）")
            }
            None => String::new(),
        };
        let goal = grid(goal);
        lines.push(match nth {
            0 => say!(lang, "Goal{name}:\n{goal}", "目标状态{name}：\n{goal}"),
            _ => say!(lang, "Or{name}:\n{goal}", "或者{name}：\n{goal}"),
        });
    }
    lines.extend(rules(case.start().rules(), lang));
    lines.join("\n")
}

/// `None` for the plain rules.
pub(super) fn rules(rules: &Rules, lang: Lang) -> Option<String> {
    let mut parts = Vec::new();
    if rules.wrap {
        parts.push(say!(lang, "wrap-around", "首尾相接"));
    }
    if rules.diagonal {
        parts.push(say!(lang, "diagonal moves", "可斜向移动"));
    }
    parts.extend(rules.links.iter().map(|link| say!(lang, "link {link}", "连线 {link}")));
    parts.extend(rules.costs.iter().map(|costs| say!(lang, "costs {costs}", "代价 {costs}")));
    let all = parts.join(&say!(lang, "; ", "；"));
    (!parts.is_empty()).then(|| say!(lang, "Rules: {all}", "规则：{all}"))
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
            format!("{}\n{best}{}", stop(case, stopped, lang), work(&stopped.stats, lang))
        }
    }
}

/// What the moves on this board mean.
pub fn notation_meaning(start: &Grid, notation: Notation, lang: Lang) -> String {
    match notation {
        _ if !start.has_directions() => {
            say!(lang, "from cell>to cell, counted from 0", "从哪格>到哪格，从 0 数起")
        }
        Notation::Blank => say!(lang, "direction of the blank", "空格的移动方向"),
        Notation::Tile => say!(lang, "direction of the tile", "滑块的移动方向"),
        _ => say!(lang, "tiles to slide", "依次移动的滑块"),
    }
}

/// One move in words, with its letters. It is one step of the blank, or several in one direction.
pub fn slide(board: &Grid, slides: &[Slide], notation: Notation, lang: Lang) -> String {
    let tile = slides.iter().map(|slide| board.label(board.at(slide.from))).collect::<Vec<_>>().join(" ");
    let letter = notation.write_slides(board, slides);
    let Some(step) = board.step(slides[0]) else {
        let cell = slides[0].to;
        return say!(lang, "{tile} to cell {cell} ({letter})", "{tile} 到格子 {cell}（{letter}）");
    };
    let way = match step {
        Move::Down => say!(lang, "up", "上"),
        Move::Left => say!(lang, "right", "右"),
        Move::Right => say!(lang, "left", "左"),
        Move::Up => say!(lang, "down", "下"),
    };
    match if board.has_directions() { notation } else { Notation::Tile } {
        Notation::Blank => say!(lang, "{tile} {way} (blank {letter})", "{tile} 向{way}（空格 {letter}）"),
        Notation::Tile => say!(lang, "{tile} {way} ({letter})", "{tile} 向{way}（{letter}）"),
        _ => say!(lang, "{tile} {way}", "{tile} 向{way}"),
    }
}

/// `bound` is the proven lower bound: on the `cost` if there is one, and otherwise on the length.
pub fn length(length: usize, cost: Option<usize>, bound: usize, lang: Lang) -> String {
    if cost == Some(bound) {
        say!(lang, "Cost: {bound}, proven cheapest; length: {length}", "代价：{bound}，已证明最小；步数：{length}")
    } else if let Some(cost) = cost {
        say!(
            lang,
            "Cost: {cost}, not proven cheapest; no solution costs less than {bound}; length: {length}",
            "代价：{cost}，未证明最小；任何解的代价都不低于 {bound}；步数：{length}"
        )
    } else if length == bound {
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
    let moves = match solution.length() {
        0 => say!(lang, "none", "无"),
        _ => moves(case, solution, notation),
    };
    let moves = say!(lang, "Moves ({meaning}): {moves}", "走法（{meaning}）：{moves}");
    let stages =
        solution.stages().map(|stages| super::stages::lines(start, &solution.slides(start), stages, notation, lang));
    let length = length(solution.length(), solution.cost(), solution.lower_bound(), lang);
    let mut all = format!("{length}\n{moves}{}", stages.unwrap_or_default());
    if case.goal().has_other_goals() {
        let reached = case.goal_reached(Some(solution));
        all += &say!(lang, "\nGoal reached: {reached}", "\n到达的目标：{reached}");
    }
    all
}

/// Only the moves.
pub fn moves(case: &Case, solution: &Solution, notation: Notation) -> String {
    match case.start().as_board().filter(|_| case.start().names().is_empty()) {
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

pub fn stop(case: &Case, stopped: &Stopped, lang: Lang) -> String {
    let cause = stopped.limit.in_words(lang);
    let bound = stopped.lower_bound;
    match (stopped.is_solvable, case.has_costs()) {
        (false, false) => say!(
            lang,
            "Stopped: {cause}. Whether the board is solvable is not known; it would take at least {bound} moves.",
            "已停止：{cause}。尚不知此局面是否有解；若有解，不少于 {bound} 步。"
        ),
        (false, true) => say!(
            lang,
            "Stopped: {cause}. Whether the board is solvable is not known; it would cost at least {bound}.",
            "已停止：{cause}。尚不知此局面是否有解；若有解，代价不低于 {bound}。"
        ),
        (true, false) => say!(
            lang,
            "Stopped: {cause}. The board is solvable, in no fewer than {bound} moves.",
            "已停止：{cause}。此局面有解，且不少于 {bound} 步。"
        ),
        (true, true) => say!(
            lang,
            "Stopped: {cause}. The board is solvable, at a cost of at least {bound}.",
            "已停止：{cause}。此局面有解，且代价不低于 {bound}。"
        ),
    }
}

pub fn no_way(case: &Case, unsolvable: &Unsolvable, lang: Lang) -> String {
    let reason = if let (Obstacle::Parity { .. }, Some((start, goal))) = (unsolvable.obstacle, case.problem.boards()) {
        parity_reason(start, goal, lang)
    } else {
        let obstacle = unsolvable.obstacle.in_words(lang);
        say!(lang, "{obstacle}.", "{obstacle}。")
    };
    let mut verdict = if case.goal().has_other_goals() {
        say!(
            lang,
            "Unsolvable: no goal can be reached. For the first, {reason}",
            "无解：每个目标都无法到达。就第一个而言，{reason}"
        )
    } else {
        say!(lang, "Unsolvable: {reason}", "无解：{reason}")
    };
    let has_numbers =
        matches!(unsolvable.obstacle, Obstacle::Parity { .. } | Obstacle::Order { .. } | Obstacle::OutOfReach { .. });
    if has_numbers && !case.start().names().is_empty() {
        let key: Vec<String> =
            (1..).zip(case.start().names()).map(|(number, name)| format!("{name}={number}")).collect();
        let key = key.join(" ");
        verdict += &say!(lang, "\nThe tiles are numbered here: {key}", "\n这里的滑块编号为：{key}");
    }
    let Some(reachable) = &unsolvable.reachable else { return verdict };
    let reachable = grid(Grid::from(reachable).like(case.start()));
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
