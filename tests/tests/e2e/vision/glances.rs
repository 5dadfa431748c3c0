//! One face of a real scan, judged by the other five as a glance is. No binary runs here.

use std::fs;

use calibration::{Options, Palette, Readings, Turns, resolve};
use cube::Face;
use cuber_tests::paths;

#[test]
fn a_real_face_is_known_again_and_no_other_passes_for_it() {
    let Some(folder) = paths::shared("scans/rgb") else { return };
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut faces = 0;
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "json")) {
        let readings = Readings::from_json(&fs::read_to_string(&file).unwrap()).unwrap();
        let options = Options { turns: Turns::Fixed([0; 6]), profile: None };
        let Ok(read) = resolve(&readings, &options) else { continue };
        let (cube, colours, per_face) = (read.cube, readings.colours(), readings.size().per_face());
        for face in Face::ALL {
            let own = face.index() * per_face..(face.index() + 1) * per_face;
            let elsewhere = |at: usize| {
                let twins =
                    (0..colours.len()).filter(|&it| cube.stickers()[it] == cube.stickers()[at]);
                twins.filter(|it| !own.contains(it)).min_by_key(|it| it.abs_diff(at))
            };
            let others: Option<Vec<_>> =
                (0..colours.len()).map(|at| Some(colours[elsewhere(at)?])).collect();
            // A label may lie on this face alone.
            let Some(others) = others else { continue };
            let seen = Palette::new(&cube, &others).read(&colours[own]);
            for other in Face::ALL.map(|it| cube.face(it)) {
                assert_eq!(
                    seen.allows(other),
                    other == cube.face(face),
                    "{}: {face}",
                    file.display()
                );
            }
            faces += 1;
        }
    }
    assert!(faces > 100, "only {faces} faces were tried");
}
