//! The Scan view: photos in; the tracker's stages, a cube and a colour profile out.

mod batch;
mod camera;
mod clusters;
mod intake;
mod reading;
mod session;
mod source;
mod tiles;

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::post;
use axum::{Extension, Json, Router};
use cube::{Cube, Face, parse_moves};
use robot::profile::RobotKind;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::allowance::Allowance;
use super::play::CubeRequest;
use super::request::Reply;
use super::topics::Topics;
use super::{Role, lock, pictures, play};
use crate::scanning::profiles::ProfileInUse;
use crate::system::failure::Code;
use crate::vision::{self, Image};
use batch::Batch;
use camera::Camera;
use session::ScanSession;
use tiles::Photo;

#[cfg(test)]
pub(super) use {camera::CameraFrame, session::ScanState, tiles::Tile as ScanPhoto};

pub(super) use intake::max_photo_bytes;
pub(crate) use source::{CameraSource, SharedCamera};

/// What brings each face to the front, upright as on the net, in the order U R F D L B.
const TO_THE_FRONT: [&str; 6] = ["x'", "y", "", "x", "y'", "y2"];

pub(super) struct Scanner {
    session: Mutex<ScanSession>,
    role: Role,
    /// A pupil has none.
    camera: Option<Camera>,
    batch: Mutex<Batch>,
}

type Shared = State<Arc<Scanner>>;

impl Scanner {
    pub(super) fn new(source: CameraSource, profile: ProfileInUse, topics: &mut Topics) -> Scanner {
        let session = Mutex::new(ScanSession::new(Some(profile), topics.open("desk")));
        let camera = Some(Camera::new(source, topics.open("camera")));
        Scanner { session, role: Role::Teacher, camera, batch: Mutex::default() }
    }

    /// With neither the teacher's camera nor its colour profiles.
    pub(super) fn of_pupil(topics: &mut Topics) -> Scanner {
        let session = Mutex::new(ScanSession::new(None, topics.open("desk")));
        Scanner { session, role: Role::Pupil, camera: None, batch: Mutex::default() }
    }

    fn camera(&self) -> Result<&Camera> {
        let cause = "only the teacher's computer may use its camera";
        let refusal = || Code::Forbidden.error(cause, "take a photo with your own device");
        Ok(self.camera.as_ref().ok_or_else(refusal)?)
    }

    /// Replaces the session's photos by these, in the order U R F D L B.
    pub(super) fn load_photos(&self, images: impl IntoIterator<Item = Image>) -> Result<()> {
        self.load_each(images.into_iter().map(Ok))
    }

    /// Tracks each before it asks for the next.
    fn load_each(&self, images: impl Iterator<Item = Result<Image>>) -> Result<()> {
        let photos = images.map(|image| Ok(Photo::of(image?)?.named()));
        let photos = photos.collect::<Result<Vec<_>>>()?;
        lock(&self.session).start(Face::ALL.into_iter().zip(photos))
    }
}

pub(super) fn routes(scanner: Arc<Scanner>) -> Router {
    let photo_limit = DefaultBodyLimit::max(max_photo_bytes(scanner.role));
    Router::new()
        .route("/scan", post(order))
        .route("/scan/photo", post(photo).layer(photo_limit))
        .route("/scan/sample", post(sample))
        .route("/scan/stages", post(stages))
        .with_state(scanner)
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(try_from = "char")]
#[ts(type = "Face")]
pub(super) struct Letter(Face);

impl TryFrom<char> for Letter {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        Face::from_letter(letter).map(Letter).ok_or("a face is one of U, R, F, D, L and B")
    }
}

