//! What every request gets: a bounded body, and errors in plain words.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, middleware};
use clap::ValueEnum;

use super::Role;
use super::scan::max_photo_bytes;
use crate::errors::Reader;
use crate::system::failure::{Code, Failure};

const MAX_BODY_BYTES: usize = 64 << 10;

pub(super) type Reply<T = ()> = Result<Json<T>, Refusal>;

/// Cause and remedy, which the page shows as they are.
pub(super) struct Refusal {
    error: anyhow::Error,
    status: Option<StatusCode>,
}

impl Refusal {
    pub(super) fn with_status(status: StatusCode, failure: Failure) -> Refusal {
        Refusal { error: failure.into(), status: Some(status) }
    }
}

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Refusal { error: error.into(), status: None }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let report = Reader::Page.report(&self.error);
        let status = self.status.unwrap_or(match report.code {
            Code::Forbidden => StatusCode::FORBIDDEN,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        });
        with_code((status, report.error).into_response(), report.code)
    }
}

/// Limits the body of every request to these routes.
pub(super) fn bounded(router: Router, role: Role) -> Router {
    router
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::map_response_with_state(role, explain_limit))
}

/// The body of an error is plain text, so its code goes in a header.
fn with_code(mut response: Response, code: Code) -> Response {
    let name =
        code.to_possible_value().and_then(|name| HeaderValue::from_str(name.get_name()).ok());
    if let Some(name) = name {
        response.headers_mut().entry("cuber-code").or_insert(name);
    }
    response
}

/// Gives axum's own refusals a code, and puts that of a long body into the user's words.
async fn explain_limit(State(role): State<Role>, response: Response) -> Response {
    match response.status() {
        StatusCode::PAYLOAD_TOO_LARGE => {}
        status if status.is_client_error() => return with_code(response, Code::Usage),
        _ => return response,
    }
    let (text, photo) = (MAX_BODY_BYTES >> 10, max_photo_bytes(role) >> 20);
    let words =
        format!("that is too much; keep text under {text} KiB and a photo under {photo} MiB");
    with_code((StatusCode::PAYLOAD_TOO_LARGE, words).into_response(), Code::TooLarge)
}

/// Tells a search to give up.
#[derive(Clone, Default)]
pub(super) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub(super) fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Runs brief work that may block. It needs no permit, so that a stop always gets through.
pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Reply<T> {
    Ok(Json(tokio::task::spawn_blocking(work).await??))
}
