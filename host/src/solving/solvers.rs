//! The one way from the commands and the page to a method that is ready to solve.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use cube::Size;
use solver::Observer;
use solver::methods::{MIN_PHASES_BUDGET, Method, Options, PHASES, Prepared, TWO_PHASE};

use crate::errors::{Reader, Report};

/// What came of preparing one method for one size, if that has been tried.
type Slot = Mutex<Option<Result<Arc<Prepared>, Report>>>;

/// Methods, each made ready for a size when the first cube of that size arrives.
pub(crate) struct Solvers {
    tables: PathBuf,
    options: Options,
    reader: Reader,
    slots: Mutex<HashMap<(&'static str, Size), Arc<Slot>>>,
}

impl Solvers {
    pub(crate) fn new(tables: PathBuf, options: Options, reader: Reader) -> Solvers {
        Solvers { tables, options, reader, slots: Mutex::default() }
    }

    /// Builds and loads the tables of `method`, or of the usual one for this size, once.
    pub(crate) fn prepare(
        &self,
        method: Option<&'static Method>,
        size: Size,
        observer: &mut dyn Observer,
    ) -> Result<Arc<Prepared>> {
        let (method, options) = match method {
            Some(method) => (method, &self.options),
            None if size == Size::THREE => (&TWO_PHASE, &self.options),
            // In a list of mixed sizes, a limit that is meant for the 3x3x3 stops no other cube.
            None => {
                let budget = self.options.budget.map(|nodes| nodes.max(MIN_PHASES_BUDGET));
                (
                    &PHASES,
                    &Options { budget, portable: self.options.portable, ..Options::default() },
                )
            }
        };
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = slots.entry((method.name, size)).or_default().clone();
        drop(slots);
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        // The page outlives a cancelled build or a mended table. A long list would only fail slowly.
        slot.take_if(|earlier| earlier.is_err() && matches!(self.reader, Reader::Page));
        let prepared = slot.get_or_insert_with(|| {
            let prepared = method.prepare_with(size, &self.tables, options, observer);
            prepared.map(Arc::new).map_err(|error| self.reader.report(&error.into()))
        });
        Ok(prepared.clone()?)
    }
}
