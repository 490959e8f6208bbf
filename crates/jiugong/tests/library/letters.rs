//! Boards whose tiles are letters.

use jiugong::{Goal, Grid, Marks, Notation, Problem, ProblemError, Reader, Solver};

use crate::general::grid;

fn read(text: &str, repeats: bool) -> Vec<String> {
    let shown = |entry: jiugong::Entry<Grid>| {
        entry.goal.map_or(entry.start.to_string(), |goal| format!("{} > {goal}", entry.start))
    };
    Reader::of_text(text).grids(repeats).map(|entry| entry.map_or_else(|error| format!("!{error}"), shown)).collect()
}

#[test]
fn every_form_takes_letters() {
    for text in [
        "A B C/D _ F/G E H",
        "A B C D 0 F G E H",
        "ABCD_FGEH",
        "ABC D_F GEH",
        "ABC/D.F/GEH",
        "ABC\nD*F\nGEH\n",
        "Easy\nABC\r\nD_F\r\nGEH",
        "A B C\nD   F\nG E H",
        "A B C\nD x F\nG E H",
        "3\nA,B,C\nD,,F\nG,E,H\n",
        "3x3\nA\tB\tC\nD\t-\tF\nG\tE\tH",
        "Puzzle 1: A B C D _ F G E H",
        "start = [['A', 'B', 'C'], ['D', ' ', 'F'], ['G', 'E', 'H']]",
        "[[\"A\",\"B\",\"C\"],\n [\"D\",null,\"F\"],\n [\"G\",\"E\",\"H\"]]",
        "Ａ　Ｂ　Ｃ／Ｄ　＿　Ｆ／Ｇ　Ｅ　Ｈ",
        "+---+---+---+\n| A | B | C |\n| D |   | F |\n| G | E | H |\n+---+---+---+",
        "id,start\nfirst,A B C/D 0 F/G E H\n",
        r#"{"start":"ABC/D_F/GEH"}"#,
        r#"{"size":"3x3","start":[1,2,3,4,0,6,7,5,8],"names":["A","B","C","D","E","F","G","H"]}"#,
    ] {
        assert_eq!(read(text, false), ["A B C/D 0 F/G E H"], "{text}");
    }
}

#[test]
fn letters_of_any_script_are_tiles() {
    assert_eq!(
        read("起点：\n春 眠 不\n空 晓 处\n目标：\n春眠不\n晓处空\n", false),
        ["春 眠 不/0 晓 处 > 春 眠 不/晓 处 0"]
    );
    assert_eq!(read("空 山 新\n雨 后 _", false), ["空 山 新/雨 后 0"]);
    assert_eq!(read("αβ/γ. -> γα/.β", false), ["α β/γ 0 > γ α/0 β"]);
    assert_eq!(read("start: w x/y _ goal: _ w/x y", false), ["w x/y 0 > 0 w/x y"]);
    assert_eq!(read("start\nGRR\nGGR\nB*B\ngoal\nRRR\n???\n???\n", true), ["G R R/G G R/B 0 B > R R R/? ? ?/? ? ?"]);
    assert_eq!(read("ABCD_FGEH\n7134.6258\nA B C/D _ F/G E H", false).len(), 2);
    assert_eq!(read("ABCD_FGEH\nABC_DFGEH\n", false).len(), 2);
    assert_eq!(read("A B\nC _\nA B\n_ C\n", false), ["A B/C 0", "A B/0 C"]);
    assert!(read("GRR\nGGR\nB*B", false)[0].contains("tile B appears twice"));
    assert!(read("A B C\nD _\nG E H", false)[0].contains("row 2 has 2 cells"));
    let marks = Marks::default().wall("#").unwrap().blank("o").unwrap();
    assert_eq!(Reader::of_text("# B C\nD o F").grids(false).marks(marks).only().unwrap().to_string(), "= B C/D 0 F");
}

#[test]
fn words_and_headers_beside_numbers_stay_titles() {
    for title in ["old_input", "test_data", "a b c", "x,y,z", "Solve.", "why?", "A_B"] {
        assert_eq!(read(&format!("{title}\n1 2 3\n4 0 6\n7 5 8"), false), ["1 2 3/4 0 6/7 5 8"], "{title}");
    }
}

#[test]
fn a_goals_letters_are_those_of_its_start() {
    let start = grid("b a =/d 0 c");
    assert_eq!(Goal::Standard.grid(&start).unwrap().to_string(), "a b =/c d 0");
    let problem = Problem::new(start.clone(), grid("d ? =/? ? ?")).unwrap();
    assert_eq!(problem.goal().codes()[0], 4);
    let outcome = Solver::new().solve(&start, problem.goal()).unwrap();
    let slides = outcome.solution().unwrap().slides(&start);
    assert_eq!(Notation::Numbers.write_slides(&start, &slides), "a b d");
    assert_eq!(Notation::Numbers.read_slides(&start, "a b d").unwrap().0, &slides[..]);
    let missing = ProblemError::TooFewNamed { name: 'z', start: 0, goal: 1 };
    assert_eq!(Problem::new(start, grid("z ? =/? ? ?")), Err(missing));
}

#[test]
fn a_lettered_board_takes_the_ordinary_search() {
    let start = grid("O N A F/I K D L/_ J G C/M H E B");
    let outcome = Solver::new().node_limit(0).solve(&start, &Goal::Standard.grid(&start).unwrap()).unwrap();
    assert!(start.is_ordinary() && outcome.best_known().is_some());
}
