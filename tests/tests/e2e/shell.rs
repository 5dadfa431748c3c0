//! `cuber` as a citizen of the shell.

use cuber_tests::{Run, cuber};

#[test]
fn the_version_is_the_workspaces() {
    assert_eq!(cuber().arg("--version").succeeds(), concat!("cuber ", env!("CARGO_PKG_VERSION")));
}
