//! No file makes the reader of tables panic or hang, and a table that verifies finds its rows.
#![no_main]

use std::fs;

use tables_text::Table;
use twox_hash::XxHash32;

/// A header that vouches for these rows, as no fuzzer would guess the checksum.
fn header(rows: &[u8]) -> String {
    let (count, bytes) = (rows.iter().filter(|&&byte| byte == b'\n').count(), rows.len());
    let checksum = XxHash32::oneshot(0, rows);
    format!("#cuber-table 1 rows={count} bytes={bytes} xxh32={checksum:x} fuzz\n")
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    let header = if bytes.starts_with(b"#") { String::new() } else { header(bytes) };
    fs::write(&file, [header.as_bytes(), bytes].concat()).unwrap();
    let Ok(mut table) = Table::open(file.path()) else { return };

    let is_sound = table.verify().is_ok() && !header.is_empty();
    for (key, value) in String::from_utf8_lossy(bytes).lines().filter_map(|row| row.split_once(':'))
    {
        let found = table.lookup(key);
        assert!(!is_sound || found.unwrap().as_deref() == Some(value));
    }
    if let Ok(mut blocks) = table.read_blocks() {
        bytes.iter().take(4).for_each(|&tag| drop(blocks.numbers::<u16>(tag)));
    }
});
