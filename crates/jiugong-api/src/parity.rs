//! The counts by which a textbook shows that a pair has no solution.

use jiugong::Board;

pub fn inversions(board: &Board) -> u64 {
    board.inversions().into_iter().map(u64::from).sum()
}

/// Counted from 1 at the top.
pub fn blank_row(board: &Board) -> usize {
    board.blank() / board.size().width() + 1
}

/// Two tiles whose swap in the start lets it reach the goal. Any two would; these are the pair that sends most
/// tiles home, and so the likeliest slip. `None` on a single line, where parity is not the obstacle.
pub fn mending_swap(start: &Board, goal: &Board) -> Option<[u32; 2]> {
    let size = start.size();
    if size.width().min(size.height()) == 1 {
        return None;
    }
    let tiles = start.tiles();
    let wanted = goal.tiles();
    let mut homes = vec![0; size.cells()];
    for (cell, &tile) in wanted.iter().enumerate() {
        homes[tile as usize] = cell;
    }
    let homeward = (0..size.cells()).map(|cell| [cell, homes[tiles[cell] as usize]]);
    // One of the last two pairs has no blank, so there is a swap even if none sends a tile home.
    let pairs = homeward.chain([[0, 1], [2, 3]]);
    let pairs = pairs.filter(|&[one, other]| one != other && tiles[one] != 0 && tiles[other] != 0);
    let sent_home =
        |&[one, other]: &[usize; 2]| u8::from(tiles[one] == wanted[other]) + u8::from(tiles[other] == wanted[one]);
    let [one, other] = pairs.max_by_key(sent_home)?.map(|cell| tiles[cell]);
    Some([one.min(other), one.max(other)])
}