#[derive(Deserialize, TS)]
#[serde(tag = "order", rename_all = "lowercase")]
#[ts(rename = "ScanOrder")]
pub(super) enum Order {
    /// Answered when the camera goes off, with the reason if that was not the plan.
    #[serde(rename = "film")]
    On,
    Off,
    Insist,
    Forget {
        #[ts(optional)]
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
    /// Puts the photos of a batch on the net.
    Place {
        batch: String,
        #[ts(optional)]
        face: Option<Letter>,
    },
    Undo,
    Swap {
        faces: [Letter; 2],
    },
    Turn {
        face: Letter,
    },
    Flip,
    Arrange,
    Choose {
        choice: usize,
    },
    Use {
        #[ts(optional)]
        name: Option<String>,
    },
}

async fn order(
    State(scanner): Shared,
    Extension(allowance): Extension<Allowance>,
    Json(order): Json<Order>,
) -> Reply {
    allowance
        .work(move || {
            let Scanner { session, batch: waiting, .. } = &*scanner;
            match order {
                Order::On => scanner.camera()?.run(session)?,
                Order::Off => scanner.camera()?.switch_off(),
                Order::Insist => scanner.camera()?.insist(),
                Order::Forget { face: Some(Letter(face)) } => lock(session).set(face, None)?,
                Order::Forget { face: None } => lock(session).start([])?,
                Order::Correct { sticker, face } => lock(session).correct(sticker, face.0)?,
                Order::Confirm => lock(session).confirm()?,
                Order::Place { batch, face } => {
                    let batch = lock(waiting).take(&batch);
                    lock(session).place(batch, face.map(|Letter(face)| face))?;
                }
                Order::Undo => lock(session).undo()?,
                Order::Swap { faces } => lock(session).rearrange(|shown| {
                    let [first, second] = faces.map(|Letter(face)| face.index());
                    shown.pictures.swap(first, second);
                    shown.turns.swap(first, second);
                }),
                Order::Turn { face: Letter(face) } => lock(session).rearrange(|shown| {
                    shown.turns[face.index()] = (shown.turns[face.index()] + 1) % 4;
                }),
                // The whole net is flipped, so that its faces still fit each other.
                Order::Flip => lock(session).rearrange(|shown| {
                    shown.pictures.swap(Face::R.index(), Face::L.index());
                    shown.turns.swap(Face::R.index(), Face::L.index());
                    shown.turns = shown.turns.map(|quarters| (4 - quarters) % 4);
                    shown.mirrored ^= true;
                }),
                Order::Arrange => lock(session).arrange_anew(),
                Order::Choose { choice } => lock(session).choose(choice)?,
                Order::Use { name } => lock(session).use_profile(name.as_deref())?,
                Order::Save { name } => lock(session).save_profile(name.trim())?,
            }
            Ok(())
        })
        .await
}

#[derive(Deserialize)]
struct PhotoQuery {
    name: String,
    face: Option<Letter>,
    /// With this, the photo waits for the order to place it.
    batch: Option<String>,
}

async fn photo(
    State(scanner): Shared,
    Query(PhotoQuery { name, face, batch }): Query<PhotoQuery>,
    Extension(allowance): Extension<Allowance>,
    bytes: Bytes,
) -> Reply {
    allowance
        .search(move |_| {
            let photo =
                Photo::of(intake::decode(&bytes, scanner.role).with_context(|| name.clone())?)?;
            match batch {
                Some(id) => {
                    lock(&scanner.batch).add(id, name, photo, intake::max_batch(scanner.role))
                }
                None => lock(&scanner.session).place(Batch::of(name, photo), face.map(|it| it.0)),
            }
        })
        .await
}

/// Lets the simulator's camera photograph a cube, which may be an impossible one.
async fn sample(
    State(scanner): Shared,
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<CubeRequest>,
) -> Reply {
    allowance
        .search(move |search| {
            let cube = play::painted(&request.facelets)?;
            scanner.load_each(Face::ALL.into_iter().map(|face| {
                ensure!(search.goes_on(), "the sample photos were cancelled; ask for them again");
                render_face(&cube, face)
            }))
        })
        .await
}

fn render_face(cube: &Cube, face: Face) -> Result<Image> {
    let posed = cube.after(&parse_moves(TO_THE_FRONT[face.index()], cube.size())?);
    let mut world = sim::World::new(RobotKind::Crane, posed);
    world.seed(face.index() as u64);
    let picture = world.photograph();
    Ok(Image::from_rgb(picture.width, picture.height, &picture.rgb)?)
}

#[derive(Deserialize, TS)]
pub(super) struct StagesRequest {
    face: Letter,
}

#[derive(Serialize, TS)]
pub(super) struct TrackerStage {
    name: String,
    caption: String,
    picture: String,
}

async fn stages(
    State(scanner): Shared,
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<StagesRequest>,
) -> Reply<Vec<TrackerStage>> {
    allowance
        .search(move |_| {
            let image =
                lock(&scanner.session).photo(request.face.0).map(|photo| photo.image.clone());
            let Some(image) = image else { return Ok(Vec::new()) };
            let shown = vision::stages(&image, None)?.into_iter().map(|stage| {
                let picture = pictures::jpeg(&stage.image)?;
                Ok(TrackerStage { name: stage.name, caption: stage.caption, picture })
            });
            shown.collect()
        })
        .await
}
