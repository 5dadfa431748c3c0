//! The page's files, inside the program. `build.rs` makes the bundle.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;

use super::Role;

const INDEX: &str = include_str!("../../page/index.html");
const FILES: [(&str, &str, &str); 3] = [
    ("/logo.svg", "image/svg+xml", include_str!("../../page/logo.svg")),
    ("/main.js", "text/javascript", include_str!(concat!(env!("OUT_DIR"), "/main.js"))),
    ("/main.css", "text/css", include_str!(concat!(env!("OUT_DIR"), "/main.css"))),
];

/// The role only tells the page what to offer. The routes decide what is allowed.
pub(super) fn routes(role: Role) -> Router {
    let index = match role {
        Role::Teacher => INDEX.to_owned(),
        Role::Pupil => INDEX.replace("data-role=\"teacher\"", "data-role=\"pupil\""),
    };
    let router = Router::new().route("/", get(Html(index)));
    FILES.into_iter().fold(router, |router, (path, kind, text)| {
        router.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}
