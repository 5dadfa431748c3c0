# shellcheck shell=bash
# Makes the packages, in target/package/. Each kind has a function `pack_KIND`.

PACKAGE_KINDS=(debian linux windows mindcub3r)
PACKAGES=$root/target/package

# Takes the kinds that are wanted.
make_packages() {
    local kind version draft=$PACKAGES/.draft
    for kind in "$@"; do
        case $kind in
        debian) set_up "${LAPTOP_NEEDS[@]}" dpkg-dev:dpkg-shlibdeps ;;
        mindcub3r) set_up "${LAPTOP_NEEDS[@]}" ;;
        linux | windows) set_up "${PORTABLE_NEEDS[@]}" ;;
        *) fail "there is no package \"$kind\"; choose from: ${PACKAGE_KINDS[*]}" ;;
        esac
    done
    set_up "${FIRMWARE_NEEDS[@]}"
    build_firmware
    version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
    umask 022
    for kind in "$@"; do
        rm -rf "$draft" && mkdir -p "$draft"
        "pack_$kind"
    done
    rm -r "$draft"
    printf '%s\n' "$PACKAGES"/*
}

pack_debian() {
    build_cuber
    lay_out "$draft/debian/usr" "$cuber"
    mkdir "$draft/debian/DEBIAN"
    (cd "$draft" && describe "$version" >debian/DEBIAN/control)
    dpkg-deb --root-owner-group --build "$draft/debian" "$PACKAGES" >/dev/null
}

# All that a MindCub3r needs, to unpack in the home of ev3dev's first user. It holds no pairing key,
# which everybody who has the archive would share.
pack_mindcub3r() {
    build_cuber
    "$cuber" deploy --firmware target/brick/cuber-brick --sizes 3 --key "$draft/key" \
        --to "$draft/cuber" &>"$draft/log" || fail "$(<"$draft/log")"
    rm "$draft/cuber/pairing.key"
    print_notices >"$draft/cuber/copyright"
    tar --directory "$draft" --owner=1000 --group=1000 --numeric-owner --sort=name \
        -czf "$PACKAGES/cuber-$version-mindcub3r.tar.gz" cuber
}

# The tree of both packages for Linux. Takes its folder, the program, and that program's target if
# it is portable. `cuber deploy` finds the firmware at ../lib/cuber/.
lay_out() {
    local cuber=$2 share=$1/share docs=$1/share/doc/cuber
    install -D --strip "$cuber" "$1/bin/cuber"
    install -D target/brick/cuber-brick "$1/lib/cuber/cuber-brick"

    "$cuber" man "$share/man/man1"
    gzip --best --no-name "$share"/man/man1/*
    mkdir -p "$share"/{bash-completion/completions,zsh/vendor-completions,fish/vendor_completions.d}
    "$cuber" completions bash >"$share/bash-completion/completions/cuber"
    "$cuber" completions zsh >"$share/zsh/vendor-completions/_cuber"
    "$cuber" completions fish >"$share/fish/vendor_completions.d/cuber.fish"

    mkdir -p "$docs"
    cp -r README.md docs "$docs"
    print_notices "${@:3}" >"$docs/copyright"
}

describe() {
    local libraries
    # dpkg-shlibdeps insists on this file, and reads nothing from it.
    touch debian/control
    libraries=$(dpkg-shlibdeps -O debian/usr/bin/cuber | sed 's/^shlibs:Depends=//')
    rm debian/control
    # The program loads this one itself, when it first wants a camera or a video.
    libraries+=", $(grep -o 'libopencv-core[^,]*' <<<"$libraries" | sed s/core/videoio/)"
    cat <<END
Package: cuber
Version: $1
Architecture: $(dpkg --print-architecture)
Maintainer: The Cuber contributors
Installed-Size: $(du -sk debian/usr | cut -f1)
Depends: $libraries
Recommends: openssh-client, libheif-plugin-libde265 | libheif1 (<< 1.16)
Section: education
Priority: optional
Description: LEGO EV3 robot that scans and solves cubes, and its laptop companion
 Solves cubes from 2x2x2 up, reads them from photos, shows a simulated robot in
 the browser, and installs the firmware on an EV3 brick that runs ev3dev.
END
}
