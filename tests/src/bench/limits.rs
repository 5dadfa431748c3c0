//! Time and memory at the usual input, at ten times that, and past each limit.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use cube::{Cube, Size, format_moves, scramble_moves};
use cuber_tests::{cuber, measure};

use crate::{Options, report};

const COLUMNS: &[&str] = &["Input", "CPU seconds", "Peak MiB"];

pub(crate) fn run(_: &Options) -> Result<()> {
    report::header(COLUMNS);
    for count in [200, 2000] {
        let mut solve = command(&["solve", "-", "--max-moves", "20"]);
        accepted(&format!("A list of {count} cubes"), solve.stdin(list(count)?))?;
    }
    for n in [7, 22, 33] {
        let cube = Cube::random(Size::new(n)?, 1);
        let name = format!("{} stickers, checked and drawn", cube.stickers().len());
        accepted(&name, &mut command(&["show", &cube.to_string()]))?;
    }
    let hundred = format_moves(&scramble_moves(Size::new(7)?, 1));
    for times in [1, 10, 1000] {
        let mut apply = command(&["apply", &format!("({hundred}){times}"), "--size", "7"]);
        accepted(&format!("{} moves on a 7x7x7", 100 * times), &mut apply)?;
    }
    let folder = tempfile::tempdir()?;
    for side in [1400, 4500] {
        let path = folder.path().join(format!("{side}.png"));
        draw_face(File::create(&path)?, side)?;
        let name = format!("A PNG of {:.0} megapixels", f64::from(side * side) / 1e6);
        accepted(&name, command(&["track"]).arg(path))?;
    }

    report::header(&["Refused", COLUMNS[1], COLUMNS[2]]);
    refused("A 34x34x34", &mut command(&["solve", &"U".repeat(6 * 34 * 34)]))?;
    refused("100,000 open brackets", &mut command(&["apply", &"(".repeat(100_000)]))?;
    refused("A billion moves", &mut command(&["apply", "(((R)1000)1000)1000"]))?;
    refused("A line of 100 MB", command(&["solve", "-"]).stdin(long_line()?))?;
    refused("A cube of 100 MB", command(&["show", "-"]).stdin(long_line()?))?;
    refused("A recording of 100 MB", command(&["replay", "/dev/stdin"]).stdin(long_line()?))?;
    let huge = folder.path().join("huge.png");
    draw_face(File::create(&huge)?, 9000)?;
    refused("A PNG of 81 megapixels", command(&["track"]).arg(huge))
}

fn command(args: &[&str]) -> Command {
    let mut command = cuber();
    command.args(args).stderr(Stdio::null());
    command
}

fn accepted(name: &str, command: &mut Command) -> Result<()> {
    row(name, command, 0)
}

fn refused(name: &str, command: &mut Command) -> Result<()> {
    row(name, command, 1)
}

fn row(name: &str, command: &mut Command, status: i32) -> Result<()> {
    let used = measure::usage(command)?;
    ensure!(used.status.code() == Some(status), "{name}: cuber ended with {}", used.status);
    report::row(&[
        name.into(),
        format!("{:.2}", used.cpu_seconds),
        format!("{:.0}", used.peak_mib),
    ]);
    Ok(())
}

// Inputs are streamed to files, because a child's peak memory starts at its parent's.
fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<File> {
    let mut file = BufWriter::new(tempfile::tempfile()?);
    write(&mut file)?;
    file.rewind()?;
    Ok(file.into_inner()?)
}

fn list(count: u64) -> Result<File> {
    written(|file| {
        (0..count).try_for_each(|seed| writeln!(file, "{}", Cube::random(Size::THREE, seed)))
    })
}

fn long_line() -> Result<File> {
    written(|file| io::copy(&mut io::repeat(b'U').take(100_000_000), file).map(drop))
}

/// Nine green stickers on black, in the middle of a square picture.
fn draw_face(file: File, side: u32) -> Result<()> {
    let cell = side / 5;
    let on_sticker = |at: u32| (1..4).contains(&(at / cell)) && at % cell > cell / 8;
    let row = |colour: [u8; 3]| -> Vec<u8> {
        (0..side).flat_map(|x| if on_sticker(x) { colour } else { [0; 3] }).collect()
    };
    let rows = [row([0; 3]), row([0, 200, 80])];

    let mut encoder = png::Encoder::new(BufWriter::new(file), side, side);
    encoder.set_color(png::ColorType::Rgb);
    let mut picture = encoder.write_header()?.into_stream_writer()?;
    (0..side).try_for_each(|y| picture.write_all(&rows[usize::from(on_sticker(y))]))?;
    Ok(picture.finish()?)
}
