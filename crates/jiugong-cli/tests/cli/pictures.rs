use crate::program::*;

#[test]
fn steps_print_every_board() {
    let wanted = [
        "Step 1 of 2: 5 up (blank D)\n  1 2 3\n  4 5 6\n  7 . 8\n",
        "Step 2 of 2: 8 left (blank R)\n  1 2 3\n  4 5 6\n  7 8 .\n",
    ];
    run(&["solve", "1234.6758", "--steps"]).says(0, &wanted);
    run(&["solve", "123456.78", "--steps", "--metric", "mtm"]).says(0, &["Step 1 of 1: 7 8 left (blank RR)"]);
    let piped = run(&["solve", "1234.6758", "--animate"]);
    piped.says(0, &wanted);
    piped.complains(0, "needs a terminal");
    run(&["solve", "1234.6758", "--steps", "--format", "json"]).complains(2, "--format text");
}

#[test]
fn a_strip_holds_each_board_and_a_batch_numbers_its_files() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["solve", "12/03", "21/30", "01/32", "--svg", "out.svg", "--lang", "zh"]).code, 1);
    let texts = |name: &str| {
        let text = std::fs::read_to_string(scratch.path(name)).unwrap();
        let document = roxmltree::Document::parse(&text).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text")).skip(1);
        texts.map(|node| node.text().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(texts("out.svg"), "初始 1 2 3 1. R 1 2 3");
    assert_eq!(texts("out-3.svg"), "初始 1 3 2 1. R 1 3 2 2. D 1 2 3");
    assert!(!scratch.path("out-2.svg").exists());
}

/// The picture that is left when all frames have been drawn, and their number.
fn played(board: &str) -> (Vec<u8>, usize) {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["solve", board, "--gif", "out.gif"]).code, 0);
    let mut decoder = gif::Decoder::new(std::fs::File::open(scratch.path("out.gif")).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut frames) = (vec![0; width * usize::from(decoder.height())], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (row, pixels) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            screen[row * width + usize::from(frame.left)..][..pixels.len()].copy_from_slice(pixels);
        }
        frames += 1;
    }
    (screen, frames)
}

#[test]
fn an_animation_ends_on_the_picture_of_the_goal() {
    let ((end, frames), (goal, one)) = (played("7134.6258"), played("12345678."));
    assert!(end == goal && end.iter().any(|&pixel| pixel != end[0]));
    assert_eq!((frames, one), (1 + 14 * 7, 1));
}

#[test]
fn an_animation_plays_at_the_speed_asked_for_or_says_why_not() {
    let scratch = Scratch::new();
    let hundredths = |speed| {
        let ran = scratch.run(&["solve", "8672543.1", "--gif", "out.gif", "--speed", speed]);
        let mut decoder = gif::Decoder::new(std::fs::File::open(scratch.path("out.gif")).unwrap()).unwrap();
        let delays: Vec<u16> = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
        // The first frame and the last move's are held.
        (delays[1..delays.len() - 1].iter().sum::<u16>(), ran.err.contains("50 moves a second at most"))
    };
    assert_eq!(["40", "50", "500"].map(hundredths), [(75, false), (60, false), (60, true)]);
}

#[test]
fn a_picture_that_cannot_be_made_leaves_the_answer() {
    let ran = run(&["solve", "1234.6758", "--format", "moves", "--gif", "no/folder.gif"]);
    ran.complains(4, "no/folder.gif: cannot be written");
    assert_eq!(ran.out, "DR\n");
    let scratch = Scratch::new();
    scratch.write("board.txt", "1234.6758");
    scratch.run(&["solve", "board.txt", "--svg", "board.txt"]).complains(2, "left as it is");
    assert_eq!([0, 1].map(|_| scratch.run(&["solve", "board.txt", "--svg", "a.svg"]).code), [0, 0]);
    let large = run(&["scramble", "--size", "30x30"]).out;
    let ran = feed(&["solve", "--time-limit", "0", "--svg", "a.svg", "--gif", "a.gif"], &large);
    ran.complains(2, "--svg: a strip holds");
    ran.complains(2, "--gif: it holds");
}
