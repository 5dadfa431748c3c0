//! Six faces read as a cube, as the page shows it while the user corrects it.

use anyhow::{Context, Result};
use calibration::{Choice, Colour, Rgb};
use cube::{Cube, Face};
use serde::Serialize;
use ts_rs::TS;

use crate::errors::Reader;
use crate::scanning::ScanResult;
use crate::scanning::remarks::{self, Hold};
use crate::web::colours::Scheme;
use crate::web::painting::Painting;

/// Below this confidence a sticker is marked, even in a scan that resolved.
const SURE: f32 = 0.98;

#[derive(Serialize, TS)]
pub(super) struct ReadingState {
    size: usize,
    readings: Vec<Rgb>,
    facelets: String,
    /// The same cube with white as U and green as F, if its colours allow that.
    western: String,
    scheme: Scheme,
    doubtful: Vec<usize>,
    /// Whether only the user's word on the doubtful stickers is missing.
    legal: bool,
    /// Why it is not yet a cube to trust.
    problem: Option<String>,
    /// How to hold a cube that can be trusted.
    hold: Option<String>,
    /// What was done to the photos, and what may be wrong with them.
    remarks: Vec<String>,
    /// The cubes that fit, if there are several or the only one is unsure.
    choices: Vec<CubeChoice>,
}

#[derive(Serialize, TS)]
struct CubeChoice {
    facelets: String,
    scheme: Scheme,
}

pub(super) struct Reading {
    pub(super) result: ScanResult,
    /// The result, with what the user has painted on it.
    cube: Cube,
    scheme: Scheme,
    doubtful: Vec<usize>,
    is_painted: bool,
    /// Whether the user has vouched for a legal cube that the resolver may still doubt.
    is_confirmed: bool,
}

impl Reading {
    /// `is_corrected` says of a sticker of the pictures whether the user has stated its colour.
    pub(super) fn of(result: ScanResult, is_corrected: impl Fn(usize) -> bool) -> Reading {
        let (read, origins) = (result.best_guess(), result.origins());
        let mut doubtful = match &result.outcome {
            Ok(_) => (0..origins.len()).filter(|&at| read.confidence[at] < SURE).collect(),
            Err(refusal) => refusal.stickers.clone(),
        };
        doubtful.retain(|&at| !is_corrected(origins[at]));
        let (cube, scheme) = (read.cube.clone(), Scheme::of(read));
        Reading { result, cube, scheme, doubtful, is_painted: false, is_confirmed: false }
    }

    pub(super) fn colour(&self, sticker: usize) -> Colour {
        self.scheme.colour(self.cube.stickers()[sticker])
    }

    pub(super) fn paint(&mut self, sticker: usize, label: Face) -> Result<()> {
        let mut labels = self.cube.stickers().to_vec();
        *labels.get_mut(sticker).context("this cube has no such sticker; reload the page")? = label;
        self.cube = Cube::from_stickers(labels).expect("the number of stickers is unchanged");
        self.doubtful.retain(|&other| other != sticker);
        (self.is_painted, self.is_confirmed) = (true, false);
        Ok(())
    }

    /// Gives the stickers that were in doubt.
    pub(super) fn confirm(&mut self) -> Result<Vec<usize>> {
        // No sticker's colour settles which of several cubes it is.
        if !self.result.choices.is_empty() {
            self.result.outcome.clone()?;
        }
        Painting { cube: self.cube.clone(), scheme: self.scheme }.legal()?;
        self.is_confirmed = true;
        Ok(std::mem::take(&mut self.doubtful))
    }

    pub(super) fn state(&self) -> ReadingState {
        let Reading { result, cube, scheme, .. } = self;
        let illegal = Painting { cube: cube.clone(), scheme: *scheme }.problem();
        let marked = match &illegal {
            Some(problem) if self.doubtful.is_empty() => &problem.suspects,
            _ => &self.doubtful,
        };
        let problem = match (&illegal, &result.outcome) {
            (Some(problem), _) if self.is_painted => Some(problem.explanation.to_string()),
            (_, Err(refusal)) if !self.is_confirmed => Some(Reader::Page.word(refusal.clone())),
            _ => None,
        };
        let choice = |Choice { resolution, .. }: &Choice| CubeChoice {
            facelets: resolution.cube.to_string(),
            scheme: Scheme::of(resolution),
        };
        ReadingState {
            size: cube.size().get(),
            readings: result.given.arranged(result.arrangement).colours().to_vec(),
            facelets: cube.to_string(),
            western: scheme.in_western(cube).to_string(),
            scheme: *scheme,
            doubtful: marked.clone(),
            legal: illegal.is_none() && result.choices.is_empty(),
            hold: problem.is_none().then(|| Hold::of(cube, scheme.colours()).words()),
            remarks: self.remarks(),
            choices: result.choices.iter().map(choice).collect(),
            problem,
        }
    }

    fn remarks(&self) -> Vec<String> {
        let Ok(read) = &self.result.outcome else { return Vec::new() };
        let arrangement = self.result.arrangement;
        let done = match (arrangement.pictures == Face::ALL, arrangement.turns == [0; 6]) {
            (true, true) => None,
            (true, false) => Some("Some photos were turned to fit."),
            (false, _) => Some("The photos were moved to the faces that they fit."),
        };
        let warning = remarks::mirror_warning(read, "press Flip");
        done.map(str::to_owned).into_iter().chain(warning).collect()
    }
}

#[cfg(test)]
mod tests {
    use calibration::Readings;
    use cube::{Size, parse_moves};

    use super::*;
    use crate::scanning::Resolver;

    #[test]
    fn no_click_passes_off_one_of_several_turnings_as_the_cube() {
        let cube = Cube::solved(Size::THREE).after(&parse_moves("U2", Size::THREE).unwrap());
        let colours = cube.stickers().iter().map(|&label| Scheme::WESTERN.colour(label).rgb());
        let readings = Readings::new(colours.collect()).unwrap().turned([0, 1, 0, 0, 2, 3]);
        let mut reading = Reading::of(Resolver::default().resolve(readings), |_| false);
        for (sticker, &label) in reading.cube.clone().stickers().iter().enumerate() {
            reading.paint(sticker, label).unwrap();
        }
        assert!(reading.confirm().is_err() && !reading.state().legal);
    }
}
