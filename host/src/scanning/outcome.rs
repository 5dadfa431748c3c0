//! Showing what a scan came to.

use std::path::PathBuf;

use anyhow::Result;
use calibration::{Readings, Refusal, Resolution, Rgb};
use console::Style;
use cube::{Face, Place};
use serde_json::{Value, json};

use crate::{terminal, vision};

#[derive(clap::Args)]
pub(crate) struct OutcomeArgs {
    /// Print JSON, with colours, confidences and turns, or the reason for a refusal
    #[arg(long)]
    json: bool,

    /// Show the raw colours beside the resolved net, on standard error
    #[arg(long)]
    show: bool,

    /// Save those two nets as a PNG or JPEG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl OutcomeArgs {
    /// Prints the cube, or fails with the refusal.
    pub(crate) fn report(
        &self,
        readings: &Readings,
        outcome: Result<Resolution, Refusal>,
    ) -> Result<()> {
        let (read, doubtful) = match &outcome {
            Ok(resolution) => (resolution, &[][..]),
            Err(refusal) => (&*refusal.guess, &refusal.stickers[..]),
        };
        if self.show {
            note!("{}", nets(readings, read, doubtful));
        }
        if let Some(path) = &self.picture {
            vision::sheet(readings, read, doubtful)?.save(path)?;
        }
        match &outcome {
            Ok(resolution) if self.json => outln!("{}", resolution_json(readings, resolution)),
            Ok(resolution) => outln!("{}", resolution.cube),
            Err(refusal) if self.json => {
                let size = readings.size().get();
                outln!(
                    "{}",
                    json!({"size": size, "error": refusal.to_string(), "doubtful": doubtful})
                );
            }
            Err(_) => {}
        }
        Ok(outcome.map(drop)?)
    }

    /// Gives a reader of the JSON the reason why there are no readings at all.
    pub(crate) fn report_unseen(&self, error: &anyhow::Error) {
        if self.json {
            outln!("{}", json!({"size": null, "error": format!("{error:#}"), "doubtful": []}));
        }
    }
}

fn resolution_json(readings: &Readings, resolution: &Resolution) -> Value {
    let Resolution { cube, confidence, turns, swatches } = resolution;
    let letter = |face: &Face| swatches[face.index()].colour.letter();
    json!({
        "size": cube.size().get(),
        "facelets": cube.to_string(),
        "colours": cube.stickers().iter().map(letter).collect::<String>(),
        "confidence": confidence.iter().map(|&c| (f64::from(c) * 1e4).round() / 1e4).collect::<Vec<_>>(),
        "turns": turns,
        "readings": readings.turned(*turns).colours(),
    })
}

/// The raw net and the resolved one, side by side. Doubtful stickers carry a question mark.
fn nets(readings: &Readings, read: &Resolution, doubtful: &[usize]) -> String {
    let (size, raw) = (readings.size(), readings.turned(read.turns));
    let colour = |sticker: usize| read.swatches[read.cube.stickers()[sticker].index()].colour;
    let cell = |sticker: usize, letter: char, [red, green, blue]: Rgb| {
        let text = format!("{letter}{}", if doubtful.contains(&sticker) { '?' } else { ' ' });
        let ink = if red.max(green) > 100 { 16 } else { 231 };
        Style::new()
            .for_stderr()
            .color256(ink)
            .on_true_color(red, green, blue)
            .apply_to(text)
            .to_string()
    };
    let line = |band: [Option<Face>; 4], row: usize, cell: &dyn Fn(usize) -> String| {
        let on_face = |face: Option<Face>| -> String {
            let at = |column| face.map(|face| cell(Place { face, row, column }.index(size)));
            (0..size.get()).map(|column| at(column).unwrap_or_else(|| "  ".to_owned())).collect()
        };
        band.map(on_face).join(" ")
    };
    let mut lines = vec![format!("{:1$}Resolved", "Raw", 8 * size.get() + 6)];
    for band in terminal::NET {
        lines.extend((0..size.get()).map(|row| {
            let left = line(band, row, &|sticker| cell(sticker, '.', raw.colours()[sticker]));
            let right = line(band, row, &|sticker| {
                cell(sticker, colour(sticker).letter(), colour(sticker).rgb())
            });
            format!("{left}   {right}").trim_end().to_owned()
        }));
        lines.push(String::new());
    }
    lines.join("\n")
}
