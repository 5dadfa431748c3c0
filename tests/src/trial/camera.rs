//! A camera with a flawless tracker, and the real resolver.

use std::mem::take;

use calibration::{Mounting, Readings, resolve_mounted};
use robot::companion::{Answer, Request, Scan};
use robot::event::Trouble;
use robot::profile::RobotKind;
use sim::{Simulator, World};

use super::memo::Memo;

pub(super) fn ideal_camera(simulator: &Simulator) -> impl FnMut(Request) -> Answer + Send + use<> {
    let (simulator, mut camera) = (simulator.clone(), IdealCamera::default());
    move |request| camera.answer(request, &mut simulator.world())
}

/// A laptop's camera and resolver, with the colours of the faces that it has seen.
#[derive(Default)]
pub(crate) struct IdealCamera {
    faces: [Option<Vec<[u8; 3]>>; 6],
    mounting: Option<Mounting>,
}

impl IdealCamera {
    pub(crate) fn answer(&mut self, request: Request, world: &mut World) -> Answer {
        match request {
            Request::Photograph { face, quarter_turns } => {
                self.mounting.get_or_insert(Mounting::new(quarter_turns, false));
                self.faces[face.index()] = Some(world.glance().unwrap_or_default());
                Answer::Taken
            }
            Request::Resolve => {
                let (faces, mounting) =
                    (take(&mut self.faces), self.mounting.get_or_insert_default());
                let colours = faces.into_iter().flatten().collect::<Vec<_>>();
                match &colours[..] {
                    [face] => glance(face, *mounting),
                    faces => resolve(faces.concat(), mounting),
                }
                .map_or_else(Answer::Refused, Answer::Cube)
            }
        }
    }
}

fn readings(colours: Vec<[u8; 3]>) -> Result<Readings, Trouble> {
    Readings::new(colours).map_err(|_| Trouble::new("a picture shows no cube", "put one in"))
}

fn glance(face: &[[u8; 3]], mounting: Mounting) -> Result<Scan, Trouble> {
    let upright = readings(face.repeat(6))?.arranged(mounting.arrangement());
    Ok(Scan { facelets: String::new(), colours: upright.colours()[..face.len()].to_vec() })
}

/// The colours are exact, so trials with the same cube keep meeting the same ones.
fn resolve(colours: Vec<[u8; 3]>, mounting: &mut Mounting) -> Result<Scan, Trouble> {
    type Seen = (Vec<[u8; 3]>, u8, bool);
    static SCANS: Memo<Seen, (Scan, Mounting)> = Memo::new();
    let key = (colours.clone(), mounting.quarter_turns, mounting.mirrored);
    let (scan, found) = SCANS.get(key, || resolve_anew(colours, *mounting))?;
    *mounting = found;
    Ok(scan)
}

fn resolve_anew(colours: Vec<[u8; 3]>, assumed: Mounting) -> Result<(Scan, Mounting), Trouble> {
    let scan = resolve_mounted(&readings(colours)?, assumed, None);
    let read = scan.outcome.map_err(|refusal| Trouble::from_refusal(&refusal, RobotKind::Crane))?;
    let (facelets, colours) = (read.cube.to_string(), scan.readings.colours().to_vec());
    Ok((Scan { facelets, colours }, scan.mounting))
}
