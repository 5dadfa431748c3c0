//! Six faces read as a cube, and the user's corrections to it.

use anyhow::{Context, Result, ensure};
use calibration::{Cause, Options, Profile, Readings, Refusal, Resolution, Rgb, Swatch};
use cube::{Cube, Face, Illegal};
use serde::Serialize;
use serde_json::json;

use crate::web::colours::Scheme;

/// Below this confidence a sticker is marked, even in a scan that resolved.
const SURE: f32 = 0.99;
const PAIRS_SHOWN: usize = 3;

pub(super) struct Reading {
    /// Turned to lie as `cube` does.
    readings: Readings,
    read: Resolution,
    resolved: bool,
    cube: Cube,
    doubtful: Vec<usize>,
    /// The resolver's doubt, until the user has settled it.
    refusal: Option<Refusal>,
}

impl Reading {
    pub(super) fn of(readings: &Readings, profile: Option<&Profile>) -> Reading {
        let outcome = calibration::resolve(readings, &Options { profile, ..Options::default() });
        let refusal = outcome.clone().err();
        let (doubtful, read) = match outcome {
            Ok(read) => {
                let unsure = |&sticker: &usize| read.confidence[sticker] < SURE;
                ((0..read.confidence.len()).filter(unsure).collect(), read)
            }
            Err(refusal) => (refusal.stickers, *refusal.guess),
        };
        let (readings, cube) = (readings.turned(read.turns), read.cube.clone());
        Reading { readings, read, resolved: refusal.is_none(), cube, doubtful, refusal }
    }

    pub(super) fn correct(&mut self, sticker: usize, label: Face) -> Result<()> {
        let mut labels = self.cube.stickers().to_vec();
        *labels.get_mut(sticker).context("this cube has no such sticker; reload the page")? = label;
        self.cube = Cube::from_stickers(labels).expect("the number of stickers is unchanged");
        self.refusal.take_if(|refusal| match refusal.cause {
            // From here on the cube's own check says what is wrong with it.
            Cause::Impossible(_) => true,
            Cause::Turns => false,
            _ => self.doubtful == [sticker],
        });
        self.doubtful.retain(|&other| other != sticker);
        Ok(())
    }

    /// Takes the user's word for the doubtful stickers, if they make a legal cube.
    pub(super) fn confirm(&mut self) -> Result<()> {
        ensure!(!self.is_tied(), Cause::Turns);
        self.cube.check()?;
        (self.doubtful, self.refusal) = (Vec::new(), None);
        Ok(())
    }

    /// Whether the faces can be turned into several cubes, which no sticker's colour settles.
    fn is_tied(&self) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| refusal.cause == Cause::Turns)
    }

    /// The colours to learn. A guess would teach wrong ones, so only a scan that resolved has any.
    pub(super) fn profile(&self, name: &str) -> Option<Profile> {
        self.resolved.then(|| Profile::learn(name, &self.read))
    }

    pub(super) fn view(&self) -> impl Serialize + use<> {
        let illegal = self.cube.check().err();
        let marked = match &illegal {
            Some(Illegal::Pieces { stickers, .. }) if self.doubtful.is_empty() => stickers,
            _ => &self.doubtful,
        };
        let scheme = Scheme::of(&self.read);
        json!({
            "size": self.cube.size().get(),
            "readings": self.readings.colours(),
            "facelets": self.cube.to_string(),
            "western": scheme.in_western(&self.cube).to_string(),
            "scheme": scheme,
            "doubtful": marked,
            "legal": illegal.is_none() && !self.is_tied(),
            "problem": self.refusal.as_ref().map(Refusal::to_string).or(illegal.as_ref().map(|law| scheme.explain(law))),
        })
    }

    /// Each colour's stickers by their CIE a* and b*, and the pairs hardest to tell apart.
    pub(super) fn clusters(&self) -> Option<impl Serialize + use<>> {
        let closest: Vec<_> =
            self.profile("")?.separations().into_iter().take(PAIRS_SHOWN).collect();
        let clusters = Face::ALL.map(|label| {
            let swatch = self.read.swatches[label.index()];
            let point = |rgb: Rgb| Swatch { rgb, ..swatch }.lab()[1..].to_vec();
            let stickers = self.read.cube.stickers().iter().zip(self.readings.colours());
            let points: Vec<_> =
                stickers.filter(|(own, _)| **own == label).map(|(_, &rgb)| point(rgb)).collect();
            json!({ "colour": swatch.colour, "centre": point(swatch.rgb), "points": points })
        });
        Some(json!({ "clusters": clusters, "closest": closest }))
    }
}

#[cfg(test)]
mod tests {
    use cube::{Size, parse_moves};

    use super::*;

    #[test]
    fn no_click_passes_off_one_of_several_turnings_as_the_cube() {
        let paints: [Rgb; 6] = [
            [235, 235, 235],
            [185, 25, 35],
            [20, 150, 70],
            [230, 215, 40],
            [245, 120, 20],
            [20, 70, 180],
        ];
        let cube = Cube::solved(Size::THREE).after(&parse_moves("U2", Size::THREE).unwrap());
        let colours = cube.stickers().iter().map(|label| paints[label.index()]).collect();
        let readings = Readings::new(colours).unwrap().turned([0, 1, 0, 0, 2, 3]);
        let mut reading = Reading::of(&readings, None);
        for (sticker, &label) in reading.cube.clone().stickers().iter().enumerate() {
            reading.correct(sticker, label).unwrap();
        }
        assert!(reading.confirm().is_err());
        assert!(reading.is_tied());
    }
}
