//! What the robot has seen of the cube, and the moves that it has settled on.

use std::collections::BTreeMap;

use calibration::{Readings, Rgb};
use cube::{Cube, Face, Size};
use robot::companion::Scan;
use serde::Serialize;
use ts_rs::TS;

use crate::vision::Track;
use crate::web::animation::Animation;
use crate::web::colours::Scheme;
use crate::web::play;

/// The topic `sight`.
#[derive(Serialize, TS)]
pub(in crate::web) struct Perception {
    /// Counts the animations, so that the page can tell a longer one from another one.
    scan: u32,
    /// A face read by the colour sensor, or in a recording, has no photo.
    #[ts(type = "Partial<Record<Face, string | null>>")]
    photos: BTreeMap<char, Option<String>>,
    #[ts(type = "Face | null")]
    latest: Option<char>,
    readings: Vec<Option<Rgb>>,
    scheme: Scheme,
    #[serde(rename = "film")]
    animation: Animation,
    /// Glances and the last look leave the scan on show.
    #[serde(skip)]
    pub(super) is_resolved: bool,
}

impl Perception {
    pub(super) fn new(size: Size) -> Perception {
        Perception {
            scan: 0,
            photos: BTreeMap::new(),
            latest: None,
            readings: vec![None; size.stickers()],
            scheme: Scheme::WESTERN,
            animation: Animation::blank(size),
            is_resolved: false,
        }
    }

    pub(super) fn size(&self) -> Size {
        self.animation.size()
    }

    pub(super) fn forget(&mut self, size: Size) {
        *self = Perception { scan: self.scan + 1, ..Perception::new(size) };
    }

    pub(super) fn looked_at(&mut self, face: Face) {
        self.photos.entry(face.letter()).or_default();
    }

    pub(super) fn photographed(&mut self, face: Face, picture: String, track: Option<&Track>) {
        self.photos.insert(face.letter(), Some(picture));
        self.latest = Some(face.letter());
        let Some(Track { size, stickers, .. }) = track else { return };
        if *size != self.size() {
            (self.readings, self.animation) =
                (vec![None; size.stickers()], Animation::blank(*size));
        }
        let places = self.readings.iter_mut().skip(face.index() * size.per_face());
        places.zip(stickers).for_each(|(place, &colour)| *place = Some(colour));
    }

    /// Starts a new animation, and returns its cube. A recording may hold any text, hence the `Option`.
    pub(super) fn resolved(&mut self, scan: &Scan) -> Option<(Cube, Scheme)> {
        let cube = play::legal(&scan.facelets).ok()?;
        let readings =
            Readings::new(scan.colours.clone()).ok().filter(|it| it.size() == cube.size())?;
        (self.scheme, self.is_resolved) = (Scheme::of_scan(&cube, &readings), true);
        self.readings = scan.colours.iter().copied().map(Some).collect();
        (self.scan, self.animation) = (self.scan + 1, Animation::of(&cube));
        Some((cube, self.scheme))
    }

    pub(super) fn planned(&mut self, caption: &str, moves: &str, stickers: &[usize]) {
        let moves = cube::parse_moves(moves, self.size()).unwrap_or_default();
        self.animation.extend_phase(caption, &moves, stickers);
    }
}
