//! A running `jiugong serve`, and just enough HTTP to send it anything.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::Value;

use crate::program::Scratch;

pub struct Server {
    child: Child,
    pub host: String,
    pub scratch: Scratch,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let scratch = Scratch::new();
        let mut child = scratch.spawn(&[&["serve", "--port", "0"], flags].concat());
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned(), scratch }
    }

    /// HTTP/1.0, so that the answer ends with the connection. `headers` stands in for the usual `Host`.
    pub fn open(&self, line: &str, headers: Option<&str>, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = headers.map_or_else(|| format!("Host: {}", self.host), str::to_owned);
        // The server may answer before it has read a long body.
        _ = write!(stream, "{line} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream
    }

    pub fn send(&self, line: &str, headers: Option<&str>, body: &str) -> Reply {
        let mut bytes = Vec::new();
        _ = self.open(line, headers, body).read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn post(&self, route: &str, body: &Value) -> Reply {
        self.send(&format!("POST /api/v1/{route}"), None, &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, status: u16, text: &str) {
        assert!(self.status == status && self.json()["error"].as_str().unwrap().contains(text), "{self:#?}");
    }
}
