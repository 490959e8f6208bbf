//! `jiugong serve`: the page and its JSON routes, which `docs/server.md` describes.

mod files;
mod guard;
mod reply;
mod work;

use std::convert::Infallible;
use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use futures_util::future;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request};
use hyper_util::rt::{TokioIo, TokioTimer};
use jiugong_api::messages::{Cause, Lang, Notice};
use jiugong_api::routes::Route;

use crate::arguments::Resources;
use crate::exit::{Ending, Exit};
use crate::language::{either, with_note};
use crate::output::stderr::notice;
use crate::values::seconds;
use reply::Response;
use work::Server;

const DEFAULT_PORT: u16 = 8399;
/// For a request's headers, and for an idle connection.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// After a failure to accept, such as too many open files, which passes when connections time out.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);

#[derive(Args)]
#[command(about = either(
    "Serve the web page on this computer: play, solve and learn in a browser",
    "在本机提供网页：在浏览器中游玩、求解和学习"
))]
#[command(after_help = with_note("\
Examples:
  jiugong serve
  jiugong serve --port 8080 --max-time 600",
    "It listens on 127.0.0.1 and [::1] only, and prints its address. Ctrl-C ends it.",
    "只监听 127.0.0.1 和 [::1]，并输出其地址。按 Ctrl-C 结束。"
))]
#[command(mut_arg("memory", |memory| memory.help(either(
    "Memory for all searches together, such as 4G [default: 1G]",
    "所有搜索总共可用的内存，如 4G [默认：1G]"
))))]
pub struct Arguments {
    #[arg(long, value_name = "P")]
    #[arg(help = either(
        "0 takes any free port [default: 8399, or any free one if that is taken]",
        "端口；0 表示任一空闲端口 [默认：8399，若被占用则任选一个]"
    ))]
    port: Option<u16>,
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, help_heading = either("Limits", "上限"))]
    #[arg(help = either("The longest time limit that a request may ask for", "请求可以指定的最长时间上限"))]
    max_time: Duration,
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..=256), help_heading = either("Limits", "上限"))]
    #[arg(help = either("Searches at once; one more is refused", "同时进行的搜索数；再多则拒绝"))]
    max_searches: u16,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Ending {
    let listener = listen(arguments.port)?;
    let server = Arc::new(Server::new(&arguments.resources, arguments.max_time, arguments.max_searches));
    // Searches run on threads of their own, so this one is always free to answer.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let served = runtime.and_then(|runtime| runtime.block_on(serve(listener, server)));
    served.map_err(|error| Cause::CannotServe { error }.into())
}

fn listen(asked: Option<u16>) -> Result<TcpListener, Cause> {
    let port = asked.unwrap_or(DEFAULT_PORT);
    let bound = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Err(error) if asked.is_none() && error.kind() == ErrorKind::AddrInUse => {
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
        }
        bound => bound,
    };
    bound.map_err(|error| Cause::CannotListen { number: port.into(), error })
}

/// Returns only if it cannot begin.
async fn serve(ipv4: TcpListener, server: Arc<Server>) -> io::Result<Exit> {
    let address = ipv4.local_addr()?;
    let mut listeners = vec![ipv4];
    // A machine may have no IPv6.
    if let Ok(ipv6) = TcpListener::bind((Ipv6Addr::LOCALHOST, address.port())) {
        listeners.push(ipv6);
    }
    for listener in listeners {
        listener.set_nonblocking(true)?;
        tokio::spawn(accept(tokio::net::TcpListener::from_std(listener)?, Arc::clone(&server)));
    }
    writeln!(io::stdout(), "http://{address}/")?;
    notice(&Notice::Serving);
    future::pending().await
}

async fn accept(listener: tokio::net::TcpListener, server: Arc<Server>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
            continue;
        };
        let server = Arc::clone(&server);
        tokio::spawn(async move {
            let service = service_fn(|request| async {
                let answered = respond(&server, request).await;
                let mut response = answered.unwrap_or_else(|cause| reply::refusal(&cause.into(), Lang::En));
                guard::protect(response.headers_mut());
                Ok::<_, Infallible>(response)
            });
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new())
                .header_read_timeout(HEADER_TIMEOUT)
                .serve_connection(TokioIo::new(stream), service)
                .await
        });
    }
}

async fn respond(server: &Server, request: Request<Incoming>) -> Result<Response, Cause> {
    guard::check(request.headers())?;
    let path = request.uri().path();
    let method = request.method();
    let named = |name| if name == "image" { Some(Route::IMAGE) } else { Route::named(name) };
    if let Some(route) = path.strip_prefix("/api/v1/").and_then(named) {
        if method != Method::POST {
            return Err(Cause::TakesPost);
        }
        return server.answer(route, request).await;
    }
    let response =
        if path == "/api/v1/limits" { server.limits() } else { files::named(path).ok_or(Cause::NoSuchRoute)? };
    if method != Method::GET && method != Method::HEAD {
        return Err(Cause::TakesGet);
    }
    Ok(response)
}
