# shellcheck shell=bash disable=SC2154
# Programs, files and companions of each earlier release work with today's code.

RELEASES=(feefde4)
SEMVER_CHECKS_VERSION=0.47.0
RELEASE_CACHE=$cache/releases

# The samples of stored formats and of the link, which the crates' own tests read.
PINNED_SAMPLES='/(sample[^/]*|[a-z]+-[0-9]+\.(txt|jsonl))$'

prove() {
    set_up "${LAPTOP_NEEDS[@]}" "${FIRMWARE_NEEDS[@]}" "${TEST_NEEDS[@]}"
    build_for_tests
    build_firmware
    fill_card
    local release
    for release in "${RELEASES[@]}"; do
        build_release "$release"
        check_public_items "$release"
        check_samples "$release"
        say "Opening what $release stores, and pairing its companion with today's firmware"
        CUBER_RELEASE=$RELEASE_CACHE/$release workspace test --test e2e -- --ignored released::
        # The page of feefde4 cannot rescue a scan.
        CUBER_BIN=$RELEASE_CACHE/$release/cuber workspace test --test e2e brick::proof -- --skip rescues
    done
    say "Every release still works: ${RELEASES[*]}"
}

# Leaves the release's source and its `cuber` in the cache.
build_release() {
    local folder=$RELEASE_CACHE/$1
    [[ ! -x $folder/cuber ]] || return 0
    say "Building the release $1, in $folder"
    mkdir -p "$folder/source"
    git archive "$1" | tar -x -C "$folder/source"
    (cd "$folder/source" && cargo build --locked --bin cuber --target-dir "$folder/target")
    mv "$folder/target/debug/cuber" "$folder/cuber"
    rm -r "$folder/target"
}

check_public_items() {
    local tool=$RELEASE_CACHE/tools/bin/cargo-semver-checks source=$RELEASE_CACHE/$1/source
    local library packages=()
    if [[ ! -x $tool ]]; then
        say "Installing with cargo: cargo-semver-checks, in $RELEASE_CACHE/tools"
        CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo install --locked --root "$RELEASE_CACHE/tools" \
            "cargo-semver-checks@$SEMVER_CHECKS_VERSION"
    fi
    for library in "$source"/*/src/lib.rs; do
        packages+=(--package "$(sed -n '2s/name = "\(.*\)"/\1/p' "${library%/src/*}/Cargo.toml")")
    done
    say "Comparing the crates' public items with those of $1"
    "$tool" semver-checks --baseline-root "$source" --release-type minor --all-features "${packages[@]}"
}

# A sample may move, but a test of an edited one would prove nothing about the release.
check_samples() {
    local today hash path
    say "Finding the samples of $1 unchanged"
    today=$(git ls-files | grep -E "$PINNED_SAMPLES" | git hash-object --stdin-paths)
    while read -r hash path; do
        [[ $today == *$hash* ]] || fail "the sample $path of $1 was changed or removed; restore it"
    done < <(git ls-tree -r --format='%(objectname) %(path)' "$1" | grep -E "$PINNED_SAMPLES")
    workspace test --lib --test tables --test calibration
}
