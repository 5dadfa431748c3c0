//! What can go wrong between a camera and the colours of a face.

use std::io;
use std::path::{Path, PathBuf};

use cube::{Explain, Explanation, Face, Size};

use super::image::{MAX_MEGABYTES, MAX_MEGAPIXELS, MIN_SIDE};
use crate::terminal::printable;

/// Why a picture cannot be had, or shows no face.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum VisionError {
    /// A file or a folder cannot be used.
    Io(io::Error),
    /// The bytes are not a whole picture.
    NotAPicture,
    /// The file is over the limit.
    FileTooLarge,
    /// The picture has too few pixels, or too many.
    Dimensions { width: usize, height: usize },
    /// No face was found.
    NoCube,
    /// The face has another size than was asked for, or than the other faces.
    OtherSize { seen: Size, wanted: Size },
    /// A folder has no photo of this face.
    MissingFace(Face),
    /// A folder has two photos of one face.
    TwoPhotos { face: Face, first: String, second: String },
    /// The computer has no camera.
    NoCamera,
    /// None of these cameras has the number, path or name that is wanted.
    NoSuchCamera { wanted: String, cameras: Vec<String> },
    /// Each of these cameras has the name that is wanted.
    SeveralCameras { wanted: String, cameras: Vec<String> },
    /// This camera has been unplugged.
    CameraAbsent(String),
    /// Another program is using the camera.
    CameraBusy { camera: String, holder: Option<String> },
    /// The user may not open this camera.
    CameraForbidden(String),
    /// No pictures come from this URL.
    NoStream(String),
    /// The camera has stopped giving pictures.
    CameraLost,
    /// The file is not a video.
    NotAVideo,
    /// The video ended before this face was taken.
    VideoEnded(Face),
    /// OpenCV failed, with this message.
    OpenCv(String),
    /// Another error, and the file or folder that it is about.
    InFile { path: PathBuf, error: Box<VisionError> },
    /// Another error, and the face of a scan that it is about.
    OnFace { face: Face, error: Box<VisionError> },
    /// There are this many pictures, and their names do not pick out six.
    PhotoCount(usize),
    /// The installed libheif cannot decode this kind of picture.
    NoDecoder,
    /// The frame hides stickers on this side of the picture.
    CutByFrame(&'static str),
    /// Stickers go on past every grid, as when two faces are in view.
    NotOneFace,
    /// OpenCV's module for cameras and videos cannot be loaded, for this reason.
    NoVideoModule(String),
    /// A portable package was given a HEIC.
    NoHeicInPackage,
    /// A portable package was given a video that is not Motion JPEG in AVI.
    NoVideoCodecInPackage,
    /// A portable package was given the URL of a camera.
    NoStreamsInPackage,
}

