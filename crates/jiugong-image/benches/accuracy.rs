//! How many images are read, and how fast: `cargo bench --bench accuracy -- FOLDER...`.
//!
//! A folder's `LABELS.tsv` has a header, and then for each image its file, its kind, its board, and for a picture puzzle the
//! picture's file. A board is written as `1 2 3/4 5 6/7 8 0`, two are parted by ` -> `, and none is `-`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use jiugong_image::{Hints, Image, Sighting, read_numbers, read_pieces};

/// A picture has pieces that look alike, so it counts as read with this share of its cells in doubt.
const PICTURE_DOUBT: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Read,
    InDoubt,
    Refused,
    WrongWithoutDoubt,
}

fn verdict(sighting: &Sighting, board: &str, allowed_doubt: f64) -> Verdict {
    let tiles: Vec<u32> = board.split(['/', ' ']).map(|tile| tile.parse().unwrap()).collect();
    let is_wrong = |cell: usize| sighting.tiles[cell] != tiles[cell] && !sighting.doubtful.contains(&cell);
    let has_shape = sighting.shape.height == board.split('/').count() && sighting.tiles.len() == tiles.len();
    if !has_shape || (0..tiles.len()).any(is_wrong) {
        Verdict::WrongWithoutDoubt
    } else if sighting.doubtful.len() as f64 > allowed_doubt * tiles.len() as f64 {
        Verdict::InDoubt
    } else {
        Verdict::Read
    }
}

fn measure(folder: &Path) {
    let image = |name: &str| Image::decode(&std::fs::read(folder.join(name)).unwrap(), u64::MAX).unwrap();
    let mut counts = BTreeMap::<_, BTreeMap<_, usize>>::new();
    let mut times = Vec::new();
    let labels = std::fs::read_to_string(folder.join("LABELS.tsv")).unwrap();
    for line in labels.lines().skip(1) {
        let [file, kind, boards, picture, ..] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let began = Instant::now();
        let (found, allowed_doubt) = match picture {
            "" => (read_numbers(&image(file), Hints::default()), 0.0),
            _ => (read_pieces(&image(file), &image(picture), Hints::default()).into_iter().collect(), PICTURE_DOUBT),
        };
        times.push((began.elapsed(), file));
        let boards: Vec<&str> = boards.split(" -> ").filter(|&board| board != "-").collect();
        let each = found.iter().zip(&boards).map(|(sighting, board)| verdict(sighting, board, allowed_doubt));
        let verdict = match each.max() {
            None if !found.is_empty() => Verdict::WrongWithoutDoubt,
            Some(worst) if found.len() >= boards.len() || worst == Verdict::WrongWithoutDoubt => worst,
            _ => Verdict::Refused,
        };
        if verdict != Verdict::Read && (verdict != Verdict::Refused || !boards.is_empty()) {
            let seen: Vec<_> = found.iter().map(|sighting| (&sighting.tiles, &sighting.doubtful)).collect();
            println!("  {file}: {verdict:?} {seen:?}");
        }
        *counts.entry(kind).or_default().entry(verdict).or_default() += 1;
    }
    times.sort();
    println!("{}: {counts:?}", folder.display());
    println!("  median {:.2?}, slowest {:.2?}", times[times.len() / 2].0, times[times.len() - 1]);
}

fn main() {
    for folder in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        measure(Path::new(&folder));
    }
}
