//! Binary tables on disk and in memory. `docs/methods/README.md` describes the format.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use memmap2::MmapMut;

use crate::methods::MethodError;

/// Raise the version when the meaning or the place of any cell changes.
const FORMAT: &str = "cuber-pattern-database 1";

/// A table is checked piece by piece as it is read, while each piece is still in the cache.
const PIECE: usize = 1 << 18;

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

/// Zeroed memory for a table.
pub(super) fn allocate(bytes: usize) -> Result<MmapMut, MethodError> {
    let too_much = |_| MethodError::OutOfMemory { megabytes: bytes.div_ceil(1_000_000) };
    let memory = MmapMut::map_anon(bytes).map_err(too_much)?;
    // Lookups are scattered, so each would miss the cache of small pages. A refusal costs only time.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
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

    /// Reads a table into `cells`. False if it has not been built.
    pub(super) fn load(&self, name: &str, cells: &mut [u8]) -> Result<bool, MethodError> {
        let path = path(self.folder, name);
        let flaw = match File::open(&path).and_then(|file| read(file, name, cells)) {
            Ok(None) => return Ok(true),
            Ok(Some(flaw)) => flaw,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(false),
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => "is cut short",
            Err(cause) => return Err(MethodError::Io { path, cause }),
        };
        Err(MethodError::DamagedTable { path, flaw })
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

/// Reads a table, and says what is wrong with it.
fn read(mut file: File, name: &str, cells: &mut [u8]) -> io::Result<Option<&'static str>> {
    let mut first_line = header(name, cells.len(), 0).into_bytes();
    file.read_exact(&mut first_line)?;
    if !first_line.starts_with(format!("{FORMAT} {name} {} ", cells.len()).as_bytes()) {
        return Ok(Some("is not one that this version of Cuber wrote"));
    }
    let mut checksum = crc32fast::Hasher::new();
    for piece in cells.chunks_mut(PIECE) {
        file.read_exact(piece)?;
        checksum.update(piece);
    }
    let sound = first_line == header(name, cells.len(), checksum.finalize()).as_bytes();
    Ok((!sound).then_some("fails its checksum"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &[u8] = include_bytes!("sample.bin");
    const CELLS: [u8; 32] = *b"Two cells to a byte, low first.\n";

    fn load(file: &[u8]) -> Result<[u8; 32], MethodError> {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("methods")).unwrap();
        fs::write(path(folder.path(), "sample"), file).unwrap();
        let mut cells = [0; 32];
        assert!(Store::new(folder.path(), &mut |_| true).load("sample", &mut cells)?);
        Ok(cells)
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
