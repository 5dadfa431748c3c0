//! In the place of `rubiks-color-resolver.py`.

use std::path::PathBuf;

use anyhow::Result;
use calibration::{Colour, Readings, Refusal, Resolution};
use cube::{Cube, Face, Symmetry};
use serde_json::{Map, Value, json};

use super::FACES;
use crate::errors::{Reader, Report};
use crate::scanning::{Resolver, profiles};
use crate::system::failure::Code;
use crate::system::input;
use crate::terminal::WESTERN;

/// Print the facelets that some colours show. This is Cuber's stand-in
#[derive(clap::Args)]
pub(super) struct Args {
    /// {"1": [red, green, blue], ...}, as the tracker prints it
    #[arg(long)]
    rgb: Option<String>,

    /// A file that holds the same
    #[arg(long)]
    filename: Option<PathBuf>,

    /// Print JSON, with `kociemba`, `sides` and `squares`
    #[arg(short, long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let text = match (args.filename, args.rgb) {
        (Some(file), _) => input::read_text(&file)?,
        (None, Some(text)) => text,
        (None, None) => Err(Code::Usage.error("no colours are given", "give --rgb or --filename"))?,
    };
    let readings = Readings::from_json(&python_as_json(&text))?;
    // The caller turns the cube as it photographed it, so no face may be turned to fit.
    let result = Resolver::upright(profiles::choose(None)?).resolve(readings);
    let (cube, colours) = labelled(result.outcome.map_err(without_flags)?);
    if args.json {
        outln!("{}", as_json(&cube, colours));
    } else {
        outln!("{cube}");
    }
    Ok(())
}

/// The original evaluates its input, so callers may write `{1: (235, 254, 250), ...}` too.
fn python_as_json(text: &str) -> String {
    let text = text.replace(['\'', '"'], "").replace('(', "[").replace(')', "]");
    let quote_key = |piece: &str| {
        let Some(piece) = piece.strip_suffix(':') else { return piece.to_owned() };
        let (before, key) = piece.split_at(piece.rfind(['{', ',']).map_or(0, |at| at + 1));
        format!("{before}\"{}\":", key.trim())
    };
    text.split_inclusive(':').map(quote_key).collect()
}

/// The terminal's remedies name flags that a stand-in does not have.
fn without_flags(refusal: Refusal) -> Report {
    Report { error: refusal.to_string(), ..Reader::Terminal.report(&refusal.into()) }
}

/// The cube and the colour of each label. On an even cube the original calls white U and green F,
/// however it is held, and so does this unless the colours lie otherwise than usual.
fn labelled(resolution: Resolution) -> (Cube, [Colour; 6]) {
    let (colours, cube) = (resolution.colours(), resolution.cube);
    let fits = |renaming: &Symmetry| {
        Face::ALL.map(|label| WESTERN[renaming.face(label).index()]) == colours
    };
    match Symmetry::rotations().find(fits) {
        Some(renaming) if !cube.size().is_odd() => {
            (cube.relabelled(|label| renaming.face(label)), WESTERN)
        }
        _ => (cube, colours),
    }
}

fn as_json(cube: &Cube, colours: [Colour; 6]) -> Value {
    let side = |label: Face| {
        let (name, [red, green, blue]) = as_callers_know(colours[label.index()]);
        let html = json!({"red": red, "green": green, "blue": blue});
        (label.to_string(), json!({"colorName": name, "colorHTML": html}))
    };
    let square = |(number, label): (usize, &Face)| {
        (number.to_string(), json!({"finalSide": label.to_string()}))
    };
    let labels = FACES.into_iter().flat_map(|face| cube.face(face));
    json!({
        "kociemba": cube.to_string(),
        "sides": Map::from_iter(Face::ALL.map(side)),
        "squares": Map::from_iter((1..).zip(labels).map(square)),
    })
}

/// Callers know six names. A cube that has black has it in the place of white.
fn as_callers_know(colour: Colour) -> (&'static str, [u8; 3]) {
    match colour {
        Colour::White | Colour::Black => ("Wh", [255, 255, 255]),
        Colour::Yellow => ("Ye", [255, 255, 0]),
        Colour::Red => ("Rd", [204, 51, 0]),
        Colour::Orange => ("OR", [255, 153, 0]),
        Colour::Green => ("Gr", [0, 102, 0]),
        Colour::Blue => ("Bu", [0, 0, 153]),
    }
}
