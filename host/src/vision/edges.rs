//! From a picture to closed outlines: grey, blur, Canny, dilate.

use calibration::Rgb;
use opencv::core::{self, Mat};
use opencv::imgproc;
use opencv::prelude::*;

use super::Image;
use super::image::use_one_thread;

/// Every picture is scaled to this many pixels first, so that the lengths in the tracker are
/// shares of the picture, whatever took it.
pub(super) const WORKING_PIXELS: usize = 640 * 400;
/// Lifts the shadows, so that an edge between dark colours counts like one between bright.
const GAMMA: f32 = 0.65;
/// A picture darker than this is not brightened any further: it is mostly noise.
const MIN_WHITE: u8 = 32;

/// One search for edges. No single one suits both a noisy webcam and the hairline between two
/// pieces of one colour, so squares are gathered from several.
pub(super) struct Pass {
    pub(super) name: &'static str,
    pub(super) caption: &'static str,
    in_colour: bool,
    /// Canny's two thresholds.
    thresholds: [f64; 2],
}

pub(super) const PASSES: [Pass; 4] = [
    Pass {
        name: "grey",
        caption: "changes of brightness",
        in_colour: false,
        thresholds: [20.0, 50.0],
    },
    Pass {
        name: "strong",
        caption: "strong changes of colour",
        in_colour: true,
        thresholds: [60.0, 130.0],
    },
    Pass {
        name: "weak",
        caption: "weak changes of colour",
        in_colour: true,
        thresholds: [25.0, 55.0],
    },
    Pass {
        name: "faint",
        caption: "the faintest seams",
        in_colour: false,
        thresholds: [6.0, 14.0],
    },
];

/// A picture made ready for the tracker.
pub(super) struct Prepared {
    /// At the working size, in its own colours.
    pub(super) scaled: Mat,
    /// With its brightness evened out, and blurred.
    pub(super) blurred: Mat,
    pub(super) grey: Mat,
    /// The brightest red, green and blue in `scaled`, but for specks.
    pub(super) ceiling: Rgb,
}

impl Prepared {
    pub(super) fn new(image: &Image, pixels: usize) -> opencv::Result<Prepared> {
        use_one_thread();
        let scaled = image.scaled_to(pixels)?;
        let (mut smooth, mut blurred, mut grey) = (Mat::default(), Mat::default(), Mat::default());
        imgproc::gaussian_blur_def(&scaled, &mut smooth, core::Size::new(5, 5), 1.1)?;
        let ceiling = ceiling(smooth.data_bytes()?);
        let white = f32::from(ceiling.into_iter().fold(MIN_WHITE, u8::max));
        let curve: Vec<u8> = (0..=255u8)
            .map(|level| (255.0 * (f32::from(level) / white).powf(GAMMA)) as u8)
            .collect();
        core::lut(&smooth, &Mat::from_slice(&curve)?, &mut blurred)?;
        imgproc::cvt_color_def(&blurred, &mut grey, imgproc::COLOR_BGR2GRAY)?;
        Ok(Prepared { scaled, blurred, grey, ceiling })
    }

    pub(super) fn edges(&self, pass: &Pass) -> opencv::Result<Mat> {
        let (mut edges, [low, high]) = (Mat::default(), pass.thresholds);
        let source = if pass.in_colour { &self.blurred } else { &self.grey };
        imgproc::canny(source, &mut edges, low, high, 3, true)?;
        Ok(edges)
    }
}

/// Thickens edges, to close the gaps in them. The frame closes the outlines that run into it.
pub(super) fn dilate(edges: &Mat) -> opencv::Result<Mat> {
    let mut thick = Mat::default();
    imgproc::dilate_def(edges, &mut thick, &Mat::default())?;
    let frame = core::Rect::new(0, 0, thick.cols(), thick.rows());
    imgproc::rectangle_def(&mut thick, frame, core::Scalar::all(255.0))?;
    Ok(thick)
}

/// In each channel, the level that only one pixel in 500 exceeds.
fn ceiling(bgr: &[u8]) -> Rgb {
    [2, 1, 0].map(|channel| {
        let mut sample: Vec<u8> = bgr[channel..].iter().step_by(3 * 37).copied().collect();
        let rank = sample.len() - 1 - sample.len() / 500;
        *sample.select_nth_unstable(rank).1
    })
}
