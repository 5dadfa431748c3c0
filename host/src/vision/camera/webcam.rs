//! A camera: fresh frames, and exposure and white balance held still.

use std::sync::{Arc, Mutex, MutexGuard};

use calibration::CameraSettings;
use cube::Face;
use opencv::core::{self, Mat};
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::stream::Stream;
use super::{Camera, platform, settled};
use crate::system::{interrupt, lock};
use crate::vision::{FrameSource, FrameStream, Image, VisionError};

/// Drivers queue up to four frames, and a fifth may have been exposed before the request.
const STALE_FRAMES: usize = 5;
/// Automatic exposure needs about this many frames to settle.
const SETTLING_FRAMES: usize = 20;
/// A lock that changes a channel's mean by more than this share did not hold what was in use.
const MAX_CHANGE: f64 = 0.2;
/// As Video4Linux numbers it.
pub(super) const MANUAL_EXPOSURE: f64 = 1.0;

/// A setting that the camera adjusts by itself until told not to.
struct Control {
    switch: i32,
    /// The switch's value for "by hand".
    manual: f64,
    value: i32,
}

const EXPOSURE: Control = Control {
    switch: videoio::CAP_PROP_AUTO_EXPOSURE,
    manual: MANUAL_EXPOSURE,
    value: videoio::CAP_PROP_EXPOSURE,
};
const WHITE_BALANCE: Control = Control {
    switch: videoio::CAP_PROP_AUTO_WB,
    manual: 0.0,
    value: videoio::CAP_PROP_WB_TEMPERATURE,
};

/// The little that is used of a camera, whether it is plugged in or on the network.
pub(super) trait Device: Send {
    fn read(&mut self) -> Option<Mat>;
    fn get(&self, property: i32) -> Option<f64>;
    fn set(&mut self, property: i32, value: f64) -> bool;
}

impl Device for VideoCapture {
    fn read(&mut self) -> Option<Mat> {
        let mut frame = Mat::default();
        VideoCaptureTrait::read(self, &mut frame).ok()?.then_some(frame)
    }

    fn get(&self, property: i32) -> Option<f64> {
        VideoCaptureTraitConst::get(self, property).ok()
    }

    fn set(&mut self, property: i32, value: f64) -> bool {
        VideoCaptureTrait::set(self, property, value).unwrap_or(false)
    }
}

/// An open camera.
pub(crate) struct Webcam {
    camera: Camera,
    /// Shared only with the chore that gives the camera its settings back after a Ctrl-C.
    device: Arc<Mutex<OpenDevice>>,
}

struct OpenDevice {
    device: Box<dyn Device>,
    /// Properties to put back, since a camera keeps its settings for the next program.
    changed: Vec<(i32, f64)>,
}

impl Webcam {
    /// Opens a camera, with a profile's settings if given.
    pub(crate) fn open(
        camera: &Camera,
        settings: Option<&CameraSettings>,
    ) -> Result<Webcam, VisionError> {
        let device: Box<dyn Device> = if camera.is_stream() {
            Box::new(Stream::open(camera)?)
        } else {
            Box::new(platform::open(camera)?)
        };
        let webcam = Webcam::with_device(camera.clone(), device);
        let open = Arc::downgrade(&webcam.device);
        interrupt::before_exit(move || {
            if let Some(open) = open.upgrade() {
                lock(&open).restore(0);
            }
        });
        webcam.device().start(settings.copied().unwrap_or_default())?;
        Ok(webcam)
    }

    pub(crate) fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Holds exposure and white balance where they are now. `None` if the camera allows neither.
    pub(crate) fn lock(&mut self) -> Result<Option<CameraSettings>, VisionError> {
        let exposure = self.device().lock(&EXPOSURE)?;
        let settings =
            CameraSettings { exposure, white_balance: self.device().lock(&WHITE_BALANCE)? };
        Ok((settings != CameraSettings::default()).then_some(settings))
    }

    fn with_device(camera: Camera, device: Box<dyn Device>) -> Webcam {
        Webcam { camera, device: Arc::new(Mutex::new(OpenDevice { device, changed: Vec::new() })) }
    }

    fn device(&self) -> MutexGuard<'_, OpenDevice> {
        lock(&self.device)
    }
}

impl OpenDevice {
    fn start(&mut self, settings: CameraSettings) -> Result<(), VisionError> {
        for (control, value) in
            [(EXPOSURE, settings.exposure), (WHITE_BALANCE, settings.white_balance)]
        {
            let kept = self.changed.len();
            if value.is_some_and(|value| !self.hold(&control, value)) {
                self.restore(kept);
                log::warn!("the camera refuses the profile's settings; calibrate it again");
            }
        }
        self.frame_after(SETTLING_FRAMES).map(drop)
    }

