//! Pictures as `data:` addresses. They travel inside the state that shows them, so a tab can never
//! ask for one that is gone, and no other site has an address to ask at.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use qrcode::QrCode;
use qrcode::render::svg;
use robot::lcd::Frame;

use crate::vision::{Image, Track, overlay};

/// A browser blurs small pixels as it enlarges them, or else makes them uneven.
const LCD_ZOOM: usize = 3;

pub(super) fn jpeg(image: &Image) -> Result<String> {
    Ok(address("jpeg", &image.to_jpeg()?))
}

/// A photo at a size for the page, with its grid if it has one.
pub(super) fn photo(image: &Image, track: Option<&Track>) -> Result<String> {
    jpeg(&track.map_or_else(|| image.preview(), |track| overlay(image, track))?)
}

pub(super) fn lcd(frame: &Frame) -> Result<String> {
    let widen =
        |row: &[u8]| -> Vec<u8> { row.iter().flat_map(|&grey| [grey; 3 * LCD_ZOOM]).collect() };
    let rows = frame.pixels().chunks(Frame::WIDTH).map(|row| widen(row).repeat(LCD_ZOOM));
    let (width, height) = (Frame::WIDTH * LCD_ZOOM, Frame::HEIGHT * LCD_ZOOM);
    Ok(address(
        "png",
        &Image::from_rgb(width, height, &rows.collect::<Vec<_>>().concat())?.to_png()?,
    ))
}

pub(super) fn qr(text: &str) -> Result<String> {
    Ok(address("svg+xml", QrCode::new(text)?.render::<svg::Color>().build().as_bytes()))
}

fn address(format: &str, bytes: &[u8]) -> String {
    format!("data:image/{format};base64,{}", BASE64_STANDARD.encode(bytes))
}
