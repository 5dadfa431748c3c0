# shellcheck shell=bash
# The licences of the crates and npm packages that end up in cuber and cuber-brick.

# Each allows binaries under the MIT licence, given its notice; MPL-2.0 also a link to the source.
ALLOWED_LICENCES='MIT|Apache-2.0|0BSD|BSD-[23]-Clause|ISC|Zlib|Unicode-3.0|OFL-1.1|MPL-2.0'

# These two print a line for each package: name, version, licence. A target may be given, for
# the portable package of that target.
shipped_crates() {
    local edges=(--edges 'normal,no-proc-macro' --prefix none --format '{p} {l}')
    {
        cargo tree --locked --package cuber ${1:+--target "$1" --no-default-features} "${edges[@]}"
        cargo tree --locked --package robot --features ev3 "${edges[@]}"
    } |
        sed '/ (\//d; /^$/d; s/ v/ /; s/ (\*)$//' | sort --unique
}

bundled_packages() {
    node --print 'Object.entries(require("./host/page/package-lock.json").packages)
        .filter(([path, { dev }]) => path && !dev && !path.includes("esbuild"))
        .map(([path, it]) => [path.replace("node_modules/", ""), it.version, it.license].join(" "))
        .join("\n")'
}

check_licences() {
    local others
    # Of licences joined by OR, one is enough; of those joined by AND, each must be allowed.
    others=$({ shipped_crates "$@" && bundled_packages; } | awk -F ' AND ' \
        -v allowed="(^|[ (/])($ALLOWED_LICENCES)($|[ )/])" \
        '{ for (part = 1; part <= NF; part++) if ($part !~ allowed) print }')
    [[ -z $others ]] || fail "these have other licences; replace them:"$'\n'"$others"
}

print_notices() {
    local name version licence
    cat LICENSE
    printf '\n%s\n' "cuber-brick is statically linked with the GNU C Library (LGPL-2.1-or-later), whose
source is Debian's glibc package; ./run firmware links it anew. Both programs
hold Rust's standard library (MIT OR Apache-2.0), and parts of what follows."
    if (($#)); then
        print_static_notices "$1"
    else
        printf '\n%s\n' "cuber loads the system's OpenCV (Apache-2.0) and libheif (LGPL-3.0-or-later)."
    fi
    shipped_crates "$@" | while read -r name version licence; do
        print_notice "$name $version, $licence, https://crates.io/crates/$name" \
            "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-$version"
    done
    install_page_tools >&2
    bundled_packages | while read -r name version licence; do
        print_notice "$name $version, $licence" "host/page/node_modules/$name"
    done
}

print_notice() {
    printf '\n== %s\n\n' "$1"
    find "$2" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' -exec cat {} +
}

print_static_notices() {
    local file
    printf '\n%s\n' "cuber holds OpenCV $OPENCV_VERSION with its zlib and libjpeg-turbo, and GCC's
libstdc++ and libgcc (GPL-3.0-or-later WITH GCC-exception-3.1). It is based in
part on the work of the Independent JPEG Group."
    for file in "$(opencv_for "$1")"/licences/*; do
        printf '\n== OpenCV, %s\n\n' "${file##*/}"
        cat "$file"
    done
    if [[ $1 == "$WINDOWS_TARGET" ]]; then
        printf '\n== The MinGW-w64 runtime and winpthreads\n\n'
        cat /usr/share/doc/mingw-w64-common/copyright
    fi
}
