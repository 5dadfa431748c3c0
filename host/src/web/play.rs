//! The Cube view. Its state is in the link, so each request brings the cube that it is about.

use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::State;
use axum::routing::post;
use axum::{Extension, Json, Router};
use cube::{Cube, Face, FaceletError, Move, Pattern, format_moves, parse_moves, simplify};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::allowance::Allowance;
use super::animation::{Animation, MAX_ANIMATION_MOVES};
use super::colours::Scheme;
use super::engine::Engine;
use super::library;
use super::painting::Painting;
use super::request::Reply;
use crate::solving::{scrambler, words};
use crate::system::failure::Code;

/// A random state's scramble is the robot's solution backwards, so Solve would only play it back.
/// These further turns leave a state that is as random, and that the search has not met.
const PADDING_TURNS: usize = 5;
/// Making moves cannot give way to other pupils, and a few letters can spell 100,000.
const MAX_PUPILS_SETUP: usize = 10_000;

pub(super) fn routes(engine: Arc<Engine>) -> Router {
    Router::new()
        .route("/film", post(animate))
        .route("/load", post(load))
        .route("/scramble", post(scramble))
        .route("/solve", post(solve))
        .route("/steps", post(steps))
        .with_state(engine)
}

/// Stickers with the labels that the user gave them, which need not make a real cube.
pub(super) fn painted(facelets: &str) -> Result<Cube> {
    let read = Painting::read(facelets, None)?.cube;
    let labels: Option<Vec<Face>> = facelets.chars().map(Face::from_letter).collect();
    Ok(labels.and_then(Cube::from_stickers).unwrap_or(read))
}

/// A cube that moves can solve, or a refusal.
pub(super) fn legal(facelets: &str) -> Result<Cube> {
    Ok(Painting::read(facelets, None)?.legal()?.cube)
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
    /// The colours of the labels in `start`.
    scheme: Option<Scheme>,
    phases: Option<Vec<PhaseStart>>,
}

/// Where among the moves a phase begins.
#[derive(Deserialize, TS)]
struct PhaseStart {
    caption: String,
    from: usize,
    /// `1` for every sticker that it then looks at, and `0` for the rest.
    focus: String,
}

#[derive(Serialize, TS)]
pub(super) struct Animated {
    #[serde(rename = "film")]
    animation: Animation,
    /// The colours of the animation's labels, which are renamed if the cube's own scheme needs it.
    scheme: Scheme,
    /// Why no real cube looks like this, if none does.
    problem: Option<String>,
    /// The stickers of the animation's first cube among which a wrong one must be.
    suspects: Vec<usize>,
}

async fn animate(
    Extension(allowance): Extension<Allowance>,
    Json(request): Json<AnimateRequest>,
) -> Reply<Animated> {
    let max_setup =
        if matches!(allowance, Allowance::Teacher) { usize::MAX } else { MAX_PUPILS_SETUP };
    allowance
        .work(move || {
            let facelets = match request.start {
                Some(facelets) => facelets,
                None => Cube::solved(library::size(request.size)?).to_string(),
            };
            let mut start = Painting::read(&facelets, request.scheme)?;
            let size = start.cube.size();
            let parse = |text: Option<String>| parse_moves(&text.unwrap_or_default(), size);
            let moves = at_most(MAX_ANIMATION_MOVES, parse(request.moves)?)?;
            start.cube.apply_all(&at_most(max_setup, parse(request.setup)?)?);
            let (problem, suspects) =
                start.problem().map(|it| (it.explanation.to_string(), it.suspects)).unzip();
            Ok(Animated {
                animation: in_phases(&start.cube, &moves, &request.phases.unwrap_or_default()),
                scheme: start.scheme,
                problem,
                suspects: suspects.unwrap_or_default(),
            })
        })
        .await
}

/// Phases that do not fit the moves, as in a link that was edited, are left out.
fn in_phases(cube: &Cube, moves: &[Move], phases: &[PhaseStart]) -> Animation {
    let mut animation = Animation::of(cube);
    let bounds: Vec<usize> = phases.iter().map(|phase| phase.from).chain([moves.len()]).collect();
    if phases.is_empty() || bounds[0] != 0 || !bounds.is_sorted() {
        animation.add(moves);
        return animation;
    }
    for (phase, &to) in phases.iter().zip(&bounds[1..]) {
        let digits = phase.focus.chars().zip(0..cube.size().stickers());
        let stickers: Vec<_> =
            digits.filter(|&(digit, _)| digit == '1').map(|(_, at)| at).collect();
        animation.add_phase(&phase.caption, &moves[phase.from..to], &stickers);
    }
    animation
}

fn at_most(limit: usize, moves: Vec<Move>) -> Result<Vec<Move>> {
    ensure!(
        moves.len() <= limit,
        Code::TooLarge.error(
            format!("that is {} moves", moves.len()),
            format!("give at most {limit} at a time")
        )
    );
    Ok(moves)
}

#[derive(Deserialize, TS)]
#[serde(untagged)]
pub(super) enum LoadRequest {
    Typed {
        facelets: String,
        /// Takes an impossible cube too, for the user to mend.
        #[ts(optional)]
        unchecked: Option<bool>,
    },
    Pattern {
        pattern: String,
        size: usize,
    },
}

#[derive(Serialize, TS)]
pub(super) struct Loaded {
    #[serde(flatten)]
    animation: Animation,
    scheme: Scheme,
}

async fn load(Json(request): Json<LoadRequest>) -> Reply<Loaded> {
    let Painting { cube, scheme } = match request {
        LoadRequest::Typed { facelets, unchecked } => match facelets.parse::<Cube>() {
            Err(FaceletError::Illegal { .. }) if unchecked == Some(true) => {
                Painting::read(&facelets, None)?
            }
            Ok(_) | Err(FaceletError::Illegal { .. }) => {
                Painting::read(&facelets, None)?.legal()?
            }
            Err(error) => return Err(error.into()),
        },
        LoadRequest::Pattern { pattern, size } => {
            let cube = pattern.parse::<Pattern>()?.cube(library::size(size)?)?;
            Painting { cube, scheme: Scheme::WESTERN }
        }
    };
    Ok(Json(Loaded { animation: Animation::of(&cube), scheme }))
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
                None if engine.library.ready(size).is_ok() => {
                    let padding = scrambler::few_turns(size, !seed, PADDING_TURNS);
                    simplify(&[scrambler::scramble(size, seed)?, padding].concat(), size)
                }
                turns => scrambler::few_turns(size, seed, turns.unwrap_or(usize::MAX)),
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
            let Painting { cube, scheme } =
                Painting::read(&request.facelets, request.scheme)?.legal()?;
            let prepared = engine.prepare(&request.method, cube.size(), search, &mut search)?;
            let solution = engine.solve(&prepared, &cube, search.threads(), &mut search)?;
            let mut animation = Animation::of(&cube);
            let captions = words::captions(&cube, &solution.stages, scheme.colours());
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
            let Painting { cube, scheme } =
                Painting::read(&request.facelets, request.scheme)?.legal()?;
            let moves = at_most(MAX_ANIMATION_MOVES, parse_moves(&request.moves, cube.size())?)?;
            Ok(Steps {
                hold: words::hold(&cube, scheme.colours()),
                advice: words::ADVICE,
                instructions: moves
                    .iter()
                    .map(|&turn| words::instruct(turn, cube.size()))
                    .collect(),
            })
        })
        .await
}
