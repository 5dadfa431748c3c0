//! A table's first line.

use std::fmt;

use crate::Fault;

const MAGIC: &str = "#cuber-table";
const VERSION: &str = "1";

/// What a table says of its rows. Every number has a fixed width, so that the writer can fill
/// the header in last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) rows: u64,
    pub(crate) bytes: u64,
    pub(crate) checksum: u32,
    pub(crate) title: String,
}

impl Header {
    pub(crate) fn parse(line: &[u8]) -> Result<Header, Fault> {
        let text = String::from_utf8_lossy(line);
        let Some(text) = text.strip_suffix('\n') else { return Err(Fault::Truncated) };
        let malformed = || Fault::Damaged("its header is malformed");
        let number = |field: &str, name: &str, radix| {
            field
                .strip_prefix(name)
                .and_then(|digits| u32::from_str_radix(digits, radix).ok())
                .ok_or_else(malformed)
        };
        match text.splitn(6, ' ').collect::<Vec<_>>()[..] {
            [MAGIC, VERSION, rows, bytes, checksum, title] => Ok(Header {
                rows: number(rows, "rows=", 10)?.into(),
                bytes: number(bytes, "bytes=", 10)?.into(),
                checksum: number(checksum, "xxh32=", 16)?,
                title: title.to_owned(),
            }),
            [MAGIC, version, ..] if version != VERSION => Err(Fault::Outdated),
            _ => Err(malformed()),
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { rows, bytes, checksum, title } = self;
        writeln!(
            f,
            "{MAGIC} {VERSION} rows={rows:09} bytes={bytes:09} xxh32={checksum:08x} {title}"
        )
    }
}
