//! The class's routes for a device that has not joined. All others need its cookie.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router, middleware};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Class;
use super::connections::Peer;
use super::device::{Commons, Device};
use crate::system::failure::{Code, Failure};
use crate::web::request::{self, Refusal};
use crate::web::{Role, assets, guard, lock};

const COOKIE_START: &str = "cuber-seat=";

struct Door {
    class: Arc<Class>,
    commons: Commons,
}

pub(super) fn routes(class: Arc<Class>, commons: Commons) -> Router {
    let router = Router::new()
        .route("/api/class/join", post(join))
        .route("/api/class/seat", post(seat))
        .fallback(pass_on)
        .with_state(Arc::new(Door { class, commons }))
        .merge(assets::routes(Role::Pupil));
    request::bounded(router, Role::Pupil).layer(middleware::from_fn(guard::admit_pupil))
}

/// Where a device stands.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(in crate::web) enum Seat {
    Joined,
    Outside,
    Closed,
}

impl Door {
    fn device(&self, headers: &HeaderMap) -> Result<Arc<Device>, Seat> {
        let roll = lock(&self.class.roll);
        let roll = roll.as_ref().ok_or(Seat::Closed)?;
        let lines = headers.get_all(COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        let cookies = lines.flat_map(|line| line.split(';'));
        let mut tokens = cookies.filter_map(|cookie| cookie.trim().strip_prefix(COOKIE_START));
        tokens.find_map(|token| roll.find(token)).ok_or(Seat::Outside)
    }
}

fn closed() -> Failure {
    Code::Forbidden.error("the class is closed", "wait until your teacher opens it")
}

#[derive(Deserialize, TS)]
pub(in crate::web) struct JoinRequest {
    code: String,
}

async fn join(
    State(door): State<Arc<Door>>,
    Extension(Peer(from)): Extension<Peer>,
    headers: HeaderMap,
    Json(JoinRequest { code }): Json<JoinRequest>,
) -> Result<Response, Refusal> {
    if door.device(&headers).is_ok() {
        return Ok(Json(()).into_response());
    }
    let device = || Device::new(&door.commons);
    let token = lock(&door.class.roll).as_mut().ok_or_else(closed)?.join(&code, from, device)?;
    door.class.publish();
    let cookie = format!("{COOKIE_START}{token}; Path=/api; HttpOnly; SameSite=Strict");
    Ok(([(SET_COOKIE, cookie)], Json(())).into_response())
}

async fn seat(State(door): State<Arc<Door>>, headers: HeaderMap) -> Json<Seat> {
    Json(door.device(&headers).err().unwrap_or(Seat::Joined))
}

async fn pass_on(State(door): State<Arc<Door>>, request: Request) -> Result<Response, Refusal> {
    let device = door.device(request.headers()).map_err(|seat| match seat {
        Seat::Closed => closed(),
        _ => Code::Forbidden.error("this device has not joined the class", "enter its code"),
    })?;
    device.answer(request).await
}
