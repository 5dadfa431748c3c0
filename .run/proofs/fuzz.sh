# shellcheck shell=bash disable=SC2154
# Every parser survives ten minutes of coverage-guided fuzzing, or `./run proof fuzz SECONDS`.

# What cargo-fuzz gives the compiler when it is asked for no sanitizer.
FUZZ_FLAGS=(
    -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4
    -Cllvm-args=-sanitizer-coverage-{inline-8bit-counters,pc-table,trace-compares}
    --cfg fuzzing -Cdebug-assertions -Coverflow-checks
)

# Takes the seconds, and the targets if not all. They run at once, each on from its earlier corpus.
prove() {
    local seconds=${1:-600} targets=("${@:2}") target machine failed=()
    local -A jobs
    ((${#targets[@]})) || mapfile -t targets < <(basename --suffix .rs tests/fuzz/src/*.rs)
    set_up build-essential
    machine=$(rustc --print host-tuple)
    say "Building the fuzz targets"
    # Naming the target keeps the flags from build scripts and macros.
    RUSTFLAGS=${FUZZ_FLAGS[*]} cargo build --profile fuzz --package cuber-fuzz --target "$machine"
    say "Fuzzing for $seconds s: ${targets[*]}"
    for target in "${targets[@]}"; do
        fuzz "$target" "$root/target/$machine/fuzz/$target" "$seconds" &
        jobs[$target]=$!
    done
    for target in "${targets[@]}"; do
        wait "${jobs[$target]}" || failed+=("$target")
        printf '%-10s %s\n' "$target" \
            "$(grep -E '^(Done|CPU) ' "tests/fuzz/artifacts/$target.log" | paste -s -d ' ')"
    done
    ((${#failed[@]} == 0)) || fail "see the logs and inputs in tests/fuzz/artifacts/ of: ${failed[*]}"
}

fuzz() {
    local corpus=tests/fuzz/corpus/$1 TIMEFORMAT='CPU seconds: %0U user, %0S system'
    mkdir -p "$corpus" tests/fuzz/artifacts
    seed "$1" "$corpus"
    { time "$2" "$corpus" -max_total_time="$3" -timeout=120 \
        -artifact_prefix="tests/fuzz/artifacts/$1-"; } &>"tests/fuzz/artifacts/$1.log"
}

seed() {
    case $1 in
    calls) sed -n 's/.*"body":\(.*\)}}$/\1/p' robot/src/link/messages-1.jsonl | cat - tests/fuzz/calls.jsonl | split -l 1 - "$2/seed-" ;;
    profiles) cp calibration/{robots,colours}/*.toml "$2" ;;
    readings) cp tests/samples/{scans,faded}/*.json "$2" ;;
    recording) cp robot/samples/* "$2" ;;
    esac
}
