//! The Cube view. Its state is in the link, so each request brings the cube that it is about.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use axum::extract::State;
use axum::routing::post;
use axum::{Extension, Json, Router};
use cube::{
    Cube, Explanation, Face, FaceOrder, Move, Pattern, format_moves, parse_moves, scramble_moves,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::allowance::Allowance;
use super::animation::{Animation, MAX_ANIMATION_MOVES};
use super::colours::Scheme;
use super::engine::Engine;
use super::library;
use super::request::Reply;
use crate::solving::{scrambler, words};
use crate::system::failure::{Code, Failure};

pub(super) fn routes(engine: Arc<Engine>) -> Router {
    Router::new()
        .route("/film", post(animate))
        .route("/load", post(load))
        .route("/scramble", post(scramble))
        .route("/solve", post(solve))
        .route("/steps", post(steps))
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
    match problem(&cube, Scheme::WESTERN) {
        Some(explanation) => bail!(Failure { code: Code::ImpossibleCube, explanation }),
        None => Ok(cube),
    }
}

fn problem(cube: &Cube, scheme: Scheme) -> Option<Explanation> {
    cube.check().err().map(|law| scheme.explain(&law))
}

#[derive(Deserialize, TS)]
pub(super) struct CubeRequest {
    pub(super) facelets: String,
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(super) struct AnimateRequest {
    size: usize,
    /// Facelets in place of the solved cube.
    start: Option<String>,
    /// Moves made before the animation begins.
    setup: Option<String>,
    moves: Option<String>,
    /// The colours that a problem calls the stickers by.
    scheme: Option<Scheme>,
}

#[derive(Serialize, TS)]
pub(super) struct Animated {
    #[serde(rename = "film")]
    animation: Animation,
    /// Why no real cube looks like this, if none does.
    problem: Option<String>,
}

async fn animate(
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<AnimateRequest>,
) -> Reply<Animated> {
    allowance
        .work(move || {
            let start = match &request.start {
                Some(facelets) => painted(facelets)?,
                None => Cube::solved(library::size(request.size)?),
            };
            let parse = |text: Option<String>| parse_moves(&text.unwrap_or_default(), start.size());
            let moves = few_enough(parse(request.moves)?)?;
            let mut animation = Animation::of(&start.after(&parse(request.setup)?));
            animation.add(&moves);
            let problem = problem(&start, request.scheme.unwrap_or(Scheme::WESTERN));
            Ok(Animated { animation, problem: problem.map(|words| words.to_string()) })
        })
        .await
}

fn few_enough(moves: Vec<Move>) -> Result<Vec<Move>> {
    ensure!(
        moves.len() <= MAX_ANIMATION_MOVES,
        Code::TooLarge.error(
            format!("that is {} moves", moves.len()),
            format!("give at most {MAX_ANIMATION_MOVES} at a time")
        )
    );
    Ok(moves)
}

#[derive(Deserialize, TS)]
#[serde(untagged)]
pub(super) enum LoadRequest {
    Typed { facelets: String },
    Pattern { pattern: String, size: usize },
}

async fn load(Json(request): Json<LoadRequest>) -> Reply<Animation> {
    let cube = match request {
        LoadRequest::Typed { facelets } => facelets.parse()?,
        LoadRequest::Pattern { pattern, size } => {
            pattern.parse::<Pattern>()?.cube(library::size(size)?)?
        }
    };
    library::size(cube.size().get())?;
    Ok(Json(Animation::of(&cube)))
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(super) struct ScrambleRequest {
    size: usize,
    /// Only this many turns, for a cube near to solved.
    turns: Option<usize>,
}

async fn scramble(
    State(engine): State<Arc<Engine>>,
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<ScrambleRequest>,
) -> Reply<String> {
    allowance
        .search(move |_| {
            let (size, seed) = (library::size(request.size)?, engine.library.seed());
            // A random state takes a search, so until its tables are built random moves serve.
            let moves = match request.turns {
                None if engine.library.ready(size).is_ok() => scrambler::scramble(size, seed)?,
                turns => scramble_moves(size, seed)
                    .into_iter()
                    .take(turns.unwrap_or(usize::MAX))
                    .collect(),
            };
            Ok(format_moves(&moves))
        })
        .await
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(super) struct SolveRequest {
    facelets: String,
    method: String,
    /// The colours that captions call pieces by.
    scheme: Option<Scheme>,
}

async fn solve(
    State(engine): State<Arc<Engine>>,
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<SolveRequest>,
) -> Reply<Animation> {
    allowance.admit(std::slice::from_ref(&request.method))?;
    allowance
        .solve(move |mut search| {
            let cube = legal(&request.facelets)?;
            let prepared = engine.prepare(&request.method, cube.size(), search, &mut search)?;
            let solution = engine.solve(&prepared, &cube, search.threads(), &mut search)?;
            let mut animation = Animation::of(&cube);
            let colours = request.scheme.unwrap_or(Scheme::WESTERN).colours();
            let captions = words::captions(&cube, &solution.stages, colours);
            for (stage, caption) in solution.stages.iter().zip(captions) {
                animation.add_phase(&caption, &stage.moves, &stage.stickers);
            }
            Ok(animation)
        })
        .await
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(super) struct StepsRequest {
    facelets: String,
    moves: String,
    scheme: Option<Scheme>,
}

/// The words of `cuber solve --steps`.
#[derive(Serialize, TS)]
pub(super) struct Steps {
    hold: String,
    advice: &'static str,
    /// One for each move.
    instructions: Vec<String>,
}

async fn steps(
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<StepsRequest>,
) -> Reply<Steps> {
    allowance
        .work(move || {
            let cube = legal(&request.facelets)?;
            let moves = few_enough(parse_moves(&request.moves, cube.size())?)?;
            Ok(Steps {
                hold: words::hold(&cube, request.scheme.unwrap_or(Scheme::WESTERN).colours()),
                advice: words::ADVICE,
                instructions: moves
                    .iter()
                    .map(|&turn| words::instruct(turn, cube.size()))
                    .collect(),
            })
        })
        .await
}
