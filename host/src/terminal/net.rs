//! A cube unfolded: U above; L, F, R and B in a row; D below.

use console::Style;
use cube::{Cube, Face};

/// White, red, green, yellow, orange and blue among a terminal's 256 colours.
const COLOURS: [u8; 6] = [231, 196, 40, 226, 208, 33];
const INK: u8 = 16;

const BANDS: [&[Option<Face>]; 3] = [
    &[None, Some(Face::U)],
    &[Some(Face::L), Some(Face::F), Some(Face::R), Some(Face::B)],
    &[None, Some(Face::D)],
];

/// The net in face letters, coloured if standard output takes colours. It has no last line end.
pub(crate) fn net(cube: &Cube) -> String {
    let n = cube.size().get();
    let row_of = |face: Option<Face>, row: usize| match face {
        Some(face) => cube.face(face)[row * n..][..n].iter().map(|&label| sticker(label)).collect(),
        None => "  ".repeat(n),
    };
    let line = |band: &[Option<Face>], row| {
        let faces: Vec<String> = band.iter().map(|&face| row_of(face, row)).collect();
        faces.join(" ").trim_end().to_owned()
    };
    BANDS.map(|band| (0..n).map(|row| line(band, row)).collect::<Vec<_>>().join("\n")).join("\n\n")
}

fn sticker(label: Face) -> String {
    let style = Style::new().color256(INK).on_color256(COLOURS[label.index()]);
    style.apply_to(format!("{label} ")).to_string()
}
