//! The robot's eyes: from pictures to the raw colour of each sticker.
//!
//! `edges` and `squares` gather evidence, `lattice` and `grids` propose faces that explain it,
//! `cells` tests them against the picture, `tracker` picks the best, and `sticker` reads its colours.

mod capture;
mod cells;
mod draw;
mod edges;
mod error;
mod grids;
mod image;
mod lattice;
mod photos;
mod plane;
mod scan;
mod squares;
mod steady;
mod sticker;
mod tracker;
mod video;
mod webcam;

pub(crate) use capture::{Capture, Progress};
pub(crate) use draw::{overlay, sheet, stages, thumbnail};
pub(crate) use error::VisionError;
pub(crate) use image::Image;
pub(crate) use photos::{Photos, save_scan};
pub(crate) use scan::Scan;
pub(crate) use tracker::{Track, track};
pub(crate) use video::Video;
pub(crate) use webcam::Webcam;

/// Something that can be asked for a picture of each face in turn.
pub(crate) trait FrameSource: Send {
    /// A picture of `face`, which is the one now in view.
    fn frame(&mut self, face: cube::Face) -> Result<Image, VisionError>;
}

/// Moving pictures.
pub(crate) trait Footage: Send {
    /// The next frame, or `None` at the end.
    fn next_frame(&mut self) -> Result<Option<Image>, VisionError>;
}
