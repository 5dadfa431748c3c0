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

/// Gives the next frame, while this face is the one asked for.
type Frames = Box<dyn FnMut(Face) -> Result<Image, VisionError>>;

impl Lens {
    /// Gives the camera's settings too, if they are locked.
    pub(super) fn open(&self) -> Result<(Frames, Option<CameraSettings>), VisionError> {
        Ok(match self {
            Lens::Webcam(name) => {
                let mut webcam = Webcam::open(name, None)?;
                let settings = webcam.lock()?;
                (frames_of(webcam), settings)
            }
            Lens::Video(path) => (frames_of(Video::open(path)?), None),
            Lens::Robot(camera, settings) => {
                let mut camera = camera.clone();
                (Box::new(move |face| camera.frame(face)), *settings)
            }
        })
    }
}

fn frames_of(mut footage: impl Footage + 'static) -> Frames {
    Box::new(move |face| footage.next_frame()?.ok_or(VisionError::VideoEnded(face)))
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
