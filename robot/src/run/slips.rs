//! What the cube would be if the robot had slipped.
//!
//! A slip is a flip, spin or turn that leaves the cube as it was, though no encoder shows it. Each
//! way of having slipped is a suspect, until a face is seen that it would not have.

use std::collections::BTreeSet;

use calibration::Impression;
use cube::{Cube, Face, Move, Symmetry};

use crate::planner::Faces;

/// A suspect has slipped at most this often, or else at everything since its first slip.
const MAX_SLIPS: u8 = 2;

struct Suspect {
    stickers: Vec<Face>,
    slips: u8,
    is_stuck: bool,
    /// The moves made before its first slip.
    since: usize,
}

/// All cubes are in the robot's frame.
pub(super) struct Slips {
    expected: Cube,
    suspects: Vec<Suspect>,
}

impl Slips {
    pub(super) fn new(cube: Cube) -> Self {
        Self { expected: cube, suspects: Vec::new() }
    }

    /// Follows a handling that came after `made` moves.
    pub(super) fn follow(&mut self, handling: Move, made: usize) {
        let size = self.expected.size();
        let origins: Vec<usize> =
            (0..size.stickers()).map(|at| handling.inverse().destination(size, at)).collect();
        let mut slipped = Vec::new();
        for suspect in self.suspects.iter_mut().filter(|it| !it.is_stuck) {
            let after = origins.iter().map(|&origin| suspect.stickers[origin]).collect();
            let stickers = std::mem::replace(&mut suspect.stickers, after);
            if suspect.slips < MAX_SLIPS {
                slipped.push(Suspect { stickers, slips: suspect.slips + 1, ..*suspect });
            }
        }
        let stickers = self.expected.stickers();
        let first =
            |is_stuck| Suspect { stickers: stickers.into(), slips: 1, is_stuck, since: made };
        self.suspects.extend(slipped.into_iter().chain([false, true].map(first)));
        self.expected.apply(handling);
    }

    /// Clears the suspects that would have shown another face on this side. Returns whether the
    /// expected cube would have shown it.
    pub(super) fn see(&mut self, side: Face, seen: &Impression) -> bool {
        let per_face = self.expected.size().per_face();
        self.suspects.retain(|it| seen.allows(&it.stickers[side.index() * per_face..][..per_face]));
        self.suspects.retain(|it| it.is_stuck || it.stickers != self.expected.stickers());
        seen.allows(self.expected.face(side))
    }

    /// Gives up on the suspects so far.
    pub(super) fn forget(&mut self) {
        self.suspects.clear();
    }

    /// The moves made before the earliest slip that is still suspected.
    pub(super) fn since(&self) -> Option<usize> {
        self.suspects.iter().map(|suspect| suspect.since).min()
    }

    /// For each suspect that is more than the expected cube lying another way, the sides that would
    /// show it.
    pub(super) fn telltales(&self) -> BTreeSet<Faces> {
        let harmless: Vec<Cube> =
            Symmetry::rotations().map(|turn| self.expected.rotated(turn)).collect();
        let sides = |suspect: &Suspect| {
            let faces = suspect.stickers.chunks(self.expected.size().per_face());
            let differing = Face::ALL.into_iter().zip(faces);
            let differing = differing.filter(|&(side, face)| face != self.expected.face(side));
            differing.fold(Faces::default(), |sides, (side, _)| sides.with(side))
        };
        let is_harmless =
            |it: &&Suspect| harmless.iter().any(|cube| cube.stickers() == it.stickers);
        self.suspects.iter().filter(|it| !is_harmless(it)).map(sides).collect()
    }

    pub(super) fn expected(&self) -> &Cube {
        &self.expected
    }
}
