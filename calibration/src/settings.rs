//! Reading TOML that people edit.

use std::io;

use serde::de::DeserializeOwned;

/// Why a file of settings cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// The file cannot be read or written.
    #[error("cannot use {file}: {error}; check its name, its permissions and the room on the disk")]
    Io {
        /// The file's name.
        file: String,
        /// What the system said.
        error: io::Error,
    },
    /// The text is not TOML, or a key or value is not allowed.
    #[error("{file}, at `{key}`: {problem}; correct that setting")]
    Invalid {
        /// The file's name.
        file: String,
        /// The key, or the line that holds it.
        key: String,
        /// What is wrong, and what is allowed.
        problem: String,
    },
}

/// The longest part of a line that a message quotes.
const MOST_QUOTED: usize = 60;

/// Reads the text of `file`. An error quotes the line at fault and says what is allowed there.
pub fn read_toml<T: DeserializeOwned>(text: &str, file: &str) -> Result<T, SettingsError> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let row = before.matches('\n').count();
        let line = text.lines().nth(row).unwrap_or_default().trim();
        SettingsError::Invalid {
            file: format!("{file}, line {}", row + 1),
            key: line.chars().filter(|c| !c.is_control()).take(MOST_QUOTED).collect(),
            problem: error.message().replace("expected u8", "expected 0 to 255"),
        }
    })
}
