//! Cameras on Linux: Video4Linux's nodes in `/dev`.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use linuxvideo::{BufType, CapabilityFlags, Device};
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::Camera;
use crate::vision::VisionError;
use crate::vision::videoio::capture;

/// Every camera that can see colours, by rising number. None is switched on.
pub(crate) fn list() -> Vec<Camera> {
    let nodes = fs::read_dir("/dev").into_iter().flatten().flatten();
    let numbers =
        nodes.filter_map(|node| node.file_name().to_str()?.strip_prefix("video")?.parse().ok());
    let mut cameras: Vec<Camera> = numbers.filter_map(describe).collect();
    cameras.sort_by_key(|camera| camera.number);
    cameras
}

fn describe(number: u32) -> Option<Camera> {
    let address = format!("/dev/video{number}");
    let device = match Device::open(&address) {
        Ok(device) if sees_colours(&device) => Some(device),
        // It may well be a camera, and opening it will say what the user must do.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => None,
        _ => return None,
    };
    // The driver may cut a name in the middle of a letter, which only this way survives.
    let name = match fs::read(format!("/sys/class/video4linux/video{number}/name")) {
        Ok(name) => String::from_utf8_lossy(&name).into_owned(),
        Err(_) => device?.capabilities().ok()?.card().to_owned(),
    };
    let name = name.replace(char::is_control, "").trim().to_owned();
    Some(Camera { number: Some(number), name, address })
}

/// A USB camera has a second node for its metadata, and a laptop may have an infrared camera.
fn sees_colours(device: &Device) -> bool {
    let captures = device
        .capabilities()
        .is_ok_and(|it| it.device_capabilities().contains(CapabilityFlags::VIDEO_CAPTURE));
    let mut formats = device.formats(BufType::VIDEO_CAPTURE).map_while(Result::ok);
    captures && formats.any(|format| format.pixel_format().as_fourcc() != *b"GREY")
}

pub(super) fn open(camera: &Camera) -> Result<VideoCapture, VisionError> {
    // Left to choose, OpenCV prefers GStreamer, through which it cannot set the exposure.
    let mut capture = capture()?;
    if capture.open_file(&camera.address, videoio::CAP_V4L2)? {
        return Ok(capture);
    }
    drop(capture);
    Err(match Device::open(&camera.address).map(drop).map_err(|error| error.kind()) {
        Ok(()) => VisionError::CameraBusy { camera: camera.to_string(), holder: holder(camera) },
        Err(ErrorKind::PermissionDenied) => VisionError::CameraForbidden(camera.to_string()),
        Err(_) => VisionError::CameraAbsent(camera.to_string()),
    })
}

/// A program that has the camera open. Those of other users cannot be seen.
fn holder(camera: &Camera) -> Option<String> {
    let has_it_open = |process: &fs::DirEntry| {
        let mut files = fs::read_dir(process.path().join("fd")).into_iter().flatten().flatten();
        files
            .any(|file| fs::read_link(file.path()).is_ok_and(|it| it == Path::new(&camera.address)))
    };
    let processes = fs::read_dir("/proc").ok()?.flatten();
    processes.filter(has_it_open).find_map(|process| {
        let id: u32 = process.file_name().to_str()?.parse().ok()?;
        let read = |file| fs::read_to_string(process.path().join(file)).ok();
        let (program, line) = (read("comm")?, read("cmdline")?);
        // The first argument tells more, as in `cuber companion` or `python3 scan.py`.
        let argument = line.split('\0').nth(1).filter(|it| !it.starts_with('-'));
        let argument = argument.and_then(|it| Path::new(it).file_name()?.to_str());
        let words = Vec::from_iter([program.as_str()].into_iter().chain(argument));
        Some(format!("`{}` (process {id})", words.join(" ").replace(char::is_control, "")))
    })
}
