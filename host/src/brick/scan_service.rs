//! The robot's requests for photos and for a cube, answered with the tracker and the resolver.

use calibration::{Mounting, Readings, Resolution};
use cube::{Cube, Explain, Face};
use robot::companion::{self, Answer, Request};
use robot::event::Trouble;
use robot::profile::RobotKind;

use crate::scanning::camera_memory::{CameraMemory, FoundMounting};
use crate::scanning::profiles::ProfileInUse;
use crate::scanning::{Resolver, ScanResult};
use crate::vision::{FrameSource, Image, Scan, VisionError};

/// Whoever wants to see what the robot sees.
pub(crate) trait ScanObserver {
    /// A picture has been taken, and made upright.
    fn photo(&mut self, _face: Face, _image: &Image) {}
    /// Six pictures as the camera took them, in the order U R F D L B, have been read under this
    /// mounting as this cube, or refused.
    fn scan(&mut self, _images: &[Image; 6], _mounting: Mounting, _cube: Option<&Cube>) {}
    /// The colours of those pictures, made upright, if a cube was found in each.
    fn read(&mut self, _readings: &Readings) {}
}

/// Nobody.
impl ScanObserver for () {}

pub(crate) struct ScanService {
    source: Box<dyn FrameSource>,
    colours: Option<ProfileInUse>,
    /// As the camera took them.
    images: [Option<Image>; 6],
    /// The last scan, if it left no doubt of the cube, and the last glance.
    scan: Option<Scan>,
    glanced: Option<Image>,
    /// The quarter turns that the robot's profile gives its camera.
    profile_turns: u8,
    memory: CameraMemory,
    /// Whether that memory is the user's file, which a simulation must leave alone.
    is_saved: bool,
}

impl ScanService {
    pub(crate) fn new(source: Box<dyn FrameSource>, colours: Option<ProfileInUse>) -> Self {
        Self {
            source,
            colours,
            images: Default::default(),
            scan: None,
            glanced: None,
            profile_turns: 0,
            memory: CameraMemory::default(),
            is_saved: false,
        }
    }

    /// Starts from the mountings that earlier scans have shown, and keeps new ones for next time.
    pub(crate) fn with_memory(self) -> Self {
        Self { memory: CameraMemory::recall(), is_saved: true, ..self }
    }

    pub(crate) fn answer(&mut self, request: Request, observer: &mut dyn ScanObserver) -> Answer {
        let answer = match request {
            Request::Photograph { face, quarter_turns } => {
                self.photograph(face, quarter_turns, observer)
            }
            Request::Resolve => self.resolve(observer),
        };
        answer.unwrap_or_else(Answer::Refused)
    }

    fn photograph(
        &mut self,
        face: Face,
        quarter_turns: u8,
        observer: &mut dyn ScanObserver,
    ) -> Result<Answer, Trouble> {
        (self.images[face.index()], self.profile_turns) = (None, quarter_turns);
        let image = self.source.frame(face).map_err(trouble)?;
        observer.photo(face, &image.upright(self.mounting()).map_err(trouble)?);
        self.images[face.index()] = Some(image);
        Ok(Answer::Taken)
    }

    fn resolve(&mut self, observer: &mut dyn ScanObserver) -> Result<Answer, Trouble> {
        let images: Vec<Image> = std::mem::take(&mut self.images).into_iter().flatten().collect();
        if let ([image], Some(scan)) = (&images[..], &self.scan) {
            let before = self.glanced.replace(image.clone());
            return self.read_glance(scan, image, before.as_ref());
        }
        let images = <[Image; 6]>::try_from(images).map_err(|images| {
            Trouble::new(format!("the laptop holds {} of the 6 faces", images.len()), "scan again")
        })?;
        let assumed = self.mounting();
        let profile = self.colours.as_ref().and_then(ProfileInUse::current);
        let resolver = Resolver { profile, mounting: Some(assumed), ..Resolver::default() };
        self.scan = None;
        let result = Scan::of(images.clone()).map(|scan| {
            let result = resolver.resolve(scan.readings());
            // Glances are judged by the scan, and would share its mistakes.
            self.scan =
                result.outcome.as_ref().is_ok_and(Resolution::is_beyond_doubt).then_some(scan);
            result
        });
        let mounting = result.as_ref().ok().and_then(|result| result.mounting).unwrap_or(assumed);
        observer.scan(&images, mounting, result.as_ref().ok().and_then(ScanResult::cube));
        let ScanResult { readings, outcome, .. } = result.map_err(trouble)?;
        observer.read(&readings);
        let facelets = outcome
            .map_err(|refusal| Trouble::from_refusal(&refusal, RobotKind::Crane))?
            .cube
            .to_string();
        if mounting != assumed {
            self.remember(mounting);
        }
        Ok(Answer::Cube(companion::Scan { facelets, colours: readings.colours().to_vec() }))
    }

    /// One face's colours, which the robot compares with those that it expects.
    fn read_glance(
        &self,
        scan: &Scan,
        image: &Image,
        before: Option<&Image>,
    ) -> Result<Answer, Trouble> {
        // A live camera never gives the same picture twice. Saved photos and a frozen one do.
        if scan.images.iter().chain(before).any(|seen| seen.is_copy_of(image)) {
            return Err(Trouble::new("the camera shows an old picture", "scan again"));
        }
        let colours = image.upright(self.mounting()).and_then(|it| scan.read_another(&it));
        Ok(Answer::Cube(companion::Scan {
            facelets: String::new(),
            colours: colours.map_err(trouble)?,
        }))
    }

    /// The one that a scan has shown, or else the profile's.
    fn mounting(&self) -> Mounting {
        match self.memory.mountings.get(&self.source.name()) {
            Some(found) if found.profile_turns == self.profile_turns => found.mounting,
            _ => Mounting::new(self.profile_turns, false),
        }
    }

    fn remember(&mut self, mounting: Mounting) {
        note!("This cube shows that the camera is mounted {mounting}; remembering that.");
        let found = FoundMounting { mounting, profile_turns: self.profile_turns };
        let add =
            |memory: &mut CameraMemory| _ = memory.mountings.insert(self.source.name(), found);
        add(&mut self.memory);
        if self.is_saved {
            CameraMemory::update(add);
        }
    }
}

/// Words an error for the robot's owner, who does not hold the cube up to the camera.
fn trouble(error: VisionError) -> Trouble {
    let words = error.explain();
    match error {
        VisionError::OnFace { .. } => {
            Trouble::new(words.cause, "aim the camera at the whole face, and light it evenly")
        }
        _ => words.into(),
    }
}
