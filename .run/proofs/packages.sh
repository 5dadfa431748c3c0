# shellcheck shell=bash disable=SC2154
# The Linux archive in a bare root and the Windows zip under Wine do the main jobs.

PROOF_NEEDS=(bubblewrap:bwrap wine:wine wine64 unzip:unzip curl:curl bsdutils:script ffmpeg:ffmpeg)
# Every folder that the programs are given has this in its path.
AWKWARD="Zoë's école 1"
# The scan that is also made into a video.
FILMED=3x3x3-02

# Takes `linux`, `windows` or both.
prove() {
    (($#)) || set -- linux windows
    [[ -d ../shared/scans/photos ]] || fail "this proof needs the real photos of ../shared/scans"
    set_up "${LAPTOP_NEEDS[@]}" "${FIRMWARE_NEEDS[@]}" "${TEST_NEEDS[@]}" "${PROOF_NEEDS[@]}"
    make_packages "$@"
    install_page_tools
    workspace build --bin cuber
    cuber=$root/target/debug/cuber fill_card
    local kind
    for kind in "$@"; do
        (prove_kind "$kind")
    done
    say "These packages do their jobs: $*"
}

prove_kind() {
    work=$(mktemp --directory)
    trap clean_up EXIT
    files=$work/$AWKWARD
    export CUBER_BIN=$work/cuber TMPDIR=$work/tmp
    mkdir -p "$files" "$TMPDIR"
    "prove_$1"
}

clean_up() {
    [[ -z ${relay:-} ]] || kill "$relay" || true
    [[ ${WINEPREFIX:-} != "$work/wine" ]] || wineserver --kill || true
    rm -rf "$work"
}

prove_linux() {
    say "Unpacking the archive in a root that holds only glibc $OLDEST_GLIBC"
    tar --directory "$files" --strip-components 1 -xzf "$PACKAGES"/cuber-*-x86_64-linux.tar.gz
    local library sandbox=(
        bwrap --die-with-parent --clearenv --setenv HOME "$files" --proc /proc --dev-bind /dev /dev
        --bind "$work" "$work" --dir "$root" --ro-bind "$root/../shared" "$root/../shared"
    )
    for library in ld-linux-x86-64.so.2 lib{c,m}.so.6 libdl.so.2 librt.so.1 libpthread.so.0; do
        sandbox+=(--ro-bind "$(realpath "$OLD_TOOLS"/*/sysroot/lib64/"$library")" "/lib64/$library")
    done
    write_launcher <<<"exec ${sandbox[*]@Q} ${files@Q}/bin/cuber \"\$@\""
    do_the_main_jobs "$files" "$files/lib/cuber/cuber-brick"

    say "Its own OpenCV on the stand-in camera driver, and deploying through ssh, outside that root"
    CUBER_BIN=$files/bin/cuber workspace test --test e2e -- camera:: brick::deploy::through_ssh --skip stream
}

prove_windows() {
    say "Unpacking the zip under $(wine --version 2>/dev/null)"
    unzip -q "$PACKAGES"/cuber-*-x86_64-windows.zip -d "$work"
    mv "$work"/cuber-*-windows/* "$files"
    set_wine_up
    # The tests name a serial port by its device, which Wine knows by a link.
    write_launcher <<END
words=()
for word; do
    [[ \$word != /dev/pts/* ]] || { ln -sf "\$word" "\$WINEPREFIX/dosdevices/com12" && word=COM12; }
    words+=("\$word")
done
exec env --unset CUBER_TABLES wine ${files@Q}/cuber.exe "\${words[@]}"
END
    do_the_main_jobs "Z:${files//\//\\}" "$files/firmware/cuber-brick"
    double_click
    expand_wildcard
    open_a_class
    list_cameras
    deploy_through_ssh
    say "Ctrl-C"
    says "stopped" timeout --signal INT --kill-after 60 10 "$CUBER_BIN" solve --method brute-force \
        --budget 1000000000000 --scramble "R U F D L B R U F D"
    say "Colours in a console"
    says $'\e[' script --quiet --command "${CUBER_BIN@Q} show --scramble R" /dev/null
}

write_launcher() {
    { echo '#!/usr/bin/env bash' && cat; } >"$CUBER_BIN"
    chmod +x "$CUBER_BIN"
}

# The command must print the text, however it ends.
says() {
    local printed
    printed=$("${@:2}" 2>&1) || true
    [[ $printed == *"$1"* ]] || fail "${*:2} did not print \"$1\", but:"$'\n'"$printed"
}

# Takes the folder of files as the program spells it, and the package's firmware.
do_the_main_jobs() {
    local scan robot
    say "Building tables"
    "$CUBER_BIN" tables build --size 3
    says "F2 U' R'" "$CUBER_BIN" solve --scramble "R U F2"

    say "Scanning real photos"
    cp -rL ../shared/scans/photos "$files"
    "$CUBER_BIN" check --require-answers "$1/photos"
    scan=$("$CUBER_BIN" scan "$1/photos/$FILMED")

    say "Refusing what the package cannot read, with advice that works"
    cp tests/samples/formats/* "$files"
    says stickers "$CUBER_BIN" track --json "$1/face.webp"
    says "as a JPEG" "$CUBER_BIN" track "$1/face.heic"
    cat "$files/photos/$FILMED"/{F,R,B,L,U,D}.png |
        ffmpeg -v error -f image2pipe -framerate 1 -i - -r 8 -vf scale=640:-2 "$files/cube.mp4"
    says "ffmpeg -i VIDEO -an -c:v mjpeg -q:v 3" "$CUBER_BIN" scan "$1/cube.mp4"
    ffmpeg -v error -nostdin -i "$files/cube.mp4" -an -c:v mjpeg -q:v 3 "$files/cube.avi"
    says "$scan" "$CUBER_BIN" scan "$1/cube.avi"

    say "Simulating both robots"
    for robot in crane mindcuber; do
        says '"solved":true' "$CUBER_BIN" simulate --json --robot "$robot" --size 3 --seed 1
    done

    say "Deploying to a folder"
    "$CUBER_BIN" deploy --sizes 2,3 --to "$1/card"
    cmp "$2" "$files/card/cuber-brick"
    chmod +x "$files/card/cuber-brick"
    says "F2 U' R'" qemu-arm -cpu arm926 "$files/card/cuber-brick" solve "$("$CUBER_BIN" apply "R U F2")"

    say "Watching a simulated run on the page, in Chromium"
    (cd host/page && npx playwright test --project views --grep "the MindCub3r then")

    say "Being the companion of the armv5 firmware, over loopback and over a serial port"
    workspace test --test e2e -- --test-threads 1 brick::proof::real_photos brick::proof::the_rendered
}

set_wine_up() {
    # Without the two overrides, Wine offers to download .NET and a browser.
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LC_ALL=C.UTF-8
    unset DISPLAY WAYLAND_DISPLAY
    # The test of deploying wants the pairing key private, which on Windows its folder sees to.
    umask 077
    wineboot --init &>/dev/null
    wineserver --wait
    wineserver --persistent &>/dev/null
    # Wine's services inherit the output of whatever starts first, and would hold a pipe open.
    wine cmd /c exit &>/dev/null
    local system=$WINEPREFIX/drive_c/windows/system32
    [[ -e $system/bcryptprimitives.dll ]] ||
        "$MINGW-gcc-posix" -shared tests/wine/random.c -o "$system/bcryptprimitives.dll"
    "$MINGW-gcc-posix" tests/wine/ssh.c -o "$system/ssh.exe"
}

# Wine hands an address to xdg-open.
double_click() {
    say "Opening the page when started with no arguments, as by a double click"
    mkdir "$work/browser"
    # shellcheck disable=SC2016
    printf '%s\n' '#!/bin/sh' "curl --silent --noproxy '*' --output '$work/page' "'"$1"' >"$work/browser/xdg-open"
    chmod +x "$work/browser/xdg-open"
    PATH=$work/browser:$PATH timeout --signal INT --kill-after 30 20 "$CUBER_BIN" </dev/null || true
    says "<title>Cuber" cat "$work/page"
}

expand_wildcard() (
    say "Expanding a wildcard, which no Windows shell does"
    cd "$files/photos/$FILMED" || exit
    scan=$("$CUBER_BIN" scan .)
    says "$scan" "$CUBER_BIN" scan '?.png'
)

open_a_class() (
    say "Opening a class through class.cmd"
    cd "$files" || exit
    says "http://127.0.0.1" timeout --signal INT --kill-after 5 15 \
        wine cmd /c class.cmd 127.0.0.1:0 --no-open --port 0 </dev/null
)

# DirectShow lists the cameras that the registry names. These two have no driver behind them.
list_cameras() {
    say "Finding cameras by name"
    local name cameras='HKCR\CLSID\{860BB310-5D01-11D0-BD3B-00A0C911CE86}\Instance'
    for name in "Caméra intégrée" "C270 HD WEBCAM"; do
        wine reg add "$cameras\\$name" /v FriendlyName /d "$name" /f >/dev/null
    done
    says "Caméra intégrée" "$CUBER_BIN" cameras
    says "(C270 HD WEBCAM) does not start" "$CUBER_BIN" scan --camera c270
}

deploy_through_ssh() {
    say "Deploying through an ssh.exe that relays to OpenSSH, to a real sshd on loopback"
    local pipes=$WINEPREFIX/drive_c/ssh words
    mkdir "$pipes"
    touch "$pipes/arguments"
    # Each session has new pipes, or the next one's writer would hide the end of this one.
    while mkfifo "$pipes"/{input,output}; do
        { mapfile -d '' words <"$pipes/arguments" && ssh "${words[@]}"; } \
            >"$pipes/output" <"$pipes/input" || true
        rm "$pipes"/{input,output}
    done &
    relay=$!
    workspace test --test e2e -- --exact brick::deploy::through_ssh
}
