//! Why a pair has no solution, worked through as a textbook does: by inversions and the blank's row.

use jiugong::Board;

use crate::messages::Lang;
use crate::parity::{blank_row, inversions};
use crate::say;

/// Up to this many tiles, the sum is written out.
const MAX_TERMS: usize = 35;

fn worked(board: &Board, lang: Lang) -> String {
    let join = |numbers: Vec<u32>, between| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(between);
    let tiles: Vec<u32> = board.tiles().iter().copied().filter(|&tile| tile != 0).collect();
    let total = inversions(board);
    let row = blank_row(board);
    if tiles.len() > MAX_TERMS {
        return say!(lang, "{total} inversions; the blank is in row {row}", "逆序数为 {total}，空格在第 {row} 行");
    }
    let tiles = join(tiles, " ");
    let terms = join(board.inversions(), "+");
    say!(
        lang,
        "{tiles} has {terms} = {total}; the blank is in row {row}",
        "{tiles}，逆序数 {terms} = {total}，空格在第 {row} 行"
    )
}

/// The boards have at least two rows and two columns, and cannot reach each other.
pub fn explanation(start: &Board, goal: &Board, lang: Lang) -> String {
    let ours = worked(start, lang);
    let theirs = worked(goal, lang);
    let passed = start.size().width() - 1;
    let counts = say!(
        lang,
        "Read the tiles row by row, without the blank, and count for each the smaller ones after it (its inversions):\n  start: {ours}\n  goal:  {theirs}\nA sideways move keeps this order, and a move up or down takes one tile past {passed} more.",
        "按行读出各滑块（不含空格），数出每个滑块之后比它小的滑块个数，相加即为逆序数：\n  初始：{ours}\n  目标：{theirs}\n左右移动不改变这个顺序；上下移动使一个滑块越过另外 {passed} 个。",
    );
    let rows_count = passed % 2 == 1;
    let [ours, theirs] = [start, goal].map(|board| {
        let count = inversions(board);
        let row = blank_row(board) as u64;
        let (sum, total) = if rows_count {
            (format!("{count} + {row} = {}", count + row), count + row)
        } else {
            (count.to_string(), count)
        };
        if total % 2 == 0 {
            say!(lang, "even ({sum})", "偶数（{sum}）")
        } else {
            say!(lang, "odd ({sum})", "奇数（{sum}）")
        }
    });
    let rule = if rows_count {
        say!(
            lang,
            "That changes both the count and the blank's row by an odd number, so their sum stays even or stays odd.",
            "这使逆序数和空格所在的行号都改变一个奇数，所以两者之和的奇偶性永远不变。"
        )
    } else {
        say!(
            lang,
            "That changes the count by an even number, so it stays even or stays odd, whatever the blank's row.",
            "这使逆序数改变一个偶数，所以无论空格在哪一行，逆序数的奇偶性永远不变。"
        )
    };
    let verdict = say!(
        lang,
        "It is {ours} for the start and {theirs} for the goal.",
        "这个数在初始状态是{ours}，在目标状态却是{theirs}。"
    );
    format!("{counts}\n{rule}\n{verdict}")
}
