//! Glancing at the cube between moves, and after the last of them.

use calibration::Palette;
use cube::{Cube, Face, Move, Symmetry};

use super::slips::Slips;
use crate::brick::Brick;
use crate::event::{Stage, State};
use crate::halt::Attempt;
use crate::mechanism::{Glance, Mechanism};
use crate::planner::{Faces, Planner, Pose};

/// A slip is to be caught within ten moves. One of them is made while the laptop reads a picture.
const MAX_UNSEEN_MOVES: usize = 8;
/// If the last look has seen this many faces and is still unsure, it may as well see all six.
const MAX_LAST_FACES: usize = 3;

/// Keeps watch over one scan's moves.
pub(super) struct Lookout<'r> {
    mechanism: &'r dyn Mechanism,
    planner: &'r Planner,
    palette: Palette,
    slips: Slips,
    /// The handlings that `slips` has yet to follow, each with the moves made before it.
    unfollowed: Vec<(Move, usize)>,
    pending: Option<Glance>,
    /// Whether every glance has been read.
    is_sure: bool,
}

impl<'r> Lookout<'r> {
    /// The cube is as it lies in the robot now.
    pub(super) fn new(
        mechanism: &'r dyn Mechanism,
        planner: &'r Planner,
        palette: Palette,
        cube: Cube,
    ) -> Self {
        let (slips, unfollowed) = (Slips::new(cube), Vec::new());
        Self { mechanism, planner, palette, slips, unfollowed, pending: None, is_sure: true }
    }

    /// Notes the handlings so far, and glances if the cube is before the camera and a slip could not
    /// wait until it next is, `later` moves on.
    pub(super) fn pass(&mut self, brick: &mut Brick, made: usize, later: usize) -> Attempt {
        self.note(brick, made);
        let since = self.slips.since().or(self.unfollowed.first().map(|&(_, made)| made));
        let is_due = since.is_some_and(|since| made + later > since + MAX_UNSEEN_MOVES);
        if is_due && self.pending.is_none() && self.mechanism.is_before_camera(brick) {
            self.glance(brick)?;
        }
        Ok(())
    }

    /// Whether the cube is still as planned, for all that the last glance shows.
    pub(super) fn is_on_track(&mut self, brick: &mut Brick) -> Attempt<bool> {
        let Some(glance) = self.pending.take() else { return Ok(true) };
        let per_face = self.slips.expected().size().per_face();
        let Some(colours) = glance.colours(brick)?.filter(|it| it.len() == per_face) else {
            self.slips.forget();
            self.is_sure = false;
            return Ok(true);
        };
        let (slips, palette, side) = (&mut self.slips, &self.palette, self.planner.side_in_sight());
        brick.watch_during(|| slips.see(side, &palette.read(&colours)))
    }

    /// Looks at just the faces that would show a slip. Returns whether that proves the job done; if
    /// not, only all six can tell.
    pub(super) fn confirm(&mut self, brick: &mut Brick, mut pose: Pose) -> Attempt<bool> {
        let (planner, size) = (self.planner, self.slips.expected().size());
        let mut seen = Faces::default();
        for looks in 0..=MAX_LAST_FACES {
            if !self.is_sure || brick.is_in_doubt {
                break;
            }
            self.catch_up(brick)?;
            let (slips, lies) = (&self.slips, planner.orientation(pose));
            let tour = brick.watch_during(|| {
                let telltales = slips.telltales();
                let is_enough = |faces| telltales.iter().all(|it| it.overlaps(sides(faces, lies)));
                planner.tour(pose, |face, _| !seen.contains(face), is_enough)
            })?;
            let Some(tour) = tour else { break };
            let Some(visit) = tour.into_iter().next() else { return Ok(looks > 0) };
            if looks == MAX_LAST_FACES {
                break;
            }
            visit.actions.into_iter().try_for_each(|it| self.mechanism.perform(brick, size, it))?;
            (pose, seen) = (planner.pose(visit.orientation), seen.with(visit.face));
            if looks == 0 {
                brick.enter(State::Checking);
                brick.stage = Stage::Scan;
            }
            self.glance(brick)?;
            if looks == 0 {
                self.mechanism.after_last_move(brick)?;
            }
            if !self.is_on_track(brick)? {
                break;
            }
        }
        Ok(false)
    }

    fn glance(&mut self, brick: &mut Brick) -> Attempt {
        self.catch_up(brick)?;
        self.pending = Some(self.mechanism.glance(brick)?);
        Ok(())
    }

    fn note(&mut self, brick: &mut Brick, made: usize) {
        self.unfollowed.extend(brick.handlings.drain(..).map(|handling| (handling, made)));
    }

    fn catch_up(&mut self, brick: &mut Brick) -> Attempt {
        self.note(brick, self.unfollowed.last().map_or(0, |&(_, made)| made));
        let Self { slips, unfollowed, .. } = self;
        brick.watch_during(|| unfollowed.drain(..).for_each(|(it, made)| slips.follow(it, made)))
    }
}

/// The robot's sides on which these faces lie.
fn sides(faces: Faces, lies: Symmetry) -> Faces {
    let faces = Face::ALL.into_iter().filter(|&face| faces.contains(face));
    faces.fold(Faces::default(), |sides, face| sides.with(lies.face(face)))
}
