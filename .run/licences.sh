# shellcheck shell=bash
# The licences of the crates that are compiled into cuber and cuber-brick.

# All allow a binary under the MIT licence. MPL-2.0 also asks that we point to the crate's source.
ALLOWED_LICENCES='MIT|MIT-0|Apache-2\.0|BSD-[23]-Clause|0BSD|ISC|Zlib|BSL-1\.0|CC0-1\.0|Unlicense|Unicode-3\.0|MPL-2\.0'

# Prints a line for each: name, version, licence.
shipped_crates() {
    cargo tree --locked --package cuber --package robot --features robot/ev3 \
        --edges normal,no-proc-macro --prefix none --no-dedupe --format '{p} {l}' |
        grep --invert-match -e ' (/' -e '^$' | sed 's/ v/ /' | sort --unique
}

check_licences() {
    local crates others one="($ALLOWED_LICENCES)( WITH LLVM-exception)?"
    crates=$(shipped_crates)
    others=$(tr -d '()' <<<"$crates" | grep -Ev "^\S+ \S+ $one(( OR | AND | ?/ ?)$one)*$") || return 0
    fail "these crates have other licences; replace them, or see .run/licences.sh:"$'\n'"$others"
}

print_notices() {
    local name version licence
    printf '\n%s\n' \
        "cuber-brick is statically linked with the GNU C Library (LGPL-2.1-or-later), whose source" \
        "is Debian's glibc package; ./run firmware links it anew. The page holds three.js (MIT)." \
        "The programs also hold Rust's standard library (MIT OR Apache-2.0) and these crates."
    shipped_crates | while read -r name version licence; do
        printf '\n== %s %s, %s, https://crates.io/crates/%s\n\n' "$name" "$version" "$licence" "$name"
        find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-$version" -maxdepth 1 -type f \
            \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} +
    done
}
