//! The kinds of failure that a script can tell apart, and the host's own errors.

use std::fmt::Display;
use std::io;
use std::path::Path;

use cube::{Explain, Explanation};

/// The `code` of an error. docs/commands.md says what each means, and a release keeps them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Code {
    Usage,
    File,
    TooLarge,
    OutOfMemory,
    Settings,
    Size,
    Facelets,
    FaceOrder,
    ImpossibleCube,
    Notation,
    Pattern,
    Method,
    Table,
    NoSolution,
    Picture,
    Photos,
    Camera,
    Video,
    NoCube,
    Readings,
    ColoursMismatch,
    AmbiguousTurns,
    AmbiguousOrder,
    Mirrored,
    Clipped,
    Glare,
    Dark,
    ColoursAlike,
    CheckFailed,
    Recording,
    Link,
    Robot,
    Busy,
    Forbidden,
    Stopped,
    Bug,
    Other,
}

impl Code {
    /// An error of this kind.
    pub(crate) fn error(self, cause: impl Display, remedy: impl Display) -> Failure {
        Failure { code: self, explanation: Explanation::new(cause, remedy) }
    }

    /// For a file that cannot be read or written.
    pub(crate) fn of_io(error: &io::Error) -> Code {
        if error.kind() == io::ErrorKind::OutOfMemory { Code::OutOfMemory } else { Code::File }
    }
}

/// An error that the host itself finds.
#[derive(Debug, thiserror::Error)]
#[error("{explanation}")]
pub(crate) struct Failure {
    pub(crate) code: Code,
    pub(crate) explanation: Explanation,
}

impl Failure {
    /// The system would not let a file be used: "cannot `verb` `path`".
    pub(crate) fn cannot(verb: &str, path: &Path, error: io::Error) -> Failure {
        let explanation = error.explain().about(format_args!("cannot {verb} {}", path.display()));
        Failure { code: Code::of_io(&error), explanation }
    }
}
