//! The tracker: from pictures to the raw colour of each sticker.
//!
//! Read an [`Image`], and [`track`] the face in it. Six images make a [`Scan`], whose readings
//! [`calibration::resolve`] turns into a cube. Nothing here prints.
//!
//! ```no_run
//! use cuber::vision::{Image, Photos, Scan, track};
//!
//! let face = track(&Image::open("photos/U.jpg")?, None)?;
//! assert_eq!(face.stickers.len(), face.size.per_face());
//!
//! let scan = Scan::of(Photos::open("photos")?.images()?)?;
//! let cube = calibration::resolve(&scan.readings(), &Default::default())?.cube;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `edges` and `squares` gather evidence, `lattice` and `grids` propose faces that explain it,
// `cells` tests them against the picture, `wholeness` rejects parts of faces, `tracker` picks the
// best, and `sticker` reads it.
mod aim;
mod camera;
mod capture;
mod cells;
mod codecs;
mod draw;
mod edges;
mod error;
mod grids;
#[cfg(feature = "system-libraries")]
mod heic;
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
mod videoio;
mod wholeness;

pub(crate) use aim::advise;
pub(crate) use camera::{Camera, Webcam, cameras, settled};
pub(crate) use capture::{Capture, Progress};
pub(crate) use draw::{overlay, sheet, stages, thumbnail};
pub use error::VisionError;
pub use image::Image;
pub use photos::Photos;
pub(crate) use photos::{PassedOver, Selection, ends_in, has_picture_ending, holds_a_picture};
pub use scan::Scan;
pub use tracker::{Track, track};
pub(crate) use video::Video;

/// Something that can be asked for a picture of each face in turn.
pub(crate) trait FrameSource: Send {
    /// What tells it from other sources, from one day to the next.
    fn name(&self) -> String;
    /// What a sentence calls it.
    fn title(&self) -> String {
        self.name()
    }
    /// A picture of `face`, which is the one now in view.
    fn frame(&mut self, face: cube::Face) -> Result<Image, VisionError>;
    /// The same for a live view, which cannot wait for the picture to settle.
    fn live_frame(&mut self, face: cube::Face) -> Result<Image, VisionError> {
        self.frame(face)
    }
}

/// Moving pictures.
pub(crate) trait FrameStream: Send {
    /// The next frame, or `None` at the end.
    fn next_frame(&mut self) -> Result<Option<Image>, VisionError>;
}
