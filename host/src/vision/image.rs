//! Pictures: reading them within limits, and writing them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Once;

use calibration::Mounting;
use image::metadata::Orientation;
use imagesize::{Compression, ImageType};
use opencv::core::{self, Mat, Vec3b};
use opencv::imgproc;
use opencv::prelude::*;

use super::{VisionError, codecs};

pub(super) const MAX_MEGAPIXELS: usize = 70;
pub(super) const MAX_MEGABYTES: u64 = 100;
pub(super) const MIN_SIDE: usize = 32;
/// A picture is kept at a half, quarter or eighth of its size while this many pixels remain.
const ENOUGH_PIXELS: usize = 500_000;

/// A colour picture, the right way up.
#[derive(Clone)]
pub struct Image {
    /// Blue, green and red bytes, with no gaps between the rows.
    pub(super) mat: Mat,
    /// How many of the original's pixels lie along one of these.
    reduction: usize,
}

impl Image {
    /// Reads a JPEG, PNG, WebP or HEIC file.
    pub fn open(path: impl AsRef<Path>) -> Result<Image, VisionError> {
        let path = path.as_ref();
        let open = || {
            let (file, limit) = (File::open(path)?, MAX_MEGABYTES * 1_000_000);
            if file.metadata()?.len() > limit {
                return Err(VisionError::FileTooLarge);
            }
            let mut bytes = Vec::new();
            file.take(limit).read_to_end(&mut bytes)?;
            Image::decode(&bytes)
        };
        open().map_err(|error| error.in_file(path))
    }

    /// Reads the bytes of a JPEG, PNG, WebP or HEIC, turned as the camera noted.
    pub fn decode(bytes: &[u8]) -> Result<Image, VisionError> {
        // A decoder may refuse a huge picture before it tells the size.
        if let Ok(header) = imagesize::blob_size(bytes) {
            check_dimensions(header.width, header.height)?;
        }
        let format = imagesize::image_type(bytes).map_err(|_| VisionError::NotAPicture)?;
        if format == ImageType::Jpeg && !reaches_its_end(bytes) {
            return Err(VisionError::NotAPicture);
        }
        let (picture, orientation) = match format {
            #[cfg(feature = "system-libraries")]
            ImageType::Heif(_) => (super::heic::decode(bytes)?, Orientation::NoTransforms),
            #[cfg(not(feature = "system-libraries"))]
            ImageType::Heif(_) if is_readable(format) => return Err(VisionError::NoHeicInPackage),
            _ => codecs::decode(bytes)?,
        };
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let reduction = [8, 4, 2].into_iter().find(|by| width * height >= ENOUGH_PIXELS * by * by);
        let (mirrored, quarter_turns) = match orientation {
            Orientation::NoTransforms => (false, 0),
            Orientation::Rotate90 => (false, 1),
            Orientation::Rotate180 => (false, 2),
            Orientation::Rotate270 => (false, 3),
            Orientation::FlipHorizontal => (true, 0),
            Orientation::Rotate270FlipH => (true, 1),
            Orientation::FlipVertical => (true, 2),
            Orientation::Rotate90FlipH => (true, 3),
        };
        Image::reduced(width, height, &picture, reduction.unwrap_or(1))?
            .turned(mirrored, quarter_turns)
    }

    /// A picture from red, green and blue bytes, row by row.
    pub fn from_rgb(width: usize, height: usize, rgb: &[u8]) -> Result<Image, VisionError> {
        Image::reduced(width, height, rgb, 1)
    }

    fn reduced(width: usize, height: usize, rgb: &[u8], by: usize) -> Result<Image, VisionError> {
        check_dimensions(width, height)?;
        if rgb.len() != 3 * width * height {
            return Err(VisionError::NotAPicture);
        }
        use_one_thread();
        let pixels = Mat::new_rows_cols_with_bytes::<Vec3b>(height as i32, width as i32, rgb)?;
        let (mut small, mut mat) = (Mat::default(), Mat::default());
        if by == 1 {
            imgproc::cvt_color_def(&pixels, &mut mat, imgproc::COLOR_RGB2BGR)?;
        } else {
            // Given factors and no size, OpenCV averages whole blocks, which is far quicker.
            let (size, factor) = (core::Size::default(), 1.0 / by as f64);
            imgproc::resize(&pixels, &mut small, size, factor, factor, imgproc::INTER_AREA)?;
            imgproc::cvt_color_def(&small, &mut mat, imgproc::COLOR_RGB2BGR)?;
        }
        Ok(Image { mat, reduction: by })
    }

    pub(super) fn from_bgr(mat: Mat) -> Result<Image, VisionError> {
        check_dimensions(mat.cols() as usize, mat.rows() as usize)?;
        if mat.typ() != core::CV_8UC3 || !mat.is_continuous() {
            return Err(VisionError::NotAPicture);
        }
        Ok(Image { mat, reduction: 1 })
    }

