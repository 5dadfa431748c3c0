//! Where the built product and the shared material are.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the checkout")
}

/// The laptop's binary.
pub fn cuber() -> PathBuf {
    built("target/release/cuber")
}

/// The folder that goes on the SD card: the armv5 `cuber-brick`, `tables/` and the profiles.
pub fn brick() -> PathBuf {
    built("target/brick")
}

/// The laptop's tables: `$CUBER_TABLES`, else those of `./run build`.
pub fn tables() -> PathBuf {
    env::var_os("CUBER_TABLES").map_or_else(|| root().join("tables-text/data"), PathBuf::from)
}

/// A file or folder in `../shared`, which holds real photos, readings and tools.
///
/// Without `../shared` this says that the caller is skipped and gives `None`; in CI it panics.
pub fn shared(path: &str) -> Option<PathBuf> {
    let shared = root().join("../shared");
    if shared.is_dir() {
        return Some(shared.join(path));
    }
    assert!(env::var_os("CI").is_none(), "CI needs {}, which is absent", shared.display());
    let caller = thread::current();
    // The test runner would swallow `eprintln!`.
    let _ = writeln!(io::stderr(), "skipped {}: no ../shared", caller.name().unwrap_or("a test"));
    None
}

fn built(path: &str) -> PathBuf {
    let path = root().join(path);
    assert!(path.exists(), "{} is missing; make it with `./run build`", path.display());
    path
}
