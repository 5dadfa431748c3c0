//! JPEG, PNG and WebP. OpenCV's own codecs would cost every start 0.15 s for the libraries of all
//! the other formats that they read.

use std::io::{self, Cursor};

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader, Limits, RgbImage,
};

use super::VisionError;
use super::image::check_dimensions;

const JPEG_QUALITY: u8 = 95;
/// The most that a picture within the limits takes, at four channels of 16 bits.
const MAX_BYTES: u64 = 600_000_000;

/// The picture as it is stored, and how to turn it.
pub(super) fn decode(bytes: &[u8]) -> Result<(RgbImage, Orientation), VisionError> {
    let refusal = |_| VisionError::NotAPicture;
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    check_dimensions(width as usize, height as usize)?;
    // The decoder would abort the process for want of this memory.
    Vec::<u8>::new().try_reserve_exact(decoder.total_bytes() as usize).map_err(io::Error::from)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder).map_err(refusal)?.into_rgb8(), orientation))
}

pub(super) fn jpeg(width: u32, height: u32, rgb: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    encoder.write_image(rgb, width, height, ExtendedColorType::Rgb8).map_err(io::Error::other)?;
    Ok(bytes)
}

pub(super) fn png(width: u32, height: u32, rgb: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new(&mut bytes);
    encoder.write_image(rgb, width, height, ExtendedColorType::Rgb8).map_err(io::Error::other)?;
    Ok(bytes)
}
