//! The scan in progress, and what it is read as once there are six photos.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use calibration::{Arrangement, CameraSettings, Profile};
use cube::Face;
use serde::Serialize;
use ts_rs::TS;

use super::batch::Batch;
use super::clusters::Colours;
use super::reading::{Reading, ReadingState};
use super::tiles::{Photo, Tile, Tiles};
use crate::errors::Reader;
use crate::scanning::Resolver;
use crate::scanning::profiles::{self, ProfileInUse};
use crate::system::failure::Code;
use crate::web::topics::Topic;

const NO_SCAN: &str = "there is no scan yet; add a photo of each face";

/// The topic `desk`.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(in crate::web) struct ScanState<'a> {
    #[ts(type = "Partial<Record<Face, Photo>>")]
    photos: BTreeMap<char, Tile<'a>>,
    problem: Option<&'a str>,
    reading: Option<ReadingState>,
    colours: Option<Colours>,
    saved_as: Option<&'a str>,
    /// Whether the photos lie as the user has put them, and are not rearranged.
    by_hand: bool,
    can_undo: bool,
    /// The colour profile in use, and the names of all that are saved.
    profile: Option<String>,
    profiles: Vec<String>,
}

pub(super) struct ScanSession {
    tiles: Tiles,
    /// As they were before photos were last replaced or taken away.
    previous: Option<Tiles>,
    /// Why six photos are not a scan.
    problem: Option<String>,
    reading: Option<Reading>,
    /// A pupil has none: the profiles are of the teacher's camera.
    profile: Option<ProfileInUse>,
    /// How the camera was held for these photos, if it took them.
    pub(super) camera_settings: Option<CameraSettings>,
    saved_as: Option<String>,
    topic: Topic,
}

impl ScanSession {
    pub(super) fn new(profile: Option<ProfileInUse>, topic: Topic) -> ScanSession {
        let session = ScanSession {
            tiles: Tiles::default(),
            previous: None,
            problem: None,
            reading: None,
            profile,
            camera_settings: None,
            saved_as: None,
            topic,
        };
        session.publish();
        session
    }

    pub(super) fn photo(&self, face: Face) -> Option<&Photo> {
        self.tiles.get(face)
    }

    /// Gives one face a photo, or takes it away.
    pub(super) fn set(&mut self, face: Face, photo: Option<Photo>) -> Result<()> {
        if self.tiles.get(face).is_some() {
            self.previous = Some(self.tiles.clone());
        }
        self.tiles.set(face, photo);
        self.track()
    }

    /// Begins another scan with these photos.
    pub(super) fn start(&mut self, photos: impl IntoIterator<Item = (Face, Photo)>) -> Result<()> {
        let mut tiles = Tiles::default();
        photos.into_iter().for_each(|(face, photo)| tiles.set(face, Some(photo)));
        self.replace(tiles)
    }

    pub(super) fn place(&mut self, batch: Batch, face: Option<Face>) -> Result<()> {
        if batch.is_empty() {
            return Ok(());
        }
        let (tiles, passed_over) = batch.place(&self.tiles, face)?;
        self.replace(tiles)?;
        ensure!(
            passed_over.is_empty(),
            Code::Photos.error(
                format!("passed over {}", passed_over.join(", ")),
                "the other photos show the six faces"
            )
        );
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let previous = self.previous.take().context("there is nothing to undo; add photos")?;
        self.replace(previous)
    }

    fn replace(&mut self, tiles: Tiles) -> Result<()> {
        let old = std::mem::replace(&mut self.tiles, tiles);
        if old.empty_faces().count() < Face::ALL.len() {
            self.previous = Some(old);
        }
        self.camera_settings = None;
        self.track()
    }

    pub(super) fn rearrange(&mut self, change: impl FnOnce(&mut Arrangement)) {
        self.tiles.rearrange(change);
        self.read();
    }

    pub(super) fn arrange_anew(&mut self) {
        self.tiles.release();
        self.read();
    }

