//! Where the Scan view's live pictures come from.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use calibration::CameraSettings;
use cube::Face;

use crate::vision::{Footage, FrameSource, Image, Video, VisionError, Webcam};
use crate::web::lock;

pub(crate) enum Lens {
    /// A camera's number or its device's path.
    Webcam(String),
    Video(PathBuf),
    /// The robot's camera, and the settings that it is held at.
    Robot(SharedCamera, Option<CameraSettings>),
}

/// A lens that is open.
pub(super) enum View {
    Webcam(Webcam),
    Video(Video),
    Robot(SharedCamera, Option<CameraSettings>),
}

impl Lens {
    pub(super) fn open(&self) -> Result<View, VisionError> {
        Ok(match self {
            Lens::Webcam(name) => View::Webcam(Webcam::open(name, None)?),
            Lens::Video(path) => View::Video(Video::open(path)?),
            Lens::Robot(camera, settings) => View::Robot(camera.clone(), *settings),
        })
    }
}

impl View {
    /// The next frame, while this face is the one asked for.
    pub(super) fn frame(&mut self, face: Face) -> Result<Image, VisionError> {
        let footage: &mut dyn Footage = match self {
            View::Webcam(webcam) => webcam,
            View::Video(video) => video,
            View::Robot(camera, _) => return camera.frame(face),
        };
        footage.next_frame()?.ok_or(VisionError::VideoEnded(face))
    }

    /// Locks exposure and white balance where it can, and gives the settings that are held.
    pub(super) fn hold_still(&mut self) -> Result<Option<CameraSettings>, VisionError> {
        match self {
            View::Webcam(webcam) => webcam.lock(),
            View::Video(_) => Ok(None),
            View::Robot(_, settings) => Ok(*settings),
        }
    }
}

/// A camera can be open only once, so the robot and the page take turns at it.
#[derive(Clone)]
pub(crate) struct SharedCamera(Arc<Mutex<Box<dyn FrameSource>>>);

impl SharedCamera {
    pub(crate) fn new(source: Box<dyn FrameSource>) -> Self {
        SharedCamera(Arc::new(Mutex::new(source)))
    }
}

impl FrameSource for SharedCamera {
    fn frame(&mut self, face: Face) -> Result<Image, VisionError> {
        lock(&self.0).frame(face)
    }
}
