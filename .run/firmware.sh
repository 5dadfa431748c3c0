# shellcheck shell=bash
# Cross-compiles cuber-brick for the EV3's ARM926.

BRICK_TARGET=armv5te-unknown-linux-gnueabi
FIRMWARE_LOG=target/firmware.log

build_firmware() {
    say "Building the firmware"
    cross_cargo "$BRICK_TARGET" build --profile brick --package robot --features ev3 --bin cuber-brick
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
