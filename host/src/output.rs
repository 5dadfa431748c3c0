//! Writing files so that nobody ever finds half of one.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Writes a file beside `path`, then renames it to `path`.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    // Made by hand so that it gets the usual permissions, not a temporary file's private ones.
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    file.write_all(bytes.as_ref())?;
    file.persist(path)?;
    Ok(())
}
