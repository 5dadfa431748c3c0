//! The six photos of a scan, picked from among other files.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use cube::{Face, Size};

use super::scan::{each_face, each_face_at_once};
use super::{FrameSource, Image, Scan, VisionError};

/// What rubiks-cube-tracker puts before the face's letter.
const REFERENCE_PREFIX: &str = "rubiks-side-";
const NAMES: [&[&str]; 6] = [
    &["u", "up", "top"],
    &["r", "right"],
    &["f", "front"],
    &["d", "down", "bottom"],
    &["l", "left"],
    &["b", "back"],
];
const COMMON_ENDINGS: [&str; 3] = ["jpg", "jpeg", "png"];
/// People convert these, and leave the copy beside the original.
const PHONE_ENDINGS: [&str; 3] = ["heic", "heif", "webp"];

/// Six files, one for each face.
pub struct Photos {
    paths: [PathBuf; 6],
    named: [bool; 6],
}

impl Photos {
    /// Finds six photos that are named by face, such as `U.jpg`, `up.png` or `rubiks-side-U.png`,
    /// in a folder, whatever else is there.
    pub fn open(folder: impl AsRef<Path>) -> Result<Photos, VisionError> {
        let folder = folder.as_ref();
        let selection = Selection { unnamed: Vec::new(), ..Selection::in_folder(folder)? };
        selection.fill_faces().map_err(|error| error.in_file(folder))
    }

    /// The face that a file's name says that it shows: `U.jpg`, `up.PNG`, `rubiks-side-U.png`.
    pub(crate) fn face_of(path: &Path) -> Option<Face> {
        let stem = path.file_stem()?.to_str()?.to_ascii_lowercase();
        let stem = stem.strip_prefix(REFERENCE_PREFIX).unwrap_or(&stem);
        let face = NAMES.iter().position(|names| names.contains(&stem))?;
        has_picture_ending(path).then_some(Face::ALL[face])
    }

    /// All six, in the order U R F D L B.
    pub fn images(&self) -> Result<[Image; 6], VisionError> {
        each_face_at_once(|face| Image::open(&self.paths[face.index()]))
    }

    /// In the order U R F D L B. Unnamed photos fill the free faces, in the order of their names.
    pub(crate) fn paths(&self) -> &[PathBuf; 6] {
        &self.paths
    }

    /// For each photo, whether its name says which face it shows.
    pub(crate) fn named(&self) -> [bool; 6] {
        self.named
    }

    /// Tracks these photos' `images`. An error names the file, if its face is not known.
    pub(crate) fn scan(&self, images: [Image; 6], size: Option<Size>) -> Result<Scan, VisionError> {
        Scan::sized(images, size).map_err(|error| match error {
            VisionError::OnFace { face, error } if !self.named[face.index()] => {
                error.in_file(&self.paths[face.index()])
            }
            other => other,
        })
    }
}

impl FrameSource for Photos {
    fn name(&self) -> String {
        self.paths[0].parent().unwrap_or(&self.paths[0]).display().to_string()
    }

    fn frame(&mut self, face: Face) -> Result<Image, VisionError> {
        Image::open(&self.paths[face.index()])
    }
}

/// Why a file is no part of a scan.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PassedOver {
    Hidden,
    NotAPicture,
    /// A JPEG or PNG has the same name.
    Converted,
    /// Six other photos are named by face.
    Spare,
}

/// Some files, sorted into pictures and the rest.
#[derive(Default)]
pub(crate) struct Selection {
    named: Vec<(Face, PathBuf)>,
    unnamed: Vec<PathBuf>,
    pub(crate) passed_over: Vec<(PassedOver, PathBuf)>,
}

impl Selection {
    pub(crate) fn in_folder(folder: &Path) -> Result<Selection, VisionError> {
        let files = fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
        Ok(Selection::of(files.map_err(|error| VisionError::from(error).in_file(folder))?))
    }

    pub(crate) fn of(mut files: Vec<PathBuf>) -> Selection {
        files.sort_by(|a, b| (a.file_name(), a).cmp(&(b.file_name(), b)));
        let common = files.iter().filter(|file| ends_in(file, &COMMON_ENDINGS));
        let copies: HashSet<PathBuf> = common.map(|file| file.with_extension("")).collect();
        let mut selection = Selection::default();
        for file in files {
            let reason = if name(&file).starts_with('.') {
                PassedOver::Hidden
            } else if ends_in(&file, &PHONE_ENDINGS) && copies.contains(&file.with_extension("")) {
                PassedOver::Converted
            } else if let Some(face) = Photos::face_of(&file).filter(|_| file.is_file()) {
                selection.named.push((face, file));
                continue;
            } else if holds_a_picture(&file) {
                selection.unnamed.push(file);
                continue;
            } else {
                PassedOver::NotAPicture
            };
            selection.passed_over.push((reason, file));
        }
        if selection.faces_named() == Face::ALL.len() {
            let spare = selection.unnamed.drain(..).map(|file| (PassedOver::Spare, file));
            selection.passed_over.extend(spare);
        } else if selection.unnamed.iter().any(|file| is_one_letter(file)) {
            // Among a.jpg to f.jpg, b.jpg is not the back.
            let lettered = selection.named.extract_if(.., |(_, file)| is_one_letter(file));
            selection.unnamed.extend(lettered.map(|(_, file)| file));
            selection.unnamed.sort_by_key(|file| name(file));
        }
        selection
    }

    /// How many faces have a photo that is named after them.
    pub(crate) fn faces_named(&self) -> usize {
        self.named.iter().map(|(face, _)| face).collect::<HashSet<_>>().len()
    }

    pub(crate) fn pictures(&self) -> usize {
        self.named.len() + self.unnamed.len()
    }

    pub(crate) fn photos(&self) -> Result<Photos, VisionError> {
        let all_are_named = self.unnamed.is_empty() && !self.named.is_empty();
        if !all_are_named && self.pictures() != Face::ALL.len() {
            return Err(VisionError::PhotoCount(self.pictures()));
        }
        self.fill_faces()
    }

    fn fill_faces(&self) -> Result<Photos, VisionError> {
        let named_as = |face| self.named.iter().filter(move |it| it.0 == face).map(|it| &it.1);
        let mut unnamed = self.unnamed.iter();
        let paths = each_face(|face| {
            let mut photos = named_as(face);
            match (photos.next(), photos.next()) {
                (Some(a), Some(b)) => {
                    Err(VisionError::TwoPhotos { face, first: name(a), second: name(b) })
                }
                (photo, _) => {
                    photo.or_else(|| unnamed.next()).cloned().ok_or(VisionError::MissingFace(face))
                }
            }
        })?;
        Ok(Photos { paths, named: Face::ALL.map(|face| named_as(face).next().is_some()) })
    }
}

pub(crate) fn has_picture_ending(path: &Path) -> bool {
    ends_in(path, &COMMON_ENDINGS) || ends_in(path, &PHONE_ENDINGS)
}

/// By its first bytes. A file that cannot be opened goes by its name, so that the cause is told.
pub(crate) fn holds_a_picture(path: &Path) -> bool {
    path.is_file()
        && File::open(path).map_or(has_picture_ending(path), |file| {
            imagesize::reader_type(BufReader::new(file)).is_ok_and(super::image::is_readable)
        })
}

pub(crate) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn is_one_letter(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
    matches!(stem, [letter] if letter.is_ascii_alphabetic())
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
