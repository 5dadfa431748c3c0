//! The Scan view: photos in; the tracker's stages, a cube and a colour profile out.

mod camera;
mod desk;
mod lens;
mod reading;

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::post;
use axum::{Json, Router};
use calibration::Profile;
use cube::{Cube, Face, parse_moves};
use robot::profile::RobotKind;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{MAX_PHOTO_BYTES, Reply, blocking, search};
use super::topics::Topics;
use super::{lock, pictures, play};
use crate::vision::{self, Image, Photos};
use camera::Camera;
use desk::{Desk, Photo};
use reading::Reading;

pub(crate) use lens::{Lens, SharedCamera};

/// What brings each face to the front, upright as on the net, in the order U R F D L B.
const TO_THE_FRONT: [&str; 6] = ["x'", "y", "", "x", "y'", "y2"];

pub(super) struct Studio {
    desk: Mutex<Desk>,
    camera: Camera,
}

type Shared = State<Arc<Studio>>;

impl Studio {
    pub(super) fn new(lens: Lens, profile: Option<Profile>, topics: &mut Topics) -> Studio {
        let desk = Mutex::new(Desk::new(profile, topics.open("desk")));
        Studio { desk, camera: Camera::new(lens, topics.open("camera")) }
    }

    /// Replaces the photos on the desk by these, in the order U R F D L B.
    pub(super) fn lay_out(&self, images: impl IntoIterator<Item = Image>) -> Result<()> {
        lock(&self.desk).forget(None)?;
        Face::ALL.into_iter().zip(images).try_for_each(|(face, image)| {
            let photo = Photo::of(image)?;
            lock(&self.desk).put(face, photo)
        })
    }
}

pub(super) fn routes(studio: Arc<Studio>) -> Router {
    Router::new()
        .route("/scan", post(order))
        .route("/scan/photo", post(photo).layer(DefaultBodyLimit::max(MAX_PHOTO_BYTES)))
        .route("/scan/sample", post(sample))
        .route("/scan/stages", post(stages))
        .with_state(studio)
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "char")]
struct Letter(Face);

impl TryFrom<char> for Letter {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        Face::from_letter(letter).map(Letter).ok_or("a face is one of U, R, F, D, L and B")
    }
}

#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "lowercase")]
enum Order {
    /// Answered when the camera goes off, with the reason if that was not the plan.
    Film,
    Off,
    Insist,
    Forget {
        face: Option<Letter>,
    },
    Correct {
        sticker: usize,
        face: Letter,
    },
    Confirm,
    Save {
        name: String,
    },
}

async fn order(State(studio): Shared, Json(order): Json<Order>) -> Reply {
    blocking(move || {
        let Studio { desk, camera } = &*studio;
        match order {
            Order::Film => camera.film(desk)?,
            Order::Off => camera.switch_off(),
            Order::Insist => camera.insist(),
            Order::Forget { face } => {
                let face = face.map(|Letter(face)| face);
                camera.retake(face);
                lock(desk).forget(face)?;
            }
            Order::Correct { sticker, face } => {
                lock(desk).amend(|reading| reading.correct(sticker, face.0))?
            }
            Order::Confirm => lock(desk).amend(Reading::confirm)?,
            Order::Save { name } => lock(desk).save_profile(name.trim())?,
        }
        Ok(())
    })
    .await
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    face: Option<Letter>,
}

async fn photo(
    State(studio): Shared,
    Query(Upload { name, face }): Query<Upload>,
    bytes: Bytes,
) -> Reply {
    search(move |_| {
        let photo = Photo::of(Image::decode(&bytes).with_context(|| name.clone())?)?;
        let mut desk = lock(&studio.desk);
        let named = face.map(|Letter(face)| face).or(Photos::face_of(Path::new(&name)));
        let face = named.or(desk.first_empty_face());
        desk.put(
            face.context("all six faces have a photo; press Start again, or drop it on one face")?,
            photo,
        )
    })
    .await
}

#[derive(Deserialize)]
struct Sitter {
    facelets: String,
}

/// Lets the simulator's camera photograph a cube, which may be an impossible one.
async fn sample(State(studio): Shared, Json(sitter): Json<Sitter>) -> Reply {
    search(move |_| {
        let cube = play::painted(&sitter.facelets)?;
        let portraits = Face::ALL.into_iter().map(|face| portrait(&cube, face));
        studio.lay_out(portraits.collect::<Result<Vec<_>>>()?)
    })
    .await
}

fn portrait(cube: &Cube, face: Face) -> Result<Image> {
    let posed = cube.after(&parse_moves(TO_THE_FRONT[face.index()], cube.size())?);
    let mut world = sim::World::new(RobotKind::Crane, posed);
    world.seed(face.index() as u64);
    let picture = world.photograph();
    Ok(Image::from_rgb(picture.width, picture.height, &picture.rgb)?)
}

#[derive(Deserialize)]
struct Subject {
    face: Letter,
}

async fn stages(State(studio): Shared, Json(subject): Json<Subject>) -> Reply<Vec<Value>> {
    search(move |_| {
        let Some(image) = lock(&studio.desk).image(subject.face.0) else { return Ok(Vec::new()) };
        let shown = vision::stages(&image, None)?.into_iter().map(|stage| {
            let picture = pictures::jpeg(&stage.image)?;
            Ok(json!({ "name": stage.name, "caption": stage.caption, "picture": picture }))
        });
        shown.collect()
    })
    .await
}
