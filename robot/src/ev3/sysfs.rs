//! Devices under `/sys/class`, through ev3dev-lang-rust's `Attribute`.
//!
//! The crate's device types fix the root at compile time and panic on an attribute that they
//! cannot open. So each driver here opens all that it needs, fallibly, when it finds its device.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use ev3dev_lang_rust::{Attribute, Ev3Error, Ev3Result};

use crate::hardware::DeviceError;

/// One device's folder.
pub(super) struct Device(pub(super) PathBuf);

impl Device {
    /// Every device of a class. Their numbers say nothing about their ports.
    pub(super) fn all(class: &Path) -> impl Iterator<Item = Self> {
        fs::read_dir(class).into_iter().flatten().flatten().map(|entry| Self(entry.path()))
    }

    pub(super) fn read(&self, name: &str) -> Ev3Result<String> {
        self.readable(name)?.get()
    }

    pub(super) fn readable(&self, name: &str) -> Ev3Result<Attribute> {
        Attribute::from_path(&self.0.join(name))
    }

    /// Fails until udev has granted access, since `Attribute` would then open the file read-only.
    pub(super) fn writable(&self, name: &str) -> Ev3Result<Attribute> {
        let path = self.0.join(name);
        if fs::metadata(&path)?.permissions().mode() & 0o020 == 0 {
            return Err(Ev3Error::InternalError { msg: format!("{name} is not yet writable") });
        }
        Attribute::from_path(&path)
    }
}

impl From<Ev3Error> for DeviceError {
    fn from(error: Ev3Error) -> Self {
        match error {
            Ev3Error::InternalError { msg } => Self(msg),
            other => Self(other.to_string()),
        }
    }
}
