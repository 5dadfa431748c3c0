//! What can go wrong with a table.

use std::io;
use std::path::{Path, PathBuf};

/// A fault, and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("the table {} {fault}", path.display())]
pub struct TableError {
    /// The table's file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// The ways in which a table fails.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// There is no such file.
    #[error("is missing")]
    Missing,
    /// It has another version of the format, or other contents than those asked for.
    #[error("is outdated, or from another version")]
    Outdated,
    /// It is shorter than its header says.
    #[error("is truncated")]
    Truncated,
    /// Its bytes are not those that were written.
    #[error("is damaged: {0}")]
    Damaged(&'static str),
    /// A row was out of order, too long or not printable.
    #[error("has a row that is out of order or malformed")]
    BadRow,
    /// The system refused a read.
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    /// The system refused a write.
    #[error("cannot be written: {0}")]
    Unwritable(io::Error),
}

impl Fault {
    /// This fault, in the table at `path`.
    pub fn at(self, path: &Path) -> TableError {
        TableError { path: path.to_owned(), fault: self }
    }

    pub(crate) fn reading(error: io::Error) -> Fault {
        match error.kind() {
            io::ErrorKind::NotFound => Fault::Missing,
            io::ErrorKind::UnexpectedEof => Fault::Truncated,
            _ => Fault::Unreadable(error),
        }
    }
}
