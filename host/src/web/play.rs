//! The Cube view. Its state is in the link, so each request brings the cube that it is about.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use cube::{Cube, Face, FaceOrder, Pattern, format_moves, parse_moves, scramble_moves};
use serde::{Deserialize, Serialize};

use super::colours::Scheme;
use super::engine::Engine;
use super::film::{Film, MAX_FILM_MOVES};
use super::library;
use super::request::{Reply, blocking, search};
use crate::scrambler;

pub(super) fn routes(engine: Arc<Engine>) -> Router {
    Router::new()
        .route("/film", post(film))
        .route("/load", post(load))
        .route("/scramble", post(scramble))
        .route("/solve", post(solve))
        .with_state(engine)
}

/// Stickers as the user painted them, which need not make a real cube.
pub(super) fn painted(facelets: &str) -> Result<Cube> {
    let read = Cube::from_facelets_unchecked(facelets, FaceOrder::default())?;
    library::size(read.size().get())?;
    // Reading may rename the colours to suit the corners, which would repaint the user's work.
    let labels: Option<Vec<Face>> = facelets.chars().map(Face::from_letter).collect();
    Ok(labels.and_then(Cube::from_stickers).unwrap_or(read))
}

/// As [`painted`], but an impossible cube is refused.
pub(super) fn legal(facelets: &str) -> Result<Cube> {
    let cube = painted(facelets)?;
    match problem(&cube) {
        Some(problem) => bail!(problem),
        None => Ok(cube),
    }
}

fn problem(cube: &Cube) -> Option<String> {
    cube.check().err().map(|law| Scheme::WESTERN.explain(&law))
}

#[derive(Deserialize)]
struct Script {
    size: usize,
    /// Facelets in place of the solved cube.
    start: Option<String>,
    /// Moves made before the film begins.
    #[serde(default)]
    setup: String,
    #[serde(default)]
    moves: String,
}

#[derive(Serialize)]
struct Filmed {
    film: Film,
    problem: Option<String>,
}

async fn film(Json(script): Json<Script>) -> Reply<Filmed> {
    blocking(move || {
        let start = match &script.start {
            Some(facelets) => painted(facelets)?,
            None => Cube::solved(library::size(script.size)?),
        };
        let moves = parse_moves(&script.moves, start.size())?;
        ensure!(
            moves.len() <= MAX_FILM_MOVES,
            "that is {} moves; give at most {MAX_FILM_MOVES} at a time",
            moves.len()
        );
        let mut film = Film::of(&start.after(&parse_moves(&script.setup, start.size())?));
        film.add(&moves);
        Ok(Filmed { film, problem: problem(&start) })
    })
    .await
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Typed { facelets: String },
    Pattern { pattern: String, size: usize },
}

async fn load(Json(source): Json<Source>) -> Reply<Film> {
    let cube = match source {
        Source::Typed { facelets } => facelets.parse()?,
        Source::Pattern { pattern, size } => {
            pattern.parse::<Pattern>()?.cube(library::size(size)?)?
        }
    };
    library::size(cube.size().get())?;
    Ok(Json(Film::of(&cube)))
}

#[derive(Deserialize)]
struct Scramble {
    size: usize,
    /// Only this many turns, for a cube near to solved.
    turns: Option<usize>,
}

async fn scramble(State(engine): State<Arc<Engine>>, Json(asked): Json<Scramble>) -> Reply<String> {
    search(move |_| {
        let (size, seed) = (library::size(asked.size)?, engine.library.seed());
        // A random state takes a search, so until its tables are built random moves serve.
        let moves = match asked.turns {
            None if engine.library.ready(size).is_ok() => scrambler::scramble(size, seed)?,
            turns => {
                scramble_moves(size, seed).into_iter().take(turns.unwrap_or(usize::MAX)).collect()
            }
        };
        Ok(format_moves(&moves))
    })
    .await
}

#[derive(Deserialize)]
struct Puzzle {
    facelets: String,
    method: String,
}

async fn solve(State(engine): State<Arc<Engine>>, Json(puzzle): Json<Puzzle>) -> Reply<Film> {
    search(move |cancel| {
        let cube = legal(&puzzle.facelets)?;
        let solution = engine.solve(&puzzle.method, &cube, 0, &mut |_| !cancel.is_requested())?;
        let mut film = Film::of(&cube);
        for stage in &solution.stages {
            film.add_phase(stage.caption, &stage.moves, &stage.stickers);
        }
        Ok(film)
    })
    .await
}