    /// Takes one of the cubes that fit, counted from 0.
    pub(super) fn choose(&mut self, choice: usize) -> Result<()> {
        let choices = &self.reading.as_ref().context(NO_SCAN)?.result.choices;
        let chosen =
            choices.get(choice).context("there is no such cube; reload the page")?.arrangement;
        self.rearrange(|shown| *shown = chosen);
        Ok(())
    }

    pub(super) fn correct(&mut self, sticker: usize, label: Face) -> Result<()> {
        let reading = self.reading.as_mut().context(NO_SCAN)?;
        reading.paint(sticker, label)?;
        self.state_colours(&[sticker]);
        self.publish();
        Ok(())
    }

    /// Takes the user's word for the doubtful stickers, if they make a legal cube.
    pub(super) fn confirm(&mut self) -> Result<()> {
        let doubtful = self.reading.as_mut().context(NO_SCAN)?.confirm()?;
        self.state_colours(&doubtful);
        self.publish();
        Ok(())
    }

    /// Reads the scan again, with these stickers known to be as the page shows them.
    fn state_colours(&mut self, stickers: &[usize]) {
        let Some(mut painted) = self.reading.take() else { return };
        for &sticker in stickers {
            self.tiles.correct(&painted.result, sticker, painted.colour(sticker));
        }
        let shown = self.tiles.shown;
        self.reading = self.resolve().map(|next| {
            // While it is still refused, a new guess would undo the user's work between two clicks.
            let is_no_news = next.result.outcome.is_err() && next.result.choices.is_empty();
            if !is_no_news || next.result.arrangement != shown {
                return next;
            }
            painted.result = next.result;
            painted
        });
        self.saved_as = None;
    }

    pub(super) fn save_profile(&mut self, name: &str) -> Result<()> {
        let in_use = self.profile_in_use()?;
        let read = self.reading.as_ref().and_then(|reading| reading.result.outcome.as_ref().ok());
        let read = read.context("no scan has resolved; scan a solved cube in even light")?;
        let mut profile = Profile::learn(name, read);
        profile.camera = self.camera_settings;
        let path = profiles::path(name)?;
        profile.save(&path)?;
        in_use.select(Some(name))?;
        self.saved_as = Some(path.display().to_string());
        self.publish();
        Ok(())
    }

    pub(super) fn use_profile(&mut self, name: Option<&str>) -> Result<()> {
        self.profile_in_use()?.select(name)?;
        self.read();
        Ok(())
    }

    fn profile_in_use(&self) -> Result<&ProfileInUse> {
        let cause = "only the teacher's computer keeps colour profiles";
        let refusal = || Code::Forbidden.error(cause, "your photos are read without one");
        Ok(self.profile.as_ref().ok_or_else(refusal)?)
    }

    fn track(&mut self) -> Result<()> {
        self.problem = self.tiles.track()?.err().map(|error| Reader::Page.word(error));
        self.read();
        Ok(())
    }

    fn read(&mut self) {
        (self.reading, self.saved_as) = (self.resolve(), None);
        self.publish();
    }

    fn resolve(&mut self) -> Option<Reading> {
        let profile = self.profile.as_ref().and_then(ProfileInUse::current);
        let resolver = Resolver { profile, ..Resolver::default() };
        let result = self.tiles.resolve(resolver)?;
        let per_face = result.given.size().per_face();
        Some(Reading::of(result, |origin| self.tiles.is_corrected(origin, per_face)))
    }

    fn publish(&self) {
        self.topic.publish(&ScanState {
            photos: self.tiles.state(),
            problem: self.problem.as_deref(),
            reading: self.reading.as_ref().map(Reading::state),
            colours: self.reading.as_ref().and_then(|reading| Colours::of(&reading.result)),
            saved_as: self.saved_as.as_deref(),
            by_hand: self.tiles.is_certain(),
            can_undo: self.previous.is_some(),
            profile: self.profile.as_ref().and_then(ProfileInUse::name),
            profiles: self.profile.iter().flat_map(|_| profiles::names()).collect(),
        });
    }
}
