# shellcheck shell=bash
# Runs Cargo for another target than this machine's, with that target's standard library.

# Where a Rust installation keeps the source of the standard library.
LIBRARY=lib/rustlib/src/rust/library

# Takes the target, Cargo's command and its flags. In target/ itself, the files of the profile
# `brick` would land in target/brick/, the SD card's folder.
cross_cargo() {
    local target=$1 flags=(--target "$1" --target-dir target/cross "${@:3}") sysroot sources
    sysroot=$(rustc --print sysroot)
    sources=$cache/rust-src-$(rust_version)

    if [[ -d $sysroot/lib/rustlib/$target ]] || { [[ ! -d $sources ]] && add_target "$target"; }; then
        cargo "$2" "${flags[@]}"
        return
    elif [[ -d $sysroot/$LIBRARY ]]; then
        sources=$sysroot
    elif [[ ! -d $sources/$LIBRARY ]]; then
        has_conda || fail "Rust's standard library for $target is missing; run: rustup target add $target"
        from_conda_forge "the source of the standard library" "$sources" --no-deps "rust-src=$(rust_version)"
    fi
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$sources/$LIBRARY \
        cargo "$2" -Zbuild-std=std,panic_unwind "${flags[@]}"
}

add_target() {
    has rustup || return
    say "Installing with rustup: the standard library for $1"
    rustup target add "$1" >&2
}

conda_client() { command -v micromamba mamba conda | head -n 1; }

has_conda() { [[ -n $(conda_client) ]]; }

# Takes what to call it, the folder, and the packages.
from_conda_forge() {
    say "Installing from conda-forge: $1, in $2"
    "$(conda_client)" create --yes --quiet --prefix "$2" --channel conda-forge --override-channels \
        "${@:3}" >&2
}
