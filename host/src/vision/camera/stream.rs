//! A camera on the network, such as a phone that serves Motion JPEG.

use std::sync::mpsc::{self, Receiver, TrySendError};
use std::thread;

use opencv::core::{Mat, Vector};
use opencv::prelude::*;
use opencv::videoio;

use super::Camera;
use super::webcam::Device;
use crate::vision::VisionError;
use crate::vision::videoio::{HAS_FFMPEG, capture};

const TIMEOUT_MS: i32 = 10_000;

/// A connection keeps every frame that is not read, minutes of them. So a thread reads them all,
/// and drops those that nobody is waiting for.
pub(super) struct Stream(Receiver<Mat>);

impl Stream {
    pub(super) fn open(camera: &Camera) -> Result<Stream, VisionError> {
        if !HAS_FFMPEG {
            return Err(VisionError::NoStreamsInPackage);
        }
        let timeouts = [videoio::CAP_PROP_OPEN_TIMEOUT_MSEC, videoio::CAP_PROP_READ_TIMEOUT_MSEC];
        let parameters = Vector::from_iter(timeouts.into_iter().flat_map(|key| [key, TIMEOUT_MS]));
        let mut capture = capture()?;
        if !capture.open_file_with_params(&camera.address, videoio::CAP_FFMPEG, &parameters)? {
            return Err(VisionError::NoStream(camera.name.clone()));
        }
        let (sender, frames) = mpsc::sync_channel(0);
        thread::spawn(move || {
            while let Some(frame) = Device::read(&mut capture) {
                if let Err(TrySendError::Disconnected(_)) = sender.try_send(frame) {
                    break;
                }
            }
        });
        Ok(Stream(frames))
    }
}

impl Device for Stream {
    fn read(&mut self) -> Option<Mat> {
        self.0.recv().ok()
    }

    fn get(&self, _: i32) -> Option<f64> {
        None
    }

    fn set(&mut self, _: i32, _: f64) -> bool {
        false
    }
}
