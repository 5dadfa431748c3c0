//! The Lookup view: the binary search that the brick runs on its card, probe by probe.

use std::cmp::Ordering;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use cube::{Cube, parse_moves};
use serde::{Deserialize, Serialize};
use solver::tables;
use tables_text::Table;

use super::film::Film;
use super::library::Library;
use super::play;
use super::request::{Reply, search};

pub(super) fn routes(library: Arc<Library>) -> Router {
    Router::new().route("/lookup", post(lookup)).with_state(library)
}

#[derive(Deserialize)]
struct Wanted {
    facelets: String,
}

#[derive(Serialize)]
struct Lookup {
    file: String,
    rows: u64,
    bytes: u64,
    key: String,
    probes: Vec<Probe>,
    /// The row's moves as they are made on this cube, if there is a row.
    found: Option<Film>,
}

/// Places are bytes of the file.
#[derive(Serialize)]
struct Probe {
    from: u64,
    to: u64,
    at: u64,
    key: String,
    value: String,
    next: &'static str,
}

async fn lookup(State(library): State<Arc<Library>>, Json(wanted): Json<Wanted>) -> Reply<Lookup> {
    search(move |_| look_up(&library, &play::legal(&wanted.facelets)?)).await
}

fn look_up(library: &Library, cube: &Cube) -> Result<Lookup> {
    let folder = library.ready(cube.size())?;
    let (path, key, symmetry) = tables::nearby(folder, cube);
    let (mut table, mut probes) = (Table::open(&path)?, Vec::new());
    let row = table.lookup_with(&key, |probe| {
        let next = match probe.wanted_is {
            Ordering::Less => "earlier",
            Ordering::Equal => "found",
            Ordering::Greater => "later",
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
    let film = |row: String| -> Result<Film> {
        let moves =
            parse_moves(&row, cube.size())?.into_iter().map(|step| symmetry.transform(step));
        let moves: Vec<_> = moves.collect();
        ensure!(
            cube.after(&moves).is_solved(),
            "{} has a wrong row; run `cuber tables verify`",
            path.display()
        );
        let mut film = Film::of(cube);
        film.add(&moves);
        Ok(film)
    };
    let file = path.strip_prefix(folder).unwrap_or(&path).display().to_string();
    Ok(Lookup {
        file,
        rows: table.rows(),
        bytes: table.bytes(),
        key,
        probes,
        found: row.map(film).transpose()?,
    })
}
