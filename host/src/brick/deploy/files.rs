//! Finds the firmware on the laptop, and lists what goes to the brick.

use std::env;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cube::Size;
use robot::link::Key;
use robot::profile::{Profile, RobotKind};
use solver::Effort;

use crate::solving::tables;

pub(super) const PROGRAM: &str = "cuber-brick";
/// From the folder of `cuber`: in a checkout, in the Debian package or the archive, and in the zip.
const PLACES: [&str; 3] = ["../brick", "../lib/cuber", "firmware"];
const WHERE_TO_GET_IT: &str = "it comes with each of Cuber's packages, and `./run \
    firmware` in a checkout makes target/brick/cuber-brick, which you can name with --firmware";
/// An ELF file's magic number, and at byte 18 the number of the ARM architecture.
const ARM_PROGRAM: (&[u8], &[u8]) = (b"\x7fELF", &[40, 0]);

/// One file to install.
#[derive(Clone)]
pub(crate) struct FileToInstall {
    /// Its place in the installation.
    pub(super) path: String,
    pub(super) bytes: u64,
    pub(super) source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    File(PathBuf),
    Profile(&'static str),
    Text(String),
}

impl FileToInstall {
    fn file(path: &str, source: &Path) -> Result<Self> {
        let bytes = source.metadata().with_context(|| cannot_read(source))?.len();
        Ok(Self { path: path.to_owned(), bytes, source: Source::File(source.to_owned()) })
    }

    fn profile(robot: RobotKind) -> Self {
        let (path, text) = (format!("profiles/{}", robot.file_name()), robot.shipped_toml());
        Self { path, bytes: text.len() as u64, source: Source::Profile(text) }
    }

    pub(super) fn text(path: &str, text: String) -> Self {
        Self { path: path.to_owned(), bytes: text.len() as u64, source: Source::Text(text) }
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read>> {
        Ok(match &self.source {
            Source::File(path) => Box::new(File::open(path).with_context(|| cannot_read(path))?),
            Source::Profile(text) => Box::new(text.as_bytes()),
            Source::Text(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    pub(super) fn mode(&self) -> u32 {
        match self.path.as_str() {
            PROGRAM => 0o755,
            Key::FILE => 0o600,
            _ => 0o644,
        }
    }
}

/// The firmware that the user named, as a file or its folder, else the one that came with `cuber`.
pub(crate) fn find_firmware(named: Option<PathBuf>) -> Result<PathBuf> {
    let program = match named {
        Some(folder) if folder.is_dir() => folder.join(PROGRAM),
        Some(file) => file,
        None => {
            let cuber = env::current_exe()?.canonicalize()?;
            let mut places = PLACES.iter().map(|place| cuber.with_file_name(place).join(PROGRAM));
            places.find(|program| program.is_file()).with_context(|| {
                format!("this `cuber` came without the brick's firmware; {WHERE_TO_GET_IT}")
            })?
        }
    };
    let mut start = [0; 20];
    let is_read = File::open(&program).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    ensure!(
        is_read && (&start[..4], &start[18..]) == ARM_PROGRAM,
        "{} is not the brick's firmware; {WHERE_TO_GET_IT}",
        program.display()
    );
    Ok(program)
}

/// The firmware, the key, the profiles, and the tables for `sizes`, which are built if need be.
pub(crate) fn pack(firmware: &Path, key: &Path, sizes: &[Size]) -> Result<Vec<FileToInstall>> {
    let mut files = Vec::from(RobotKind::ALL.map(FileToInstall::profile));
    for &size in sizes {
        let folder = tables::ready(size, Effort::Brick)?;
        // No search here will report a spoilt table, so it is mended before it can be sent.
        tables::build(&folder, size, Effort::Brick)?;
        for name in table_names(size) {
            let path = format!("tables/{name}");
            // Larger sizes use the tables of smaller ones.
            if files.iter().all(|file| file.path != path) {
                files.push(FileToInstall::file(&path, &folder.join(name))?);
            }
        }
    }
    files.extend([FileToInstall::file(Key::FILE, key)?, FileToInstall::file(PROGRAM, firmware)?]);
    Ok(files)
}

/// The sizes that the shipped robots can hold.
pub(crate) fn robot_sizes() -> Vec<Size> {
    Profile::shipped(RobotKind::Crane).sizes()
}

/// Whether the firmware reads this file, for a cube of any size.
pub(super) fn is_current_table(path: &str) -> bool {
    let mut names = robot_sizes().into_iter().flat_map(table_names);
    names.any(|name| path.strip_prefix("tables/") == Some(&name))
}

fn table_names(size: Size) -> impl Iterator<Item = String> {
    solver::tables::files(size, Effort::Brick).into_iter().map(|path| with_slashes(&path))
}

/// A relative path as the brick spells it, whatever this system's separator.
pub(super) fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
