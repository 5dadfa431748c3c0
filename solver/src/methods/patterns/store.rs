//! Binary tables on disk and in memory. `docs/methods/README.md` describes the format.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use memmap2::{Mmap, MmapMut, MmapOptions};

use super::Spec;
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
    pub(in crate::methods) folder: &'a Path,
    watch: &'a mut dyn FnMut(Building) -> bool,
}

pub(in crate::methods) fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join("methods").join(name).with_extension("bin")
}

/// What a builder tells its progress to, and hands its cells to in order.
type Report<'a> = &'a mut dyn FnMut(Building) -> Result<(), MethodError>;
type Output<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), MethodError>;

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

    /// Tells how far a build has come, and fails if it is to stop.
    pub(in crate::methods) fn report(&mut self, building: Building) -> Result<(), MethodError> {
        let at = || format!("while building the table {}", building.table);
        (self.watch)(building).then_some(()).ok_or_else(|| MethodError::Cancelled { at: at() })
    }

    /// The cells of a table: from its file if it has one, else from `build`.
    pub(super) fn cells(
        &mut self,
        Spec { name, stored, .. }: Spec,
        bytes: usize,
        build: impl FnOnce(Report, Output) -> Result<(), MethodError>,
    ) -> Result<Mmap, MethodError> {
        let path = path(self.folder, name);
        let mut report = |building| self.report(building);
        if !stored {
            return in_memory(bytes, |output| build(&mut report, output));
        }
        if !path.exists() {
            save(&path, name, bytes, |output| build(&mut report, output))?;
        }
        match File::open(&path).and_then(|file| map(file, name, bytes)) {
            Ok(cells) => cells.map_err(|flaw| MethodError::DamagedTable { path, flaw }),
            Err(cause) => Err(MethodError::Io { path, cause }),
        }
    }
}

fn in_memory(
    bytes: usize,
    build: impl FnOnce(Output) -> Result<(), MethodError>,
) -> Result<Mmap, MethodError> {
    let too_much = |_| MethodError::OutOfMemory { megabytes: bytes.div_ceil(1_000_000) };
    let cells = MmapMut::map_anon(bytes).and_then(MmapMut::make_read_only).map_err(too_much)?;
    let mut cells = in_huge_pages(cells).make_mut().map_err(too_much)?;
    let mut rest = &mut cells[..];
    build(&mut |rows| rest.write_all(rows).map_err(too_much))?;
    cells.make_read_only().map_err(too_much)
}

fn save(
    path: &Path,
    name: &str,
    bytes: usize,
    build: impl FnOnce(Output) -> Result<(), MethodError>,
) -> Result<(), MethodError> {
    let failed = |cause| MethodError::Io { path: path.to_owned(), cause };
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder).map_err(failed)?;
    let mut file = tempfile::Builder::new()
        .prefix(name)
        .suffix(".part")
        .make_in(folder, |path| File::create_new(path))
        .map_err(failed)?;
    file.write_all(header(name, bytes, 0).as_bytes()).map_err(failed)?;

    let mut checksum = crc32fast::Hasher::new();
    build(&mut |rows| {
        checksum.update(rows);
        file.write_all(rows).map_err(failed)
    })?;
    file.rewind().map_err(failed)?;
    file.write_all(header(name, bytes, checksum.finalize()).as_bytes()).map_err(failed)?;
    file.persist(path).map(drop).map_err(|error| failed(error.error))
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

    /// The cells that come from a folder with this file in it, if any, and the file afterwards.
    fn open(file: Option<&[u8]>) -> Result<(Vec<u8>, Vec<u8>), MethodError> {
        let folder = tempfile::tempdir().unwrap();
        let path = path(folder.path(), "sample");
        if let Some(file) = file {
            fs::create_dir(folder.path().join("methods")).unwrap();
            fs::write(&path, file).unwrap();
        }
        let build = |_: Report, output: Output| {
            assert!(file.is_none(), "a table that exists is not built again");
            CELLS.chunks(10).try_for_each(output)
        };
        let spec = Spec { name: "sample", depth: 1, stored: true };
        let cells = Store::new(folder.path(), &mut |_| true).cells(spec, CELLS.len(), build)?;
        Ok((cells.to_vec(), fs::read(path).unwrap()))
    }

    #[test]
    fn the_committed_sample_is_what_is_written_and_read() {
        for file in [None, Some(SAMPLE)] {
            assert_eq!(open(file).unwrap(), (CELLS.to_vec(), SAMPLE.to_vec()));
        }
    }

    #[test]
    fn any_changed_or_missing_byte_is_refused_with_the_file_and_the_remedy() {
        for at in 0..SAMPLE.len() {
            let mut changed = SAMPLE.to_vec();
            changed[at] ^= 1;
            for file in [&changed, &SAMPLE[..at]] {
                let message = open(Some(file)).unwrap_err().to_string();
                assert!(
                    message.contains("sample.bin") && message.contains("delete it"),
                    "{message}"
                );
            }
        }
    }
}
