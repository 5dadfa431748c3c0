//! Which camera to open: the one that is named, or remembered, or that sees a cube.

use calibration::CameraSettings;
use cube::Face;

use super::camera_memory::CameraMemory;
use crate::vision::{Camera, FrameSource, VisionError, Webcam, cameras, track};

/// What a camera is wanted for. Each has a remembered camera of its own, so that a cube held up to
/// the laptop does not take the robot's camera away.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Robot,
    HandHeld,
}

pub(crate) struct CameraChooser {
    pub(crate) purpose: Purpose,
    /// The settings that a colour profile holds a camera at.
    pub(crate) settings: Option<CameraSettings>,
}

/// An open camera.
pub(crate) struct Choice {
    pub(crate) webcam: Webcam,
    /// Whether nothing speaks for it yet: it was neither named nor remembered, and saw no cube.
    pub(crate) is_guess: bool,
}

impl CameraChooser {
    /// Opens the camera that the user has named, or else the likeliest, and says which.
    pub(crate) fn choose(&self, named: Option<&str>) -> Result<Choice, VisionError> {
        if let Some(named) = named {
            return Ok(self.adopt(self.open(&Camera::find(named)?)?, ""));
        }
        if let Some(webcam) = self.remembered()? {
            note!("Using {}, as last time.", webcam.camera());
            return Ok(Choice { webcam, is_guess: false });
        }
        let candidates = self.candidates();
        let has_rivals = candidates.len() > 1;
        if has_rivals && let Some(choice) = self.seeing_a_cube(&candidates) {
            return Ok(choice);
        }
        let webcam = self.open(candidates.first().ok_or(VisionError::NoCamera)?)?;
        let others = if has_rivals { "; `cuber cameras` lists the others" } else { "" };
        note!("Using {}{others}.", webcam.camera());
        Ok(Choice { webcam, is_guess: true })
    }

    /// Reviews a guess at a moment when a cube should be in view.
    pub(crate) fn review(&self, guess: &mut Choice) {
        let mut rivals = self.candidates();
        rivals.retain(|camera| camera != guess.webcam.camera());
        if rivals.is_empty() {
            return;
        }
        if sees_a_cube(&mut guess.webcam) {
            self.remember(guess.webcam.camera());
            guess.is_guess = false;
        } else if let Some(better) = self.seeing_a_cube(&rivals) {
            *guess = better;
        }
    }

    pub(crate) fn open(&self, camera: &Camera) -> Result<Webcam, VisionError> {
        Webcam::open(camera, self.settings.as_ref())
    }

    /// A remembered camera that is gone is passed over. One that is busy is an error.
    fn remembered(&self) -> Result<Option<Webcam>, VisionError> {
        let CameraMemory { robot, hand_held, .. } = CameraMemory::recall();
        let last = hand_held.filter(|_| self.purpose == Purpose::HandHeld).or(robot);
        let Some(last) = last else { return Ok(None) };
        match last.find_again().map(|camera| self.open(&camera)) {
            None | Some(Err(VisionError::NoStream(_) | VisionError::NoStreamsInPackage)) => {
                note!("Last time's camera, {}, is not there.", last.name);
                Ok(None)
            }
            opened => opened.transpose(),
        }
    }

    /// The likeliest first. A laptop's own camera has the lowest number, and a robot's comes later.
    fn candidates(&self) -> Vec<Camera> {
        let mut cameras = cameras();
        if self.purpose == Purpose::Robot {
            cameras.reverse();
        }
        cameras
    }

    fn seeing_a_cube(&self, cameras: &[Camera]) -> Option<Choice> {
        cameras.iter().find_map(|camera| {
            let mut webcam = self.open(camera).inspect_err(|error| log::warn!("{error}")).ok()?;
            sees_a_cube(&mut webcam).then(|| self.adopt(webcam, ", which sees a cube"))
        })
    }

    fn adopt(&self, webcam: Webcam, reason: &str) -> Choice {
        note!("Using {}{reason}.", webcam.camera());
        self.remember(webcam.camera());
        Choice { webcam, is_guess: false }
    }

    fn remember(&self, camera: &Camera) {
        CameraMemory::update(|memory| match self.purpose {
            Purpose::Robot => memory.robot = Some(camera.clone()),
            Purpose::HandHeld => memory.hand_held = Some(camera.clone()),
        });
    }
}

/// Opens a camera for a cube that is held up to it.
pub(crate) fn hand_held(
    named: Option<&str>,
    settings: Option<CameraSettings>,
) -> Result<Webcam, VisionError> {
    Ok(CameraChooser { purpose: Purpose::HandHeld, settings }.choose(named)?.webcam)
}

fn sees_a_cube(webcam: &mut Webcam) -> bool {
    webcam.frame(Face::F).is_ok_and(|image| track(&image, None).is_ok())
}
