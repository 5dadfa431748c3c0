//! Six pictures of one cube.

use calibration::{Readings, Rgb};
use cube::{Face, Size};
use rayon::prelude::*;

use super::tracker::Detection;
use super::{Image, Track, VisionError};

/// With fewer votes than this each face stands alone, and one that has no size says why.
const QUORUM: usize = 3;

/// Six faces of one size, in the order U R F D L B.
pub struct Scan {
    pub(crate) images: [Image; 6],
    pub(crate) tracks: [Track; 6],
}

impl Scan {
    /// Tracks six pictures, holding each to the size that most of them show.
    pub fn of(images: [Image; 6]) -> Result<Scan, VisionError> {
        Scan::sized(images, None)
    }

    /// As [`Scan::of`], but a size that is given needs no vote.
    pub fn sized(images: [Image; 6], size: Option<Size>) -> Result<Scan, VisionError> {
        let detections = each_face_at_once(|face| Ok(Detection::of(&images[face.index()])?))?;
        let votes: Vec<Size> = detections.iter().filter_map(Detection::size).collect();
        // Part of a face is mistaken for a face more often than clutter is, so ties go up.
        let support = |size: &Size| (votes.iter().filter(|vote| *vote == size).count(), *size);
        let voted = votes.iter().copied().max_by_key(support);
        let size = size.or(voted.filter(|_| votes.len() >= QUORUM));
        let tracks = each_face(|face| {
            let track = detections[face.index()].track(size);
            track.map_err(|error| VisionError::OnFace { face, error: Box::new(error) })
        })?;
        Ok(Scan { images, tracks })
    }

    /// What was found in each picture.
    pub fn tracks(&self) -> &[Track; 6] {
        &self.tracks
    }

    /// The colour of every sticker, for [`calibration::resolve`].
    pub fn readings(&self) -> Readings {
        let colours = self.tracks.iter().flat_map(|track| self.colours_of(track));
        Readings::new(colours.collect()).expect("the six faces are of one size")
    }

    /// The colours in a later picture of the same cube, read as these were.
    pub(crate) fn read_another(&self, image: &Image) -> Result<Vec<Rgb>, VisionError> {
        Ok(self.colours_of(&super::track(image, Some(self.tracks[0].size))?))
    }

    fn colours_of(&self, track: &Track) -> Vec<Rgb> {
        // Rims are noisy, so they are heeded only when more is clipped than white alone explains.
        let clipped = self.tracks.iter().flat_map(|it| &it.unclipped).flatten().count();
        let overexposed = clipped > track.size.per_face();
        let stickers = track.stickers.iter().zip(&track.unclipped);
        stickers.map(|(&middle, rim)| rim.filter(|_| overexposed).unwrap_or(middle)).collect()
    }
}

/// One value for each face, or the first error.
pub(super) fn each_face<T>(
    mut make: impl FnMut(Face) -> Result<T, VisionError>,
) -> Result<[T; 6], VisionError> {
    let [u, r, f, d, l, b] = Face::ALL;
    Ok([make(u)?, make(r)?, make(f)?, make(d)?, make(l)?, make(b)?])
}

/// The same, on every core.
pub(super) fn each_face_at_once<T: Send>(
    make: impl Fn(Face) -> Result<T, VisionError> + Sync + Send,
) -> Result<[T; 6], VisionError> {
    let mut made = Face::ALL.into_par_iter().map(make).collect::<Vec<_>>().into_iter();
    each_face(|_| made.next().expect("there is one for each face"))
}
