//! Keeps a recording of each of the last runs on the card.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::event::{Event, Record};
use crate::recording::Writer;

const RUNS_KEPT: u64 = 20;

pub(super) struct Recorder {
    folder: PathBuf,
    run: Option<Writer<File>>,
}

impl Recorder {
    pub(super) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), run: None }
    }

    /// A full card costs the recording, but not the run.
    pub(super) fn add(&mut self, record: &Record) {
        if let Err(error) = self.write(record) {
            log::warn!("cannot record in {}: {error}", self.folder.display());
            self.run = None;
        }
    }

    fn write(&mut self, record: &Record) -> io::Result<()> {
        if matches!(record.event, Event::Started { .. }) {
            self.run = Some(self.begin()?);
        }
        self.run.as_mut().map_or(Ok(()), |run| run.write(record))?;
        if matches!(record.event, Event::Finished(_)) {
            self.run = None;
        }
        Ok(())
    }

    /// Runs are numbered, since the brick does not know the date.
    fn begin(&self) -> io::Result<Writer<File>> {
        fs::create_dir_all(&self.folder)?;
        let number_of = |entry: io::Result<fs::DirEntry>| -> Option<u32> {
            let name = entry.ok()?.file_name();
            name.to_str()?.strip_prefix("run-")?.strip_suffix(".jsonl")?.parse().ok()
        };
        let last = fs::read_dir(&self.folder)?.filter_map(number_of).max();
        let number = u64::from(last.unwrap_or(0)) + 1;
        let path = |number: u64| self.folder.join(format!("run-{number:04}.jsonl"));
        if let Some(oldest) = number.checked_sub(RUNS_KEPT).map(path).filter(|old| old.exists()) {
            fs::remove_file(oldest)?;
        }
        Writer::new(File::create(path(number))?)
    }
}
