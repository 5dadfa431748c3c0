//! Tables as their users meet them: written, searched, read whole and damaged.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tables_text::{Fault, Table, TableError, Writer};

fn write(folder: &Path, rows: &BTreeMap<String, String>) -> PathBuf {
    let path = folder.join("table.txt");
    let mut writer = Writer::create(&path, "a test").unwrap();
    rows.iter().for_each(|(key, value)| writer.row(key, value).unwrap());
    writer.finish().unwrap();
    path
}

fn squares() -> BTreeMap<String, String> {
    (0..1000).map(|number| (format!("{number:04}"), (number * number).to_string())).collect()
}

fn verify(path: &Path) -> Result<(), TableError> {
    Table::open(path)?.verify()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn lookups_agree_with_a_map(
        rows in prop::collection::btree_map("[a-d]{3}", "[ -~]{0,9}|[ -~]{200,900}", 0..40),
        keys in prop::collection::vec("[a-d]{2,4}", 30),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let mut table = Table::open(&write(folder.path(), &rows)).unwrap();
        table.verify().unwrap();
        for key in keys.iter().chain(rows.keys()) {
            prop_assert_eq!(table.lookup(key).unwrap(), rows.get(key).cloned());
        }
    }

    #[test]
    fn numbers_come_back_whole(numbers in prop::collection::vec(any::<u64>(), 0..700), shift in 0..64) {
        let numbers: Vec<u64> = numbers.iter().map(|number| number >> shift).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("blocks.txt");
        let mut writer = Writer::create(&path, "blocks").unwrap();
        writer.characters(b'd', &[b'7'; 3000]).unwrap();
        writer.numbers(b'n', &numbers).unwrap();
        writer.finish().unwrap();
        let mut blocks = Table::open(&path).unwrap().read_blocks().unwrap();
        prop_assert_eq!(blocks.numbers::<u64>(b'n').unwrap(), numbers);
        prop_assert_eq!(blocks.characters(b'd'), [b'7'; 3000]);
    }

    #[test]
    fn any_changed_byte_of_a_row_is_noticed(from_end in 1..9000usize, flip in 1..=255u8) {
        let folder = tempfile::tempdir().unwrap();
        let path = write(folder.path(), &squares());
        let mut bytes = fs::read(&path).unwrap();
        let at = bytes.len() - from_end;
        bytes[at] ^= flip;
        fs::write(&path, bytes).unwrap();
        prop_assert!(verify(&path).is_err());
    }
}

#[test]
fn each_probe_halves_the_range() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::open(&write(folder.path(), &squares())).unwrap();
    let mut lengths = Vec::new();
    let found =
        table.lookup_with("0999", |probe| lengths.push(probe.range.end - probe.range.start));
    assert_eq!(found.unwrap().as_deref(), Some("998001"));
    assert!(
        lengths.len() <= 11 && lengths.windows(2).all(|pair| pair[1] <= pair[0] / 2),
        "{lengths:?}"
    );
}

#[test]
fn missing_truncated_and_outdated_tables_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), &squares());
    let text = fs::read_to_string(&path).unwrap();
    let fault_of = |text: &str| {
        fs::write(&path, text).unwrap();
        verify(&path).unwrap_err().fault
    };
    assert!(matches!(fault_of(&text[..text.len() / 2]), Fault::Truncated));
    assert!(matches!(fault_of(""), Fault::Truncated));
    assert!(matches!(fault_of(&text.replace("table 1", "table 0")), Fault::Outdated));
    assert!(matches!(verify(&folder.path().join("none")).unwrap_err().fault, Fault::Missing));
}

#[test]
fn an_unfinished_table_leaves_the_old_one_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), &squares());
    let mut writer = Writer::create(&path, "unfinished").unwrap();
    writer.row("b", "1").unwrap();
    assert!(matches!(writer.row("a", "2").unwrap_err().fault, Fault::BadRow));
    drop(writer);
    assert_eq!(Table::open(&path).unwrap().rows(), 1000);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_table_of_format_1_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables/format-1.txt");
    let mut table = Table::open(&path).unwrap();
    table.verify().unwrap();
    assert_eq!(table.lookup("n2-000000000").unwrap().as_deref(), Some("000110"));
    assert_eq!(table.read_blocks().unwrap().numbers::<u16>(b'n').unwrap(), [0, 1, 64]);
}
