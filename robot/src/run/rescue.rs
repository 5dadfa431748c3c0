//! Going on from a refused scan that a person has corrected.

use cube::{Cube, Explain, Symmetry};

use super::Run;
use crate::companion::Scan;
use crate::event::{Job, State};
use crate::halt::{Attempt, BadOrder, Halt};
use crate::mechanism::{Look, Seen};
use crate::overview::RefusedScan;

/// What the robot keeps of a refused scan, until it next moves.
#[derive(Clone, Debug)]
pub(crate) struct Rescue {
    job: Job,
    refused: RefusedScan,
    /// Where the scan has left each face.
    orientation: Symmetry,
    correction: Option<Scan>,
}

impl Rescue {
    pub(crate) fn refused(&self) -> RefusedScan {
        self.refused.clone()
    }

    /// Takes a person's word for the stickers, if they make a legal cube.
    pub(crate) fn correct(&mut self, scan: Scan) -> Attempt {
        let cube = scan.facelets.parse::<Cube>().map_err(|error| error.explain())?;
        let read = self.refused.colours.as_ref().unwrap_or(&scan.colours);
        if read.len() != cube.stickers().len() {
            return Err(BadOrder::OtherSize(cube.size()).into());
        }
        self.correction = Some(Scan { facelets: cube.to_string(), ..scan });
        Ok(())
    }

    /// The job to go on with, once the scan is corrected.
    pub(crate) fn job(&self) -> Option<&Job> {
        self.correction.as_ref().map(|_| &self.job)
    }
}

impl Run<'_, '_> {
    /// Whether the next [`Run::scan`] will take a correction, and look at nothing.
    pub(super) fn has_correction(&self) -> bool {
        self.memory.rescue.as_ref().is_some_and(|rescue| rescue.correction.is_some())
    }

    /// The stickers, and where each face lies. Nobody's word can stand in for the look at a result.
    pub(super) fn scan(&mut self, is_check: bool) -> Attempt<(Scan, Symmetry)> {
        if let Some(Rescue { correction: Some(scan), orientation, .. }) = self.memory.rescue.take()
        {
            return Ok((scan, orientation));
        }
        self.brick.enter(if is_check { State::Checking } else { State::Scanning });
        let Look { seen, orientation } = self.mechanism().look(self.brick)?;
        let (scan, colours) = match seen {
            Ok(Seen::Cube(scan)) => (Ok(scan), None),
            Ok(Seen::Colours(colours)) => (self.resolve(colours.clone()), Some(colours)),
            Err(halt) => (Err(halt), None),
        };
        // The run may end here.
        if scan.as_ref().map_or_else(|halt| matches!(halt, Halt::BadScan(_)), |_| is_check) {
            self.mechanism().rest(self.brick)?;
        }
        if !is_check && matches!(scan, Err(Halt::BadScan(_))) {
            let (job, refused) = (self.job.clone(), RefusedScan { colours });
            self.memory.rescue = Some(Rescue { job, refused, orientation, correction: None });
        }
        Ok((scan?, orientation))
    }
}
