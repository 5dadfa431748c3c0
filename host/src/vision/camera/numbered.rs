//! Cameras on a system that has no module like `linux.rs`: OpenCV knows them only by number.

use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::Camera;
use crate::vision::VisionError;
use crate::vision::videoio::capture;

/// The cameras up to the first number that does not open.
pub(crate) fn list() -> Vec<Camera> {
    let numbered = |number: u32| Camera {
        number: Some(number),
        name: format!("Camera {number}"),
        address: number.to_string(),
    };
    (0..).map(numbered).take_while(|camera| open(camera).is_ok()).collect()
}

pub(super) fn open(camera: &Camera) -> Result<VideoCapture, VisionError> {
    let mut capture = capture()?;
    if capture.open(camera.number.unwrap_or_default() as i32, videoio::CAP_ANY)? {
        Ok(capture)
    } else {
        Err(VisionError::CameraAbsent(camera.to_string()))
    }
}
