//! The solver's tables, built when they are first needed.

use std::path::PathBuf;

use anyhow::Result;
use cube::Size;
use solver::{Effort, tables};

use crate::terminal::progress;
use crate::{folders, interrupt};

/// The folder of tables, once it holds all that this size and effort need.
pub(crate) fn ready(size: Size, effort: Effort) -> Result<PathBuf> {
    let folder = folders::tables()?;
    if tables::files(size, effort).iter().any(|file| !folder.join(file).exists()) {
        note!("Building the tables for the {size} in {}; this is done once", folder.display());
        let bar = progress::bar(0, "");
        tables::build(&folder, size, effort, &|built| {
            bar.set_length(built.total as u64);
            bar.set_position(built.done as u64);
            bar.set_message(built.file.display().to_string());
            !interrupt::requested()
        })?;
    }
    Ok(folder)
}
