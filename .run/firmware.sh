# shellcheck shell=bash
# Cross-compiles cuber-brick for the EV3's ARM926.

BRICK_TARGET=armv5te-unknown-linux-gnueabi
FIRMWARE_LOG=target/firmware.log

build_firmware() {
    say "Building the firmware"
    # In target/ itself, the profile's own files would land in target/brick/, the SD card's folder.
    local build=(
        cargo build --profile brick --target "$BRICK_TARGET" --target-dir target/cross
        --package robot --features ev3 --bin cuber-brick
    )
    local sysroot sources
    sysroot=$(rustc --print sysroot)
    sources=${XDG_CACHE_HOME:-$HOME/.cache}/cuber/rust-src-$(rust_version)

    if [[ -d $sysroot/lib/rustlib/$BRICK_TARGET ]] || { [[ ! -d $sources ]] && add_target; }; then
        "${build[@]}"
    elif [[ -d $sysroot/$LIBRARY ]]; then
        with_std_from "$sysroot" "${build[@]}"
    else
        [[ -d $sources/$LIBRARY ]] || fetch_std_sources "$sources"
        with_std_from "$sources" "${build[@]}"
    fi
    install -D --compare "target/cross/$BRICK_TARGET/brick/cuber-brick" target/brick/cuber-brick
}

# Linking the firmware, like installing packages, keeps only one core busy, so it is built meanwhile.
start_firmware() {
    say "Building the firmware in the background, with its log in $FIRMWARE_LOG"
    mkdir -p target
    # Job control gives it a process group, by which a failed check ends all of it.
    set -m
    build_firmware </dev/null &>"$FIRMWARE_LOG" &
    set +m
    firmware_job=$!
    trap 'kill -- "-$firmware_job" 2>/dev/null || true' EXIT
}

await_firmware() {
    local status=0
    wait "$firmware_job" || status=$?
    trap - EXIT
    cat "$FIRMWARE_LOG" >&2
    return "$status"
}

add_target() {
    has rustup || return
    say "Installing with rustup: the standard library for $BRICK_TARGET"
    rustup target add "$BRICK_TARGET" >&2
}

# Where a Rust installation keeps the source of the standard library.
LIBRARY=lib/rustlib/src/rust/library

with_std_from() {
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$1/$LIBRARY "${@:2}" -Zbuild-std=std,panic_unwind
}

fetch_std_sources() {
    local client
    client=$(command -v micromamba mamba conda | head -n 1) || true
    [[ -n $client ]] ||
        fail "Rust's standard library for the brick is missing; run: rustup target add $BRICK_TARGET"
    say "Installing from conda-forge: the source of the standard library, in $1"
    "$client" create --yes --quiet --prefix "$1" --channel conda-forge --override-channels \
        --no-deps "rust-src=$(rust_version)" >&2
}
