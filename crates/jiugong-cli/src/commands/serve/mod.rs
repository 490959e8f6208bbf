//! `jiugong serve`: the page and its JSON routes, which `docs/server.md` describes.

mod files;
mod guard;
mod refusal;
mod request;
mod routes;
mod work;

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::routing::{get, post};
use axum::{Router, middleware};
use clap::Args;

use crate::arguments::{Resources, seconds};
use crate::exit::{Ending, Exit, Failure};
use crate::output::notice;
use refusal::Refusal;
use work::Server;

const USUAL_PORT: u16 = 8399;

/// Serve the web page on this computer: play, solve and learn in a browser
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong serve
  jiugong serve --port 8080 --max-time 600

It listens on 127.0.0.1 only, and prints its address. Ctrl-C ends it.")]
#[command(mut_arg("memory", |memory| memory.help("Memory for all searches together, such as 4G [default: 1G]")))]
pub struct Arguments {
    /// 0 takes any free port [default: 8399, or any free one if that is taken]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// The longest time limit that a request may ask for
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, help_heading = "Limits")]
    max_time: Duration,
    /// Searches at once; one more is refused
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..=256), help_heading = "Limits")]
    max_searches: u16,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Ending {
    let listener = listen(arguments.port)?;
    let server = Arc::new(Server::new(&arguments.resources, arguments.max_time, arguments.max_searches));
    let router = Router::new()
        .route("/api/v1/limits", get(work::limits))
        .route("/api/v1/{route}", post(work::answer))
        .method_not_allowed_fallback(async || Refusal::wrong_method())
        .fallback(files::serve)
        .layer(middleware::from_fn(guard::admit))
        .with_state(server);
    let broken = |error: io::Error| Failure::new(Exit::Io, format!("the server cannot run: {error}"));
    writeln!(io::stdout(), "http://{}/", listener.local_addr().map_err(broken)?)?;
    notice("open that address in a browser; Ctrl-C ends the server");
    // Searches run on threads of their own, so this one is always free to answer.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(broken)?;
    let serve = async {
        listener.set_nonblocking(true)?;
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
    };
    runtime.block_on(serve).map_err(broken)?;
    Ok(Exit::Answered)
}

fn listen(port: Option<u16>) -> Result<TcpListener, Failure> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let wanted = port.unwrap_or(USUAL_PORT);
    let bound = bind(wanted)
        .or_else(|error| if port.is_none() && error.kind() == ErrorKind::AddrInUse { bind(0) } else { Err(error) });
    bound.map_err(|error| {
        Failure::new(Exit::Io, format!("cannot listen on port {wanted}: {error}; --port names another"))
    })
}
