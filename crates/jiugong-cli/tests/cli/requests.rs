//! The command line and the routes share each job's request, and every input shares one decoder.

use serde_json::json;

use crate::program::*;
use crate::server::Server;

/// "初始状态：13524678.\n目标状态：46758123.\n" in GB18030.
const PAIR_IN_GB18030: &[u8] =
    b"\xb3\xf5\xca\xbc\xd7\xb4\xcc\xac\xa3\xba13524678.\n\xc4\xbf\xb1\xea\xd7\xb4\xcc\xac\xa3\xba46758123.\n";

#[test]
fn moves_have_the_same_forms_on_every_board() {
    let server = Server::start(&[]);
    for start in ["1 2 3/4 5 6/0 7 8", "1 2 3/4 = 6/0 7 8"] {
        for moves in [json!("R2"), json!("rr"), json!(["R", "R"]), json!([7, 8]), json!([[7, 6], [8, 7]])] {
            let record = server.post("check", &json!({"start": start, "moves": moves})).json();
            assert_eq!((&record["solved"], &record["length"]), (&json!(true), &json!(2)), "{start}: {moves}");
        }
        let in_tiles = server.post("hint", &json!({"start": start, "plan": "L2", "notation": "tile"})).json();
        assert_eq!(in_tiles["plan"], "RR");
    }
}

#[test]
fn a_review_and_a_listing_have_routes() {
    let server = Server::start(&[]);
    let printed = run(&["review", "1234.6758", "--moves", "LRDR", "--format", "json"]).records().remove(0);
    let review = server.post("review", &json!({"start": "1234.6758", "moves": "LRDR"})).json();
    assert_eq!((&review["lost"], &review["mistakes"]), (&json!(2), &printed["mistakes"]));
    let undone = server.post("review", &json!({"moves": "DR", "size": "3x3"})).json();
    assert_eq!(undone["start"], json!([1, 2, 3, 4, 0, 6, 7, 5, 8]));

    let listing = server.post("solve", &json!({"start": "03/21", "all": true})).json();
    assert_eq!((&listing["solutions"], &listing["complete"]), (&json!(["DRULDR", "RDLURD"]), &json!(true)));
    let capped = server.post("solve", &json!({"start": "03/21", "all": true, "max_solutions": 1})).json();
    assert_eq!((&capped["solutions"], &capped["complete"]), (&json!(["DRULDR"]), &json!(false)));
}

#[test]
fn a_request_is_refused_in_the_same_words_everywhere() {
    let server = Server::start(&[]);
    for (flags, mut fields, message) in [
        ("--within 2 --optimal", json!({"within": 2, "optimal": true}), "--within does not go with --optimal"),
        ("--all --stages rows", json!({"all": true, "stages": "rows"}), "--all does not go with --stages"),
        ("--all --algorithm bfs", json!({"all": true, "algorithm": "bfs"}), "--all is not for the textbook"),
        ("--within 0.5", json!({"within": 0.5}), "--within: give a number from 1 to 1000"),
        ("--weight 1001", json!({"weight": 1001}), "--weight: give a number from 0 to 1000"),
    ] {
        run(&["solve", "1234.6758"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>()).complains(2, message);
        fields["start"] = json!("1234.6758");
        server.post("solve", &fields).refuses(400, &message.replace("--", ""));
    }
}

#[test]
fn text_in_another_encoding_needs_its_name() {
    let scratch = Scratch::new();
    scratch.write("pair.txt", PAIR_IN_GB18030);
    scratch.run(&["solve", "pair.txt", "--format", "length"]).complains(2, "--encoding gb18030");
    assert_eq!(
        scratch.run(&["solve", "pair.txt", "--format", "length", "--encoding", "gb18030"]).result(),
        (0, "22\n")
    );
    scratch.run(&["solve", "pair.txt", "--encoding", "klingon"]).complains(2, "name of an encoding");

    // "下右", in a file of moves. An argument is decoded already, whatever the flag says.
    scratch.write("moves.txt", b"\xcf\xc2\xd3\xd2");
    scratch.run(&["check", "1234.6758", "moves.txt"]).complains(2, "--encoding gb18030");
    scratch.run(&["check", "1 2 3 4 空 6 7 5 8", "moves.txt", "--encoding", "gb18030"]).says(0, &["Solved."]);
}
