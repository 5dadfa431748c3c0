//! A video file in place of a camera.

use std::path::Path;

use cube::Face;
use opencv::core::Mat;
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::image::check_dimensions;
use super::steady::{Steadiness, same_face};
use super::videoio::{HAS_FFMPEG, capture};
use super::{FrameSource, FrameStream, Image, Track, VisionError, track};

/// The order in which a video shows a robot's scan.
const FACES: [Face; 6] = [Face::F, Face::R, Face::B, Face::L, Face::U, Face::D];

pub(crate) struct Video {
    name: String,
    file: VideoCapture,
    /// The face that was last given out.
    last: Option<Track>,
    /// Those of this scan's faces that it has played past.
    shown: Vec<Image>,
}

impl Video {
    pub(crate) fn open(path: &Path) -> Result<Video, VisionError> {
        let open = || {
            // OpenCV would take some names for a web address or a pipeline; a full path is neither.
            let path = path.canonicalize()?;
            let (reader, refusal) = if HAS_FFMPEG {
                (videoio::CAP_FFMPEG, VisionError::NotAVideo)
            } else {
                (videoio::CAP_OPENCV_MJPEG, VisionError::NoVideoCodecInPackage)
            };
            let mut file = capture()?;
            file.open_file(&path, reader)?;
            let width = file.get(videoio::CAP_PROP_FRAME_WIDTH)?;
            if !file.is_opened()? || width < 1.0 {
                return Err(refusal);
            }
            check_dimensions(width as usize, file.get(videoio::CAP_PROP_FRAME_HEIGHT)? as usize)?;
            Ok(Video { name: path.display().to_string(), file, last: None, shown: Vec::new() })
        };
        open().map_err(|error| error.in_file(path))
    }

    /// Plays on to the next face that is held still.
    fn next_face(&mut self, face: Face) -> Result<Image, VisionError> {
        let mut steadiness = Steadiness::default();
        while let Some(image) = self.next_frame()? {
            let is_new =
                |seen: &Track| self.last.as_ref().is_none_or(|last| !same_face(last, seen));
            let seen = track(&image, None).ok().filter(is_new);
            if steadiness.see(seen.as_ref()) >= 1.0 {
                self.last = seen;
                return Ok(image);
            }
        }
        Err(VisionError::VideoEnded(face))
    }
}

impl FrameStream for Video {
    fn next_frame(&mut self) -> Result<Option<Image>, VisionError> {
        let mut frame = Mat::default();
        self.file.read(&mut frame)?.then(|| Image::from_bgr(frame)).transpose()
    }
}

impl FrameSource for Video {
    fn name(&self) -> String {
        self.name.clone()
    }

    /// A scan begins with F, and may ask for the others in any order.
    fn frame(&mut self, face: Face) -> Result<Image, VisionError> {
        let place = FACES.iter().take_while(|&&it| it != face).count();
        if place == 0 {
            self.shown.clear();
        }
        while self.shown.len() <= place {
            let image = self.next_face(FACES[self.shown.len()])?;
            self.shown.push(image);
        }
        Ok(self.shown[place].clone())
    }
}