impl Explain for VisionError {
    fn explain(&self) -> Explanation {
        let of = |cause: &str, remedy: &str| Explanation::new(cause, remedy);
        match self {
            Self::Io(error) => error.explain(),
            Self::NotAPicture => of(
                "this is not a whole JPEG or PNG, WebP or HEIC picture",
                "save or export it as one",
            ),
            Self::NoDecoder => of(
                "the installed libheif cannot decode this picture",
                "install libheif-plugin-libde265, or export the picture as a JPEG",
            ),
            Self::NoVideoModule(reason) => of(
                &format!("OpenCV's videoio library cannot be loaded ({reason})"),
                "install it; on Debian and Ubuntu it comes with libopencv-videoio-dev",
            ),
            Self::NoHeicInPackage => of(
                "this package of Cuber reads no HEIC",
                "export the picture as a JPEG; an iPhone saves those under Settings, Camera, \
                 Formats, Most Compatible",
            ),
            Self::NoVideoCodecInPackage => of(
                "this package of Cuber reads only Motion JPEG videos in AVI files",
                "install FFmpeg, and convert it with `ffmpeg -i VIDEO -an -c:v mjpeg -q:v 3 out.avi`",
            ),
            Self::NoStreamsInPackage => of(
                "this package of Cuber reads no camera over the network",
                "plug in a webcam, or a phone that can act as one, or build Cuber from source",
            ),
            Self::PhotoCount(count) => of(
                &match count {
                    0 => "there are no pictures".to_owned(),
                    1 => "there is 1 picture, not 6".to_owned(),
                    _ => format!("there are {count} pictures, not 6"),
                },
                "give one photo of each face, as six files or in a folder of their own",
            ),
            Self::FileTooLarge => {
                of(&format!("the file is over {MAX_MEGABYTES} MB"), "use a smaller picture")
            }
            Self::Dimensions { width, height } => of(
                &format!("the picture is {width}x{height}"),
                &format!(
                    "use one of at least {MIN_SIDE} pixels a side and at most {MAX_MEGAPIXELS} \
                     megapixels"
                ),
            ),
            Self::NoCube => {
                of("no cube is in view", "show one whole face to the camera, in good light")
            }
            Self::CutByFrame(side) => of(
                &format!("the face is cut by the frame at the {side} of the picture"),
                "aim the camera at the whole face, or move it back",
            ),
            Self::NotOneFace => of(
                "no whole face stands out from the squares in view",
                "show one face squarely to the camera, with none of it covered",
            ),
            Self::OtherSize { seen, wanted } => of(
                &format!("a {seen} is in view, not a {wanted}"),
                "show one whole face of the same cube",
            ),
            Self::MissingFace(face) => of(
                &format!("face {face} has no photo"),
                &format!("add one named {face}, such as {face}.jpg"),
            ),
            Self::TwoPhotos { face, first, second } => of(
                &format!("{first} and {second} are both photos of face {face}"),
                "remove one of them",
            ),
            Self::NoCamera => of("no camera is plugged in", "plug one in"),
            Self::NoSuchCamera { wanted, cameras } => of(
                &format!("no camera goes by {wanted:?}"),
                &match &cameras[..] {
                    [] => "plug one in".to_owned(),
                    _ => format!("plug it in, or choose {}", cameras.join(" or ")),
                },
            ),
            Self::SeveralCameras { wanted, cameras } => of(
                &format!("several cameras go by {wanted:?}"),
                &format!("give the number of {}", cameras.join(" or ")),
            ),
            Self::CameraAbsent(camera) => of(&format!("{camera} is unplugged"), "plug it in again"),
            Self::CameraBusy { camera, holder: Some(holder) } => {
                of(&format!("{camera} is in use, probably by {holder}"), "end that program first")
            }
            Self::CameraBusy { camera, holder: None } => of(
                &format!("{camera} does not start"),
                if cfg!(windows) {
                    "close any program that uses it, such as a video call, and let desktop apps \
                     use the camera in Windows' privacy settings"
                } else {
                    "close any program that uses it, such as a video call, or plug it in again"
                },
            ),
            Self::CameraForbidden(camera) => of(
                &format!("this user may not use {camera}"),
                "add the user to the group `video`, and log in again",
            ),
            Self::NoStream(url) => of(
                &format!("no video comes from {url}"),
                "start the phone's camera app, and give the address of its Motion JPEG stream",
            ),
            Self::CameraLost => of(
                "the camera gives no pictures",
                "plug it in again, and close other programs that use it",
            ),
            Self::NotAVideo => {
                of("this is not a video that OpenCV can read", "convert it to MP4 or Motion JPEG")
            }
            Self::VideoEnded(face) => of(
                &format!("the video ended before face {face}"),
                "hold each face still for half a second",
            ),
            Self::OpenCv(message) => {
                of(&format!("OpenCV failed: {message}"), "please report this, with the picture")
            }
            Self::InFile { path, error } => error.explain().about(printable(path.display())),
            Self::OnFace { face, error } => error.explain().about(format_args!("face {face}")),
        }
    }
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
        match error.code {
            opencv::core::StsNoMem => VisionError::Io(io::ErrorKind::OutOfMemory.into()),
            _ => VisionError::OpenCv(error.message),
        }
    }
}
