//! Text from files and pipes, of bounded size.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::iter;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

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
    .map_err(|error| anyhow!("cannot read {name}: {error}; check the path"))?;
    ensure!(
        length as u64 <= MAX_TEXT_MIB << 20,
        "{name} is larger than {MAX_TEXT_MIB} MiB; check that it is the right file"
    );
    let text = String::from_utf8(bytes)
        .ok()
        .with_context(|| format!("{name} is not UTF-8 text; save it as UTF-8"))?;
    Ok(text.trim_start_matches(BYTE_ORDER_MARK).to_owned())
}

/// The lines of a list that are not blank, each as soon as it ends. A line that is too long is
/// an error as soon as that is known, and the next lines follow it.
pub(crate) fn lines(mut source: impl BufRead) -> impl Iterator<Item = Result<String>> {
    let (mut in_long_line, mut failed) = (false, false);
    let mut read_line = move || -> io::Result<Vec<u8>> {
        if in_long_line {
            source.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        source.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        in_long_line = !line.ends_with(b"\n") && line.len() > MAX_LINE_BYTES;
        Ok(line)
    };
    let next = move || match (!failed).then(&mut read_line)? {
        Ok(line) if line.is_empty() => None,
        Ok(line) => Some(text_of(line.strip_suffix(b"\n").unwrap_or(&line))),
        Err(error) => {
            failed = true;
            Some(Err(anyhow!("cannot read the list: {error}; check where it comes from")))
        }
    };
    iter::from_fn(next).filter(|line| !line.as_ref().is_ok_and(String::is_empty))
}

fn text_of(line: &[u8]) -> Result<String> {
    ensure!(
        line.len() <= MAX_LINE_BYTES,
        "a line is longer than {MAX_LINE_BYTES} bytes; put each cube on a line of its own"
    );
    let text = str::from_utf8(line).ok().context("a line is not UTF-8 text; save it as UTF-8")?;
    Ok(text.trim_start_matches(BYTE_ORDER_MARK).trim().to_owned())
}
