//! How large and how many a scan's uploaded photos may be. A whole class keeps its photos in the
//! teacher's memory, so a pupil's are fewer and smaller.

use anyhow::{Result, ensure};

use crate::system::failure::Code;
use crate::vision::{Image, VisionError};
use crate::web::Role;

/// The page sends far less. This is for a program that sends a phone's photo as it is.
const MAX_PUPILS_MEGAPIXELS: usize = 16;

pub(in crate::web) fn max_photo_bytes(role: Role) -> usize {
    match role {
        Role::Teacher => 32 << 20,
        Role::Pupil => 8 << 20,
    }
}

/// How many photos may wait to be placed together.
pub(super) fn max_batch(role: Role) -> usize {
    match role {
        Role::Teacher => 24,
        Role::Pupil => 8,
    }
}

pub(super) fn decode(bytes: &[u8], role: Role) -> Result<Image> {
    if role == Role::Teacher {
        return Ok(Image::decode(bytes)?);
    }
    let header = imagesize::blob_size(bytes).map_err(|_| VisionError::NotAPicture)?;
    ensure!(
        header.width.saturating_mul(header.height) <= MAX_PUPILS_MEGAPIXELS * 1_000_000,
        Code::TooLarge.error(
            format!("the photo has more than {MAX_PUPILS_MEGAPIXELS} megapixels"),
            "send a smaller one"
        )
    );
    // This is the size that the tracker works at.
    Ok(Image::decode(bytes)?.preview()?)
}
