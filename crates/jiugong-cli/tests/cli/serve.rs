use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use crate::program::*;
use crate::server::Server;

/// Without the counts and times, which depend on the tables at hand and on the clock.
fn steady(record: Value) -> Value {
    let varies = |name: &str| ["seconds", "expanded", "generated", "iterations"].contains(&name);
    match record {
        Value::Object(fields) => {
            fields.into_iter().filter(|(name, _)| !varies(name)).map(|(name, value)| (name, steady(value))).collect()
        }
        other => other,
    }
}

#[test]
fn the_routes_answer_with_the_command_lines_records() {
    let server = Server::start(&[]);
    for (route, body, arguments) in [
        ("solve", json!({"start": [1, 2, 3, 4, 0, 6, 7, 5, 8]}), "solve 1234.6758"),
        ("solve", json!({"start": "21345678.", "optimal": true}), "solve 21345678."),
        ("solve", json!({"start": [1, 2, 3, 0, 4, 5], "size": "3x2", "metric": "mtm"}), "solve 123/045 --metric mtm"),
        ("hint", json!({"start": "0 3/2 1", "plan": "RDLURD"}), "hint 03/21 --plan RDLURD"),
        (
            "scramble",
            json!({"size": "4x3", "seed": 5, "distance": 9, "goal": "snail"}),
            "scramble --size 4x3 --seed 5 --distance 9 --goal snail",
        ),
        (
            "trace",
            json!({"start": "7134.6258", "algorithm": "idastar", "steps": 7}),
            "trace 7134.6258 --algorithm idastar --steps 7",
        ),
    ] {
        let printed = run(&arguments.split(' ').chain(["--format", "json"]).collect::<Vec<_>>()).records().remove(0);
        assert_eq!(steady(server.post(route, &body).json()), steady(printed), "{arguments}");
    }
    let rows = server.post("compare", &json!({"start": "1234.6758"})).json()["rows"].as_array().unwrap().clone();
    let printed = run(&["compare", "1234.6758", "--format", "json"]).records();
    assert_eq!(rows.into_iter().map(steady).collect::<Vec<_>>(), printed.into_iter().map(steady).collect::<Vec<_>>());
}

#[test]
fn faulty_and_excessive_requests_are_refused_with_their_cause() {
    let server = Server::start(&["--max-time", "5"]);
    let (large, middling): (Vec<u32>, Vec<u32>) = ((0..33 * 33).collect(), (0..49).collect());
    for (route, body, status, cause) in [
        ("solve", json!([]), 400, "not a JSON object"),
        ("solve", json!({}), 400, "start: "),
        ("solve", json!({"start": "12345677."}), 400, "appears twice"),
        ("solve", json!({"start": "12345678.", "goal": "1 2/3 0"}), 400, "goal: "),
        ("solve", json!({"start": "12345678.", "optimum": true}), 400, "optimum: this route has no such field"),
        ("solve", json!({"start": "12345678.", "time_limit": -1}), 400, "time_limit"),
        ("solve", json!({"start": "12345678.", "time_limit": 1e300}), 422, "5 seconds at most"),
        ("solve", json!({"start": large}), 422, "1024 cells"),
        ("scramble", json!({"size": "2000x2000"}), 422, "1024 cells"),
        ("scramble", json!({"size": "3x3", "distance": 32}), 422, "more than 31"),
        ("hint", json!({"start": "1234.6758", "plan": "D99999999"}), 422, "plan: this needs at least"),
        ("hint", json!({"start": "1234.6758", "plan": "D"}), 400, "does not end at the goal"),
        ("trace", json!({"start": "1234.6758", "steps": 501}), 422, "steps"),
        ("trace", json!({"start": "1234.6758", "algorithm": "beam"}), 400, "one of bfs"),
        ("trace", json!({"start": "1234.6758", "weight": -2}), 400, "weight"),
        ("compare", json!({"start": middling}), 422, "36 cells"),
        ("read", json!({"text": " ".repeat(1 << 20)}), 413, "bytes at most"),
        ("tables", json!({}), 404, "no such"),
    ] {
        server.post(route, &body).refuses(status, cause);
    }
    server.send("GET /api/v1/solve", None, "").refuses(405, "POST");
    server.send("POST /", None, "").refuses(405, "GET");
    assert!(server.send("PUT /api/v1/hint", None, "").head.contains("allow: POST"));
    for line in ["GET /api/v1/nothing", "POST /api/v1/%ff", "POST /api/v1/"] {
        server.send(line, None, "").refuses(404, "no such");
    }
    let mut stream = TcpStream::connect(&server.host).unwrap();
    write!(stream, "POST /api/v1/read HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n")
        .unwrap();
    assert!(BufReader::new(stream).lines().next().unwrap().unwrap().contains("400"));
}