    /// The width and height of the picture as it was taken.
    pub fn dimensions(&self) -> [usize; 2] {
        [self.mat.cols(), self.mat.rows()].map(|side| side as usize * self.reduction)
    }

    /// Whether every pixel is the same.
    pub(crate) fn is_copy_of(&self, other: &Image) -> bool {
        core::norm2_def(&self.mat, &other.mat).is_ok_and(|difference| difference == 0.0)
    }

    /// The picture of a camera with this mounting, made upright.
    pub(crate) fn upright(&self, mounting: Mounting) -> Result<Image, VisionError> {
        self.clone().turned(mounting.mirrored, mounting.quarter_turns)
    }

    /// Mirrored left to right first, and then turned clockwise.
    fn turned(mut self, mirrored: bool, quarter_turns: u8) -> Result<Image, VisionError> {
        let mat = &mut self.mat;
        if mirrored {
            core::flip(&std::mem::take(mat), mat, 1)?;
        }
        for _ in 0..quarter_turns {
            core::rotate(&std::mem::take(mat), mat, core::ROTATE_90_CLOCKWISE)?;
        }
        Ok(self)
    }

    /// The picture in about this many pixels, with its proportions kept.
    pub(super) fn scaled_to(&self, pixels: usize) -> opencv::Result<Mat> {
        let scale = (pixels as f64 / self.mat.total() as f64).sqrt();
        let side = |length: i32| ((f64::from(length) * scale).round() as usize).max(MIN_SIDE);
        self.resized(side(self.mat.cols()), side(self.mat.rows()))
    }

    pub(super) fn resized(&self, width: usize, height: usize) -> opencv::Result<Mat> {
        let shrinking = width < self.mat.cols() as usize;
        let method = if shrinking { imgproc::INTER_AREA } else { imgproc::INTER_LINEAR };
        let (mut resized, size) = (Mat::default(), core::Size::new(width as i32, height as i32));
        imgproc::resize(&self.mat, &mut resized, size, 0.0, 0.0, method)?;
        Ok(resized)
    }

    pub(crate) fn to_jpeg(&self) -> Result<Vec<u8>, VisionError> {
        self.encode(codecs::jpeg)
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, VisionError> {
        self.encode(codecs::png)
    }

    /// Writes a JPEG if the name ends so, and otherwise a PNG.
    pub(crate) fn save(&self, path: &Path) -> Result<(), VisionError> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let bytes =
            if ending == "jpg" || ending == "jpeg" { self.to_jpeg() } else { self.to_png() }?;
        crate::system::output::write(path, bytes)
            .map_err(|error| VisionError::from(error).in_file(path))
    }

    fn encode(
        &self,
        codec: fn(u32, u32, &[u8]) -> io::Result<Vec<u8>>,
    ) -> Result<Vec<u8>, VisionError> {
        let mut rgb = Mat::default();
        imgproc::cvt_color_def(&self.mat, &mut rgb, imgproc::COLOR_BGR2RGB)?;
        Ok(codec(rgb.cols() as u32, rgb.rows() as u32, rgb.data_bytes()?)?)
    }
}

/// Pictures this small cost OpenCV more to share out among threads than to work on.
pub(super) fn use_one_thread() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| drop(core::set_num_threads(0)));
}

/// The decoder fills in the rest of a JPEG that is cut short, which may pass for stickers.
fn reaches_its_end(jpeg: &[u8]) -> bool {
    let mut rest = jpeg.get(2..).unwrap_or_default();
    // The segments before the first scan may hold a thumbnail, with an end marker of its own.
    while let &[0xff, marker @ (0xc0..=0xcf | 0xdb..), high, low, ..] = rest {
        let is_fill = marker == 0xff;
        let length = if is_fill { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

/// Whether this is one of the formats that [`Image::decode`] is for. An MP4 passes for HEIF, of
/// no known compression.
pub(super) fn is_readable(format: ImageType) -> bool {
    format != ImageType::Heif(Compression::Unknown)
}

pub(super) fn check_dimensions(width: usize, height: usize) -> Result<(), VisionError> {
    if width.min(height) < MIN_SIDE || width.saturating_mul(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(VisionError::Dimensions { width, height });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jpeg_may_have_fill_bytes_but_an_end_marker_in_a_segment_is_not_its_end() {
        let jpeg = Image::from_rgb(64, 64, &[90; 3 * 64 * 64]).unwrap().to_jpeg().unwrap();
        let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
        let with = |more: &[u8]| [&jpeg[..frame], more, &jpeg[frame..]].concat();
        assert_eq!(Image::decode(&with(&[0xff])).unwrap().dimensions(), [64, 64]);

        let commented = with(&[0xff, 0xfe, 0, 4, 0xff, 0xd9]);
        assert!(Image::decode(&commented).is_ok());
        assert!(Image::decode(&commented[..commented.len() - 9]).is_err());
    }
}
