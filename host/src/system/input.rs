//! Text from files and pipes, of bounded size.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::iter;
use std::path::Path;

use anyhow::{Result, ensure};

use super::failure::{Code, Failure};

/// The largest text that is read whole.
const MAX_TEXT_MIB: u64 = 16;
/// The longest line of a list. The largest cube fits ten times.
const MAX_LINE_BYTES: usize = 65_536;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Reads a whole file, or standard input for `-`, without its byte-order mark.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let name = path.display();
    let mut bytes = Vec::new();
    let mut read =
        |source: &mut dyn Read| source.take((MAX_TEXT_MIB << 20) + 1).read_to_end(&mut bytes);
    let length = if path == Path::new("-") {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    }
    .map_err(|error| Failure::cannot("read", path, error))?;
    ensure!(
        length as u64 <= MAX_TEXT_MIB << 20,
        Code::TooLarge.error(
            format!("{name} is larger than {MAX_TEXT_MIB} MiB"),
            "check that it is the right file"
        )
    );
    let text = String::from_utf8(bytes).map_err(|_| not_text(name))?;
    Ok(text.trim_start_matches(BYTE_ORDER_MARK).to_owned())
}

/// The lines of a list that are not blank, each as soon as it ends. A line that is too long is
/// an error as soon as that is known, and the next lines follow it.
pub(crate) fn lines(source: impl BufRead) -> impl Iterator<Item = Result<String>> {
    let mut source = Some(source);
    let mut in_long_line = false;
    let next = move || match read_line(source.as_mut()?, &mut in_long_line) {
        Ok(line) => line.as_deref().map(text_of),
        Err(error) => {
            source = None;
            let cause = format!("cannot read the list: {error}");
            Some(Err(Code::of_io(&error).error(cause, "check where it comes from").into()))
        }
    };
    iter::from_fn(next).filter(|line| !line.as_ref().is_ok_and(String::is_empty))
}

/// Reads up to a line feed or a carriage return. Of a long line it gives only the start.
fn read_line(source: &mut impl BufRead, in_long_line: &mut bool) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    loop {
        let buffer = source.fill_buf()?;
        if buffer.is_empty() {
            return Ok((!line.is_empty()).then_some(line));
        }
        let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(buffer.len());
        if !*in_long_line {
            line.extend(&buffer[..length]);
        }
        source.consume(length + usize::from(end.is_some()));
        if end.is_some() || line.len() > MAX_LINE_BYTES {
            *in_long_line = end.is_none();
            return Ok(Some(line));
        }
    }
}

fn not_text(subject: impl Display) -> Failure {
    Code::File.error(format!("{subject} is not UTF-8 text"), "save it as UTF-8")
}

fn text_of(line: &[u8]) -> Result<String> {
    ensure!(
        line.len() <= MAX_LINE_BYTES,
        Code::TooLarge.error(
            format!("a line is longer than {MAX_LINE_BYTES} bytes"),
            "put each cube on a line of its own"
        )
    );
    // The later lines of UTF-16 pass for UTF-8, with a NUL beside each letter.
    let text = str::from_utf8(line).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| not_text("a line"))?;
    Ok(text.trim_start_matches(BYTE_ORDER_MARK).trim().to_owned())
}
