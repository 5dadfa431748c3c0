//! Photos that were dropped together. They wait for each other, so that a bad file among them
//! costs neither the others nor the scan that is on show.

use std::path::Path;

use anyhow::{Result, ensure};
use cube::Face;

use super::tiles::{Photo, Tiles};
use crate::system::failure::Code;
use crate::vision::Photos;

#[derive(Default)]
pub(super) struct Batch {
    id: String,
    /// Each with its file's name.
    photos: Vec<(String, Photo)>,
}

impl Batch {
    pub(super) fn of(name: String, photo: Photo) -> Batch {
        Batch { id: String::new(), photos: vec![(name, photo)] }
    }

    /// The first photo of another batch ends this one.
    pub(super) fn add(
        &mut self,
        id: String,
        name: String,
        photo: Photo,
        room: usize,
    ) -> Result<()> {
        if self.id != id {
            *self = Batch { id, photos: Vec::new() };
        }
        ensure!(
            self.photos.len() < room,
            Code::TooLarge.error(format!("{name} is one photo too many"), "drop six at a time")
        );
        self.photos.push((name, photo));
        Ok(())
    }

    pub(super) fn take(&mut self, id: &str) -> Batch {
        if self.id == id { std::mem::take(self) } else { Batch::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.photos.is_empty()
    }

    /// The tiles with these photos on them, and the names of those that were passed over. A single
    /// photo goes to `face`. Others go by their names, or to empty faces, or start a new scan.
    pub(super) fn place(
        mut self,
        tiles: &Tiles,
        face: Option<Face>,
    ) -> Result<(Tiles, Vec<String>)> {
        self.photos.sort_by(|a, b| a.0.cmp(&b.0));
        let face = face.filter(|_| self.photos.len() == 1);
        // Among a.jpg to f.jpg, b.jpg is not the back.
        let is_lettered = self.photos.iter().any(|(name, _)| {
            name.find('.') == Some(1) && Photos::face_of(Path::new(name)).is_none()
        });
        let (mut named, mut unnamed) = (Vec::<(Face, Photo)>::new(), Vec::new());
        for (name, photo) in self.photos {
            let by_name = Photos::face_of(Path::new(&name)).filter(|_| !is_lettered);
            match face.or(by_name).filter(|face| named.iter().all(|other| other.0 != *face)) {
                Some(face) => named.push((face, photo.named())),
                None => unnamed.push((name, photo)),
            }
        }
        let room = Face::ALL.len() - named.len();
        let is_crowded = unnamed.len() > room;
        let spare = unnamed.extract_if(.., |it| is_crowded && (room == 0 || it.1.track.is_err()));
        let passed_over = spare.map(|(name, _)| name).collect();

        let count = named.len() + unnamed.len();
        ensure!(
            unnamed.len() <= room,
            Code::Photos
                .error(format!("these are {count} photos of faces"), "drop one of each face")
        );
        let is_free = |face: &Face| named.iter().all(|other| other.0 != *face);
        let fits = unnamed.len() <= tiles.empty_faces().filter(is_free).count();
        ensure!(
            fits || count > 1,
            Code::Photos
                .error("all six faces have a photo", "press Start again, or drop it on one face")
        );
        let mut tiles =
            if fits && count < Face::ALL.len() { tiles.clone() } else { Tiles::default() };
        named.into_iter().for_each(|(face, photo)| tiles.set(face, Some(photo)));
        for (face, (_, photo)) in Vec::from_iter(tiles.empty_faces()).into_iter().zip(unnamed) {
            tiles.set(face, Some(photo));
        }
        Ok((tiles, passed_over))
    }
}
