//! Cameras: which there are, and fresh, steady pictures from one of them.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "numbered.rs")]
mod platform;
mod settle;
mod stream;
mod webcam;

use std::path::Path;
use std::{fmt, fs};

use serde::{Deserialize, Serialize};

pub(crate) use platform::list as cameras;
pub(crate) use settle::settled;
pub(crate) use webcam::Webcam;

use super::VisionError;

const STREAM_SCHEMES: [&str; 3] = ["http", "https", "rtsp"];

/// A camera that is not open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Camera {
    /// The system's number for it, which may change whenever it is plugged in. A stream has none.
    pub(crate) number: Option<u32>,
    /// What its maker calls it; for a stream, the URL without any password.
    pub(crate) name: String,
    /// Its device's path, or its URL.
    pub(crate) address: String,
}

impl Camera {
    /// The camera that a user means by a number, a path, part of a name, or a URL.
    pub(crate) fn find(wanted: &str) -> Result<Camera, VisionError> {
        let wanted = wanted.trim();
        if let Some(stream) = Camera::stream(wanted) {
            return Ok(stream);
        }
        let (all, part) = (cameras(), wanted.to_lowercase());
        let device = fs::canonicalize(wanted).ok();
        let is_meant = |camera: &&Camera| match wanted.parse::<u8>() {
            Ok(number) => camera.number == Some(number.into()),
            Err(_) => {
                device.as_deref() == Some(Path::new(&camera.address))
                    || camera.name.to_lowercase().contains(&part)
            }
        };
        let (meant, wanted): (Vec<_>, _) = (all.iter().filter(is_meant).collect(), wanted.into());
        match meant[..] {
            [camera] => Ok(camera.clone()),
            [] => Err(VisionError::NoSuchCamera { wanted, cameras: names(&all) }),
            _ => Err(VisionError::SeveralCameras { wanted, cameras: names(meant) }),
        }
    }

    /// This camera as it is now, under whatever number, unless it is unplugged.
    pub(crate) fn find_again(&self) -> Option<Camera> {
        if self.is_stream() {
            return Some(self.clone());
        }
        let namesakes = cameras().into_iter().filter(|camera| camera.name == self.name);
        namesakes.max_by_key(|camera| camera.address == self.address)
    }

    pub(crate) fn is_stream(&self) -> bool {
        self.number.is_none()
    }

    fn stream(url: &str) -> Option<Camera> {
        let (scheme, rest) = url.split_once("://")?;
        let scheme = STREAM_SCHEMES.into_iter().find(|it| it.eq_ignore_ascii_case(scheme))?;
        let host_end = rest.find('/').unwrap_or(rest.len());
        let public = &rest[rest[..host_end].rfind('@').map_or(0, |at| at + 1)..];
        let [name, address] = [public, rest].map(|rest| format!("{scheme}://{rest}"));
        Some(Camera { number: None, name, address })
    }
}

impl fmt::Display for Camera {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "camera {number} ({})", self.name),
            None => write!(f, "the camera at {}", self.name),
        }
    }
}

fn names<'a>(cameras: impl IntoIterator<Item = &'a Camera>) -> Vec<String> {
    cameras.into_iter().map(Camera::to_string).collect()
}
