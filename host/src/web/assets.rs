//! The page's files, inside the program. `build.rs` makes the bundle.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

const FILES: [(&str, &str, &str); 4] = [
    ("/", "text/html; charset=utf-8", include_str!("../../page/index.html")),
    ("/logo.svg", "image/svg+xml", include_str!("../../page/logo.svg")),
    ("/main.js", "text/javascript", include_str!(concat!(env!("OUT_DIR"), "/main.js"))),
    ("/main.css", "text/css", include_str!(concat!(env!("OUT_DIR"), "/main.css"))),
];

pub(super) fn routes() -> Router {
    FILES.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}