    fn lock(&mut self, control: &Control) -> Result<Option<f64>, VisionError> {
        let Some(value) = self.device.get(control.value) else { return Ok(None) };
        let (before, kept) =
            (core::mean_def(&self.frame_after(STALE_FRAMES)?)?, self.changed.len());
        if self.hold(control, value) {
            // Many cameras report a default, not the value that their automatic mode chose.
            let after = core::mean_def(&self.frame_after(SETTLING_FRAMES)?)?;
            if (0..3).all(|k| (after[k] - before[k]).abs() <= MAX_CHANGE * before[k]) {
                return Ok(Some(value));
            }
        }
        self.restore(kept);
        Ok(None)
    }

    fn hold(&mut self, control: &Control, value: f64) -> bool {
        // In this order, so that the value is put back while the switch still allows that.
        for property in [control.switch, control.value] {
            self.changed.extend(self.device.get(property).map(|was| (property, was)));
        }
        self.device.set(control.switch, control.manual) && self.device.set(control.value, value)
    }

    /// Undoes all but the first `kept` changes.
    fn restore(&mut self, kept: usize) {
        for (property, value) in self.changed.drain(kept..).rev() {
            self.device.set(property, value);
        }
    }

    fn frame_after(&mut self, skipped: usize) -> Result<Mat, VisionError> {
        for _ in 0..skipped {
            self.device.read().ok_or(VisionError::CameraLost)?;
        }
        self.device.read().ok_or(VisionError::CameraLost)
    }
}

impl Drop for OpenDevice {
    fn drop(&mut self) {
        self.restore(0);
    }
}

impl FrameSource for Webcam {
    fn name(&self) -> String {
        self.camera.name.clone()
    }

    fn frame(&mut self, _: Face) -> Result<Image, VisionError> {
        let (mut device, mut stale) = (self.device(), STALE_FRAMES);
        settled(|| Image::from_bgr(device.frame_after(std::mem::take(&mut stale))?))
    }

    fn live_frame(&mut self, _: Face) -> Result<Image, VisionError> {
        Image::from_bgr(self.device().frame_after(STALE_FRAMES)?)
    }
}

impl FrameStream for Webcam {
    fn next_frame(&mut self) -> Result<Option<Image>, VisionError> {
        Image::from_bgr(self.device().frame_after(0)?).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::sync::{Arc, Mutex};

    use super::*;

    const AUTOMATIC: f64 = 3.0;

    /// A camera whose frames are of one level, in step with its exposure. The end-to-end tests have
    /// a sound camera; this one can misbehave.
    struct Fake {
        properties: HashMap<i32, f64>,
    }

    impl Device for Arc<Mutex<Fake>> {
        fn read(&mut self) -> Option<Mat> {
            let automatic = self.get(EXPOSURE.switch)? == AUTOMATIC;
            let level = 100.0 * if automatic { 1.0 } else { self.get(EXPOSURE.value)? };
            let level = core::Scalar::all(level);
            Mat::new_rows_cols_with_default(48, 64, core::CV_8UC3, level).ok()
        }

        fn get(&self, property: i32) -> Option<f64> {
            self.lock().unwrap().properties.get(&property).copied()
        }

        fn set(&mut self, property: i32, value: f64) -> bool {
            self.lock().unwrap().properties.get_mut(&property).map(|old| *old = value).is_some()
        }
    }

    fn camera(reported_exposure: f64) -> (Webcam, Arc<Mutex<Fake>>) {
        let properties = [(EXPOSURE.switch, AUTOMATIC), (EXPOSURE.value, reported_exposure)].into();
        let fake = Arc::new(Mutex::new(Fake { properties }));
        let named = Camera { number: Some(0), name: "Fake".into(), address: String::new() };
        let camera = Webcam::with_device(named, Box::new(fake.clone()));
        camera.device().start(CameraSettings::default()).unwrap();
        (camera, fake)
    }

    #[test]
    fn what_can_be_locked_is_locked_until_the_camera_closes() {
        let (mut camera, fake) = camera(1.0);
        assert_eq!(
            camera.lock().unwrap(),
            Some(CameraSettings { exposure: Some(1.0), white_balance: None })
        );
        assert_eq!(fake.get(EXPOSURE.switch), Some(EXPOSURE.manual));
        drop(camera);
        assert_eq!(fake.get(EXPOSURE.switch), Some(AUTOMATIC));
    }

    #[test]
    fn a_setting_that_is_refused_leaves_the_camera_automatic() {
        let (camera, fake) = camera(1.0);
        fake.lock().unwrap().properties.remove(&EXPOSURE.value);
        let settings = CameraSettings { exposure: Some(2.0), white_balance: None };
        camera.device().start(settings).unwrap();
        assert_eq!(fake.get(EXPOSURE.switch), Some(AUTOMATIC));
    }

    #[test]
    fn a_lock_that_darkens_the_picture_is_undone() {
        let (mut camera, fake) = camera(0.3);
        assert_eq!(camera.lock().unwrap(), None);
        assert_eq!(fake.get(EXPOSURE.switch), Some(AUTOMATIC));
    }
}
