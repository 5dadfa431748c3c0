//! HEIC, which iPhones save.

use std::sync::LazyLock;

use image::RgbImage;
use libheif_rs::{ColorSpace, HeifContext, HeifError, HeifErrorCode, LibHeif, RgbChroma};

use super::VisionError;
use super::image::check_dimensions;

/// Starting and ending the library are not safe while another thread decodes.
static LIBRARY: LazyLock<LibHeif> = LazyLock::new(LibHeif::new);

/// The file's main picture, turned as the file says.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbImage, VisionError> {
    let library = &*LIBRARY;
    let file = HeifContext::read_from_bytes(bytes).map_err(refusal)?;
    let picture = file.primary_image_handle().map_err(refusal)?;
    check_dimensions(picture.width() as usize, picture.height() as usize)?;
    let decoded =
        library.decode(&picture, ColorSpace::Rgb(RgbChroma::Rgb), None).map_err(refusal)?;
    let plane = decoded.planes().interleaved.ok_or(VisionError::NotAPicture)?;
    let width = plane.width as usize;
    let rows: Vec<&[u8]> =
        plane.data.chunks(plane.stride).filter_map(|row| row.get(..3 * width)).collect();
    RgbImage::from_raw(plane.width, plane.height, rows.concat()).ok_or(VisionError::NotAPicture)
}

fn refusal(error: HeifError) -> VisionError {
    match error.code {
        HeifErrorCode::UnsupportedFeature | HeifErrorCode::PluginLoadingError => {
            VisionError::NoDecoder
        }
        _ => VisionError::NotAPicture,
    }
}
