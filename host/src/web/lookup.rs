//! The Lookup view: the binary search that the brick runs on its card, probe by probe.

use std::cmp::Ordering;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::State;
use axum::routing::post;
use axum::{Extension, Json, Router};
use cube::{Cube, parse_moves};
use serde::Serialize;
use solver::tables;
use tables_text::Table;
use ts_rs::TS;

use super::allowance::Allowance;
use super::animation::Animation;
use super::library::Library;
use super::play::{self, CubeRequest};
use super::request::Reply;

pub(super) fn routes(library: Arc<Library>) -> Router {
    Router::new().route("/lookup", post(lookup)).with_state(library)
}

#[derive(Serialize, TS)]
pub(super) struct Lookup {
    file: String,
    rows: u64,
    bytes: u64,
    key: String,
    /// Whether the key spells the cube's mirror image. Either way, it may spell it turned.
    mirrored: bool,
    probes: Vec<Probe>,
    /// The row's moves as they are made on this cube, if there is a row.
    found: Option<Animation>,
}

/// Places are bytes of the file.
#[derive(Serialize, TS)]
struct Probe {
    from: u64,
    to: u64,
    at: u64,
    key: String,
    value: String,
    next: Direction,
}

/// Where the wanted key lies from the line that was read.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Earlier,
    Found,
    Later,
}

async fn lookup(
    State(library): State<Arc<Library>>,
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<CubeRequest>,
) -> Reply<Lookup> {
    allowance.search(move |_| look_up(&library, &play::legal(&request.facelets)?)).await
}

fn look_up(library: &Library, cube: &Cube) -> Result<Lookup> {
    let folder = library.ready(cube.size())?;
    let (path, key, symmetry) = tables::nearby(folder, cube);
    let (mut table, mut probes) = (Table::open(&path)?, Vec::new());
    let row = table.lookup_with(&key, |probe| {
        let next = match probe.wanted_is {
            Ordering::Less => Direction::Earlier,
            Ordering::Equal => Direction::Found,
            Ordering::Greater => Direction::Later,
        };
        let (from, to, at) = (probe.range.start, probe.range.end, probe.offset);
        probes.push(Probe {
            from,
            to,
            at,
            key: probe.key.clone(),
            value: probe.value.clone(),
            next,
        });
    })?;
    let animate = |row: String| -> Result<Animation> {
        let moves =
            parse_moves(&row, cube.size())?.into_iter().map(|turn| symmetry.transform(turn));
        let moves: Vec<_> = moves.collect();
        ensure!(
            cube.after(&moves).is_solved(),
            "{} has a wrong row; run `cuber tables verify`",
            path.display()
        );
        let mut animation = Animation::of(cube);
        animation.add(&moves);
        Ok(animation)
    };
    let file = path.strip_prefix(folder).unwrap_or(&path).display().to_string();
    Ok(Lookup {
        file,
        rows: table.rows(),
        bytes: table.bytes(),
        key,
        mirrored: symmetry.is_mirror(),
        probes,
        found: row.map(animate).transpose()?,
    })
}
