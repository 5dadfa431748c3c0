//! The brick's recent events, kept so that a laptop that comes late or comes back misses none.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::event::{Event, Record};

/// Enough for a whole run of the largest cube, in well under a megabyte.
const MAX_RECORDS: usize = 4096;

/// An event's place in the life of one firmware process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// Drawn at random when the firmware starts.
    boot: u32,
    number: u64,
}

pub(super) struct History {
    records: VecDeque<(Bookmark, Record)>,
    next: Bookmark,
    /// The first event that a newcomer needs: the start of this run, or the last word since.
    present: u64,
    running: bool,
}

impl History {
    pub(super) fn new(boot: u32) -> Self {
        let next = Bookmark { boot, number: 0 };
        Self { records: VecDeque::new(), next, present: 0, running: false }
    }

    pub(super) fn push(&mut self, record: &Record) -> Bookmark {
        let at = self.next;
        self.next.number += 1;
        if !self.running {
            self.present = at.number;
        }
        match record.event {
            Event::Started { .. } => self.running = true,
            Event::Finished(_) => (self.running, self.present) = (false, at.number),
            _ => {}
        }
        if self.records.len() == MAX_RECORDS {
            self.records.pop_front();
        }
        self.records.push_back((at, record.clone()));
        at
    }

    /// What a laptop has missed, if the last event that it saw was at `seen`.
    pub(super) fn after(
        &self,
        seen: Option<Bookmark>,
    ) -> impl Iterator<Item = &(Bookmark, Record)> {
        let first = match seen {
            Some(seen) if seen.boot == self.next.boot => seen.number.saturating_add(1),
            _ => self.present,
        };
        self.records.range(self.records.partition_point(|(at, _)| at.number < first)..)
    }
}
