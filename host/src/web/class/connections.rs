//! Accepting the class's connections. Unlike `axum::serve`, this bounds their number: they use the
//! same file descriptors as the teacher's page, the camera and the link to the brick.

use std::net::IpAddr;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tower::Layer;
use tower_http::timeout::RequestBodyTimeout;

/// Well under the 1,024 descriptors that a process usually has.
const MAX_CONNECTIONS: usize = 640;
/// A browser opens six, and a whole class may be behind one router.
const MAX_FROM_ONE_ADDRESS: usize = 256;
/// A phone that falls asleep or leaves the Wi-Fi does not close its connections, even in mid-photo.
pub(super) const MAX_IDLE: Duration = Duration::from_secs(30);
const MAX_BUFFER_BYTES: usize = 64 << 10;
const AFTER_FAILURE: Duration = Duration::from_millis(100);

/// The address that a request came from.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub(super) IpAddr);

pub(super) async fn serve(listener: TcpListener, router: Router, max_idle: Duration) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(max_idle).max_buf_size(MAX_BUFFER_BYTES);
    let mut open: Vec<(IpAddr, JoinHandle<_>)> = Vec::new();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            tokio::time::sleep(AFTER_FAILURE).await;
            continue;
        };
        open.retain(|(_, connection)| !connection.is_finished());
        let from_there = open.iter().filter(|(address, _)| *address == peer.ip()).count();
        if open.len() < MAX_CONNECTIONS && from_there < MAX_FROM_ONE_ADDRESS {
            let service = Extension(Peer(peer.ip())).layer(router.clone());
            let service = RequestBodyTimeout::new(service, max_idle);
            let connection =
                http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));
            open.push((peer.ip(), tokio::spawn(connection)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use axum::routing::post;

    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn a_request_whose_body_stops_coming_is_ended() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut phone = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        phone.write_all(b"POST / HTTP/1.1\r\ncontent-length: 900\r\n\r\nthe start").unwrap();
        let router = Router::new().route("/", post(|body: String| async { body }));
        tokio::spawn(serve(listener, router, Duration::from_millis(500)));

        let mut answer = String::new();
        phone.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        phone.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 400"), "{answer}");
    }
}
