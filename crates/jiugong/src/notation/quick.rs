//! A shortcut for the two forms that large batches come in: `7134.6258` and `7 1 3/4 0 6/2 5 8`.
//! It takes only valid boards, and leaves everything else, errors too, to the full rules.

use crate::puzzle::{Board, Size};

pub(super) fn board(line: &str) -> Option<Board> {
    let mut tiles = Vec::with_capacity(line.len().min(25));
    if line.len() == 9 && line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        tiles.extend(line.bytes().map(|byte| u32::from(byte.saturating_sub(b'0'))));
        return Board::new(Size::new(3, 3).ok()?, tiles).ok();
    }
    let (mut number, mut width, mut rows) = (None, 0, 0);
    for byte in line.bytes().chain([b'/']) {
        match byte {
            b'0'..=b'9' => number = Some(number.unwrap_or(0_u32).checked_mul(10)?.checked_add((byte - b'0').into())?),
            b' ' | b'/' if tiles.len() < Size::MAX_CELLS => tiles.push(number.take()?),
            _ => return None,
        }
        if byte == b'/' {
            (width, rows) = (if rows == 0 { tiles.len() } else { width }, rows + 1);
            (tiles.len() == width * rows).then_some(())?;
        }
    }
    // A single row may belong to a grid.
    Board::new(Size::new(width, rows).ok().filter(|_| width > 1 && rows > 1)?, tiles).ok()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use crate::{Goal, Scrambler};

    use super::*;

    /// A comment at the end keeps a line off the shortcut.
    #[test]
    fn the_shortcut_agrees_with_the_full_rules() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut taken = 0;
        for seed in 0..20_000 {
            let size = Size::new(random.random_range(2..5), random.random_range(1..5)).unwrap();
            let mut line = Scrambler::new(&Goal::Standard.board(size), seed).uniform().to_string();
            if random.random_bool(0.3) {
                line.retain(|character| character.is_ascii_digit());
            }
            if random.random_bool(0.5) {
                let at = random.random_range(0..line.len());
                line.replace_range(at..=at, [".", "0", "9", " ", "/", "", "00"][random.random_range(0..7)]);
            }
            if let Some(quick) = board(&line) {
                assert_eq!(format!("{line} #").parse(), Ok(quick), "{line}");
                taken += 1;
            }
        }
        assert!(taken > 4000);
    }
}
