//! The tracker and the resolver on real scans, as they are and spoilt, and on hard renderings.

use std::fs::{self, File};
use std::io::BufWriter;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cube::Size;
use cuber_tests::scenes::{self, Difficulty, Tally};
use cuber_tests::{Run, cuber, measure, paths};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};
use serde::Deserialize;

use crate::report::{header, max, mean, row};
use crate::spoilers::{Face, SPOILERS, halved};

/// Photos with more pixels are halved before they are spoilt, to save time.
const MAX_PIXELS: u32 = 4_000_000;

/// The tracker was tuned on scenes with lower seeds.
const FIRST_SEED: u64 = 1000;

#[derive(Deserialize)]
struct Case {
    name: String,
    verdict: String,
}

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    let shared = paths::shared("scans").context("this section needs ../shared/scans")?;
    header(&["Set", "Right", "Refused", "Misread", "Right of those held out"]);
    for (set, folder) in [("Photo scans", "photos"), ("Readings", "rgb"), ("Single faces", "faces")]
    {
        let cases = check(&shared.join(folder))?;
        let held_out: Vec<&str> = cases.iter().skip(2).step_by(3).map(|case| &*case.name).collect();
        tally(set, &cases, &held_out);
    }

    let scans = sorted(&shared.join("photos"))?;
    let held_out: Vec<&str> = scans.iter().skip(2).step_by(3).map(|scan| name(scan)).collect();
    let spoilt = tempfile::tempdir()?;
    for scan in scans.iter().step_by(options.sample(7, 1)) {
        spoil(scan, spoilt.path())?;
    }
    for (set, ..) in SPOILERS {
        tally(set, &check(&spoilt.path().join(set))?, &held_out);
    }
    hard_photos(FIRST_SEED..FIRST_SEED + options.sample(20, 50))?;
    time(&scans)
}

fn check(folder: &Path) -> Result<Vec<Case>> {
    #[derive(Deserialize)]
    struct Report {
        cases: Vec<Case>,
    }
    let output = cuber().args(["check", "--json"]).arg(folder).output()?;
    Ok(serde_json::from_slice::<Report>(&output.stdout)?.cases)
}

fn tally(set: &str, cases: &[Case], held_out: &[&str]) {
    let all: Vec<&Case> = cases.iter().filter(|case| case.verdict != "unanswered").collect();
    let held: Vec<&Case> =
        all.iter().copied().filter(|case| held_out.contains(&&*case.name)).collect();
    let count =
        |cases: &[&Case], verdict| cases.iter().filter(|case| case.verdict == verdict).count();
    let right = |cases: &[&Case]| format!("{} of {}", count(cases, "right"), cases.len());
    let [refused, misread] = ["refused", "misread"].map(|verdict| count(&all, verdict).to_string());
    row(&[set.to_owned(), right(&all), refused, misread, right(&held)]);
}

fn time(scans: &[PathBuf]) -> Result<()> {
    header(&["Whole process", "Runs", "CPU seconds, mean", "Most"]);
    let report = |what: &str, seconds: Vec<f64>| {
        let [mean, most] = [mean(seconds.clone()), max(seconds.clone())].map(|s| format!("{s:.2}"));
        row(&[what.to_owned(), seconds.len().to_string(), mean, most]);
    };
    for (what, first) in [("A scan of 1080p JPEGs", "F.jpg"), ("A scan of 1080p PNGs", "F.png")] {
        let is_1080p =
            |scan: &&PathBuf| image::image_dimensions(scan.join(first)).ok() == Some((1920, 1080));
        let seconds = |scan| Ok(measure::usage(cuber().arg("scan").arg(scan))?.cpu_seconds);
        report(what, scans.iter().filter(is_1080p).map(seconds).collect::<Result<_>>()?);
    }
    Ok(())
}

fn sorted(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn spoil(scan: &Path, root: &Path) -> Result<()> {
    for file in sorted(scan)?.iter().filter(|file| !name(file).ends_with(".txt")) {
        let mut decoder = ImageReader::open(file)?.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut photo = DynamicImage::from_decoder(decoder)?;
        photo.apply_orientation(orientation);
        let mut photo = photo.into_rgb8();
        if photo.width() * photo.height() > MAX_PIXELS {
            photo = halved(&photo);
        }
        let face = face_in(file, &photo)?;
        for (set, change, quality) in SPOILERS {
            let folder = root.join(set).join(name(scan));
            fs::create_dir_all(&folder)?;
            fs::write(folder.join("expected.txt"), fs::read(scan.join("expected.txt"))?)?;
            let output =
                BufWriter::new(File::create(folder.join(name(file)).with_extension("jpg"))?);
            DynamicImage::from(change(&photo, &face))
                .write_with_encoder(JpegEncoder::new_with_quality(output, quality))?;
        }
    }
    Ok(())
}

fn face_in(file: &Path, photo: &RgbImage) -> Result<Face> {
    let track = cuber().args(["track", "--json"]).arg(file).json();
    let scale = photo.width() as f32 / f32::deserialize(&track["width"])?;
    let corners = <[[f32; 2]; 4]>::deserialize(&track["corners"])?;
    let corners = corners.map(|corner| corner.map(|line| line * scale));
    Ok(Face { size: usize::deserialize(&track["size"])?, corners })
}

fn hard_photos(seeds: Range<u64>) -> Result<()> {
    header(&["Rendered photos", "Sizes", "Read", "Refused", "Wrong"]);
    let larger = (4..=7).map(Size::new).collect::<Result<Vec<_>, _>>()?;
    let fewer = seeds.start..seeds.start + (seeds.end - seeds.start) / 4;
    for difficulty in Difficulty::ALL {
        for (name, sizes, seeds) in
            [("2 and 3", &[Size::TWO, Size::THREE][..], &seeds), ("4 to 7", &larger, &fewer)]
        {
            let Tally { read, refused, wrong } = scenes::tally(difficulty, sizes, seeds.clone());
            let [read, refused, wrong] = [read, refused, wrong.len()].map(|it| it.to_string());
            row(&[format!("{difficulty:?}"), name.to_owned(), read, refused, wrong]);
        }
    }
    Ok(())
}
