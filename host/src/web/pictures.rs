//! Pictures as `data:` addresses. They travel inside the state that shows them, so a tab can never
//! ask for one that is gone, and no other site has an address to ask at.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use robot::lcd::Frame;

use crate::vision::{Image, Track, overlay};

pub(super) fn jpeg(image: &Image) -> Result<String> {
    Ok(address("jpeg", &image.to_jpeg()?))
}

/// A photo at a size for the page, with its grid if it has one.
pub(super) fn photo(image: &Image, track: Option<&Track>) -> Result<String> {
    jpeg(&track.map_or_else(|| image.preview(), |track| overlay(image, track))?)
}

pub(super) fn lcd(frame: &Frame) -> Result<String> {
    let rgb: Vec<u8> = frame.pixels().iter().flat_map(|&grey| [grey; 3]).collect();
    Ok(address("png", &Image::from_rgb(Frame::WIDTH, Frame::HEIGHT, &rgb)?.to_png()?))
}

fn address(format: &str, bytes: &[u8]) -> String {
    format!("data:image/{format};base64,{}", BASE64_STANDARD.encode(bytes))
}
