//! Cameras on Windows: DirectShow's devices, which OpenCV opens by their place in its list.

use std::{iter, thread};

use opencv::core::Mat;
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};
use windows::Win32::Media::DirectShow::ICreateDevEnum;
use windows::Win32::System::Com::StructuredStorage::IPropertyBag;
use windows::Win32::System::Com::{self, IMoniker};
use windows::Win32::System::Variant::{VARIANT, VT_BSTR};
use windows::core::{GUID, w};

use super::Camera;
use super::webcam::{Device, MANUAL_EXPOSURE};
use crate::vision::VisionError;
use crate::vision::videoio::capture;

const SYSTEM_DEVICE_ENUM: GUID = GUID::from_u128(0x62be5d10_60eb_11d0_bd3b_00a0c911ce86);
const VIDEO_INPUT_CATEGORY: GUID = GUID::from_u128(0x860bb310_5d01_11d0_bd3b_00a0c911ce86);
/// As Video4Linux numbers it.
const AUTOMATIC_EXPOSURE: f64 = 3.0;

/// Every camera, by rising number. None is switched on.
pub(crate) fn list() -> Vec<Camera> {
    // On a thread of its own, since OpenCV sets COM up in its own way on those that it uses.
    let names = thread::spawn(names).join().ok().and_then(Result::ok).unwrap_or_default();
    let camera = |(number, name): (u32, Option<String>)| {
        let name = name?.replace(char::is_control, "").trim().to_owned();
        Some(Camera { number: Some(number), name, address: number.to_string() })
    };
    (0..).zip(names).filter_map(camera).collect()
}

#[allow(unsafe_code)]
fn names() -> windows::core::Result<Vec<Option<String>>> {
    // SAFETY: COM is set up on this thread before it is used, every pointer is a live reference,
    // and the variant is read as a string only if it says that it is one.
    unsafe {
        Com::CoInitializeEx(None, Com::COINIT_MULTITHREADED).ok()?;
        let system: ICreateDevEnum =
            Com::CoCreateInstance(&SYSTEM_DEVICE_ENUM, None, Com::CLSCTX_INPROC_SERVER)?;
        let mut devices = None;
        system.CreateClassEnumerator(&VIDEO_INPUT_CATEGORY, &mut devices, 0)?;
        let next = || {
            let mut device = [None];
            devices.as_ref()?.Next(&mut device, None).ok().ok()?;
            device[0].take()
        };
        let name = |device: IMoniker| {
            let properties: IPropertyBag = device.BindToStorage(None, None).ok()?;
            let mut name = VARIANT::default();
            properties.Read(w!("FriendlyName"), &mut name, None).ok()?;
            let name = &name.Anonymous.Anonymous;
            (name.vt == VT_BSTR).then(|| String::from_utf16_lossy(&name.Anonymous.bstrVal))
        };
        Ok(iter::from_fn(next).map(name).collect())
    }
}

pub(super) fn open(camera: &Camera) -> Result<DirectShow, VisionError> {
    let mut capture = capture()?;
    if capture.open(camera.number.unwrap_or_default() as i32, videoio::CAP_DSHOW)? {
        Ok(DirectShow(capture))
    } else if list().contains(camera) {
        Err(VisionError::CameraBusy { camera: camera.to_string(), holder: None })
    } else {
        Err(VisionError::CameraAbsent(camera.to_string()))
    }
}

/// Gives a camera the properties that it would have on Linux.
pub(super) struct DirectShow(VideoCapture);

impl Device for DirectShow {
    fn read(&mut self) -> Option<Mat> {
        Device::read(&mut self.0)
    }

    fn get(&self, property: i32) -> Option<f64> {
        match property {
            // OpenCV cannot read this switch, so a camera is always left on automatic.
            videoio::CAP_PROP_AUTO_EXPOSURE => Some(AUTOMATIC_EXPOSURE),
            _ => Device::get(&self.0, own_name(property)),
        }
    }

    fn set(&mut self, property: i32, value: f64) -> bool {
        let is_exposure_switch = property == videoio::CAP_PROP_AUTO_EXPOSURE;
        let value = if is_exposure_switch { (value != MANUAL_EXPOSURE).into() } else { value };
        Device::set(&mut self.0, own_name(property), value)
    }
}

fn own_name(property: i32) -> i32 {
    match property {
        videoio::CAP_PROP_WB_TEMPERATURE => videoio::CAP_PROP_WHITE_BALANCE_BLUE_U,
        other => other,
    }
}
