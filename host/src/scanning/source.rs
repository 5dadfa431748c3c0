//! Where a scan's six pictures come from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::{Result, ensure};
use calibration::CameraSettings;
use cube::{Face, Size};

use super::{Resolver, ScanResult, camera_choice, live, saving};
use crate::system::failure::{Code, Failure};
use crate::terminal::printable;
use crate::vision::{self, PassedOver, Photos, Scan, Selection, Video};

/// The clap group of the sources, which a command may add to.
const GROUP: &str = "source";
/// How many files are named for each reason to pass them over.
const MAX_LISTED: usize = 20;

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new(GROUP).required(true))]
pub(crate) struct SourceArgs {
    /// A folder of six photos (JPEG, PNG, WebP or HEIC), a video, or the first of six photos
    #[arg(value_name = "DIR", group = GROUP)]
    first: Option<PathBuf>,

    /// The other photos
    #[arg(value_name = "FILE")]
    others: Vec<PathBuf>,

    /// Scan a hand-held cube live, with the camera of this number, path, name or URL [default: the
    /// last one used, or one that sees a cube]
    #[arg(long, group = GROUP)]
    camera: Option<Option<String>>,

    /// Scan a hand-held cube from a video that holds each face still in turn
    #[arg(long, value_name = "FILE", group = GROUP)]
    video: Option<PathBuf>,

    /// Look only for a cube of this size
    #[arg(long, value_name = "N", value_parser = crate::terminal::arguments::size)]
    pub(crate) size: Option<Size>,
}

impl SourceArgs {
    pub(crate) fn open(&self) -> Result<Source> {
        Ok(match (&self.first, &self.video) {
            (Some(first), _) => Source::of(&[slice::from_ref(first), &self.others].concat())?,
            (_, Some(video)) => Source::Video(video.clone()),
            _ => Source::Camera(self.camera.clone().flatten()),
        })
    }
}

pub(crate) enum Source {
    Photos(Photos),
    Video(PathBuf),
    /// The camera that the user has named, if any.
    Camera(Option<String>),
}

impl Source {
    /// One folder, one video, or the photos themselves. It says which files it passes over.
    pub(crate) fn of(paths: &[PathBuf]) -> Result<Source> {
        for path in paths {
            fs::metadata(path).map_err(|error| Failure::cannot("read", path, error))?;
        }
        let photos = match paths {
            [folder] if folder.is_dir() => {
                pick(&Selection::in_folder(folder)?).map_err(|error| error.in_file(folder))
            }
            // Motion JPEG begins as a picture does.
            [file] if !(vision::has_picture_ending(file) && vision::holds_a_picture(file)) => {
                ensure!(
                    !vision::ends_in(file, &["json", "txt"]),
                    Code::Photos.error(
                        format!("{} is neither a photo nor a video", file.display()),
                        "give readings to `cuber resolve`, and facelets to `cuber solve -`"
                    )
                );
                return Ok(Source::Video(file.clone()));
            }
            files => pick(&Selection::of(files.to_vec())),
        };
        Ok(Source::Photos(photos?))
    }

    /// The files that it reads.
    pub(crate) fn files(&self) -> &[PathBuf] {
        match self {
            Source::Photos(photos) => photos.paths(),
            Source::Video(file) => slice::from_ref(file),
            Source::Camera(_) => &[],
        }
    }

    /// What the user knows the picture by that was given as a face.
    pub(crate) fn name_of(&self, face: Face) -> String {
        match self {
            Source::Photos(photos) => {
                printable(photos.paths()[face.index()].file_name().unwrap_or_default().display())
            }
            _ => format!("the one shown as {face}"),
        }
    }

    /// The resolver, told what is known of the pictures.
    pub(crate) fn inform(&self, resolver: &Resolver) -> Result<Resolver> {
        match self {
            Source::Photos(photos) => resolver.for_photos(photos),
            _ => Ok(resolver.for_any_order()),
        }
    }

    /// Scans, with the camera set as the resolver's profile says.
    pub(crate) fn scan(&self, size: Option<Size>, resolver: &Resolver) -> Result<Scan> {
        match self {
            Source::Photos(photos) => Ok(photos.scan(photos.images()?, size)?),
            Source::Video(file) => live::scan(&mut Video::open(file)?, size, resolver),
            Source::Camera(name) => {
                let settings = resolver.profile.as_ref().and_then(|profile| profile.camera);
                live::scan(
                    &mut camera_choice::hand_held(name.as_deref(), settings)?,
                    size,
                    resolver,
                )
            }
        }
    }

    /// Scans, with the camera locked as it is once a face is in view. Gives those settings too.
    pub(crate) fn scan_locked(
        &self,
        size: Option<Size>,
        resolver: &Resolver,
    ) -> Result<(Scan, Option<CameraSettings>)> {
        let Source::Camera(name) = self else { return Ok((self.scan(size, resolver)?, None)) };
        let mut camera = camera_choice::hand_held(name.as_deref(), None)?;
        live::wait_for_face(&mut camera, "Show a face with some white on it, to set the exposure")?;
        let settings = camera.lock()?;
        if settings.is_none() {
            note!("This camera cannot lock its exposure or white balance; carrying on without.");
        }
        Ok((live::scan(&mut camera, size, resolver)?, settings))
    }

    /// Keeps its files as they are, and the frames that were taken from a video or a camera.
    /// `read` is absent if the tracker gave up.
    pub(crate) fn save(
        &self,
        parent: &Path,
        read: Option<(&Scan, &ScanResult)>,
        resolver: &Resolver,
    ) -> Result<()> {
        let frames = read.filter(|_| !matches!(self, Source::Photos(_))).map(|it| &it.0.images);
        if frames.is_some() || !self.files().is_empty() {
            let cube = read.and_then(|(_, result)| result.cube());
            let mounting = read.map_or(resolver.mounting, |(_, result)| result.mounting);
            let folder = saving::save(parent, self.files(), frames, cube, mounting)?;
            note!("Saved {}", printable(folder.display()));
        }
        Ok(())
    }
}

fn pick(selection: &Selection) -> Result<Photos, vision::VisionError> {
    let mut reasons: BTreeMap<PassedOver, Vec<String>> = BTreeMap::new();
    for (reason, file) in selection.passed_over.iter().filter(|it| !saving::is_own_file(&it.1)) {
        let name = file.file_name().unwrap_or(file.as_os_str());
        reasons.entry(*reason).or_default().push(printable(name.display()));
    }
    for (reason, mut names) in reasons {
        if names.len() > MAX_LISTED {
            let others = names.split_off(MAX_LISTED).len();
            names.push(format!("and {others} more"));
        }
        let reason = match reason {
            PassedOver::Hidden => "hidden",
            PassedOver::NotAPicture => "not a JPEG, PNG, WebP or HEIC picture",
            PassedOver::Converted => "a JPEG or PNG has the same name",
            PassedOver::Spare => "six other photos are named by face",
        };
        note!("Passed over {} ({reason})", names.join(", "));
    }
    selection.photos()
}
