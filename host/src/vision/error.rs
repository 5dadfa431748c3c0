//! What can go wrong between a camera and the colours of a face.

use std::io;
use std::path::{Path, PathBuf};

use cube::{Face, Size};

use super::image::{LEAST_SIDE, MOST_MEGABYTES, MOST_MEGAPIXELS};

#[derive(Debug, thiserror::Error)]
pub(crate) enum VisionError {
    #[error("{0}; check the name, the permissions and the room on the disk")]
    Io(io::Error),
    #[error("this is not a whole JPEG or PNG picture; save or export it as one")]
    NotAPicture,
    #[error("the file is over {MOST_MEGABYTES} MB; use a smaller picture")]
    FileTooLarge,
    #[error(
        "the picture is {width}x{height}; use one of at least {LEAST_SIDE} pixels a side and at \
         most {MOST_MEGAPIXELS} megapixels"
    )]
    Dimensions { width: usize, height: usize },
    #[error("no cube is in view; show one whole face to the camera, in good light")]
    NoCube,
    #[error("a {seen} is in view, not a {wanted}; show one whole face of the same cube")]
    OtherSize { seen: Size, wanted: Size },
    #[error("face {0} has no photo; name the six photos U, R, F, D, L and B, as .jpg or .png")]
    MissingFace(Face),
    #[error("{first} and {second} are both photos of face {face}; remove one of them")]
    TwoPhotos { face: Face, first: String, second: String },
    #[error(
        "camera {0} is absent or busy; plug it in, close other programs that use it, or choose \
         another with --camera"
    )]
    NoCamera(String),
    #[error("the camera gives no pictures; plug it in again, and close other programs that use it")]
    CameraLost,
    #[error("this is not a video that OpenCV can read; convert it to MP4 or Motion JPEG")]
    NotAVideo,
    #[error("the video ended before face {0}; hold each face still for half a second")]
    VideoEnded(Face),
    #[error("OpenCV failed: {}; please report this, with the picture", .0.message)]
    OpenCv(opencv::Error),
    #[error("{}: {error}", path.display())]
    InFile { path: PathBuf, error: Box<VisionError> },
    #[error("face {face}: {error}")]
    OnFace { face: Face, error: Box<VisionError> },
}

impl VisionError {
    pub(crate) fn in_file(self, path: &Path) -> VisionError {
        VisionError::InFile { path: path.to_owned(), error: Box::new(self) }
    }
}

// Not `#[from]`: that would make these the error's source too, and print them twice.
impl From<io::Error> for VisionError {
    fn from(error: io::Error) -> VisionError {
        VisionError::Io(error)
    }
}

impl From<opencv::Error> for VisionError {
    fn from(error: opencv::Error) -> VisionError {
        VisionError::OpenCv(error)
    }
}
