//! Binary tables on disk and in memory. `docs/methods/README.md` describes the format.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use memmap2::{Mmap, MmapMut, MmapOptions};

use crate::methods::MethodError;

/// Raise the version when the meaning or the place of any cell changes.
const FORMAT: &str = "cuber-pattern-database 1";

/// How far the building of a table has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Building {
    /// The table's name.
    pub table: &'static str,
    /// The work done, in no particular unit.
    pub done: u64,
    /// All the work.
    pub total: u64,
}

/// The folder of tables, and whoever waits for one to be built.
pub(in crate::methods) struct Store<'a> {
    folder: &'a Path,
    watch: &'a mut dyn FnMut(Building) -> bool,
}

pub(in crate::methods) fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join("methods").join(name).with_extension("bin")
}

/// Zeroed memory for a table that `fill` builds.
pub(super) fn build(
    bytes: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<(), MethodError>,
) -> Result<Mmap, MethodError> {
    let too_much = |_| MethodError::OutOfMemory { megabytes: bytes.div_ceil(1_000_000) };
    let cells = MmapMut::map_anon(bytes).and_then(MmapMut::make_read_only).map_err(too_much)?;
    let mut cells = in_huge_pages(cells).make_mut().map_err(too_much)?;
    fill(&mut cells)?;
    cells.make_read_only().map_err(too_much)
}

/// Lookups are scattered, so each would miss the cache of small pages. A refusal costs only time.
fn in_huge_pages(cells: Mmap) -> Mmap {
    #[cfg(target_os = "linux")]
    let _ = cells.advise(memmap2::Advice::HugePage);
    cells
}

fn header(name: &str, bytes: usize, checksum: u32) -> String {
    format!("{FORMAT} {name} {bytes} {checksum:08x}\n")
}

impl<'a> Store<'a> {
    pub(in crate::methods) fn new(
        folder: &'a Path,
        watch: &'a mut dyn FnMut(Building) -> bool,
    ) -> Self {
        Store { folder, watch }
    }

    pub(super) fn report(&mut self, building: Building) -> Result<(), MethodError> {
        if (self.watch)(building) {
            Ok(())
        } else {
            Err(MethodError::Cancelled {
                at: format!("while building the table {}", building.table),
            })
        }
    }

    /// Maps and checks a table, if it has been built.
    pub(super) fn load(&self, name: &str, bytes: usize) -> Result<Option<Mmap>, MethodError> {
        let path = path(self.folder, name);
        match File::open(&path).and_then(|file| map(file, name, bytes)) {
            Ok(Ok(cells)) => Ok(Some(cells)),
            Ok(Err(flaw)) => Err(MethodError::DamagedTable { path, flaw }),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(MethodError::Io { path, cause }),
        }
    }

    pub(super) fn save(&self, name: &str, cells: &[u8]) -> Result<(), MethodError> {
        let path = path(self.folder, name);
        let write = || {
            let folder = path.parent().unwrap_or(self.folder);
            fs::create_dir_all(folder)?;
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            file.write_all(header(name, cells.len(), crc32fast::hash(cells)).as_bytes())?;
            file.write_all(cells)?;
            file.persist(&path)?;
            Ok(())
        };
        write().map_err(|cause| MethodError::Io { path: path.clone(), cause })
    }
}

/// A table's cells, or what is wrong with it.
#[allow(unsafe_code)]
fn map(mut file: File, name: &str, bytes: usize) -> io::Result<Result<Mmap, &'static str>> {
    let mut first_line = header(name, bytes, 0).into_bytes();
    if file.metadata()?.len() != (first_line.len() + bytes) as u64 {
        return Ok(Err("is cut short, or from another version of Cuber"));
    }
    file.read_exact(&mut first_line)?;
    if !first_line.starts_with(format!("{FORMAT} {name} {bytes} ").as_bytes()) {
        return Ok(Err("is not one that this version of Cuber wrote"));
    }
    // SAFETY: a table is never changed in place: it is written under another name and renamed.
    // Copying it instead would double the start-up of a single solve.
    let cells = unsafe { MmapOptions::new().offset(first_line.len() as u64).map(&file)? };
    let cells = in_huge_pages(cells);
    let is_sound = first_line == header(name, bytes, crc32fast::hash(&cells)).as_bytes();
    Ok(if is_sound { Ok(cells) } else { Err("fails its checksum") })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &[u8] = include_bytes!("sample.bin");
    const CELLS: [u8; 32] = *b"Two cells to a byte, low first.\n";

    fn load(file: &[u8]) -> Result<Vec<u8>, MethodError> {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("methods")).unwrap();
        fs::write(path(folder.path(), "sample"), file).unwrap();
        let cells = Store::new(folder.path(), &mut |_| true).load("sample", CELLS.len())?;
        Ok(cells.unwrap().to_vec())
    }

    #[test]
    fn the_committed_sample_is_what_is_written_and_read() {
        let folder = tempfile::tempdir().unwrap();
        Store::new(folder.path(), &mut |_| true).save("sample", &CELLS).unwrap();
        assert_eq!(fs::read(path(folder.path(), "sample")).unwrap(), SAMPLE);
        assert_eq!(load(SAMPLE).unwrap(), CELLS);
    }

    #[test]
    fn any_changed_or_missing_byte_is_refused_with_the_file_and_the_remedy() {
        for at in 0..SAMPLE.len() {
            let mut changed = SAMPLE.to_vec();
            changed[at] ^= 1;
            for file in [&changed, &SAMPLE[..at]] {
                let message = load(file).unwrap_err().to_string();
                assert!(
                    message.contains("sample.bin") && message.contains("delete it"),
                    "{message}"
                );
            }
        }
    }
}