#[test]
fn a_route_words_its_error_in_the_language_asked_for() {
    let server = Server::start(&[]);
    let refused = server.post("read", &json!({"text": "\n1 2 3/4 5 5/7 8 0", "lang": "zh"}));
    refused.refuses(400, "text：第 2 行：重复出现了滑块 5，而且缺少滑块 6");
    assert_eq!(
        (&refused.json()["cause"], &refused.json()["line"]),
        (&json!("重复出现了滑块 5，而且缺少滑块 6"), &json!(2))
    );
    server.post("solve", &json!({"start": "4 1 2 5 0 3"})).refuses(400, "; give size WxH");
    server.post("solve", &json!({"start": "1234.6758", "lang": "fr"})).refuses(400, "lang: give one of en, zh");
}

#[test]
fn a_connection_whose_headers_never_end_is_closed() {
    let server = Server::start(&[]);
    let mut stream = TcpStream::connect(&server.host).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    write!(stream, "GET / HTTP/1.1\r\nHost: local").unwrap();
    stream.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn other_sites_and_files_are_out_of_reach() {
    let server = Server::start(&[]);
    for host in
        ["Host: example.test", "Host: localhost.example.test:80", "Host: 127.0.0.1:80@example.test", "Accept: */*"]
    {
        server.send("GET /", Some(host), "").refuses(403, "Host");
    }
    let from = |origin: &str| {
        server.send(
            "POST /api/v1/read",
            Some(&format!("Host: localhost:81\r\nOrigin: {origin}")),
            r#"{"text":"12/30"}"#,
        )
    };
    for origin in ["http://example.test", "null", "http://localhost:82"] {
        from(origin).refuses(403, "Origin");
    }
    assert_eq!(from("http://localhost:81").status, 200);
    for host in ["Host: [::1]", "Host: [::1]:81"] {
        assert_eq!(server.send("GET /", Some(host), "").status, 200);
    }

    server.scratch.write("board.txt", "12345678.");
    server.post("solve", &json!({"start": "board.txt"})).refuses(400, "start: ");
    server.post("solve", &json!({"start": "12345678.", "goal": "board.txt"})).refuses(400, "goal: ");
    for path in ["/board.txt", "/../board.txt", "/play/../index.html"] {
        server.send(&format!("GET {path}"), None, "").refuses(404, "no such");
    }
}

#[test]
fn every_file_of_the_page_is_served() {
    fn check(server: &Server, folder: &Path, prefix: &str) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = format!("{prefix}/{}", path.file_name().unwrap().display());
            if path.is_dir() {
                check(server, &path, &name);
            } else if path.extension().unwrap() != "ts" {
                let reply = server.send(&format!("GET {name}"), None, "");
                assert!(
                    reply.body == std::fs::read_to_string(path).unwrap() && reply.head.contains("default-src 'self'"),
                    "{name}"
                );
            }
        }
    }
    check(&Server::start(&[]), &Path::new(env!("CARGO_MANIFEST_DIR")).join("page"), "");
}

#[test]
fn a_search_holds_its_place_only_while_its_client_waits() {
    let server = Server::start(&["--max-searches", "1", "--max-time", "1000", "--memory", "100M"]);
    let running = || server.send("GET /api/v1/limits", None, "").json()["searches_running"].clone();
    let (long, quick) = (json!({"start": HARD, "optimal": true}).to_string(), json!({"start": "1234.6758"}));
    for accept in ["application/json", "application/x-ndjson"] {
        let stream = server.open("POST /api/v1/solve", Some(&format!("Host: localhost\r\nAccept: {accept}")), &long);
        wait_until(|| running() == 1);
        let refused = server.post("solve", &quick);
        refused.refuses(503, "as many searches");
        assert!(refused.head.contains("retry-after"));
        assert_eq!(server.post("read", &json!({"text": "12/30"})).status, 200);
        assert!(
            accept == "application/json"
                || BufReader::new(&stream).lines().any(|line| line.unwrap().contains("\"progress\""))
        );
        drop(stream);
        wait_until(|| running() == 0);
    }
    assert_eq!(server.post("solve", &quick).json()["length"], 2);
}

#[test]
fn a_port_that_is_taken_is_reported() {
    let server = Server::start(&[]);
    run(&["serve", "--port", server.host.split(':').nth(1).unwrap()]).complains(4, "cannot listen");
}
